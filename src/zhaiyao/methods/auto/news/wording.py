"""What the wording of a span says about it: sums of learned weights for its tokens and pairs of tokens.

For each question that it answers, the table has a column of weights, one for each slot that n-grams hash to.
It holds no keys, so rare n-grams share a slot. It is indexed [slot, column], so that one read from memory
answers every question. Weights are bytes, so a sum is exact in any order.
"""

from enum import IntEnum, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from zhaiyao.analysis.characters import DIGIT, HAN, SPACE, Characters
from zhaiyao.analysis.keys import room_for
from zhaiyao.analysis.splitting import Sentences
from zhaiyao.analysis.words import Words
from zhaiyao.jit import Bytes, Codes, Ints, Singles, elementwise, helper, inline, kernel, signed, unsigned
from zhaiyao.jit.lanes import LANES, filled, load, prefetch, store

WordingWeights = NDArray[np.int8]

SLOTS = 1 << 17
SCALE = 32  # a stored weight is the true one times this


class PieceColumn(IntEnum):
    """The table's first LANES columns. Each gives the log-odds of what it names, summed over a piece's bag."""

    FURNITURE = 0
    HEADLINE = auto()
    ENDS_LINE = auto()  # where no mark follows
    ENDS_HEADING = auto()  # likewise
    STARTS_LINE = auto()  # where no mark went before
    OPENS_NEEDING_PREVIOUS = auto()  # if it opens a sentence
    # Summed over all the pieces of a sentence
    NEEDS_LEAD = auto()
    NEEDS_PREVIOUS = auto()
    IS_STRAY = auto()
    SEAM = auto()  # the first of SEAM_WINDOW's columns


class ClauseColumn(IntEnum):
    """The next LANES columns, for clauses."""

    HAS_VERB = LANES  # one that is in no modifier
    CLOSES_SENTENCE = auto()
    OPENS_ARTICLE = auto()  # is in an article's first sentence, which needs nothing before it
    STARTS_NEWS = auto()
    IN_NEWS = auto()
    ENDS_NEWS = auto()  # if it is in it
    PRECEDES_NEWS = auto()
    FOLLOWS_NEWS = auto()  # if the clause before it in its sentence is in it
    CAN_START = auto()  # a shortened sentence
    CAN_END = auto()
    PRECEDES_START = auto()  # a shortened sentence can start after it
    FOLLOWS_END = auto()
    # Summed over its opening alone, since the rest only adds noise
    OPENS_SENTENCE = auto()
    HAS_SUBJECT = auto()
    RARITY = auto()  # of a single n-gram: its IDF


# The n-grams around a possible seam: the order of each, and where it starts, from the token after the seam.
SEAM_WINDOW = ((2, -3), (2, -2), (1, -1), (2, -1), (1, 0), (2, 0), (2, 1))
SEAM_MARGIN = 3  # tokens that the window needs on each side
COLUMNS = 2 * LANES
_WINDOW_WIDTH = SEAM_MARGIN + 1  # tokens from its first n-gram to its last
# The window's weights are read together, as one 64-bit word of the row.
_SEAM_WORD, _SEAM_BYTE = divmod(PieceColumn.SEAM.value, 8)
assert _SEAM_BYTE + len(SEAM_WINDOW) <= 8

EDGE = 3  # tokens; a bag starts with a slot for each length of its opening up to this
_EDGE_SLOTS = 2 * EDGE + 2
_LONG_SPAN = 30  # tokens
# As many as keep their rows of the table in the nearest cache.
_TOKENS_AT_ONCE = 256
_SPANS_AT_ONCE = 16
_OPENING, _CLOSE, _LENGTH, _MARK = range(1, 5)  # seeds, which keep these kinds of slot apart


class HashedText(NamedTuple):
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


@helper
def new_tally(tokens: int) -> Bytes:
    """A zero for each slot, taken modulo the length. For a short text that is less than SLOTS, to spare the cache."""
    return np.zeros(min(SLOTS, room_for(16 * tokens)), np.uint8)


