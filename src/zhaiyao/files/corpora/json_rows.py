"""JSON Lines and JSON."""

import json
from collections.abc import Iterator
from typing import Any

import msgspec

from zhaiyao.errors import ZhaiyaoError
from zhaiyao.files.corpora.fields import Fields
from zhaiyao.files.corpora.records import BadRecord, Place, Row
from zhaiyao.files.corpora.schema import PREPARED_MARKS
from zhaiyao.files.source import LARGEST_UNSTREAMED, Source

_decode = msgspec.json.Decoder().decode
_decode_shallow = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode
_BULKY = ("sentences", "spans", "tokens")  # of a prepared record; left undecoded until a method needs them
_BLANK = "\ufeff\u3000\xa0\x1a \t\r\n"  # with the byte-order mark that stands where files were joined
_DEEPEST_WRAPPER = 4


def json_lines(source: Source, fields: Fields) -> Iterator[Row | BadRecord]:
    may_be_prepared = b'"prepared":' in source.head and fields.text in (None, "raw_text")
    decode = _decode_prepared if may_be_prepared else _decode
    for number, line in enumerate(source.utf8_lines(), 1):
        place = Place(source.name, number)
        try:
            yield _row(place, decode(line))
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            yield from _lenient_row(place, line, source)


def _decode_prepared(line: bytes) -> dict[str, Any]:
    values = _decode_shallow(line)
    bulky = _BULKY if values.keys() >= PREPARED_MARKS else ()
    return {name: raw if name in bulky else _decode(raw) for name, raw in values.items()}


def _lenient_row(place: Place, line: bytes, source: Source) -> Iterator[Row | BadRecord]:
    if problem := source.damage(line):
        yield BadRecord(place, problem)
    elif text := line.decode().strip(_BLANK):
        try:
            yield _row(place, _loads(text))
        except (ValueError, RecursionError) as error:
            yield BadRecord(place, f"not valid JSON ({getattr(error, 'msg', 'too deep or too long')})")


def _loads(text: str) -> Any:
    """Takes what Python writes but strict JSON forbids, such as NaN and half an emoji."""
    return json.loads(text, strict=False, parse_constant=lambda _: None)


def _row(place: Place, value: object) -> Row | BadRecord:
    if isinstance(value, dict):
        return Row(place, value)
    return BadRecord(place, f"a JSON {type(value).__name__}, where an object should be")


def json_document(source: Source, fields: Fields) -> Iterator[Row | BadRecord]:
    """A record's line is its place among the records."""
    try:
        value = _loads(source.text(LARGEST_UNSTREAMED).strip(_BLANK))
    except (ValueError, RecursionError) as error:
        raise ZhaiyaoError(f"{source.name} is not valid JSON: {error}.") from None
    if isinstance(value, dict):
        value = _records_of(value, fields, source.name)
    for number, item in enumerate(value if isinstance(value, list) else [value], 1):
        yield _row(Place(source.name, number), {fields.main_name: item} if isinstance(item, str) else item)


def _records_of(value: dict[str, Any], fields: Fields, file: str) -> list[Any]:
    """An object is a wrapper around records, a table by columns, records by id, or one record."""
    own_text = fields.matches(fields.main, value)
    lists = dict(_lists_of_records(value))
    with_text = [path for path, items in lists.items() if fields.matches(fields.main, _names(items))]
    is_nested = bool(value) and all(isinstance(item, dict) for item in value.values())
    if is_nested and not own_text and fields.matches(fields.main, _names(list(value.values()))):
        return [row if fields.matches("id", row) else {"doc_id": key} | row for key, row in value.items()]
    paths = [*(name for name in own_text[:1] if name not in lists), *with_text]
    if len(paths) > 1:
        raise ZhaiyaoError(
            f"In {file}, the texts could be under {' or '.join(map(repr, paths))}. "
            f"Name their field with --{fields.main}-field, or save the records as one JSON array."
        )
    if with_text or (len(lists) == 1 and not own_text):
        return lists[(with_text or list(lists))[0]]
    if own_text and isinstance(value[own_text[0]], list):
        return _from_arrays(value, own_text[0], fields, file)
    if own_text and is_nested:
        return _from_objects(value, own_text[0], fields)
    if _is_split(value):
        return [dict(zip(map(str, value["columns"]), cells, strict=True)) for cells in value["data"]]
    return [value]


def _lists_of_records(value: dict[str, Any], depth: int = 0) -> Iterator[tuple[str, list[Any]]]:
    """Each array of objects, with the path to it."""
    for name, item in value.items():
        if isinstance(item, list) and any(isinstance(record, dict) for record in item):
            yield name, item
        elif isinstance(item, dict) and depth < _DEEPEST_WRAPPER:
            yield from ((f"{name}.{path}", found) for path, found in _lists_of_records(item, depth + 1))


def _names(records: list[Any]) -> set[str]:
    return {name for record in records if isinstance(record, dict) for name in record}


def _from_arrays(value: dict[str, Any], text: str, fields: Fields, file: str) -> list[dict[str, Any]]:
    """The array of texts is a column, or else one record's paragraphs."""
    count = len(value[text])
    labels = [value[name] for role in ("id", "title") for name in fields.matches(role, value)]
    if any(not isinstance(label, list) for label in labels):
        return [value]
    columns = {name: column for name, column in value.items() if isinstance(column, list)}
    if all(len(column) == count for column in columns.values()) and (len(columns) > 1 or count < 2):
        return [value | {name: column[n] for name, column in columns.items()} for n in range(count)]
    raise ZhaiyaoError(
        f"In {file}, {text!r} could be {count:,} records or the paragraphs of one. For records, add an 'id' "
        "array and give every array the same length. For one record, put the object inside [ ]."
    )


def _from_objects(value: dict[str, Any], text: str, fields: Fields) -> list[dict[str, Any]]:
    """Columns that map each row's key to its value, as pandas writes by default."""
    if fields.matches(fields.main, value[text]):  # no column, but a record inside a wrapper
        return [value[text]]
    keys = dict.fromkeys(key for column in value.values() for key in column)
    return [{name: column.get(key) for name, column in value.items()} for key in keys]


def _is_split(value: dict[str, Any]) -> bool:
    """Whether this is what pandas writes with orient="split"."""
    columns = value.get("columns")
    rows = value.get("data")
    if not (isinstance(columns, list) and isinstance(rows, list)):
        return False
    return all(isinstance(cells, list) and len(cells) == len(columns) for cells in rows)
