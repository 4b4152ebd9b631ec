"""TextRank (Mihalcea and Tarau 2004): PageRank over sentence similarity.

The default edges are cosines of term counts, zero below 0.1; `similarity="overlap"` gives the paper's.
"""

from typing import Literal

from zhaiyao.methods.classic.graph import similarity_graph
from zhaiyao.methods.classic.walk import PageRankMethod
from zhaiyao.options import Share
from zhaiyao.selection.ranking import Ranking
from zhaiyao.task import Task


class TextRank(PageRankMethod, frozen=True):
    similarity: Literal["cosine", "jaccard", "overlap"] = "cosine"
    threshold: Share | None = None

    def rank(self, task: Task) -> Ranking:
        usual = 0.1 if self.similarity == "cosine" else 0.0
        threshold = usual if self.threshold is None else self.threshold
        return self.pagerank(similarity_graph(task.vectors(self.similarity), threshold))
