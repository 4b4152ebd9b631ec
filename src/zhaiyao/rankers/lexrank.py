"""LexRank (Erkan and Radev 2004): PageRank over unweighted links between sentences whose TF-IDF cosine
reaches a threshold. As in the paper, a sentence links to itself. Scores sum to m, not to 1.
"""

import numpy as np

from zhaiyao.matrix.documents import Documents
from zhaiyao.matrix.graph import similarity_graph, vectors
from zhaiyao.options import Options
from zhaiyao.rankers import Ranking
from zhaiyao.rankers.walk import pagerank


def rank(documents: Documents, options: Options) -> Ranking:
    threshold = 0.1 if options.threshold is None else options.threshold
    graph = similarity_graph(vectors(documents.tfidf, "cosine"), threshold)
    np.sign(graph.weights, out=graph.weights)
    return pagerank(graph, options, loop=1.0)
