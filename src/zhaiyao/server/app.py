"""The routes."""

from collections.abc import Awaitable, Callable
from importlib.resources import files
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.staticfiles import StaticFiles

from zhaiyao.errors import ZhaiyaoError, unknown
from zhaiyao.files.documents import READERS, SUPPORTED
from zhaiyao.files.in_memory import read_bytes
from zhaiyao.files.output import json_line
from zhaiyao.methods import METHODS
from zhaiyao.server import answers
from zhaiyao.server import messages as m
from zhaiyao.server.batcher import RequestBatcher
from zhaiyao.server.documents import JsonDocument, as_json
from zhaiyao.server.openapi import Description
from zhaiyao.server.transport import LARGEST_BODY, parse_body, read_body, refuse, respond
from zhaiyao.server.view import ViewRequest, view
from zhaiyao.server.workers import LARGEST_SMALL_REQUEST, Workers
from zhaiyao.summarizer import Summarizer
from zhaiyao.version import __version__

Compute = Callable[[Summarizer, Any], object]

# Each with what computes it, the type of its body and that of its answer.
_JSON_ROUTES: dict[str, tuple[Compute, type, type | None]] = {
    "/v1/summarize": (answers.summarize, m.OneText, m.SummaryAnswer),
    "/v1/summarize/many": (answers.summarize_many, m.SeveralTexts, m.SummariesAnswer),
    "/v1/summarize/together": (answers.summarize_together, m.SeveralTexts, m.SummaryAnswer),
    "/v1/compress": (answers.compress, m.CompressRequest, m.CompressAnswer),
    "/v1/keywords": (answers.keywords, m.KeywordsRequest, m.KeywordsAnswer),
    "/v1/rouge": (answers.rouge, m.RougeRequest, None),
}
_PAGE_HEADERS = {"Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'"}
_LONGEST_NAME = 255


class _Endpoints:
    def __init__(self, summarizer: Summarizer) -> None:
        self._summarizer = summarizer
        self._workers = Workers()
        self._batcher = RequestBatcher(summarizer, self._workers)

    def for_json(self, compute: Compute, kind: type) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            body = await read_body(request)
            is_large = len(body) > LARGEST_SMALL_REQUEST
            if kind is m.OneText and not is_large:
                return await respond(request, self._batcher.submit(parse_body(body, m.OneText)))

            def work() -> bytes:
                return json_line(compute(self._summarizer, parse_body(body, kind)))

            return await respond(request, self._workers.run(work, is_large=is_large))

        return endpoint

    async def text_of_file(self, request: Request) -> Response:
        """The file that is the body, as a document. The query gives its `name`, or its `kind`, such as pdf."""
        body = await read_body(request)
        name = request.query_params.get("name") or _name_for(request.query_params.get("kind", "txt"))

        def work() -> bytes:
            return json_line(as_json(read_bytes(name[-_LONGEST_NAME:], body)))

        return await respond(request, self._workers.run(work, is_large=True))  # a small file can unpack


class _PageFiles(StaticFiles):
    def file_response(self, *arguments: Any, **options: Any) -> Response:
        """Browsers must ask each time, or after an upgrade they would mix old modules with new ones."""
        response = super().file_response(*arguments, **options)
        response.headers["Cache-Control"] = "no-cache"
        return response


def create_app(summarizer: Summarizer) -> FastAPI:
    app = FastAPI(docs_url=None, redoc_url=None)  # both of those pages load from the network
    app.exception_handler(ZhaiyaoError)(refuse)
    endpoints = _Endpoints(summarizer)
    description = Description()

    for path, (compute, body, answer) in _JSON_ROUTES.items():
        operation = description.operation(body, answer)
        add = app.post(path, name=compute.__name__, description=compute.__doc__, openapi_extra=operation)
        add(endpoints.for_json(compute, body))
    app.post("/v1/text", openapi_extra=description.operation(None, JsonDocument))(endpoints.text_of_file)
    app.get("/v1/info")(info)
    app.get("/healthz")(healthz)

    app.get("/", include_in_schema=False)(page)
    app.post("/page/view", include_in_schema=False)(endpoints.for_json(view, ViewRequest))
    app.mount("/page", _PageFiles(packages=[("zhaiyao.server", "page")]))

    schema = description.of(app)
    app.openapi = lambda: schema  # type: ignore[method-assign]
    return app


async def info() -> dict[str, Any]:
    """The methods, the suffixes of the files that can be read, and the most bytes that a body may have."""
    return {"methods": list(METHODS), "formats": list(SUPPORTED), "largest_body": LARGEST_BODY}


async def healthz() -> dict[str, str]:
    return {"status": "ok", "version": __version__}


def page() -> Response:
    html = files("zhaiyao.server").joinpath("page/index.html").read_bytes()
    return Response(html, media_type="text/html", headers=_PAGE_HEADERS)


def _name_for(kind: str) -> str:
    if f".{kind.lower()}" not in READERS:
        raise unknown("kind of file", kind, [suffix[1:] for suffix in SUPPORTED])
    return f"upload.{kind}"
