"""The blocks of plain text."""

import re
from collections.abc import Iterator, Sequence

from zhaiyao.blocks import Block
from zhaiyao.plaintext.wraps import hard_wraps

_LINE = re.compile(r"\S(?:[^\n\r]*\S)?")
_HEADING = re.compile(r"^(#{1,6}) +\S(?:[^\n\r]*\S)?", re.MULTILINE)


def find_structure(text: str) -> list[Block]:
    """The blocks that are not plain paragraphs. Most texts have none, and that must be quick to see."""
    if "# " not in text:
        return []
    return [Block("heading", *line.span(), level=len(line[1])) for line in _HEADING.finditer(text)]


def with_paragraphs(text: str, structure: Sequence[Block]) -> list[Block]:
    """Every block of the text: those of its structure, and the paragraphs between them."""
    blocks: list[Block] = []
    start = 0
    for block in structure:
        blocks += _paragraphs(text, start, block.start)
        blocks.append(block)
        start = block.end
    return [*blocks, *_paragraphs(text, start, len(text))]


def _paragraphs(text: str, start: int, end: int) -> Iterator[Block]:
    wrapped = {start + wrap for wrap, _ in hard_wraps(text[start:end])}
    first = None
    for line in _LINE.finditer(text, start, end):
        first = line.start() if first is None else first
        if line.end() not in wrapped:
            yield Block("paragraph", first, line.end())
            first = None
