"""Two things in a workbook that calamine does not tell: how far its cells reach, and which show leading zeros."""

import re
import struct
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import IO
from xml.parsers import expat
from zipfile import ZipFile

from zhaiyao.errors import ZhaiyaoError, needs
from zhaiyao.files.corpora.records import Place

Paddings = dict[int, dict[int, int]]  # by row and column, from 0: the digits that a cell is padded to

# calamine holds every cell of the rectangle around the filled ones, at 32 bytes each.
_EMPTY_CELLS = 2_000_000
_EMPTY_FOR_EACH_FILLED = 50
_ZEROS = re.compile("00+")

# Kinds of record in an xls file. That of a cell opens with its row and column; a run ends with its last column.
_XLS_SHEET = 0x0809
_XLS_PASSWORD = 0x002F
_XLS_RUN_OF_NUMBERS = 0x00BD
_XLS_CELLS = {0x0006, 0x00D6, 0x00FD, 0x0203, 0x0204, 0x0205, 0x027E, _XLS_RUN_OF_NUMBERS}


class _Extent:
    """The rectangle around a sheet's filled cells."""

    def __init__(self) -> None:
        self._filled = self._rows = self._columns = 0

    def add(self, rows: int, columns: int, count: int = 1) -> None:
        """Filled cells, by the row and column of the last, from 1."""
        self._filled += count
        self._rows = max(self._rows, rows)
        self._columns = max(self._columns, columns)

    def check(self, place: Place) -> None:
        """Refuse a sheet that is mostly a gap, before it is loaded."""
        if self._rows * self._columns > _EMPTY_CELLS + _EMPTY_FOR_EACH_FILLED * self._filled:
            raise ZhaiyaoError(
                f"{place} has {self._filled:,} filled cells that reach row {self._rows:,} and column "
                f"{self._columns:,}. Delete the stray ones far from the table, or save it as CSV."
            )


def _parse(archive: ZipFile, part: str, visit: Callable[[str, dict[str, str]], None]) -> None:
    parser = expat.ParserCreate()
    parser.StartElementHandler = visit
    with archive.open(part) as stream:
        parser.ParseFile(stream)


def check_xls(data: IO[bytes], file: str) -> None:
    """As for ods, every sheet is checked. Any other kind of file is left for calamine to name."""
    with needs("files", "Reading an xls file"):
        import olefile

    if not olefile.isOleFile(data):
        return
    container = olefile.OleFileIO(data)
    records = b"".join(
        container.openstream(name).read() for name in ("Workbook", "Book") if container.exists(name)
    )
    extents = [_Extent()]
    end = 0
    while end + 4 <= len(records):
        kind, size = struct.unpack_from("<HH", records, end)
        start = end + 4
        end = start + size
        if kind == _XLS_PASSWORD:
            return
        if kind == _XLS_SHEET:
            extents.append(_Extent())
        elif kind in _XLS_CELLS:
            row, column = struct.unpack_from("<HH", records, start)
            (last,) = struct.unpack_from("<H", records, end - 2) if kind == _XLS_RUN_OF_NUMBERS else (column,)
            extents[-1].add(row + 1, last + 1, max(last - column, 0) + 1)
    for extent in extents:
        extent.check(Place(file))


def check_ods(archive: ZipFile, file: str) -> None:
    """Every sheet is checked, because calamine loads them all at once."""
    extents: dict[str, _Extent] = {}
    extent = _Extent()
    rows = columns = 0

    def visit(tag: str, attributes: dict[str, str]) -> None:
        nonlocal extent, rows, columns
        if tag == "table:table":
            extent = extents.setdefault(attributes.get("table:name", ""), _Extent())
            rows = 0
        elif tag == "table:table-row":
            rows += int(attributes.get("table:number-rows-repeated", 1))
            columns = 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            columns += int(attributes.get("table:number-columns-repeated", 1))
            if "office:value-type" in attributes or "table:formula" in attributes:
                extent.add(rows, columns)

    _parse(archive, "content.xml", visit)
    for name, found in extents.items():
        found.check(Place(file, sheet=name))


class XlsxSurvey:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._parts = {name.lower(): name for name in archive.namelist()}
        targets = {
            link["Id"]: link["Target"].removeprefix("/").removeprefix("xl/")
            for tag, link in self._elements("_rels/workbook.xml.rels")
            if tag == "Relationship"
        }
        self._sheets = {
            sheet["name"]: targets.get(value, "")
            for tag, sheet in self._elements("workbook.xml")
            for attribute, value in sheet.items()
            if tag == "sheet" and attribute.endswith(":id")
        }
        self._digits = self._padded_styles()

    def check(self, place: Place) -> Paddings:
        """Refuse a sheet with a far cell, and find the cells of any other that are padded with zeros."""
        cells = _Cells(self._digits)
        self._parse(self._sheets.get(place.sheet, ""), cells.visit)
        cells.extent.check(place)
        return cells.paddings

    def _padded_styles(self) -> dict[str, int]:
        """The digits that each style with a format such as 00000 shows."""
        elements = self._elements("styles.xml")
        codes = {
            item.get("numFmtId"): item.get("formatCode", "") for tag, item in elements if tag == "numFmt"
        }
        start = next((n for n, (tag, _) in enumerate(elements) if tag == "cellXfs"), len(elements))
        formats = [codes.get(item.get("numFmtId"), "") for tag, item in elements[start:] if tag == "xf"]
        return {str(style): len(code) for style, code in enumerate(formats) if _ZEROS.fullmatch(code)}

    def _elements(self, part: str) -> list[tuple[str, dict[str, str]]]:
        found = []
        self._parse(part, lambda tag, attributes: found.append((tag.rpartition(":")[2], attributes)))
        return found

    def _parse(self, part: str, visit: Callable[[str, dict[str, str]], None]) -> None:
        if name := self._parts.get(f"xl/{part}".lower()):
            _parse(self._archive, name, visit)


class _Cells:
    """Takes note of each element of a sheet. A row or a cell with no address follows the one before it."""

    def __init__(self, digits: dict[str, int]) -> None:
        self._digits = digits
        self._row = self._column = -1
        self._style = ""
        self.extent = _Extent()
        self.paddings: Paddings = defaultdict(dict)

    def visit(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if tag == "row":
            self._row = int(attributes.get("r", self._row + 2)) - 1
            self._column = -1
        elif tag == "c":
            self._style = attributes.get("s", "")
            self._column += 1
            if address := attributes.get("r"):
                letters = address.rstrip("0123456789")
                self._column = _column_index(letters)
                self._row = int(address[len(letters) :]) - 1
        elif tag in ("v", "is"):
            self.extent.add(self._row + 1, self._column + 1)
            if self._style in self._digits:
                self.paddings[self._row][self._column] = self._digits[self._style]


@cache
def _column_index(letters: str) -> int:
    """A is 0, and AA is 26."""
    number = 0
    for letter in letters.upper():
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1
