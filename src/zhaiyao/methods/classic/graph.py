"""The graph of similarities among the sentences of each document."""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.similarity import Vectors, compares_sets, similarity
from zhaiyao.jit import Floats, Ints, helper, inline, kernel, unsigned

EXACT = 2000  # sentences; in a longer document, each is compared with its neighbours only
_FEWEST_NEIGHBOURS = 128  # on each side


class Graph(NamedTuple):
    """The upper triangle of a symmetric matrix with no diagonal, or in a long document a band of it."""

    rows: Ints  # weights[rows[i] + n] joins sentence i to sentence i + 1 + n
    weights: Floats
    sentence_bounds: Ints


@kernel
def similarity_graph(sentences: Vectors, threshold: float) -> Graph:
    """Weights below the threshold are zero.

    Going backwards, each entry is linked to the next in its column, so only shared terms cost time.
    """
    rows, columns, values, sentence_bounds, column_bounds = sentences.matrix
    graph = _empty_graph(sentence_bounds)
    weights = graph.weights
    as_sets = compares_sets(sentences.measure)
    latest = np.zeros(column_bounds[-1], np.int64)  # each column's last entry, plus 1
    links = np.empty((len(columns), 2), np.int64)  # each entry's next in its column, and its own sentence
    for i in range(len(rows) - 2, -1, -1):
        row = graph.rows[i] - i - 1
        furthest = i + graph.rows[i + 1] - graph.rows[i]
        for e in range(rows[i], rows[i + 1]):
            other = latest[columns[e]] - 1
            latest[columns[e]] = e + 1
            links[e, 0] = other
            links[e, 1] = i
            while other >= 0 and links[other, 1] <= furthest:
                weights[row + links[other, 1]] += 1.0 if as_sets else values[e] * values[other]
                other = links[other, 0]
        for j in range(i + 1, furthest + 1):
            weight = similarity(sentences.measure, weights[row + j], sentences.sizes[i], sentences.sizes[j])
            weights[row + j] = weight if weight >= threshold else 0.0
    return graph


@helper
def _empty_graph(sentence_bounds: Ints) -> Graph:
    rows = np.zeros(sentence_bounds[-1] + 1, np.int64)
    for d in range(len(sentence_bounds) - 1):
        first = sentence_bounds[d]
        end = sentence_bounds[d + 1]
        for i in range(first, end):
            neighbours = max(_FEWEST_NEIGHBOURS, EXACT * EXACT // (end - first))
            rows[i + 1] = rows[i] + min(neighbours, end - i - 1)
    return Graph(rows, np.zeros(rows[-1]), sentence_bounds)


@inline
def multiply(graph: Graph, first: int, end: int, x: Floats, out: Floats) -> None:
    """out = W x, over the sentences of one document."""
    rows, weights, _ = graph
    for i in range(first, end):
        out[i] = 0.0
    for i in range(first, end):
        total = 0.0
        own = x[i]
        row = unsigned(rows[i])
        following = unsigned(i + 1)
        for n in range(unsigned(rows[i + 1] - rows[i])):
            total += weights[row + n] * x[following + n]
            out[following + n] += weights[row + n] * own
        out[i] += total
