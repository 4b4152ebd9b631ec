"""The routes. Each turns a request into options, and nothing more."""

import json
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.openapi.utils import get_openapi
from fastapi.staticfiles import StaticFiles
from starlette.requests import ClientDisconnect

from zhaiyao.errors import ZhaiyaoError, unknown
from zhaiyao.files.corpora.reader import Corpus
from zhaiyao.files.documents import READERS, SUPPORTED
from zhaiyao.files.output import json_line
from zhaiyao.files.source import Source
from zhaiyao.scoring.scorer import rouge
from zhaiyao.server import messages as m
from zhaiyao.server.lanes import Lanes
from zhaiyao.summarizer import Summarizer
from zhaiyao.version import __version__

T = TypeVar("T")

LARGEST_BODY = 16 << 20
_PAGE_HEADERS = {"Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'"}


def create_app(summarizer: Summarizer) -> FastAPI:
    app, lanes = (
        FastAPI(docs_url=None, redoc_url=None),
        Lanes(summarizer),
    )  # both of those pages load from the network

    def post(path: str, body: type | None, answer: type | None) -> Callable[[T], T]:
        return app.post(path, openapi_extra=_described(body, answer))  # type: ignore[return-value]

    @post("/v1/summarize", m.OneText, m.SummaryAnswer)
    async def summarize(request: Request) -> Response:
        """The key sentences of one text."""
        body = await _body(request)
        return Response(
            await lanes.summarize(len(body), _parsed(body, m.OneText)), media_type="application/json"
        )

    async def answer(request: Request, kind: type[T], work: Callable[[T], object]) -> Response:
        body = await _body(request)
        return Response(
            await lanes.run(len(body), lambda: json_line(work(_parsed(body, kind)))),
            media_type="application/json",
        )

    @post("/v1/summarize/many", m.SeveralTexts, m.SummariesAnswer)
    async def summarize_many(request: Request) -> Response:
        """A summary of each text, in order."""

        def work(asked: m.SeveralTexts) -> object:
            summaries = summarizer.summarize_many(
                asked.texts, titles=asked.titles, workers=1, query=asked.query, **asked.options()
            )
            return {"summaries": [summary.fields(asked.explain) for summary in summaries]}

        return await answer(request, m.SeveralTexts, work)

    @post("/v1/summarize/together", m.SeveralTexts, m.SummaryAnswer)
    async def summarize_together(request: Request) -> Response:
        """One summary of all the texts. Each sentence names its `document`."""

        def work(asked: m.SeveralTexts) -> object:
            summary = summarizer.summarize_together(
                asked.texts, titles=asked.titles, query=asked.query, **asked.options()
            )
            return summary.to_dict(asked.explain)

        return await answer(request, m.SeveralTexts, work)

    @post("/v1/keywords", m.KeywordsRequest, m.KeywordsAnswer)
    async def keywords(request: Request) -> Response:
        """The names and phrases that a text is most about."""
        return await answer(
            request,
            m.KeywordsRequest,
            lambda r: {"keywords": summarizer.keywords(**msgspec.structs.asdict(r))},
        )

    @post("/v1/rouge", m.RougeRequest, None)
    async def score(request: Request) -> Response:
        """Precision, recall and F1 for each metric, and their `signature`."""
        return await answer(
            request, m.RougeRequest, lambda asked: rouge(**msgspec.structs.asdict(asked)).to_dict()
        )

    @post("/v1/text", None, m.TextAnswer)
    async def text_of_file(request: Request) -> Response:
        """The text of the file that is the body. The query's `kind` is txt (the default), md, html, pdf or docx."""
        body, kind = await _body(request), request.query_params.get("kind", "txt")
        found = await lanes.run(
            LARGEST_BODY, lambda: _text_of(kind, body)
        )  # a small file can unpack to a large one
        return Response(json_line(found), media_type="application/json")

    @app.get("/healthz")
    async def healthz() -> dict[str, str]:
        return {"status": "ok", "version": __version__}

    @app.get("/", include_in_schema=False)
    async def page() -> Response:
        return Response(index, media_type="text/html", headers=_PAGE_HEADERS)

    @app.exception_handler(ZhaiyaoError)
    async def refuse(request: Request, error: ZhaiyaoError) -> Response:
        return Response(json_line(m.Problem(str(error))), 422, media_type="application/json")

    index = files("zhaiyao.server").joinpath("page/index.html").read_bytes()
    app.mount("/page", StaticFiles(packages=[("zhaiyao.server", "page")]))
    app.openapi_schema = get_openapi(title="zhaiyao", version=__version__, routes=app.routes)
    app.openapi_schema.setdefault("components", {}).setdefault("schemas", {}).update(m.schemas())
    app.openapi = lambda: app.openapi_schema  # type: ignore[method-assign, assignment, return-value]
    return app


async def _body(request: Request) -> bytes:
    """Refused by its declared length before it is read, or else as soon as it grows too long."""
    declared, body = int(request.headers.get("content-length", 0)), bytearray()
    try:
        if declared <= LARGEST_BODY:
            async for chunk in request.stream():
                body += chunk
                if len(body) > LARGEST_BODY:
                    break
            else:
                return bytes(body)
    except ClientDisconnect:
        raise HTTPException(400, "The request broke off.") from None
    raise HTTPException(413, f"The body is over {LARGEST_BODY >> 20} MB, which is the limit.")


def _parsed(body: bytes, kind: type[T]) -> T:
    try:
        try:
            return msgspec.json.decode(body, type=kind)
        except msgspec.ValidationError:
            raise
        except msgspec.DecodeError:  # browsers send half an emoji as an escape, which strict JSON forbids
            return msgspec.convert(json.loads(body), kind)
    except msgspec.ValidationError as error:
        raise HTTPException(
            422, f"{error}.".replace("`$.", "`").encode("utf-8", "replace").decode()
        ) from None
    except (ValueError, RecursionError) as error:
        raise HTTPException(
            400, f"The body is not valid JSON in UTF-8: {getattr(error, 'msg', 'it cannot be decoded')}."
        ) from None


def _text_of(kind: str, body: bytes) -> m.TextAnswer:
    if f".{kind.lower()}" not in READERS:
        raise unknown("kind of file", kind, [suffix[1:] for suffix in SUPPORTED])
    corpus = Corpus([Source(Path(f"upload.{kind}"), data=body)])
    if not corpus.is_one_document:
        raise ZhaiyaoError("This file is a corpus, not one document. Use the command line for it.")
    (record,) = corpus.strictly()
    return m.TextAnswer(record.text, record.title)


def _described(body: type | None, answer: type | None) -> dict[str, Any]:
    def content(kind: type | None) -> dict[str, Any]:
        return {
            "application/json": {
                "schema": {"$ref": f"#/components/schemas/{kind.__name__}"} if kind else {"type": "object"}
            }
        }

    upload = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
    refusals = {"400": "Not JSON", "413": "Too large", "422": "A wrong or unknown field", "429": "Busy"}
    responses = {
        status: {"description": text, "content": content(m.Problem)} for status, text in refusals.items()
    }
    responses["200"] = {"description": "The answer", "content": content(answer)}
    return {
        "requestBody": {"required": True, "content": content(body) if body else upload},
        "responses": responses,
    }
