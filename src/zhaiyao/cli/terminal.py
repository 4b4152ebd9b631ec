"""Results to standard output; messages to standard error."""

import json
import logging
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from zhaiyao.console import CONTROL, aligned, printable

if TYPE_CHECKING:
    from rich.console import Console


def tell(message: str) -> None:
    print(printable(message), file=sys.stderr)


class Messages(logging.Handler):
    """What the library logs, such as a bad record, which can quote the user's text."""

    def emit(self, record: logging.LogRecord) -> None:
        tell(record.getMessage())


def print_json(value: object) -> None:
    """UTF-8 whatever the console's encoding, as JSON requires."""
    text = CONTROL.sub(lambda control: f"\\u{ord(control[0]):04x}", json.dumps(value, ensure_ascii=False))
    sys.stdout.buffer.write(text.encode("utf-8", "backslashreplace") + b"\n")
    sys.stdout.flush()


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(aligned(header, rows))


def console() -> "Console":
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False)
