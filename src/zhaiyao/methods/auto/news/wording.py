"""What the wording of a span says about it: sums of learned weights for its tokens and pairs of tokens.

The table has a row for each slot that n-grams hash to, and a column for each question that it answers. It
holds no keys, so rare n-grams share a row. Weights are bytes, so a sum is exact in any order.
"""

from enum import IntEnum, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from zhaiyao.analysis.characters import DIGIT, HAN, SPACE, Characters
from zhaiyao.analysis.splitting import Sentences
from zhaiyao.analysis.words import Words
from zhaiyao.jit import Bytes, Codes, Ints, Singles, helper, inline, kernel, signed, unsigned

Table = NDArray[np.int8]

SLOTS = 1 << 17
SCALE = 32  # a stored weight is the true one times this


class Column(IntEnum):
    """Most give the log-odds of what they name."""

    # Summed over all of a span's bag
    FURNITURE = 0
    HEADLINE = auto()
    CLOSES_SENTENCE = auto()
    OPENS_ARTICLE = auto()  # is in an article's first sentence, which needs nothing before it
    STARTS_NEWS = auto()
    IN_NEWS = auto()
    # Summed over its opening alone, since the rest only adds noise
    OPENS_SENTENCE = auto()
    HAS_SUBJECT = auto()
    RARITY = auto()  # of a single n-gram: its IDF
    SEAM = auto()  # the first of SEAM_WINDOW's columns


# The n-grams around a possible seam: the order of each, and where it starts, from the token after the seam.
SEAM_WINDOW = ((2, -3), (2, -2), (1, -1), (2, -1), (1, 0), (2, 0), (2, 1))
SEAM_MARGIN = 3  # tokens that the window needs on each side
COLUMNS = Column.SEAM + len(SEAM_WINDOW)
_SUMMED = int(Column.RARITY)

EDGE = 3  # tokens; a bag starts with a slot for each length of its opening up to this
_EDGE_SLOTS = 2 * EDGE + 2
_LONG_SPAN = 30  # tokens


class Text(NamedTuple):
    folded: Codes
    kinds: Bytes
    sentences: Sentences
    tokens: Words
    singles: Codes  # the slot of each token; numbers count only by their length
    pairs: Codes  # the slot of each token together with the token or mark that follows it


class Bags(NamedTuple):
    """Span n has the slots slots[bounds[n] : bounds[n + 1]]."""

    slots: Codes
    bounds: Ints


@inline
def pair_slot(first: int, second: int) -> int:
    return (signed(first) * 40503 + signed(second) * 7919 + 1) & (SLOTS - 1)


@kernel
def hashed(characters: Characters, sentences: Sentences, tokens: Words) -> Text:
    _, folded, kinds, _ = characters
    starts, ends, keys, _ = tokens
    singles = np.empty(len(keys), np.uint32)
    pairs = np.empty(len(keys), np.uint32)
    for t in range(len(keys)):
        is_number = kinds[unsigned(starts[t])] == DIGIT
        singles[t] = (ends[t] - starts[t] if is_number else keys[t]) & (SLOTS - 1)
    for t in range(len(keys)):
        end = unsigned(ends[t])
        gap = starts[t + 1] - ends[t] if t + 1 < len(keys) else 2
        adjoins = gap == 0 or (gap == 1 and kinds[end] == SPACE and kinds[unsigned(starts[t])] != HAN)
        pairs[t] = pair_slot(singles[t], singles[t + 1] if adjoins else folded[end])
    return Text(folded, kinds, sentences, tokens, singles, pairs)


@inline
def seam_score(table: Table, singles: Codes, pairs: Codes, t: int) -> int:
    """The log-odds, times SCALE, that a line break was lost before token t."""
    total = 0
    for n in range(len(SEAM_WINDOW)):
        order, offset = SEAM_WINDOW[n]
        slot = singles[unsigned(t + offset)] if order == 1 else pairs[unsigned(t + offset)]
        total += signed(table[slot, Column.SEAM + n])
    return total


@kernel
def bags_of(text: Text, firsts: Ints, ends: Ints, with_mark: bool) -> Bags:
    """The features of spans of tokens: how each opens and closes, its length, and its tokens and pairs.

    `with_mark` adds the mark after the span.
    """
    singles = text.singles
    pairs = text.pairs
    bounds = np.zeros(len(firsts) + 1, np.int64)
    for n in range(len(firsts)):
        bounds[n + 1] = bounds[n] + _EDGE_SLOTS + 2 * (ends[n] - firsts[n]) - 1
    slots = np.empty(bounds[-1], np.uint32)
    for n in range(len(firsts)):
        first = firsts[n]
        last = ends[n] - 1
        at = bounds[n]
        opening = 1
        close = 2
        for k in range(EDGE):
            opening = pair_slot(opening, singles[min(first + k, last)])
            close = pair_slot(close, singles[max(last - k, first)])
            slots[at + k] = opening
            slots[at + EDGE + k] = close
        at += _EDGE_SLOTS
        slots[at - 2] = pair_slot(3, min(last - first, _LONG_SPAN))
        slots[at - 1] = pair_slot(4, pairs[last] if with_mark else 0)
        for k in range(last - first):
            slots[unsigned(at + 2 * k)] = singles[unsigned(first + k)]
            slots[unsigned(at + 2 * k + 1)] = pairs[unsigned(first + k)]
        slots[bounds[n + 1] - 1] = singles[last]
    return Bags(slots, bounds)


@helper
def sum_weights(table: Table, bags: Bags, first_column: int, out: Singles) -> None:
    """out[k, n] = the log-odds that column `first_column` + k gives span n."""
    slots, bounds = bags
    totals = np.empty(_SUMMED, np.int32)
    for n in range(len(bounds) - 1):
        totals[:] = 0
        for e in range(unsigned(bounds[n]), unsigned(bounds[n + 1])):
            for column in range(_SUMMED):
                totals[column] += table[slots[e], column]
        for column in range(Column.OPENS_SENTENCE.value, _SUMMED):
            totals[column] = 0
            for e in range(bounds[n], bounds[n] + EDGE):
                totals[column] += table[slots[e], column]
        for k in range(len(out)):
            out[k, n] = totals[first_column + k] / SCALE
