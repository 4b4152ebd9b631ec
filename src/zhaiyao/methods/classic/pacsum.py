"""PacSum (Zheng and Lapata 2019), TF-IDF form: a sentence gains from what follows it and resembles it.

e_ij = max(0, v_i·v_j − cut), where cut = min + β (max − min) over the document's pairs.
score_i = Σ_{j>i} e_ij + λ Σ_{j<i} e_ij. λ is `backward`; the paper's forward weight is fixed at 1.
"""

import numpy as np

from zhaiyao.analysis.similarity import Graph, similarity_graph
from zhaiyao.jit import Floats, kernel
from zhaiyao.methods import Ranking
from zhaiyao.options import Options
from zhaiyao.task import Documents


def rank(documents: Documents, options: Options) -> Ranking:
    scores = np.zeros(documents.bounds[-1])
    _centrality(
        similarity_graph(documents.vectors("dot", weighted=True)), options.beta, options.backward, scores
    )
    return Ranking(scores)


@kernel
def _centrality(graph: Graph, beta: float, backward: float, scores: Floats) -> None:
    rows, weights, documents = graph
    for d in range(len(documents) - 1):
        least, most = np.inf, 0.0
        for e in range(rows[documents[d]], rows[documents[d + 1]]):
            least, most = min(least, weights[e]), max(most, weights[e])
        for i in range(documents[d], documents[d + 1]):
            for n in range(rows[i + 1] - rows[i]):
                edge = max(0.0, weights[rows[i] + n] - (least + beta * (most - least)))
                scores[i] += edge
                scores[i + 1 + n] += backward * edge
