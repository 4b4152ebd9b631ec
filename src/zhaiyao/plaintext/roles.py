"""What a block is for, as its words and its place show. The same rules serve every format."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from zhaiyao.blocks import PROSE, Block, Kind
from zhaiyao.plaintext.headings import could_be_heading, with_headings
from zhaiyao.plaintext.lines import is_finished
from zhaiyao.plaintext.numbering import (
    ABSTRACT,
    ACKNOWLEDGEMENTS,
    BIBLIOGRAPHY,
    CONTENTS,
    is_section_name,
    label_of,
    name_of,
)

LEADER = re.compile(
    r"(?:[.．·_-] ?[.．·_-] ?[.．·_-] ?[.．·_-]|… ?… ?…)\s*[(（]?(?:\d{1,4}|[ivxIVX]{1,6})[)）]?$"
)
CAPTION = re.compile(
    r"(?:[图圖表]|Fig\.|Figure|FIGURE|Table|TABLE|Listing|Algorithm)\s?[A-Z]?[\dIVX]+(?:[.．–-]\d+)*"
    r"(?:[:：]|\.\s|\s+[A-Z]|$|\s+(?![a-z]|[是为中给显所列展说和的])(?=[^。]*$))"
    r"|(?:金额)?单位[:：].{1,30}$|(?:资料|数据)来源[:：]|\[(?:Illustration|Image)\b"
)
# The label of a box in a manual. It looks like a heading, but opens no section.
CALLOUT_LABELS = frozenset("Note Tip Warning Caution Important 注意 提示 警告 小心".split())
GUTENBERG = re.compile(r"\*{3} ?(START|END) OF TH(?:E|IS) PROJECT GUTENBERG")
_COPYRIGHT = re.compile(r"(?:• )?(?:Copyright (?:©|\([Cc]\)|\d{4})|©|版权所有|版权\s?©|ISBN[\s:-])")
_NOTE = re.compile(
    r"[*∗†‡\[【〔\s]*(?:收稿日期|定稿日期|修回日期|基金项目|作者简介|通[讯信]作者|中图分类号|文献标[识志]码|文章编号"
    r"|关\s?键\s?[词字]|關鍵[詞字]|引用格式|DOI|doi|Key\s?[Ww]ords?|KEY\s?WORDS|Index Terms|E-?mail)\s?[:：\]】〕—]"
    r"|[*∗†‡\s]*(?:Corresponding [Aa]uthor|Equal [Cc]ontribution|These authors contributed)"
    rf"|{_COPYRIGHT.pattern}|arXiv:\d|All [Rr]ights [Rr]eserved"
    r"|Permission (?:is (?:hereby )?granted|to make digital)|This (?:\w+ is free software|work is licensed)"
)
_JSON_LINE = re.compile(r'[{}\[\]][{}\[\], ]*$|"[a-z_]\w*" ?[:：] ?["\d\[{]', re.ASCII)
_TABLE_NOTE = re.compile(r"(?:[注註]|Notes?|Source)\s?\d{0,2}[:：]")
_TICK_BOXES = re.compile(r"[□☐][^□☐。]{1,12}[□☐√✓✔☑☒■\uf052\uf0fe]|[√✓✔☑☒\uf052\uf0fe][^□☐。]{1,12}[□☐]")
_CITATION = re.compile(r"(?<!\d)(?:1[89]|20)\d\d(?!\d)|^[\[［]\w+[\]］]|https?://|《")
_ADDRESS = re.compile(r"@|Universit|Institut|Department|Laborator|College|Inc\.$")
_PAGE_NUMBER = re.compile(r"[\s.…]\d{1,4}$")
_LONGEST_NOTE = 600  # characters
_LONGEST_ACKNOWLEDGEMENTS = 2000


def with_roles(text: str, blocks: Sequence[Block], find_headings: bool = True) -> list[Block]:
    """The blocks, with headings, contents, captions, notes, references and licences told from prose."""
    marked = list(blocks)
    lines = [text[block.start : block.end] for block in marked]
    for n in _contents(blocks, lines):
        marked[n] = marked[n] if marked[n].kind == "furniture" else _with_kind(marked[n], "contents")
    for n in _licence(lines):
        marked[n] = _with_kind(marked[n], "furniture")
    _mark_lines(marked, lines)
    _mark_imprint(blocks, marked, lines)
    _mark_cover(marked, lines)
    _mark_authors(marked, lines)
    if find_headings:
        marked = with_headings(text, marked)
    _mark_back_matter(text, marked)
    return marked


def is_note(line: str) -> bool:
    """Whether it is about the document, as an author's note, keywords and a copyright line are."""
    return bool(_NOTE.match(line))


def _with_kind(block: Block, kind: Kind) -> Block:
    return replace(block, kind=kind, level=0, header=False)


def _mark_lines(blocks: list[Block], lines: Sequence[str]) -> None:
    for n, line in enumerate(lines):
        block = blocks[n]
        if block.continues:
            blocks[n] = _with_kind(block, blocks[n - 1].kind)
        elif block.kind not in (*PROSE, "caption") or len(line) > _LONGEST_NOTE:
            continue
        elif LEADER.search(line[-30:]):
            blocks[n] = _with_kind(block, "contents")
        elif _JSON_LINE.match(line):
            blocks[n] = _with_kind(block, "code")
        elif CAPTION.match(line) or line in CALLOUT_LABELS:
            blocks[n] = _with_kind(block, "caption")
        elif n and blocks[n - 1].kind in ("row", "footnote") and _TABLE_NOTE.match(line):
            blocks[n] = _with_kind(block, "footnote")
        elif is_note(line):
            blocks[n] = _with_kind(block, "furniture")
        elif _TICK_BOXES.search(line) and "。" not in line:
            blocks[n] = _with_kind(block, "furniture")
            is_question = n and blocks[n - 1].kind == "paragraph" and not is_finished(lines[n - 1])
            if is_question and _TICK_BOXES.match(line) and "。" not in lines[n - 1]:
                blocks[n - 1] = _with_kind(blocks[n - 1], "furniture")


