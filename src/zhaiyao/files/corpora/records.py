"""What every reader gives."""

from collections.abc import Sequence
from typing import Any

import msgspec

from zhaiyao.console import printable
from zhaiyao.document import Document


class Place(msgspec.Struct, frozen=True, gc=False):
    file: str
    line: int = 0  # or row; 0 for a whole file or sheet
    sheet: str = ""

    def __str__(self) -> str:
        sheet = f", sheet {self.sheet!r}" if self.sheet else ""
        line = f", line {self.line}" if self.line else ""
        return self.file + sheet + line


class Row(msgspec.Struct, gc=False):
    """What a format yields, before it is known which field is which."""

    place: Place
    values: dict[str, Any]


class BadRecord(msgspec.Struct, frozen=True):
    place: Place
    problem: str

    def __str__(self) -> str:
        return printable(f"{self.place}: {self.problem}")  # it can quote the file, and is logged


class Record(msgspec.Struct, gc=False):
    """A document, and where it stands in its corpus."""

    document: Document
    place: Place
    has_id: bool = True  # the id is the file's own, not a count
    prepared: dict[str, Any] | None = None  # the whole row, if it has sentences and tokens
    had_markup: bool = False  # in the field that holds the text

    @property
    def doc_id(self) -> str | int:
        return "" if self.document.id is None else self.document.id

    @property
    def text(self) -> str:
        return self.document.text

    @property
    def title(self) -> str | None:
        return self.document.title

    @property
    def references(self) -> Sequence[str]:
        return self.document.references

    @property
    def extracted(self) -> bool:
        return self.document.extracted


AnyRecord = Record | BadRecord
