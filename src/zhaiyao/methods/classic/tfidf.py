"""The mean, over a sentence's terms, of tf × idf, where tf is the count in the document."""

import numpy as np

from zhaiyao.analysis.batch import Batch
from zhaiyao.analysis.bounds import group_sums
from zhaiyao.analysis.characters import DIGIT
from zhaiyao.jit import Flags
from zhaiyao.methods.method import Method
from zhaiyao.options import Share
from zhaiyao.selection.ranking import Ranking
from zhaiyao.task import Task


class Tfidf(Method, frozen=True):
    digit_penalty: Share = 0.5  # multiplies the score of a sentence that is mostly digits

    def rank(self, task: Task) -> Ranking:
        counts = task.batch.counts.matrix
        weights = counts.column_sums() * task.idf
        lengths = np.maximum(counts.row_sums(counts.values), 1)
        means = counts.row_sums(counts.values * weights[counts.columns]) / lengths
        return Ranking(np.where(_is_mostly_digits(task.batch), self.digit_penalty * means, means))


def _is_mostly_digits(batch: Batch) -> Flags:
    """Whether numbers have more of each sentence's characters than its other words do."""
    words = batch.words
    is_number = batch.characters.kinds[words.starts] == DIGIT
    signed_lengths = (words.ends - words.starts) * np.where(is_number, 1, -1)
    return group_sums(signed_lengths, words.bounds) > 0
