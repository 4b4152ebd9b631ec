"""What the LangChain and LlamaIndex classes share: their settings, and the call to `compress`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from zhaiyao.compression.api import Compressor, compress
from zhaiyao.compression.result import Passage

SCORE_KEY = "zhaiyao_score"
SPANS_KEY = "zhaiyao_spans"

_OPTIONS = ("max_chars", "max_words", "ratio", "length", "rerank", "language")


class CompressSettings(BaseModel):
    """The options of `zhaiyao.compress`. A limit is on all the passages together."""

    model_config = ConfigDict(extra="forbid")

    max_chars: int | None = None
    max_words: int | None = None
    ratio: float | None = None
    length: Callable[[str], float] | None = Field(None, exclude=True)  # a function cannot be serialized
    rerank: Any = Field(None, exclude=True)
    language: str | None = None
    title_key: str | None = "title"  # where a passage's metadata has its title

    @model_validator(mode="after")
    def _check_now(self) -> Self:
        Compressor.of(self._options())
        return self

    def _options(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _OPTIONS}

    def _kept(self, texts: Sequence[str], metadata: Sequence[Mapping[str, Any]], query: str) -> list[Passage]:
        """A retriever's chunks are taken as they are, so that offsets point into them."""
        titles = (own.get(self.title_key) if self.title_key else None for own in metadata)
        checked = [title if isinstance(title, str) else None for title in titles]
        return compress(texts, query, titles=checked, markup="text", **self._options()).passages


def added_metadata(passage: Passage) -> dict[str, Any]:
    """The best sentence's score, and where each kept sentence stands in the text that was given."""
    spans = [[sentence.start, sentence.end] for sentence in passage.sentences]
    return {SCORE_KEY: passage.score, SPANS_KEY: spans}
