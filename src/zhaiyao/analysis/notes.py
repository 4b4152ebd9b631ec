"""What Python finds in documents before any kernel reads them: URLs, hard wraps, blocks and lost line breaks."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from zhaiyao.analysis.characters import INVISIBLE, SPACE, Override, urls
from zhaiyao.analysis.credits import lost_break
from zhaiyao.analysis.layout import BlockRow, block_rows
from zhaiyao.analysis.marks import EDGE, YES
from zhaiyao.analysis.splitting import IF_SPACE, Cut
from zhaiyao.blocks import Block
from zhaiyao.document import Document
from zhaiyao.languages import Language
from zhaiyao.lazy import lazy_pattern
from zhaiyao.plaintext.wraps import hard_wraps
from zhaiyao.unicode import UNSPACED_RANGES

_UNSPACED = lazy_pattern(f"[{UNSPACED_RANGES}]")


class Notes:
    """Offsets are into the batch."""

    __slots__ = ("blocks", "cuts", "offsets", "overrides", "texts")

    def __init__(self, documents: Sequence[Document]) -> None:
        self.texts: list[str] = []
        self.offsets = [1]  # where each text starts, and where another would
        self.overrides: list[Override] = []
        self.cuts: list[Cut] = []
        self.blocks: list[BlockRow] = []
        offset = 1
        for document in documents:
            text = document.text
            self.overrides += urls(text, offset)
            if "\n" in text:
                self.overrides += _wraps(document, offset)
            if at := lost_break(text):
                self.cuts.append((offset + at, YES))
            if blocks := document.structure:
                self.cuts += _edges(blocks, offset)
                self.blocks += block_rows(blocks, offset)
            offset += len(text) + 1
            self.texts.append(text)
            self.offsets.append(offset)

    def add_breaks(self, languages: Sequence[Language]) -> None:
        """Some languages end a sentence with a space. There is a language for each text."""
        for text, offset, language in zip(self.texts, self.offsets, languages, strict=False):
            if language.find_breaks:
                self.cuts += [(offset + at, IF_SPACE) for at in language.find_breaks(text)]


def _wraps(document: Document, offset: int) -> Iterator[Override]:
    """Each wrap is a space, or nothing inside Chinese, so that a NEWLINE ends a paragraph."""
    text = document.text
    for start, end in hard_wraps(text) if document.is_plain else _continuations(document):
        sides = text[start - 1] + text[end]
        in_chinese = _UNSPACED.search(text, max(0, start - 4), end + 4)
        joined = in_chinese and not (sides.isascii() and sides.isalpha())
        yield offset + start, offset + end, INVISIBLE if joined else SPACE


def _continuations(document: Document) -> Iterator[tuple[int, int]]:
    for before, block in pairwise(document.structure):
        if block.continues and document.text[before.end : block.start].isspace():
            yield before.end, block.start


def _edges(blocks: Sequence[Block], offset: int) -> Iterator[Cut]:
    for n, block in enumerate(blocks):
        if not block.continues:
            yield offset + block.start, EDGE
        if n + 1 == len(blocks) or not blocks[n + 1].continues:
            yield offset + block.end, EDGE
