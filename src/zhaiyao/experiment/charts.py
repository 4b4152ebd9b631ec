"""Where things go in the report's charts. The template only draws them."""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from zhaiyao.experiment.results import Point, Sweep
from zhaiyao.scoring.statistics import Estimate

_ROOM_FOR_LABELS = 44  # characters, along the foot of a sweep's chart
_LONGEST_LABEL = 12


class Axis(NamedTuple):
    """Round values, in points of ROUGE, that take in every interval."""

    ticks: list[float]

    def share(self, score: float) -> float:
        """From 0 at the first tick to 1 at the last."""
        return round((100 * score - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]), 4)


class Curves(NamedTuple):
    """A line for each choice of the other settings, along the values of the last."""

    setting: str
    labels: list[str]  # for each value; empty where it would run into its neighbour
    lines: list[tuple[str, list[Point]]]
    axis: Axis


def axis_for(estimates: Sequence[Estimate]) -> Axis:
    low = 100 * min(estimate.low for estimate in estimates)
    high = 100 * max(estimate.high for estimate in estimates)
    step = next(step for step in (0.5, 1, 2, 5, 10, 20, 25) if high - low <= 4 * step)
    first = math.floor(low / step)
    last = max(first + 1, math.ceil(high / step))
    return Axis([n * step for n in range(first, last + 1)])


def curves_for(sweep: Sweep, key: str) -> Curves:
    *others, setting = sweep.points[0].settings

    def line_name(point: Point) -> str:
        return ":".join(f"{name}={point.settings[name]}" for name in others)

    lines = [(name, list(points)) for name, points in groupby(sweep.points, line_name)]
    labels = [str(point.settings[setting])[-_LONGEST_LABEL:] for point in lines[0][1]]
    every = math.ceil(len(labels) * (max(map(len, labels)) + 1) / _ROOM_FOR_LABELS)
    shown = [label if n % every == 0 else "" for n, label in enumerate(labels)]
    return Curves(setting, shown, lines, axis_for([point.scores[key] for point in sweep.points]))
