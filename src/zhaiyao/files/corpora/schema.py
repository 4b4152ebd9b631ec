"""From a row of fields to a record."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

import msgspec

from zhaiyao.blocks import Block
from zhaiyao.document import Document, check_text
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.files.corpora.fields import ALL_COLUMNS, OTHER_COLUMNS, Fields, column_called
from zhaiyao.files.corpora.records import AnyRecord, BadRecord, Record, Row
from zhaiyao.markup import parse

# What zhaiyao's own files have beside the user's columns.
_PREPARED = ("prepared", "extracted", "blocks", "sentences", "spans", "tokens")
PREPARED_MARKS = frozenset(["prepared", "raw_text", "tokens"])  # a row with all of these is a prepared one


class Schema:
    """The role of each field, in rows that have these names."""

    def __init__(self, fields: Fields, names: Sequence[str], file: str) -> None:
        self._fields = fields
        self.main = fields.pick(fields.main, names, file)
        self.text = None if fields.main == "reference" else self.main
        self.reference = fields.pick("reference", names, file)
        self.title = fields.pick("title", names, file)
        self.id = fields.pick("id", names, file)
        self.with_roles = {name for name in (self.main, self.reference, self.title, self.id) if name}
        self._is_prepared = self.text == "raw_text" and PREPARED_MARKS.issubset(names)
        self._is_nlpcc = self.text == "article" and "summarization" in names
        self.kept = self._kept(names)

    def _kept(self, names: Sequence[str]) -> dict[str, str]:
        """For each column to keep, the name that it is to have, and the name that it has."""
        kept: dict[str, str] = {}
        own = [name for name in names if not self._is_internal(name)]
        for wanted in self._fields.keep:
            if wanted == ALL_COLUMNS:
                kept |= {name: name for name in own if name not in (self.main, self.id)}
            elif wanted == OTHER_COLUMNS:
                kept |= {name: name for name in own if name not in self.with_roles}
            elif name := column_called(wanted, own):
                kept[wanted] = name
        return kept

    def _is_internal(self, name: str) -> bool:
        """Whether zhaiyao added the field. It adds them only to rows whose text is `raw_text`."""
        if self._is_prepared:
            return name in _PREPARED
        return name == "extracted" and self.text == "raw_text"

    def own_id(self, row: Row) -> str | int | None:
        value = row.values[self.id] if self.id else None
        if isinstance(value, str):
            return value if value.strip() else None
        if value is None or value != value:  # pandas writes NaN for nothing
            return None
        if isinstance(value, float | Decimal):
            return whole_number(value)
        return value if type(value) is int else str(value)

    def record(self, row: Row, doc_id: str | int, has_id: bool) -> AnyRecord:
        values = row.values
        if self.main is None:
            names = ", ".join(values) or "none"
            return BadRecord(row.place, f"the field with the text is missing; this record has {names}")
        try:
            document, had_markup = self._document(values)
            document.references = self._references(values)
            title = values[self.title] if self.title else None
            if isinstance(title, str) and title.strip():
                document.title = check_text(title, "The title")
        except ZhaiyaoError as error:
            return BadRecord(row.place, str(error).rstrip("."))
        document.id = doc_id
        if self.kept:
            document.fields = {wanted: values[name] for wanted, name in self.kept.items()}
        return Record(document, row.place, has_id, values if self._is_prepared else None, had_markup)

    def _document(self, values: dict[str, Any]) -> tuple[Document, bool]:
        """The document, and whether markup was taken out of it."""
        own = values[self.text] if self.text else ""
        text = own if isinstance(own, str) else "\n".join(_strings(own, self.text))
        if self._is_nlpcc and "<Paragraph>" in text:
            text = text.replace("<Paragraph>", "\n")
        was_extracted = values.get("extracted") is True
        if self._is_prepared:
            return _prepared_document(text, values.get("blocks"), was_extracted), False
        if was_extracted or self._fields.main != "text":  # a saved summary is scored as it stands
            return Document(text, extracted=was_extracted), False
        document = parse(text, self._fields.markup)
        had_markup = document.extracted
        document.extracted |= bool(text) and text is not own
        return document, had_markup

    def _references(self, values: dict[str, Any]) -> tuple[str, ...]:
        try:
            return _strings(values[self.reference], self.reference) if self.reference else ()
        except ZhaiyaoError:
            if self._fields.references_matter or self.reference == self.main:
                raise
            return ()


def whole_number(value: float | Decimal) -> int | str:
    """1.0 as 1, and 1.1e17 without the digits that binary adds to it. Any other number is left as text."""
    exact = Decimal(str(value))
    return int(exact) if exact.is_finite() and exact == exact.to_integral_value() else str(value)


def _strings(value: Any, name: str | None) -> tuple[str, ...]:
    """The texts that are neither null nor blank."""
    items = [item for item in (value if isinstance(value, list) else [value]) if item is not None]
    for item in items:
        if not isinstance(item, str):
            raise ZhaiyaoError(f"{name} holds {type(item).__name__}, not text")
    return tuple(item for item in items if item and not item.isspace())


def _prepared_document(text: str, blocks: object, extracted: bool) -> Document:
    check_text(text)  # so that any error below is about the blocks
    try:
        return Document(text, blocks=msgspec.convert(blocks, list[Block] | None), extracted=extracted)
    except (msgspec.ValidationError, ZhaiyaoError) as error:
        raise ZhaiyaoError(f"the prepared blocks are damaged: {error}") from None
