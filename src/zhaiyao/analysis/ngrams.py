"""A batch's unigrams or bigrams of tokens, which in Chinese are characters."""

import numpy as np

from zhaiyao.analysis.counts import Counts, count
from zhaiyao.analysis.keys import EMPTY, extend, room_for, slot_of
from zhaiyao.analysis.words import Words
from zhaiyao.jit import Flags, Ints, inline, kernel


@inline
def pair_key(first: int, second: int) -> int:
    return extend(first >> 1, second)


@kernel
def ngram_keys(tokens: Words, order: int) -> Ints:
    """For each token, the key of the n-gram that starts there, or EMPTY at the end of a sentence."""
    keys = tokens.keys
    if order == 1:
        return keys
    pairs = np.empty(len(keys), np.int64)
    for w in range(len(keys) - 1):
        pairs[w] = pair_key(keys[w], keys[w + 1])
    for s in range(len(tokens.bounds) - 1):
        if tokens.bounds[s + 1] > tokens.bounds[s]:
            pairs[tokens.bounds[s + 1] - 1] = EMPTY
    return pairs


@kernel
def count_ngrams(tokens: Words, sentence_bounds: Ints, order: int) -> Counts:
    return count(ngram_keys(tokens, order), tokens.bounds, sentence_bounds)


@kernel
def occurs_in(ngrams: Counts, other_tokens: Words, other_sentence_bounds: Ints, order: int) -> Flags:
    """For each column, whether its document's other text, such as its title, has that n-gram too."""
    token_bounds = np.empty(len(other_sentence_bounds), np.int64)
    for d in range(len(token_bounds)):
        token_bounds[d] = other_tokens.bounds[other_sentence_bounds[d]]
    return has_keys(ngrams, ngram_keys(other_tokens, order), token_bounds)


@kernel
def has_keys(counts: Counts, keys: Ints, bounds: Ints) -> Flags:
    """For each column of document d, whether its key is among keys[bounds[d] : bounds[d + 1]]."""
    column_bounds = counts.matrix.column_bounds
    found = np.zeros(len(counts.keys), np.bool_)
    for d in range(len(bounds) - 1):
        if bounds[d] == bounds[d + 1] or column_bounds[d] == column_bounds[d + 1]:
            continue
        table = np.zeros(room_for(4 * (bounds[d + 1] - bounds[d])), np.int64)
        for k in range(bounds[d], bounds[d + 1]):
            table[slot_of(table, keys[k])] = keys[k]
        for c in range(column_bounds[d], column_bounds[d + 1]):
            found[c] = table[slot_of(table, counts.keys[c])] != EMPTY
    return found
