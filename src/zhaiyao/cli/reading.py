"""Reading a corpus for a command: a progress bar, and bad records told as they are met."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import typer

from zhaiyao.cli.terminal import progress, tell

if TYPE_CHECKING:
    from zhaiyao.corpus.reader import Corpus
    from zhaiyao.corpus.records import Record

BAD_RECORDS = 3  # the exit status of a run that finished, but without some records


class Reading:
    """The good records of a corpus."""

    def __init__(self, corpus: "Corpus") -> None:
        self.corpus, self.bad = corpus, 0

    def __iter__(self) -> Iterator["Record"]:
        from zhaiyao.corpus.records import BadRecord

        with progress("Reading", self.corpus.size, lambda: self.corpus.position) as advance:
            for count, record in enumerate(self.corpus):
                if isinstance(record, BadRecord):
                    self.bad += 1
                    tell(str(record))
                else:
                    yield record
                if count % 256 == 0:
                    advance()

    def finish(self) -> None:
        exit_for(self.bad)


def exit_for(bad: int) -> None:
    if bad:
        tell(f"{bad:,} bad {'record was' if bad == 1 else 'records were'} left out.")
        raise typer.Exit(BAD_RECORDS)
