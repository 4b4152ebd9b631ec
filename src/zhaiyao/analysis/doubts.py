"""Decide each mark that the kernel left doubtful, by showing the text around it to the rules in `boundaries`."""

from bisect import bisect_right
from collections.abc import Sequence

import numpy as np

from zhaiyao.analysis.boundaries import sentence_end
from zhaiyao.analysis.dots import Habits, Mark
from zhaiyao.analysis.lists import LABEL_MARKS, later_items
from zhaiyao.analysis.marks import DOUBTFUL, END, NO, START, VERDICT, YES
from zhaiyao.analysis.splitting import Cut
from zhaiyao.jit import Ints, helper, inline
from zhaiyao.languages import Language

_CONTEXT = 90  # characters on each side that the rules can see
_GOES_ON = 0  # no sentence ends there, and it is false


def settle_doubts(
    doubts: Ints, texts: Sequence[str], offsets: list[int], languages: Sequence[Language]
) -> tuple[list[int], list[Cut]]:
    """For each doubt, where its sentence ends, or _GOES_ON; and a cut before each item of a list that runs on."""
    ends = []
    item_cuts = []
    d = -1
    for start, end, quote, sure_cut, limit in doubts.tolist():
        if start >= offsets[d + 1]:
            d = bisect_right(offsets, start) - 1
            offset = offsets[d]
            reader = _Reader(texts[d], languages[d])
        mark = reader.mark(start - offset, end - offset, quote - offset, sure_cut - offset)
        if mark.marks in LABEL_MARKS:
            item_cuts += [(offset + at, YES) for at in reader.note_items(mark, start - offset)]
        shift = sentence_end(mark) if mark.after.strip() else 0
        if shift is None:
            ends.append(_GOES_ON)
        else:
            ends.append(min(end + shift, max(limit, end)))
            reader.cut = ends[-1] - offset
    return ends, item_cuts


@inline
def apply_verdicts(marks: Ints, ends: Ints) -> None:
    """Leave no mark doubtful. `ends` are from `settle_doubts`."""
    n = 0
    for mark in marks:
        if mark[VERDICT] == DOUBTFUL:
            mark[VERDICT] = NO if ends[n] == _GOES_ON else YES
            mark[END] = max(mark[END], ends[n])
            n += 1


@helper
def list_doubts(marks: Ints) -> Ints:
    """A row for each doubtful mark: its START, END and QUOTED, the last sure cut, and the next mark's START."""
    doubts = np.empty((len(marks), 5), np.int64)
    count = sure_cut = 0
    for k in range(len(marks)):
        start, end, quote, verdict = marks[k]
        if verdict >= YES:
            sure_cut = max(sure_cut, end)
        elif verdict == DOUBTFUL:  # there is always a next mark, for the end of the document
            for column, value in enumerate((start, end, quote, sure_cut, marks[k + 1, START])):
                doubts[count, column] = value
            count += 1
    return doubts[:count]


class _Reader:
    """A place in one document. Offsets count from its start."""

    def __init__(self, text: str, language: Language) -> None:
        self.cut = 0  # where the sentence that is being read began
        self._text = text
        self._habits = Habits(text)
        self._language = language
        self._items: list[int] = []  # the starts of a list's items that lie ahead

    def mark(self, start: int, end: int, quote: int, sure_cut: int) -> Mark:
        """Move on to these marks. `quote` is where the quotation that they close began, and negative if none."""
        self.cut = max(self.cut, sure_cut)
        while self._items and self._items[0] <= start:
            self.cut = max(self.cut, self._items.pop(0))
        text = self._text
        before = text[max(self.cut, start - _CONTEXT) : start].lstrip()
        lead_in = text[max(0, quote - 2) : quote].rstrip(" ")[-1:].strip() if quote >= 0 else None
        after = text[end : end + _CONTEXT]
        return Mark(before, text[start:end], after, lead_in, start - quote, self._habits, self._language)

    def note_items(self, mark: Mark, start: int) -> list[int]:
        """The starts of the further items of a list that opens at this mark."""
        items = [] if self._items else later_items(self._text, mark, start + len(mark.marks))
        self._items += items
        return items
