"""Writing files safely: no input is replaced, no file is left half written, and no cell becomes a formula."""

import csv
import io
import json
import os
import re
import stat
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import msgspec

from zhaiyao.errors import ZhaiyaoError
from zhaiyao.files.paths import STANDARD_INPUT, files_of

BOM = b"\xef\xbb\xbf"  # without it, Excel takes UTF-8 for the system's code page
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?")
# The characters of `console.CONTROL` that JSON leaves unescaped, in UTF-8.
_RAW_CONTROL = re.compile(rb"\x7f|\xc2[\x80-\x9f]|\xe2\x80[\xaa-\xae]|\xe2\x81[\xa6-\xa9]")
_encode = msgspec.json.Encoder().encode


def json_line(value: object) -> bytes:
    try:
        return _encode(value) + b"\n"
    except UnicodeError:  # half an emoji has no UTF-8, but has a JSON escape
        return json.dumps(msgspec.to_builtins(value)).encode() + b"\n"


def escape_controls(data: bytes) -> bytes:
    """The same JSON, with nothing in it that a terminal would obey."""
    return _RAW_CONTROL.sub(lambda control: b"\\u%04x" % ord(control[0].decode()), data)


def csv_rows(rows: Iterable[Sequence[object]]) -> bytes:
    """A text that a spreadsheet would take for a formula gets a leading apostrophe."""
    out = io.StringIO()
    csv.writer(out).writerows(map(_guarded, row) for row in rows)
    return out.getvalue().encode("utf-8", "backslashreplace")


def _guarded(cell: object) -> object:
    is_formula = isinstance(cell, str) and _FORMULA.match(cell) and not _NEGATIVE_NUMBER.fullmatch(cell)
    return f"'{cell}" if is_formula else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell


def check_output(path: Path, inputs: Iterable[object]) -> None:
    """Refuse an output that cannot be written, or that would replace an input. Call it before the work starts.

    `inputs` is all that the command reads, as the user gave it: files, folders, patterns and "-". Whatever is
    not a path, such as None or a list of words, is passed over.
    """
    if path.is_dir():
        raise ZhaiyaoError(f"{path} is a folder. Name a file to write.")
    if not target_of(path).parent.is_dir():
        raise ZhaiyaoError(f"Cannot write {path}: the folder {target_of(path).parent} does not exist.")
    if not path.exists():
        return
    if not path.is_file():
        raise ZhaiyaoError(f"{path} is a device or a pipe. Name a file to write.")
    status = path.stat()
    if any(os.path.samestat(status, other) for other in _statuses(inputs)):
        raise ZhaiyaoError(f"{path} is also an input. Choose another name for the output.")
    if not os.access(path, os.W_OK):
        raise ZhaiyaoError(f"{path} is write-protected. Choose another name for the output.")


def _statuses(inputs: Iterable[object]) -> Iterator[os.stat_result]:
    for given in inputs:
        if isinstance(given, str | os.PathLike):
            for file in files_of(Path(given)):
                with suppress(OSError):  # standard input need not be a real stream
                    yield os.fstat(sys.stdin.fileno()) if file == STANDARD_INPUT else file.stat()


def target_of(path: Path) -> Path:
    """The file that is really written: a symbolic link is followed, not replaced."""
    return Path(os.path.realpath(path)) if path.is_symlink() else path


def put_in_place(draft: Path, path: Path) -> None:
    """Give a finished file its name, and the permissions of the file that had that name."""
    _copy_permissions(path, draft)
    draft.replace(target_of(path))


def _copy_permissions(old: Path, new: Path) -> None:
    if not old.exists():
        return
    status = old.stat()
    if hasattr(os, "chown"):
        with suppress(OSError):  # a container may not know the owner, and a disk may have no owners
            os.chown(new, -1, status.st_gid)
            os.chown(new, status.st_uid, -1)  # only root may give a file away
    new.chmod(stat.S_IMODE(status.st_mode))


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """The file appears whole or not at all."""
    target = target_of(path)
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            _copy_permissions(target, draft)  # before there is anything in it to read
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)


def write_rows(path: Path, rows: list[dict[str, object]]) -> None:
    """As CSV if the name says so, else as JSON Lines. Every row has the same keys."""
    if path.suffix.lower() == ".csv":
        write_whole(path, BOM + csv_rows([list(rows[0]), *(list(row.values()) for row in rows)]))
    else:
        write_whole(path, b"".join(map(json_line, rows)))
