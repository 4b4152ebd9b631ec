"""The statistics of systems side by side."""

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np
from msgspec.structs import replace

from zhaiyao.experiment.bench import Bench
from zhaiyao.experiment.results import BASELINE, Agreement, Contest, Pair, Scores, System
from zhaiyao.experiment.run import SystemRun
from zhaiyao.files.corpora.records import Record
from zhaiyao.jit import Flags
from zhaiyao.methods import ORACLE
from zhaiyao.scoring.extractiveness import Extractiveness, mean_of, measure_pairs
from zhaiyao.scoring.statistics import differences, estimates, holm

_TIE = 1e-9


def systems(bench: Bench, runs: Mapping[str, SystemRun]) -> list[System]:
    plan = bench.plan
    oracles = [method for method in plan.methods if method.partition(":")[0] == ORACLE]
    rivals = plan.best_among or [name for name in runs if name not in oracles]
    highest = np.max([runs[name].measured(plan.measure) for name in rivals], axis=0)
    rows = np.concatenate([values for run in runs.values() for values in run.scores.values()])
    every = iter(estimates(rows, plan.seed))
    sources = [record.text for record in bench.records]
    found = []
    for name, run in runs.items():
        best_on = (run.measured(plan.measure) >= highest - _TIE).sum(axis=1).tolist()
        is_outside = name in plan.systems
        copied = mean_of(measure_pairs(run.texts, sources)) if is_outside else None
        system = System(
            name=name,
            digest=run.digest,
            scores={
                key: Scores(next(every), next(every), next(every), count)
                for key, count in zip(run.scores, best_on, strict=True)
            },
            characters=run.mean_length(),
            sentences=float(run.sentence_counts.mean()),
            microseconds=None if is_outside else bench.microseconds(name),
            rounds=run.usual_rounds(),
            trained_on=int(run.trained_on.sum()),
            extractiveness=copied,
        )
        found.append(system)
    return found


def extractiveness_of_references(records: Sequence[Record]) -> Extractiveness:
    references = [reference for record in records for reference in record.references]
    return mean_of(measure_pairs(references, [record.text for record in records for _ in record.references]))


def pairs(bench: Bench, runs: Mapping[str, SystemRun]) -> list[Pair]:
    """Each system against each before it. p-values are corrected over the pairs, for each metric and unit."""
    names = [(later, earlier) for earlier, later in combinations(runs, 2)]
    if not names:
        return []
    keys = list(runs[BASELINE].scores)
    values = {name: run.measured(bench.plan.measure) for name, run in runs.items()}
    gaps = np.array([values[first] - values[second] for first, second in names])  # by pair, key and document
    tests = differences(gaps.reshape(-1, gaps.shape[2]), bench.plan.seed)
    right = bench.right_sentences()
    found = [Pair(a, b, {}, agreement(runs[a].chosen, runs[b].chosen, right)) for a, b in names]
    for k, key in enumerate(keys):
        own_tests = tests[k :: len(keys)]
        corrected = holm([test.p_value for test in own_tests])
        for pair, test, p_value, gap in zip(found, own_tests, corrected, gaps[:, k], strict=True):
            wins = int((gap > _TIE).sum())
            losses = int((gap < -_TIE).sum())
            pair.contests[key] = Contest(replace(test, p_value=p_value), wins, losses)
    return found


def agreement(first: Flags, second: Flags, right: Flags) -> Agreement | None:
    if not (first.any() and second.any()):
        return None
    return Agreement(
        kappa=_kappa(first, second),
        both=int((right & first & second).sum()),
        only_first=int((right & first & ~second).sum()),
        only_second=int((right & ~first & second).sum()),
        neither=int((right & ~first & ~second).sum()),
        kappa_on_right=_kappa(first[right], second[right]) if right.any() else None,
    )


def _kappa(first: Flags, second: Flags) -> float:
    """Cohen's κ = (observed − chance) / (1 − chance)."""
    chance = first.mean() * second.mean() + (1 - first.mean()) * (1 - second.mean())
    return float(((first == second).mean() - chance) / (1 - chance)) if chance < 1 else 1.0
