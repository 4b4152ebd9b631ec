"""Telling how a run is going: a bar on standard error, and bad records as they are met."""

import logging
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from zhaiyao.files.corpora.reader import Corpus
from zhaiyao.files.corpora.records import Item, Record

_ITEMS_PER_UPDATE = 256


@contextmanager
def bar(description: str, total: int, shown: bool) -> Iterator[Callable[[int], None]]:
    """Yields a function that takes how much is done. Only a terminal gets a bar."""
    if not (shown and sys.stderr.isatty()):
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True, markup=False, emoji=False, highlight=False)
    with Progress(console=console, transient=True, redirect_stdout=False) as progress:
        task = progress.add_task(description, total=total)
        yield lambda done: progress.update(task, completed=done)


@contextmanager
def tracked(corpus: Corpus, items: Iterable[Item], shown: bool) -> Iterator[Iterator[Item]]:
    """The items, which come from the corpus, with a bar for how much of it has been read."""

    def advancing() -> Iterator[Item]:
        for count, item in enumerate(items):
            yield item
            if count % _ITEMS_PER_UPDATE == 0 or len(corpus.sources) > 1:
                update(corpus.position)

    with bar("Reading", corpus.size, shown) as update:
        yield advancing()


class GoodRecords:
    """The good records of a corpus. The bad ones are logged and counted."""

    def __init__(self, corpus: Corpus, progress: bool) -> None:
        self._corpus = corpus
        self._progress = progress
        self.bad = 0

    def __iter__(self) -> Iterator[Record]:
        with tracked(self._corpus, self._corpus, self._progress) as items:
            for item in items:
                if isinstance(item, Record):
                    yield item
                else:
                    self.bad += 1
                    logging.getLogger("zhaiyao").warning("%s", item)
