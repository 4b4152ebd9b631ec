"""Writing files so that nothing is lost, and nothing is run."""

import csv
import io
import json
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import msgspec

from zhaiyao.errors import ZhaiyaoError

BOM = b"\xef\xbb\xbf"  # without it, Excel takes UTF-8 for the system's code page
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_encode = msgspec.json.Encoder().encode


def json_line(value: object) -> bytes:
    try:
        return _encode(value) + b"\n"
    except UnicodeError:  # half an emoji has no UTF-8, but has a JSON escape
        return json.dumps(msgspec.to_builtins(value)).encode() + b"\n"


def csv_rows(rows: Iterable[Sequence[object]]) -> bytes:
    """A text that a spreadsheet would take for a formula gets a leading apostrophe."""
    out = io.StringIO()
    csv.writer(out).writerows(
        [f"'{c}" if isinstance(c, str) and _FORMULA.match(c) else c for c in row] for row in rows
    )
    return out.getvalue().encode("utf-8", "backslashreplace")


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell


def check_output(path: Path, inputs: Iterable[Path]) -> None:
    """Before the work starts, so that none is wasted."""
    if path.is_dir():
        raise ZhaiyaoError(f"{path} is a folder. Name a file to write.")
    if not path.parent.is_dir():
        raise ZhaiyaoError(f"Cannot write {path}: the folder {path.parent} does not exist.")
    if path.exists() and not path.is_file():
        raise ZhaiyaoError(f"{path} is a device or a pipe. Name a file to write.")
    if path.exists() and any(other.exists() and path.samefile(other) for other in inputs):
        raise ZhaiyaoError(f"{path} is also an input. Choose another name for the output.")


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """The file appears whole or not at all."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)
