"""Workbooks: xlsx, xls and ods."""

import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from zhaiyao.errors import needs
from zhaiyao.files.corpora.fields import Fields
from zhaiyao.files.corpora.records import BadRecord, Place, Row
from zhaiyao.files.corpora.survey import Paddings, XlsxSurvey, check_ods, check_xls
from zhaiyao.files.corpora.tables import (
    TOP,
    Cells,
    find_header,
    is_filled,
    is_legend,
    no_header,
    table,
    texts_of,
    width,
)
from zhaiyao.files.source import LARGEST_UNSTREAMED, Source, parsing


class Sheet(NamedTuple):
    place: Place
    grid: Any  # calamine's sheet
    paddings: Paddings

    def rows(self) -> Iterator[Cells]:
        """Those that are filled."""
        for index, values in enumerate(self.grid.iter_rows()):
            if is_filled(values):
                digits = self.paddings.get(index, {})
                columns = enumerate(values, self.grid.start[1])
                values = [_shown(value, digits.get(column)) for column, value in columns]
                yield Cells(Place(self.place.file, index + 1, self.place.sheet), values)

    def top(self) -> list[list[str]]:
        return [texts_of(row.values) for row in islice(self.rows(), TOP)]


def spreadsheet(source: Source, fields: Fields) -> Iterator[Row | BadRecord]:
    """Every visible sheet that has a header. The others are named."""
    with parsing(source, "a spreadsheet"):
        sheets = [(sheet, top) for sheet in _visible_sheets(source) if (top := sheet.top())]
        headers = {
            sheet.place: top[at] for sheet, top in sheets if (at := find_header(top, fields)) is not None
        }
        if sheets and not headers:
            raise no_header(max((top for _, top in sheets), key=len), fields, source.name)
        for sheet, top in sheets:
            problem = f"no header names the {fields.main}"
            if sheet.place in headers:
                yield from table(sheet.rows(), fields, source)
            elif not is_legend(top, fields) and any(_is_like(top, header) for header in headers.values()):
                yield BadRecord(sheet.place, f"the whole sheet is left out, because {problem}")
            else:
                source.warn(f"the sheet {sheet.place.sheet!r} is left out, because {problem}")


def _is_like(rows: list[list[str]], header: list[str]) -> bool:
    """Whether a sheet seems to hold more of the records under that header, and not notes or totals."""
    names = set(filter(None, header))
    return max(map(width, rows)) == width(header) > 1 and (
        any(names.intersection(row) for row in rows) or any(cell.endswith(("。", ".")) for cell in rows[0])
    )


def _visible_sheets(source: Source) -> Iterator[Sheet]:
    with needs("files", "Reading a spreadsheet"):
        from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    data = source.archive(LARGEST_UNSTREAMED)
    survey = None
    if zipfile.is_zipfile(data):
        archive = zipfile.ZipFile(data)
        if "content.xml" in archive.namelist():
            check_ods(archive, source.name)
        else:
            survey = XlsxSurvey(archive)
    else:
        data.seek(0)
        check_xls(data, source.name)
    data.seek(0)
    book = CalamineWorkbook.from_filelike(data)
    for sheet in book.sheets_metadata:
        if sheet.visible != SheetVisibleEnum.Visible:
            source.warn(f"the hidden sheet {sheet.name!r} is left out")
        elif sheet.typ == SheetTypeEnum.WorkSheet:
            place = Place(source.name, sheet=sheet.name)
            paddings = survey.check(place) if survey else {}
            grid = book.get_sheet_by_name(sheet.name, load_merged_cells=False)
            if grid.height:
                yield Sheet(place, grid, paddings)


def _shown(value: object, digits: int | None) -> object:
    """A workbook stores both 1 and 00001 as 1.0. Past 15 digits, a number is no longer exact."""
    if not (isinstance(value, float) and value.is_integer() and abs(value) < 1e15):
        return value
    return f"{int(value):0{digits}}" if digits else int(value)
