"""The rows of tables that have rules between their cells, as those of Chinese reports do."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from zhaiyao.files.documents.pdf.layout import Line
from zhaiyao.markup.drafts import holds_prose, space_between

Rule = tuple[float, float, float, float]  # left, bottom, right, top
Word = tuple[str, float]  # with its left edge

_TOUCHING = 3.0  # rules this close are one
_PADDING = 9.0  # a rule this near a row's end is the inner edge of a frame, such as a listing's
_TALLEST_ROW = 500.0  # more is a page's frame


class Band(NamedTuple):
    """The space between two horizontal rules."""

    top: float
    bottom: float
    left: float
    right: float
    dividers: tuple[float, ...]  # where vertical rules part its cells


class Grid:
    def __init__(self, rules: Iterable[Rule]) -> None:
        stretches = defaultdict[int, list[tuple[float, float]]](list)
        self._verticals = defaultdict[tuple[float, float], list[float]](list)  # by their bottom and top
        for left, bottom, right, top in rules:
            if right - left >= _TOUCHING:
                for y in {round(bottom), round(top)} if top - bottom >= _TOUCHING else {round(top)}:
                    stretches[y].append((left, right))
            if top - bottom >= _TOUCHING:
                self._verticals[bottom, top].append(left)
                if right - left >= _TOUCHING:
                    self._verticals[bottom, top].append(right)
        self._horizontals = [(y, *span) for y in sorted(stretches) for span in _merged(stretches[y])]
        self._heights = [y for y, _, _ in self._horizontals]
        self._bands: dict[tuple[int, int], Band | None] = {}

    def band_of(self, line: Line) -> Band | None:
        """The row that the line is in, if that has several cells."""
        if not self._verticals:
            return None
        at = bisect_right(self._heights, line.y + 0.3 * line.size)
        x = line.left + line.size / 2
        above = self._first_over(x, range(at, len(self._heights)))
        below = self._first_over(x, range(at - 1, -1, -1))
        if above is None or below is None:
            return None
        if (above, below) not in self._bands:
            self._bands[above, below] = self._band(above, below)
        return self._bands[above, below]

    def _first_over(self, x: float, indexes: range) -> int | None:
        """The first of these horizontal rules that passes over or under x."""
        for n in indexes:
            _, left, right = self._horizontals[n]
            if left <= x <= right:
                return n
        return None

    def _band(self, above: int, below: int) -> Band | None:
        top, top_left, top_right = self._horizontals[above]
        bottom, bottom_left, bottom_right = self._horizontals[below]
        left = min(top_left, bottom_left)
        right = max(top_right, bottom_right)
        middle = (top + bottom) / 2
        dividers = {
            round(x)
            for (low, high), xs in self._verticals.items()
            if low - 1 <= middle <= high + 1
            for x in xs
            if left + _PADDING < x < right - _PADDING
        }
        is_row = dividers and top - bottom < _TALLEST_ROW
        apart = (x for before, x in pairwise([left, *sorted(dividers)]) if x - before > _TOUCHING)
        return Band(top, bottom, left, right, tuple(apart)) if is_row else None


def _merged(spans: list[tuple[float, float]]) -> list[tuple[float, float]]:
    merged: list[tuple[float, float]] = []
    for left, right in sorted(spans):
        if merged and left <= merged[-1][1] + _TOUCHING:
            merged[-1] = merged[-1][0], max(right, merged[-1][1])
        else:
            merged.append((left, right))
    return merged


def with_rows(lines: Sequence[Line], in_cells: Mapping[int, tuple[Band, list[Word]]]) -> list[Line]:
    """The lines, with those of each band made into one row, which stands where the first of them stood."""
    if not in_cells:
        return list(lines)
    members = defaultdict[Band, list[int]](list)
    for n, (band, _) in in_cells.items():
        members[band].append(n)
    result = []
    for n, line in enumerate(lines):
        if n not in in_cells:
            result.append(line)
        elif (indexes := members[band := in_cells[n][0]])[0] == n:
            words = [in_cells[index][1] for index in indexes]
            if _are_rows(band, words):
                for index, row in zip(indexes, words, strict=True):
                    result += _row(lines[index], band, _cells(band, [row]))
            else:
                result += _row(replace(line, y=band.top - line.size), band, _cells(band, words))
    return result


def _are_rows(band: Band, lines: Sequence[list[Word]]) -> bool:
    """Whether each line is a row, as in a paper's table, which has no rule between one row and the next."""
    whole = sum(words[0][1] < band.dividers[0] < words[-1][1] for words in lines)
    return whole > max(1, len(lines) / 2)


def _cells(band: Band, lines: Sequence[list[Word]]) -> list[str]:
    cells = [""] * (len(band.dividers) + 1)
    for words in lines:
        last_column = None
        for text, left in words:
            column = bisect_right(band.dividers, left + 1.5)
            cell = cells[column]
            if cell and column == last_column:
                cell += " "
            elif cell and not (cell[-1] in "0123456789,.-" and text[0] in "0123456789,."):
                cell += space_between(cell, text)  # a long number is wrapped like any text
            cells[column] = cell + text
            last_column = column
    return cells


def _row(first: Line, band: Band, cells: list[str]) -> Iterator[Line]:
    row = replace(first, kind="row", left=band.left, right=band.right)
    if not holds_prose(cells):
        yield replace(row, text="\t".join(cells))
        return
    for cell in filter(None, cells):
        yield replace(row, text=cell, kind="item")
