"""PPTX to a Document. A slide is a page, its title is a heading, and the speaker's notes follow its text."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from zhaiyao.blocks import PROSE, Kind
from zhaiyao.document import Document
from zhaiyao.files.documents.archive import Archive, Element, tag_of
from zhaiyao.files.documents.diagrams import Diagrams, is_label, text_of
from zhaiyao.files.source import Source, parsing
from zhaiyao.markup.drafts import Draft, assemble, holds_prose, one_line, row_of
from zhaiyao.plaintext.headings import could_be_heading

_TITLES = ("title", "ctrTitle")
_MARGINS = ("sldNum", "ftr", "hdr", "dt")
_LETTERS = re.compile(r"[^\W\d_]")
_TITLE_ZONE = 0.2  # the share of a slide's height in which a title stands
_USUAL_HEIGHT = 6_858_000  # of a slide
_ROW_HEIGHT = 200_000  # shapes whose tops are this close stand side by side; a centimetre is 360,000


class _Shape(NamedTuple):
    top: float | None  # None where the slide's layout places it
    left: float
    role: str | None  # its type, if it is a placeholder
    drafts: list[Draft]


def read_pptx(source: Source) -> Document:
    with parsing(source, "PPTX"):
        archive = Archive(source, "PPTX")
        main = archive.linked("officeDocument") or "ppt/presentation.xml"
        presentation = archive.xml(main)
        size = presentation.find("{*}sldSz")
        height = _USUAL_HEIGHT if size is None else int(size.get("cy"))
        links = archive.links(main)
        ids = [
            value
            for slide in presentation.iterfind("{*}sldIdLst/{*}sldId")
            for key, value in slide.items()
            if key.endswith("}id")
        ]
        parts = dict.fromkeys(links[slide].part for slide in ids)
        # The first slide's title may be anywhere on it.
        slides = [
            _slide(archive, part, _TITLE_ZONE * height if n else height) for n, part in enumerate(parts)
        ]
    _mark_repeats(slides)
    for page, drafts in enumerate(slides, 1):
        for draft in drafts:
            draft.page = page
    title = _deck_title(slides[0]) if slides else None
    return assemble((draft for drafts in slides for draft in drafts), title, find_headings=False)


def _deck_title(cover: list[Draft]) -> str | None:
    """A cover may have its title and its authors in one box."""
    if cover and cover[0].kind == "paragraph" and could_be_heading(cover[0].text):
        cover[0].kind = "heading"
        cover[0].level = 1
    return cover[0].text if cover and cover[0].kind == "heading" else None


def _slide(archive: Archive, part: str, title_zone: float) -> list[Draft]:
    slide = archive.xml(part)
    if slide.get("show") in ("0", "false"):
        return []
    shapes = sorted(_shapes(slide, Diagrams(archive, part)), key=_reading_order)
    title = _title(shapes, title_zone)
    drafts = [Draft("heading", " ".join(draft.text for draft in title.drafts), level=1)] if title else []
    for shape in shapes:
        if shape is not title:
            drafts += shape.drafts
    if notes := archive.linked("notesSlide", part):
        on_notes = _shapes(archive.xml(notes), Diagrams(archive, notes))
        spoken = (shape for shape in on_notes if shape.role == "body")
        drafts += (Draft("paragraph", draft.text) for shape in spoken for draft in shape.drafts)
    return drafts


def _reading_order(shape: _Shape) -> tuple[float, float]:
    return (-1, 0) if shape.top is None else (shape.top // _ROW_HEIGHT, shape.left)


def _title(shapes: list[_Shape], title_zone: float) -> _Shape | None:
    """Where a slide has no placeholder for its title, that is the largest short line at its top."""
    for shape in shapes:
        if shape.role in _TITLES:
            return shape
    short = [
        shape
        for shape in shapes
        if len(shape.drafts) == 1
        and shape.drafts[0].kind in (*PROSE, "caption")
        and could_be_heading(shape.drafts[0].text)
        and _LETTERS.search(shape.drafts[0].text)
    ]
    at_top = [shape for shape in short if shape.top is not None and shape.top < title_zone]
    large = [shape for shape in short if shape.drafts[0].size >= 32]
    return max(at_top or large, key=lambda shape: shape.drafts[0].size, default=None)


def _shapes(parent: Element, diagrams: Diagrams, top: float | None = None) -> Iterator[_Shape]:
    """The shapes inside a group have coordinates of their own, so they all take the group's position."""
    for element in parent:
        tag = tag_of(element)
        offset = element.find("*/{*}xfrm/{*}off") if tag != "graphicFrame" else element.find("{*}xfrm/{*}off")
        own_top = top if top is not None or offset is None else float(offset.get("y"))
        if tag in ("sp", "graphicFrame"):
            placeholder = element.find("*/{*}nvPr/{*}ph")
            role = None if placeholder is None else placeholder.get("type", "body")
            drafts = list(_framed(element, diagrams) if tag == "graphicFrame" else _paragraphs(element, role))
            if drafts and not element.xpath("*/*[local-name()='cNvPr'][@hidden='1']"):
                left = 0 if offset is None or top is not None else float(offset.get("x"))
                yield _Shape(own_top, left, role, drafts)
        elif tag != "Fallback":
            yield from _shapes(element, diagrams, own_top if tag == "grpSp" else top)


