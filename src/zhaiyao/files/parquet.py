"""Summaries as Parquet. A Parquet file cannot be added to, so a run spools JSON Lines and converts them last."""

import json
import os
import re
from pathlib import Path
from typing import Any

from zhaiyao.errors import needs

_ROW_GROUP = 8 << 20  # bytes of JSON


def arrow() -> Any:
    with needs("files", "Writing Parquet"):
        import pyarrow
        import pyarrow.parquet
    return pyarrow


def write_parquet(spool: Path, output: Path) -> None:
    pa = arrow()
    numbers = [(name, pa.int64()) for name in ("start", "end", "index", "paragraph")]
    sentence = pa.struct(
        [
            ("text", pa.string()),
            *numbers,
            ("score", pa.float64()),
            ("fragment", pa.bool_()),
            ("reason", pa.string()),
        ]
    )
    texts = [(name, pa.string()) for name in ("language", "method", "source")]
    schema = pa.schema(
        [("doc_id", pa.string()), ("summary", pa.string()), ("sentences", pa.list_(sentence)), *texts]
    )
    with spool.open("rb") as lines, output.open("wb") as file:
        with pa.parquet.ParquetWriter(file, schema) as writer:
            while group := lines.readlines(_ROW_GROUP):
                writer.write_table(pa.Table.from_pylist(list(map(_row, group)), schema))
        file.flush()
        os.fsync(file.fileno())


def _row(line: bytes) -> dict[str, Any]:
    row = json.loads(line)
    if b"\\ud" in line:  # Parquet cannot hold half an emoji; one character for one keeps the offsets true
        row = json.loads(re.sub("[\ud800-\udfff]", "\ufffd", json.dumps(row, ensure_ascii=False)))
    return row | {"doc_id": str(row["doc_id"])}
