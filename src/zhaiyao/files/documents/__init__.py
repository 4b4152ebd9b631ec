"""Files that are one document."""

import os
from collections.abc import Callable
from pathlib import Path

from zhaiyao.document import Document
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.files.documents.formats import OTHER_NAMES, UNSUPPORTED, document_format, refusal
from zhaiyao.files.documents.text import read_markdown_file, read_plain, read_story, read_web_page
from zhaiyao.files.source import Source
from zhaiyao.lazy import deferred
from zhaiyao.markup import parse

__all__ = ["READERS", "SUPPORTED", "read", "read_document"]

Reader = Callable[[Source], Document]


def _refuse(source: Source) -> Document:
    raise refusal(source)


# Every suffix that can be read. MCP's list of files and the page's file picker use it.
SUPPORTED: dict[str, Reader] = {
    ".txt": read_plain,
    ".md": read_markdown_file,
    ".html": read_web_page,
    ".pdf": deferred("files.documents.pdf:read_pdf"),
    ".docx": deferred("files.documents.word:read_docx"),
    ".pptx": deferred("files.documents.slides:read_pptx"),
    ".epub": deferred("files.documents.epub:read_epub"),
    **dict.fromkeys([".srt", ".vtt"], deferred("files.documents.subtitles:read_subtitles")),
    ".story": read_story,
}
SUPPORTED |= {other: SUPPORTED[usual] for other, usual in OTHER_NAMES.items()}
READERS = SUPPORTED | dict.fromkeys(UNSUPPORTED, _refuse)

_TABLES = ".csv .tsv .json .jsonl .ndjson .parquet .xlsx .xlsm .xls .ods".split()
_TEXTS = (".txt", ".md", ".html")


def read(path: str | os.PathLike[str], *, encoding: str | None = None, markup: str | None = None) -> Document:
    """One file as a Document: text, Markdown, a web page, PDF, DOCX, PPTX, EPUB, SRT or VTT.

    encoding    of a text format; by default it is detected
    markup      "text", "html" or "markdown": how to read a text format, whatever the file is called
    """
    if not isinstance(path, str | os.PathLike):
        raise ZhaiyaoError(f"read takes the path of a file, not {type(path).__name__}.")
    try:
        source = Source(Path(path).absolute() if path == "-" else Path(path), encoding)
        if source.suffix in _TABLES:
            raise ZhaiyaoError(f"{source.name} is a table of documents, not one. Use read_corpus.")
        return read_document(source, document_format(source), markup)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise ZhaiyaoError(f"{str(path)[:200]} cannot be read: {reason}.") from None


def read_document(source: Source, suffix: str, markup: str | None) -> Document:
    """`suffix` is a key of READERS. For a text format, the markup that the user names overrides it."""
    if markup is not None and suffix in _TEXTS:
        return parse(source.text(), markup)
    return READERS[suffix](source)
