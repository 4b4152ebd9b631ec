"""A summary's row with the input's columns beside it, and the JSON Lines in which such rows wait."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any

import msgspec

from zhaiyao.unicode import without_surrogates

# Every name that a row of ours can have, in any format.
_OURS = frozenset(
    "doc_id summary sentences language method rounds source ranking parts sections pages times reasons".split()
)
# What JSON holds as text. A datetime is also a date, so it comes first.
_TYPES = {kind.__name__: kind for kind in (datetime, date, time, timedelta, Decimal, bytes)}
_GROUP = 8 << 20  # bytes of JSON


def kept_columns(fields: Mapping[str, Any]) -> dict[str, Any]:
    """As JSON's types. A column with one of our names, such as `source`, becomes `input_source`."""
    return {
        _free_name(name, fields): msgspec.to_builtins(value, enc_hook=str) for name, value in fields.items()
    }


def for_spool(fields: Mapping[str, Any]) -> dict[str, Any]:
    """The same, with what it takes to give dates and the like their types back."""
    kept = kept_columns(fields)
    types = {
        name: kind for name, value in zip(kept, fields.values(), strict=True) if (kind := _type_name(value))
    }
    return {"kept": kept, "types": types}


def _free_name(name: str, taken: Mapping[str, Any]) -> str:
    if name not in _OURS:
        return name
    while name in taken:
        name = f"input_{name}"
    return name


def _type_name(value: object) -> str | None:
    return next((name for name, kind in _TYPES.items() if isinstance(value, kind)), None)


class Spool:
    """Can be read many times. Each row has its input's columns under `kept`."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def groups(self) -> Iterator[list[dict[str, Any]]]:
        with self._path.open("rb") as file:
            while lines := file.readlines(_GROUP):
                yield list(map(_row, lines))

    def __iter__(self) -> Iterator[dict[str, Any]]:
        for group in self.groups():
            yield from group


def _row(line: bytes) -> dict[str, Any]:
    try:
        row = msgspec.json.decode(line)
    except msgspec.DecodeError:  # no table can hold half an emoji
        row = json.loads(without_surrogates(json.dumps(json.loads(line), ensure_ascii=False)))
    kept = row.setdefault("kept", {})
    for name, kind in row.pop("types", {}).items():
        with suppress(msgspec.ValidationError):  # pandas has its own spelling of a duration, which stays text
            kept[name] = msgspec.convert(kept[name], _TYPES[kind])
    return row


def as_text(value: object) -> str:
    """For a place that can hold nothing else. Lists and objects are JSON."""
    plain = msgspec.to_builtins(value)
    return plain if isinstance(plain, str) else json.dumps(plain, ensure_ascii=False)
