"""The mean, over a sentence's tokens, of tf × idf, where tf is the count in the document."""

import numpy as np

from zhaiyao.methods import Ranking
from zhaiyao.options import Options
from zhaiyao.task import Documents


def rank(documents: Documents, options: Options) -> Ranking:
    counts = documents.counts
    weights = counts.column_sums() * documents.idf
    means = counts.row_sums(counts.values * weights[counts.columns]) / np.maximum(
        counts.row_sums(counts.values), 1
    )
    return Ranking(np.where(documents.digit_shares > 0.5, options.digit_penalty * means, means))
