"""Keywords: WSRank's word scores, which are means, weighed by frequency and IDF."""

from itertools import islice

import numpy as np

from zhaiyao.jit import Floats, Ints
from zhaiyao.methods.classic.wsrank import WsRank
from zhaiyao.task import Task


def best_words(task: Task, top: int) -> tuple[Ints, Ints, Floats]:
    """The start and end of the first use of each, and its score, best first."""
    batch = task.batch
    _, word_scores = WsRank().co_rank(task)
    scores = word_scores * batch.counts.matrix.column_sums() * task.idf
    order = np.argsort(-scores.round(9), kind="stable")
    spelled = zip(order.tolist(), batch.spellings(batch.counts.firsts[order]), strict=True)
    wanted = (column for column, word in spelled if len(word) > 1 and any(map(str.isalpha, word)))
    best = np.fromiter(islice(wanted, top), np.int64)
    words = batch.counts.firsts[best]
    return batch.words.starts[words], batch.words.ends[words], scores[best]
