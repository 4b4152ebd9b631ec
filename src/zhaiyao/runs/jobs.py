"""What is done to a shard of records. Threads and Ray only schedule these."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any, NamedTuple

from zhaiyao.errors import ZhaiyaoError
from zhaiyao.files.corpora.records import BadRecord, Record
from zhaiyao.files.output import BOM, csv_rows, json_line
from zhaiyao.runs.prepared import Mismatch, analyze, prepare
from zhaiyao.summarizer import Summarizer

Item = Record | BadRecord
COLUMNS = ("doc_id", "summary", "sentences", "language", "method", "source")


class Shard(NamedTuple):
    """A finished one."""

    data: bytes
    items: int
    empty: int
    bad: list[str]


@dataclass(frozen=True)
class Job:
    summarizer: Summarizer
    kind: str  # prepare, or the format of the summaries: jsonl or csv
    explain: bool = False

    @property
    def header(self) -> bytes:
        return BOM + csv_rows([COLUMNS]) if self.kind == "csv" else b""

    def __call__(self, items: Sequence[Item]) -> Shard:
        records = [item for item in items if isinstance(item, Record)]
        bad = [str(item) for item in items if isinstance(item, BadRecord)]
        try:
            rows = self._rows(records) if records else []
        except Mismatch:
            raise
        except ZhaiyaoError as error:
            if len(items) == 1:
                return Shard(b"", 1, 0, [f"{items[0].place}: {error}"])
            halves = (
                self(items[: len(items) // 2]),
                self(items[len(items) // 2 :]),
            )  # to find the record at fault
            return Shard(*(a + b for a, b in zip(*halves, strict=True)))  # type: ignore[operator]
        data = csv_rows(map(_flat, rows)) if self.kind == "csv" else b"".join(map(json_line, rows))
        return Shard(data, len(items), sum(not row["sentences"] for row in rows), bad)

    def _rows(self, records: list[Record]) -> list[dict[str, Any]]:
        if self.kind == "prepare":
            return prepare(self.summarizer, records)
        summaries = self.summarizer.summaries(analyze(self.summarizer, records), self.summarizer.options)
        pairs = zip(records, summaries, strict=True)
        return [
            {"doc_id": record.doc_id, **summary.fields(self.explain, record.extracted)}
            for record, summary in pairs
        ]


def _flat(row: dict[str, Any]) -> list[object]:
    offsets = " ".join(f"[{sentence.start}:{sentence.end}]" for sentence in row["sentences"])
    return [offsets if name == "sentences" else row.get(name, "") for name in COLUMNS]


def size_of(item: Item) -> int:
    return len(item.text) if isinstance(item, Record) else 0


def fingerprint(text: str) -> bytes:
    """Equal for texts that differ only in white space."""
    return blake2b("".join(text.split()).encode("utf-8", "surrogatepass"), digest_size=16).digest()


class Distinct:
    """The items, less the records whose text has come before."""

    def __init__(self, items: Iterable[Item]) -> None:
        self._items, self.removed = items, 0

    def __iter__(self) -> Iterator[Item]:
        seen = set()
        for item in self._items:
            if isinstance(item, Record):
                if (key := fingerprint(item.text)) in seen:
                    self.removed += 1
                    continue
                seen.add(key)
            yield item
