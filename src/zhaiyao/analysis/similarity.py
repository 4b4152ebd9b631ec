"""How alike two sentences are."""

import math
from typing import Literal, NamedTuple, get_args

import numpy as np

from zhaiyao.analysis.counts import Sparse
from zhaiyao.jit import Floats, inline

Measure = Literal["cosine", "jaccard", "overlap", "containment", "dot"]
COSINE, JACCARD, OVERLAP, CONTAINMENT, DOT = range(5)
_MEASURES = get_args(Measure)


class Vectors(NamedTuple):
    """Sentences, in the form that one measure compares."""

    matrix: Sparse
    sizes: Floats
    measure: int


def vectors(matrix: Sparse, measure: Measure) -> Vectors:
    number = _MEASURES.index(measure)
    if number in (COSINE, DOT):
        return Vectors(matrix, matrix.row_sums(matrix.values**2), number)
    if number == OVERLAP:
        return Vectors(matrix, np.log(np.maximum(matrix.row_sums(matrix.values), 1)), number)
    return Vectors(matrix, (matrix.rows[1:] - matrix.rows[:-1]).astype(float), number)


@inline
def compares_sets(measure: int) -> bool:
    """Whether each term counts once, whatever its value in the matrix."""
    return JACCARD <= measure <= CONTAINMENT


@inline
def similarity(measure: int, dot: float, size: float, other_size: float) -> float:
    """cosine        a·b / |a||b|
    jaccard       |A ∩ B| / |A ∪ B|
    overlap       |A ∩ B| / (ln |a| + ln |b|)
    containment   |A ∩ B| / min(|A|, |B|)
    """
    if measure == COSINE:
        divisor = math.sqrt(size * other_size)
    elif measure == JACCARD:
        divisor = size + other_size - dot
    elif measure == OVERLAP:
        divisor = size + other_size
    elif measure == CONTAINMENT:
        divisor = min(size, other_size)
    else:
        divisor = 1.0
    return dot / divisor if divisor > 0 else 0.0
