"""Settings over a range. The winner is picked on some documents and checked on the others."""

import math
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from zhaiyao.errors import ZhaiyaoError
from zhaiyao.experiment.bench import Bench
from zhaiyao.experiment.ranges import MOST_POINTS
from zhaiyao.experiment.results import BASELINE, Plan, Point, Sweep
from zhaiyao.methods import ORACLE, owners_of
from zhaiyao.options import parse_method
from zhaiyao.scoring.statistics import differences, estimates

HELD_OUT = 0.3


class Series(NamedTuple):
    method: str
    points: list[dict[str, Any]]  # the settings to try on it


def series_in(plan: Plan) -> list[Series]:
    """Each method is swept only over settings that it has. The baseline is swept only if it is the one method."""
    names = {method: parse_method(method)["method"] for method in plan.methods}
    left_out = (ORACLE,) if len(names) == 1 else (ORACLE, BASELINE)
    varied = {
        method: [setting for setting in plan.vary if name in (owners_of(setting) or [name])]
        for method, name in names.items()
        if name not in left_out
    }
    for setting in plan.vary:
        if not any(setting in own for own in varied.values()):
            raise ZhaiyaoError(f"{setting} is not a setting of {' or '.join(varied) or 'any method given'}.")
    found = []
    for method, own in varied.items():
        groups = [own] if plan.grid and own else [[setting] for setting in own]
        found += [
            Series(method, _combinations({name: plan.vary[name] for name in group})) for group in groups
        ]
    return found


def _combinations(values: dict[str, list[Any]]) -> list[dict[str, Any]]:
    if not 0 < math.prod(map(len, values.values())) <= MOST_POINTS:
        raise ZhaiyaoError(
            f"A sweep takes 1 to {MOST_POINTS} points. Vary fewer values, or vary them singly."
        )
    return [dict(zip(values, combination, strict=True)) for combination in product(*values.values())]


def held_out_count(documents: int) -> int:
    if documents < 2:
        raise ZhaiyaoError("A sweep needs two documents at the least: one to tune on, and one to check on.")
    return max(1, int(HELD_OUT * documents))


def sweep(bench: Bench, series: Series) -> Sweep:
    plan = bench.plan
    shuffled = np.random.default_rng(plan.seed).permutation(len(bench.records))
    held_out, tuning = np.split(shuffled, [held_out_count(len(shuffled))])
    runs = [bench.run(series.method, settings) for settings in series.points]
    values = np.array([run.measured(plan.measure) for run in runs])  # by point, metric and document
    tuned = iter(estimates(values[:, :, tuning].reshape(-1, len(tuning)), plan.seed))
    points = []
    for settings, run in zip(series.points, runs, strict=True):
        scores = {key: next(tuned) for key in run.scores}
        trained_on = int(run.trained_on.sum())
        points.append(Point(settings, scores, run.mean_length(tuning), run.usual_rounds(tuning), trained_on))
    winner = int(values[:, 0, tuning].mean(axis=1).argmax())
    checked = values[winner][:1, held_out]
    as_given = bench.run(series.method).measured(plan.measure)[:1, held_out]
    gain = differences(checked - as_given, plan.seed)[0]
    return Sweep(series.method, points, winner, estimates(checked, plan.seed)[0], gain)
