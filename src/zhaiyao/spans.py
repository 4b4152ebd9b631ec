"""Spans of a source, as the library returns them, and the source with its chosen spans marked."""

from collections.abc import Iterable, Iterator
from html import escape

import msgspec


class Span(msgspec.Struct, frozen=True):
    """A stretch of a source: `source[start:end] == text`, counting code points."""

    text: str
    start: int
    end: int


class Sentence(Span, frozen=True, omit_defaults=True):
    """Its span runs from the start of its first part to the end of its last."""

    index: int  # its place among the document's sentences
    paragraph: int
    score: float
    fragment: bool = False  # only some of its clauses are kept
    reason: str = ""  # why `auto` chose it
    document: int = 0  # which of several it comes from
    section: tuple[str, ...] = ()  # the headings above it, outermost first
    page: int | None = None  # from 1
    time: float | None = None  # in seconds
    _parts: tuple[Span, ...] = msgspec.field(default=(), name="parts")  # if there are two or more

    @property
    def parts(self) -> tuple[Span, ...]:
        """What the summary shows of it: one span, unless something inside is cut."""
        return self._parts or (Span(self.text, self.start, self.end),)


class Omission(Span, frozen=True, omit_defaults=True):
    """A stretch that `auto` trimmed."""

    reason: str
    document: int = 0  # which of several it comes from


class Keyword(msgspec.Struct, frozen=True):
    text: str
    score: float
    start: int  # of one place where the source has it
    end: int


def pieces(source: str, chosen: Iterable[Sentence]) -> Iterator[tuple[str, Sentence | None]]:
    """The whole source in order: each part of a chosen sentence with that sentence, and the rest with None."""
    at = 0
    for sentence in sorted(chosen, key=lambda sentence: sentence.start):
        for part in sentence.parts:
            yield source[at : part.start], None
            yield part.text, sentence
            at = part.end
    yield source[at:], None


def highlighted(source: str, chosen: list[Sentence]) -> str:
    body = "".join(
        f'<mark title="{s.score:.3f}">{escape(text)}</mark>' if s else escape(text)
        for text, s in pieces(source, chosen)
    )
    # The classes keep a notebook from typesetting the text between two dollar signs.
    return f'<div class="tex2jax_ignore mathjax_ignore" style="white-space:pre-wrap">{body}</div>'
