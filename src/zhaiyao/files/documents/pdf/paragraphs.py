"""Passages to blocks: headings are told from prose, and paragraphs are joined across columns and pages."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile

from zhaiyao.blocks import PROSE
from zhaiyao.files.documents.pdf.layout import Bookmark, Line, Page, Style
from zhaiyao.files.documents.pdf.passages import Passage, carries_on, is_full, opens_item, passages_of
from zhaiyao.files.documents.pdf.spelling import Joiner, mended, without_han_spaces, without_letter_spacing
from zhaiyao.markup.drafts import Draft, one_line
from zhaiyao.plaintext.headings import could_be_heading
from zhaiyao.plaintext.lines import ITEM, display_width, is_finished
from zhaiyao.plaintext.numbering import is_bare_label, is_section_name, label_of, name_of
from zhaiyao.plaintext.roles import CALLOUT_LABELS, CAPTION, is_note
from zhaiyao.unicode import HAN_RANGES

_LETTERS = re.compile(rf"[^\W\d_]{{3}}|[{HAN_RANGES}]")
_PUNCTUATED = re.compile(r"[。，；！？]|[a-z]{2}[.,;!?]")
_BULLET = re.compile(r"^(?:[•·●○■◆▪‣◦▶►➢] ?|[-–*] )(?=\S)")
_DRAWING = re.compile(r"([\u2500-\u2bff])(?: ?\1){5}")  # a row of boxes, dots or arrows
_FIGURE = re.compile(r"(?:Fig\.|Figure|[图圖])\s?\d")  # its caption is under it
_TITLE_SCALE = 1.5  # times the size of the body's font
_CAPTION_LABEL = 10  # characters, as in 图 3-1
_LONGEST_INTERRUPTION = 200  # passages of figures and tables that may interrupt a paragraph


def drafts_of(
    pages: Sequence[Page], body: Style, bookmarks: Sequence[Bookmark]
) -> tuple[list[Draft], str | None]:
    """The blocks, and the document's title."""
    joiner = Joiner([line.text for page in pages for line in page.lines])
    levels = defaultdict[int, dict[str, int]](dict)
    for bookmark in bookmarks:
        levels[bookmark.page].setdefault(name_of(mended(bookmark.title)), bookmark.level)
    passages = []
    drafts = []
    for page in pages:
        for passage in passages_of(page, body):
            passages.append(passage)
            drafts.append(_draft(passage, joiner, body, levels[page.number]))
    _mark_labels(passages, drafts, body)
    title = _extract_title(drafts, body)
    return list(_with_paragraphs_joined(passages, drafts, joiner, body)), title


def _draft(passage: Passage, joiner: Joiner, body: Style, bookmarked: dict[str, int]) -> Draft:
    first = passage.lines[0]
    draft = Draft(passage.kind, "", page=passage.page, size=first.size)
    if passage.kind == "code":
        draft.text = _listing(passage.lines)
    elif passage.kind == "row":
        cells = [part.text for part in first.parts] or first.text.split("\t")
        draft.text = "\t".join(without_han_spaces(cell) for cell in cells).rstrip()
    else:
        draft.text = one_line(joiner.join(line.text for line in passage.lines))
    if passage.kind not in ("paragraph", "item", "footnote"):
        return draft
    is_short = len(draft.text) < 150 and len(passage.lines) <= 3
    if draft.text in CALLOUT_LABELS:
        draft.kind = "caption"
        return draft
    if is_short and passage.kind == "paragraph":
        draft.text = without_letter_spacing(draft.text)
        if bookmarked and _LETTERS.search(draft.text):
            draft.level = bookmarked.pop(name_of(draft.text), 0)
        if draft.level or _looks_like_heading(draft.text, passage, body):
            draft.kind = "heading"
            return draft
    caption = CAPTION.match(draft.text[:300])
    label = label_of(draft.text)
    if passage.kind != "footnote":
        if caption and len(passage.lines) < 12:
            draft.kind = "caption"
        else:
            draft.kind = "item" if ITEM.match(draft.text) else "paragraph"
    if draft.kind == "item":
        draft.text = _BULLET.sub("", draft.text)
    label_length = label.end + 1 if label and is_short else 0
    draft.text = without_han_spaces(draft.text, keep=_CAPTION_LABEL if caption else label_length)
    return draft


def _listing(lines: Sequence[Line]) -> str:
    margin = min(line.left for line in lines)
    indents = (min(40, round((line.left - margin) / (0.55 * line.size))) for line in lines)
    return "\n".join(" " * indent + line.text for indent, line in zip(indents, lines, strict=True))


def _looks_like_heading(text: str, passage: Passage, body: Style) -> bool:
    first = passage.lines[0]
    label = label_of(text)
    words = text[label.end :].strip(" .") if label else text
    is_larger = first.size >= 1.12 * body.size
    is_bold = all(line.bold for line in passage.lines) and not body.bold and first.size > 0.94 * body.size
    if is_bare_label(text) and _LETTERS.search(text):
        return is_larger or is_bold
    if not _LETTERS.search(words) or words[0].islower() or CAPTION.match(text) or "@" in text:
        return False
    if is_section_name(text):
        return True
    if label and (is_bold or first.size > 1.04 * body.size):
        return could_be_heading(words[:45].rstrip(":：,， 、")) and not words.endswith("。")
    if opens_item(text):
        return False
    if is_larger and "，" in text and is_full(passage) and first.size < _TITLE_SCALE * body.size:
        return False  # a report's prose is often larger than its tables, and may break off at a page's foot
    if is_larger:
        return could_be_heading(text[-45:].rstrip(":："))
    return is_bold and len(passage.lines) == 1 and could_be_heading(text)


