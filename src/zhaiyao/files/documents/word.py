"""DOCX to a Document: what Word shows as the text, with tracked changes accepted."""

from collections import Counter
from collections.abc import Iterator
from itertools import takewhile

from zhaiyao.blocks import PROSE
from zhaiyao.cancellation import checkpoint
from zhaiyao.document import Document
from zhaiyao.files.documents.archive import Archive, Element, attribute, tag_of
from zhaiyao.files.documents.diagrams import Diagrams
from zhaiyao.files.documents.word_styles import (
    Format,
    Numbering,
    Styles,
    paragraph_format,
    run_format,
    value_of,
)
from zhaiyao.files.source import Source, parsing
from zhaiyao.markup.drafts import Draft, assemble, holds_prose, one_line, row_of
from zhaiyao.plaintext.headings import could_be_heading
from zhaiyao.plaintext.lines import ITEM
from zhaiyao.plaintext.numbering import label_of

# Deleted text, pinyin over a word, and the second copy of a text box that is kept for older programs.
_UNSEEN = frozenset(["del", "moveFrom", "rt", "Fallback", "pPr", "rPr"])
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_SYMBOLS = {
    "F052": "☑",
    "F0FE": "☑",
    "F0A3": "□",
    "F0A8": "□",
    "0052": "☑",
    "00FE": "☑",
    "00A3": "□",
    "00A8": "□",
}
_LONGEST_COVER = 8  # paragraphs
_SMALLEST_TITLE = 16  # points
_BODY_TEXT = 9  # the outline level of a paragraph that is not a heading


def read_docx(source: Source) -> Document:
    with parsing(source, "DOCX"):
        archive = Archive(source, "DOCX")
        main = archive.linked("officeDocument") or "word/document.xml"
        parts = {
            kind: archive.xml(part)
            for kind in ("styles", "numbering")
            if (part := archive.linked(kind, main))
        }
        reader = _Reader(archive, Styles(parts.get("styles")), Numbering(parts.get("numbering")))
        drafts = reader.read(main)
        title = reader.title or _title_on_cover(drafts)
        if reader.has_heading_styles:
            for draft in drafts:
                draft.size = 0  # the styles give the levels, so font sizes must not
        else:
            _mark_headings_by_font(drafts, reader.bold)
        for kind in "footnotes", "endnotes":
            if notes := archive.linked(kind, main):
                drafts += (Draft("footnote", note.text) for note in reader.read(notes))
    return assemble(drafts, title)


