"""From the chosen excerpts of a batch to its Summary objects."""

from itertools import pairwise

import numpy as np
from msgspec.structs import replace

from zhaiyao.analysis.batch import Batch
from zhaiyao.analysis.characters import decode
from zhaiyao.analysis.excerpts import Excerpts, merged
from zhaiyao.selection.ranking import Ranking
from zhaiyao.summary import Chosen, JointSummary, Scored, Summary


def render(batch: Batch, method: str, ranking: Ranking, excerpts: Excerpts) -> list[Summary]:
    """The excerpts are in source order."""
    starts, ends, paragraphs, bounds = batch.sentences
    shown = batch.display(excerpts)
    text = decode(shown.codes)
    text_bounds = shown.bounds.tolist()
    spans = tuple(zip(excerpts.starts.tolist(), excerpts.ends.tolist(), strict=True))
    chosen = [
        Chosen(s, spans[first:end], is_fragment, text[start : start + length])
        for s, (first, end), is_fragment, start, length in zip(
            excerpts.sentences.tolist(),
            pairwise(excerpts.bounds.tolist()),
            excerpts.fragments.tolist(),
            text_bounds,
            shown.lengths.tolist(),
            strict=False,
        )
    ]
    excerpt_bounds = pairwise(excerpts.sentences.searchsorted(bounds).tolist())
    offsets = batch.characters.bounds.tolist()
    summaries = []
    for d, ((first, end), (left, right)) in enumerate(
        zip(pairwise(bounds.tolist()), excerpt_bounds, strict=True)
    ):
        own = slice(first, end)
        reasons = ranking.reasons and replace(ranking.reasons, codes=ranking.reasons.codes[own])
        scored = Scored(
            first, offsets[d], starts[own], ends[own], paragraphs[own], ranking.scores[own], reasons
        )
        summary = Summary(
            text[text_bounds[left] : text_bounds[right]].rstrip(" \n"),
            batch.languages[d].code,
            method,
            0 if ranking.rounds is None else ranking.rounds.item(d),
            batch.documents[d],
            scored,
            chosen[left:right],
        )
        summaries.append(summary)
    return summaries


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
    summaries = render(batch, method, Ranking(ranking.scores, reasons=ranking.reasons), merged([excerpts]))
    in_source_order = [replace(s, document=d) for d, own in enumerate(summaries) for s in own.sentences]
    places = excerpts.starts[excerpts.bounds[:-1]].argsort().argsort()
    sentences = [in_source_order[place] for place in places.tolist()]
    return JointSummary(
        batch.display(excerpts).text(), sentences, batch.main_language.code, method, summaries
    )
