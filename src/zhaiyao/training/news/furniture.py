"""Fit what finds furniture and headlines: the seams, the wording of pieces, and the network over both."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.characters import HAN
from zhaiyao.jit import Floats, Singles
from zhaiyao.methods.auto.news.furniture import BODY, FURNITURE, HEADLINE
from zhaiyao.methods.auto.news.piece_features import PIECE_FEATURES, Row, describe_pieces
from zhaiyao.methods.auto.news.pieces import Pieces, find_pieces
from zhaiyao.methods.auto.news.wording import SEAM_MARGIN, SEAM_WINDOW, SLOTS, Column, WordingWeights, bags_of
from zhaiyao.models.network import Layers
from zhaiyao.training.network import Examples, Recipe, SparseExamples, SparseRecipe, fit, fit_sparse
from zhaiyao.training.news.articles import FOLDS, Article, Group, as_bytes, groups_of, outside, with_column

_NETWORK = Recipe(hidden=32, steps=25000, decay=0.005)
_SEAMS = SparseRecipe(passes=2, rate=0.12, inertia=0.5)
_WORDING = SparseRecipe(passes=3, rate=0.1)
_SAMPLED = 0.25  # of the places that are no seam
_OPENING_EMPHASIS = 2.0  # more weight for an article's opening, where its summary is likely to come from
_BOLDNESS = 0.5  # more weight for furniture, since showing it is the worse mistake


class _Cut(NamedTuple):
    group: Group
    pieces: Pieces
    shares: Floats  # of each piece's tokens that have each label
    weights: Floats


def fit_furniture(
    articles: Sequence[Article], table: Singles, start: Layers | None, rng: np.random.Generator
) -> tuple[Singles, Layers]:
    """The table with its columns for seams, furniture and headlines fitted further, and the network."""
    folds = [list(groups_of(articles[k::FOLDS])) for k in range(FOLDS)]
    seams = [[seam_examples(group, rng) for group in fold] for fold in folds]
    cuts = []
    for k, fold in enumerate(folds):
        own = as_bytes(with_seams(table, outside(seams, k), _SEAMS, rng))
        cuts.append([_cut(group, own) for group in fold])
    examples = []
    for k in range(FOLDS):
        own = as_bytes(_with_wording(table, outside(cuts, k), rng))
        examples += [_piece_examples(cut, own) for cut in cuts[k]]
    recipe = _NETWORK.for_corpus(len(articles))
    network = fit(Examples.joined(examples), PIECE_FEATURES, recipe, rng, start)
    table = with_seams(table, outside(seams, None), _SEAMS, rng)
    return _with_wording(table, outside(cuts, None), rng), network


def seam_examples(group: Group, rng: np.random.Generator) -> SparseExamples:
    """A seam is where the label changes. Furniture has others inside it that are not marked, so it is left out."""
    _, kinds, _, tokens, singles, pairs = group.text
    labels = group.token_labels()
    is_seam = labels != np.roll(labels, 1)
    sizes = np.diff(tokens.bounds)
    places = np.arange(len(labels)) - tokens.bounds[:-1].repeat(sizes)
    is_han = kinds[tokens.starts] == HAN
    is_possible = (
        (places >= SEAM_MARGIN)
        & (places <= sizes.repeat(sizes) - SEAM_MARGIN)
        & (is_han | np.roll(is_han, 1))
    )
    is_sampled = (labels != FURNITURE) & (rng.random(len(labels)) < _SAMPLED)
    chosen = np.flatnonzero(is_possible & (is_seam | is_sampled))
    slots = [
        (singles, pairs)[order - 1][chosen + offset] + n * SLOTS
        for n, (order, offset) in enumerate(SEAM_WINDOW)
    ]
    weights = np.sqrt(group.weights[group.owners(chosen)]) * np.where(is_seam[chosen], 1, 1 / _SAMPLED)
    bounds = np.arange(len(chosen) + 1) * len(SEAM_WINDOW)
    return SparseExamples(np.column_stack(slots).ravel(), bounds, is_seam[chosen].astype(float), weights)


def with_seams(
    table: Singles, examples: Iterable[SparseExamples], recipe: SparseRecipe, rng: np.random.Generator
) -> Singles:
    table = table.copy()
    weights = fit_sparse(SparseExamples.joined(examples), table[Column.SEAM :].ravel(), recipe, rng)
    table[Column.SEAM :] = weights.reshape(-1, SLOTS)
    return table


def _cut(group: Group, table: WordingWeights) -> _Cut:
    pieces = find_pieces(group.text, table)
    firsts = pieces.firsts[:-1]
    counts = np.add.reduceat(np.eye(3)[group.token_labels()], firsts)
    return _Cut(
        group, pieces, counts / counts.sum(axis=1, keepdims=True), group.weights[group.owners(firsts)]
    )


def _with_wording(table: Singles, cuts: Sequence[_Cut], rng: np.random.Generator) -> Singles:
    bags = [bags_of(cut.group.text, cut.pieces.firsts[:-1], cut.pieces.firsts[1:], True) for cut in cuts]
    for column, label in ((Column.FURNITURE, FURNITURE), (Column.HEADLINE, HEADLINE)):
        examples = (
            SparseExamples(*bag, cut.shares[:, label], np.sqrt(cut.weights))
            for bag, cut in zip(bags, cuts, strict=True)
        )
        table = with_column(table, column, examples, _WORDING, rng)
    return table


def _piece_examples(cut: _Cut, table: WordingWeights) -> Examples:
    x = describe_pieces(cut.group.text, cut.pieces, table)
    labels = cut.shares.argmax(axis=1)
    owners = cut.group.owners(cut.pieces.firsts[:-1])
    changes = (labels != np.roll(labels, 1)) & (owners == np.roll(owners, 1))
    weights = (
        cut.weights * (1 + _OPENING_EMPHASIS * (x[Row.NEAR_START] > 0.2)) * (1 + _BOLDNESS * (labels != BODY))
    )
    return Examples(x.T, np.column_stack([cut.shares[:, [FURNITURE, HEADLINE]], changes]), weights)
