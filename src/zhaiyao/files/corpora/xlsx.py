"""Two things in an xlsx file that calamine does not tell: how far its cells reach, and which show leading zeros."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from xml.parsers import expat
from zipfile import ZipFile

from zhaiyao.errors import ZhaiyaoError
from zhaiyao.files.corpora.records import Place

Paddings = dict[int, dict[int, int]]  # by row and column, from 0: the digits that a cell is padded to

# calamine holds every cell of the rectangle around the filled ones, at 32 bytes each.
_EMPTY_CELLS = 2_000_000
_EMPTY_FOR_EACH_FILLED = 50
_ZEROS = re.compile("00+")


class Survey:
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
        """Refuse a sheet that is mostly a gap, before it is loaded."""
        cells = _Cells(self._digits)
        self._parse(self._sheets.get(place.sheet, ""), cells.visit)
        if cells.area > _EMPTY_CELLS + _EMPTY_FOR_EACH_FILLED * cells.filled:
            raise ZhaiyaoError(
                f"{place} has {cells.filled:,} filled cells that reach row {cells.last_row + 1:,} and column "
                f"{cells.last_column + 1:,}. Delete the stray ones far from the table, or save it as CSV."
            )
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
            parser = expat.ParserCreate()
            parser.StartElementHandler = visit
            with self._archive.open(name) as stream:
                parser.ParseFile(stream)


class _Cells:
    """Takes note of each element of a sheet. A row or a cell with no address follows the one before it."""

    def __init__(self, digits: dict[str, int]) -> None:
        self._digits = digits
        self._row = self._column = -1
        self._style = ""
        self.filled = self.last_row = self.last_column = 0
        self.paddings: Paddings = defaultdict(dict)

    @property
    def area(self) -> int:
        return (self.last_row + 1) * (self.last_column + 1)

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
            self.filled += 1
            self.last_row = max(self.last_row, self._row)
            self.last_column = max(self.last_column, self._column)
            if self._style in self._digits:
                self.paddings[self._row][self._column] = self._digits[self._style]


@cache
def _column_index(letters: str) -> int:
    """A is 0, and AA is 26."""
    return (
        sum((ord(letter) - ord("@")) * 26**power for power, letter in enumerate(reversed(letters.upper())))
        - 1
    )
