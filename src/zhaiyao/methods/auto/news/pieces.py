"""Cut sentences into pieces so small that each is all furniture, all headline or all article.

A piece ends at punctuation, and at a seam: a place where the wording shows that a line break was lost.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from zhaiyao.analysis.characters import (
    CLOSE,
    COLON,
    COMMA,
    DIGIT,
    DOT,
    ELLIPSIS,
    HAN,
    INVISIBLE,
    NEWLINE,
    OPEN,
    QUOTE,
    SPACE,
    STOP,
    SYMBOL,
    URL,
)
from zhaiyao.analysis.words import Words
from zhaiyao.jit import Bytes, Codes, Ints, elementwise, helper, inline, kernel, signed, unsigned
from zhaiyao.jit.search import find_any
from zhaiyao.methods.auto.news.wording import SCALE, SEAM_MARGIN, HashedText, WordingWeights, seam_scores

# What can stand between two tokens, a bit for each.
MARKS = ("line", "full_stop", "exclamation", "comma", "colon", "space", "opening", "closing", "bar", "quote")
(
    LINE_MARK,
    STOP_MARK,
    EXCLAMATION_MARK,
    COMMA_MARK,
    COLON_MARK,
    SPACE_MARK,  # beside Chinese
    OPENING_MARK,  # of a bracket
    CLOSING_MARK,
    BAR_MARK,  # or a dash or a bullet
    QUOTE_MARK,
) = (1 << bit for bit in range(len(MARKS)))

PUNCTUATION = LINE_MARK | STOP_MARK | EXCLAMATION_MARK | COMMA_MARK | COLON_MARK

NO_SEAM = -8 * SCALE
_LIKELY_SEAM = -7 * SCALE // 2
_POSSIBLE_SEAM = -5 * SCALE  # enough in a document's opening, where most headlines and bylines are
_OPENING = 70  # tokens
_LONGEST_BRACKET = 100  # characters
_WEAK, _STRONG = 1, 2  # signs: a possible seam; a likely one, or a gap. A token can have both
_STRONG_SIGN = -1 << _STRONG  # as sets for `find_any`
_ANY_SIGN = -1 << _WEAK

_OPENING_BRACKETS = tuple(map(ord, "([【〔〖"))
_CLOSING_BRACKETS = tuple(map(ord, ")]】〕〗"))
_BARS = tuple(map(ord, "|—–×■□▲△▼↑◎●◆★☆"))
_SIGNS = tuple(map(ord, "$£€¥#@+−"))
_EXCLAMATIONS = tuple(map(ord, "!?"))
LIST_COMMA, _HYPHEN = map(ord, "、-")


class Pieces(NamedTuple):
    firsts: Ints  # piece p has the tokens firsts[p] : firsts[p + 1]
    starts: Ints  # its first character
    bracket_ends: Ints  # just past its closing bracket, if it is a bracket; else 0
    marks: Ints  # between it and the token before, in its sentence
    seams: Ints  # the score of a seam before it
    bounds: Ints  # sentence s has the pieces bounds[s] : bounds[s + 1]


@kernel
def find_pieces(text: HashedText, table: WordingWeights) -> Pieces:
    count = len(text.singles)
    columns = np.empty((5, count + 1), np.int64)
    out = Pieces(
        *(columns[0], columns[1], columns[2], columns[3], columns[4]), np.zeros_like(text.tokens.bounds)
    )
    seams = seam_scores(table, text.singles, text.pairs)
    signs = _signs(text.tokens, seams)
    bounds = text.sentences.bounds
    for d in range(len(bounds) - 1):
        opening_end = text.tokens.bounds[bounds[d]] + _OPENING
        for s in range(bounds[d], bounds[d + 1]):
            out.bounds[s + 1] = _cut_sentence(text, seams, signs, s, opening_end, out)
    n = out.bounds[-1]
    out.firsts[n] = count
    return Pieces(
        out.firsts[: n + 1], out.starts[:n], out.bracket_ends[:n], out.marks[:n], out.seams[:n], out.bounds
    )


@helper
def _signs(tokens: Words, seams: NDArray[np.int32]) -> Bytes:
    """For each token, how strong the signs are that a piece starts at it."""
    signs = np.empty(len(seams), np.uint8)
    starts = tokens.starts[1:]
    later_seams = seams[1:]
    later_signs = signs[1:]
    for t in elementwise(len(starts)):
        is_strong = (starts[t] != tokens.ends[t]) | (later_seams[t] > _LIKELY_SEAM)
        later_signs[t] = _STRONG * is_strong | _WEAK * (later_seams[t] > _POSSIBLE_SEAM)
    signs[:1] = _STRONG
    return signs


@inline
def _cut_sentence(
    text: HashedText, seams: NDArray[np.int32], signs: Bytes, s: int, opening_end: int, out: Pieces
) -> int:
    """A bracket is one piece, whatever is inside it. Returns the count of pieces so far."""
    folded, kinds, sentences, tokens, _, _ = text
    first = tokens.bounds[s]
    end = tokens.bounds[s + 1]
    count = out.bounds[s]
    bracket_end = 0
    following = first
    while following < end:
        t = following
        following = find_any(signs, t + 1, end, _ANY_SIGN if t < opening_end else _STRONG_SIGN)
        gap_start = tokens.ends[unsigned(t - 1)] if t > first else sentences.starts[s]
        gap_end = tokens.starts[unsigned(t)]
        if gap_end < bracket_end:
            continue
        seam = NO_SEAM
        is_chinese = kinds[unsigned(gap_end)] == HAN or kinds[unsigned(gap_start - 1)] == HAN
        if is_chinese and first + SEAM_MARGIN <= t <= end - SEAM_MARGIN:
            seam = max(seam, signed(seams[unsigned(t)]))
        marks = marks_between(folded, kinds, gap_start, gap_end) if gap_end > gap_start else 0
        is_opening = t < opening_end
        opens_quotation = is_opening and is_chinese and kinds[unsigned(gap_end - 1)] == OPEN
        is_seam = seam > (_POSSIBLE_SEAM if is_opening else _LIKELY_SEAM)
        if t == first or marks & ~QUOTE_MARK or opens_quotation or is_seam:
            start = _start_of(folded, kinds, gap_start, gap_end)
            bracket_end = _bracket_end(folded, start, sentences.ends[s]) if marks & OPENING_MARK else 0
            out.firsts[count] = t
            out.starts[count] = start if t > first else gap_start
            out.bracket_ends[count] = bracket_end
            out.marks[count] = marks
            out.seams[count] = seam
            count += 1
    return count


@inline
def marks_between(folded: Codes, kinds: Bytes, start: int, end: int) -> int:
    marks = 0
    for i in range(start, end):
        kind = kinds[i]
        if kind == COMMA or kind == COLON:
            if folded[i] != LIST_COMMA and not _is_inside_number(kinds, i):
                marks |= COMMA_MARK if kind == COMMA else COLON_MARK
        elif kind == STOP or kind == ELLIPSIS or (kind == DOT and kinds[i + 1] < HAN):
            marks |= EXCLAMATION_MARK if folded[i] in _EXCLAMATIONS else STOP_MARK
        elif kind == NEWLINE:
            marks |= LINE_MARK
        elif kind == URL or (kind == SPACE and (kinds[start - 1] == HAN or kinds[end] == HAN)):
            marks |= SPACE_MARK
        elif kind == OPEN:
            marks |= OPENING_MARK if folded[i] in _OPENING_BRACKETS else QUOTE_MARK
        elif kind == CLOSE:
            marks |= CLOSING_MARK if folded[i] in _CLOSING_BRACKETS else QUOTE_MARK
        elif kind == QUOTE:
            marks |= QUOTE_MARK
        elif kind == SYMBOL and _is_bar(folded, kinds, i):
            marks |= BAR_MARK
    return marks


@inline
def _is_inside_number(kinds: Bytes, i: int) -> bool:
    """As in 10:30 and 1,200."""
    if kinds[i - 1] != DIGIT or kinds[i + 1] != DIGIT:
        return False
    return kinds[i] == COLON or (kinds[i + 2] == DIGIT and kinds[i + 3] == DIGIT and kinds[i + 4] != DIGIT)


@inline
def _is_bar(folded: Codes, kinds: Bytes, i: int) -> bool:
    if folded[i] == _HYPHEN:
        return kinds[i + 1] == SPACE or folded[i + 1] == _HYPHEN
    return folded[i] in _BARS and not (kinds[i - 1] > HAN and kinds[i + 1] == DIGIT)


@inline
def _start_of(folded: Codes, kinds: Bytes, gap_start: int, token_start: int) -> int:
    """A piece takes the opening quotes, brackets and signs before its first token."""
    start = token_start
    for i in range(token_start - 1, gap_start - 1, -1):
        opens_quotation = kinds[i] == QUOTE and start == i + 1
        opens_quotation &= kinds[i - 1] <= COLON or folded[i - 1] in _CLOSING_BRACKETS
        is_minus = folded[i] == _HYPHEN and kinds[i + 1] == DIGIT and folded[i - 1] != _HYPHEN
        if kinds[i] == OPEN or opens_quotation or is_minus or folded[i] in _SIGNS:
            start = i
        elif kinds[i] > INVISIBLE:
            break
    return start


@inline
def _bracket_end(folded: Codes, start: int, sentence_end: int) -> int:
    """Just past the mark that closes the bracket which opens at `start`, or 0 if none is near."""
    depth = 0
    for i in range(start, min(sentence_end, start + _LONGEST_BRACKET)):
        depth += int(folded[i] in _OPENING_BRACKETS) - int(folded[i] in _CLOSING_BRACKETS)
        if depth <= 0:
            return i + 1 if i > start else 0
    return 0
