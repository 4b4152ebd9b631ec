"""CSV and TSV. The csv module reads them; this module finds the separator, and whether quotes mean anything."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from zhaiyao.document import LONGEST_TEXT
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.files.corpora.fields import Fields
from zhaiyao.files.corpora.records import BadRecord, Place, Row
from zhaiyao.files.corpora.tables import TOP, Cells, find_header, is_filled, table, texts_of
from zhaiyao.files.output import unguarded
from zhaiyao.files.source import Source

_SEPARATORS = ",\t;|，"
_NO_SEPARATOR = "\udfff"  # for one column; no decoder gives this character
_FENCE = re.compile(r"```\w*\s*")  # around a table that was copied from a chat
_QUOTE_SAMPLE = 100_000  # records that show how a file uses quotation marks


class Dialect(NamedTuple):
    separator: str
    columns: int
    header_line: int = 1
    spaced: bool = False  # a space follows each separator, and is no part of the cell


class Parsed(NamedTuple):
    """One record as the csv module reads it."""

    number: int  # of its first line
    lines: list[str]
    cells: list[str] | csv.Error


def delimited(source: Source, fields: Fields) -> Iterator[Row | BadRecord]:
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_TEXT))
    dialect = _dialect(source, fields)
    # CSV has a standard for quotes. Tab-separated files and plain lists are as often written with none.
    is_quoted = dialect.separator not in ("\t", _NO_SEPARATOR) or _uses_quotes(source, dialect)
    lines = _cells(source, (_quoted if is_quoted else _unquoted)(source.lines(), dialect))
    if fields.main == "candidate":  # in summaries that we wrote, a text like a formula has a leading '
        lines = map(_unguarded, lines)
    return table(lines, fields, source)


def _dialect(source: Source, fields: Fields) -> Dialect:
    """The separator is the one under which a header of several cells first appears."""
    numbered = (
        (n, line[:5000]) for n, line in enumerate(source.lines(), 1) if line.strip(f"{_SEPARATORS} \r\n")
    )
    top = list(islice(numbered, TOP))
    found = []
    for separator in _SEPARATORS:
        rows = [next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for _, line in top]
        at = find_header([texts_of(row) for row in rows], fields)
        if at is not None:
            number, line = top[at]
            spaced = separator != "\t" and line.count(separator) == line.count(f"{separator} ")
            found.append(Dialect(separator, len(rows[at]), number, spaced))
    if not found:  # there will be an error, which lists the columns
        return Dialect(_likely_separator([line for _, line in top]), 0)
    best = max(found, key=lambda dialect: (dialect.columns > 1, -dialect.header_line, dialect.columns))
    return best if best.columns > 1 else Dialect(_NO_SEPARATOR, 1, best.header_line)


def _likely_separator(lines: list[str]) -> str:
    """By the first line, or by the next few if that is a title. In those, a full-width comma is prose."""
    first = "".join(lines[:1])
    below = "".join(lines[1:5]).replace("，", "")
    return max(_SEPARATORS, key=lambda separator: (first.count(separator), below.count(separator)))


def _quoted(lines: Iterable[str], dialect: Dialect) -> Iterator[Parsed]:
    taken: list[str] = []

    def feed() -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line

    reader = csv.reader(feed(), delimiter=dialect.separator, strict=True, skipinitialspace=dialect.spaced)
    while True:
        try:
            cells: list[str] | csv.Error = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            cells = error
        yield Parsed(reader.line_num - len(taken) + 1, taken.copy(), cells)
        taken.clear()


def _unquoted(lines: Iterable[str], dialect: Dialect) -> Iterator[Parsed]:
    for number, line in enumerate(lines, 1):
        yield Parsed(number, [line], line.rstrip("\r\n").split(dialect.separator))


def _uses_quotes(source: Source, dialect: Dialect) -> bool:
    """Whether the rows are more regular with quotation marks as CSV has them than with the marks as text."""
    faults_if_quoted = faults_if_text = 0
    merged = None  # the first record that is several lines, each of which could be a row
    for record in islice(_quoted(source.lines(), dialect), _QUOTE_SAMPLE):
        if record.number < dialect.header_line or not any('"' in line for line in record.lines):
            continue
        rows = [line.split(dialect.separator) for line in record.lines]
        irregular = sum(len(row) != dialect.columns for row in rows)
        if isinstance(record.cells, csv.Error):
            faults_if_quoted += len(rows)
        elif irregular:
            faults_if_text += irregular
        elif any(_in_quotes(cell) in "".join(record.lines) for cell in record.cells if '"' in cell):
            faults_if_text += 1  # a mark that is doubled inside quotes
        elif len(rows) > 1:
            merged = merged or record
        else:  # a writer that quotes would have quoted any cell that holds a mark
            faults_if_quoted += any('"' in cell and not cell.startswith('"') for cell in rows[0])
    if faults_if_quoted != faults_if_text or not merged:
        return faults_if_quoted <= faults_if_text
    if dialect.columns == 1 and source.suffix != ".csv":
        raise ZhaiyaoError(
            f"{Place(source.name, merged.number)}: quotation marks enclose {len(merged.lines)} lines, which "
            "could be one text or several. If they are one, name the file .csv. If not, add a column of ids."
        )
    return dialect.columns == 1


def _in_quotes(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"'


def _cells(source: Source, records: Iterable[Parsed]) -> Iterator[Cells | BadRecord]:
    for number, lines, cells in records:
        if isinstance(cells, csv.Error):
            yield from _lines_of_broken_cell(source, number, lines, cells)
        elif problem := source.damage("".join(lines)):
            yield BadRecord(Place(source.name, number), problem)
        elif is_filled(cells) and not _FENCE.fullmatch(lines[0]):
            yield Cells(Place(source.name, number), cells)


def _lines_of_broken_cell(
    source: Source, first: int, lines: list[str], error: csv.Error
) -> Iterator[BadRecord]:
    """Any of the lines that a broken cell ran over may be a record, so each is reported."""
    if "field limit" in str(error):
        problem = f"the cell that opens on line {first} is over {LONGEST_TEXT:,} characters, or is not closed"
    else:
        problem = (
            f'a quoted cell that opens on line {first} is not closed properly; write "" for a " inside it'
        )
    for number, line in enumerate(lines, first):
        if line.strip():
            yield BadRecord(Place(source.name, number), problem)


def _unguarded(line: Cells | BadRecord) -> Cells | BadRecord:
    return line if isinstance(line, BadRecord) else Cells(line.place, list(map(unguarded, line.values)))
