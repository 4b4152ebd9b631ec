"""From the chosen excerpts of a batch to its Summary objects."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import NamedTuple

import msgspec
import numpy as np
from msgspec.structs import replace

from zhaiyao.analysis.batch import Batch
from zhaiyao.analysis.characters import decode
from zhaiyao.analysis.display import display
from zhaiyao.analysis.excerpts import Excerpts, merged
from zhaiyao.analysis.scanning import Scan
from zhaiyao.analysis.splitting import Sentences
from zhaiyao.chosen import Chosen
from zhaiyao.document import Document
from zhaiyao.jit import Codes, Floats, Ints, kernel
from zhaiyao.jit.held import Held
from zhaiyao.lazy import lazy
from zhaiyao.selection.ranking import Ranking
from zhaiyao.summary import JointSummary, Reasons, Scored, Summary

_NO_CODES = np.empty(0, np.int64)
_NO_TRIMS = np.empty((0, 4), np.int64)


class Picks(NamedTuple):
    """All that a batch's summaries can tell besides their text."""

    offsets: Ints  # where each document starts
    sentences: Sentences
    scores: Floats
    codes: Ints  # as in `Reasons`
    trims: Ints
    excerpts: Excerpts  # in source order
    excerpt_bounds: Ints  # document d has the excerpts from excerpt_bounds[d]
    text_bounds: Ints  # as in `Display`
    text_lengths: Ints


Shown = tuple[Codes, Ints, Held[Picks]]  # what a kernel gives for the first three fields of a Rendered


class Rendered(msgspec.Struct, dict=True):
    """The summaries of a batch as a few arrays, without the documents. It is cheap to send to another process."""

    text: str  # of them all
    bounds: list[int]  # document d's summary, with a separator, is text[bounds[d] : bounds[d + 1]]
    picks: Held[Picks]
    method: str
    languages: list[str]
    in_words: Callable[[int], str] | None = None  # for the codes of reasons, if there are any
    rounds: list[int] | None = None

    def summaries(self, documents: Iterable[Document]) -> list[Summary]:
        return [self.summary(*own) for own in zip(range(len(self.languages)), documents, strict=True)]

    def summary(self, d: int, document: Document) -> Summary:
        text = self.text[self.bounds[d] : self.bounds[d + 1]].rstrip(" \n")
        rounds = self.rounds[d] if self.rounds else 0
        return Summary(text, self.languages[d], self.method, rounds, document, self, d)

    def chosen(self, d: int) -> list[Chosen]:
        return self._chosen[d]

    def lines(self, d: int) -> list[str]:
        picks = self.picks.value
        own = slice(picks.excerpt_bounds.item(d), picks.excerpt_bounds.item(d + 1))
        shown = zip(picks.text_bounds[own].tolist(), picks.text_lengths[own].tolist(), strict=True)
        return [self.text[start : start + length] for start, length in shown]

    def scored(self, d: int) -> Scored:
        picks = self.picks.value
        starts, ends, paragraphs, bounds = picks.sentences
        own = slice(bounds.item(d), bounds.item(d + 1))
        reasons = Reasons(picks.codes[own], self.in_words, picks.trims) if self.in_words else None
        return Scored(
            own.start,
            picks.offsets.item(d),
            starts[own],
            ends[own],
            paragraphs[own],
            picks.scores[own],
            reasons,
        )

    @lazy
    def _chosen(self) -> list[list[Chosen]]:
        """For each document."""
        picks = self.picks.value
        sentences, fragments, part_bounds, starts, ends = picks.excerpts
        owners = picks.sentences.bounds.searchsorted(sentences, "right") - 1
        offsets = picks.offsets[owners].repeat(part_bounds[1:] - part_bounds[:-1])
        starts = starts - offsets
        ends = ends - offsets
        columns = (
            starts[part_bounds[:-1]].tolist(),
            ends[part_bounds[1:] - 1].tolist(),
            (sentences - picks.sentences.bounds[owners]).tolist(),
            picks.sentences.paragraphs[sentences].tolist(),
            picks.scores[sentences].tolist(),
            self._reasons_in_words(),
            fragments.tolist(),
            _several_parts(starts, ends, part_bounds),
        )
        every = list(map(Chosen, *columns))
        return [every[first:end] for first, end in pairwise(picks.excerpt_bounds.tolist())]

    def _reasons_in_words(self) -> list[str]:
        """For each excerpt."""
        picks = self.picks.value
        sentences = picks.excerpts.sentences
        if not self.in_words:
            return [""] * len(sentences)
        return [self.in_words(code) if code >= 0 else "" for code in picks.codes[sentences].tolist()]


