"""Keywords: WSRank's word scores, which are means, weighed by frequency and IDF."""

import numpy as np

from zhaiyao.jit import Floats, Ints
from zhaiyao.methods.classic.wsrank import co_rank
from zhaiyao.options import Options
from zhaiyao.task import Documents


def rank_words(documents: Documents) -> tuple[Ints, Floats]:
    """The first use of each term of one document and its score, best first."""
    _, word_scores = co_rank(documents, Options())
    scores = word_scores * documents.counts.column_sums() * documents.idf
    order = np.argsort(-scores.round(9), kind="stable")
    return documents.first_words[order], scores[order]
