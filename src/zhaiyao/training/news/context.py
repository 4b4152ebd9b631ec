"""Fit what says whether a sentence can be read without the ones before it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from zhaiyao.jit import Floats, Ints, Singles
from zhaiyao.methods.auto.news.context import CONTEXT_FEATURES, Context, describe_context
from zhaiyao.methods.auto.news.furniture import BODY
from zhaiyao.methods.auto.news.labelling import Labelled, PieceNetworks
from zhaiyao.methods.auto.news.wording import Bags, PieceColumn, WordingWeights, bags_of, piece_wording
from zhaiyao.models.network import Layers
from zhaiyao.training.network import Examples, Recipe, SparseExamples, SparseRecipe, fit
from zhaiyao.training.news.articles import FOLDS, Article, Group, as_bytes, groups_of, outside, with_column

_NETWORK = Recipe(hidden=16, steps=8000, decay=0.2)
_WORDING = SparseRecipe(passes=4, rate=0.05, inertia=1.0)
_OPENING = SparseRecipe(passes=3, rate=0.1, inertia=2.0)

Verdicts = Mapping[int, Sequence[float]]  # for a character of each sentence that was judged, each of Context


class _Judged(NamedTuple):
    labelled: Labelled
    y: Floats  # for each sentence; NaN where it is not known
    openings: Bags  # of each sentence's first piece
    wholes: Bags


def fit_context(
    verdicts: Mapping[str, Verdicts], table: Singles, networks: PieceNetworks, rng: np.random.Generator
) -> tuple[Singles, Layers]:
    """The table with its columns for context, and the network. `verdicts` is by the text of an article."""
    stored = as_bytes(table)
    articles = list(map(Article, verdicts))
    folds = [
        [_judged(group, verdicts, stored, networks) for group in groups_of(articles[k::FOLDS])]
        for k in range(FOLDS)
    ]
    examples = []
    for k, fold in enumerate(folds):
        own = as_bytes(_with_wording(table, outside(folds, k), rng))
        examples += [_examples(judged, own) for judged in fold]
    network = fit(Examples.joined(examples), CONTEXT_FEATURES, _NETWORK, rng)
    return _with_wording(table, outside(folds, None), rng), network


def _judged(
    group: Group, verdicts: Mapping[str, Verdicts], table: WordingWeights, networks: PieceNetworks
) -> _Judged:
    labelled = group.labelled(table, networks)
    pieces = labelled.pieces
    y = np.full((len(pieces.bounds) - 1, len(Context)), np.nan)
    for offset, article in zip(group.batch.characters.bounds.tolist(), group.articles, strict=False):
        for place, verdict in verdicts[article.text].items():
            y[group.text.sentences.ends.searchsorted(offset + place, "right")] = verdict
    own = np.flatnonzero(labelled.labels == BODY)
    bounds = own.searchsorted(pieces.bounds)
    y[np.diff(bounds) == 0] = np.nan
    openings = own[bounds[:-1].clip(max=len(own) - 1)]
    slots, piece_bounds = _bags(labelled, own)
    return _Judged(labelled, y, _bags(labelled, openings), Bags(slots, piece_bounds[bounds]))


def _bags(labelled: Labelled, pieces: Ints) -> Bags:
    firsts = labelled.pieces.firsts
    return bags_of(labelled.text, firsts[pieces], firsts[pieces + 1], True)


def _with_wording(table: Singles, groups: Sequence[_Judged], rng: np.random.Generator) -> Singles:
    for output in Context:
        examples = (SparseExamples.where_known(*own.wholes, own.y[:, output]) for own in groups)
        table = with_column(table, PieceColumn[output.name], examples, _WORDING, rng)
    examples = (SparseExamples.where_known(*own.openings, own.y[:, Context.NEEDS_PREVIOUS]) for own in groups)
    return with_column(table, PieceColumn.OPENS_NEEDING_PREVIOUS, examples, _OPENING, rng)


def _examples(judged: _Judged, table: WordingWeights) -> Examples:
    text = judged.labelled.text
    pieces = judged.labelled.pieces
    x = describe_context(text, pieces, judged.labelled.labels, piece_wording(table, text, pieces.firsts))
    return Examples.where_known(x.T, judged.y)
