"""Summaries as a workbook. Text stays text, and what a cell or a sheet cannot hold goes on in the next."""

from collections.abc import Iterator
from datetime import date, datetime, time
from decimal import Decimal
from pathlib import Path
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from zhaiyao.errors import ZhaiyaoError
from zhaiyao.files.writers.flat import cells_of, in_order
from zhaiyao.files.writers.spool import Spool, as_text

LONGEST_CELL = 32_767  # UTF-16 units
MOST_ROWS = 1_048_575  # under the header
_MOST_COLUMNS = 16_384
_EXACT_DIGITS = 15
_EARLIEST_YEAR = 1901  # Excel has no dates before 1900, and miscounts that year


def write(spool: Spool, output: Path) -> None:
    widths = _widths(spool)
    if sum(widths.values()) > _MOST_COLUMNS:
        raise ZhaiyaoError(
            f"A sheet cannot have over {_MOST_COLUMNS:,} columns. Keep fewer, or write .jsonl."
        )
    options = {"constant_memory": True, "use_zip64": True, "tmpdir": output.parent}
    try:
        with Workbook(output, options) as book:
            sheets = _Sheets(book, widths)
            for row in spool:
                sheets.add(cells_of(row))
    except FileCreateError as error:
        raise error.args[0] from None  # the OSError


def _widths(spool: Spool) -> dict[str, int]:
    """How many cells each column needs for its longest value."""
    widths: dict[str, int] = {}
    for row in spool:
        for name, value in cells_of(row).items():
            widths[name] = max(widths.get(name, 1), len(_cells(value)))
    return {name: widths[name] for name in in_order(widths)}


def _cells(value: object) -> list[Any]:
    if value is None:
        return []
    if _is_native(value):
        return [value]
    return list(_pieces(value if isinstance(value, str) else as_text(value)))


def _is_native(value: object) -> bool:
    """Whether Excel has a type that holds the value exactly."""
    if isinstance(value, int | Decimal):
        return len(Decimal(value).as_tuple().digits) <= _EXACT_DIGITS
    if isinstance(value, date):
        return value.year >= _EARLIEST_YEAR and getattr(value, "tzinfo", None) is None
    return isinstance(value, float) or (isinstance(value, time) and value.tzinfo is None)


def _pieces(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        units = text[start : start + LONGEST_CELL].encode("utf-16-le")[: 2 * LONGEST_CELL]
        piece = units.decode("utf-16-le", "ignore")  # an emoji is two units, and is never cut in half
        yield piece
        start += len(piece)


class _Sheets:
    def __init__(self, book: Workbook, widths: dict[str, int]) -> None:
        self._book = book
        self._header: list[str] = []
        self._columns: dict[str, int] = {}
        for name, width in widths.items():
            self._columns[name] = len(self._header)
            self._header += [name, *(f"{name} (continued {n})" for n in range(1, width))]
        self._text = book.add_format({"num_format": "@"})  # so that editing a cell does not make it a formula
        self._plain = book.add_format()
        self._bold = book.add_format({"bold": True})
        self._dates = {
            kind: book.add_format({"num_format": code})
            for kind, code in ((datetime, "yyyy-mm-dd hh:mm:ss"), (date, "yyyy-mm-dd"), (time, "hh:mm:ss"))
        }
        self._start_sheet()

    def add(self, cells: dict[str, Any]) -> None:
        if self._row == MOST_ROWS:
            self._start_sheet()
        self._row += 1
        for name, value in cells.items():
            for column, cell in enumerate(_cells(value), self._columns[name]):
                if isinstance(cell, str):
                    self._write_text(column, cell, self._text)
                else:
                    self._sheet.write(self._row, column, cell, self._dates.get(type(cell)))

    def _start_sheet(self) -> None:
        count = len(self._book.worksheets())
        self._sheet = self._book.add_worksheet(f"summaries {count + 1}" if count else "summaries")
        self._sheet.freeze_panes(1, 0)
        self._sheet.set_column(0, len(self._header) - 1, 18)
        self._sheet.set_column(self._columns["summary"], self._columns["summary"], 100)
        self._row = 0
        for column, name in enumerate(self._header):
            self._write_text(column, name, self._bold)

    def _write_text(self, column: int, text: str, style: Any) -> None:
        if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for XML of its own
            self._sheet.write_rich_string(self._row, column, text[:1], self._plain, text[1:], style)
        else:
            self._sheet.write_string(self._row, column, text, style)
