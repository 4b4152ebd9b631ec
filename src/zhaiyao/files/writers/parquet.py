"""Summaries as Parquet."""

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
_COLUMNS = [
    ("doc_id", pa.string()),
    ("summary", pa.string()),
    ("sentences", pa.list_(pa.struct(_SENTENCE))),
    ("language", pa.string()),
    ("method", pa.string()),
    ("source", pa.string()),
]
_NO_TYPE = (pa.ArrowException, OverflowError, TypeError)


def write(spool: Spool, output: Path) -> None:
    kept = _kept_types(spool)
    mixed = [name for name, kind in kept.items() if kind is None]
    schema = pa.schema([*_COLUMNS, *((name, pa.string() if name in mixed else kept[name]) for name in kept)])
    with output.open("wb") as file, pq.ParquetWriter(file, schema) as writer:
        for group in spool.groups():
            writer.write_table(pa.Table.from_pylist([_row(row, mixed) for row in group], schema))


def _row(row: dict[str, Any], mixed: list[str]) -> dict[str, Any]:
    kept = row["kept"]
    texts = {name: as_text(kept[name]) for name in mixed if kept.get(name) is not None}
    return row | {"doc_id": str(row["doc_id"])} | kept | texts


def _kept_types(spool: Spool) -> dict[str, Any]:
    """For each of the input's columns, the type that holds all its values, or None if only text does."""
    types: dict[str, Any] = {}
    for group in spool.groups():
        for name in dict.fromkeys(name for row in group for name in row["kept"]):
            so_far = types.get(name, pa.null())
            if so_far is not None:
                types[name] = _widened(so_far, _column(group, name))
    if not any("double" in str(kind) for kind in types.values()):
        return types
    for group in spool.groups():  # a float cannot hold every whole number
        for name, kind in types.items():
            if kind is not None and not _holds(kind, _column(group, name)):
                types[name] = None
    return types


def _column(rows: list[dict[str, Any]], name: str) -> list[Any]:
    return [row["kept"].get(name) for row in rows]


def _holds(kind: Any, values: list[Any]) -> bool:
    try:
        pa.array(values, kind)
    except _NO_TYPE:
        return False
    return True


def _widened(so_far: Any, values: list[Any]) -> Any:
    try:
        schemas = [pa.schema([("column", kind)]) for kind in (so_far, pa.array(values).type)]
        kind = pa.unify_schemas(schemas, promote_options="permissive").field(0).type
    except _NO_TYPE:
        return None
    return None if "struct<>" in str(kind) else kind  # Parquet cannot hold an empty object
