"""LSA (Steinberger and Ježek 2004): the length of a sentence's vector in the space of the first k topics.

With A = U Σ Vᵀ the term-by-sentence TF-IDF matrix, score_i = √(Σ_k σ_k² v_ik²), or without σ if not
`scaled`. V and σ² are the eigenvectors and eigenvalues of AᵀA, so no dense term matrix is built.
A has only the terms that the document has `min_count` times. That is a departure from the paper, which keeps all.
"""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Annotated

import numpy as np
from msgspec import Meta

from zhaiyao.analysis.counts import Sparse
from zhaiyao.jit import Floats, kernel, unsigned
from zhaiyao.methods.method import Method
from zhaiyao.options import Count
from zhaiyao.selection.ranking import Ranking
from zhaiyao.task import Task

_LARGEST_EXACT = 400  # sentences; a longer document is solved in a Krylov subspace
_COLUMNS_AT_ONCE = 32  # of a block, which bounds the work space
_KRYLOV_STEPS = 10


class Lsa(Method, frozen=True):
    k: Annotated[int, Meta(ge=1, le=100)] = 10
    scaled: bool = True
    min_count: Count = 2

    def rank(self, task: Task) -> Ranking:
        counts = task.batch.counts.matrix
        is_kept = counts.column_sums()[counts.columns] >= self.min_count
        matrix = counts.with_values(task.tfidf.values * is_kept)
        scores = np.zeros(task.batch.bounds[-1])
        for d, (first, end) in enumerate(pairwise(task.batch.bounds.tolist())):
            if size := end - first:
                topics = max(1, min(self.k, size // 2))
                scores[first:end] = _lengths(partial(_gram_times, matrix, d), size, topics, self.scaled)
        return Ranking(scores)


def _lengths(gram_times: Callable[[Floats], Floats], size: int, topics: int, scaled: bool) -> Floats:
    if size <= _LARGEST_EXACT:
        squares, v = np.linalg.eigh(gram_times(np.eye(size)))
        v = v[:, -topics:]
    else:
        basis = _krylov_basis(gram_times, size, topics + 6)
        squares, v = np.linalg.eigh(basis.T @ gram_times(basis))
        v = basis @ v[:, -topics:]
    squares = squares[-topics:]
    real = squares > 1e-9 * squares[-1]  # a topic with σ = 0 is an arbitrary direction
    return np.sqrt((v * v) @ (squares * real if scaled else real))


def _krylov_basis(gram_times: Callable[[Floats], Floats], size: int, width: int) -> Floats:
    """An orthonormal basis that holds the leading eigenvectors (block Lanczos, reorthogonalised)."""
    basis = np.empty((size, width * _KRYLOV_STEPS))
    block = np.random.default_rng(0).standard_normal((size, width))
    filled = 0
    for _ in range(_KRYLOV_STEPS):
        block = gram_times(block)
        floor = 1e-12 * np.square(block).sum()
        for _ in range(2):  # the second pass removes what rounding left
            block -= basis[:, :filled] @ (basis[:, :filled].T @ block)
            squares, rotation = np.linalg.eigh(block.T @ block)
            new = squares > floor
            block = block @ (rotation[:, new] / np.sqrt(squares[new]))
            floor = 1e-12
        basis[:, filled : filled + block.shape[1]] = block
        filled += block.shape[1]
    return np.ascontiguousarray(basis[:, :filled]) if filled else np.eye(size, 1)


def _gram_times(matrix: Sparse, d: int, block: Floats) -> Floats:
    by_term = np.zeros(
        (matrix.column_bounds[d + 1] - matrix.column_bounds[d], min(block.shape[1], _COLUMNS_AT_ONCE))
    )
    product = np.zeros(block.shape)
    _multiply(matrix, d, block, by_term, product)
    return product


@kernel
def _multiply(matrix: Sparse, d: int, block: Floats, by_term: Floats, product: Floats) -> None:
    """product = Aᵀ (A block) for document d, as many columns at a time as `by_term` has."""
    rows, columns, values, sentence_bounds, column_bounds = matrix
    for left in range(0, block.shape[1], _COLUMNS_AT_ONCE):
        offset = unsigned(left)
        width = unsigned(min(_COLUMNS_AT_ONCE, block.shape[1] - left))
        for j in range(len(by_term) if left else 0):
            for c in range(width):
                by_term[j, c] = 0.0
        for i in range(len(block)):
            for e in range(rows[sentence_bounds[d] + i], rows[sentence_bounds[d] + i + 1]):
                j = columns[e] - column_bounds[d]
                value = values[e]
                if value:
                    for c in range(width):
                        by_term[j, c] += value * block[i, offset + c]
        for i in range(len(block)):
            for e in range(rows[sentence_bounds[d] + i], rows[sentence_bounds[d] + i + 1]):
                j = columns[e] - column_bounds[d]
                value = values[e]
                if value:
                    for c in range(width):
                        product[i, offset + c] += value * by_term[j, c]
