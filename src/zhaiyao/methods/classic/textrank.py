"""TextRank (Mihalcea and Tarau 2004): PageRank over sentence similarity.

The default edges are cosines of term counts, zero below 0.1; `similarity="overlap"` gives the paper's.
"""

from zhaiyao.analysis.similarity import similarity_graph
from zhaiyao.methods import Ranking
from zhaiyao.methods.classic.walk import pagerank
from zhaiyao.options import Options
from zhaiyao.task import Documents


def rank(documents: Documents, options: Options) -> Ranking:
    threshold = options.threshold
    if threshold is None:
        threshold = 0.1 if options.similarity == "cosine" else 0.0
    return pagerank(similarity_graph(documents.vectors(options.similarity), threshold), options)
