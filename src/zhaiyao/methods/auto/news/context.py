"""What the context network knows about each Chinese sentence. It says what must be read before the sentence.

`references` finds the words that point back. This is for the rest: a missing subject, a figure or a date whose
owner was named earlier, a later item of a list.
"""

import math
from enum import IntEnum, auto

import numpy as np

from zhaiyao.analysis.characters import CLOSE, FULL_STOP, OPEN, STOP
from zhaiyao.jit import Bytes, Singles, inline, kernel, signed, unsigned
from zhaiyao.jit.search import count_between
from zhaiyao.methods.auto.news.furniture import BODY
from zhaiyao.methods.auto.news.piece_features import copy_from_neighbours
from zhaiyao.methods.auto.news.pieces import Pieces
from zhaiyao.methods.auto.news.wording import HashedText, PieceColumn, new_tally
from zhaiyao.models.network import names


class Context(IntEnum):
    """The network's outputs."""

    NEEDS_LEAD = 0  # at least
    NEEDS_PREVIOUS = 1  # or another sentence than the lead
    IS_STRAY = 2  # a caption, a repeated headline or a fragment


class Row(IntEnum):
    # The wording table's columns, summed over its pieces
    NEEDS_LEAD = 0
    NEEDS_PREVIOUS = auto()
    IS_STRAY = auto()
    FURNITURE = auto()
    HEADLINE = auto()
    # Of its first piece
    OPENS_NEEDING_PREVIOUS = auto()
    # Shares of its pairs of tokens, by where the document first has them; then the same for its opening
    FROM_HEADLINE = auto()
    FROM_LEAD = auto()
    FROM_BETWEEN = auto()
    FROM_PREVIOUS = auto()
    OPENING_FROM_HEADLINE = auto()
    OPENING_FROM_LEAD = auto()
    OPENING_FROM_BETWEEN = auto()
    OPENING_FROM_PREVIOUS = auto()
    # Its form
    LENGTH = auto()
    OPENS_QUOTATION = auto()
    CLOSES_QUOTATION = auto()
    FOLLOWS_QUOTATION = auto()
    HAS_FULL_STOP = auto()
    EXCLAIMS = auto()  # or asks
    # In its document
    IS_LEAD = auto()
    IS_SECOND = auto()
    PLACE = auto()
    PREVIOUS_NEEDS_PREVIOUS = auto()
    PRECEDES_FURNITURE = auto()


# Rows that a sentence also has from a neighbour. Captions come in groups, and the true lead follows one.
_NEIGHBOURS = np.array(
    [
        (Row.IS_STRAY, -1),
        (Row.IS_STRAY, 1),
        (Row.NEEDS_LEAD, 1),
        (Row.FURNITURE, 1),
        (Row.FROM_LEAD, 1),
        (Row.LENGTH, -1),
        (Row.LENGTH, 1),
    ]
)
CONTEXT_FEATURES = (*names(Row), *(f"{names(Row)[row]}{step:+}" for row, step in _NEIGHBOURS))

_ROWS = len(CONTEXT_FEATURES)
_NEIGHBOUR_ROW = len(Row)
_SUMMED = np.array([PieceColumn[row.name] for row in Row if row < Row.OPENS_NEEDING_PREVIOUS])
_OPENING = 10  # tokens
_LATEST_PLACE = 12  # the labels go no further
# A tally has, for each pair, the number of the sentence that first had it. Numbers start again after the last.
_IN_HEADLINE, _IN_LEAD = 1, 2
_NUMBERS = 250