@inline
def _either(is_first: bool, first: int, second: int) -> int:
    """A choice with no branch."""
    return signed(second) ^ (signed(first) ^ signed(second)) & -signed(is_first)


@inline
def _single_slot(kind: int, length: int, key: int) -> int:
    return _either(kind == DIGIT, length, key) & (SLOTS - 1)


@kernel
def hashed(characters: Characters, sentences: Sentences, tokens: Words) -> HashedText:
    _, folded, kinds, _ = characters
    starts, ends, keys, _ = tokens
    singles = np.empty(len(keys), np.uint32)
    pairs = np.empty(len(keys), np.uint32)
    # What each token needs of the characters is read first, so that the rest can be vectorised.
    first_kinds = np.empty(len(keys), np.uint8)
    next_kinds = np.empty(len(keys), np.uint8)
    for t in elementwise(len(keys)):
        first_kinds[t] = kinds[unsigned(starts[t])]
        next_kinds[t] = kinds[unsigned(ends[t])]
        pairs[t] = folded[unsigned(ends[t])]
    for t in elementwise(len(keys)):
        singles[t] = _single_slot(first_kinds[t], ends[t] - starts[t], keys[t])
    next_starts = starts[1:]
    next_singles = singles[1:]
    for t in elementwise(len(next_starts)):
        is_spaced = (next_kinds[t] == SPACE) & (first_kinds[t] != HAN)
        pairs[t] = _either(next_starts[t] - ends[t] <= is_spaced, next_singles[t], pairs[t])
    for t in elementwise(len(keys)):
        pairs[t] = pair_slot(singles[t], pairs[t])
    return HashedText(folded, kinds, sentences, tokens, singles, pairs)


@helper
def seam_scores(table: WordingWeights, singles: Codes, pairs: Codes) -> NDArray[np.int32]:
    """For each token, the log-odds, times SCALE, that a line break was lost before it."""
    scores = np.zeros(len(singles), np.int32)
    packed = table.view(np.int64)[:, _SEAM_WORD]
    of_singles = np.empty(_TOKENS_AT_ONCE + _WINDOW_WIDTH, np.int64)
    of_pairs = np.empty_like(of_singles)
    for first in range(0, len(singles), _TOKENS_AT_ONCE):
        _read_rows(packed, pairs[first : first + len(of_pairs)], of_pairs)
        _read_rows(packed, singles[first : first + len(of_singles)], of_singles)
        _add_seam_weights(of_singles, of_pairs, scores[SEAM_MARGIN + first : -1][:_TOKENS_AT_ONCE])
    return scores


@inline
def _read_rows(packed: Ints, slots: Codes, out: Ints) -> None:
    for t in elementwise(len(slots)):
        out[t] = packed[slots[t]]


@inline
def _add_seam_weights(of_singles: Ints, of_pairs: Ints, scores: NDArray[np.int32]) -> None:
    """scores[t] is for the token SEAM_MARGIN after t."""
    for t in elementwise(len(scores)):
        total = 0
        for n, (order, offset) in enumerate(SEAM_WINDOW):
            weights = (of_singles if order == 1 else of_pairs)[SEAM_MARGIN + offset :]
            total = total + (weights[t] << 56 - 8 * (_SEAM_BYTE + n) >> 56)  # one byte, with its sign
        scores[t] = total


def bags_of(text: HashedText, firsts: Ints, ends: Ints, with_mark: bool) -> Bags:
    """The features of spans of tokens: their edges, and their tokens and pairs. Training fits the table to these."""
    lengths = ends - firsts
    bounds = np.concatenate(([0], (_EDGE_SLOTS + 2 * lengths - 1).cumsum()))
    slots = np.empty(bounds[-1], np.uint32)
    slots[(bounds[:-1, None] + np.arange(_EDGE_SLOTS)).ravel()] = _edges(text, firsts, ends, with_mark)
    places = np.arange(lengths.sum()) - (lengths.cumsum() - lengths).repeat(lengths)  # in their spans
    tokens = firsts.repeat(lengths) + places
    at = bounds[:-1].repeat(lengths) + _EDGE_SLOTS + 2 * places
    has_pair = tokens + 1 < ends.repeat(lengths)
    slots[at] = text.singles[tokens]
    slots[at[has_pair] + 1] = text.pairs[tokens[has_pair]]
    return Bags(slots, bounds)


