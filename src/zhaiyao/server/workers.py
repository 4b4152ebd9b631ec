"""The threads that work on requests, off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from fastapi import HTTPException

from zhaiyao.cancellation import new_stop_flag, run_until

T = TypeVar("T")

LARGEST_SMALL_REQUEST = 30_000  # bytes
MOST_LARGE_REQUESTS = 32  # waiting or running


class Workers:
    """Large requests have threads of their own, so that they keep no small one waiting."""

    def __init__(self) -> None:
        self._small = ThreadPoolExecutor(2, "small")
        self._large = ThreadPoolExecutor(2, "large")
        self._large_count = 0

    async def run(self, work: Callable[[], T], *, is_large: bool = False) -> T:
        """If this is cancelled, work that waits is dropped, and work that runs stops at its next checkpoint."""
        if not is_large:
            return await _run_on(self._small, work)
        if self._large_count >= MOST_LARGE_REQUESTS:
            raise HTTPException(
                429, "Too many large requests are waiting. Try again shortly.", {"Retry-After": "2"}
            )
        self._large_count += 1
        try:
            return await _run_on(self._large, work)
        finally:
            self._large_count -= 1


async def _run_on(pool: ThreadPoolExecutor, work: Callable[[], T]) -> T:
    stop = new_stop_flag()
    try:
        return await asyncio.get_running_loop().run_in_executor(pool, run_until, stop, work)
    finally:
        stop[0] = 1
