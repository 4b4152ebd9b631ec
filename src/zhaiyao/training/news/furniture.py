"""Fit what labels pieces: the wording table's columns for them, and the networks for furniture and for seams."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from zhaiyao.jit import Floats, Singles
from zhaiyao.methods.auto.news.furniture import BODY, FURNITURE, HEADLINE
from zhaiyao.methods.auto.news.labelling import PieceNetworks
from zhaiyao.methods.auto.news.piece_features import PIECE_FEATURES, Row, describe_pieces
from zhaiyao.methods.auto.news.pieces import Pieces, find_pieces
from zhaiyao.methods.auto.news.seams import Seam, open_places
from zhaiyao.methods.auto.news.wording import PieceColumn, WordingWeights, bags_of, piece_wording
from zhaiyao.models.network import Layers
from zhaiyao.training.network import Examples, Recipe, SparseExamples, SparseRecipe, fit, silent
from zhaiyao.training.news.articles import FOLDS, Article, Group, as_bytes, groups_of, outside, with_column
from zhaiyao.training.news.seams import known_seams, seam_examples, with_seams

_FURNITURE_NETWORK = Recipe(hidden=32, steps=25000, decay=0.005)
_SEAM_NETWORK = Recipe(hidden=16, steps=20000, decay=0.03)
_SEAMS = SparseRecipe(passes=2, rate=0.12, inertia=0.5)
_WORDING = SparseRecipe(passes=3, rate=0.1)
_LINES = SparseRecipe(passes=2, rate=0.06, inertia=1.0)
_OPENING_EMPHASIS = 2.0  # more weight for an article's opening, where its summary is likely to come from
_BOLDNESS = 0.5  # more weight for furniture, since showing it is the worse mistake


class PieceLayers(NamedTuple):
    furniture: Layers
    seams: Layers

    def networks(self) -> PieceNetworks:
        return PieceNetworks(*(layers.reading(PIECE_FEATURES) for layers in self))


class Pieced(NamedTuple):
    """A group's pieces, with what is known of each. A weight is zero where nothing is."""

    group: Group
    pieces: Pieces
    shares: Floats  # of its tokens that have each label
    weights: Floats
    seams: Floats  # a column for each of Seam
    seam_weights: Floats


def fit_furniture(
    articles: Sequence[Article], table: Singles, start: PieceLayers | None, rng: np.random.Generator
) -> tuple[Singles, PieceLayers]:
    """The table with its columns for seams, furniture and headlines fitted further, and the networks.

    With networks to `start` from, the one for seams and its wording stay, since a user's labels do not mark every seam.
    """

    def with_wording(table: Singles, groups: Sequence[Pieced]) -> Singles:
        table = _with_label_wording(table, groups, rng)
        return table if start else with_line_wording(table, groups, rng)

    folds = [list(groups_of(articles[k::FOLDS])) for k in range(FOLDS)]
    seams = [[seam_examples(group, rng) for group in fold] for fold in folds]
    pieced = []
    for k, fold in enumerate(folds):
        own = as_bytes(with_seams(table, outside(seams, k), _SEAMS, rng))
        pieced.append([in_pieces(group, own) for group in fold])
    described = []
    for k in range(FOLDS):
        own = as_bytes(with_wording(table, outside(pieced, k)))
        described += [(group, _features(group, own)) for group in pieced[k]]
    examples = Examples.joined(_furniture_examples(*group) for group in described)
    recipe = _FURNITURE_NETWORK.for_corpus(len(articles))
    furniture = fit(examples, PIECE_FEATURES, recipe, rng, start.furniture if start else None)
    layers = PieceLayers(furniture, start.seams if start else _fit_seams(described, len(articles), rng))
    table = with_seams(table, outside(seams, None), _SEAMS, rng)
    return with_wording(table, outside(pieced, None)), layers


def in_pieces(group: Group, table: WordingWeights) -> Pieced:
    pieces = find_pieces(group.text, table)
    firsts = pieces.firsts[:-1]
    counts = np.add.reduceat(np.eye(3)[group.token_labels()], firsts)
    weights = group.weights[group.owners(firsts)]
    is_there, ends_heading, is_in_furniture, is_searched = (own[firsts] for own in known_seams(group))
    return Pieced(
        group,
        pieces,
        counts / counts.sum(axis=1, keepdims=True),
        weights * group.is_read(firsts),
        np.column_stack([is_there, ends_heading]).astype(float),
        weights * (open_places(group.text, pieces) & is_searched & ~is_in_furniture),
    )


def _with_label_wording(table: Singles, groups: Sequence[Pieced], rng: np.random.Generator) -> Singles:
    bags = [bags_of(own.group.text, own.pieces.firsts[:-1], own.pieces.firsts[1:], True) for own in groups]
    for column, label in ((PieceColumn.FURNITURE, FURNITURE), (PieceColumn.HEADLINE, HEADLINE)):
        examples = (
            SparseExamples(*bag, own.shares[:, label], np.sqrt(own.weights))
            for bag, own in zip(bags, groups, strict=True)
        )
        table = with_column(table, column, examples, _WORDING, rng)
    return table


def with_line_wording(table: Singles, groups: Sequence[Pieced], rng: np.random.Generator) -> Singles:
    """Learn how the pieces before a seam and after it are worded."""
    bags = [bags_of(own.group.text, own.pieces.firsts[:-1], own.pieces.firsts[1:], True) for own in groups]
    for column, output, step in (
        (PieceColumn.ENDS_LINE, Seam.IS_THERE, -1),
        (PieceColumn.ENDS_HEADING, Seam.ENDS_HEADING, -1),
        (PieceColumn.STARTS_LINE, Seam.IS_THERE, 0),
    ):
        examples = (
            SparseExamples(
                *bag, np.roll(own.seams[:, output], step), np.roll(np.sqrt(own.seam_weights), step)
            )
            for bag, own in zip(bags, groups, strict=True)
        )
        table = with_column(table, column, examples, _LINES, rng)
    return table


def _features(pieced: Pieced, table: WordingWeights) -> Singles:
    text = pieced.group.text
    return describe_pieces(text, pieced.pieces, piece_wording(table, text, pieced.pieces.firsts))


def _furniture_examples(pieced: Pieced, x: Singles) -> Examples:
    labels = pieced.shares.argmax(axis=1)
    owners = pieced.group.owners(pieced.pieces.firsts[:-1])
    changes = (labels != np.roll(labels, 1)) & (owners == np.roll(owners, 1))
    emphasis = (1 + _OPENING_EMPHASIS * (x[Row.NEAR_START] > 0.2)) * (1 + _BOLDNESS * (labels != BODY))
    y = np.column_stack([pieced.shares[:, [FURNITURE, HEADLINE]], changes])
    return Examples(x.T, y, pieced.weights * emphasis)


def _fit_seams(
    described: Sequence[tuple[Pieced, Singles]], articles: int, rng: np.random.Generator
) -> Layers:
    examples = Examples.joined(Examples(x.T, own.seams, own.seam_weights) for own, x in described)
    if not examples.weights.any():
        return silent(PIECE_FEATURES, len(Seam))
    return fit(examples, PIECE_FEATURES, _SEAM_NETWORK.for_corpus(articles), rng)
