"""What the library returns."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from html import escape
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


# Why `auto` values a sentence; each is a bit of `Scored.reasons`, lowest first.
REASONS = (
    "opens the article",
    "matches the title",
    "is echoed by the rest",
    "introduces the main terms",
    "says when",
    "states a decision or a result",
)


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
    reason: str = ""  # why `auto` chose it
    document: int = 0  # which of several it comes from


class Keyword(msgspec.Struct, frozen=True):
    text: str
    score: float


class Scored(NamedTuple):
    """Every sentence of a source, as arrays. Sentence objects are made only when they are asked for."""

    offset: int  # where the source starts in its batch
    starts: "NDArray[np.int64]"
    ends: "NDArray[np.int64]"
    paragraphs: "NDArray[np.int64]"
    scores: "NDArray[np.float64]"
    chosen: dict[int, None]  # the indices, in order
    reasons: "NDArray[np.uint8] | None"


@dataclass(slots=True, eq=False, repr=False)
class Summary:
    """The chosen sentences of one source."""

    text: str  # in source order, tidied for display
    source: str  # what offsets point into: the caller's string, unless that held HTML
    language: str
    method: str
    rounds: int  # that an iterative method took; else 0
    _cleaned: bool
    _scored: Scored
    _fragment: Sentence | None = None

    @property
    def sentences(self) -> list[Sentence]:
        """The chosen sentences, in source order."""
        return [self._fragment] if self._fragment else self._sentences(self._scored.chosen)

    @property
    def ranking(self) -> list[Sentence]:
        """Every sentence, best first."""
        return self._sentences((-self._scored.scores).argsort(kind="stable").tolist())

    @property
    def fragment(self) -> bool:
        """Whether this is only a clause, because no whole sentence fitted the budget."""
        return self._fragment is not None

    def _sentences(self, indices: Iterable[int]) -> list[Sentence]:
        offset, starts, ends, paragraphs, scores, chosen, reasons = self._scored
        source, made = self.source, []
        for index in indices:
            start, end = starts.item(index) - offset, ends.item(index) - offset
            reason = _in_words(reasons.item(index)) if reasons is not None and index in chosen else ""
            made.append(
                Sentence(
                    source[start:end],
                    start,
                    end,
                    index,
                    paragraphs.item(index),
                    scores.item(index),
                    False,
                    reason,
                )
            )
        return made

    def to_dict(self, explain: bool = False) -> dict[str, Any]:
        """What `--json` prints. `explain` adds the ranking."""
        return msgspec.to_builtins(self.fields(explain))

    def fields(self, explain: bool = False, with_source: bool = False) -> dict[str, Any]:
        """As `to_dict`, with the sentences left as objects."""
        fields: dict[str, Any] = {
            "summary": self.text,
            "sentences": self.sentences,
            "language": self.language,
            "method": self.method,
        }
        if self.rounds:
            fields["rounds"] = self.rounds
        if self._cleaned or with_source:
            fields["source"] = self.source
        if explain:
            fields["ranking"] = self.ranking
        return fields

    def _repr_html_(self) -> str:
        return _highlighted(self.source, self.sentences)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Summary):
            return NotImplemented
        return self.source == other.source and self.to_dict(explain=True) == other.to_dict(explain=True)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Summary({self.text!r}, method={self.method!r})"


@dataclass(slots=True, repr=False)
class JointSummary:
    """One summary of several documents: `sources[x.document][x.start : x.end] == x.text`."""

    text: str
    sentences: list[Sentence]  # in reading order
    language: str
    method: str
    _parts: list[Summary]

    @property
    def sources(self) -> list[str]:
        return [part.source for part in self._parts]

    @property
    def ranking(self) -> list[Sentence]:
        """Every sentence of every document, best first."""
        every = (
            msgspec.structs.replace(s, document=d) for d, part in enumerate(self._parts) for s in part.ranking
        )
        return sorted(every, key=lambda sentence: -sentence.score)

    def to_dict(self, explain: bool = False, with_sources: bool = False) -> dict[str, Any]:
        """What `--together --json` prints."""

        def listed(sentences: list[Sentence]) -> list[dict[str, Any]]:
            return [msgspec.to_builtins(sentence) | {"document": sentence.document} for sentence in sentences]

        fields = {
            "summary": self.text,
            "sentences": listed(self.sentences),
            "language": self.language,
            "method": self.method,
        }
        if with_sources or any(part._cleaned for part in self._parts):
            fields["sources"] = self.sources
        return fields | {"ranking": listed(self.ranking)} if explain else fields

    def _repr_html_(self) -> str:
        return "<hr>".join(
            _highlighted(source, [s for s in self.sentences if s.document == d])
            for d, source in enumerate(self.sources)
        )

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"JointSummary({self.text!r}, method={self.method!r})"


def pieces(source: str, chosen: Iterable[Sentence]) -> Iterator[tuple[str, Sentence | None]]:
    """The whole source in order: each chosen sentence, and the text between them with None."""
    at = 0
    for sentence in sorted(chosen, key=lambda sentence: sentence.start):
        yield source[at : sentence.start], None
        yield sentence.text, sentence
        at = sentence.end
    yield source[at:], None


def _highlighted(source: str, chosen: list[Sentence]) -> str:
    body = "".join(
        f'<mark title="{s.score:.3f}">{escape(text)}</mark>' if s else escape(text)
        for text, s in pieces(source, chosen)
    )
    # The classes keep a notebook from typesetting the text between two dollar signs.
    return f'<div class="tex2jax_ignore mathjax_ignore" style="white-space:pre-wrap">{body}</div>'


@cache
def _in_words(reasons: int) -> str:
    words = [reason for bit, reason in enumerate(REASONS) if reasons >> bit & 1]
    return "; ".join(words[:3]) or "adds what the other sentences leave out"
