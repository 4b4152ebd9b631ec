"""From the files, folders and patterns that a user names, to files."""

import glob
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from zhaiyao.errors import ZhaiyaoError

PathLike = str | os.PathLike[str]
Paths = PathLike | Iterable[PathLike]
STANDARD_INPUT = Path("-")


def as_paths(given: Paths) -> list[Path]:
    """One path or several, from a caller of the library."""
    is_several = isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping)
    return [as_path(path) for path in (given if is_several else [given])]  # type: ignore[union-attr]


def as_path(given: object) -> Path:
    if not isinstance(given, str | os.PathLike):
        raise ZhaiyaoError(f"Give the path of a file, not {type(given).__name__}.")
    if not os.fspath(given) or "\0" in os.fspath(given):
        raise ZhaiyaoError(f"{given!r} is not the name of a file.")
    return Path(given)


@contextmanager
def system_errors() -> Iterator[None]:
    """A caller of the library has only one exception to catch."""
    try:
        yield
    except OSError as error:
        place = f"{os.fsdecode(error.filename)[:200]}: " if error.filename else ""
        raise ZhaiyaoError(f"{place}{error.strerror or error}.") from None


def files_of(path: Path) -> list[Path]:
    """In a fixed order. A folder or a pattern gives no hidden files, and may give none at all."""
    if path.is_dir():
        below = sorted(path.rglob("*"))
        return [file for file in below if file.is_file() and not _is_hidden(file.relative_to(path))]
    if path == STANDARD_INPUT or path.exists():
        return [path]
    matches = sorted(map(Path, glob.glob(str(path), recursive=True)))  # noqa: PTH207
    return [match for match in matches if match.is_file() and not _is_hidden(Path(match.name))]


def _is_hidden(path: Path) -> bool:
    """Also what Office, macOS and Windows leave beside people's files."""
    return any(
        part.startswith((".", "~$", "__MACOSX")) or part in ("Thumbs.db", "desktop.ini")
        for part in path.parts
    )
