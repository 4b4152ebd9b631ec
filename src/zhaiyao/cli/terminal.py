"""Results to standard output; progress and messages to standard error."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from zhaiyao.console import CONTROL, aligned, printable

if TYPE_CHECKING:
    from rich.console import Console


def tell(message: str) -> None:
    print(printable(message), file=sys.stderr)


def print_json(value: object) -> None:
    """UTF-8 whatever the console's encoding, as JSON requires."""
    text = CONTROL.sub(lambda control: f"\\u{ord(control[0]):04x}", json.dumps(value, ensure_ascii=False))
    sys.stdout.buffer.write(text.encode("utf-8", "backslashreplace") + b"\n")
    sys.stdout.flush()


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(aligned(header, rows))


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
