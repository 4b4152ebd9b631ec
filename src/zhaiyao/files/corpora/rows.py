"""From the rows of one file to its records: checking their fields, and making up the ids that are missing."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice

from zhaiyao.errors import ZhaiyaoError
from zhaiyao.files.corpora.fields import FieldError, Fields, listed
from zhaiyao.files.corpora.records import AnyRecord, BadRecord, Place, Row
from zhaiyao.files.corpora.schema import Schema
from zhaiyao.files.source import LARGEST_DOCUMENT, Source

_FIRST_ROWS = 200  # whose fields are taken to be the file's, so that one odd record condemns no file
_MOST_SCHEMAS = 1000

# An item that has been found but not parsed. Parsing a PDF or markup is slow, and a resumed run can skip it.
Pending = Callable[[], AnyRecord]


def ready(item: AnyRecord) -> Pending:
    return lambda: item


def pending_records(
    rows: Iterator[Row | BadRecord], source: Source, fields: Fields, is_one_file: bool
) -> Iterator[tuple[Place, Pending]]:
    """`is_one_file` says that this file is the whole corpus."""
    first, failure = _first_rows(rows)
    names = list(dict.fromkeys(name for row in first if isinstance(row, Row) for name in row.values))
    records = _Records(source, fields, names, is_one_file)
    for row in chain(first, rows):
        yield row.place, records.pending(row)
    if failure:
        raise failure


class _Records:
    """Gives the rows of one file their schemas and their ids."""

    def __init__(self, source: Source, fields: Fields, names: list[str], is_one_file: bool) -> None:
        if names:
            fields.check(names, source.name)
            if is_one_file and (missing := fields.missing_to_keep(names)):
                raise FieldError(f"{source.name} has no field {missing[0]!r} to keep. {listed(names)}")
        self._source = source
        self._fields = fields
        self._schemas: dict[tuple[str, ...], Schema] = {}
        self._count = 0
        # A bare number serves as an id only where no other record can have it.
        self._uses_bare_numbers = is_one_file and not fields.matches("id", names)
        self._last_number = 0

    def pending(self, row: Row | BadRecord) -> Pending:
        self._count += 1
        if isinstance(row, BadRecord):
            return ready(row)
        try:
            schema = self._schema(tuple(row.values))
        except FieldError as error:
            if not self._schemas:  # the doubt is about the file, and not about one odd record
                raise
            return ready(BadRecord(row.place, str(error).rstrip(".")))
        own_id = schema.own_id(row)
        if own_id is None and self._uses_bare_numbers:
            self._last_number = self._count
            return partial(schema.record, row, self._count, False)
        if own_id is None:
            return partial(schema.record, row, f"{self._source.label}:{self._count}", False)
        self._uses_bare_numbers = False
        if self._last_number and self._is_taken(str(own_id)):
            problem = f"its id {own_id} was given to an earlier record that has none"
            return ready(BadRecord(row.place, problem))
        return partial(schema.record, row, own_id, True)

    def _is_taken(self, doc_id: str) -> bool:
        return re.fullmatch("[1-9][0-9]{0,17}", doc_id) is not None and int(doc_id) <= self._last_number

    def _schema(self, names: tuple[str, ...]) -> Schema:
        if names not in self._schemas:
            # Made before the clearing, because to `pending` an error with no schemas is about the whole file.
            schema = Schema(self._fields, names, self._source.name)
            if len(self._schemas) == _MOST_SCHEMAS:
                self._schemas.clear()
            self._schemas[names] = schema
        return self._schemas[names]


def _first_rows(rows: Iterator[Row | BadRecord]) -> tuple[list[Row | BadRecord], ZhaiyaoError | None]:
    """With the failure that cut them short, which has to wait until they have been passed on."""
    first: list[Row | BadRecord] = []
    size = 0
    try:
        for row in islice(rows, _FIRST_ROWS):
            first.append(row)
            if isinstance(row, Row):
                size += sum(len(value) for value in row.values.values() if isinstance(value, str))
            if size > LARGEST_DOCUMENT:
                break
    except ZhaiyaoError as error:
        return first, error
    return first, None
