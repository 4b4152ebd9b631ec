"""From the chosen excerpts of a batch to its Summary objects."""

from collections.abc import Sequence
from itertools import count, pairwise, repeat

import numpy as np
from msgspec.structs import replace

from zhaiyao.analysis.batch import Batch
from zhaiyao.analysis.characters import decode
from zhaiyao.analysis.excerpts import Excerpts, merged
from zhaiyao.document import Document
from zhaiyao.lazy import lazy
from zhaiyao.selection.ranking import Ranking
from zhaiyao.summary import Chosen, JointSummary, Scored, Summary


class Rendered:
    """The summaries of a batch as a few arrays, without the documents. It is cheap to send to another process."""

    def __init__(self, batch: Batch, method: str, ranking: Ranking, excerpts: Excerpts) -> None:
        """The excerpts are in source order."""
        shown = batch.display(excerpts)
        self._text = decode(shown.codes)
        self._text_bounds = shown.bounds
        self._text_lengths = shown.lengths
        self._method = method
        self._languages = [language.code for language in batch.languages]
        self._offsets = batch.characters.bounds
        self._sentences = batch.sentences
        self._scores = ranking.scores
        self._rounds = ranking.rounds
        self._reasons = ranking.reasons
        self._excerpts = excerpts
        self._excerpt_bounds = excerpts.sentences.searchsorted(batch.sentences.bounds)

    def summaries(self, documents: Sequence[Document]) -> list[Summary]:
        spans = pairwise(self._text_bounds[self._excerpt_bounds].tolist())
        texts = [self._text[start:end].rstrip(" \n") for start, end in spans]
        rounds = repeat(0) if self._rounds is None else self._rounds.tolist()
        columns = (texts, self._languages, repeat(self._method), rounds, documents, repeat(self), count())
        return list(map(Summary, *columns))

    def chosen(self, d: int) -> list[Chosen]:
        return self._chosen[d]

    def scored(self, d: int) -> Scored:
        starts, ends, paragraphs, bounds = self._sentences
        own = slice(bounds.item(d), bounds.item(d + 1))
        reasons = self._reasons and replace(self._reasons, codes=self._reasons.codes[own])
        return Scored(
            own.start,
            self._offsets.item(d),
            starts[own],
            ends[own],
            paragraphs[own],
            self._scores[own],
            reasons,
        )

    @lazy
    def _chosen(self) -> list[list[Chosen]]:
        """For each document."""
        sentences, fragments, part_bounds, starts, ends = self._excerpts
        owners = self._sentences.bounds.searchsorted(sentences, "right") - 1
        offsets = self._offsets[owners].repeat(part_bounds[1:] - part_bounds[:-1])
        parts = tuple(zip((starts - offsets).tolist(), (ends - offsets).tolist(), strict=True))
        shown = zip(self._text_bounds.tolist(), self._text_lengths.tolist(), strict=False)
        columns = (
            (sentences - self._sentences.bounds[owners]).tolist(),
            self._sentences.paragraphs[sentences].tolist(),
            self._scores[sentences].tolist(),
            self._reasons_in_words(),
            fragments.tolist(),
            [parts[first:end] for first, end in pairwise(part_bounds.tolist())],
            [self._text[start : start + length] for start, length in shown],
        )
        every = list(map(Chosen, *columns))
        return [every[first:end] for first, end in pairwise(self._excerpt_bounds.tolist())]

    def _reasons_in_words(self) -> list[str]:
        """For each excerpt."""
        sentences = self._excerpts.sentences
        if not (reasons := self._reasons):
            return [""] * len(sentences)
        return [reasons.in_words(code) if code >= 0 else "" for code in reasons.codes[sentences].tolist()]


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
    rendered = Rendered(batch, method, Ranking(ranking.scores, reasons=ranking.reasons), merged([excerpts]))
    summaries = rendered.summaries(batch.documents)
    in_source_order = [replace(s, document=d) for d, own in enumerate(summaries) for s in own.sentences]
    places = excerpts.starts[excerpts.bounds[:-1]].argsort().argsort()
    sentences = [in_source_order[place] for place in places.tolist()]
    return JointSummary(
        batch.display(excerpts).text(), sentences, batch.main_language.code, method, summaries
    )
