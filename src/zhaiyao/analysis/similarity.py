"""How alike the sentences of each document are."""

import math
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.counts import Sparse
from zhaiyao.jit import Floats, Ints, inline, kernel, unsigned

MEASURES = ("cosine", "jaccard", "overlap", "dot")
COSINE, JACCARD, OVERLAP, DOT = range(4)

EXACT = 2000  # sentences; in a longer document, each is compared with its neighbours only
_FEWEST_NEIGHBOURS = 128  # on each side


class Graph(NamedTuple):
    """The upper triangle of a symmetric matrix with no diagonal, or in a long document a band of it."""

    rows: Ints  # weights[rows[i] + n] joins sentence i to sentence i + 1 + n
    weights: Floats
    documents: Ints


class Vectors(NamedTuple):
    """Sentences, in the form that one measure compares."""

    matrix: Sparse
    sizes: Floats
    measure: int


def vectors(matrix: Sparse, measure: str) -> Vectors:
    if measure == "jaccard":
        return Vectors(matrix.binary(), np.diff(matrix.rows).astype(float), JACCARD)
    if measure == "overlap":
        return Vectors(matrix.binary(), np.log(np.maximum(matrix.row_sums(matrix.values), 1)), OVERLAP)
    return Vectors(matrix, matrix.row_sums(matrix.values**2), MEASURES.index(measure))


@inline
def similarity(measure: int, dot: float, size: float, other_size: float) -> float:
    """cosine: a·b / |a||b|.  jaccard: |A ∩ B| / |A ∪ B|.  overlap: |A ∩ B| / (ln |a| + ln |b|)."""
    if measure == COSINE:
        divisor = math.sqrt(size * other_size)
    elif measure == JACCARD:
        divisor = size + other_size - dot
    else:
        divisor = size + other_size if measure == OVERLAP else 1.0
    return dot / divisor if divisor > 0 else 0.0


def similarity_graph(sentences: Vectors, threshold: float = 0.0) -> Graph:
    """Weights below the threshold are zero."""
    matrix = sentences.matrix
    rows = np.zeros(len(matrix.rows), np.int64)
    _lay_out(matrix.documents, rows)
    graph = Graph(rows, np.zeros(rows[-1]), matrix.documents)
    latest, links = np.zeros(matrix.vocabularies[-1], np.int64), np.empty((len(matrix.columns), 2), np.int64)
    _connect(matrix, sentences.sizes, sentences.measure, threshold, graph, latest, links)
    return graph


@kernel
def _lay_out(documents: Ints, rows: Ints) -> None:
    for d in range(len(documents) - 1):
        first, end = documents[d], documents[d + 1]
        for i in range(first, end):
            reach = max(_FEWEST_NEIGHBOURS, EXACT * EXACT // (end - first))
            rows[i + 1] = rows[i] + min(reach, end - i - 1)


@kernel
def _connect(
    matrix: Sparse, sizes: Floats, measure: int, threshold: float, graph: Graph, latest: Ints, links: Ints
) -> None:
    """Going backwards, each entry is linked to the next in its column, so only shared terms cost time."""
    rows, columns, values, _, _ = matrix
    weights = graph.weights
    for i in range(len(sizes) - 1, -1, -1):
        row, reach = graph.rows[i] - i - 1, i + graph.rows[i + 1] - graph.rows[i]
        for e in range(rows[i], rows[i + 1]):
            other = latest[columns[e]] - 1
            latest[columns[e]], links[e, 0], links[e, 1] = e + 1, other, i
            while other >= 0 and links[other, 1] <= reach:
                weights[row + links[other, 1]] += values[e] * values[other]
                other = links[other, 0]
        for j in range(i + 1, reach + 1):
            weight = similarity(measure, weights[row + j], sizes[i], sizes[j])
            weights[row + j] = weight if weight >= threshold else 0.0


@inline
def multiply(graph: Graph, first: int, end: int, x: Floats, out: Floats) -> None:
    """out = W x, over the sentences of one document."""
    rows, weights, _ = graph
    for i in range(first, end):
        out[i] = 0.0
    for i in range(first, end):
        total, own = 0.0, x[i]
        row, following = unsigned(rows[i]), unsigned(i + 1)
        for n in range(unsigned(rows[i + 1] - rows[i])):
            total += weights[row + n] * x[following + n]
            out[following + n] += weights[row + n] * own
        out[i] += total