@kernel
def describe_context(text: HashedText, pieces: Pieces, labels: Bytes, wording: Singles) -> Singles:
    """A row for each of CONTEXT_FEATURES, and a column for each sentence. `wording` is that of the pieces."""
    bounds = text.sentences.bounds
    x = np.zeros((_ROWS, bounds[-1]), np.float32)
    found = np.empty(len(text.pairs), np.uint8)
    for d in range(len(bounds) - 1):
        origins = new_tally(text.tokens.bounds[bounds[d + 1]] - text.tokens.bounds[bounds[d]])
        place = 0
        for s in range(bounds[d], bounds[d + 1]):
            length = _describe_pieces(text, pieces, labels, wording, s, place, origins, found, x)
            _describe_form(text, s, s > bounds[d], x)
            x[Row.LENGTH, s] = math.sqrt(min(length, 150))
            x[Row.IS_LEAD, s] = place == 0
            x[Row.IS_SECOND, s] = place == 1
            x[Row.PLACE, s] = math.sqrt(min(place, _LATEST_PLACE))
            if place:
                x[Row.PREVIOUS_NEEDS_PREVIOUS, s] = x[Row.NEEDS_PREVIOUS, s - 1]
                has_pieces = pieces.bounds[s] < pieces.bounds[s + 1]
                x[Row.PRECEDES_FURNITURE, s - 1] = has_pieces and labels[pieces.bounds[s]] != BODY
            place += int(length > 0)
    for n in range(len(_NEIGHBOURS)):
        copy_from_neighbours(x[_NEIGHBOURS[n, 0]], _NEIGHBOURS[n, 1], bounds, x[_NEIGHBOUR_ROW + n])
    return x


@inline
def _describe_pieces(
    text: HashedText,
    pieces: Pieces,
    labels: Bytes,
    wording: Singles,
    s: int,
    place: int,
    origins: Bytes,
    found: Bytes,
    x: Singles,
) -> int:
    """Returns how many of the sentence's tokens are the article's own. `found` is work space for their origins."""
    mask = unsigned(len(origins) - 1)
    number = _IN_LEAD + (place - 1) % _NUMBERS + 1 if place else _IN_LEAD
    least_kept = _IN_HEADLINE if place else _IN_LEAD  # the lead takes over what it shares with the headline
    length = opening = 0
    for p in range(pieces.bounds[s], pieces.bounds[s + 1]):
        tokens = range(unsigned(pieces.firsts[p]), unsigned(pieces.firsts[p + 1]))
        if labels[p] != BODY:
            if place == 0:
                for t in tokens:
                    origins[text.pairs[t] & mask] = _IN_HEADLINE
            continue
        for row in range(len(_SUMMED)):
            x[row, s] += wording[p, _SUMMED[row]]
        if length == 0:
            x[Row.OPENS_NEEDING_PREVIOUS, s] = wording[p, PieceColumn.OPENS_NEEDING_PREVIOUS]
        for t in tokens:
            slot = text.pairs[t] & mask
            origin = signed(origins[slot])
            origins[slot] = origin if origin >= least_kept else number
            found[unsigned(length)] = origin
            length += 1
        if opening < _OPENING:
            opening = length
    _describe_origins(found, length, number, s, x[Row.FROM_HEADLINE.value :])
    _describe_origins(found, opening, number, s, x[Row.OPENING_FROM_HEADLINE.value :])
    return length


@inline
def _describe_origins(found: Bytes, length: int, number: int, s: int, x: Singles) -> None:
    """The shares of found[:length] that come from the headline, the lead, further on and the previous sentence."""
    x[0, s] = count_between(found, 0, length, _IN_HEADLINE, _IN_HEADLINE) / (length + 3)
    if number > _IN_LEAD:
        previous = number - 1
        x[1, s] = count_between(found, 0, length, _IN_LEAD, _IN_LEAD) / (length + 3)
        x[2, s] = count_between(found, 0, length, _IN_LEAD + 1, previous - 1) / (length + 3)
        x[3, s] = count_between(found, 0, length, max(_IN_LEAD + 1, previous), previous) / (length + 3)


@inline
def _describe_form(text: HashedText, s: int, has_previous: bool, x: Singles) -> None:
    starts, ends, _, _ = text.sentences
    x[Row.OPENS_QUOTATION, s] = text.kinds[starts[s]] == OPEN
    x[Row.CLOSES_QUOTATION, s] = text.kinds[ends[s] - 1] == CLOSE
    x[Row.FOLLOWS_QUOTATION, s] = has_previous and text.kinds[ends[s - 1] - 1] == CLOSE
    x[Row.HAS_FULL_STOP, s] = text.folded[ends[s] - 1] == FULL_STOP
    x[Row.EXCLAIMS, s] = text.kinds[ends[s] - 1] == STOP and text.folded[ends[s] - 1] != FULL_STOP
