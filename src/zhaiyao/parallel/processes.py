"""Long jobs on forked processes, because threads take turns at whatever holds the GIL.

A fork needs no main guard, loads nothing again, and shares the models' memory. It is only ever a help: where
forking is unsafe, and for any item that a child fails at, this process does the work.
"""

import gc
import os
import pickle
import signal
import socket
import sys
import threading
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, islice
from pathlib import Path
from queue import SimpleQueue
from typing import Any, Generic, NoReturn, TypeVar

from zhaiyao.parallel import ordered_map

T = TypeVar("T")
R = TypeVar("R")

# So many batches go to threads first. Then a short job never forks, and the children inherit loaded kernels.
_FIRST_BATCHES = 4
_FIRST_BATCHES_PER_WORKER = 2
_MOST_WORKERS = 16  # that one process can feed
# In bytes. A larger one is slow to fork, and may have no room for the pages that get copied.
_LARGEST_PARENT = 4 << 30


def map_on_processes(
    function: Callable[[T], R], batches: Iterable[T], workers: int, may_fork: bool
) -> Generator[tuple[T, R], None, None]:
    """As `ordered_map`, but each result comes with its batch.

    `may_fork` must be false if the function runs the user's code, whose effects would be lost in a child.
    """
    batches = iter(batches)
    first_count = _FIRST_BATCHES + _FIRST_BATCHES_PER_WORKER * workers if may_fork and workers > 1 else None
    yield from ordered_map(lambda batch: (batch, function(batch)), islice(batches, first_count), workers)
    if not (following := list(islice(batches, 1))):
        return
    with _children(function, min(workers, _MOST_WORKERS) - 1) as children:
        idle: SimpleQueue[Callable[[T], R]] = SimpleQueue()
        for child in 2 * children:  # a second batch waits at each, so that it never waits for the GIL here
            idle.put(child)
        for _ in range(1 if children else workers):
            idle.put(function)

        def on_idle_worker(batch: T) -> tuple[T, R]:
            worker = idle.get()
            try:
                return batch, worker(batch)
            finally:
                idle.put(worker)

        yield from ordered_map(on_idle_worker, chain(following, batches), idle.qsize())


def can_fork() -> bool:
    """Another thread might hold a lock that the child would wait for. On macOS, system libraries do."""
    if sys.platform != "linux" or threading.active_count() > 1:
        return False
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 < _LARGEST_PARENT


@contextmanager
def _children(function: Callable[[T], R], count: int) -> Iterator[list["_Child[T, R]"]]:
    children: list[_Child[T, R]] = []
    try:
        with suppress(OSError):  # the system allows no more
            while len(children) < count and can_fork():
                children.append(_Child(function))
        yield children
    finally:
        for child in children:
            child.kill()
        for child in children:
            child.wait()


class _Channel:
    """Objects to and from the other end of a socket pair."""

    def __init__(self, end: socket.socket) -> None:
        self._socket = end
        self._reader = end.makefile("rb", 1 << 20)

    def send(self, value: object) -> None:
        self._socket.sendall(pickle.dumps(value, pickle.HIGHEST_PROTOCOL), socket.MSG_NOSIGNAL)

    def receive(self) -> Any:
        try:
            return pickle.load(self._reader)
        except Exception:  # what follows would be out of step
            self._socket.shutdown(socket.SHUT_RDWR)
            self._reader.close()
            raise

    def close(self) -> None:
        self._socket.close()
        self._reader.close()


class _Child(Generic[T, R]):
    """The function, in a forked process. That takes no signals: it ends when its parent kills it, or is gone."""

    def __init__(self, function: Callable[[T], R]) -> None:
        self._function = function
        self._sending = threading.Lock()
        self._receiving = threading.Lock()
        ours, theirs = socket.socketpair()
        with ours, theirs, _signals_blocked(), warnings.catch_warnings():
            # Python 3.12 warns of the idle threads of libraries such as Arrow, which a child never calls.
            warnings.simplefilter("ignore", DeprecationWarning)
            self._pid = os.fork()
            if not self._pid:
                _serve(function, theirs)
            self._channel = _Channel(ours.dup())

    def __call__(self, batch: T) -> R:
        with suppress(Exception):  # the child is dead, or the batch cannot be pickled, or the function raised
            with self._sending:
                self._channel.send(batch)
                self._receiving.acquire()  # before another thread sends, since replies come in the order asked
            try:
                return self._channel.receive()
            finally:
                self._receiving.release()
        return self._function(batch)

    def kill(self) -> None:
        with suppress(ChildProcessError):  # the host has reaped it, and its id may be another's by now
            if os.waitpid(self._pid, os.WNOHANG) == (0, 0):
                os.kill(self._pid, signal.SIGKILL)

    def wait(self) -> None:
        with suppress(ChildProcessError):
            os.waitpid(self._pid, 0)
        self._channel.close()


@contextmanager
def _signals_blocked() -> Iterator[None]:
    before = signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(function: Callable[[Any], Any], end: socket.socket) -> NoReturn:
    try:
        gc.freeze()  # the parent's garbage may be a temporary file, which only the parent should delete
        _let_go_of_files(end.fileno())
        channel = _Channel(end)
        while True:
            channel.send(function(channel.receive()))
    finally:
        os._exit(0)


def _let_go_of_files(kept: int) -> None:
    """Or the parent could not close a pipe, a socket or a lock. Their numbers stay taken, so no write goes astray."""
    null = os.open(os.devnull, os.O_RDWR)
    for link in Path("/proc/self/fd").iterdir():
        if int(link.name) != kept:
            os.dup2(null, int(link.name))