def _paragraphs(shape: Element, role: str | None) -> Iterator[Draft]:
    """Authors break a sentence at a comma to fit it into its box."""
    broken = ""
    paragraphs = [
        (paragraph, text) for paragraph in shape.iterfind("{*}txBody/{*}p") if (text := text_of(paragraph))
    ]
    for paragraph, text in paragraphs:
        broken = one_line(f"{broken}\n{text}")
        if not text.endswith(("，", "、", ",")) or paragraph is paragraphs[-1][0]:
            sizes = [int(run.get("sz", 0)) / 100 for run in paragraph.iterfind("{*}r/{*}rPr")]
            yield Draft(_kind_of(paragraph, broken, role), broken, size=max(sizes, default=0))
            broken = ""


def _kind_of(paragraph: Element, text: str, role: str | None) -> Kind:
    if role in _MARGINS:
        return "furniture"
    if paragraph.find(".//{*}oMathPara") is not None:
        return "code"
    has_bullet = any(tag_of(setting) in ("buChar", "buAutoNum") for setting in paragraph.iterfind("{*}pPr/*"))
    if has_bullet or (role == "body" and paragraph.find("{*}pPr/{*}buNone") is None):
        return "item"
    return "caption" if is_label(text) or role == "subTitle" else "paragraph"


def _framed(frame: Element, diagrams: Diagrams) -> Iterator[Draft]:
    """A frame holds a diagram, a table, or something without text."""
    reference = frame.find(".//{*}relIds")
    return _table(frame) if reference is None else diagrams.drafts(reference)


def _table(frame: Element) -> Iterator[Draft]:
    for row in frame.iter("{*}tr"):
        cells = ["\n".join(map(text_of, cell.iter("{*}p"))) for cell in row.iterfind("{*}tc")]
        if holds_prose(cells):
            yield from (Draft("paragraph", line) for cell in cells for line in cell.split("\n"))
        else:
            yield row_of([cell.replace("\n", " ") for cell in cells])


def _mark_repeats(slides: list[list[Draft]]) -> None:
    """A line that is on most slides is part of their design. A repeated title starts no new section."""
    counts = Counter(text for drafts in slides for text in {draft.text for draft in drafts})
    section = None
    for drafts in slides:
        for draft in drafts:
            draft.size = 0
            if draft.kind == "heading":
                is_repeat = draft.text == section
                section = draft.text
            else:
                is_repeat = draft.kind != "row" and counts[draft.text] > max(3, len(slides) / 2)
            if is_repeat:
                draft.kind = "furniture"
                draft.level = 0
