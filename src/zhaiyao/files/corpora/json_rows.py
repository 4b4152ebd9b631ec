"""JSON Lines and JSON."""

import json
from collections.abc import Iterator
from typing import Any

import msgspec

from zhaiyao.errors import ZhaiyaoError
from zhaiyao.files.corpora.fields import Fields
from zhaiyao.files.corpora.records import Row
from zhaiyao.files.source import LARGEST_UNSTREAMED, Source

_decode = msgspec.json.Decoder().decode
_decode_shallow = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode
_BULKY = ("sentences", "spans", "tokens")  # of a prepared record; left undecoded until a method needs them


def json_lines(source: Source, fields: Fields) -> Iterator[Row]:
    decode = _decode_prepared if b'"prepared":' in source.head else _decode
    for number, line in enumerate(source.utf8_lines(), 1):
        try:
            yield number, _as_row(decode(line))
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            if row := _lenient(source, line):
                yield number, row


def _decode_prepared(line: bytes) -> dict[str, Any]:
    fields = _decode_shallow(line)
    bulky = _BULKY if "prepared" in fields else ()
    return {name: raw if name in bulky else _decode(raw) for name, raw in fields.items()}


def _lenient(source: Source, line: bytes) -> dict[str, Any] | str | None:
    """What Python writes but strict JSON forbids is taken: NaN, half an emoji, a BOM where files were joined."""
    try:
        text = line.decode().strip("\ufeff\u3000\xa0\x1a \t\r\n")
        return (
            (_as_row(json.loads(text, strict=False, parse_constant=lambda _: None)) or "an empty object")
            if text
            else None
        )
    except UnicodeError:
        return source.undecodable()
    except (ValueError, RecursionError) as error:
        return f"not valid JSON ({getattr(error, 'msg', 'too deep or too long')})"


def json_document(source: Source, fields: Fields) -> Iterator[Row]:
    """An array of records, an object of arrays, columns or records, or one record. A row's number is its place."""
    try:
        value = json.loads(source.text(LARGEST_UNSTREAMED), strict=False, parse_constant=lambda _: None)
    except (ValueError, RecursionError) as error:
        raise ZhaiyaoError(f"{source.name} is not valid JSON: {error}.") from None
    if isinstance(value, dict) and value and all(isinstance(column, dict) for column in value.values()):
        is_by_column = fields.matches(fields.main, value)  # what pandas writes by default; else records by id
        keys = dict.fromkeys(key for column in value.values() for key in column)
        by_column = ({name: column.get(key) for name, column in value.items()} for key in keys)
        value = (
            list(by_column)
            if is_by_column
            else [row if fields.matches("id", row) else {"doc_id": key} | row for key, row in value.items()]
        )
    if isinstance(value, dict) and not fields.matches(fields.main, value):
        lists = [
            item for item in value.values() if isinstance(item, list) and item and isinstance(item[0], dict)
        ]
        value = lists[0] if len(lists) == 1 else value
    for number, item in enumerate(value if isinstance(value, list) else [value], 1):
        yield number, {fields.main_name: item} if isinstance(item, str) else _as_row(item)


def _as_row(value: object) -> dict[str, Any] | str:
    return value if isinstance(value, dict) else f"a JSON {type(value).__name__}, where an object should be"
