"""What the furniture network and the seam network know about each piece."""

import math
from enum import IntEnum, auto

import numpy as np
from numpy.typing import NDArray

from zhaiyao.analysis.characters import DIGIT, HAN, UPPER
from zhaiyao.analysis.credits import ends_picture_source, is_photo_credit
from zhaiyao.jit import Bytes, Ints, Singles, elementwise, inline, kernel, unsigned
from zhaiyao.jit.search import count_between
from zhaiyao.methods.auto.news.pieces import (
    LINE_MARK,
    MARKS,
    NO_SEAM,
    PUNCTUATION,
    STOP_MARK,
    Pieces,
    marks_between,
)
from zhaiyao.methods.auto.news.wording import SCALE, HashedText, new_tally
from zhaiyao.models.network import names


class Row(IntEnum):
    # The wording table's columns
    FURNITURE_WORDING = 0
    HEADLINE_WORDING = auto()
    ENDS_LINE = auto()
    ENDS_HEADING = auto()
    STARTS_LINE = auto()
    # Its form
    LENGTH = auto()
    SEAM = auto()
    DIGIT_SHARE = auto()
    CAPITAL_SHARE = auto()
    HAN_SHARE = auto()
    # Whether the document has these pairs of tokens elsewhere too
    RECURRING_SHARE = auto()
    SEAM_RECURS = auto()
    OPENING_RECURS = auto()
    # In its document
    NEAR_START = auto()
    NEAR_END = auto()
    FULL_STOPS_BEFORE = auto()
    FIRST_PIECE_FURNITURE = auto()
    TOKENS_TO_A_MARK = auto()  # on average; they are many where line breaks did the work of commas
    # In its sentence
    OPENS_SENTENCE = auto()
    CLOSES_SENTENCE = auto()
    SENTENCE_HAS_FULL_STOP = auto()
    TOKENS_BEFORE = auto()
    TOKENS_AFTER = auto()
    TOKENS_SINCE_MARK = auto()
    TOKENS_UNTIL_MARK = auto()
    MOST_FURNITURE_BEFORE = auto()
    MOST_FURNITURE_AFTER = auto()
    MOST_HEADLINE_BEFORE = auto()
    MOST_HEADLINE_AFTER = auto()
    BEST_SEAM_BEFORE = auto()
    BEST_SEAM_AFTER = auto()
    CREDIT_FOLLOWS = auto()
    CREDIT_OPENS_NEXT = auto()


_OF_BOTH_NEIGHBOURS = (Row.FURNITURE_WORDING, Row.HEADLINE_WORDING, Row.LENGTH, Row.SEAM, Row.RECURRING_SHARE)
# Rows that a piece also has from the piece that is so many steps away.
_NEIGHBOURS = np.array(
    [
        *((row, step) for row in _OF_BOTH_NEIGHBOURS for step in (-1, 1)),
        (Row.ENDS_LINE, -1),
        (Row.ENDS_HEADING, -1),
        (Row.STARTS_LINE, 1),
        (Row.FURNITURE_WORDING, -2),
        (Row.FURNITURE_WORDING, 2),
    ]
)
PIECE_FEATURES = (
    *names(Row),
    *(f"{mark}_{side}" for side in ("before", "after") for mark in MARKS),
    *(f"{names(Row)[row]}{step:+}" for row, step in _NEIGHBOURS),
)

_ROWS = len(PIECE_FEATURES)
_MARKS_BEFORE = len(Row)
_MARKS = len(MARKS)
_NEIGHBOUR_ROW = _MARKS_BEFORE + 2 * _MARKS
_LONGEST_CREDIT = 24  # characters
_SURE = 8.0  # log-odds are cut off this far from zero


