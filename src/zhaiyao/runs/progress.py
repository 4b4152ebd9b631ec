"""Telling how a run is going: a bar on standard error, and bad records as they are met."""

import logging
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from zhaiyao.files.corpora.reader import Corpus
from zhaiyao.files.corpora.records import AnyRecord, Record

_ITEMS_PER_UPDATE = 256
_SECONDS_PER_DRAWING = 0.1


@contextmanager
def bar(description: str, total: int, shown: bool) -> Iterator[Callable[[int], None]]:
    """Yields a function that takes how much is done. Only a terminal gets a bar."""
    if not (shown and sys.stderr.isatty()):
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True, markup=False, emoji=False, highlight=False)
    # Rich would draw on a thread of its own, and a process with threads cannot fork.
    with Progress(console=console, auto_refresh=False, transient=True, redirect_stdout=False) as progress:
        task = progress.add_task(description, total=total)
        due = 0.0

        def show(done: int) -> None:
            nonlocal due
            if time.monotonic() >= due:
                progress.update(task, completed=done, refresh=True)
                due = time.monotonic() + _SECONDS_PER_DRAWING

        yield show


@contextmanager
def tracked(corpus: Corpus, items: Iterable[AnyRecord], shown: bool) -> Iterator[Iterator[AnyRecord]]:
    """The items, which come from the corpus, with a bar for how much of it has been read."""

    def advancing() -> Iterator[AnyRecord]:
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
