"""A document's outline."""

import msgspec

from zhaiyao.citations import Citations
from zhaiyao.document import Document


class Heading(msgspec.Struct, frozen=True, omit_defaults=True):
    text: str
    depth: int  # from 1, with none skipped
    start: int
    end: int
    page: int | None = None


def outline_of(document: Document) -> list[Heading]:
    """Its headings in order, named as a sentence's `section` names them."""
    citations = Citations(document)
    outline = []
    for block in document.structure:
        if block.kind == "heading":
            section = citations.at(block.start).section
            outline.append(Heading(section[-1], len(section), block.start, block.end, block.page))
    return outline
