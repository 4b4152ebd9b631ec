"""LexRank (Erkan and Radev 2004): PageRank over unweighted links between sentences whose TF-IDF cosine
reaches a threshold. As in the paper, a sentence links to itself. Scores sum to m, not to 1.
"""

import numpy as np

from zhaiyao.analysis.similarity import similarity_graph
from zhaiyao.methods import Ranking
from zhaiyao.methods.classic.walk import pagerank
from zhaiyao.options import Options
from zhaiyao.task import Documents


def rank(documents: Documents, options: Options) -> Ranking:
    usual = 0.5 if documents.knowledge.embedder else 0.1  # nearly all embeddings are a little alike
    threshold = usual if options.threshold is None else options.threshold
    graph = similarity_graph(documents.vectors("cosine", weighted=True), threshold)
    np.sign(graph.weights, out=graph.weights)
    return pagerank(graph, options, loop=1.0)
