"""Sentences, as offsets into a batch of characters."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.boundaries import Mark, ends_sentence
from zhaiyao.analysis.characters import (
    CLOSE,
    ELLIPSIS,
    INVISIBLE,
    QUOTE,
    SPACE,
    STOP,
    Characters,
    skip_blanks,
    trim_blanks,
)
from zhaiyao.analysis.credits import lost_break
from zhaiyao.analysis.marks import DOUBTFUL, END, NO, PARAGRAPH, VERDICT, YES, find_marks
from zhaiyao.jit import Bytes, Ints, inline, kernel
from zhaiyao.plaintext.wraps import hard_wraps

SHORTEST = 5  # a shorter fragment joins its neighbour
_CONTEXT = 90  # characters on each side that the rules for a doubtful mark can see
_WIDE = "\u2e80"  # East Asian scripts start here


class Sentences(NamedTuple):
    starts: Ints
    ends: Ints
    paragraphs: Ints  # counted within the document
    bounds: Ints  # document d has the sentences bounds[d] : bounds[d + 1]


def unwrap(texts: Sequence[str], batch: Characters) -> None:
    """Make each hard wrap a space in `batch.kinds`, or nothing inside Chinese, so NEWLINE ends a paragraph."""
    for text, offset in zip(texts, batch.bounds.tolist(), strict=False):
        if "\n" in text:
            for start, end in hard_wraps(text):
                sides = text[start - 1] + text[end]
                in_chinese = max(text[max(0, start - 4) : end + 4]) >= _WIDE
                joined = in_chinese and not (sides.isascii() and sides.isalpha())
                batch.kinds[offset + start : offset + end] = INVISIBLE if joined else SPACE


def split(texts: Sequence[str], batch: Characters, split_quotes: bool = True) -> Sentences:
    marks = find_marks(batch, split_quotes)
    offsets = batch.bounds.tolist()
    if lost := [offset + at for offset, at in zip(offsets, map(lost_break, texts), strict=False) if at]:
        marks = np.insert(marks, marks[:, END].searchsorted(lost), [[at, at, -1, YES] for at in lost], axis=0)
    doubtful = (marks[:, VERDICT] == DOUBTFUL).nonzero()[0]
    if len(doubtful):
        marks[doubtful, VERDICT] = _judge(texts, offsets, marks, doubtful)
    spans, bounds = np.empty((3, len(marks)), np.int64), np.zeros(len(texts) + 1, np.int64)
    count = _assemble(batch.kinds, batch.bounds, marks, Sentences(spans[0], spans[1], spans[2], bounds))
    return Sentences(spans[0, :count], spans[1, :count], spans[2, :count], bounds)


def _judge(texts: Sequence[str], bounds: list[int], marks: Ints, doubtful: Ints) -> list[int]:
    verdicts, d, cut = [], -1, 0
    sure_cuts = np.maximum.accumulate(marks[:, END] * (marks[:, VERDICT] >= YES))[doubtful]
    for (start, end, quote, _), sure_cut in zip(marks[doubtful].tolist(), sure_cuts.tolist(), strict=True):
        if start >= bounds[d + 1]:
            d = bisect_right(bounds, start) - 1
            text, offset = texts[d], bounds[d]
            cased, dotted = not text[:400].islower(), "。" not in text
        before = text[max(cut, sure_cut, offset, start - _CONTEXT) - offset : start - offset].lstrip()
        after = text[end - offset : end - offset + _CONTEXT]
        lead_in = None
        if quote >= 0:
            lead_in = text[max(0, quote - offset - 2) : quote - offset].rstrip(" ")[-1:].strip()
        mark = Mark(before, text[start - offset : end - offset], after, lead_in, start - quote, cased, dotted)
        if not after.strip() or ends_sentence(mark):
            cut = end
        verdicts.append(YES if cut == end else NO)
    return verdicts


@kernel
def _assemble(kinds: Bytes, documents: Ints, marks: Ints, out: Sentences) -> int:
    """Cut at the accepted marks. A fragment joins the sentence before it, or the next if it opens a paragraph."""
    starts, ends, paragraphs, bounds = out
    count = d = paragraph = cut = 0
    waiting, opens = -1, True  # waiting: the start of a sentence that is not yet long enough
    for k in range(len(marks)):
        if marks[k, VERDICT] == NO:
            continue
        start = skip_blanks(kinds, cut, marks[k, END])
        cut = marks[k, END]
        end = trim_blanks(kinds, start, cut)
        if end > start:
            if waiting < 0:
                waiting, paragraphs[count] = start, paragraph
            leads_on = opens and (marks[k, VERDICT] == YES or not is_finished(kinds, start, end))
            if _is_long_enough(kinds, waiting, end):
                starts[count], ends[count] = waiting, end
                count, waiting = count + 1, -1
            elif count > bounds[d] and waiting == start and not leads_on:
                ends[count - 1], waiting = end, -1
            opens = False
        if marks[k, VERDICT] == PARAGRAPH:
            paragraph, opens = paragraph + (not opens), True
        if marks[k, VERDICT] == PARAGRAPH and cut == documents[d + 1] - 1:
            if waiting >= 0:
                starts[count] = waiting
                count += count == bounds[d]
                ends[count - 1] = trim_blanks(kinds, waiting, cut)
            d, paragraph, waiting = d + 1, 0, -1
            bounds[d] = count
    return count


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