def _mark_labels(passages: Sequence[Passage], drafts: Sequence[Draft], body: Style) -> None:
    """The words in a figure, a formula or a table without rules come as scraps that are no sentences."""
    for order in range(len(drafts)), reversed(range(len(drafts))):
        neighbour = None
        for n in order:
            draft = drafts[n]
            if draft.kind in PROSE and _is_only_symbols(draft.text):
                draft.kind = "caption"
            elif draft.kind == "paragraph" and _is_scrap(passages[n], draft.text):
                is_label = draft.size < 0.85 * body.size or neighbour in ("row", "caption")
                draft.kind = "caption" if is_label else draft.kind
            neighbour = draft.kind
    in_figure = False
    for draft in reversed(drafts):
        if draft.kind == "caption" and _FIGURE.match(draft.text):
            in_figure = True
        elif draft.kind in (*PROSE, "heading"):
            in_figure = in_figure and draft.size < 0.9 * body.size and len(draft.text) < 300
            draft.kind = "caption" if in_figure else draft.kind


def _is_only_symbols(text: str) -> bool:
    return (len(text) < 30 and not _LETTERS.search(text)) or bool(_DRAWING.match(text))


def _is_scrap(passage: Passage, text: str) -> bool:
    if len(text) > 200 or _PUNCTUATED.search(text) or is_finished(text) or is_section_name(text):
        return False
    label = label_of(text)
    if label and _LETTERS.search(text, label.end):
        return False
    return all(line.width < 0.75 * (line.column_right - line.column_left) for line in passage.lines)


def _extract_title(drafts: Sequence[Draft], body: Style) -> str | None:
    """The largest words on the first page. Their drafts become one heading, and names near it furniture."""
    first_page = [draft for draft in drafts[:80] if draft.page == drafts[0].page and draft.kind == "heading"]
    largest = max((draft.size for draft in first_page), default=0)
    lines = [draft for draft in first_page if draft.size == largest]
    if (
        largest < 1.2 * body.size
        or len(lines) > 3
        or label_of(lines[0].text)
        or is_section_name(lines[0].text)
    ):
        return None
    title = lines[0]
    opening = list(takewhile(lambda draft: draft.page == title.page, drafts))
    later = drafts[len(opening) :]
    is_cover = later and len(opening) < 15 and all(_is_name(draft) for draft in opening)
    if not is_cover and any(draft.size >= largest for draft in later if draft.kind == "heading"):
        return None
    # Above the title stands a journal's name or a letterhead. On a cover, names and dates stand under it too.
    for draft in opening if is_cover else takewhile(lambda draft: draft is not title, opening):
        if draft is not title and draft.kind != "row" and _is_name(draft):
            draft.kind = "furniture"
            draft.level = 0
    title.text = " ".join(draft.text for draft in lines)
    title.level = 1
    title.size = 0
    for draft in lines[1:]:
        draft.text = ""
    return title.text


def _is_name(draft: Draft) -> bool:
    """Whether it could be the name of an author, a journal or a publisher."""
    return draft.kind != "item" and len(draft.text) < 100 and not draft.text.endswith(("。", "."))


def _with_paragraphs_joined(
    passages: Sequence[Passage], drafts: Sequence[Draft], joiner: Joiner, body: Style
) -> Iterator[Draft]:
    """A paragraph is given whole. What interrupts it, such as a footnote or a running head, comes after it."""
    taken = set()
    for n, draft in enumerate(drafts):
        if n in taken:
            continue
        while (rest := _rest_of(n, passages, drafts, body)) is not None:
            taken.add(rest)
            following = drafts[rest]
            ending = joiner.ending(draft.text, following.text)
            if following.page == draft.page:
                draft.text = ending + following.text
            else:
                if ending[-1] != " " and following.text[0].isascii() and ending[-1].isascii():
                    word, _, following.text = following.text.partition(" ")
                    draft.text = ending + word  # a broken word is on the page where it starts
                yield draft
                following.kind = draft.kind
                following.continues = True
                draft = following
            n = rest
        yield draft


def _rest_of(n: int, passages: Sequence[Passage], drafts: Sequence[Draft], body: Style) -> int | None:
    """Where an unfinished paragraph goes on: in the next column, on the next page or under a figure."""
    passage = passages[n]
    last = passage.lines[-1]
    if drafts[n].kind not in ("paragraph", "item") or last.kind != "paragraph" or is_finished(last.text):
        return None
    if is_note(drafts[n].text) or display_width(last.text) < 16:
        return None
    for later in range(n + 1, min(n + _LONGEST_INTERRUPTION, len(drafts))):
        kind = drafts[later].kind
        first = passages[later].lines[0]
        if kind in ("heading", "contents") or passages[later].page > passage.page + 2:
            return None
        if kind not in ("paragraph", "item") or first.size < 0.93 * last.size or is_note(first.text):
            continue
        has_moved = passages[later].page != passage.page or first.y > last.y
        is_interrupted = later > n + 1 and drafts[later - 1].kind == "caption" and len(passage.lines) > 1
        is_flush = first.left - first.column_left < max(last.left - last.column_left, 0) + first.size
        is_hanging = kind == "paragraph" and drafts[n].kind == "item"
        opens_new_item = kind == "item" and not is_interrupted
        fits = (is_flush or is_hanging) and first.kind == "paragraph" and not opens_new_item
        return later if (has_moved or is_interrupted) and fits and carries_on(passage, first, body) else None
    return None
