"""Files that are one document: text, Markdown, a web page, PDF, DOCX and a CNN/Daily Mail story."""

import re
import threading
from collections import Counter
from collections.abc import Iterable
from importlib import import_module
from typing import Any

from zhaiyao.document import Document
from zhaiyao.errors import ZhaiyaoError, needs
from zhaiyao.files.source import LARGEST_DOCUMENT, Source, parsing
from zhaiyao.markup import parse
from zhaiyao.markup.markdown import read_markdown
from zhaiyao.markup.pages import read_page

_PAGE_NUMBER = re.compile(
    r"\W*(第|Page)?\s*\d+\s*(页|頁)?\s*([/,，]|of)?\s*(共?\s*\d+\s*页?)?\W*", re.IGNORECASE
)
_PDFIUM = threading.Lock()  # it serves one thread at a time


def _extracted(text: str, title: str | None = None, **more: Any) -> Document:
    return Document(text, title, extracted=True, **more)


def plain(source: Source) -> Document:
    return parse(source.text())


def markdown(source: Source) -> Document:
    return read_markdown(source.text())


def web_page(source: Source) -> Document:
    with needs("files", "Reading a web page"):
        import_module("trafilatura")
    html = source.text()
    with parsing(source, "a web page"):
        return read_page(html)


def pdf(source: Source) -> Document:
    with needs("files", "Reading a PDF"):
        import pypdfium2

    with parsing(source, "a PDF"), _PDFIUM, pypdfium2.PdfDocument(source.read()) as document:
        pages = [page.get_textpage().get_text_bounded().splitlines() for page in document]
    text = (
        "\n".join(_without_running_heads(pages)).replace("\x02", "").replace("\ufffe", "")
    )  # hyphens at line ends
    if not text.strip():
        raise ZhaiyaoError(f"{source.name} has no text, only images. Run OCR on it first.")
    return _extracted(text)


def _without_running_heads(pages: list[list[str]]) -> Iterable[str]:
    """Page numbers, and lines that top or end most pages, would land in the middle of a sentence."""
    edges = Counter(re.sub(r"\d+", "", line) for page in pages for line in {*page[:2], *page[-2:]})
    for page in pages:
        for n, line in enumerate(page):
            repeats = edges[re.sub(r"\d+", "", line)] > max(2, len(pages) / 2)
            if 2 <= n < len(page) - 2 or not (repeats or _PAGE_NUMBER.fullmatch(line[:40])):
                yield line


def docx(source: Source) -> Document:
    with needs("files", "Reading DOCX"):
        from docx import Document as open_document

    with parsing(source, "DOCX"):
        body = open_document(source.archive(LARGEST_DOCUMENT)).element.body
        # Every run, also those in tables, links and tracked insertions. A text box is stored twice.
        paragraphs = body.xpath(".//w:p[not(ancestor::w:txbxContent)]")
        runs = (
            paragraph.xpath(".//w:r[not(ancestor::w:txbxContent | ancestor::w:moveFrom)]")
            for paragraph in paragraphs
        )
        texts = ["".join(run.text for run in paragraph) for paragraph in runs]
    return _extracted("\n\n".join(filter(str.strip, texts)))


def story(source: Source) -> Document:
    text, *highlights = (part.strip() for part in source.text().split("@highlight"))
    return _extracted(
        text, references=("\n".join(highlights),) * bool(highlights), id=source.label.partition(".story")[0]
    )
