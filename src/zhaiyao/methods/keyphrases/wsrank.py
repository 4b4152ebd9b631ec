"""Keywords: WSRank's word scores, which are means, weighed by frequency and IDF."""

import numpy as np

from zhaiyao.jit import Floats, Ints
from zhaiyao.methods.classic.wsrank import WsRank
from zhaiyao.task import Task


def rank_words(task: Task) -> tuple[Ints, Floats]:
    """The first use of each term of one document and its score, best first."""
    counts = task.batch.counts
    _, word_scores = WsRank().co_rank(task)
    scores = word_scores * counts.matrix.column_sums() * task.idf
    order = np.argsort(-scores.round(9), kind="stable")
    return counts.firsts[order], scores[order]
