"""A set of unigrams and bigrams that is emptied in one step, since the selector does so for every run it weighs."""

from typing import NamedTuple

import numpy as np

from zhaiyao.jit import Ints, helper, inline


class NgramSet(NamedTuple):
    added_in: Ints  # [order, column]: the generation in which the n-gram was last added
    generation: Ints  # one number, in an array so that it can change


@helper
def new_set(columns: int) -> NgramSet:
    return NgramSet(np.zeros((2, columns), np.int64), np.ones(1, np.int64))


@inline
def clear(ngrams: NgramSet) -> None:
    ngrams.generation[0] += 1


@inline
def add(ngrams: NgramSet, order: int, column: int) -> None:
    ngrams.added_in[order, column] = ngrams.generation[0]


@inline
def has(ngrams: NgramSet, order: int, column: int) -> bool:
    return bool(ngrams.added_in[order, column] == ngrams.generation[0])
