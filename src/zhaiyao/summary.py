"""The summaries that the library returns."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec.structs import astuple, replace

from zhaiyao.citations import Citations, as_markdown
from zhaiyao.document import Document
from zhaiyao.spans import Omission, Sentence, Span, highlighted

if TYPE_CHECKING:
    from zhaiyao.jit import Floats, Ints


class Reasons(msgspec.Struct, gc=False):
    """Why each sentence would be chosen. A negative code gives no reason."""

    codes: "Ints"
    in_words: Callable[[int], str]
    trims: "Ints | None" = None  # a row for each stretch that was trimmed: its sentence, start, end and code


class Scored(msgspec.Struct, gc=False):
    """Every sentence of a source, as arrays. Sentence objects are made only when they are asked for."""

    first: int  # the number of the source's first sentence in its batch
    offset: int  # where the source starts in its batch
    starts: "Ints"
    ends: "Ints"
    paragraphs: "Ints"
    scores: "Floats"
    reasons: Reasons | None


class Chosen(msgspec.Struct, gc=False):
    """An excerpt, by its numbers in the batch."""

    sentence: int
    parts: tuple[tuple[int, int], ...]
    is_fragment: bool
    shown: str


@dataclass(slots=True, eq=False, repr=False)
class Summary:
    """The chosen sentences of one source."""

    text: str  # in source order, tidied for display
    language: str
    method: str
    rounds: int  # that an iterative method took; else 0
    _document: Document
    _scored: Scored
    _chosen: list[Chosen]

    @property
    def source(self) -> str:
        """What offsets point into: the caller's string, unless that held markup."""
        return self._document.text

    @property
    def sentences(self) -> list[Sentence]:
        """The chosen sentences, in source order."""
        citations = Citations(self._document)
        return [
            self._sentence(chosen.sentence - self._scored.first, citations, True, chosen)
            for chosen in self._chosen
        ]

    @property
    def ranking(self) -> list[Sentence]:
        """Every sentence, whole, best first."""
        citations = Citations(self._document)
        chosen = {chosen.sentence - self._scored.first for chosen in self._chosen}
        order = (-self._scored.scores).argsort(kind="stable").tolist()
        return [self._sentence(index, citations, index in chosen) for index in order]

    @property
    def lines(self) -> list[str]:
        """Each chosen sentence as `text` shows it."""
        return [chosen.shown for chosen in self._chosen]

    @property
    def fragment(self) -> bool:
        """Whether only some clauses of a sentence are kept."""
        return any(chosen.is_fragment for chosen in self._chosen)

    @property
    def omissions(self) -> list[Omission]:
        """In source order: the furniture and headlines that were found, and what was cut from chosen sentences."""
        first, offset, starts, ends, _, _, reasons = astuple(self._scored)
        found = []
        if reasons and reasons.trims is not None:
            left, right = reasons.trims[:, 0].searchsorted([first, first + len(starts)])
            rows = reasons.trims[left:right].tolist()
            found = [
                (a, b, reasons.in_words(code)) for s, a, b, code in rows if reasons.codes[s - first] >= 0
            ]
        trimmed = [(start, end) for start, end, _ in found]
        for chosen in filter(lambda own: own.is_fragment, self._chosen):
            index = chosen.sentence - first
            gaps = _gaps(starts.item(index), ends.item(index), [*chosen.parts, *trimmed])
            found += [(start, end, "cut to fit the limit") for start, end in gaps]
        omissions = (
            Omission(self.source[a - offset : b - offset], a - offset, b - offset, why)
            for a, b, why in sorted(found)
        )
        return [omission for omission in omissions if any(map(str.isalnum, omission.text))]

    def _sentence(
        self, index: int, citations: Citations, with_reason: bool, excerpt: Chosen | None = None
    ) -> Sentence:
        _, offset, starts, ends, paragraphs, scores, reasons = astuple(self._scored)
        source = self._document.text
        spans = excerpt.parts if excerpt else ((starts.item(index), ends.item(index)),)
        start = spans[0][0] - offset
        end = spans[-1][1] - offset
        parts: tuple[Span, ...] = ()
        if len(spans) > 1:
            parts = tuple(Span(source[a - offset : b - offset], a - offset, b - offset) for a, b in spans)
        reason = ""
        if with_reason and reasons and (code := reasons.codes.item(index)) >= 0:
            reason = reasons.in_words(code)
        section, page, time, _ = citations.at(start)
        return Sentence(
            source[start:end],
            start,
            end,
            index,
            paragraphs.item(index),
            scores.item(index),
            fragment=bool(excerpt and excerpt.is_fragment),
            reason=reason,
            section=section,
            page=page,
            time=time,
            _parts=parts,
        )

    def to_dict(self, explain: bool = False) -> dict[str, Any]:
        """What `--json` prints. `explain` adds the ranking."""
        return as_json_value(self.fields(explain))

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
        if self._document.extracted or with_source:
            fields["source"] = self.source
        if explain:
            fields["ranking"] = self.ranking
        return fields

    def to_markdown(self) -> str:
        """A bullet for each sentence, under its headings, with its page or time."""
        citations = Citations(self._document)
        offset = self._scored.offset
        return as_markdown(
            (chosen.shown, citations.at(chosen.parts[0][0] - offset)) for chosen in self._chosen
        )

    def _repr_html_(self) -> str:
        return highlighted(self.source, self.sentences)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Summary):
            return NotImplemented
        return self.source == other.source and self.fields(explain=True) == other.fields(explain=True)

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
    _summaries: list[Summary]  # what is taken from each document

    @property
    def sources(self) -> list[str]:
        return [summary.source for summary in self._summaries]

    @property
    def lines(self) -> list[str]:
        """Each chosen sentence as `text` shows it."""
        lines = [iter(summary.lines) for summary in self._summaries]
        return [next(lines[sentence.document]) for sentence in self.sentences]

    @property
    def ranking(self) -> list[Sentence]:
        """Every sentence of every document, best first."""
        every = (
            replace(sentence, document=d)
            for d, summary in enumerate(self._summaries)
            for sentence in summary.ranking
        )
        return sorted(every, key=lambda sentence: -sentence.score)

    def to_dict(self, explain: bool = False, with_sources: bool = False) -> dict[str, Any]:
        """What `--together --json` prints."""

        def listed(sentences: list[Sentence]) -> list[dict[str, Any]]:
            return [as_json_value(sentence) | {"document": sentence.document} for sentence in sentences]

        fields = {
            "summary": self.text,
            "sentences": listed(self.sentences),
            "language": self.language,
            "method": self.method,
        }
        if with_sources or any(summary._document.extracted for summary in self._summaries):
            fields["sources"] = self.sources
        return fields | {"ranking": listed(self.ranking)} if explain else fields

    def to_markdown(self) -> str:
        """That of each document in turn, with a rule between two."""
        return "\n\n---\n\n".join(filter(None, map(Summary.to_markdown, self._summaries)))

    def _repr_html_(self) -> str:
        return "<hr>".join(summary._repr_html_() for summary in self._summaries)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"JointSummary({self.text!r}, method={self.method!r})"


def _gaps(start: int, end: int, spans: Iterable[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """What these spans leave of start : end."""
    for left, right in [*sorted(spans), (end, end)]:
        if start < min(left, end):
            yield start, min(left, end)
        start = max(start, right)


def as_json_value(value: object) -> Any:
    """With lists for tuples, as reading the JSON back would give."""
    if isinstance(value, list | tuple):
        return [as_json_value(item) for item in value]
    if isinstance(value, msgspec.Struct):
        value = msgspec.to_builtins(value)
    if isinstance(value, dict):
        return {name: as_json_value(item) for name, item in value.items()}
    return value
