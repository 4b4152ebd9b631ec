"""A function of the user's, from a document's sentences to a score for each."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from zhaiyao.errors import ZhaiyaoError
from zhaiyao.methods import Ranking
from zhaiyao.task import Documents

Scorer = Callable[[list[str]], Sequence[float]]


def rank_with(scorer: Scorer, documents: Documents) -> Ranking:
    scores = np.empty(documents.bounds[-1])
    for first, end in pairwise(documents.bounds.tolist()):
        if end > first:
            answer = scorer(documents.text.shown(first, end))
            try:
                scores[first:end] = np.fromiter(answer, float).reshape(end - first)
            except (TypeError, ValueError):
                raise ZhaiyaoError(
                    f"The method must return a number for each of the {end - first} sentences."
                ) from None
    if not np.isfinite(scores).all():
        raise ZhaiyaoError("The method returned NaN or infinity. Every score must be finite.")
    return Ranking(scores)
