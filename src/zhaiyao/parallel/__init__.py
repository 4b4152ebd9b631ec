"""Batches and threads. The kernels and the segmenter release the GIL, so threads can work side by side."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from numbers import Integral
from typing import TypeVar

from zhaiyao.errors import ZhaiyaoError

T = TypeVar("T")
R = TypeVar("R")

# Threads hand the GIL over at each step of a batch, so small ones share badly; large ones outgrow the cache.
BATCH_CHARACTERS = 100_000
_OVERHEAD = 100  # what an item costs besides its text, in characters


def worker_count(workers: int | None) -> int:
    if workers is None:
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if not isinstance(workers, Integral) or workers < 1:
        raise ZhaiyaoError(f"workers must be 1 or more, or None for every core; got {workers!r}.")
    return int(workers)


def with_spare_thread(workers: int) -> int:
    """Where the workers have every core, one more thread can run while another waits for the GIL."""
    return workers + 1 if workers == worker_count(None) > 1 else workers


def check_many(items: object, name: str, alternative: str) -> None:
    """A string, a dict and a DataFrame can all be iterated, but give characters, keys or column names."""
    if isinstance(items, str | bytes) or not isinstance(items, Iterable):
        raise ZhaiyaoError(f"Pass the {name} as a list or an iterator. For a single one, use {alternative}.")
    if isinstance(items, Mapping) or hasattr(items, "columns"):
        raise ZhaiyaoError(
            f"The {name} are a {type(items).__name__}. Pass its values, or one column, in order."
        )


def batches(items: Iterable[T], size: Callable[[T], int], full: int = BATCH_CHARACTERS) -> Iterator[list[T]]:
    """The first batches are small, so that the first results come at once.

    If `items` fails, what it gave before failing is still passed on.
    """
    batch: list[T] = []
    filled = room = 0
    try:
        for item in items:
            filled += size(item) + _OVERHEAD
            batch.append(item)
            if filled >= room:
                yield batch
                room = min(full, 8 * filled)
                batch = []
                filled = 0
    except Exception:
        if batch:
            yield batch
        raise
    if batch:
        yield batch


def ordered_map(function: Callable[[T], R], items: Iterable[T], workers: int) -> Iterator[R]:
    """`map` on threads, reading only a little ahead of what has been asked for."""
    _keep_freed_memory()
    if workers == 1:
        yield from map(function, items)
        return
    pool = ThreadPoolExecutor(workers, "zhaiyao")
    pending: deque[Future[R]] = deque()
    try:
        for future in _submitted(pool, function, items):
            pending.append(future)
            while pending and (len(pending) > 2 * workers or pending[0].done()):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
        pool.shutdown()  # a process with threads left cannot fork
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


@cache
def _keep_freed_memory() -> None:
    """Make glibc keep freed memory, by allocating one large block and freeing it untouched.

    glibc returns to the system any block that is larger than the largest freed so far. Page faults for each
    batch's arrays would then take a third of its time.
    """
    bytes(31 << 20)


def _submitted(
    pool: ThreadPoolExecutor, function: Callable[[T], R], items: Iterable[T]
) -> Iterator[Future[R]]:
    """A future for each item. If iterating fails, the error is the last future, so earlier results come first."""
    try:
        for item in items:
            yield pool.submit(function, item)
    except Exception as error:
        failed: Future[R] = Future()
        failed.set_exception(error)
        yield failed
