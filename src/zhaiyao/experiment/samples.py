"""The articles that the report quotes."""

from collections.abc import Mapping

import numpy as np

from zhaiyao.experiment.bench import Bench
from zhaiyao.experiment.results import Sample
from zhaiyao.experiment.run import SystemRun

_OF_EACH_KIND = 2


def samples(bench: Bench, runs: Mapping[str, SystemRun]) -> list[Sample]:
    """Documents of middling length on which the first method does best, typically and worst against the baseline."""
    values = [run.measured(bench.plan.measure)[0] for run in runs.values()]
    gains = values[1] - values[0] if len(values) > 1 else values[0]
    by_length = np.argsort([len(record.text) for record in bench.records], kind="stable")
    quarter = len(by_length) // 4
    middling = by_length[quarter : len(by_length) - quarter]
    ranked = middling[np.argsort(-gains[middling], kind="stable")].tolist()
    kinds = dict.fromkeys(ranked[:_OF_EACH_KIND], "furthest ahead of lead")
    for kind, first in (("typical", len(ranked) // 2), ("furthest behind lead", -_OF_EACH_KIND)):
        kinds |= {d: kind for d in ranked[first:][:_OF_EACH_KIND] if d not in kinds}
    found = []
    for d, kind in kinds.items():
        record = bench.records[d]
        summaries = [(run.texts[d], float(own[d])) for run, own in zip(runs.values(), values, strict=True)]
        found.append(
            Sample(kind, str(record.doc_id), _pieces(bench, runs, d), tuple(record.references), summaries)
        )
    return found


def _pieces(bench: Bench, runs: Mapping[str, SystemRun], d: int) -> list[tuple[str, list[int]]]:
    batch, place = [(batch, place) for batch in bench.batches for place in range(len(batch.sizes))][d]
    own = slice(batch.bounds[place], batch.bounds[place + 1])
    starts = batch.sentences.starts[own] - batch.characters.bounds[place]
    ends = batch.sentences.ends[own] - batch.characters.bounds[place]
    source = bench.records[d].text
    pieces: list[tuple[str, list[int]]] = []
    previous_end = 0
    for s, (start, end) in enumerate(zip(starts, ends, strict=True), bench.bounds[d]):
        choosers = [n for n, run in enumerate(runs.values()) if run.chosen[s]]
        pieces += [(source[previous_end:start], []), (source[start:end], choosers)]
        previous_end = end
    return pieces
