"""The clauses of an article's own prose, joined up from its pieces."""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.characters import CLOSE, DOUBLE_QUOTE, HAN, OPEN, QUOTE
from zhaiyao.analysis.layout import Role
from zhaiyao.jit import Bytes, Ints, helper, inline
from zhaiyao.methods.auto.news.furniture import BODY
from zhaiyao.methods.auto.news.pieces import (
    BAR_MARK,
    COLON_MARK,
    COMMA_MARK,
    EXCLAMATION_MARK,
    SPACE_MARK,
    STOP_MARK,
    Pieces,
)
from zhaiyao.methods.auto.news.wording import SCALE, Text

_PARTING = COMMA_MARK | COLON_MARK | BAR_MARK | EXCLAMATION_MARK
_SURE_SEAM = 2 * SCALE


class Clauses(NamedTuple):
    firsts: Ints  # clause c has the tokens firsts[c] : ends[c]
    ends: Ints
    starts: Ints  # its first character
    marks: Ints  # before it
    bounds: Ints  # sentence s has the clauses bounds[s] : bounds[s + 1]; none, unless it is prose


@helper
def find_clauses(text: Text, roles: Ints, pieces: Pieces, labels: Bytes) -> Clauses:
    """No clause starts inside a quotation, a title or a bracket."""
    firsts, ends, starts, marks = np.empty((4, len(labels)), np.int64)
    bounds = np.zeros_like(pieces.bounds)
    count = 0
    for s in range(len(roles)):
        depth = 0
        for p in range(pieces.bounds[s], pieces.bounds[s + 1] if roles[s] <= Role.ITEM else 0):
            if count > bounds[s]:
                depth = _depth_after(text, pieces, p, depth)
            if labels[p] != BODY:
                continue
            if count == bounds[s] or (depth == 0 and _parts_clauses(text, pieces, p)):
                firsts[count] = pieces.firsts[p]
                starts[count] = pieces.starts[p]
                marks[count] = pieces.marks[p]
                count += 1
            ends[count - 1] = pieces.firsts[p + 1]
        bounds[s + 1] = count
    return Clauses(firsts[:count], ends[:count], starts[:count], marks[:count], bounds)


@inline
def _parts_clauses(text: Text, pieces: Pieces, p: int) -> bool:
    """A space or a full stop does so only between Chinese words. Elsewhere it sets off a number or a name."""
    t = pieces.firsts[p]
    is_between_han = text.kinds[text.tokens.starts[t]] == HAN and text.kinds[text.tokens.starts[t - 1]] == HAN
    marks = pieces.marks[p]
    return (
        marks & _PARTING != 0
        or (is_between_han and marks & (SPACE_MARK | STOP_MARK) != 0)
        or pieces.seams[p] > _SURE_SEAM
    )


@inline
def _depth_after(text: Text, pieces: Pieces, p: int, depth: int) -> int:
    """Where piece p starts: twice the count of open brackets and quotations, and one more in straight quotes."""
    kinds = text.kinds
    for i in range(pieces.starts[p - 1], pieces.starts[p]):
        if OPEN <= kinds[i] <= QUOTE:
            depth = depth_after_mark(text, i, depth)
    return depth


@inline
def depth_after_mark(text: Text, i: int, depth: int) -> int:
    kinds = text.kinds
    if kinds[i - 1] > HAN and kinds[i + 1] > HAN and text.folded[i] != DOUBLE_QUOTE:
        return depth  # an apostrophe
    if kinds[i] == OPEN:
        return depth + 2
    if kinds[i] == CLOSE:
        return depth - 2 if depth > 1 else depth
    if text.folded[i] == DOUBLE_QUOTE:
        return depth ^ 1
    is_opening = kinds[i - 1] < OPEN and kinds[i + 1] >= HAN
    return depth + 2 if is_opening else depth - 2 * int(depth > 1 and kinds[i + 1] < HAN)
