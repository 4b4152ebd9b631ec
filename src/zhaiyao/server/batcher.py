"""Small texts that arrive together are summarized as one batch, which costs about half as much each."""

import asyncio
from collections import defaultdict
from typing import NamedTuple

from zhaiyao.files.output import json_line
from zhaiyao.inputs import Item, as_document, checked_query
from zhaiyao.options import Options
from zhaiyao.server.documents import as_text
from zhaiyao.server.messages import OneText
from zhaiyao.server.workers import Workers
from zhaiyao.summarizer import Summarizer

_LARGEST_BATCH = 64  # requests


class _Waiting(NamedTuple):
    request: OneText
    options: Options
    answer: asyncio.Future[bytes]  # cancelled if its client goes


class RequestBatcher:
    def __init__(self, summarizer: Summarizer, workers: Workers) -> None:
        self._summarizer = summarizer
        self._workers = workers
        self._queue: list[_Waiting] = []
        self._draining: asyncio.Task[None] | None = None

    def submit(self, request: OneText) -> asyncio.Future[bytes]:
        """Queue the request. The future gives the body of the answer."""
        options = self._summarizer.options_with(request.options())
        answer: asyncio.Future[bytes] = asyncio.get_running_loop().create_future()
        self._queue.append(_Waiting(request, options, answer))
        if not self._draining or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return answer

    async def _drain(self) -> None:
        """Whatever arrives while one batch is worked on makes the next, so a lone request never waits."""
        while self._queue:
            batches = defaultdict(list)
            for waiting in self._queue[:_LARGEST_BATCH]:
                batches[waiting.options].append(waiting)
            del self._queue[:_LARGEST_BATCH]
            for batch in batches.values():
                await self._answer(batch)

    async def _answer(self, batch: list[_Waiting]) -> None:
        batch = [waiting for waiting in batch if not waiting.answer.cancelled()]
        if not batch:
            return
        try:
            bodies = await self._workers.run(lambda: self._summarize(batch))
        except Exception as error:
            if len(batch) > 1:  # one client's mistake must not fail the others
                for waiting in batch:
                    await self._answer([waiting])
            elif not batch[0].answer.cancelled():
                batch[0].answer.set_exception(error)
            return
        for waiting, body in zip(batch, bodies, strict=True):
            if not waiting.answer.cancelled():
                waiting.answer.set_result(body)

    def _summarize(self, batch: list[_Waiting]) -> list[bytes]:
        items = [
            Item(
                as_document(as_text(request.text), options.markup, request.title),
                checked_query(request.query),
            )
            for request, options, _ in batch
        ]
        summaries = self._summarizer.summarize_items(items, batch[0].options)
        return [
            json_line(summary.fields(waiting.request.explain))
            for waiting, summary in zip(batch, summaries, strict=True)
        ]
