"""A page's columns, and the order in which its lines are read."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from zhaiyao.files.documents.pdf.layout import Line

_NARROWEST = 9  # a column's width, as a multiple of the font's size
_FEWEST_LINES = 3
_MOST_JUMPS = 6  # from one column to the other, on a page that is stored in its reading order


def in_reading_order(lines: Sequence[Line]) -> list[Line]:
    """Also gives each line the edges of its column. Furniture comes first."""
    furniture = [line for line in lines if line.kind == "furniture"]
    return furniture + _ordered([line for line in lines if line.kind != "furniture"], depth=2)


def _ordered(lines: list[Line], depth: int) -> list[Line]:
    """The order in which a page is stored is its author's, so it stands unless it is plainly wrong."""
    _set_edges(lines)
    gutter = _gutter(lines) if depth else None
    if gutter is None:
        return _downward(lines)
    lines = [part for line in lines for part in _split(line, gutter)]
    columns = [
        _ordered([line for line in lines if line.right <= gutter], depth - 1),
        _ordered([line for line in lines if line.left >= gutter and line.right > gutter], depth - 1),
    ]
    across = [line for line in lines if line.left < gutter < line.right]
    sides = [line.left >= gutter for line in lines if _is_wide(line) and not line.left < gutter < line.right]
    jumps = sum(first != second for first, second in pairwise(sides))
    is_whole = len(lines) == len(across) + sum(map(len, columns))  # no column was split again
    if is_whole and jumps <= _MOST_JUMPS and sides[:1] != [True]:
        return lines
    return list(_by_bands(columns, sorted(across, key=lambda line: -line.y)))


def _is_wide(line: Line) -> bool:
    return line.kind == "paragraph" and line.right - line.left > _NARROWEST * line.size


def _set_edges(lines: Sequence[Line]) -> None:
    """A few lines may stick out, so the edges are not quite the outermost."""
    text = [line for line in lines if _is_wide(line)] or lines
    if not text:
        return
    outliers = len(text) // 10
    left = sorted([line.left for line in text])[outliers]
    right = sorted([line.right for line in text])[-1 - outliers]
    for line in lines:
        line.column_left = left
        line.column_right = right


def _gutter(lines: Sequence[Line]) -> float | None:
    """The left edge of a column that has another beside it, of about the same width."""
    wide = [
        part for line in lines if len(line.parts) <= 3 for part in line.parts or (line,) if _is_wide(part)
    ]
    if len(wide) < 2 * _FEWEST_LINES:
        return None
    first_end = sorted([line.right for line in wide])[_FEWEST_LINES - 1]
    for start in sorted({int(line.left) for line in wide if line.left > first_end}):
        gutter = start - 0.5
        before = [line for line in wide if line.right <= gutter]
        after = [line for line in wide if gutter <= line.left < gutter + 3 * line.size]
        if min(len(before), len(after)) < _FEWEST_LINES:
            continue
        top = min(max(line.y for line in side) for side in (before, after))
        bottom = max(min(line.y for line in side) for side in (before, after))
        crossing = sum(line.left < gutter < line.right and bottom <= line.y <= top for line in wide)
        widths = sorted(max(line.width for line in side) for side in (before, after))
        if top > bottom and crossing <= len(after) / 4 and widths[0] > 0.4 * widths[1]:
            return gutter
    return None


def _split(line: Line, gutter: float) -> Sequence[Line]:
    """A line that is stored straight across the columns becomes one for each."""
    is_across = line.left < gutter < line.right and 0 < len(line.parts) <= 3
    if is_across and not any(part.left < gutter < part.right for part in line.parts):
        return line.parts
    return (line,)


def _downward(lines: list[Line]) -> list[Line]:
    """From the top down, unless some lines stand side by side, as in a figure or on a slide."""
    downward = sorted(lines, key=lambda line: -line.y)
    is_stack = all(above.y - below.y > below.size / 2 for above, below in pairwise(downward))
    return downward if is_stack else lines


def _by_bands(columns: list[list[Line]], across: Sequence[Line]) -> Iterator[Line]:
    """What runs across the columns, such as a title, ends them and starts them again."""
    for divider in across:
        for n, column in enumerate(columns):
            yield from (line for line in column if line.y > divider.y)
            columns[n] = [line for line in column if line.y <= divider.y]
        yield divider
    for column in columns:
        yield from column
