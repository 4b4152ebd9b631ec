"""From paths to records: the one way in for every command."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from zhaiyao.errors import MissingExtra, ZhaiyaoError
from zhaiyao.files.corpora import json_rows, research, tables
from zhaiyao.files.corpora.fields import FieldError, Fields, Layout
from zhaiyao.files.corpora.records import BadRecord, Place, Record, Row
from zhaiyao.files.documents import READERS
from zhaiyao.files.documents.choice import document_format, opening_of
from zhaiyao.files.paths import files_of
from zhaiyao.files.source import Source

Rows = Callable[[Source, Fields], Iterator[Row]]

CORPORA: dict[str, Rows] = {
    **dict.fromkeys([".jsonl", ".ndjson"], json_rows.json_lines),
    **dict.fromkeys([".csv", ".tsv"], tables.delimited),
    **dict.fromkeys([".xlsx", ".xls", ".ods"], tables.spreadsheet),
    ".json": json_rows.json_document,
    ".parquet": tables.parquet,
    "lcsts": research.lcsts,
    "sogou": research.sogou,
    "duc": research.duc,
    "duc summaries": research.duc_summaries,
}
# How a file starts, where its name does not settle its format.
_OPENINGS = {
    "lcsts": r"(<\w+>\s*)?<doc\s+id=",
    "sogou": r"(<\?xml.*\s*)?(<\w+>\s*)?<doc>\s*<(url|docno)>[^<]*</\w+>\s*<(docno|url|content)",
    "duc": r"(<!DOCTYPE.*\s*)?<DOC>\s*<DOCNO>",
    "duc summaries": r"<SUM\s[^>]*DOCREF",
    ".jsonl": r'\{\s?".*\}\s*\n\s*\{',
    ".json": r'\[\s*\{\s*"|\{\s*"',
}
_FIRST_ROWS = 100  # whose fields are taken to be the file's


def format_of(source: Source) -> str:
    if source.suffix in CORPORA and source.suffix != ".json":
        return source.suffix
    kind = document_format(source)
    if kind != ".txt":
        return kind
    opening = opening_of(source)
    found = (kind for kind, start in _OPENINGS.items() if re.match(start, opening, re.IGNORECASE))
    return next(found, source.suffix if source.suffix == ".json" else ".txt")


class Corpus:
    """Files, folders and globs, read in a fixed order. Iterating gives a Record or a BadRecord for each item."""

    def __init__(self, sources: Sequence[Source], fields: Fields | None = None, alone: bool = True) -> None:
        """`alone` says that the user named one file, rather than a folder or a pattern."""
        self.sources, self.fields, self._alone = sources, fields or Fields(), alone
        self._perdocs = [source.path for source in sources if source.path.name == "perdocs" and not alone]
        self.size = sum(source.size for source in self.sources)
        self._done = 0
        self._current: Source | None = None

    @classmethod
    def open(
        cls,
        paths: Sequence[str | os.PathLike[str]],
        fields: Fields | None = None,
        encoding: str | None = None,
    ) -> "Corpus":
        sources = [Source(file, encoding, label) for path in paths for file, label in _expand(Path(path))]
        return cls(sources, fields, alone=[source.path for source in sources] == [Path(paths[0])])

    @property
    def position(self) -> int:
        return self._done + (self._current.position if self._current else 0)

    @property
    def is_one_document(self) -> bool:
        return self._alone and format_of(self.sources[0]) in READERS

    def __iter__(self) -> Iterator[Record | BadRecord]:
        references, seen = research.duc_references(self._perdocs), set()
        self._done = 0
        for source in self.sources:
            self._current = source
            for record in self._records(source) if source.path not in self._perdocs else ():
                if self._perdocs and isinstance(record, Record):  # DUC repeats some documents
                    if record.doc_id in seen:
                        continue
                    seen.add(record.doc_id)
                    record.references = tuple(references.get(str(record.doc_id), ()))
                yield record
            self._done, self._current = self._done + source.size, None
            vars(source).pop("head", None)

    def strictly(self) -> Iterator[Record]:
        """For a command whose result a missing record would falsify."""
        for record in self:
            if isinstance(record, BadRecord):
                raise ZhaiyaoError(f"{record}.")
            yield record

    def _records(self, source: Source) -> Iterator[Record | BadRecord]:
        """A file that cannot be read, or read to its end, is a bad record unless it is the whole input."""
        line = 0
        try:
            kind = format_of(source)
            if kind in READERS:
                found = READERS[kind](source)
                references = tuple(found.references)
                yield Record(
                    found.id or source.label,
                    found.text,
                    Place(source.name),
                    found.title,
                    references,
                    found.extracted,
                )
                return
            for record in self._parsed(source, CORPORA[kind](source, self.fields)):
                line = record.place.line
                yield record
        except (ZhaiyaoError, OSError) as error:
            if (self._alone and not line) or isinstance(error, MissingExtra):
                raise
            yield BadRecord(Place(source.name, line and line + 1), str(error).rstrip("."))

    def _parsed(self, source: Source, rows: Iterator[Row]) -> Iterator[Record | BadRecord]:
        first = _first_rows(rows, self.fields, source.name)
        layouts: dict[tuple[str, ...], Layout] = {}
        for count, (line, row) in enumerate(chain(first, rows), 1):
            place = Place(source.name, line)
            if isinstance(row, str):
                yield BadRecord(place, row)
                continue
            if (names := tuple(row)) not in layouts:
                layouts[names] = self.fields.layout(names, source.name)
            yield layouts[names].record(row, place, count if self._alone else f"{source.label}:{count}")


def _first_rows(rows: Iterator[Row], fields: Fields, file: str) -> Iterator[Row]:
    """Read until the needed fields have been seen, so that one odd record at the top condemns no file."""
    first, names, lacking = [], dict[str, object](), None
    for line, row in islice(rows, _FIRST_ROWS):
        first.append((line, row))
        if isinstance(row, dict):
            names |= row
            try:
                fields.check(list(names), file)
                return iter(first)
            except FieldError as error:
                lacking = error
    if lacking:
        raise lacking
    return iter(first)


def _expand(path: Path) -> list[tuple[Path, str]]:
    """Each file, with its name as a document's id."""
    files = files_of(path)
    if not path.is_dir():
        if not files:
            raise ZhaiyaoError(f"{path}: no such file.")
        return [(file, file.as_posix()) for file in files]
    if any(file.name == "perdocs" for file in files):  # DUC keeps other kinds of summary beside these
        files = [file for file in files if file.name == "perdocs" or format_of(Source(file)) == "duc"]
    if not files:
        raise ZhaiyaoError(f"The folder {path} has no files.")
    return [(file, file.relative_to(path).as_posix()) for file in files]
