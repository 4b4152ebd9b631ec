"""Blocks as a reader finds them, each with its own text, and the Document that they add up to."""

import re
from collections.abc import Iterable, Sequence

import msgspec

from zhaiyao.blocks import DEEPEST_LEVEL, Block, Kind
from zhaiyao.document import Document, check_text
from zhaiyao.markup.levels import nested_by_number, with_levels
from zhaiyao.plaintext.headings import could_be_heading
from zhaiyao.plaintext.numbering import is_bare_label, label_of
from zhaiyao.plaintext.roles import with_roles
from zhaiyao.unicode import UNSPACED_RANGES

_UNSPACED = re.compile(f"[{UNSPACED_RANGES}]")
_WRAP_IN_HAN = re.compile(rf"\n(?<=[{UNSPACED_RANGES}]\n)\s*(?=[{UNSPACED_RANGES}])")
_SENTENCE_END = re.compile(r"[。！？]|[a-z]{2}[.!?](?:\s|$)")
_AMOUNT = re.compile(r"\t[-(]?(?!(?:19|20)\d\d\b(?![,.]))\d[\d,.]*\S{0,2}(?:\t|$)(?<!年)(?<!年\t)")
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
    size: float = 0  # of its font, where the format gives its headings no levels


def assemble(drafts: Iterable[Draft], title: str | None = None, find_headings: bool = True) -> Document:
    """Join the drafts into one Document. With `find_headings`, numbered lines also become headings."""
    parts: list[str] = []
    blocks: list[Block] = []
    sizes_and_levels = {}
    end = 0
    for draft in _with_true_headings(drafts):
        gap = _gap(blocks[-1], parts[-1], draft) if blocks else ""
        start = end + len(gap)
        end = start + len(draft.text)
        parts += gap, draft.text
        if draft.size or draft.level:
            sizes_and_levels[start] = draft.size, draft.level
        continues = draft.continues and bool(blocks)
        blocks.append(
            Block(draft.kind, start, end, draft.level, draft.page, draft.time, continues, draft.header)
        )
    _mark_headers(blocks, parts[1::2])
    text = check_text("".join(parts))
    blocks = with_roles(text, blocks, find_headings)
    if any(size for size, _ in sizes_and_levels.values()):
        blocks = with_levels(text, blocks, sizes_and_levels)
    blocks = [
        msgspec.structs.replace(block, level=DEEPEST_LEVEL) if block.level > DEEPEST_LEVEL else block
        for block in nested_by_number(text, blocks)
    ]
    return Document(text, title or None, blocks=blocks, extracted=True)


def one_line(text: str) -> str:
    """The text with each run of white space as one space, or as nothing where it wraps Chinese."""
    if "\n" in text:
        text = _WRAP_IN_HAN.sub("", text.replace("\r", ""))
    return " ".join(text.split())


def space_between(before: str, after: str) -> str:
    """What joins two parts of one paragraph."""
    sides = before[-1:] + after[:1]
    return " " if sides.isascii() or not _UNSPACED.search(sides) else ""


def row_of(cells: Sequence[str], header: bool = False) -> Draft:
    return Draft("row", "\t".join(map(one_line, cells)).rstrip(), header=header)


def holds_prose(cells: Sequence[str]) -> bool:
    """Whether a table's row only lays out running text, as in a form or an old web page."""
    if len(cells) == 1:
        return True
    return any(len(cell) > _LONGEST_CELL and len(_SENTENCE_END.findall(cell)) > 1 for cell in cells)


def _with_true_headings(drafts: Iterable[Draft]) -> list[Draft]:
    """A chapter's number and its title are one heading, and a sentence in a heading's style is none."""
    kept: list[Draft] = []
    for draft in drafts:
        if draft.kind == "heading" and _is_prose(draft.text):
            draft = msgspec.structs.replace(draft, kind="paragraph", level=0)
        last = kept[-1] if kept else draft
        if (
            last is not draft
            and last.kind == draft.kind == "heading"
            and is_bare_label(last.text)
            and not label_of(draft.text)
        ):
            level = min(last.level or draft.level, draft.level or last.level)
            kept[-1] = msgspec.structs.replace(draft, text=f"{last.text} {draft.text}", level=level)
        elif draft.text:
            kept.append(draft)
    return kept


def _mark_headers(blocks: list[Block], texts: Sequence[str]) -> None:
    """Few authors mark a header row, so a first row without amounts is taken for one.

    A table of two columns may be a list of pairs with no header. It needs an amount in its second row.
    """
    indexes = [n for n, block in enumerate(blocks) if block.kind != "furniture"]
    for before, n, after in zip([None, *indexes], indexes, indexes[1:], strict=False):
        is_first = before is None or blocks[before].kind != "row"
        if is_first and blocks[n].kind == blocks[after].kind == "row" and not _AMOUNT.search(texts[n]):
            is_header = blocks[n].header or texts[n].count("\t") > 1 or bool(_AMOUNT.search(texts[after]))
            blocks[n] = msgspec.structs.replace(blocks[n], header=is_header)


def _is_prose(heading: str) -> bool:
    """Authors also use a heading's style to make a paragraph stand out."""
    return len(heading) > 40 and not could_be_heading(heading) and bool(_SENTENCE_END.search(heading[-3:]))


def _gap(previous: Block, previous_text: str, draft: Draft) -> str:
    if draft.continues:
        return space_between(previous_text, draft.text)
    return "\n" if previous.kind == draft.kind == "row" and not draft.header else "\n\n"
