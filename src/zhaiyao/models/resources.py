"""What a method may use beyond the documents in hand, from the user or else from the shipped model."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeVar

from zhaiyao.jit.held import Held
from zhaiyao.models.embedding import Embed, Embedder
from zhaiyao.models.file import Model, find_part
from zhaiyao.models.idf import Idf, from_mapping, from_part
from zhaiyao.models.thesaurus import Thesaurus

T = TypeVar("T")
_SHIPPED: dict[Hashable, Any] = {}  # what has been read from the shipped model, which all can share
_MOST_MADE = 256


class Resources:
    def __init__(
        self,
        model: Model | None = None,
        idf: Mapping[str, float] | Model | None = None,
        thesaurus: Thesaurus | None = None,
        embed: Embed | None = None,
    ) -> None:
        self.thesaurus = thesaurus
        self.embedder = Embedder(embed) if embed else None
        self._model = model
        self._idf = idf
        self.is_shipped = model is None and idf is None
        self._loaded = _SHIPPED if self.is_shipped else {}
        self._made: dict[Hashable, Any] = self._loaded.setdefault(Resources.made, {})

    def load(self, reader: Callable[[Model | None], T]) -> T:
        """What a reader makes of the user's model, or of none. It is made once."""
        if reader not in self._loaded:
            self._loaded[reader] = reader(self._model)
        return self._loaded[reader]

    def held(self, reader: Callable[[Model | None], T]) -> Held[T]:
        """The same, for kernels."""
        if (held := self._loaded.get((Held, reader))) is None:
            held = self._loaded[Held, reader] = Held(self.load(reader))
        return held

    def made(self, maker: Callable[..., T], *settings: Hashable) -> T:
        """`maker(self, *settings)`, which may use only the model. It is kept until too many others have been made."""
        key = (maker, settings)
        if (found := self._made.get(key)) is None:
            if len(self._made) >= _MOST_MADE:
                self._made.clear()
            found = self._made[key] = maker(self, *settings)
        return found

    def idf(self, language: str) -> Idf:
        """`language` is one that has a model."""
        if language not in self._loaded:
            if isinstance(self._idf, Mapping):
                self._loaded[language] = from_mapping(self._idf)
            else:
                self._loaded[language] = from_part(find_part(self._idf or self._model, "idf", language))
        return self._loaded[language]
