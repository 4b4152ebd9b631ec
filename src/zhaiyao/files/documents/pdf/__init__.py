"""PDF to a Document.

PDFium gives each page's characters and their positions. From those come lines, then the rows of ruled tables, the
order of the columns, what stands in the margins, and last the paragraphs and headings.
"""

import threading
from typing import Any

from zhaiyao.cancellation import checkpoint
from zhaiyao.document import LONGEST_TEXT, Document
from zhaiyao.errors import NoText, ZhaiyaoError, needs
from zhaiyao.files.documents.pdf.columns import in_reading_order
from zhaiyao.files.documents.pdf.layout import Bookmark, Page, body_style
from zhaiyao.files.documents.pdf.margins import mark_footnotes, mark_running_heads
from zhaiyao.files.documents.pdf.paragraphs import drafts_of
from zhaiyao.files.documents.pdf.streams import unpacks_past
from zhaiyao.files.source import LARGEST_DOCUMENT, Source, parsing
from zhaiyao.markup.drafts import assemble

MOST_PAGES = 20_000
FULLEST_PAGE = 200_000  # characters; the search for columns is not linear in a page's lines
_PDFIUM = threading.Lock()  # it serves one thread at a time


def read_pdf(source: Source) -> Document:
    with needs("files", "Reading a PDF"):
        import pypdfium2

        from zhaiyao.files.documents.pdf.fonts import provide_missing_fonts

    data = source.read()
    if unpacks_past(data, LARGEST_DOCUMENT):
        raise ZhaiyaoError(
            f"{source.name} unpacks to over {LARGEST_DOCUMENT >> 20} MB, which is the limit. Split it."
        )
    with parsing(source, "a PDF"), _PDFIUM:
        provide_missing_fonts()
        with pypdfium2.PdfDocument(data) as pdf:
            pages = _read_pages(pdf, source.name)
            bookmarks = _bookmarks(pdf)
    if not any(page.lines for page in pages):
        raise NoText(f"{source.name} has no text, only images. Run OCR on it first.")
    body = body_style(pages)
    mark_running_heads(pages, body)
    for page in pages:
        page.lines = in_reading_order(page.lines)
        mark_footnotes(page.lines, body)
    drafts, title = drafts_of(pages, body, bookmarks)
    return assemble(drafts, title)


def _read_pages(pdf: Any, name: str) -> list[Page]:
    from zhaiyao.files.documents.pdf.characters import PageCharacters
    from zhaiyao.files.documents.pdf.lines import read_lines

    if len(pdf) > MOST_PAGES:
        raise ZhaiyaoError(f"{name} has over {MOST_PAGES:,} pages, which is the limit. Split it.")
    pages = []
    previous = None
    length = 0
    for number, page in enumerate(pdf, 1):
        checkpoint()
        characters = PageCharacters(page)
        if len(characters.text) > FULLEST_PAGE:
            raise ZhaiyaoError(
                f"Page {number} of {name} has over {FULLEST_PAGE:,} characters, which is the limit."
            )
        lines = read_lines(characters)
        pages.append(Page(number, lines))
        if previous is not None:
            previous.close()  # no sooner, or PDFium would parse their fonts again for each page
        previous = page
        length += sum([len(line.text) for line in lines])
        if length > LONGEST_TEXT:
            raise ZhaiyaoError(f"{name} has over {LONGEST_TEXT:,} characters, which is the limit. Split it.")
    return pages


def _bookmarks(pdf: Any) -> list[Bookmark]:
    bookmarks = []
    for entry in pdf.get_toc():
        destination = entry.get_dest()
        if destination and (index := destination.get_index()) is not None:
            bookmarks.append(Bookmark(entry.get_title(), entry.level + 1, index + 1))
    return bookmarks
