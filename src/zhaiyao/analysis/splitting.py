"""Sentences, as offsets into a batch of characters."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.characters import (
    CLOSE,
    ELLIPSIS,
    INVISIBLE,
    QUOTE,
    SPACE,
    STOP,
    SYMBOL,
    Characters,
    skip_blanks,
    trim_blanks,
)
from zhaiyao.analysis.credits import lost_break
from zhaiyao.analysis.detection import LanguageRun
from zhaiyao.analysis.doubts import settle_doubts
from zhaiyao.analysis.marks import EDGE, END, NO, PARAGRAPH, VERDICT, YES, find_marks, with_cuts
from zhaiyao.document import Document
from zhaiyao.jit import Bytes, Ints, inline, kernel
from zhaiyao.lazy import lazy_pattern
from zhaiyao.plaintext.wraps import hard_wraps
from zhaiyao.unicode import UNSPACED_RANGES

SHORTEST = 5  # a shorter fragment joins its neighbour
_UNSPACED = lazy_pattern(f"[{UNSPACED_RANGES}]")
_UNSPLIT = ("heading", "row", "code")  # such a block is one sentence


class Sentences(NamedTuple):
    starts: Ints
    ends: Ints
    paragraphs: Ints  # counted within the document
    bounds: Ints  # document d has the sentences bounds[d] : bounds[d + 1]

    def of_documents(self, first: int, end: int) -> "Sentences":
        own = slice(self.bounds[first], self.bounds[end])
        bounds = self.bounds[first : end + 1] - own.start
        return Sentences(self.starts[own], self.ends[own], self.paragraphs[own], bounds)


def unwrap(documents: Sequence[Document], characters: Characters) -> None:
    """Make each wrap a space in `characters.kinds`, or nothing inside Chinese, so NEWLINE ends a paragraph."""
    for document, offset in zip(documents, characters.bounds.tolist(), strict=False):
        text = document.text
        if "\n" not in text:
            continue
        for start, end in hard_wraps(text) if document.is_plain else _continuations(document):
            sides = text[start - 1] + text[end]
            in_chinese = _UNSPACED.search(text, max(0, start - 4), end + 4)
            joined = in_chinese and not (sides.isascii() and sides.isalpha())
            characters.kinds[offset + start : offset + end] = INVISIBLE if joined else SPACE


def _continuations(document: Document) -> Iterator[tuple[int, int]]:
    for before, block in pairwise(document.structure):
        if block.continues and document.text[before.end : block.start].isspace():
            yield before.end, block.start


def split(
    documents: Sequence[Document], characters: Characters, runs: Sequence[LanguageRun], split_quotes: bool
) -> Sentences:
    offsets = characters.bounds.tolist()
    texts = [document.text for document in documents]
    masked, cuts = _known_cuts(documents, characters, offsets)
    found = []
    for language, first, end in runs:
        marks = find_marks(masked, offsets[first], offsets[end], language, split_quotes)
        own = cuts[bisect_left(cuts, (offsets[first], NO)) : bisect_left(cuts, (offsets[end], NO))]
        if language.find_breaks:
            breaks = (offsets[d] + at for d in range(first, end) for at in language.find_breaks(texts[d]))
            own = sorted(own + [(at, YES) for at in breaks if masked.kinds[at] == SPACE])
        found.append(settle_doubts(with_cuts(marks, own), texts, offsets, language))
    marks = found[0] if len(found) == 1 else np.concatenate(found)
    return Sentences(*_assemble(characters.kinds, characters.bounds, marks))


def _known_cuts(
    documents: Sequence[Document], characters: Characters, offsets: list[int]
) -> tuple[Characters, list[tuple[int, int]]]:
    """The characters with no marks inside blocks that are not split; and cuts that no mark shows, in order."""
    masked = characters
    cuts = []
    for document, offset in zip(documents, offsets, strict=False):
        if at := lost_break(document.text):
            cuts.append((offset + at, YES))
        blocks = document.structure
        if blocks and masked is characters:
            masked = characters._replace(kinds=characters.kinds.copy())
        for n, block in enumerate(blocks):
            if not block.continues:
                cuts.append((offset + block.start, EDGE))
            if n + 1 == len(blocks) or not blocks[n + 1].continues:
                cuts.append((offset + block.end, EDGE))
            if block.kind in _UNSPLIT:
                masked.kinds[offset + block.start : offset + block.end] = SYMBOL
    return masked, sorted(cuts)


@kernel
def _assemble(kinds: Bytes, offsets: Ints, marks: Ints) -> tuple[Ints, Ints, Ints, Ints]:
    """Cut at the accepted marks.

    A fragment joins the sentence before it, or the next if it opens a paragraph, but never across a block's edge.
    """
    starts = np.empty(len(marks), np.int64)
    ends = np.empty(len(marks), np.int64)
    paragraphs = np.empty(len(marks), np.int64)
    bounds = np.zeros(len(offsets), np.int64)
    count = d = paragraph = cut = 0
    first_joinable = 0  # the first sentence since the last edge
    waiting = -1  # the start of a sentence that is not yet long enough
    opens_paragraph = True
    for k in range(len(marks)):
        verdict = marks[k, VERDICT]
        if verdict == NO:
            continue
        start = skip_blanks(kinds, cut, marks[k, END])
        cut = marks[k, END]
        end = trim_blanks(kinds, start, cut)
        if end > start:
            if waiting < 0:
                waiting = start
                paragraphs[count] = paragraph
            joins_next = opens_paragraph and (verdict == YES or not is_finished(kinds, start, end))
            if _is_long_enough(kinds, waiting, end):
                starts[count] = waiting
                ends[count] = end
                count += 1
                waiting = -1
            elif count > first_joinable and waiting == start and not joins_next:
                ends[count - 1] = end
                waiting = -1
            opens_paragraph = False
        if verdict == PARAGRAPH:
            paragraph += not opens_paragraph
            opens_paragraph = True
        ends_document = verdict == PARAGRAPH and cut == offsets[d + 1] - 1
        if ends_document or verdict == EDGE:
            if waiting >= 0:
                starts[count] = waiting
                count += count == first_joinable
                ends[count - 1] = trim_blanks(kinds, waiting, cut)
            first_joinable = count
            waiting = -1
        if ends_document:
            d += 1
            paragraph = 0
            bounds[d] = count
    return starts[:count], ends[:count], paragraphs[:count], bounds


@inline
def is_finished(kinds: Bytes, start: int, end: int) -> bool:
    """Whether the span has final punctuation, perhaps inside closing marks."""
    while end > start + 1 and (kinds[end - 1] <= INVISIBLE or CLOSE <= kinds[end - 1] <= QUOTE):
        end -= 1
    return STOP <= kinds[end - 1] <= ELLIPSIS


@inline
def _is_long_enough(kinds: Bytes, start: int, end: int) -> bool:
    length = 0
    while start < end and length < SHORTEST:
        length += kinds[start] > INVISIBLE
        start += 1
    return length == SHORTEST
