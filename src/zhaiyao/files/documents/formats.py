"""Files that are one document: text, Markdown, a web page, PDF, DOCX and a CNN/Daily Mail story."""

import re
import threading
import warnings
from collections import Counter
from collections.abc import Iterable
from typing import Any

from zhaiyao.document import Document
from zhaiyao.errors import ZhaiyaoError, needs
from zhaiyao.files.source import LARGEST_DOCUMENT, Source, parsing
from zhaiyao.markup import parse
from zhaiyao.markup.html import parse_html, text_of_html

_PAGE_FOOT = re.compile(
    "推荐新闻|举报(电话|邮箱)|版权所有|二维码|返回.{0,8}首页>*$|Copyright|All Rights Reserved", re.IGNORECASE
)
_PAGE_NUMBER = re.compile(
    r"\W*(第|Page)?\s*\d+\s*(页|頁)?\s*([/,，]|of)?\s*(共?\s*\d+\s*页?)?\W*", re.IGNORECASE
)
_PDFIUM = threading.Lock()  # it serves one thread at a time


def _extracted(text: str, title: str | None = None, **more: Any) -> Document:
    return Document(text, title, extracted=True, **more)


def plain(source: Source) -> Document:
    return parse(source.text())


def markdown(source: Source) -> Document:
    from markdown_it import MarkdownIt

    body = re.sub(r"\A---\r?\n(?:.*\n){0,100}?---\r?\n", "", source.text())  # front matter
    tree = parse_html(MarkdownIt("commonmark").enable("table").render(body))
    tree.strip_tags(["pre"])
    heading = tree.css_first("h1")
    title = heading.text() if heading else None
    return _extracted(text_of_html(tree), title)


def web_page(source: Source) -> Document:
    """The article, not its menus. A page in which none is found is taken whole."""
    with (
        needs("files", "Reading a web page"),
        warnings.catch_warnings(action="ignore"),
    ):  # about its downloader
        import trafilatura

    tree = parse_html(source.text())
    headings = [node.text().strip() for node in tree.css("h1,h2")]
    caption = node.text().strip() if (node := tree.css_first("title")) else ""
    title = max((heading for heading in headings if heading and heading in caption), key=len, default=caption)
    tree.strip_tags(["img", "script", "style", "nav", "footer"])
    for block in tree.css("div"):  # trafilatura would drop the text that follows an empty block
        if block.child is None:
            block.replace_with(tree.create_node("br"))
    with parsing(source, "a web page"):
        article = trafilatura.extract(tree.html or "", include_comments=False, favor_precision=True)
    lines = [line.strip() for line in (article or text_of_html(tree)).splitlines() if line.strip()]
    while len(lines) > 1 and len(lines[-1]) < 60 and _PAGE_FOOT.search(lines[-1]):
        lines.pop()
    return _extracted("\n\n".join(lines), title)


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
