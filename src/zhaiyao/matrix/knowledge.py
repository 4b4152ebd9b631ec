"""What is known beyond the documents in hand, from the user or else from the shipped model."""

from collections.abc import Callable, Hashable, Mapping
from functools import cache
from typing import Any, TypeVar

from zhaiyao.matrix.idf import Idf, from_mapping, from_model
from zhaiyao.model import Model, shipped

T = TypeVar("T")


class Knowledge:
    def __init__(self, model: Model | None = None, idf: Mapping[str, float] | Model | None = None) -> None:
        self._model, self._idf = model, idf
        self._loaded: dict[Hashable, Any] = {}

    def load(self, reader: Callable[[Model], T]) -> T:
        """What a reader makes of the model, made once."""
        if reader not in self._loaded:
            self._loaded[reader] = reader(self._model or shipped())
        return self._loaded[reader]

    def idf(self, language: str) -> Idf:
        if language not in self._loaded:
            if isinstance(self._idf, Mapping):
                self._loaded[language] = from_mapping(self._idf)
            else:
                model = self._idf or self._model or shipped()
                self._loaded[language] = from_model(*model.part("idf", "zh" if language == "zh" else "en"))
        return self._loaded[language]


@cache
def shipped_knowledge() -> Knowledge:
    return Knowledge()
