"""Stopping work that nobody waits for. A thread cannot be killed, so long work calls `checkpoint` between steps."""

from collections.abc import Callable
from contextvars import ContextVar
from threading import Event
from typing import TypeVar

T = TypeVar("T")

_STOP: ContextVar[Event | None] = ContextVar("stop", default=None)


class Cancelled(BaseException):
    """Not an Exception, so that no reader mistakes it for a damaged file."""


def run_until(stop: Event, work: Callable[[], T]) -> T:
    """Do the work on this thread. Once `stop` is set, its next checkpoint raises Cancelled."""
    token = _STOP.set(stop)
    try:
        return work()
    finally:
        _STOP.reset(token)


def checkpoint() -> None:
    stop = _STOP.get()
    if stop is not None and stop.is_set():
        raise Cancelled
