"""The summaries that the library returns."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

import msgspec
from msgspec.structs import astuple, replace

from zhaiyao.chosen import Chosen, sentences_of
from zhaiyao.citations import Citations, as_markdown
from zhaiyao.document import Document
from zhaiyao.spans import Omission, Sentence, highlighted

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


class Details(Protocol):
    """What the summaries of a batch share. Many callers read only the text, so the rest is made on demand."""

    def chosen(self, d: int) -> list[Chosen]: ...

    def lines(self, d: int) -> list[str]: ...

    def scored(self, d: int) -> Scored: ...


class _OwnDetails(msgspec.Struct):
    """Those of one summary, which is pickled without the rest of its batch."""

    _chosen: list[Chosen]
    _lines: list[str]
    _scored: Scored

    def chosen(self, d: int) -> list[Chosen]:
        return self._chosen

    def lines(self, d: int) -> list[str]:
        return self._lines.copy()

    def scored(self, d: int) -> Scored:
        return self._scored


@dataclass(slots=True, eq=False, repr=False)
class Summary:
    """The chosen sentences of one source."""

    text: str  # in source order, tidied for display
    language: str
    method: str
    rounds: int  # that an iterative method took; else 0
    _document: Document
    _details: Details
    _number: int  # in its batch

    @property
    def source(self) -> str:
        """What offsets point into: the caller's string, unless that held markup."""
        return self._document.text

    @property
    def sentences(self) -> list[Sentence]:
        """The chosen sentences, in source order."""
        return sentences_of(self._document, self._chosen)

    @property
    def ranking(self) -> list[Sentence]:
        """Every sentence, whole, best first."""
        _, offset, starts, ends, paragraphs, scores, _ = astuple(self._scored)
        reasons = {chosen.index: chosen.reason for chosen in self._chosen}
        ranking = []
        for s in (-scores).argsort(kind="stable").tolist():
            span = (starts.item(s) - offset, ends.item(s) - offset)
            ranking.append(Chosen(*span, s, paragraphs.item(s), scores.item(s), reasons.get(s, "")))
        return sentences_of(self._document, ranking)

    @property
    def lines(self) -> list[str]:
        """Each chosen sentence as `text` shows it."""
        return self._details.lines(self._number)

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
                (start - offset, end - offset, reasons.in_words(code))
                for s, start, end, code in rows
                if reasons.codes[s - first] >= 0
            ]
        trimmed = [(start, end) for start, end, _ in found]
        for chosen in self._chosen:
            sentence = (starts.item(chosen.index) - offset, ends.item(chosen.index) - offset)
            gaps = _gaps(*sentence, [*(chosen.parts or [(chosen.start, chosen.end)]), *trimmed])
            why = "cut to fit the limit" if chosen.is_fragment else "a link to a sentence that is not shown"
            found += [(start, end, why) for start, end in gaps]
        omissions = (Omission(self.source[start:end], start, end, why) for start, end, why in sorted(found))
        return [omission for omission in omissions if any(map(str.isalnum, omission.text))]

    @property
    def _chosen(self) -> list[Chosen]:
        return self._details.chosen(self._number)

    @property
    def _scored(self) -> Scored:
        return self._details.scored(self._number)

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
        return as_markdown(zip(self.lines, (citations.at(own.start) for own in self._chosen), strict=True))

    def _repr_html_(self) -> str:
        return highlighted(self.source, self.sentences)

    def __reduce__(self) -> tuple[type["Summary"], tuple[Any, ...]]:
        details = _OwnDetails(self._chosen, self.lines, self._scored)
        return Summary, (self.text, self.language, self.method, self.rounds, self._document, details, 0)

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

    @property
    def omissions(self) -> list[Omission]:
        """Those of each document in turn."""
        return [
            replace(omission, document=d)
            for d, summary in enumerate(self._summaries)
            for omission in summary.omissions
        ]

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
