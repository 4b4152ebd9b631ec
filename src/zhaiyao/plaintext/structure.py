"""The blocks of plain text, found in place: Markdown's marks, numbered headings and lists."""

import re
from collections.abc import Iterator

from zhaiyao.blocks import Block, Kind
from zhaiyao.lazy import lazy_pattern
from zhaiyao.plaintext.lines import ITEM, is_finished, run_on_breaks, with_line_feeds

# How a line starts that may be more than a paragraph. The look-ahead dismisses most lines by one character.
_MARKER = (
    r"[ \t\u3000\ufeff]*+(?=[-#`~|=*+–•·●○■◆▪‣◦▶►➢①-⒛❶-➓(（\d一二三四五六七八九十第目参參摘A-CIPRTVX])"
    rf"(?:#{{1,6}}[ \t]|```|~~~|\||---|===|\*\*\*|{ITEM.pattern}|\d\d?(?:\.\d\d?)+[ \t\u3000.]|\d\d? [A-Z\u4e00-\u9fff]"
    r"|第\s?[\d一二三四五六七八九十百]+\s?[章节節编編篇卷部回讲講]|(?:Chapter|CHAPTER|Part|PART) |[IVX]+\. "
    r"|(?:目\s*[录錄]|[参參]考文[献獻]|摘\s*要|(?i:abstract|introduction|references|bibliography|contents))[:：\s]*?\n)"
)
_LINE_WITH_MARKER = re.compile(rf"\n{_MARKER}")

_LINE = lazy_pattern(r"[^\s\ufeff](?:[^\n\r]*\S)?")
_FENCE = lazy_pattern(r"(`{3,}|~~~(?!~))([^`]*)$")
_HEADING = lazy_pattern(r"(#{1,6})[ \t]+(?!.*(?:[。！？]|[a-z]{3}[.!?] +[A-Z]).*[。！？.!?]$)\S")
_NUMBERED = lazy_pattern(r"\d\d?(?:\.\d\d?)+\.?\s")
_RULE = lazy_pattern(r"([-=*_~^])(?: ?\1){2,}+$")
_TABLE_RULE = lazy_pattern(r"(?=.*\|)(?=.*-)[-|:+ \t]+$")
_LONGEST_HEADING = 150  # characters


def find_structure(text: str) -> list[Block]:
    """The blocks that are not plain paragraphs. Most texts have none, and that is quick to see."""
    if not _may_have_structure(with_line_feeds(text)):
        return []
    return [block for block in find_blocks(text) if block.kind != "paragraph"]


def find_blocks(text: str) -> list[Block]:
    """Every block of the text."""
    text = with_line_feeds(text)
    lines = list(_LINE.finditer(text))
    if not _may_have_structure(text):
        return list(_blocks(text, lines, {}))
    from zhaiyao.plaintext.roles import with_roles  # its patterns take time to compile

    marked = dict(_fenced_code(lines))
    _mark_tables(text, lines, marked)
    _mark_headings(text, lines, marked)
    return with_roles(text, list(_blocks(text, lines, marked)))


def _may_have_structure(text: str) -> bool:
    find = _LINE_WITH_MARKER.search if "\n" in text else _LINE_WITH_MARKER.match
    return find("\n" + text) is not None


def _blocks(text: str, lines: list[re.Match[str]], marked: dict[int, Block]) -> Iterator[Block]:
    """The marked blocks, by their first line, and the prose between them with its wrapped lines joined."""
    wrapped = {start for start, _ in run_on_breaks(text)}
    first = None
    done = 0
    for n, line in enumerate(lines):
        if n in marked:
            done = marked[n].end
            yield marked[n]
        elif line.start() >= done:
            first = first or line
            if line.end() not in wrapped or n + 1 in marked or n + 1 == len(lines):
                kind: Kind = "item" if ITEM.match(first[0]) else "paragraph"
                yield Block(kind, first.start(), line.end())
                first = None


