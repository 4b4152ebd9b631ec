"""Blocks as a reader finds them, each with its own text, and the Document that they add up to."""

import re
from collections.abc import Iterable, Sequence

import msgspec

from zhaiyao.blocks import Block, Kind
from zhaiyao.document import Document, check_text
from zhaiyao.plaintext.headings import could_be_heading
from zhaiyao.plaintext.roles import with_roles

# Scripts that put no space between words, with their punctuation.
UNSPACED = "\u2e80-\u9fff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef\U00020000-\U0003ffff"
_UNSPACED = re.compile(f"[{UNSPACED}]")
_WRAP_IN_HAN = re.compile(rf"\n(?<=[{UNSPACED}]\n)\s*(?=[{UNSPACED}])")
_SENTENCE_END = re.compile(r"[。！？]|[a-z]{2}[.!?](?:\s|$)")
_LONGEST_CELL = 150  # characters


class Draft(msgspec.Struct, gc=False):
    """The fields are those of a Block."""

    kind: Kind
    text: str
    level: int = 0
    page: int | None = None
    time: float | None = None
    continues: bool = False
    header: bool = False


def assemble(drafts: Iterable[Draft], title: str | None = None, find_headings: bool = True) -> Document:
    """`find_headings` also takes numbered lines for headings."""
    parts: list[str] = []
    blocks: list[Block] = []
    end = 0
    for draft in drafts:
        if not draft.text:
            continue
        if draft.kind == "heading" and _is_prose(draft.text):
            draft = msgspec.structs.replace(draft, kind="paragraph", level=0)
        gap = _gap(blocks[-1], parts[-1], draft) if blocks else ""
        start = end + len(gap)
        end = start + len(draft.text)
        parts += gap, draft.text
        continues = draft.continues and bool(blocks)
        blocks.append(
            Block(draft.kind, start, end, draft.level, draft.page, draft.time, continues, draft.header)
        )
    text = check_text("".join(parts))
    return Document(text, title or None, blocks=with_roles(text, blocks, find_headings), extracted=True)


def one_line(text: str) -> str:
    """The text with each run of white space as one space, or as nothing where it wraps Chinese."""
    if "\n" in text:
        text = _WRAP_IN_HAN.sub("", text.replace("\r", ""))
    return " ".join(text.split())


def space_between(before: str, after: str) -> str:
    """What joins two parts of one paragraph."""
    return "" if _UNSPACED.match(before[-1:]) or _UNSPACED.match(after) else " "


def row_of(cells: Sequence[str], header: bool = False) -> Draft:
    return Draft("row", "\t".join(map(one_line, cells)).rstrip(), header=header)


def holds_prose(cells: Sequence[str]) -> bool:
    """Whether a table's row only lays out running text, as in a form or an old web page."""
    if len(cells) == 1:
        return True
    return any(len(cell) > _LONGEST_CELL and len(_SENTENCE_END.findall(cell)) > 1 for cell in cells)


def _is_prose(heading: str) -> bool:
    """Authors also use a heading's style to make a paragraph stand out."""
    return len(heading) > 40 and not could_be_heading(heading) and bool(_SENTENCE_END.search(heading[-3:]))


def _gap(previous: Block, text: str, draft: Draft) -> str:
    if draft.continues:
        return "" if text.endswith("-") else space_between(text, draft.text)
    return "\n" if previous.kind == draft.kind == "row" and not draft.header else "\n\n"
