"""What is done to a shard of records. Executors only schedule these."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple

from zhaiyao.citations import Citation, as_markdown
from zhaiyao.console import printable
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.files.corpora.records import AnyRecord, BadRecord, Record
from zhaiyao.files.output import json_line
from zhaiyao.files.writers.spool import for_spool, kept_columns
from zhaiyao.runs.prepared import Mismatch, analyze, prepare
from zhaiyao.summarizer import Summarizer
from zhaiyao.summary import Summary


class Shard(NamedTuple):
    """The output of a job for one group of records, with its counts."""

    data: bytes
    items: int
    empty: int
    bad: list[str]

    def joined(self, later: "Shard") -> "Shard":
        return Shard(
            self.data + later.data, self.items + later.items, self.empty + later.empty, self.bad + later.bad
        )


@dataclass(frozen=True)
class Job:
    """Turns a group of records into its output. A record that fails becomes a bad record."""

    summarizer: Summarizer
    kind: Literal["prepare", "lines", "table", "markdown"]  # a table's rows wait as JSON Lines
    explain: bool = False

    def __call__(self, items: Sequence[AnyRecord]) -> Shard:
        records = [item for item in items if isinstance(item, Record)]
        try:
            data, empty = self._prepared(records) if self.kind == "prepare" else self._summarized(records)
        except Mismatch:
            raise
        except ZhaiyaoError as error:
            if len(items) == 1:
                return Shard(b"", 1, 0, [f"{items[0].place}: {error}"])
            half = len(items) // 2  # to find the record at fault
            return self(items[:half]).joined(self(items[half:]))
        return Shard(data, len(items), empty, [str(item) for item in items if isinstance(item, BadRecord)])

    def _prepared(self, records: list[Record]) -> tuple[bytes, int]:
        """The output, and how many records are empty."""
        rows = prepare(self.summarizer, records) if records else []
        return b"".join(map(json_line, rows)), sum(not row["sentences"] for row in rows)

    def _summarized(self, records: list[Record]) -> tuple[bytes, int]:
        summarizer = self.summarizer
        summaries: list[Summary] = []
        # Stored sentences are used only in a batch that is all prepared.
        for _, group in groupby(records, lambda record: record.prepared is None):
            summaries += summarizer.summaries(analyze(summarizer, list(group)), summarizer.options)
        render = _markdown if self.kind == "markdown" else self._line
        return b"".join(map(render, records, summaries)), sum(not summary.text for summary in summaries)

    def _line(self, record: Record, summary: Summary) -> bytes:
        row = {"doc_id": record.doc_id, **summary.fields(self.explain)}
        if fields := record.document.fields:
            row |= for_spool(fields) if self.kind == "table" else kept_columns(fields)
        return json_line(row)


def _markdown(record: Record, summary: Summary) -> bytes:
    """The document's id is the top heading, so its own headings go down a level."""
    name = " ".join(str(record.doc_id).split())
    heading = as_markdown([("", Citation(section=(name,), kind="heading"))])
    bullets = re.sub("(?m)^(?=#{1,5} )", "#", summary.to_markdown())
    return printable(f"{heading}\n\n{bullets}\n\n").encode("utf-8", "backslashreplace")


def size_of(item: AnyRecord) -> int:
    return len(item.text) if isinstance(item, Record) else 0
