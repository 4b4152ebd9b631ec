"""What the library returns."""

from collections.abc import Iterator, Sequence
from html import escape
from typing import TYPE_CHECKING, Any

import msgspec

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Span(msgspec.Struct, frozen=True):
    """A stretch of a source: `source[start:end] == text`, counting code points."""

    text: str
    start: int
    end: int


class Sentence(Span, frozen=True, omit_defaults=True):
    index: int  # its place among the document's sentences
    paragraph: int
    score: float
    fragment: bool = False  # only part of the sentence, because no whole one fitted the budget


class Keyword(msgspec.Struct, frozen=True):
    text: str
    score: float


class Summary:
    """The chosen sentences of one source. Sentence objects are made when they are first asked for."""

    __slots__ = (
        "_chosen",
        "_cleaned",
        "_order",
        "_scores",
        "_spans",
        "language",
        "method",
        "rounds",
        "source",
        "text",
    )

    def __init__(
        self,
        text: str,
        source: str,
        cleaned: bool,
        language: str,
        method: str,
        rounds: int,
        spans: "NDArray[np.int64]",
        scores: "NDArray[np.float64]",
        order: "NDArray[np.int64]",
        chosen: Sequence[int | Sentence],
    ) -> None:
        self.text = text  # in source order, tidied for display
        self.source = source  # what offsets point into: the caller's string, unless that held HTML
        self.language = language
        self.method = method
        self.rounds = rounds  # that an iterative method took; else 0
        self._cleaned = cleaned
        self._spans = spans  # start, end and paragraph of every sentence
        self._scores = scores
        self._order = order
        self._chosen = chosen

    @property
    def sentences(self) -> list[Sentence]:
        """The chosen sentences, in source order."""
        return [self._sentence(item) if isinstance(item, int) else item for item in self._chosen]

    @property
    def ranking(self) -> list[Sentence]:
        """Every sentence, best first."""
        return [self._sentence(index) for index in self._order.tolist()]

    @property
    def fragment(self) -> bool:
        return any(sentence.fragment for sentence in self.sentences)

    def _sentence(self, index: int) -> Sentence:
        start, end, paragraph = self._spans[index].tolist()
        return Sentence(self.source[start:end], start, end, index, paragraph, self._scores.item(index))

    def to_dict(self, explain: bool = False) -> dict[str, Any]:
        """What `--json` prints. `explain` adds the ranking."""
        fields = {"summary": self.text, "sentences": msgspec.to_builtins(self.sentences)}
        fields |= {"language": self.language, "method": self.method}
        if self.rounds:
            fields["rounds"] = self.rounds
        if self._cleaned:
            fields["source"] = self.source
        if explain:
            fields["ranking"] = msgspec.to_builtins(self.ranking)
        return fields

    def pieces(self) -> Iterator[tuple[str, Sentence | None]]:
        """The whole source in order: each chosen sentence, and the text between them with None."""
        at = 0
        for sentence in self.sentences:
            yield self.source[at : sentence.start], None
            yield sentence.text, sentence
            at = sentence.end
        yield self.source[at:], None

    def _repr_html_(self) -> str:
        body = "".join(
            f'<mark title="{chosen.score:.3f}">{escape(text)}</mark>' if chosen else escape(text)
            for text, chosen in self.pieces()
        )
        # The classes keep a notebook from typesetting the text between two dollar signs.
        return f'<div class="tex2jax_ignore mathjax_ignore" style="white-space:pre-wrap">{body}</div>'

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Summary):
            return NotImplemented
        return self.source == other.source and self.to_dict(explain=True) == other.to_dict(explain=True)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Summary({self.text!r}, method={self.method!r})"
