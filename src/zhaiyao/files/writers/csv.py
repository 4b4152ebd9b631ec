"""Summaries as CSV that Excel opens."""

from pathlib import Path

from zhaiyao.files.output import BOM, csv_rows
from zhaiyao.files.writers.flat import cells_of, in_order
from zhaiyao.files.writers.spool import Spool, as_text


def write(spool: Spool, output: Path) -> None:
    names = in_order(name for row in spool for name in cells_of(row))
    with output.open("wb") as file:
        file.write(BOM + csv_rows([names]))
        for group in spool.groups():
            file.write(
                csv_rows([_plain(cells.get(name)) for name in names] for cells in map(cells_of, group))
            )


def _plain(value: object) -> object:
    return value if isinstance(value, str | int | float | None) else as_text(value)
