"""Reading a request, noticing that its client has gone, and answering."""

import asyncio
import json
from collections.abc import Awaitable
from typing import TypeVar

import msgspec
from fastapi import HTTPException, Request, Response
from starlette.requests import ClientDisconnect

from zhaiyao.errors import MissingExtra, NoText, ZhaiyaoError
from zhaiyao.files.in_memory import IsCorpus, UnsupportedFormat
from zhaiyao.files.output import json_line
from zhaiyao.server.messages import Problem
from zhaiyao.unicode import without_surrogates

T = TypeVar("T")

LARGEST_BODY = 16 << 20
_BROKE_OFF = "The request broke off."
_CODES: dict[type[ZhaiyaoError], str] = {
    IsCorpus: "corpus",
    UnsupportedFormat: "unsupported",
    NoText: "no_text",
    MissingExtra: "missing_extra",
}


async def read_body(request: Request) -> bytes:
    """A body is refused by its declared length before it is read, or else as soon as it grows too long."""
    _check_length(int(request.headers.get("content-length", 0)))
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            _check_length(len(body))
    except ClientDisconnect:
        raise HTTPException(400, _BROKE_OFF) from None
    return bytes(body)


def _check_length(length: int) -> None:
    if length > LARGEST_BODY:
        raise HTTPException(413, f"The body is over {LARGEST_BODY >> 20} MB, which is the limit.")


def parse_body(body: bytes, kind: type[T]) -> T:
    try:
        return _decode(body, kind)
    except msgspec.ValidationError as error:
        message = f"{error}.".replace("`$.", "`")
        raise HTTPException(422, without_surrogates(message)) from None
    except (ValueError, RecursionError) as error:
        reason = getattr(error, "msg", "it cannot be decoded")
        raise HTTPException(400, f"The body is not valid JSON in UTF-8: {reason}.") from None


def _decode(body: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(body, type=kind)
    except msgspec.ValidationError:
        raise
    except msgspec.DecodeError:  # browsers send half an emoji as an escape, which strict JSON forbids
        return msgspec.convert(json.loads(body), kind)


async def respond(request: Request, answer: Awaitable[bytes]) -> Response:
    """Respond with this JSON. If the client disconnects first, the work on it is cancelled."""
    work = asyncio.ensure_future(answer)
    gone = asyncio.ensure_future(request.receive())  # after the body, the only message is the disconnection
    gone.add_done_callback(lambda _: work.cancel())
    try:
        return Response(await work, media_type="application/json")
    except asyncio.CancelledError:
        if gone.done():
            raise HTTPException(400, _BROKE_OFF) from None
        raise
    finally:
        gone.cancel()


async def refuse(request: Request, error: ZhaiyaoError) -> Response:
    suffix = error.suffix if isinstance(error, UnsupportedFormat) else None
    problem = Problem(str(error), _CODES.get(type(error)), suffix)
    return Response(json_line(problem), 422, media_type="application/json")
