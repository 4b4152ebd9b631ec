"""Which format a file is in, and what reads it."""

import re
from collections.abc import Callable, Iterator

from zhaiyao.files.corpora import research
from zhaiyao.files.corpora.fields import Fields
from zhaiyao.files.corpora.records import BadRecord, Row
from zhaiyao.files.documents.formats import document_format, opening_of
from zhaiyao.files.source import Source
from zhaiyao.lazy import deferred

CORPORA: dict[str, Callable[[Source, Fields], Iterator[Row | BadRecord]]] = {
    **dict.fromkeys([".jsonl", ".ndjson"], deferred("files.corpora.json_rows:json_lines")),
    **dict.fromkeys([".csv", ".tsv"], deferred("files.corpora.delimited:delimited")),
    **dict.fromkeys([".xlsx", ".xlsm", ".xls", ".ods"], deferred("files.corpora.spreadsheets:spreadsheet")),
    ".json": deferred("files.corpora.json_rows:json_document"),
    ".parquet": deferred("files.corpora.parquet:parquet"),
    "lcsts": research.lcsts,
    "sogou": research.sogou,
    "duc": research.duc,
    "duc summaries": research.duc_summaries,
}
_PROLOGUE = r"(<\?xml[^>]*>\s*|<!DOCTYPE[^>]*>\s*|<!--.*?-->\s*){0,5}(<\w+>\s*)?"
# How a file starts, where its name does not settle its format.
_OPENINGS = {
    "lcsts": _PROLOGUE + r"<doc\s+id\s*=",
    "sogou": _PROLOGUE + r"<doc>\s*<(url|docno)>[^<]*</\w+>\s*<(docno|url|content)",
    "duc": _PROLOGUE + r"<DOC>\s*<DOCNO>",
    "duc summaries": r"<SUM\s[^>]*DOCREF",
    ".jsonl": r'\{\s?"[^\r\n]*\}[ \t]*[\r\n]\s*\{',
    ".json": r'\[\s*\{\s*"|\{\s*"',
}
_ONE_JSON_VALUE = re.compile(r'\[\s*\{\s*"|\{[ \t]*[\r\n]\s*"')


def format_of(source: Source) -> str:
    """A key of CORPORA or of READERS."""
    if source.suffix == ".jsonl" and _ONE_JSON_VALUE.match(opening_of(source)):
        return ".json"
    if source.suffix in CORPORA and source.suffix != ".json":
        return source.suffix
    kind = document_format(source)
    if kind != ".txt":
        return kind
    opening = opening_of(source)
    found = (kind for kind, start in _OPENINGS.items() if re.match(start, opening, re.IGNORECASE))
    return next(found, ".json" if source.suffix == ".json" else ".txt")