@kernel
def _edges(text: HashedText, firsts: Ints, ends: Ints, with_mark: bool) -> Codes:
    """For each span, _EDGE_SLOTS slots: how it opens and closes, its length, and with `with_mark` the mark after it."""
    slots = np.empty(len(firsts) * _EDGE_SLOTS, np.uint32)
    for n in range(len(firsts)):
        first = firsts[n]
        last = ends[n] - 1
        at = n * _EDGE_SLOTS
        opening = _OPENING
        close = _CLOSE
        for k in range(EDGE):
            opening = pair_slot(opening, text.singles[unsigned(min(first + k, last))])
            close = pair_slot(close, text.singles[unsigned(max(last - k, first))])
            slots[at + k] = opening
            slots[at + EDGE + k] = close
        slots[at + 2 * EDGE] = pair_slot(_LENGTH, min(last - first, _LONG_SPAN))
        slots[at + 2 * EDGE + 1] = pair_slot(_MARK, text.pairs[last] if with_mark else 0)
    return slots


@kernel
def piece_wording(table: WordingWeights, text: HashedText, firsts: Ints) -> Singles:
    """A row for each piece, with what each PieceColumn before SEAM says of it."""
    return _log_odds(table, text, firsts[:-1], firsts[1:], True, 0)


@helper
def clause_wording(table: WordingWeights, text: HashedText, firsts: Ints, ends: Ints) -> Singles:
    """A row for each clause, with what each ClauseColumn before RARITY says of it."""
    return _log_odds(table, text, firsts, ends, False, LANES)


@helper
def _log_odds(
    table: WordingWeights, text: HashedText, firsts: Ints, ends: Ints, with_mark: bool, column: int
) -> Singles:
    """The sums over each span's bag of LANES columns, from this one. The bags themselves are never made."""
    edges = _edges(text, firsts, ends, with_mark)
    sums = np.empty((len(firsts), LANES), np.float32)
    for n in range(len(sums)):
        if n % _SPANS_AT_ONCE == 0:
            last = min(n + _SPANS_AT_ONCE, len(sums)) - 1
            prefetch(table[:, column:], edges[n * _EDGE_SLOTS : (last + 1) * _EDGE_SLOTS])
            prefetch(table[:, column:], text.pairs[firsts[n] : ends[last]])
        _add_up(table, text, edges[n * _EDGE_SLOTS :], firsts[n], ends[n] - 1, column, sums[n])
    return sums


@inline
def _add_up(
    table: WordingWeights, text: HashedText, edges: Codes, first: int, last: int, column: int, sums: Singles
) -> None:
    end = column + LANES
    opening = filled(0)
    for k in range(EDGE):
        opening = opening + load(table[edges[k]], column, end)
    total = opening + load(table[text.singles[last]], column, end)
    for k in range(EDGE, _EDGE_SLOTS):
        total = total + load(table[edges[k]], column, end)
    for t in range(unsigned(first), unsigned(last)):
        total = total + (load(table[text.singles[t]], column, end) + load(table[text.pairs[t]], column, end))
    store(sums, 0, LANES, total / np.float32(SCALE))
    for lane in range(ClauseColumn.OPENS_SENTENCE - LANES, ClauseColumn.RARITY - LANES):
        sums[lane] = opening[lane] / SCALE


@inline
def has_subject(table: WordingWeights, kinds: Bytes, tokens: Words, first: int, end: int) -> bool:
    """What `clause_wording` would say of one clause, without its bag."""
    opening = _OPENING
    total = 0
    for k in range(EDGE):
        t = min(first + k, end - 1)
        opening = pair_slot(
            opening, _single_slot(kinds[tokens.starts[t]], tokens.ends[t] - tokens.starts[t], tokens.keys[t])
        )
        total += signed(table[opening, ClauseColumn.HAS_SUBJECT])
    return total > 0
