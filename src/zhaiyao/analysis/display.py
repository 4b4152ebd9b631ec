"""Excerpts tidied for showing: no invisible characters, hard wraps or runs of spaces."""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.characters import BLANK, HAN, INVISIBLE, LINE_FEED, NEWLINE, SPACE, Characters, decode
from zhaiyao.analysis.excerpts import Excerpts
from zhaiyao.analysis.layout import Layout, Role
from zhaiyao.analysis.scanning import Scan
from zhaiyao.analysis.splitting import is_finished
from zhaiyao.jit import Bytes, Codes, Ints, inline, kernel, unsigned
from zhaiyao.jit.held import Held

_CARRIAGE_RETURN, _TAB = map(ord, "\r\t")
_REPLACEMENT = 0xFFFD
_FIRST_FULL_WIDTH = 0x3000  # full-width punctuation starts here, and needs no space after it


class Display(NamedTuple):
    """Excerpts one after another, each followed by the separator that parts it from the next."""

    codes: Codes
    bounds: Ints  # excerpt e and its separator are codes[bounds[e] : bounds[e + 1]]
    lengths: Ints  # without the separator

    def text(self) -> str:
        return decode(self.codes).rstrip(" \n")

    def texts(self, first: int = 0, end: int | None = None) -> list[str]:
        """Each of these excerpts by itself."""
        bounds = self.bounds[first : None if end is None else end + 1]
        text = decode(self.codes[bounds[0] : bounds[-1]])
        spans = zip((bounds[:-1] - bounds[0]).tolist(), self.lengths[first:end].tolist(), strict=True)
        return [text[start : start + length] for start, length in spans]


@kernel
def display(scan: Held[Scan], excerpts: Excerpts) -> Display:
    characters, _, layout, spaced, _, _ = scan.value
    sentences, _, part_bounds, starts, ends = excerpts
    room = len(starts)
    for p in range(len(starts)):
        room += ends[p] - starts[p]
    shown = np.empty(room, np.uint32)
    bounds = np.zeros(len(sentences) + 1, np.int64)
    lengths = np.empty(len(sentences), np.int64)
    at = 0
    for e in range(len(sentences)):
        s = sentences[e]
        first = part_bounds[e]
        last = part_bounds[e + 1] - 1
        for p in range(first, last + 1):
            if p > first and _needs_space(characters, ends[p - 1], starts[p]):
                shown[at] = BLANK
                at += 1
            at = _copy(characters, starts[p], ends[p], layout.roles[s] == Role.CODE, shown, at)
        lengths[e] = at - bounds[e]
        following = sentences[min(e + 1, len(sentences) - 1)]
        if not is_finished(characters.kinds, starts[last], ends[last]) or _breaks_line(layout, s, following):
            shown[at] = LINE_FEED
            at += 1
        elif characters.codes[ends[last] - 1] < _FIRST_FULL_WIDTH and (
            spaced[s] or not _has_han(characters, starts[first], ends[last])
        ):
            shown[at] = BLANK
            at += 1
        bounds[e + 1] = at
    return Display(shown[:at], bounds, lengths)


@inline
def is_shown(kinds: Bytes, i: int) -> bool:
    """Whether character i takes room in prose. An invisible one does not, and a run of blanks takes one space."""
    return bool(kinds[i] > INVISIBLE or kinds[i] < INVISIBLE < kinds[i - 1])


@inline
def _copy(characters: Characters, start: int, end: int, is_code: bool, shown: Codes, at: int) -> int:
    """Append a span to `shown` at `at`, and return where it ends. Code keeps its lines and indents."""
    codes = characters.codes
    kinds = characters.kinds
    for i in range(unsigned(start), unsigned(end)):
        kind = kinds[i]
        if kind > INVISIBLE:
            is_surrogate = 0xD800 <= codes[i] <= 0xDFFF
            shown[unsigned(at)] = _REPLACEMENT if is_surrogate else codes[i]
            at += 1
        elif kind == INVISIBLE:
            continue
        elif is_code:
            shown[at] = LINE_FEED if kind == NEWLINE else _TAB if codes[i] == _TAB else BLANK
            at += codes[i] != _CARRIAGE_RETURN
        elif at > 0 and shown[at - 1] != BLANK:
            shown[at] = BLANK
            at += 1
    return at


@inline
def _needs_space(characters: Characters, gap_start: int, gap_end: int) -> bool:
    """Whether the two parts around a gap are parted by a space: they were, and neither side is Chinese."""
    codes = characters.codes
    if codes[gap_start - 1] >= _FIRST_FULL_WIDTH or codes[gap_end] >= _FIRST_FULL_WIDTH:
        return False
    return characters.kinds[gap_end - 1] == SPACE


@inline
def _breaks_line(layout: Layout, s: int, following: int) -> bool:
    roles, blocks, sections = layout
    is_set_apart = roles[s] != Role.PARAGRAPH or roles[following] != Role.PARAGRAPH
    return sections[s] != sections[following] or (is_set_apart and blocks[s] != blocks[following])


@inline
def _has_han(characters: Characters, start: int, end: int) -> bool:
    while start < end and characters.kinds[start] != HAN:
        start += 1
    return start < end
