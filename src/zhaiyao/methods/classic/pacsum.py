"""PacSum (Zheng and Lapata 2019), TF-IDF form: a sentence gains from what follows it and resembles it.

e_ij = max(0, v_i·v_j − cut), where cut = min + β (max − min) over the document's pairs.
score_i = Σ_{j>i} e_ij + λ Σ_{j<i} e_ij. λ is `backward`; the paper's forward weight is fixed at 1.
"""

from typing import Annotated

import numpy as np
from msgspec import Meta

from zhaiyao.jit import Floats, kernel
from zhaiyao.methods.classic.graph import Graph, similarity_graph
from zhaiyao.methods.method import Method
from zhaiyao.options import Share
from zhaiyao.selection.ranking import Ranking
from zhaiyao.task import Task


class PacSum(Method, frozen=True):
    beta: Share = 0.0
    backward: Annotated[float, Meta(ge=-10, le=10)] = -1.0

    def rank(self, task: Task) -> Ranking:
        graph = similarity_graph(task.vectors("dot", weighted=True), 0.0)
        return Ranking(_centrality(graph, self.beta, self.backward))


@kernel
def _centrality(graph: Graph, beta: float, backward: float) -> Floats:
    rows, weights, bounds = graph
    scores = np.zeros(len(rows) - 1)
    for d in range(len(bounds) - 1):
        least = np.inf
        most = 0.0
        for e in range(rows[bounds[d]], rows[bounds[d + 1]]):
            least = min(least, weights[e])
            most = max(most, weights[e])
        for i in range(bounds[d], bounds[d + 1]):
            for n in range(rows[i + 1] - rows[i]):
                edge = max(0.0, weights[rows[i] + n] - (least + beta * (most - least)))
                scores[i] += edge
                scores[i + 1 + n] += backward * edge
    return scores
