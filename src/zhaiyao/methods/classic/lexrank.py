"""LexRank (Erkan and Radev 2004): PageRank over unweighted links between sentences whose TF-IDF cosine
reaches a threshold. As in the paper, a sentence links to itself. Scores sum to m, not to 1.
"""

import numpy as np

from zhaiyao.methods.classic.graph import similarity_graph
from zhaiyao.methods.classic.walk import PageRankMethod
from zhaiyao.options import Share
from zhaiyao.selection.ranking import Ranking
from zhaiyao.task import Task


class LexRank(PageRankMethod, frozen=True):
    threshold: Share | None = None

    def rank(self, task: Task) -> Ranking:
        usual = 0.5 if task.embeddings else 0.1  # nearly all embeddings are a little alike
        threshold = usual if self.threshold is None else self.threshold
        graph = similarity_graph(task.vectors("cosine", weighted=True), threshold)
        np.sign(graph.weights, out=graph.weights)
        return self.pagerank(graph, self_loop=1.0)
