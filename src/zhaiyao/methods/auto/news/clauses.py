"""The clauses of an article's opening, joined up from its pieces. The main news is looked for among these."""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.characters import CLOSE, DOUBLE_QUOTE, HAN, OPEN, PAIRED_KINDS
from zhaiyao.analysis.layout import Role
from zhaiyao.jit import Bytes, Codes, Ints, inline, kernel
from zhaiyao.jit.search import find_any
from zhaiyao.methods.auto.news.furniture import BODY
from zhaiyao.methods.auto.news.labelling import Labelled
from zhaiyao.methods.auto.news.pieces import (
    BAR_MARK,
    COLON_MARK,
    COMMA_MARK,
    EXCLAMATION_MARK,
    SPACE_MARK,
    STOP_MARK,
    Pieces,
)
from zhaiyao.methods.auto.news.seams import Seam
from zhaiyao.methods.auto.news.wording import HashedText

_PARTING = COMMA_MARK | COLON_MARK | BAR_MARK | EXCLAMATION_MARK
_SURE_SEAM = 0.7
_OPENING = 250  # tokens of prose; in 97 labelled articles of 100 the main news has started by then


class Clauses(NamedTuple):
    firsts: Ints  # clause c has the tokens firsts[c] : ends[c]
    ends: Ints
    starts: Ints  # its first character
    marks: Ints  # before it
    bounds: Ints  # sentence s has the clauses bounds[s] : bounds[s + 1]; none, unless it is opening prose


@kernel
def find_clauses(labelled: Labelled, roles: Ints) -> Clauses:
    """No clause starts inside a quotation, a title or a bracket."""
    text = labelled.text
    pieces = labelled.pieces
    labels = labelled.labels
    seams = labelled.seams[Seam.IS_THERE]
    firsts, ends, starts, marks = np.empty((4, len(labels)), np.int64)
    bounds = np.zeros_like(pieces.bounds)
    count = 0
    for d in range(len(text.sentences.bounds) - 1):
        room = _OPENING
        for s in range(text.sentences.bounds[d], text.sentences.bounds[d + 1]):
            depth = 0
            is_wanted = room > 0 and roles[s] <= Role.ITEM
            for p in range(pieces.bounds[s], pieces.bounds[s + 1] if is_wanted else 0):
                if count > bounds[s]:
                    depth = _depth_after(
                        text.folded, text.kinds, pieces.starts[p - 1], pieces.starts[p], depth
                    )
                if labels[p] != BODY:
                    continue
                if count == bounds[s] or (
                    depth == 0 and (_parts_clauses(text, pieces, p) or seams[p] > _SURE_SEAM)
                ):
                    firsts[count] = pieces.firsts[p]
                    starts[count] = pieces.starts[p]
                    marks[count] = pieces.marks[p]
                    count += 1
                ends[count - 1] = pieces.firsts[p + 1]
                room -= pieces.firsts[p + 1] - pieces.firsts[p]
            bounds[s + 1] = count
    return Clauses(firsts[:count], ends[:count], starts[:count], marks[:count], bounds)


@inline
def _parts_clauses(text: HashedText, pieces: Pieces, p: int) -> bool:
    """A space or a full stop does so only between Chinese words. Elsewhere it sets off a number or a name."""
    t = pieces.firsts[p]
    is_between_han = text.kinds[text.tokens.starts[t]] == HAN and text.kinds[text.tokens.starts[t - 1]] == HAN
    marks = pieces.marks[p]
    return marks & _PARTING != 0 or (is_between_han and marks & (SPACE_MARK | STOP_MARK) != 0)


@inline
def _depth_after(folded: Codes, kinds: Bytes, start: int, end: int, depth: int) -> int:
    i = find_any(kinds, start, end, PAIRED_KINDS)
    while i < end:
        depth = depth_after_mark(folded, kinds, i, depth)
        i = find_any(kinds, i + 1, end, PAIRED_KINDS)
    return depth


@inline
def is_chinese(kinds: Bytes, starts: Ints, first: int, end: int) -> bool:
    """Whether any of the tokens first : end is."""
    while first < end and kinds[starts[first]] != HAN:
        first += 1
    return first < end


@inline
def depth_after_mark(folded: Codes, kinds: Bytes, i: int, depth: int) -> int:
    """A depth is twice the count of open brackets and quotations, and one more in straight quotes."""
    if kinds[i - 1] > HAN and kinds[i + 1] > HAN and folded[i] != DOUBLE_QUOTE:
        return depth  # an apostrophe
    if kinds[i] == OPEN:
        return depth + 2
    if kinds[i] == CLOSE:
        return depth - 2 if depth > 1 else depth
    if folded[i] == DOUBLE_QUOTE:
        return depth ^ 1
    is_opening = kinds[i - 1] < OPEN and kinds[i + 1] >= HAN
    return depth + 2 if is_opening else depth - 2 * int(depth > 1 and kinds[i + 1] < HAN)
