"""What `compress` returns."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from zhaiyao.citations import Citation, place_of
from zhaiyao.spans import Sentence
from zhaiyao.summary import as_json_value


class Stretch(NamedTuple):
    """The stretch of a passage's text that comes from one place."""

    place: Citation
    text: str


@dataclass(slots=True, frozen=True)
class Passage:
    """What is kept of one input: `source[x.start : x.end] == x.text` for each sentence x."""

    index: int  # its place among the inputs
    text: str  # tidied for display, with … where something between is left out
    sentences: list[Sentence]
    score: float  # that of its best sentence
    title: str | None
    source: str  # the caller's string, unless that held markup
    _extracted: bool
    _stretches: list[Stretch]

    def to_dict(self, with_source: bool = False) -> dict[str, Any]:
        fields: dict[str, Any] = {"index": self.index, "text": self.text, "score": self.score}
        if self.title:
            fields["title"] = self.title
        sentences = as_json_value(self.sentences)
        fields["sentences"] = [sentence | {"document": self.index} for sentence in sentences]
        if with_source or self._extracted:
            fields["source"] = self.source
        return fields

    def cited(self, name: object) -> str:
        """Its text, with a line that gives this name and the place above each stretch from another place."""
        lines = []
        for place, text in self._stretches:
            path = " > ".join([f"{name}{place_of(place)}", *place.section])
            lines += [f"[{path}]", text.rstrip()]
        return "\n".join(lines)

    def __repr__(self) -> str:
        return f"Passage({self.index}, {self.text!r}, score={self.score:.2f})"


@dataclass(slots=True, frozen=True)
class Compression:
    """It is false, and its text is empty, where nothing answers."""

    passages: list[Passage]  # those with something kept, in input order

    @property
    def text(self) -> str:
        return "\n\n".join(passage.text for passage in self.passages)

    @property
    def sentences(self) -> list[Sentence]:
        return [sentence for passage in self.passages for sentence in passage.sentences]

    def to_dict(self, with_sources: bool = False) -> dict[str, Any]:
        """What `compress --json` prints. A passage has its source if that was drawn out of markup or a file."""
        return {"text": self.text, "passages": [passage.to_dict(with_sources) for passage in self.passages]}

    def __bool__(self) -> bool:
        return bool(self.passages)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Compression({self.text!r})"
