"""WSRank (Zhang, Cao, Pu and Wu 2017, 基于词句协同排序的单文档自动摘要算法): sentences and words raise each other.

P holds the counts and A the Jaccard similarities; 0/0 is 0. The paper gives two forms as if they were one:

    equations (its 2 to 5)   g = vote(A, x);  y_j = Σ_i p_ij g_i / Σ_i p_ij;  h_i = Σ_j p_ij y_j / Σ_j p_ij
    matrix (its 9)           g = A x;         y = Qᵀ x;  h = Q y, with Q the row-normalised P

Then x = α g + (1 − α) h, which the matrix form rescales to sum to m.
"""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.counts import Sparse
from zhaiyao.analysis.similarity import Graph, multiply, similarity_graph
from zhaiyao.jit import Floats, Ints, inline, kernel, unsigned
from zhaiyao.methods import Ranking
from zhaiyao.methods.classic.walk import advance, vote
from zhaiyao.options import Options
from zhaiyao.task import Documents


class _Settings(NamedTuple):
    alpha: float
    damping: float
    epsilon: float
    max_rounds: int
    matrix_form: bool


def rank(documents: Documents, options: Options) -> Ranking:
    return co_rank(documents, options)[0]


def co_rank(documents: Documents, options: Options, start: Floats | None = None) -> tuple[Ranking, Floats]:
    """The scores of the sentences, and those of the words."""
    counts, matrix_form = documents.counts, options.form == "matrix"
    by_row = counts.values / counts.row_sums(counts.values).repeat(np.diff(counts.rows))
    to_words = by_row if matrix_form else counts.values / counts.column_sums()[counts.columns]
    epsilon = 1e-5 if options.epsilon is None else options.epsilon
    settings = _Settings(options.alpha, options.damping, epsilon, options.max_rounds or 100, matrix_form)
    x = np.ones(documents.bounds[-1]) if start is None else start.copy()
    y, rounds = np.zeros(counts.vocabularies[-1]), np.zeros(len(documents.sizes), np.int64)
    work = np.ones_like(x), np.empty_like(x), np.empty_like(x)
    graph = similarity_graph(documents.vectors("jaccard"))
    _co_rank(graph, counts.with_values(by_row), to_words, settings, x, y, rounds, work)
    return Ranking(x, rounds), y


@kernel
def _co_rank(
    graph: Graph,
    q: Sparse,
    to_words: Floats,
    settings: _Settings,
    x: Floats,
    y: Floats,
    rounds: Ints,
    work: tuple[Floats, Floats, Floats],
) -> None:
    alpha, damping, epsilon, max_rounds, matrix_form = settings
    shares, degrees, g = work
    for d in range(len(rounds)):
        first, end = q.documents[d], q.documents[d + 1]
        multiply(graph, first, end, shares, degrees)  # the shares start as ones
        change = np.inf
        while change >= epsilon and rounds[d] < max_rounds:
            if matrix_form:
                multiply(graph, first, end, x, g)
            else:
                vote(graph, first, end, 0.0, damping, degrees, x, shares, g)
            _score_words(q, d, to_words, x if matrix_form else g, y)
            total = 0.0
            for i in range(first, end):
                g[i] = alpha * g[i] + (1 - alpha) * _mean_word_score(q, i, y)
                total += g[i]
            if matrix_form and total > 0:
                for i in range(first, end):
                    g[i] *= (end - first) / total
            change = advance(first, end, x, g)
            rounds[d] += 1


@inline
def _score_words(q: Sparse, d: int, weights: Floats, sentence_scores: Floats, y: Floats) -> None:
    for j in range(unsigned(q.vocabularies[d]), unsigned(q.vocabularies[d + 1])):
        y[j] = 0.0
    for i in range(q.documents[d], q.documents[d + 1]):
        score = sentence_scores[i]
        for e in range(unsigned(q.rows[i]), unsigned(q.rows[i + 1])):
            y[unsigned(q.columns[e])] += weights[e] * score


@inline
def _mean_word_score(q: Sparse, i: int, y: Floats) -> float:
    mean = 0.0
    for e in range(unsigned(q.rows[i]), unsigned(q.rows[i + 1])):
        mean += q.values[e] * y[unsigned(q.columns[e])]
    return mean
