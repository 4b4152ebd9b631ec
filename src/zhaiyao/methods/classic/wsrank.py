"""WSRank (Zhang, Cao, Pu and Wu 2017, 基于词句协同排序的单文档自动摘要算法): sentences and words raise each other.

P holds the counts; 0/0 is 0. g is one damped PageRank step from x, over Jaccard similarities.
The paper gives two forms:

    equations (its 2 to 5)   y_j = Σ_i p_ij g_i / Σ_i p_ij;  h_i = Σ_j p_ij y_j / Σ_j p_ij
    matrix (its 9)           y = Qᵀ x;  h = Q y, with Q the row-normalised P

Then x = α g + (1 − α) h, which the matrix form rescales to sum to m. Rounds stop when ‖x − x_previous‖² < ε.
The paper's ε is for scores that sum to 1, not to about m: `scale="sum"` measures the change on those.
"""

from typing import Literal, NamedTuple

import numpy as np

from zhaiyao.analysis.counts import Sparse
from zhaiyao.jit import Floats, Ints, inline, kernel, unsigned
from zhaiyao.methods.classic.graph import Graph, similarity_graph
from zhaiyao.methods.classic.walk import Rounds, advance, start_walk, vote
from zhaiyao.methods.method import Method
from zhaiyao.options import Share
from zhaiyao.selection.greedy import Greedy
from zhaiyao.selection.ranking import Ranking
from zhaiyao.task import Task


class _Settings(NamedTuple):
    alpha: float
    damping: float
    epsilon: float
    max_rounds: int
    matrix_form: bool
    change_in_shares: bool


class WsRank(Method, frozen=True):
    selector = Greedy(redundancy="jaccard")

    alpha: Share = 0.75
    form: Literal["equations", "matrix"] = "equations"
    damping: Share = 0.85
    epsilon: Share = 1e-5
    scale: Literal["mean", "sum"] = "mean"  # ε applies to scores whose mean is 1, or whose sum is 1
    max_rounds: Rounds = 100

    def rank(self, task: Task) -> Ranking:
        return self.co_rank(task)[0]

    def co_rank(self, task: Task, start: Floats | None = None) -> tuple[Ranking, Floats]:
        """The scores of the sentences, and those of the words."""
        p = task.batch.counts.matrix
        q = p.with_values(p.values / p.row_sums(p.values).repeat(np.diff(p.rows)))
        settings = _Settings(
            self.alpha,
            self.damping,
            self.epsilon,
            self.max_rounds,
            self.form == "matrix",
            self.scale == "sum",
        )
        to_words = q.values if settings.matrix_form else p.values / p.column_sums()[p.columns]
        x = np.ones(task.batch.bounds[-1]) if start is None else start.copy()
        y, rounds = _co_rank(similarity_graph(task.vectors("jaccard"), 0.0), q, to_words, settings, x)
        return Ranking(x, rounds), y


@kernel
def _co_rank(
    graph: Graph, q: Sparse, to_words: Floats, settings: _Settings, x: Floats
) -> tuple[Floats, Ints]:
    """Iterate x in place. Returns y, and the rounds that each document took."""
    alpha, damping, epsilon, max_rounds, matrix_form, change_in_shares = settings
    walk = start_walk(graph, damping, 0.0)
    g = np.empty(len(x))
    y = np.zeros(q.column_bounds[-1])
    rounds = np.zeros(len(q.sentence_bounds) - 1, np.int64)
    for d in range(len(rounds)):
        first = q.sentence_bounds[d]
        end = q.sentence_bounds[d + 1]
        change = np.inf
        while change >= epsilon and rounds[d] < max_rounds:
            vote(walk, first, end, x, g)
            _score_words(q, d, to_words, x if matrix_form else g, y)
            total = 0.0
            for i in range(first, end):
                g[i] = alpha * g[i] + (1 - alpha) * _mean_word_score(q, i, y)
                total += g[i]
            if matrix_form and total > 0:
                for i in range(first, end):
                    g[i] *= (end - first) / total
            if change_in_shares:
                change = _change_in_shares(first, end, x, g)
                advance(first, end, x, g)
            else:
                change = advance(first, end, x, g)
            rounds[d] += 1
    return y, rounds


@inline
def _change_in_shares(first: int, end: int, before: Floats, after: Floats) -> float:
    """‖after − before‖², with each scaled to sum to 1."""
    sum_before = sum_after = 1e-300
    for i in range(first, end):
        sum_before += before[i]
        sum_after += after[i]
    change = 0.0
    for i in range(first, end):
        change += (after[i] / sum_after - before[i] / sum_before) ** 2
    return change


@inline
def _score_words(q: Sparse, d: int, weights: Floats, sentence_scores: Floats, y: Floats) -> None:
    for j in range(unsigned(q.column_bounds[d]), unsigned(q.column_bounds[d + 1])):
        y[j] = 0.0
    for i in range(q.sentence_bounds[d], q.sentence_bounds[d + 1]):
        score = sentence_scores[i]
        for e in range(unsigned(q.rows[i]), unsigned(q.rows[i + 1])):
            y[unsigned(q.columns[e])] += weights[e] * score


@inline
def _mean_word_score(q: Sparse, i: int, y: Floats) -> float:
    mean = 0.0
    for e in range(unsigned(q.rows[i]), unsigned(q.rows[i + 1])):
        mean += q.values[e] * y[unsigned(q.columns[e])]
    return mean
