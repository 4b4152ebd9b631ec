"""Summaries as Parquet."""

from collections import defaultdict
from datetime import date, datetime, time
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from zhaiyao.files.writers.spool import Spool, as_text

_SPAN = [("text", pa.string()), ("start", pa.int64()), ("end", pa.int64())]
_SENTENCE = [
    *_SPAN,
    ("index", pa.int64()),
    ("paragraph", pa.int64()),
    ("score", pa.float64()),
    ("fragment", pa.bool_()),
    ("reason", pa.string()),
    ("parts", pa.list_(pa.struct(_SPAN))),
    ("section", pa.list_(pa.string())),
    ("page", pa.int64()),
    ("time", pa.float64()),
]
_SENTENCES = pa.list_(pa.struct(_SENTENCE))
_COLUMNS = [
    ("doc_id", pa.string()),
    ("summary", pa.string()),
    ("sentences", _SENTENCES),
    ("language", pa.string()),
    ("method", pa.string()),
    ("source", pa.string()),
]
_TIMESTAMP = pa.timestamp("us")
_NO_TYPE = (pa.ArrowException, OverflowError, TypeError)


def write(spool: Spool, output: Path) -> None:
    types = _kept_types(spool)
    kept_columns = [(name, pa.string() if kind is None else kind) for name, kind in types.items()]
    is_explained = any("ranking" in row for row in islice(spool, 1))
    ranking = [("ranking", _SENTENCES)] if is_explained else []
    schema = pa.schema([*_COLUMNS, *ranking, *kept_columns])
    with output.open("wb") as file, pq.ParquetWriter(file, schema) as writer:
        for group in spool.groups():
            writer.write_table(pa.Table.from_pylist([_row(row, types) for row in group], schema))


def _row(row: dict[str, Any], types: dict[str, Any]) -> dict[str, Any]:
    kept = {name: _converted(value, types[name]) for name, value in row["kept"].items()}
    return row | {"doc_id": str(row["doc_id"])} | kept


def _converted(value: Any, kind: Any) -> Any:
    """The value as a column of this type holds it."""
    if kind is None and value is not None:
        return as_text(value)
    if type(value) is date and kind == _TIMESTAMP:
        return datetime.combine(value, time())
    return value


def _kept_types(spool: Spool) -> dict[str, Any]:
    """For each of the input's columns, the type that holds all its values, or None if only text does."""
    types: dict[str, Any] = {}
    for group in spool.groups():
        for name in dict.fromkeys(name for row in group for name in row["kept"]):
            for values in _by_python_type(_column(group, name)):
                if (so_far := types.get(name, pa.null())) is not None:
                    types[name] = _widened(so_far, values)
    if not any("double" in str(kind) for kind in types.values()):
        return types
    for group in spool.groups():  # a float cannot hold every whole number
        for name, kind in types.items():
            if kind is not None and not _holds(kind, _column(group, name)):
                types[name] = None
    return types


def _column(rows: list[dict[str, Any]], name: str) -> list[Any]:
    return [row["kept"].get(name) for row in rows]


def _by_python_type(values: list[Any]) -> list[list[Any]]:
    """Given mixed values, Arrow forces them into the first one's type: after a date, 5 becomes 1970-01-06."""
    groups = defaultdict(list)
    for value in values:
        has_time_zone = getattr(value, "tzinfo", None) is not None
        groups[type(value), has_time_zone].append(value)
    return list(groups.values())


def _holds(kind: Any, values: list[Any]) -> bool:
    try:
        pa.array([_converted(value, kind) for value in values], kind)
    except _NO_TYPE:
        return False
    return True


def _widened(so_far: Any, values: list[Any]) -> Any:
    """The type that holds both the earlier values and these, or None if there is none."""
    try:
        kinds = [so_far, pa.array(values).type]
        if pa.date32() in kinds and _TIMESTAMP in kinds:  # a workbook gives a time at midnight as a date
            return _TIMESTAMP
        schemas = [pa.schema([("column", kind)]) for kind in kinds]
        kind = pa.unify_schemas(schemas, promote_options="permissive").field(0).type
    except _NO_TYPE:
        return None
    return None if "struct<>" in str(kind) else kind  # Parquet cannot hold an empty object