def _several_parts(starts: Ints, ends: Ints, bounds: Ints) -> list[tuple[tuple[int, int], ...]]:
    """For each excerpt, the spans of its parts, or nothing if it has only one."""
    found: list[tuple[tuple[int, int], ...]] = [()] * (len(bounds) - 1)
    for e in (bounds[1:] - bounds[:-1] > 1).nonzero()[0].tolist():
        own = slice(bounds.item(e), bounds.item(e + 1))
        found[e] = tuple(zip(starts[own].tolist(), ends[own].tolist(), strict=True))
    return found


def render(batch: Batch, method: str, ranking: Ranking, excerpts: Excerpts) -> Rendered:
    """The excerpts are in source order."""
    reasons = ranking.reasons
    codes = reasons.codes if reasons else _NO_CODES
    trims = _NO_TRIMS if not reasons or reasons.trims is None else reasons.trims
    shown = show(batch.scan, excerpts, ranking.scores.astype(float, copy=False), codes, trims)
    rendered = rendered_from(batch, method, shown, reasons.in_words if reasons else None)
    rendered.rounds = None if ranking.rounds is None else ranking.rounds.tolist()
    return rendered


def rendered_from(batch: Batch, method: str, shown: Shown, in_words: Callable[[int], str] | None) -> Rendered:
    text, bounds, picks = shown
    languages = [language.code for language in batch.languages]
    return Rendered(decode(text), bounds.tolist(), picks, method, languages, in_words)


@kernel
def show(scan: Held[Scan], excerpts: Excerpts, scores: Floats, codes: Ints, trims: Ints) -> Shown:
    sentences = scan.value.sentences
    text, text_bounds, text_lengths = display(scan, excerpts)
    excerpt_bounds = np.empty_like(sentences.bounds)
    bounds = np.empty_like(sentences.bounds)
    e = 0
    for d in range(len(bounds)):
        while e < len(excerpts.sentences) and excerpts.sentences[e] < sentences.bounds[d]:
            e += 1
        excerpt_bounds[d] = e
        bounds[d] = text_bounds[e]
    picks = Picks(
        scan.value.characters.bounds,
        sentences,
        scores,
        codes,
        trims,
        excerpts,
        excerpt_bounds,
        text_bounds,
        text_lengths,
    )
    return text, bounds, Held(picks)


def in_reading_order(batch: Batch, excerpts: Excerpts) -> Excerpts:
    """Of several documents, by their place in their own, so that openings come before details.

    Neighbours stay together, because one may refer to the other.
    """
    sentences = excerpts.sentences
    positions = batch.positions[sentences]
    starts_run = (np.diff(sentences, prepend=-2) > 1) | (positions == 0)
    run_positions = positions[starts_run][starts_run.cumsum() - 1]
    return excerpts.take(run_positions.argsort(kind="stable"))


def render_together(batch: Batch, method: str, ranking: Ranking, excerpts: Excerpts) -> JointSummary:
    """The excerpts are in reading order."""
    rendered = render(batch, method, Ranking(ranking.scores, reasons=ranking.reasons), merged([excerpts]))
    summaries = rendered.summaries(batch.documents)
    in_source_order = [replace(s, document=d) for d, own in enumerate(summaries) for s in own.sentences]
    places = excerpts.starts[excerpts.bounds[:-1]].argsort().argsort()
    sentences = [in_source_order[place] for place in places.tolist()]
    return JointSummary(
        batch.display(excerpts).text(), sentences, batch.main_language.code, method, summaries
    )
