"""Running heads, page numbers and footnotes: what would otherwise land in the middle of a sentence."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from zhaiyao.files.documents.pdf.layout import Line, Page, Style

_PAGE_NUMBER = re.compile(
    r"[-–—·•\[(（\s]*(?:第|Page|PAGE)?\s*(?:\d{1,4}|[ivx]{1,5}|[IVX]{1,5})\s*[页頁]?"
    r"(?:\s*(?:[/／,，]|of)?\s*共?\s*\d{1,4}\s*[页頁]?)?[-–—·•\])）\s]*"
)
_NOT_LETTERS = re.compile(r"[\W\d]+")
_SENTENCE_END = re.compile(r"[。！？]|[a-z]{2}[.!?]$")
NOTE_MARK = re.compile(
    r"[*∗†‡§①-⑳¹²³⁴⁵⁶⁷⁸⁹]|\d{1,3}(?![\d.,%、．)）]| ?[年月日]| [a-z])|收稿日期|基金项目|作者简介"
)
_MOST_HEAD_LINES = 3
_HEIGHT_STEP = 3  # points; heights are compared in steps of this size


class _Edge(NamedTuple):
    """A line at the top or the foot of a page."""

    line: Line
    page: int
    words: str
    is_apart: bool  # from the text of the page, by a gap
    outer: Sequence[Line]  # the lines between it and the edge of the page


def mark_running_heads(pages: Sequence[Page], body: Style) -> None:
    """A running head recurs at one height. One that names its chapter is known by the heads at its height."""
    edges = [edge for page in pages for edge in _edges(page, body)]
    recurrences = defaultdict[tuple[str, int], set[int]](set)
    for edge in edges:
        for height in _near_heights(edge.line):
            recurrences[edge.words, height].add(edge.page)
    for edge in edges:
        count = len(recurrences[edge.words, _height(edge.line)])
        is_outermost = all(line.kind == "furniture" for line in edge.outer)
        if is_outermost and _is_running_head(edge, count, len(pages), body):
            edge.line.kind = "furniture"
    seen = Counter(height for edge in edges for height in _near_heights(edge.line))
    known = Counter(
        height for edge in edges if edge.line.kind == "furniture" for height in _near_heights(edge.line)
    )
    for edge in edges:
        height = _height(edge.line)
        if edge.is_apart and known[height] >= max(2, 0.4 * seen[height]) and _may_be_head(edge.line, body):
            edge.line.kind = "furniture"


def _height(line: Line) -> int:
    return round(line.y / _HEIGHT_STEP)


def _near_heights(line: Line) -> range:
    return range(_height(line) - 1, _height(line) + 2)


def _edges(page: Page, body: Style) -> Iterator[_Edge]:
    lines = sorted((line for line in page.lines if line.kind != "furniture"), key=lambda line: line.y)
    for inward in lines, lines[::-1]:
        for n, line in enumerate(inward[: 2 * _MOST_HEAD_LINES]):
            outer = [other for other in inward[:n] if abs(other.y - line.y) > line.size / 2]
            if line.kind != "paragraph" or len(outer) >= _MOST_HEAD_LINES:
                break
            inner = next((other for other in inward[n:] if abs(other.y - line.y) > line.size / 2), None)
            is_apart = inner is None or abs(inner.y - line.y) > 1.3 * body.leading * body.size
            yield _Edge(line, page.number, _NOT_LETTERS.sub("", line.text), is_apart, outer)


def _may_be_head(line: Line, body: Style) -> bool:
    return line.size <= 1.15 * body.size and (line.size < body.size or not _SENTENCE_END.search(line.text))


def _is_running_head(edge: _Edge, count: int, page_count: int, body: Style) -> bool:
    line = edge.line
    is_on_most_pages = count > max(1, page_count / 2)
    if _PAGE_NUMBER.fullmatch(line.text[:40]):
        return is_on_most_pages or (edge.is_apart and line.size < 1.5 * body.size)
    if not _may_be_head(line, body):
        return is_on_most_pages and edge.is_apart and count > 2 and not _SENTENCE_END.search(line.text)
    if edge.is_apart or line.size < 0.95 * body.size:
        return count > 1 and (not edge.outer or count > page_count / 5)
    return is_on_most_pages and line.width < 22 * line.size


def mark_footnotes(lines: Sequence[Line], body: Style) -> None:
    """Small lines at the foot of a column, from the first of them that opens with a note's mark."""
    columns = defaultdict[float, list[Line]](list)
    for line in lines:
        if line.kind != "furniture":
            columns[line.column_left].append(line)
    for column in columns.values():
        column.sort(key=lambda line: -line.y)
        start = len(column)
        while start and column[start - 1].size < 0.94 * body.size and column[start - 1].kind == "paragraph":
            start -= 1
        is_note = False
        for n in range(start or len(column), len(column)):
            line = column[n]
            if not is_note and NOTE_MARK.match(line.text) and len(line.parts) <= 2:
                is_note = column[n - 1].y - line.y > 1.4 * line.size or n == start
            if is_note:
                line.kind = "footnote"
