"""What CSV files and spreadsheets share: finding the header, and naming the cells under it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from zhaiyao.files.corpora.fields import FieldError, Fields, listed
from zhaiyao.files.corpora.records import BadRecord, Place, Row
from zhaiyao.files.corpora.schema import Schema, whole_number
from zhaiyao.files.source import Source

TOP = 30  # rows in which to look for the header
_MOST_TITLES = 4  # rows above a header of one cell; more are probably data
_LONGEST_NAME = 20  # characters in a field's name, in a legend
_TOTAL = re.compile(r"(grand |sub)?totals?|[合总總小]\s*[计計]", re.IGNORECASE)


class Cells(NamedTuple):
    place: Place
    values: Sequence[Any]


def cell_text(value: object) -> str:
    """As a spreadsheet shows it."""
    if isinstance(value, bool):
        return str(value).upper()
    return str(whole_number(value) if isinstance(value, float) else value)


def texts_of(cells: Sequence[object]) -> list[str]:
    return [cell_text(cell).strip() for cell in cells]


def is_filled(cells: Sequence[object]) -> bool:
    return any(not isinstance(cell, str) or cell.strip() for cell in cells)


def width(row: Sequence[str]) -> int:
    """Up to the last cell that is filled."""
    return max((n for n, cell in enumerate(row, 1) if cell), default=0)


def find_header(rows: Sequence[list[str]], fields: Fields) -> int | None:
    """The row that names the needed field and has only titles above it.

    A title may be that very word, so a row of several names comes before a row of one.
    """
    named = [n for n, row in enumerate(rows) if fields.matches(fields.main, row)]
    named.sort(key=lambda n: _filled(rows[n]) == 1)
    return next((n for n in named if _can_be_header(n, rows, fields)), None)


def _can_be_header(at: int, rows: Sequence[list[str]], fields: Fields) -> bool:
    row = rows[at]
    if sum(bool(fields.roles_in([cell])) for cell in row) > 1:  # data seldom holds two names of fields
        return True
    if is_legend(rows[at:], fields):
        return False
    if _filled(row) == 1:
        return at <= _MOST_TITLES and all(_filled(above) <= 1 for above in rows[:at])
    if any(fields.matches(fields.main, above) for above in rows[:at]):  # a title, or the header of one column
        below = rows[at + 1 :]
        if not below or any(len(cells) != len(row) for cells in below):
            return False
    return not any(_filled(above) > 1 and width(above) >= width(row) for above in rows[:at])


def is_legend(rows: Sequence[list[str]], fields: Fields) -> bool:
    """Whether the names of fields run down a column, each beside its description."""
    for column in range(max(map(width, rows), default=0) - 1):
        cells = [row[column] for row in rows if column < len(row)]
        roles = fields.roles_in(cells)
        if fields.main in roles and len(roles) > 1 and max(map(len, cells)) <= _LONGEST_NAME:
            return True
    return False


def _filled(row: Sequence[str]) -> int:
    return sum(map(bool, row))


def no_header(rows: Sequence[list[str]], fields: Fields, file: str) -> FieldError:
    """The error, with the names in the row that is most like a header."""
    names = max(rows[:5], key=width)
    try:
        fields.check(names, file)
    except FieldError as error:
        return error
    return FieldError(f"{file} has no header that names the {fields.main}. {listed(names)}")


def table(lines: Iterable[Cells | BadRecord], fields: Fields, source: Source) -> Iterator[Row | BadRecord]:
    file = source.name
    filled = (line for line in lines if isinstance(line, BadRecord) or is_filled(line.values))
    top = list(islice(filled, TOP))
    texts = [texts_of(line.values) if isinstance(line, Cells) else [] for line in top]
    at = find_header(texts, fields)
    if at is None:
        if top and isinstance(top[0], BadRecord):
            raise FieldError(f"{top[0]}.")
        if top:
            raise no_header(texts, fields, file)
        return
    header = texts[at]
    fields.check(header, file)
    schema = Schema(fields, header, file)  # two columns of one name are ambiguous too
    names = _distinct(header)
    for line in chain(top[at + 1 :], filled):
        if isinstance(line, BadRecord):
            yield line
        elif is_filled(line.values[len(names) :]):
            counts = f"{len(line.values)} cells under a header of {len(names)}"
            yield BadRecord(line.place, f"{counts}; a separator in the text needs quotes")
        elif not _repeats(header, line.values):
            values = {name: cell for name, cell in zip(names, line.values, strict=False) if name}
            for name in schema.with_roles.intersection(values):
                values[name] = cell_text(values[name])
            if _is_total(values, schema):
                source.warn(f"line {line.place.line} is left out as a total")
            else:
                yield Row(line.place, values)


def _is_total(values: dict[str, Any], schema: Schema) -> bool:
    if values.get(schema.main or ""):
        return False
    label = next((cell for cell in values.values() if cell), "")
    return isinstance(label, str) and _TOTAL.fullmatch(label.strip(" :：")) is not None


def _repeats(header: list[str], cells: Sequence[object]) -> bool:
    """A header comes again where files were joined, perhaps after a byte-order mark."""
    return len(cells) == len(header) and all(
        isinstance(cell, str) and cell.lstrip("\ufeff").strip() == name
        for name, cell in zip(header, cells, strict=True)
    )


def _distinct(header: list[str]) -> list[str]:
    """A name that comes again is numbered, so that no column hides another."""
    in_header = set(header)
    counts = Counter[str]()
    distinct = []
    for name in header:
        counts[name] += 1
        if not name or counts[name] == 1:
            distinct.append(name)
            continue
        while f"{name} ({counts[name]})" in in_header:
            counts[name] += 1
        distinct.append(f"{name} ({counts[name]})")
    return distinct
