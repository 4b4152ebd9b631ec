"""One system's summaries of a corpus, and how they scored."""

from typing import NamedTuple

import numpy as np

from zhaiyao.experiment.results import Measure, Rounds
from zhaiyao.jit import Flags, Floats, Ints
from zhaiyao.scoring.results import Score


class SystemRun(NamedTuple):
    digest: str
    texts: list[str]
    picks: list[list[int]]  # the indexes of the sentences that each summary has
    chosen: Flags  # the same, for every sentence of the corpus
    sentence_counts: Ints
    rounds: Ints  # 0 if the method does not iterate
    scores: dict[str, Floats]  # by "metric unit": precision, recall and F1 for each document
    trained_on: Flags  # for each document, whether the system's model was fitted to it

    def measured(self, measure: Measure) -> Floats:
        """A row for each metric and unit, a column for each document."""
        return np.array([values[Score._fields.index(measure)] for values in self.scores.values()])

    def mean_length(self, documents: Ints | slice = slice(None)) -> float:
        return float(np.array([len(text) for text in self.texts])[documents].mean())

    def usual_rounds(self, documents: Ints | slice = slice(None)) -> Rounds | None:
        taken = self.rounds[documents][self.rounds[documents] > 0]
        return Rounds(float(np.median(taken)), int(taken.max())) if len(taken) else None
