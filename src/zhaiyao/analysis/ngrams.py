"""A batch's unigrams or bigrams of tokens, which in Chinese are characters."""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.batch import Batch
from zhaiyao.analysis.counts import Sparse, count
from zhaiyao.analysis.keys import EMPTY, extend, room_for, slot_of
from zhaiyao.analysis.words import Words
from zhaiyao.jit import Flags, Ints, kernel


class Grams(NamedTuple):
    matrix: Sparse
    keys: Ints  # for each column
    firsts: Ints  # the token at which it first starts


def gram_keys(tokens: Words, order: int) -> Ints:
    """For each token, the key of the n-gram that starts there, or EMPTY at the end of a sentence."""
    if order == 1:
        return tokens.keys
    keys = np.empty_like(tokens.keys)
    _bigrams(tokens.keys, tokens.bounds, keys)
    return keys


def find_grams(tokens: Words, documents: Ints, order: int) -> Grams:
    keys = gram_keys(tokens, order)
    matrix, firsts = count(keys, tokens.bounds, documents)
    return Grams(matrix, keys[firsts], firsts)


def occurs_in(found: Grams, other: Batch, order: int) -> Flags:
    """For each column, whether the document's text in the other batch has that n-gram too."""
    bounds = other.tokens.bounds[other.sentences.bounds]
    return _found_in(found.keys, found.matrix.vocabularies, gram_keys(other.tokens, order), bounds)


@kernel
def _bigrams(keys: Ints, bounds: Ints, out: Ints) -> None:
    for w in range(len(keys) - 1):
        out[w] = extend(keys[w] >> 1, keys[w + 1])
    for s in range(len(bounds) - 1):
        if bounds[s + 1] > bounds[s]:
            out[bounds[s + 1] - 1] = EMPTY


@kernel
def _found_in(keys: Ints, bounds: Ints, other_keys: Ints, other_bounds: Ints) -> Flags:
    """Which of each document's keys are also in its other text, such as its title."""
    found = np.zeros(len(keys), np.bool_)
    for d in range(len(bounds) - 1):
        table = np.zeros(room_for(4 * (other_bounds[d + 1] - other_bounds[d])), np.int64)
        for n in range(other_bounds[d], other_bounds[d + 1]):
            table[slot_of(table, other_keys[n])] = other_keys[n]
        for n in range(bounds[d], bounds[d + 1]):
            found[n] = table[slot_of(table, keys[n])] != EMPTY
    return found
