"""CSV, TSV, spreadsheets and Parquet."""

import csv
import io
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from zhaiyao.document import LONGEST_TEXT
from zhaiyao.errors import needs
from zhaiyao.files.corpora.fields import Fields
from zhaiyao.files.corpora.records import Row
from zhaiyao.files.output import unguarded
from zhaiyao.files.source import LARGEST_UNSTREAMED, Source, parsing

_SEPARATORS = ",\t;|，"
_TOP = 30  # rows in which to look for the header

Cells = tuple[int, list[str] | str]


def delimited(source: Source, fields: Fields) -> Iterator[Row]:
    """The separator is the one under which a header appears."""
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_TEXT))
    top = list(islice(source.lines(), _TOP))

    def merit(separator: str) -> tuple[bool, int]:
        rows = [next(csv.reader([line[:5000].replace("\0", "")], delimiter=separator), []) for line in top]
        header = _header(rows, fields)
        return (header is not None, len(rows[header or 0])) if rows else (False, 0)

    rows = _cells(source, max(_SEPARATORS, key=merit))
    if fields.main == "candidate":  # saved summaries may be our own, whose would-be formulas we guarded
        rows = (
            (number, cells if isinstance(cells, str) else list(map(unguarded, cells)))
            for number, cells in rows
        )
    return _table(rows, fields, source.name)


def _cells(source: Source, separator: str) -> Iterator[Cells]:
    """Strictly, so that a stray quote cannot swallow the rows after it."""
    lines, again, taken = source.lines(), deque[str](), list[str]()

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(lines, ""):
            taken.append(line)
            yield line

    number, reader = 1, csv.reader(feed(), delimiter=separator, strict=True, skipinitialspace=True)
    while True:
        try:
            cells: list[str] | str = next(reader)
        except StopIteration:
            return
        except csv.Error:
            # Tab-separated files are often written with no quoting at all, so there the quote is text.
            literal = taken[0].rstrip("\r\n").split("\t")
            cells = literal if separator == "\t" else "a quotation mark opens a cell and does not close it"
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
            reader = csv.reader(feed(), reader.dialect)
        yield number, source.damage("".join(taken)) or cells
        number += len(taken)
        taken.clear()


def spreadsheet(source: Source, fields: Fields) -> Iterator[Row]:
    """Every sheet that has a header; if none has, the first, so that its columns are listed in the error."""
    with needs("files", "Reading a spreadsheet"):
        from python_calamine import CalamineWorkbook

    with parsing(source, "a spreadsheet"):
        book = CalamineWorkbook.from_filelike(source.archive(LARGEST_UNSTREAMED))
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names]
        sheets = [sheet for sheet in sheets if sheet.height]

        def rows(sheet: Any) -> Iterator[list[str]]:
            return (list(map(_cell_text, row)) for row in sheet.iter_rows())

        headed = [sheet for sheet in sheets if _header(list(islice(rows(sheet), _TOP)), fields) is not None]
        for sheet in headed or sheets[:1]:
            yield from _table(enumerate(rows(sheet), 1), fields, source.name)


def _cell_text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _header(rows: Sequence[list[str]], fields: Fields) -> int | None:
    """The row that names the needed field. A title above it may be that very word, but fills fewer cells."""
    named = [n for n, row in enumerate(rows) if fields.matches(fields.main, row)]
    return max(named, key=lambda n: (sum(map(bool, rows[n])) > 1, -n), default=None)


def _table(rows: Iterable[Cells], fields: Fields, file: str) -> Iterator[Row]:
    filled = ((number, cells) for number, cells in rows if "".join(cells).strip())
    top = list(islice(filled, _TOP))
    if not top:
        return
    readable = [cells if isinstance(cells, list) else [] for _, cells in top]
    at = _header(readable, fields)
    if at is None:
        fields.check(max(readable[:5], key=lambda cells: sum(map(bool, cells))), file)
    header = readable[at or 0]
    fields.layout(header, file)  # two columns of one name are a doubt too
    names = [name.strip() for name in header]
    for number, cells in chain(top[(at or 0) + 1 :], filled):
        if isinstance(cells, str):
            yield number, cells
        elif "".join(cells[len(names) :]).strip():
            yield (
                number,
                f"{len(cells)} cells under a header of {len(names)}; a separator in the text needs quotes",
            )
        elif cells != header:  # a header repeats where files were joined
            yield number, dict(zip(names, cells, strict=False))


def parquet(source: Source, fields: Fields) -> Iterator[Row]:
    with needs("files", "Reading Parquet"):
        import pyarrow.parquet as pq

    with parsing(source, "Parquet"), source.open() as stream:
        packed = source.path.suffix.lower() == ".gz"  # Parquet is read from its end, and gzip cannot seek
        file = pq.ParquetFile(
            io.BytesIO(source.read(LARGEST_UNSTREAMED)) if packed else stream,
            buffer_size=1 << 20,
            pre_buffer=False,
        )
        names = file.schema_arrow.names
        fields.check(names, source.name)
        columns = list(dict.fromkeys(filter(None, fields.layout(names, source.name))))
        batches = file.iter_batches(256, columns=columns, use_threads=False)
        yield from enumerate(chain.from_iterable(batch.to_pylist() for batch in batches), 1)
