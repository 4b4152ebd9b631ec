"""What is known of a PDF's pages. Lengths are in points, and y grows upward."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import msgspec

from zhaiyao.blocks import Kind


class Line(msgspec.Struct, gc=False):
    text: str
    left: float
    right: float
    y: float  # of its baseline
    size: float  # of its font
    bold: bool = False
    fixed_width: bool = False
    kind: Kind = "paragraph"  # until it is known to be something else
    parts: Sequence["Line"] = ()  # its stretches, if wide gaps part them
    column_left: float = 0
    column_right: float = 0

    @property
    def width(self) -> float:
        return self.right - self.left


class Page(msgspec.Struct):
    number: int  # from 1
    lines: list[Line]


class Bookmark(NamedTuple):
    title: str
    level: int
    page: int


class Style(NamedTuple):
    """How most of a document's running text is set."""

    size: float
    leading: float  # from one baseline to the next, as a multiple of the size
    bold: bool
    fixed_width: bool


def body_style(pages: Sequence[Page]) -> Style:
    lengths = Counter[tuple[float, bool, bool]]()
    leadings = Counter[float]()
    for page in pages:
        for line in page.lines:
            is_running_text = line.kind == "paragraph" and len(line.parts) <= 2
            # Tables and code count only where there is little else.
            weight = 20 if is_running_text and not line.fixed_width else 1
            lengths[line.size, line.bold, line.fixed_width] += weight * len(line.text)
    size, bold, fixed_width = max(lengths, key=lengths.__getitem__)
    for page in pages:
        for above, below in pairwise(page.lines):
            is_wrapped = above.size == below.size == size and above.right > below.right - 2 * size
            if is_wrapped and above.width > 12 * size and 0.9 * size < above.y - below.y < 3.2 * size:
                leadings[round((above.y - below.y) / size, 1)] += 1
    return Style(size, max(leadings, key=leadings.__getitem__, default=1.5), bold, fixed_width)
