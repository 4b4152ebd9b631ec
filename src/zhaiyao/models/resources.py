"""What is known beyond the documents in hand, from the user or else from the shipped model."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeVar

from zhaiyao.models.embedding import Embed, Embedder
from zhaiyao.models.file import Model, shipped
from zhaiyao.models.idf import Idf, from_mapping, from_model
from zhaiyao.models.thesaurus import Thesaurus

T = TypeVar("T")
_SHIPPED: dict[Hashable, Any] = {}  # what has been read from the shipped model, which all can share


class Knowledge:
    def __init__(
        self,
        model: Model | None = None,
        idf: Mapping[str, float] | Model | None = None,
        thesaurus: Thesaurus | None = None,
        embed: Embed | None = None,
    ) -> None:
        self._model, self._idf, self.thesaurus = model, idf, thesaurus
        self.embedder = Embedder(embed) if embed else None
        self._loaded = _SHIPPED if model is None and idf is None else {}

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
