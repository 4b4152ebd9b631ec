"""Text for a terminal. Users' text reaches it as text, never as an escape sequence."""

import re
from collections.abc import Iterable, Sequence

CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return CONTROL.sub("", text)


def aligned(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Columns are never cut or wrapped, so the table can be piped or pasted."""
    from rich.cells import cell_len

    lines = [[printable(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    padded = (
        (cell + " " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True))
        for line in lines
    )
    return "".join("  ".join(line).rstrip() + "\n" for line in padded)
