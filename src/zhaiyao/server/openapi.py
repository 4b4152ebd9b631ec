"""The OpenAPI description. FastAPI cannot see msgspec's types, so they are added here."""

from typing import Any

import msgspec
from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi

from zhaiyao.server.messages import Problem
from zhaiyao.version import __version__

_REFERENCE = "#/components/schemas/{name}"
_REFUSALS = {"400": "Not JSON", "413": "Too large", "422": "A wrong or unknown field", "429": "Busy"}
_UPLOAD = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}


class Description:
    def __init__(self) -> None:
        self._kinds: list[type] = []

    def operation(self, body: type | None, answer: type | None) -> dict[str, Any]:
        """The description of a POST. With no type, the body is a file, and the answer is any object."""
        responses = {"200": {"description": "The answer", "content": self._content(answer)}}
        for status, meaning in _REFUSALS.items():
            responses[status] = {"description": meaning, "content": self._content(Problem)}
        return {
            "requestBody": {"required": True, "content": self._content(body) if body else _UPLOAD},
            "responses": responses,
        }

    def of(self, app: FastAPI) -> dict[str, Any]:
        whole = get_openapi(title="zhaiyao", version=__version__, routes=app.routes)
        _, schemas = msgspec.json.schema_components(self._kinds, ref_template=_REFERENCE)
        whole.setdefault("components", {}).setdefault("schemas", {}).update(schemas)
        return whole

    def _content(self, kind: type | None) -> dict[str, Any]:
        if kind is None:
            return {"application/json": {"schema": {"type": "object"}}}
        self._kinds.append(kind)
        return {"application/json": {"schema": {"$ref": _REFERENCE.format(name=kind.__name__)}}}
