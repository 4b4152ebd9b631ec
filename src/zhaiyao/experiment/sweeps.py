"""Settings over a range. The winner is picked on some documents and checked on the others."""

import math
import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import product
from typing import Any

import numpy as np

from zhaiyao.errors import ZhaiyaoError
from zhaiyao.experiment.bench import Bench
from zhaiyao.experiment.comparison import measured
from zhaiyao.experiment.results import Plan, Point, Sweep
from zhaiyao.methods import ORACLE, owners_of
from zhaiyao.options import parse_method
from zhaiyao.scoring.statistics import differences, estimates

HELD_OUT = 0.3
MOST_POINTS = 1000
_NUMBER = r"-?\d{1,9}(?:\.\d{1,9})?(?:[eE]-?\d{1,2})?"
_RANGE = re.compile(rf"({_NUMBER})\.\.({_NUMBER})(?:/({_NUMBER}))?")


def parse_range(text: str) -> list[Any]:
    """1..6, 0.4..0.9, 0..1/0.25, 1e-1..1e-5 (by tens), or a,b,c. A range steps by its last decimal place."""
    if ".." not in text or not (match := _RANGE.fullmatch(text.strip())):
        return [value.strip() for value in text.split(",")]
    first, last = Decimal(match[1]), Decimal(match[2])
    sign = 1 if last >= first else -1
    if "e" in match[1].lower() and not match[3]:
        return [float(first.scaleb(n)) for n in range(0, last.adjusted() - first.adjusted() + sign, sign)]
    step = (
        abs(Decimal(match[3]))
        if match[3]
        else Decimal(1).scaleb(min(int(first.as_tuple().exponent), int(last.as_tuple().exponent)))
    )
    if not step or abs(last - first) / step >= MOST_POINTS:
        raise ZhaiyaoError(f"{text} has over {MOST_POINTS} values. Give a longer step, as in 0..1/0.1.")
    kind = int if first % 1 == step % 1 == 0 else float
    return [kind(first + sign * n * step) for n in range(int(abs(last - first) / step) + 1)]


def series(plan: Plan) -> Iterator[tuple[str, list[dict[str, Any]]]]:
    """Each method, with each list of settings to try on it. A method is spared the settings of others."""
    methods = {method: parse_method(method)["method"] for method in plan.methods}
    methods = {
        method: name
        for method, name in methods.items()
        if name != ORACLE and (name != "lead" or len(methods) == 1)
    }
    owned = {
        method: [s for s in plan.vary if name in (owners_of(s) or [name])] for method, name in methods.items()
    }
    for setting in plan.vary:
        if not any(setting in own for own in owned.values()):
            raise ZhaiyaoError(f"{setting} is not a setting of {' or '.join(methods) or 'any method given'}.")
    for method, own in owned.items():
        for names in [own] if plan.grid and own else [[name] for name in own]:
            if not 0 < math.prod(len(plan.vary[name]) for name in names) <= MOST_POINTS:
                raise ZhaiyaoError(
                    f"A sweep takes 1 to {MOST_POINTS} points. Vary fewer values, or vary them singly."
                )
            yield (
                method,
                [
                    dict(zip(names, values, strict=True))
                    for values in product(*map(plan.vary.__getitem__, names))
                ],
            )


def held_out_count(documents: int) -> int:
    if documents < 2:
        raise ZhaiyaoError("A sweep needs two documents at the least: one to tune on, and one to check on.")
    return max(1, int(HELD_OUT * documents))


def sweep(bench: Bench, method: str, settings: list[dict[str, Any]]) -> Sweep:
    seed, count = bench.plan.seed, len(bench.records)
    checking, tuning = np.split(np.random.default_rng(seed).permutation(count), [held_out_count(count)])
    runs = [bench.run(method, point) for point in settings]
    values = np.array([measured(bench, run) for run in runs])
    every = iter(estimates(values[:, :, tuning].reshape(-1, len(tuning)), seed))
    points = [
        Point(point, {key: next(every) for key in run.scores}, run.characters, run.rounds)
        for point, run in zip(settings, runs, strict=True)
    ]
    winner = int(values[:, 0, tuning].mean(axis=1).argmax())
    held, given = values[winner, :1, :][:, checking], measured(bench, bench.run(method))[:1, checking]
    return Sweep(method, points, winner, estimates(held, seed)[0], differences(held - given, seed)[0])
