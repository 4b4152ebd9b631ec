"""Reading a corpus for a command: a progress bar, and bad records told as they are met."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from zhaiyao.cli.terminal import progress, tell

if TYPE_CHECKING:
    from zhaiyao.files.corpora.reader import Corpus
    from zhaiyao.files.corpora.records import BadRecord, Record

BAD_RECORDS = 3  # the exit status of a run that finished, but without some records


def open_corpus(
    paths: Sequence[Path], encoding: str | None, *names: str | None, references_matter: bool = False
) -> "Corpus":
    """`names` are those that the user gave for the text, reference, title and id fields."""
    from zhaiyao.files.corpora.fields import Fields
    from zhaiyao.files.corpora.reader import Corpus

    given = dict(zip(("text", "reference", "title", "id"), names, strict=False))
    return Corpus.open(paths, Fields(**given, references_matter=references_matter), encoding)  # type: ignore[arg-type]


@contextmanager
def tracked(corpus: "Corpus") -> Iterator[Iterator["Record | BadRecord"]]:
    def items() -> Iterator["Record | BadRecord"]:
        for count, item in enumerate(corpus):
            yield item
            if count % 256 == 0 or len(corpus.sources) > 1:
                advance()

    with progress("Reading", corpus.size, lambda: corpus.position) as advance:
        yield items()


class Reading:
    """The good records of a corpus."""

    def __init__(self, corpus: "Corpus") -> None:
        self.corpus, self.bad = corpus, 0

    def __iter__(self) -> Iterator["Record"]:
        from zhaiyao.files.corpora.records import BadRecord

        with tracked(self.corpus) as items:
            for item in items:
                if isinstance(item, BadRecord):
                    self.bad += 1
                    tell(str(item))
                else:
                    yield item

    def finish(self) -> None:
        exit_for(self.bad)


def exit_for(bad: int) -> None:
    if bad:
        tell(f"{bad:,} bad {'record was' if bad == 1 else 'records were'} left out.")
        raise typer.Exit(BAD_RECORDS)
