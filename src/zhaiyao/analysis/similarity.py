"""How alike two sentences are."""

import math
from typing import Literal, NamedTuple, get_args

import numpy as np

from zhaiyao.analysis.counts import Sparse, row_sums
from zhaiyao.jit import Floats, inline, kernel

Measure = Literal["cosine", "jaccard", "overlap", "containment", "dot"]
COSINE, JACCARD, OVERLAP, CONTAINMENT, DOT = range(5)
MEASURE_NUMBERS = {name: number for number, name in enumerate(get_args(Measure))}


class Vectors(NamedTuple):
    """Sentences, in the form that one measure compares."""

    matrix: Sparse
    sizes: Floats
    measure: int


def vectors(matrix: Sparse, measure: Measure) -> Vectors:
    number = MEASURE_NUMBERS[measure]
    return Vectors(matrix, sizes_of(matrix, number), number)


@kernel
def sizes_of(matrix: Sparse, measure: int) -> Floats:
    """What `similarity` needs to know of each sentence."""
    rows = matrix.rows
    if measure in (COSINE, DOT):
        return row_sums(rows, matrix.values * matrix.values)
    sizes = row_sums(rows, matrix.values) if measure == OVERLAP else np.empty(len(rows) - 1)
    for s in range(len(sizes)):
        sizes[s] = math.log(max(sizes[s], 1.0)) if measure == OVERLAP else rows[s + 1] - rows[s]
    return sizes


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
