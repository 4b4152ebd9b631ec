"""The statistics of systems side by side."""

from collections.abc import Mapping
from itertools import combinations

import numpy as np
from msgspec.structs import replace

from zhaiyao.experiment.bench import Bench, Run
from zhaiyao.experiment.results import Agreement, Contest, Pair, Sample, Scores, System
from zhaiyao.jit import Flags, Floats
from zhaiyao.methods import ORACLE
from zhaiyao.scoring.results import Score
from zhaiyao.scoring.statistics import differences, estimates, holm

_TIE = 1e-9
_SAMPLES = 2  # of each kind


def measured(bench: Bench, run: Run) -> Floats:
    """The plan's measure: a row for each metric and unit, a column for each document."""
    return np.array([values[Score._fields.index(bench.plan.measure)] for values in run.scores.values()])


def systems(bench: Bench, runs: Mapping[str, Run]) -> list[System]:
    top = np.max([measured(bench, run) for name, run in runs.items() if not name.startswith(ORACLE)], axis=0)
    every = iter(
        estimates(
            np.concatenate([values for run in runs.values() for values in run.scores.values()]),
            bench.plan.seed,
        )
    )
    found = []
    for name, run in runs.items():
        best = (measured(bench, run) >= top - _TIE).sum(axis=1).tolist()
        scores = {
            key: Scores(next(every), next(every), next(every), count)
            for key, count in zip(run.scores, best, strict=True)
        }
        seconds = None if name in bench.plan.systems else bench.microseconds(name)
        found.append(System(name, run.digest, scores, run.characters, run.sentences, seconds, run.rounds))
    return found


def pairs(bench: Bench, runs: Mapping[str, Run]) -> list[Pair]:
    """Each system against each before it. p-values are corrected over the pairs, for each metric and unit."""
    names = [(later, earlier) for earlier, later in combinations(runs, 2)]
    if not names:
        return []
    values, keys = {name: measured(bench, run) for name, run in runs.items()}, list(bench.run("lead").scores)
    gaps = np.array([values[first] - values[second] for first, second in names])
    tests = differences(gaps.reshape(-1, gaps.shape[2]), bench.plan.seed)
    corrected = [holm([test.p_value for test in tests[k :: len(keys)]]) for k in range(len(keys))]
    right, found = bench.run(ORACLE).chosen, []
    for n, (first, second) in enumerate(names):
        contests = {
            key: Contest(
                replace(tests[n * len(keys) + k], p_value=corrected[k][n]),
                int((gaps[n, k] > _TIE).sum()),
                int((gaps[n, k] < -_TIE).sum()),
            )
            for k, key in enumerate(keys)
        }
        found.append(Pair(first, second, contests, agreement(runs[first].chosen, runs[second].chosen, right)))
    return found


def agreement(a: Flags, b: Flags, right: Flags) -> Agreement | None:
    """Cohen's κ = (observed − chance) / (1 − chance), over every sentence of the corpus."""
    if not (a.any() and b.any()):
        return None
    chance = a.mean() * b.mean() + (1 - a.mean()) * (1 - b.mean())
    kappa = ((a == b).mean() - chance) / (1 - chance) if chance < 1 else 1.0
    return Agreement(float(kappa), *(int((found & right).sum()) for found in (a & b, a & ~b, b & ~a)))


def samples(bench: Bench, runs: Mapping[str, Run]) -> list[Sample]:
    """Documents of middling length on which the first method does best, typically and worst against `lead`."""
    values = [measured(bench, run)[0] for run in runs.values()]
    lengths = np.array([len(record.text) for record in bench.records])
    middling = np.argsort(lengths, kind="stable")[len(lengths) // 4 : len(lengths) - len(lengths) // 4]
    gains = values[1] - values[0] if len(values) > 1 else values[0]
    ranked = middling[np.argsort(-gains[middling], kind="stable")].tolist()
    kinds = dict.fromkeys(ranked[:_SAMPLES], "best") | dict.fromkeys(
        ranked[len(ranked) // 2 :][:_SAMPLES], "typical"
    )
    kinds |= dict.fromkeys(ranked[-_SAMPLES:], "worst")
    places = [(part, d) for part in bench.parts for d in range(len(part.sizes))]
    found = []
    for n, kind in kinds.items():
        (text, d), record = places[n], bench.records[n]
        starts, ends, _, bounds = text.sentences
        source, offset, pieces, at = text.documents[d].text, text.characters.bounds[d], [], 0
        for index, s in enumerate(range(bounds[d], bounds[d + 1])):
            start, end = starts[s] - offset, ends[s] - offset
            choosers = [k for k, run in enumerate(runs.values()) if run.chosen[bench.firsts[n] + index]]
            pieces += [(source[at:start], []), (source[start:end], choosers)]
            at = end
        summaries = [(run.texts[n], float(own[n])) for run, own in zip(runs.values(), values, strict=True)]
        found.append(Sample(kind, str(record.doc_id), pieces, record.references, summaries))  # type: ignore[arg-type]
    return found
