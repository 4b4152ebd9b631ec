"""One job over one corpus, to a stream or to a file."""

import hashlib
import logging
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import IO

import msgspec

from zhaiyao.analysis.dictionary import segmenter_name
from zhaiyao.files.corpora.formats import CORPORA
from zhaiyao.files.corpora.reader import Corpus
from zhaiyao.files.corpora.records import AnyRecord, Record
from zhaiyao.files.output import escape_controls
from zhaiyao.files.writers import Writer
from zhaiyao.jit.workload import WORKLOAD
from zhaiyao.parallel import batches
from zhaiyao.runs.duplicates import Distinct
from zhaiyao.runs.executors import Executor, Shards
from zhaiyao.runs.jobs import Job, size_of
from zhaiyao.runs.journal import Tally, journal
from zhaiyao.runs.progress import tracked
from zhaiyao.version import __version__

_BYTES_PER_CHARACTER = 10  # at most, in a table: Chinese takes three, and there are other columns


class Counts(msgspec.Struct, frozen=True):
    """What a run did."""

    written: int
    empty: int  # among those written: the text had no sentence
    bad: int  # reported and left out
    duplicates: int = 0  # removed


@dataclass
class Run:
    corpus: Corpus
    job: Job
    execute: Executor
    dedupe: bool = False
    progress: bool = False  # show a bar, on a terminal

    def __post_init__(self) -> None:
        self.job.summarizer.check()
        # So that a large corpus does not start as plain Python. A PDF's size says little of its text's.
        table_bytes = sum(source.size for source in self.corpus.sources if source.suffix in CORPORA)
        WORKLOAD.expect(table_bytes / _BYTES_PER_CHARACTER)
        self._distinct = Distinct(self.corpus)
        self._columns: set[str] = set()

    def to_stream(self, out: IO[bytes]) -> Counts:
        """With no file to write, there is nothing to resume."""
        tally = Tally()
        with closing(self._shards(0)) as shards:
            for shard in shards:
                out.write(escape_controls(shard.data))
                tally.add(shard)
        tally.check_any()
        return self._counts(tally)

    def to_file(self, output: Path, convert: Writer | None = None) -> Counts:
        """An unfinished run with the same input and settings is carried on."""
        with journal(output, self._identity()) as written:
            with closing(self._shards(written.tally.items)) as shards:
                for shard in shards:
                    written.add(shard)
            written.finish(output, convert)
        return self._counts(written.tally)

    def _shards(self, done: int) -> Shards:
        items = islice(self._distinct, done, None) if self.dedupe else self.corpus.after(done)
        with tracked(self.corpus, items, self.progress) as read:
            yield from self.execute(self.job, batches(self._noting_columns(read), size_of))
        if not done:  # a resumed run has not seen the columns of the records that it skipped
            for name in self.corpus.fields.missing_to_keep(list(self._columns)):
                logging.getLogger("zhaiyao").warning("Warning: no record has a field %r to keep.", name)

    def _noting_columns(self, items: Iterator[AnyRecord]) -> Iterator[AnyRecord]:
        for item in items:
            if isinstance(item, Record):
                self._columns.update(item.document.fields)
            yield item

    def _counts(self, tally: Tally) -> Counts:
        return Counts(tally.items - tally.bad, tally.empty, tally.bad, self._distinct.removed)

    def _identity(self) -> str:
        """Changes with the input, and with anything else that the output depends on."""
        job = self.job
        files = [source.identity() for source in self.corpus.sources]
        settings = (self.corpus.fields, job.kind, job.explain, job.summarizer.identity(), self.dedupe)
        return hashlib.sha256(ascii((__version__, segmenter_name(), files, settings)).encode()).hexdigest()