def _mark_imprint(original: Sequence[Block], blocks: list[Block], lines: Sequence[str]) -> None:
    """Near the front of a book, a page with a copyright line and no heading is all legal notices."""
    last_page = (blocks[-1].page or 0) / 10 if blocks else 0
    front = [n for n, block in enumerate(blocks) if block.page and block.page <= last_page]
    pages = {blocks[n].page for n in front if original[n].kind in PROSE and _COPYRIGHT.match(lines[n])}
    pages -= {blocks[n].page for n in front if blocks[n].kind == "heading" or blocks[n].continues}
    for n in front:
        if blocks[n].page in pages:
            blocks[n] = _with_kind(blocks[n], "furniture")


def _mark_cover(blocks: list[Block], lines: Sequence[str]) -> None:
    """Before the contents, a short line that is no sentence is a name, a date or a publisher."""
    contents = next((n for n, block in enumerate(blocks[:80]) if block.kind == "contents"), 0)
    for n in range(contents):
        if blocks[n].kind == "paragraph" and could_be_heading(lines[n]) and not is_section_name(lines[n]):
            blocks[n] = _with_kind(blocks[n], "furniture")


def _mark_authors(blocks: list[Block], lines: Sequence[str]) -> None:
    """In a paper, names and addresses stand between the title and the abstract. It may have two abstracts."""
    for abstract in (n for n, line in enumerate(lines[:60]) if ABSTRACT.match(line)):
        for n in range(abstract - 1, max(0, abstract - 25), -1):
            is_title = blocks[n].kind == "heading" and blocks[n].level == 1
            is_sentence = is_finished(lines[n]) and not _ADDRESS.search(lines[n])
            if (
                is_title
                or blocks[n].page != blocks[abstract].page
                or (is_sentence and blocks[n].kind in PROSE)
            ):
                break
            if blocks[n].kind != "contents":
                blocks[n] = _with_kind(blocks[n], "furniture")


def _contents(blocks: Sequence[Block], lines: Sequence[str]) -> Iterator[int]:
    """The indexes of each title such as 目录, and of the entries under it."""
    end = 0
    for n, line in enumerate(lines):
        if n >= end and len(line) < 30 and blocks[n].kind != "row" and name_of(line) in CONTENTS:
            end = _end_of_contents(blocks, lines, n + 1)
            is_whole_text = end == len(blocks) and n < end / 2  # slides and verse are all short lines
            if end > n + 2 and not is_whole_text:
                yield from range(n, end)


def _end_of_contents(blocks: Sequence[Block], lines: Sequence[str], start: int) -> int:
    """Entries go on until prose, a heading, or the first of them comes again as a heading."""
    first = None
    for n in range(start, len(blocks)):
        line = lines[n]
        if blocks[n].kind in ("contents", "furniture") or _PAGE_NUMBER.search(line[-6:]):
            if len(line) > _LONGEST_NOTE:
                return n
        elif blocks[n].kind == "heading" or name_of(line) == first:
            return n
        elif blocks[n].kind != "row" and not could_be_heading(line) and not _is_entry(lines, n):
            is_heading_of_this = n > start and not _PAGE_NUMBER.search(lines[n - 1][-6:])
            return n - is_heading_of_this
        first = first or name_of(line) or None
    return len(blocks)


def _is_entry(lines: Sequence[str], n: int) -> bool:
    """A long or wrapped entry is known by standing among numbered ones."""
    near = lines[max(0, n - 1) : n + 3]
    is_among_numbers = sum(label_of(line) is not None for line in near) > 2
    return is_among_numbers and len(lines[n]) < _LONGEST_NOTE and not lines[n].endswith((".", "。"))


def _licence(lines: Sequence[str]) -> Iterator[int]:
    """The indexes of the lines that Project Gutenberg puts before and after a book."""
    edges = {found[1]: n for n, line in enumerate(lines) if (found := GUTENBERG.match(line))}
    yield from range(edges.get("START", -1) + 1)
    yield from range(edges.get("END", len(lines)), len(lines))


def _mark_back_matter(text: str, blocks: list[Block]) -> None:
    """A section named References may also be prose about references, so its entries must look like citations."""
    headings = [n for n, block in enumerate(blocks) if block.kind == "heading"]
    for heading, end in zip(headings, [*headings[1:], len(blocks)], strict=False):
        name = name_of(text[blocks[heading].start : blocks[heading].end])
        if name not in BIBLIOGRAPHY and name not in ACKNOWLEDGEMENTS:
            continue
        entries = {
            n: text[blocks[n].start : blocks[n].end] for n in range(heading, end) if blocks[n].kind in PROSE
        }
        cited = [n for n, entry in entries.items() if _CITATION.search(entry)]
        if name in BIBLIOGRAPHY and len(cited) > len(entries) / 3:
            for n in entries:
                blocks[n] = _with_kind(blocks[n], "reference")
        elif name in ACKNOWLEDGEMENTS and sum(map(len, entries.values())) < _LONGEST_ACKNOWLEDGEMENTS:
            for n in entries:
                blocks[n] = _with_kind(blocks[n], "furniture")
