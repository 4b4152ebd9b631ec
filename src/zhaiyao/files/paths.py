"""From the files, folders and patterns that a user names, to files."""

import glob
import os
from pathlib import Path

PathLike = str | os.PathLike[str]
STANDARD_INPUT = Path("-")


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
