"""The field's own SGML-like formats: LCSTS, Sogou and DUC 2002. None is well-formed, so tags are found by name."""

import re
from collections import defaultdict
from collections.abc import Iterator
from html import unescape
from pathlib import Path
from typing import Any

from zhaiyao.errors import ZhaiyaoError
from zhaiyao.files.corpora.fields import Fields
from zhaiyao.files.corpora.records import Row
from zhaiyao.files.source import LARGEST_DOCUMENT, Source

_OPENS = re.compile(r"\s*<doc(?:\s+id=[\"']?([^\s>\"']*)[^>]*)?>", re.IGNORECASE)
_DUC_TAG = re.compile(r"</?[A-Z][A-Z0-9]*(?: [^<>]*)?>")
_DUC_SUMMARY = re.compile(r"<SUM\b[^<>]*?DOCREF\s*=\s*\"?\s*([^\s\">]+)[^<>]*>", re.IGNORECASE)


def lcsts(source: Source, fields: Fields) -> Iterator[Row]:
    for number, doc_id, block in _blocks(source):
        row = {
            "doc_id": doc_id,
            "raw_text": _first(block, "short_text"),
            "reference_summary": _first(block, "summary"),
        }
        yield number, _checked(source, block, row)


def sogou(source: Source, fields: Fields) -> Iterator[Row]:
    for number, _, block in _blocks(source):
        text = _first(block.replace("\ue40c", "\n"), "content")
        row = {"doc_id": _first(block, "docno"), "raw_text": text, "title": _first(block, "contenttitle")}
        yield number, _checked(source, block, row)


def duc(source: Source, fields: Fields) -> Iterator[Row]:
    for number, _, block in _blocks(source):
        parts = [_duc_text(part) for part in _all(block, "LEADPARA|LP|TEXT")]
        title = " ".join(_DUC_TAG.sub(" ", _first(block, "HEAD|HL|HEADLINE|TI") or "").split())
        row = {
            "doc_id": _first(block, "DOCNO"),
            "raw_text": "\n\n".join(parts) if parts else None,
            "title": title,
        }
        yield number, _checked(source, block, row)


def _duc_text(body: str) -> str:
    """Paragraphs are marked by <P>, an indent or a blank line; every other line break is a wrap."""
    marked = re.search("</?P>", body, re.IGNORECASE)
    paragraphs = re.split(r"(?i)</?P>" if marked else r"\n(?=[ \t]{2,}\S|\t|\s*\n)", body)
    tidied = (" ".join(unescape(_DUC_TAG.sub(" ", paragraph)).split()) for paragraph in paragraphs)
    return "\n\n".join(filter(None, tidied))


def duc_summaries(source: Source, fields: Fields) -> Iterator[Row]:
    """A `perdocs` file, of references or of a system's output. Where a document repeats, the first counts."""
    found: dict[str, str] = {}
    for doc_id, text in _summaries(source):
        found.setdefault(doc_id, text)
    return enumerate(({"doc_id": doc_id, "summary": text} for doc_id, text in found.items()), 1)


def duc_references(files: list[Path]) -> dict[str, list[str]]:
    """From `perdocs` files. A document that stands in two sets gets the references of both."""
    references: dict[str, list[str]] = defaultdict(list)
    for path in files:
        for doc_id, text in _summaries(Source(path)):
            if text and text not in references[doc_id]:
                references[doc_id].append(text)
    return references


def _summaries(source: Source) -> Iterator[tuple[str, str]]:
    _, *parts = _DUC_SUMMARY.split(source.text())
    for doc_id, body in zip(parts[::2], parts[1::2], strict=True):
        yield doc_id, " ".join(unescape(re.split("(?i)</SUM", body)[0]).split())


def _blocks(source: Source) -> Iterator[tuple[int, str | None, str]]:
    """Each <doc>: its line, its id attribute, and all up to the next one."""
    start, doc_id, lines, size = 0, None, list[str](), 0
    for number, line in enumerate(source.lines(), 1):
        if opening := _OPENS.match(line):
            if start:
                yield start, doc_id, "".join(lines)
            start, doc_id, lines, size = number, opening[1], [], 0
        lines.append(line.rstrip("\r\n") + "\n")
        if (size := size + len(line)) > LARGEST_DOCUMENT:
            raise ZhaiyaoError(
                f"{source.name}, line {start}: the record is over {LARGEST_DOCUMENT >> 20} MB."
            )
    if start:
        yield start, doc_id, "".join(lines)


def _all(block: str, names: str) -> Iterator[str]:
    start = None
    for tag in re.finditer(f"<(/?)(?:{names})>", block, re.IGNORECASE):
        if not tag[1]:
            start = tag.end()
        elif start is not None:
            yield block[start : tag.start()]
            start = None


def _first(block: str, names: str) -> str | None:
    return next((part.strip() for part in _all(block, names)), None)


def _checked(source: Source, block: str, row: dict[str, Any]) -> dict[str, Any] | str:
    if row["raw_text"] is None:
        return "the element with the text is missing, or is not closed"
    return source.damage(block) or row | {"extracted": True}
