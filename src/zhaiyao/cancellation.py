"""Stopping work that nobody waits for. A thread cannot be killed, so long work calls `checkpoint` between steps.

Every call to a kernel is a checkpoint. A kernel whose time is quadratic also takes `stop_flag()`, and returns
early once that is set; the next checkpoint then discards what it left.
"""

from collections.abc import Callable
from contextvars import ContextVar
from typing import TypeAlias, TypeVar

T = TypeVar("T")
StopFlag: TypeAlias = bytearray  # one byte, which another thread sets to 1; a kernel could not read an Event


class Cancelled(BaseException):
    """Not an Exception, so that no reader mistakes it for a damaged file."""


def new_stop_flag() -> StopFlag:
    return bytearray(1)


_NEVER_SET = new_stop_flag()
_STOP = ContextVar("stop", default=_NEVER_SET)
stop_flag: Callable[[], StopFlag] = _STOP.get  # that of the work in hand


def run_until(stop: StopFlag, work: Callable[[], T]) -> T:
    """Do the work on this thread. Once `stop` is set, its next checkpoint raises Cancelled."""
    token = _STOP.set(stop)
    try:
        return work()
    finally:
        _STOP.reset(token)


def checkpoint() -> None:
    if stop_flag()[0]:
        raise Cancelled
