"""From paths to records: the one way in for every command."""

import os
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

from zhaiyao.errors import MissingExtra, ZhaiyaoError
from zhaiyao.files.corpora import research
from zhaiyao.files.corpora.fields import FieldError, Fields
from zhaiyao.files.corpora.formats import CORPORA, format_of
from zhaiyao.files.corpora.records import AnyRecord, BadRecord, Place, Record
from zhaiyao.files.corpora.rows import Pending, pending_records, ready
from zhaiyao.files.documents import READERS, read_document
from zhaiyao.files.paths import PathLike, files_of
from zhaiyao.files.source import Source
from zhaiyao.markup import parse


class Corpus:
    """Files, folders and globs, read in a fixed order. Iterating gives a Record or a BadRecord for each item."""

    def __init__(
        self, sources: Sequence[Source], fields: Fields | None = None, is_one_file: bool = True
    ) -> None:
        """`is_one_file` says that the user named one file, rather than several, a folder or a pattern."""
        self.sources = sources
        self.fields = fields or Fields()
        self.size = sum(source.size for source in sources)
        self._is_one_file = is_one_file
        self._perdocs = [
            source.path for source in sources if source.path.name == "perdocs" and not is_one_file
        ]
        self._done = 0
        self._current: Source | None = None
        self._format: str | None = None  # of the current source
        parse("", self.fields.markup)  # an unknown markup is the caller's mistake, and not each record's

    @classmethod
    def open(
        cls, paths: Sequence[PathLike], fields: Fields | None = None, encoding: str | None = None
    ) -> "Corpus":
        if not paths:
            raise ZhaiyaoError("Name at least one file, folder or pattern to read.")
        sources = []
        for path in map(Path, paths):
            for file in _corpus_files(path):
                # Names inside one folder are distinct. Those from several folders need the folder's too.
                name = file.relative_to(path) if len(paths) == 1 and path.is_dir() else file
                sources.append(Source(file, encoding, label=name.as_posix()))
        return cls(sources, fields, is_one_file=[source.path for source in sources] == [Path(paths[0])])

    @property
    def position(self) -> int:
        """How many bytes have been read."""
        return self._done + (self._current.position if self._current else 0)

    @property
    def is_one_document(self) -> bool:
        return self._is_one_file and format_of(self.sources[0]) in READERS

    def __iter__(self) -> Iterator[AnyRecord]:
        return self.after(0)

    def after(self, count: int) -> Iterator[AnyRecord]:
        """The items after the first `count`."""
        if self._perdocs:
            return islice(self._with_duc_references(), count, None)
        return (read() for read in islice(self._pending(), count, None))

    def strictly(self) -> Iterator[Record]:
        """The records. A bad one raises, for a command whose result would be wrong without it."""
        for record in self:
            if isinstance(record, BadRecord):
                raise ZhaiyaoError(f"{record}.")
            yield record

    def _with_duc_references(self) -> Iterator[AnyRecord]:
        references = research.duc_references(self._perdocs)
        seen = set()
        for read in self._pending():
            if isinstance(item := read(), Record) and self._format == "duc":
                if item.doc_id in seen:  # DUC repeats some documents
                    continue
                seen.add(item.doc_id)
                item.document.references = tuple(references.get(str(item.doc_id), ()))
            yield item

    def _pending(self) -> Iterator[Pending]:
        self._done = 0
        for source in self.sources:
            self._current = source
            if source.path not in self._perdocs:
                yield from self._pending_in(source)
            self._current = None
            self._done += source.size
            source.forget_head()

    def _pending_in(self, source: Source) -> Iterator[Pending]:
        last = None
        try:
            kind = self._format = format_of(source)
            if kind in READERS:
                yield partial(self._whole_file, source, kind)
                return
            rows = CORPORA[kind](source, self.fields)
            for place, pending in pending_records(rows, source, self.fields, self._is_one_file):
                last = place
                yield pending
        except (ZhaiyaoError, OSError) as error:
            if last and isinstance(error, FieldError):  # the rest is sound, and must not be dropped
                raise
            yield ready(self._failure(source, error, last))

    def _whole_file(self, source: Source, kind: str) -> AnyRecord:
        try:
            document = read_document(source, kind, self.fields.markup)
        except (ZhaiyaoError, OSError) as error:
            return self._failure(source, error)
        document.id = document.id or source.label
        return Record(document, Place(source.name))

    def _failure(self, source: Source, error: Exception, last: Place | None = None) -> BadRecord:
        """A file that cannot be read, or read to its end, is a bad record unless it is the whole input."""
        if isinstance(error, MissingExtra) or (self._is_one_file and not last):
            raise error
        if last is None:
            return BadRecord(Place(source.name), str(error).rstrip("."))
        return BadRecord(
            Place(last.file, last.line + 1, last.sheet), f"{error} Nothing from here on was read"
        )


def _corpus_files(path: Path) -> list[Path]:
    files = files_of(path)
    if path.is_dir() and any(file.name == "perdocs" for file in files):
        files = _without_other_duc_summaries(files)
    if not files:
        raise ZhaiyaoError(f"The folder {path} has no files." if path.is_dir() else f"{path}: no such file.")
    return files


def _without_other_duc_summaries(files: list[Path]) -> list[Path]:
    """DUC has other summaries beside those in `perdocs`. Files outside its own folder are not its."""
    wanted = {file for file in files if file.name == "perdocs" or format_of(Source(file)) == "duc"}
    duc_folder = os.path.commonpath([file.parent for file in wanted])
    return [file for file in files if file in wanted or not file.is_relative_to(duc_folder)]
