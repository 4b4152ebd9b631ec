"""The only way in which the server reaches the disk."""

import os
import stat
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from zhaiyao.document import Document
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.files.documents import SUPPORTED
from zhaiyao.files.in_memory import read_bytes
from zhaiyao.files.source import LARGEST_DOCUMENT

_REMEMBERED = 8  # documents; a client asks one file several things in a row


class Folders:
    """A file can be read if its real path, with every link and `..` resolved, is in a folder and is not hidden."""

    def __init__(self, folders: Sequence[Path]) -> None:
        for folder in folders:
            if not folder.expanduser().is_dir():
                raise ZhaiyaoError(f"{folder} is not a folder.")
        self.roots = list(dict.fromkeys(folder.expanduser().resolve() for folder in folders))

    def names(self) -> Iterator[str]:
        """The names of the files in a supported format, as `read` takes them. Links to folders are not entered."""
        for root in self.roots:
            for parent, folders, files in os.walk(root):
                folders[:] = sorted(name for name in folders if not _is_hidden(name))
                for path in (Path(parent, name) for name in sorted(files) if not _is_hidden(name)):
                    if path.suffix.lower() in SUPPORTED and self._allowed(path):
                        yield path.relative_to(root).as_posix() if len(self.roots) == 1 else str(path)

    def read(self, name: str) -> Document:
        """The name is absolute, or relative to one of the folders."""
        candidates = (self._allowed(root / name) for root in self.roots if not _is_remote(name, root))
        found = set(filter(None, candidates))
        if not found:  # one message, so that it does not tell what exists outside
            folders = ", ".join(map(str, self.roots))
            raise ZhaiyaoError(f"There is no file {name!r} in the folders that may be read: {folders}.")
        if len(found) > 1:
            raise ZhaiyaoError(f"Several folders have {name!r}. Give its full path.")
        path = found.pop()
        try:
            status = path.stat()
            return _read(path, (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns))
        except OSError as error:
            raise ZhaiyaoError(f"{name} cannot be read: {error.strerror}.") from None

    def _allowed(self, path: Path) -> Path | None:
        """The real path of the file, or None if it may not be read."""
        try:
            # Leniently first, or `../name/../docs/a.txt` would tell whether `name` exists outside.
            real = Path(os.path.realpath(os.path.realpath(path), strict=True))
        except (OSError, ValueError):
            return None
        inner = (real.relative_to(root) for root in self.roots if real.is_relative_to(root))
        is_visible = any(not any(map(_is_hidden, relative.parts)) for relative in inner)
        return real if is_visible and real.is_file() else None


def _is_hidden(name: str) -> bool:
    return name.startswith(".")


def _is_remote(name: str, root: Path) -> bool:
    """On Windows, even to look for a path on another drive can contact another machine."""
    return Path(name).drive.lower() not in ("", root.drive.lower())


@lru_cache(_REMEMBERED)
def _read(path: Path, version: object) -> Document:
    """`version` changes with the file, and so keeps a stale document from being remembered."""
    with open(_open_without_links(path), "rb") as file:
        status = os.fstat(file.fileno())
        if not stat.S_ISREG(status.st_mode):
            raise ZhaiyaoError(f"{path.name} is not a file.")
        if status.st_size > LARGEST_DOCUMENT:
            raise ZhaiyaoError(f"{path.name} is over {LARGEST_DOCUMENT >> 20} MB, which is the limit.")
        return read_bytes(path.name, file.read(status.st_size))


def _open_without_links(path: Path) -> int:
    """A step at a time, so that a link put in place since the path was checked is not followed."""
    if os.open not in os.supports_dir_fd:  # Windows
        return os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0))
    as_folder = getattr(os, "O_PATH", os.O_RDONLY) | os.O_DIRECTORY | os.O_NOFOLLOW
    folder = os.open(path.anchor, as_folder)
    try:
        for name in path.parts[1:-1]:
            inner = os.open(name, as_folder, dir_fd=folder)
            os.close(folder)
            folder = inner
        return os.open(path.name, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=folder)
    finally:
        os.close(folder)
