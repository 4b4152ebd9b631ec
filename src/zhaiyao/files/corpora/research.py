"""The field's own SGML-like formats: LCSTS, Sogou and DUC 2002. None is well-formed, so tags are found by name."""

import re
from collections import defaultdict
from collections.abc import Iterator
from html import unescape
from pathlib import Path
from typing import Any

from zhaiyao.files.corpora.fields import Fields
from zhaiyao.files.corpora.records import BadRecord, Place, Row
from zhaiyao.files.source import LARGEST_DOCUMENT, Source

_OPENS = re.compile(r"<doc(?:\s+id\s*=\s*[\"']?([^\s<>\"']*)[^<>]*|\s[^<>]*)?>", re.IGNORECASE)
_CLOSES = re.compile("</doc>", re.IGNORECASE)
_DUC_TAG = re.compile(r"</?[A-Z][A-Z0-9]*(?: [^<>]*)?>")
_DUC_SUMMARY = re.compile(r"<SUM\b[^<>]*?DOCREF\s*=\s*\"?\s*([^\s\">]+)[^<>]*>", re.IGNORECASE)


def lcsts(source: Source, fields: Fields) -> Iterator[Row | BadRecord]:
    for number, doc_id, element in _elements(source):
        row = {
            "doc_id": doc_id,
            "raw_text": _first(element, "short_text"),
            "reference_summary": _first(element, "summary"),
        }
        yield _checked(source, number, element, row)


def sogou(source: Source, fields: Fields) -> Iterator[Row | BadRecord]:
    for number, _, element in _elements(source):
        text = _first(element.replace("\ue40c", "\n"), "content")
        row = {"doc_id": _first(element, "docno"), "raw_text": text, "title": _first(element, "contenttitle")}
        yield _checked(source, number, element, row)


def duc(source: Source, fields: Fields) -> Iterator[Row | BadRecord]:
    for number, _, element in _elements(source):
        parts = [_duc_text(part) for part in _all(element, "LEADPARA|LP|TEXT")]
        title = " ".join(_DUC_TAG.sub(" ", _first(element, "HEAD|HL|HEADLINE|TI") or "").split())
        row = {
            "doc_id": _first(element, "DOCNO"),
            "raw_text": "\n\n".join(parts) if parts else None,
            "title": title,
        }
        yield _checked(source, number, element, row)


def _duc_text(body: str) -> str:
    """Paragraphs are marked by <P>, an indent or a blank line; every other line break is a wrap."""
    marked = re.search("</?P>", body, re.IGNORECASE)
    paragraphs = re.split(r"(?i)</?P>" if marked else r"\n(?=[ \t]{2,}\S|\t|\s*\n)", body)
    tidied = (" ".join(unescape(_DUC_TAG.sub(" ", paragraph)).split()) for paragraph in paragraphs)
    return "\n\n".join(filter(None, tidied))


def duc_summaries(source: Source, fields: Fields) -> Iterator[Row | BadRecord]:
    """A `perdocs` file, of references or of a system's output. Where a document repeats, the first counts."""
    found: dict[str, str] = {}
    for doc_id, text in _summaries(source):
        found.setdefault(doc_id, text)
    for number, (doc_id, text) in enumerate(found.items(), 1):
        yield Row(Place(source.name, number), {"doc_id": doc_id, "summary": text})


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


def _elements(source: Source) -> Iterator[tuple[int, str | None, str]]:
    """Each <doc>: its line, its id attribute, and its text up to the next <doc>, or "" if that is too long."""
    start = size = 0
    doc_id = None
    pieces: list[str] = []
    for number, line in enumerate(source.lines(), 1):
        before, *opened = _OPENS.split(line.rstrip("\r\n") + "\n")
        size += len(before)
        if size <= LARGEST_DOCUMENT:
            pieces.append(before)
        for next_id, piece in zip(opened[::2], opened[1::2], strict=True):
            if start:
                yield start, doc_id, "".join(pieces) if size <= LARGEST_DOCUMENT else ""
            start = number
            doc_id = next_id
            pieces = [piece]
            size = len(piece)
    if start:
        yield start, doc_id, "".join(pieces) if size <= LARGEST_DOCUMENT else ""


def _all(element: str, names: str) -> Iterator[str]:
    start = None
    for tag in re.finditer(f"<(/?)(?:{names})>", element, re.IGNORECASE):
        if not tag[1]:
            start = tag.end()
        elif start is not None:
            yield element[start : tag.start()]
            start = None


def _first(element: str, names: str) -> str | None:
    return next((part.strip() for part in _all(element, names)), None)


def _checked(source: Source, number: int, element: str, values: dict[str, Any]) -> Row | BadRecord:
    place = Place(source.name, number)
    if not element:
        return BadRecord(place, f"the record is empty, or over {LARGEST_DOCUMENT >> 20} MB")
    if problem := source.damage(element):
        return BadRecord(place, problem)
    if values["raw_text"] is None:
        return BadRecord(place, "the element with the text is missing, or is not closed")
    if len(_CLOSES.findall(element)) > 1:
        return BadRecord(place, "this record runs into another, whose <doc> is missing")
    return Row(place, values | {"extracted": True})
