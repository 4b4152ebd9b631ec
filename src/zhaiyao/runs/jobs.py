"""What is done to a shard of records. Threads and Ray only schedule these."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Literal, NamedTuple

from zhaiyao.errors import ZhaiyaoError
from zhaiyao.files.corpora.records import BadRecord, Item, Record
from zhaiyao.files.output import json_line
from zhaiyao.files.writers.spool import for_spool, kept_columns
from zhaiyao.runs.prepared import Mismatch, analyze, prepare
from zhaiyao.summarizer import Summarizer


class Shard(NamedTuple):
    """A finished one."""

    data: bytes  # JSON Lines
    items: int
    empty: int
    bad: list[str]

    def joined(self, later: "Shard") -> "Shard":
        return Shard(
            self.data + later.data, self.items + later.items, self.empty + later.empty, self.bad + later.bad
        )


@dataclass(frozen=True)
class Job:
    summarizer: Summarizer
    kind: Literal["prepare", "lines", "table"]  # summaries are final as JSON Lines, or wait to become a table
    explain: bool = False

    def __call__(self, items: Sequence[Item]) -> Shard:
        try:
            rows = self._rows([item for item in items if isinstance(item, Record)])
        except Mismatch:
            raise
        except ZhaiyaoError as error:
            if len(items) == 1:
                return Shard(b"", 1, 0, [f"{items[0].place}: {error}"])
            half = len(items) // 2  # to find the record at fault
            return self(items[:half]).joined(self(items[half:]))
        empty = sum(not row["sentences"] for row in rows)
        bad = [str(item) for item in items if isinstance(item, BadRecord)]
        return Shard(b"".join(map(json_line, rows)), len(items), empty, bad)

    def _rows(self, records: list[Record]) -> list[dict[str, Any]]:
        if self.kind == "prepare":
            return prepare(self.summarizer, records) if records else []
        # Stored sentences are used only in a batch that is all prepared.
        groups = groupby(records, lambda record: record.prepared is None)
        return [row for _, group in groups for row in self._summaries(list(group))]

    def _summaries(self, records: list[Record]) -> list[dict[str, Any]]:
        summaries = self.summarizer.summaries(analyze(self.summarizer, records), self.summarizer.options)
        columns = for_spool if self.kind == "table" else kept_columns
        rows = []
        for record, summary in zip(records, summaries, strict=True):
            row = {"doc_id": record.doc_id, **summary.fields(self.explain, record.extracted)}
            rows.append(row | columns(record.document.fields) if record.document.fields else row)
        return rows


def size_of(item: Item) -> int:
    return len(item.text) if isinstance(item, Record) else 0
