"""What every reader gives."""

from typing import Any

import msgspec


class Place(msgspec.Struct, frozen=True, gc=False):
    file: str
    line: int = 0  # or row; 0 for a whole file

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}" if self.line else self.file


class Record(msgspec.Struct, gc=False):
    doc_id: str | int
    text: str
    place: Place
    title: str | None = None
    references: tuple[str, ...] = ()
    extracted: bool = (
        False  # the text was drawn out of markup, so the user has no copy for offsets to point into
    )
    has_id: bool = True  # the id is the file's own, not a count
    prepared: dict[str, Any] | None = None  # the whole row, if it has sentences and tokens


class BadRecord(msgspec.Struct, frozen=True):
    place: Place
    problem: str

    def __str__(self) -> str:
        return f"{self.place}: {self.problem}"


# What a format yields: a line number, and a row of fields or what is wrong with it.
Row = tuple[int, dict[str, Any] | str]