@kernel
def describe_pieces(text: HashedText, pieces: Pieces, wording: Singles) -> Singles:
    """A row for each of PIECE_FEATURES, and a column for each piece."""
    x = np.empty((_ROWS, len(pieces.seams)), np.float32)
    for column in range(Row.LENGTH.value):
        for p in elementwise(len(wording)):
            x[column, p] = np.minimum(np.maximum(wording[p, column], -_SURE), _SURE)
    marks = np.empty((2, len(pieces.seams)), np.int32)
    work = np.empty((2, len(text.pairs)), np.uint8)
    bounds = text.sentences.bounds
    for d in range(len(bounds) - 1):
        first = pieces.bounds[bounds[d]]
        end = pieces.bounds[bounds[d + 1]]
        _describe_marks(text, pieces, d, marks, x)
        _describe_credits(text, pieces, d, x)
        _describe_stretches(pieces.firsts, marks, first, end, x)
        counts = new_tally(pieces.firsts[end] - pieces.firsts[first])
        _describe_tokens(text, pieces.firsts, first, end, counts, work, x)
        for s in range(bounds[d], bounds[d + 1]):
            _describe_sentence(pieces.firsts, pieces.bounds[s], pieces.bounds[s + 1], x)
    for n in range(2 * _MARKS):
        own = marks[n // _MARKS]
        row = x[_MARKS_BEFORE + n]
        bit = n % _MARKS
        for p in elementwise(len(row)):
            row[p] = own[p] >> bit & 1
    document_bounds = pieces.bounds[bounds]
    for n in range(len(_NEIGHBOURS)):
        copy_from_neighbours(x[_NEIGHBOURS[n, 0]], _NEIGHBOURS[n, 1], document_bounds, x[_NEIGHBOUR_ROW + n])
    return x


@inline
def copy_from_neighbours(row: Singles, step: int, bounds: Ints, out: Singles) -> None:
    """out[n] = row[n + step], or zero where that is in another document."""
    source = row[max(step, 0) :]
    target = out[max(-step, 0) :]
    for n in elementwise(min(len(source), len(target))):
        target[n] = source[n]
    for d in range(len(bounds) - 1):
        for n in range(min(abs(step), bounds[d + 1] - bounds[d])):
            out[bounds[d + 1] - 1 - n if step > 0 else bounds[d] + n] = 0


@inline
def _describe_credits(text: HashedText, pieces: Pieces, d: int, x: Singles) -> None:
    """A caption reads like the article. What gives it away is the photographer's credit after it."""
    folded, kinds, sentences, tokens, _, _ = text
    opens_next = False
    for s in range(sentences.bounds[d + 1] - 1, sentences.bounds[d] - 1, -1):
        credit = sentences.ends[s]
        for p in range(pieces.bounds[s + 1] - 1, pieces.bounds[s] - 1, -1):
            last = tokens.starts[pieces.firsts[p + 1] - 1]
            if is_photo_credit(folded, kinds, last, sentences.ends[s]) or ends_picture_source(
                folded, kinds, last
            ):
                credit = last
            x[Row.CREDIT_FOLLOWS, p] = credit < sentences.ends[s]
            x[Row.CREDIT_OPENS_NEXT, p] = opens_next
        opens_next = credit < min(sentences.ends[s], sentences.starts[s] + _LONGEST_CREDIT)


@inline
def _describe_marks(text: HashedText, pieces: Pieces, d: int, marks: NDArray[np.int32], x: Singles) -> None:
    """`marks` gets those before each piece, and those after it."""
    folded, kinds, sentences, tokens, _, _ = text
    last_sentence = sentences.bounds[d + 1] - 1
    last = pieces.bounds[last_sentence + 1] - 1
    before = LINE_MARK
    full_stops = 0
    for s in range(sentences.bounds[d], last_sentence + 1):
        for p in range(pieces.bounds[s], pieces.bounds[s + 1]):
            t = pieces.firsts[p + 1]
            if p + 1 < pieces.bounds[s + 1]:
                after = pieces.marks[p + 1]
            else:
                gap_end = tokens.starts[t] if p < last else sentences.ends[last_sentence]
                after = marks_between(folded, kinds, tokens.ends[t - 1], gap_end) | LINE_MARK * (p == last)
            marks[0, p] = before | pieces.marks[p]
            marks[1, p] = after
            x[Row.FULL_STOPS_BEFORE, p] = min(full_stops, 2)
            x[Row.SEAM, p] = (pieces.seams[p] - NO_SEAM) / SCALE
            full_stops += int(after & STOP_MARK != 0)
            before = after
        for p in range(pieces.bounds[s], pieces.bounds[s + 1]):
            x[Row.SENTENCE_HAS_FULL_STOP, p] = before & STOP_MARK != 0


@inline
def _describe_stretches(firsts: Ints, marks: NDArray[np.int32], first: int, end: int, x: Singles) -> None:
    """For the pieces of one document. A long stretch with no punctuation is likely to be two lines."""
    opening = first
    stretches = 1
    for p in range(first, end):
        if marks[1, p] & PUNCTUATION:
            for own in range(opening, p + 1):
                x[Row.TOKENS_SINCE_MARK, own] = math.sqrt(min(firsts[own] - firsts[opening], 100))
                x[Row.TOKENS_UNTIL_MARK, own] = math.sqrt(min(firsts[p + 1] - firsts[own], 100))
            opening = p + 1
            stretches += 1
    x[Row.TOKENS_TO_A_MARK, first:end] = math.sqrt(min((firsts[end] - firsts[first]) / stretches, 100))


@inline
def _describe_tokens(
    text: HashedText, firsts: Ints, first: int, end: int, counts: Bytes, work: Bytes, x: Singles
) -> None:
    """For the pieces of one document. `counts` is a new tally, and `work` has a column for each token."""
    pairs = text.pairs
    mask = unsigned(len(counts) - 1)
    kinds = work[0]
    uses = work[1]
    tokens = range(unsigned(firsts[first]), unsigned(firsts[end]))
    for t in tokens:
        counts[pairs[t] & mask] = min(int(counts[pairs[t] & mask]) + 1, 2)
    for t in tokens:
        kinds[t] = text.kinds[unsigned(text.tokens.starts[t])]
        uses[t] = counts[pairs[t] & mask]
    for p in range(first, end):
        digits = count_between(kinds, firsts[p], firsts[p + 1], DIGIT, DIGIT)
        capitals = count_between(kinds, firsts[p], firsts[p + 1], UPPER, UPPER)
        han = count_between(kinds, firsts[p], firsts[p + 1], HAN, HAN)
        recurring = count_between(uses, firsts[p], firsts[p + 1], 2, 2)
        length = firsts[p + 1] - firsts[p]
        x[Row.LENGTH, p] = math.sqrt(min(length, 60))
        x[Row.DIGIT_SHARE, p] = digits / length
        x[Row.CAPITAL_SHARE, p] = capitals / length
        x[Row.HAN_SHARE, p] = han / length
        x[Row.RECURRING_SHARE, p] = recurring / length
        x[Row.SEAM_RECURS, p] = p > first and uses[firsts[p] - 1] > 1
        x[Row.OPENING_RECURS, p] = uses[firsts[p]] > 1
        x[Row.NEAR_START, p] = 20 / (20 + firsts[p] - firsts[first])
        x[Row.NEAR_END, p] = 20 / (20 + firsts[end] - firsts[p + 1])
        x[Row.FIRST_PIECE_FURNITURE, p] = x[Row.FURNITURE_WORDING, first]


@inline
def _describe_sentence(firsts: Ints, first: int, end: int, x: Singles) -> None:
    """Each piece beside the strongest signs before it and after it in its sentence."""
    furniture = headline = -_SURE
    seam = 0.0
    for p in range(first, end):
        seam = max(seam, x[Row.SEAM, p])
        x[Row.OPENS_SENTENCE, p] = p == first
        x[Row.TOKENS_BEFORE, p] = math.sqrt(min(firsts[p] - firsts[first], 100))
        x[Row.MOST_FURNITURE_BEFORE, p] = furniture
        x[Row.MOST_HEADLINE_BEFORE, p] = headline
        x[Row.BEST_SEAM_BEFORE, p] = seam
        furniture = max(furniture, x[Row.FURNITURE_WORDING, p])
        headline = max(headline, x[Row.HEADLINE_WORDING, p])
    furniture = headline = -_SURE
    seam = 0.0
    for p in range(end - 1, first - 1, -1):
        x[Row.CLOSES_SENTENCE, p] = p == end - 1
        x[Row.TOKENS_AFTER, p] = math.sqrt(min(firsts[end] - firsts[p + 1], 100))
        x[Row.MOST_FURNITURE_AFTER, p] = furniture
        x[Row.MOST_HEADLINE_AFTER, p] = headline
        x[Row.BEST_SEAM_AFTER, p] = seam
        furniture = max(furniture, x[Row.FURNITURE_WORDING, p])
        headline = max(headline, x[Row.HEADLINE_WORDING, p])
        seam = max(seam, x[Row.SEAM, p])
