"""The sentences kept so far, and the exact length of the text that they make."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from zhaiyao.analysis.characters import decode
from zhaiyao.analysis.layout import Role
from zhaiyao.citations import Citation, Citations
from zhaiyao.compression.result import Compression, Passage, Stretch
from zhaiyao.jit import Floats
from zhaiyao.methods.query.context import Context
from zhaiyao.methods.query.sources import Sources
from zhaiyao.spans import Sentence

GAP = "…"
_BETWEEN_PASSAGES = "\n\n"


class Fragment(NamedTuple):
    """The part of a sentence that stands in for it."""

    sentence: int
    start: int  # in the batch
    end: int
    text: str  # with its marks for what is left out


class Renderer:
    """How the sentences of a whole batch are shown, and what stands between any two of them."""

    def __init__(self, sources: Sources, context: Context) -> None:
        self.sources = sources
        self.context = context
        shown = sources.batch.shown
        self.lengths: list[int] = shown.lengths.tolist()
        self.documents: list[int] = sources.outline.documents.tolist()
        self._text = decode(shown.codes)
        self._bounds = shown.bounds.tolist()
        self._roles = sources.outline.roles.tolist()
        self._parents = sources.outline.parents.tolist()

    def text(self, s: int) -> str:
        return self._text[self._bounds[s] : self._bounds[s] + self.lengths[s]]

    def separator(self, s: int, following: int | None) -> str:
        """A gap is marked, and so is a list that stops short."""
        natural = self.context.next_of(s)
        if following is None or self.documents[following] != self.documents[s]:
            is_cut_short = (
                natural is not None and self.context.is_listed(natural) and self._parents[natural] <= s
            )
            return f"\n{GAP}" * is_cut_short + _BETWEEN_PASSAGES * (following is not None)
        if following == natural:
            return self._text[self._bounds[s] + self.lengths[s] : self._bounds[s + 1]]
        is_running_text = self._roles[s] == self._roles[following] == Role.PARAGRAPH
        return f" {GAP} " if is_running_text else f"\n{GAP}\n"


class Draft:
    def __init__(self, renderer: Renderer, cut: Fragment | None = None) -> None:
        self.renderer = renderer
        self.cut = cut
        self.kept: list[int] = []  # in order
        self.evidence: set[int] = set()  # the others are there for their sake
        self.length = 0

    def __contains__(self, s: int) -> bool:
        place = bisect_left(self.kept, s)
        return place < len(self.kept) and self.kept[place] == s

    def add(self, sentences: Iterable[int], limit: float) -> bool:
        """Keep all of them if the text then fits the limit, and otherwise none."""
        new = [s for s in sentences if s not in self]
        length = self.length
        for s in new:
            length += self._insert(s)
        if length > limit:
            for s in new:
                del self.kept[bisect_left(self.kept, s)]
            return False
        self.length = length
        return True

    def _insert(self, s: int) -> int:
        """Returns how much longer the text becomes."""
        kept = self.kept
        separator = self.renderer.separator
        place = bisect_left(kept, s)
        following = kept[place] if place < len(kept) else None
        growth = len(self._text(s)) + len(separator(s, following))
        if place:
            growth += len(separator(kept[place - 1], s)) - len(separator(kept[place - 1], following))
        kept.insert(place, s)
        return growth

    def _text(self, s: int) -> str:
        return self.cut.text if self.cut and self.cut.sentence == s else self.renderer.text(s)

    def text(self) -> str:
        return "".join(self._pieces(self.kept))

    def _pieces(self, sentences: list[int]) -> list[str]:
        """Each sentence as it is shown, with what follows it."""
        pairs = zip(sentences, [*sentences[1:], None], strict=False)
        return [self._text(s) + self.renderer.separator(s, following) for s, following in pairs]

    def result(self, chances: Floats) -> Compression:
        groups = groupby(self.kept, self.renderer.documents.__getitem__)
        return Compression([self._passage(d, list(kept), chances) for d, kept in groups])

    def _passage(self, d: int, kept: list[int], chances: Floats) -> Passage:
        sources = self.renderer.sources
        document = sources.documents[d]
        citations = Citations(document)
        offset = sources.offsets.item(d)
        first = sources.batch.bounds.item(d)
        sentences = []
        cited = []
        for s in kept:
            cut = self.cut if self.cut and self.cut.sentence == s else None
            start = (cut.start if cut else sources.starts.item(s)) - offset
            end = (cut.end if cut else sources.ends.item(s)) - offset
            citation = citations.at(start)
            sentence = Sentence(
                document.text[start:end],
                start,
                end,
                index=s - first,
                paragraph=sources.outline.paragraphs.item(s),
                score=chances.item(s),
                fragment=cut is not None,
                reason="evidence" if s in self.evidence else "context",
                document=d,
                section=citation.section,
                page=citation.page,
                time=citation.time,
            )
            sentences.append(sentence)
            cited.append(citation)
        score = max(sentence.score for sentence in sentences)
        pieces = self._pieces(kept)
        stretches = _stretches(pieces, cited)
        return Passage(
            d, "".join(pieces), sentences, score, document.title, document.text, document.extracted, stretches
        )


def _stretches(pieces: list[str], citations: list[Citation]) -> list[Stretch]:
    """The pieces, joined where they share a place. A heading goes with what stands under it, on whatever page."""
    places = [Citation(citation.section, citation.page, citation.time) for citation in citations]
    for n in reversed(range(len(places) - 1)):
        section = places[n].section
        if citations[n].kind == "heading" and places[n + 1].section[: len(section)] == section:
            places[n] = places[n + 1]
    groups = groupby(zip(places, pieces, strict=True), key=itemgetter(0))
    return [Stretch(place, "".join(piece for _, piece in group)) for place, group in groups]
