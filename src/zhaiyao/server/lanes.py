"""Where requests are worked on, off the event loop.

Small texts that arrive together are summarized as one batch, which costs a third as much each. Large
requests have threads of their own, so they keep nobody else waiting.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from fastapi import HTTPException

from zhaiyao.files.output import json_line
from zhaiyao.inputs import Item, as_document, checked_query
from zhaiyao.options import Options
from zhaiyao.server.messages import OneText
from zhaiyao.summarizer import Summarizer

T = TypeVar("T")

SMALL = 30_000  # bytes in a request
MOST_LARGE = 32  # waiting at once
_BATCH = 64


class Lanes:
    def __init__(self, summarizer: Summarizer) -> None:
        self._summarizer = summarizer
        self._small, self._large = ThreadPoolExecutor(2, "small"), ThreadPoolExecutor(2, "large")
        self._large_count = 0
        self._waiting: list[tuple[OneText, Options, asyncio.Future[bytes]]] = []
        self._draining: asyncio.Task[None] | None = None

    async def run(self, size: int, work: Callable[[], T]) -> T:
        if size <= SMALL:
            return await asyncio.get_running_loop().run_in_executor(self._small, work)
        if self._large_count >= MOST_LARGE:
            raise HTTPException(
                429, "Too many large requests are waiting. Try again shortly.", {"Retry-After": "2"}
            )
        self._large_count += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._large, work)
        finally:
            self._large_count -= 1

    async def summarize(self, size: int, request: OneText) -> bytes:
        options = self._summarizer.options_with(request.options())
        if size > SMALL:
            return (await self.run(size, lambda: self._answers([request], options)))[0]
        answer: asyncio.Future[bytes] = asyncio.get_running_loop().create_future()
        self._waiting.append((request, options, answer))
        if not self._draining or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return await answer

    async def _drain(self) -> None:
        """Whatever arrives while one batch is worked on makes the next, so a lone request never waits."""
        while self._waiting:
            groups = defaultdict(list)
            for request, options, answer in self._waiting[:_BATCH]:
                groups[options].append((request, answer))
            del self._waiting[:_BATCH]
            for options, group in groups.items():
                await self._settle(options, group)

    async def _settle(self, options: Options, group: list[tuple[OneText, asyncio.Future[bytes]]]) -> None:
        try:
            bodies = await self.run(0, lambda: self._answers([request for request, _ in group], options))
        except Exception as error:
            if len(group) > 1:  # one caller's fault is not the others'
                for member in group:
                    await self._settle(options, [member])
            elif not group[0][1].done():
                group[0][1].set_exception(error)
            return
        for (_, answer), body in zip(group, bodies, strict=True):
            if not answer.done():
                answer.set_result(body)

    def _answers(self, requests: list[OneText], options: Options) -> list[bytes]:
        items = [Item(as_document(r.text, options.markup, r.title), checked_query(r.query)) for r in requests]
        summaries = self._summarizer.summarize_items(items, options)
        return [
            json_line(summary.fields(request.explain))
            for request, summary in zip(requests, summaries, strict=True)
        ]
