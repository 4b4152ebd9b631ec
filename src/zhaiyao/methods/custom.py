"""A function of the user's, from a document's sentences to a score for each."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from zhaiyao.errors import ZhaiyaoError
from zhaiyao.methods.method import Method
from zhaiyao.selection.ranking import Ranking
from zhaiyao.task import Task

Scorer = Callable[[list[str]], Sequence[float]]


class Custom(Method, frozen=True):
    scorer: Scorer

    def rank(self, task: Task) -> Ranking:
        batch = task.batch
        scores = np.empty(batch.bounds[-1])
        for first, end in pairwise(batch.bounds.tolist()):
            if end == first:
                continue
            answer = self.scorer(batch.shown.texts(first, end))
            try:
                scores[first:end] = np.fromiter(answer, float).reshape(end - first)
            except (TypeError, ValueError):
                raise ZhaiyaoError(
                    f"The method must return a number for each of the {end - first} sentences."
                ) from None
        if not np.isfinite(scores).all():
            raise ZhaiyaoError("The method returned NaN or infinity. Every score must be finite.")
        return Ranking(scores)
