"""Seams, where a line break was lost, and the heading that is trimmed before one."""

from enum import IntEnum

import numpy as np

from zhaiyao.analysis.characters import HAN
from zhaiyao.jit import Bytes, Flags, Singles, helper, inline, kernel
from zhaiyao.methods.auto.news.furniture import BODY, HEADING, is_enclosed, runs_on
from zhaiyao.methods.auto.news.pieces import BAR_MARK, COLON_MARK, PUNCTUATION, Pieces
from zhaiyao.methods.auto.news.wording import HashedText


class Seam(IntEnum):
    """The seam network's outputs, for the place before a piece."""

    IS_THERE = 0
    ENDS_HEADING = 1  # or a caption or a credit: what went before is no part of the sentence


_SURE_SEAM = 0.8
_LIKELIER_SEAM = 0.45  # enough, where the sentence would start at a less likely one
_MOSTLY = 0.6  # the share of a seam's chance that must be of a heading
_SHORTEST_SENTENCE = 10  # tokens after a heading
_LONGEST_HEADING = 60
_BELOW = ord("下")
_FIGURES = tuple(map(ord, "表图"))


@kernel
def open_places(text: HashedText, pieces: Pieces) -> Flags:
    """Whether there can be a seam before each piece: it is inside a Chinese sentence, and has no punctuation."""
    is_open = np.zeros(len(pieces.starts), np.bool_)
    for s in range(len(pieces.bounds) - 1):
        for p in range(pieces.bounds[s] + 1, pieces.bounds[s + 1]):
            if not pieces.marks[p] & (PUNCTUATION | BAR_MARK):
                t = pieces.firsts[p]
                starts = text.tokens.starts
                is_chinese = text.kinds[starts[t]] == HAN or text.kinds[starts[t - 1]] == HAN
                is_barred = not pieces.marks[p] and runs_on(text.folded, text.kinds, pieces.starts[p])
                is_open[p] = is_chinese and not is_barred
    return is_open


@helper
def trim_headings(text: HashedText, pieces: Pieces, seams: Singles, is_prose: Flags, labels: Bytes) -> None:
    for s in range(len(is_prose)):
        if is_prose[s]:
            _trim_heading(text, pieces, seams, s, labels)


@inline
def _trim_heading(text: HashedText, pieces: Pieces, seams: Singles, s: int, labels: Bytes) -> None:
    """Label what sentence s has of its own before its last heading ends."""
    first = pieces.bounds[s]
    end = pieces.bounds[s + 1]
    while first < end and labels[first] != BODY:
        first += 1
    while end > first and labels[end - 1] != BODY:
        end -= 1
    line = first  # where the line before piece p starts
    least = _SURE_SEAM
    if pieces.bounds[s] < first < end and labels[first - 1] != BODY and not pieces.bracket_ends[first - 1]:
        # Unless what was trimmed ends here, it ends later.
        least = min(least, max(_LIKELIER_SEAM, seams[Seam.IS_THERE, first]))
    for p in range(first + 1, end):
        if pieces.firsts[end] - pieces.firsts[p] < _SHORTEST_SENTENCE:
            break
        is_short = pieces.firsts[p] - pieces.firsts[line] <= _LONGEST_HEADING
        chance = seams[Seam.IS_THERE, p]
        ends_heading = chance > least and seams[Seam.ENDS_HEADING, p] > _MOSTLY * chance
        ends_heading &= labels[p - 1] == labels[p] == BODY
        ends_heading = ends_heading and not is_enclosed(text, s, pieces.starts[p])
        if is_short and (ends_heading or _is_lead_in(text, pieces, line, p)):
            for earlier in range(line, p):
                labels[earlier] = HEADING if labels[earlier] == BODY else labels[earlier]
            line = p
            least = _SURE_SEAM


@inline
def _is_lead_in(text: HashedText, pieces: Pieces, first: int, p: int) -> bool:
    """Whether the pieces first : p are one clause such as …见下表：, whose table was lost with the line breaks."""
    last = text.tokens.starts[pieces.firsts[p] - 1]
    if pieces.marks[p] != COLON_MARK or text.folded[last - 1] != _BELOW or text.folded[last] not in _FIGURES:
        return False
    marks = 0
    for earlier in range(first + 1, p):
        marks |= pieces.marks[earlier]
    return not marks & PUNCTUATION