class _Reader:
    _diagrams: Diagrams  # of the part that is being read

    def __init__(self, archive: Archive, styles: Styles, numbering: Numbering) -> None:
        self._archive = archive
        self._styles = styles
        self._numbering = numbering
        self.title: str | None = None
        self.has_heading_styles = False
        self.bold: set[str] = set()  # the paragraphs that are bold throughout

    def read(self, part: str) -> list[Draft]:
        self._diagrams = Diagrams(self._archive, part)
        return list(self._blocks(self._archive.xml(part)))

    def _blocks(self, parent: Element) -> Iterator[Draft]:
        for element in parent:
            checkpoint()
            tag = tag_of(element)
            if tag == "p":
                yield from self._paragraph(element)
            elif tag == "tr":
                yield from self._row(element)
            elif tag == "sdt" and value_of(element, "sdtPr/docPartObj/docPartGallery") == "Table of Contents":
                yield from (Draft("contents", line.text) for line in self._blocks(element))
            elif tag not in _UNSEEN:
                yield from self._blocks(element)

    def _row(self, row: Element) -> Iterator[Draft]:
        if row.find("{*}trPr/{*}del") is not None:
            return
        cells = [list(self._blocks(cell)) for cell in _cells_of(row)]
        texts = [" ".join(block.text for block in cell) for cell in cells]
        if holds_prose(texts) or any(block.kind == "row" for cell in cells for block in cell):
            yield from (block for cell in cells for block in cell)
        else:
            yield row_of(texts, header=row.find("{*}trPr/{*}tblHeader") is not None)

    def _paragraph(self, paragraph: Element) -> Iterator[Draft]:
        properties = paragraph.find("{*}pPr")
        style = self._styles[value_of(properties, "pStyle")]
        settings = paragraph_format(properties).over(style).over(self._styles.default)
        boxes: list[Element] = []
        runs = list(self._runs(paragraph, settings, boxes))
        text = "".join(text for text, _ in runs)
        if text.strip():
            visible = [run for text, run in runs if text.strip()]
            if all(run.bold for run in visible):
                self.bold.add(one_line(text))
            yield from self._drafts(text, settings._replace(size=min(run.size or 0 for run in visible)))
        for box in boxes:
            yield from self._diagram(box) if tag_of(box) == "relIds" else self._blocks(box)

    def _diagram(self, reference: Element) -> Iterator[Draft]:
        for draft in self._diagrams.drafts(reference):
            draft.size = self._styles.default.size or 0  # so that it counts as body text
            yield draft

    def _runs(self, parent: Element, settings: Format, boxes: list[Element]) -> Iterator[tuple[str, Format]]:
        """Each piece of text with its format. Text boxes and diagrams are put aside in `boxes`."""
        for element in parent:
            tag = tag_of(element)
            if tag == "t":
                yield (element.text or "").replace("\n", " "), settings  # only an element breaks a line
            elif tag in _CHARACTERS:
                yield _CHARACTERS[tag], settings
            elif tag == "sym":
                yield _SYMBOLS.get((attribute(element, "char") or "").upper(), ""), settings
            elif tag in ("txbxContent", "relIds"):
                boxes.append(element)
            elif tag == "r" and (properties := element.find("{*}rPr")) is not None:
                run = run_format(properties).over(self._styles[value_of(properties, "rStyle")]).over(settings)
                if not run.hidden:
                    yield from self._runs(element, run, boxes)
            elif tag not in _UNSEEN and not (tag == "r" and settings.hidden):
                yield from self._runs(element, settings, boxes)

    def _drafts(self, text: str, settings: Format) -> Iterator[Draft]:
        is_listed = settings.list_id not in (None, "0")
        label = (
            self._numbering.next_label(settings.list_id or "", settings.list_level or 0) if is_listed else ""
        )
        text = f"{label} {text}" if label else text
        size = settings.size or 0
        if settings.kind == "heading":
            self.title = self.title or one_line(text)
            yield Draft("heading", one_line(text), level=1)
        elif settings.kind == "code":
            yield Draft("code", text.rstrip())
        elif settings.kind is None and settings.outline is not None and settings.outline < _BODY_TEXT:
            self.has_heading_styles = True
            yield Draft("heading", one_line(text), level=settings.outline + 1)
        else:
            for line in map(one_line, text.split("\n")):
                is_item = is_listed or ITEM.match(line)
                yield Draft(settings.kind or ("item" if is_item else "paragraph"), line, size=size)


def _cells_of(parent: Element) -> Iterator[Element]:
    for element in parent:
        if tag_of(element) == "tc":
            yield element
        else:  # a content control may wrap a cell
            yield from _cells_of(element)


def _title_on_cover(drafts: list[Draft]) -> str | None:
    """The lines in the largest font, if that is large enough for a title and they come first."""
    opening = list(takewhile(lambda draft: draft.kind == "paragraph", drafts[:_LONGEST_COVER]))
    largest = max((draft.size for draft in drafts), default=0)
    lines = [draft.text for draft in opening if draft.size == largest >= _SMALLEST_TITLE]
    is_only_there = len(lines) == sum(draft.size == largest for draft in drafts)
    return " ".join(lines) if is_only_there and all(map(could_be_heading, lines)) else None


def _mark_headings_by_font(drafts: list[Draft], bold: set[str]) -> None:
    """Many authors use no styles, and make a heading by making a short line large or bold."""
    lengths = Counter[float]()
    for draft in drafts:
        lengths[draft.size] += len(draft.text) * (draft.kind in PROSE)
    body_size = max(lengths, key=lengths.__getitem__, default=0)
    is_bold_rare = sum(map(len, bold)) < lengths.total() / 2
    for draft in drafts[:-1]:
        stands_out = draft.size > 1.1 * body_size or (is_bold_rare and draft.text in bold)
        may_be = draft.kind == "paragraph" or (draft.kind == "item" and label_of(draft.text))
        if draft.text and may_be and stands_out and could_be_heading(draft.text):
            draft.kind = "heading"