def _fenced_code(lines: list[re.Match[str]]) -> Iterator[tuple[int, Block]]:
    """A fence that is never closed opens nothing: what follows it may be prose."""
    opening = None
    first = 0
    for n, line in enumerate(lines):
        if not (fence := _FENCE.match(line[0])):
            continue
        if opening is None:
            opening = fence[1]
            first = n
        elif fence[1].startswith(opening) and not fence[2]:
            is_ornament = opening[0] == "~" and all(is_finished(inner[0]) for inner in lines[first + 1 : n])
            if not is_ornament:
                yield first, Block("code", lines[first].start(), line.end())
            opening = None


def _unmarked_lines(
    lines: list[re.Match[str]], marked: dict[int, Block]
) -> Iterator[tuple[int, re.Match[str]]]:
    done = 0
    for n, line in enumerate(lines):
        if n in marked:
            done = marked[n].end
        elif line.start() >= done:
            yield n, line


def _are_adjacent(text: str, above: re.Match[str], below: re.Match[str]) -> bool:
    return text.count("\n", above.end(), below.start()) == 1


def _mark_tables(text: str, lines: list[re.Match[str]], marked: dict[int, Block]) -> None:
    """Rows have a bar at each end, or belong to a table that has a rule under its header."""
    for n, line in _unmarked_lines(lines, marked):
        if "|" not in line[0]:
            continue
        above = marked[n - 1].kind if n - 1 in marked and _are_adjacent(text, lines[n - 1], line) else None
        if _TABLE_RULE.match(line[0]):
            marked[n] = Block("furniture", *line.span())
        elif n + 1 < len(lines) and _TABLE_RULE.match(lines[n + 1][0]) and above != "row":
            marked[n] = Block("row", *line.span(), header=True)
        elif above in ("row", "furniture") or (line[0][0] == line[0][-1] == "|" and line[0].count("|") > 2):
            marked[n] = Block("row", *line.span())


def _mark_headings(text: str, lines: list[re.Match[str]], marked: dict[int, Block]) -> None:
    """Headings that open with # or are underlined, and rules. Each kind of underline is a level."""
    levels: dict[str, int] = {}
    last_unmarked = None
    has_prompts = _hashes_are_prompts(lines)
    for n, line in _unmarked_lines(lines, marked):
        heading = _HEADING.match(line[0]) if len(line[0]) <= _LONGEST_HEADING else None
        is_indented = text.endswith(("    ", "\t"), 0, line.start())  # then it is a comment in code
        if heading and has_prompts:
            marked[n] = Block("code", *line.span())
        elif heading and not is_indented:
            marked[n] = Block("heading", *line.span(), level=len(heading[1]))
        elif rule := _RULE.match(line[0]):
            marked[n] = Block("furniture", *line.span())
            if last_unmarked == n - 1 and _is_underlined(text, lines, n - 1):
                level = levels.setdefault(rule[1], len(levels) + 1)
                marked[n - 1] = Block("heading", *lines[n - 1].span(), level=level)
        else:
            last_unmarked = n


def _hashes_are_prompts(lines: list[re.Match[str]]) -> bool:
    """In a manual whose sections are numbered, # opens a command or a comment. Markdown would have ## too."""
    hashes = [line[0] for line in lines if line[0].startswith(("# ", "## "))]
    if not any(line[2].islower() for line in hashes):
        return False
    numbered = sum(bool(_NUMBERED.match(line[0])) for line in lines)
    return numbered > max(len(hashes), 10 * sum(line[1] == "#" for line in hashes))


def _is_underlined(text: str, lines: list[re.Match[str]], n: int) -> bool:
    line = lines[n]
    stands_alone = n == 0 or not _are_adjacent(text, lines[n - 1], line) or lines[n - 1][0] == lines[n + 1][0]
    is_title = len(line[0]) <= _LONGEST_HEADING / 2 and not is_finished(line[0]) and line[0][0] not in "-*+•"
    return stands_alone and is_title and _are_adjacent(text, line, lines[n + 1])
