"""Printing. Users' text reaches the terminal as text: never as an escape sequence or as Rich markup."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console

_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return _CONTROL.sub("", text)


def tell(message: str) -> None:
    print(printable(message), file=sys.stderr)


def print_json(value: object) -> None:
    """UTF-8 whatever the console's encoding, as JSON requires."""
    text = _CONTROL.sub(lambda control: f"\\u{ord(control[0]):04x}", json.dumps(value, ensure_ascii=False))
    sys.stdout.buffer.write(text.encode("utf-8", "backslashreplace") + b"\n")
    sys.stdout.flush()


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Columns are never cut or wrapped, so the table can be piped or pasted."""
    from rich.cells import cell_len

    lines = [[printable(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print(
            "  ".join(
                cell + " " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)
            ).rstrip()
        )
    print()


@contextmanager
def progress(
    description: str, total: int, position: Callable[[], int] | None = None
) -> Iterator[Callable[[], None]]:
    """A bar on standard error, if that is a terminal. Calling what it yields moves it to `position`, or on by one."""
    from rich.progress import Progress

    with Progress(
        console=console(stderr=True), transient=True, disable=not sys.stderr.isatty(), redirect_stdout=False
    ) as bar:
        task = bar.add_task(description, total=total)
        yield lambda: bar.update(task, completed=position()) if position else bar.advance(task)


def console(stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)
