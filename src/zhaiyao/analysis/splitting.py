"""Sentences, as offsets into a batch of characters."""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.characters import (
    CLOSE,
    ELLIPSIS,
    INVISIBLE,
    QUOTE,
    SPACE,
    STOP,
    skip_blanks,
    trim_blanks,
)
from zhaiyao.analysis.marks import DOUBTFUL, EDGE, END, PARAGRAPH, QUOTED, START, VERDICT, YES
from zhaiyao.jit import Bytes, Ints, elementwise, helper, inline

SHORTEST = 5  # a shorter fragment joins its neighbour

# A sentence end that no mark shows: its offset, and a mark's verdict or IF_SPACE.
Cut = tuple[int, int]
IF_SPACE = -1  # YES where a space is still one, and not a hard wrap or part of a block that is not split


class Sentences(NamedTuple):
    starts: Ints
    ends: Ints
    paragraphs: Ints  # counted within the document
    bounds: Ints  # document d has the sentences bounds[d] : bounds[d + 1]

    def of_documents(self, first: int, end: int) -> "Sentences":
        own = slice(self.bounds[first], self.bounds[end])
        bounds = self.bounds[first : end + 1] - own.start
        return Sentences(self.starts[own], self.ends[own], self.paragraphs[own], bounds)


@helper
def with_cuts(marks: Ints, cuts: Ints, kinds: Bytes) -> Ints:
    """The marks, with a row added for each of the cuts, which are sorted."""
    if not len(cuts):
        return marks
    merged = np.empty((len(marks) + len(cuts), 4), np.int64)
    count = c = 0
    for mark in marks:
        while c < len(cuts) and cuts[c, 0] <= mark[END]:
            at = cuts[c, 0]
            verdict = cuts[c, 1]
            merged[count, START] = merged[count, END] = at
            merged[count, QUOTED] = -1
            merged[count, VERDICT] = YES if verdict == IF_SPACE else verdict
            count += int(at > 0 and (verdict != IF_SPACE or kinds[at] == SPACE))
            c += 1
        for column in elementwise(4):
            merged[count, column] = mark[column]
        count += 1
    return merged[:count]


@helper
def assemble(kinds: Bytes, offsets: Ints, marks: Ints) -> Sentences:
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
        if verdict <= DOUBTFUL:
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
    return Sentences(starts[:count], ends[:count], paragraphs[:count], bounds)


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
