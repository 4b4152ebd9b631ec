"""Reading Parquet."""

import io
from collections.abc import Iterator
from itertools import chain
from typing import Any

from zhaiyao.errors import needs
from zhaiyao.files.corpora.fields import Fields
from zhaiyao.files.corpora.records import Place, Row
from zhaiyao.files.corpora.schema import Schema
from zhaiyao.files.source import LARGEST_UNSTREAMED, Source, parsing

_BATCH_ROWS = 256


def parquet(source: Source, fields: Fields) -> Iterator[Row]:
    with needs("files", "Reading Parquet"):
        import pyarrow.parquet as pq

    with parsing(source, "Parquet"), source.open() as stream:
        # Parquet is read from its end, and gzip cannot seek.
        is_gzipped = source.path.suffix.lower() == ".gz"
        data = io.BytesIO(source.read(LARGEST_UNSTREAMED)) if is_gzipped else stream
        file = pq.ParquetFile(data, buffer_size=1 << 20, pre_buffer=False)
        columns = _needed(file.schema_arrow.names, fields, source.name)
        batches = file.iter_batches(_BATCH_ROWS, columns=columns, use_threads=False)
        rows: Iterator[dict[str, Any]] = chain.from_iterable(batch.to_pylist() for batch in batches)
        for number, values in enumerate(rows, 1):
            yield Row(Place(source.name, number), values)


def _needed(names: list[str], fields: Fields, file: str) -> list[str]:
    """The other columns may be large, and are never read."""
    fields.check(names, file)
    if fields.missing_to_keep(names):
        return names  # for the error to list
    schema = Schema(fields, names, file)
    return [name for name in names if name in schema.with_roles or name in schema.kept.values()]
