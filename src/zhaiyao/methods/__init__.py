"""A file for each method. Its `rank(documents, options)` gives every sentence of a batch a score."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from zhaiyao.jit import Floats, Ints
from zhaiyao.options import Options
from zhaiyao.task import Documents

if TYPE_CHECKING:
    from zhaiyao.methods.auto.forecast import Forecast


class Ranking(NamedTuple):
    scores: Floats
    rounds: Ints | None = None  # for each document, if the method iterates
    forecast: "Forecast | None" = None  # from `auto`, which chooses sentences as a set


Ranker = Callable[[Documents, Options], Ranking]


def rank(documents: Documents, options: Options) -> Ranking:
    """By the method that the options name. Scores are rounded, so that equal sentences tie."""
    scores, rounds, forecast = _ranker(options.method)(documents, options)
    return Ranking(np.rint(scores * 1e10) / 1e10, rounds, forecast)


def rank_together(documents: Documents, merged: Documents, options: Options) -> Ranking:
    """For the documents as one. `auto` and `lead` need to see where each begins."""
    if options.method == "auto":
        from zhaiyao.methods.auto.together import pooled

        forecast = rank(
            documents, options.changed({"ratio": 1, "overshoot": False})
        ).forecast  # every sentence is a candidate
        assert forecast
        return pooled(documents, forecast)
    return rank(documents if options.method == "lead" else merged, options)


@cache
def _ranker(method: str) -> Ranker:
    return import_module(f"zhaiyao.methods.{'classic.' * (method != 'auto')}{method.replace('-', '_')}").rank
