"""Where in its document a sentence stands, and summaries as Markdown that say so."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from zhaiyao.document import Document

_INLINE_SYNTAX = re.compile(r"[\\`*_\[\]<~]|&(?=#?\w+;)")
_BLOCK_SYNTAX = re.compile(r"^[#>+-]|(?:(?<=^\d)|(?<=^\d\d))[.)](?= )")
_ESCAPE = r"\\\g<0>"
_BULLET = re.compile(r"^[-*+•] +")


class Citation(NamedTuple):
    section: tuple[str, ...] = ()
    page: int | None = None
    time: float | None = None
    kind: str = "paragraph"  # of the block


_NOWHERE = Citation()


class Citations:
    def __init__(self, document: Document) -> None:
        self._blocks = document.structure
        self._starts = [block.start for block in self._blocks]
        self._sections: list[tuple[str, ...]] = []
        headings: dict[int, str] = {}  # those in force, by level
        for block in self._blocks:
            if block.kind == "heading":
                headings = {level: name for level, name in headings.items() if level < block.level}
                headings[block.level] = " ".join(document.text[block.start : block.end].split()).strip("# ")
            self._sections.append(tuple(headings.values()))

    def at(self, offset: int) -> Citation:
        latest = bisect_right(self._starts, offset) - 1
        if latest < 0:
            return _NOWHERE
        block = self._blocks[latest]
        if offset >= block.end:
            return Citation(self._sections[latest])
        return Citation(self._sections[latest], block.page, block.time, block.kind)


def as_markdown(sentences: Iterable[tuple[str, Citation]]) -> str:
    """A bullet for each sentence, under its headings."""
    text = ""
    section: tuple[str, ...] = ()
    for sentence, citation in sentences:
        for depth, heading in enumerate(citation.section, 1):
            if section[:depth] != citation.section[:depth]:
                text = f"{text.rstrip()}\n\n{'#' * min(depth, 6)} {_INLINE_SYNTAX.sub(_ESCAPE, heading)}\n\n"
        section = citation.section
        if citation.kind == "code":
            text += "- " + place_of(citation).strip() + "\n\n" + re.sub("(?m)^", " " * 6, sentence) + "\n\n"
        elif citation.kind != "heading":
            text += f"- {_escaped(_BULLET.sub('', sentence))}{place_of(citation)}\n"
    return text.strip("\n")


def place_of(citation: Citation) -> str:
    if citation.time is not None:
        minutes, seconds = divmod(int(citation.time), 60)
        return f" ({minutes // 60}:{minutes % 60:02}:{seconds:02})"
    return "" if citation.page is None else f" (p. {citation.page})"


def _escaped(text: str) -> str:
    return _BLOCK_SYNTAX.sub(_ESCAPE, _INLINE_SYNTAX.sub(_ESCAPE, text))
