"""Fit the weights that propose seams, and say which places are seams."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.characters import HAN
from zhaiyao.jit import Flags, Singles
from zhaiyao.methods.auto.news.furniture import BODY, FURNITURE
from zhaiyao.methods.auto.news.wording import SEAM_MARGIN, SEAM_WINDOW, SLOTS, PieceColumn
from zhaiyao.training.network import SparseExamples, SparseRecipe, fit_sparse
from zhaiyao.training.news.articles import Group

_SAMPLED = 0.25  # of the places that are no seam
_COLUMNS = slice(PieceColumn.SEAM, PieceColumn.SEAM + len(SEAM_WINDOW))


class KnownSeams(NamedTuple):
    """For the place before each token."""

    is_there: Flags
    ends_heading: Flags
    is_in_furniture: Flags  # which has seams that are not marked
    is_searched: Flags  # every seam is marked there


def known_seams(group: Group) -> KnownSeams:
    """There is one where the label changes, and where an article lists one."""
    labels = group.token_labels()
    earlier = np.roll(labels, 1)
    ends_heading = group.follows(article.heading_ends or () for article in group.articles)
    ends_heading |= (labels != earlier) & (earlier != BODY)
    is_there = (
        ends_heading | (labels != earlier) | group.follows(article.line_ends for article in group.articles)
    )
    is_searched = np.array([article.heading_ends is not None for article in group.articles])
    owners = group.owners(np.arange(len(labels)))
    # In a first sentence, nearly every seam is an edge of furniture or of the headline.
    first_ends = group.text.tokens.bounds[group.text.sentences.bounds[owners] + 1]
    is_searched = is_searched[owners] | (np.arange(len(labels)) < first_ends)
    return KnownSeams(is_there, ends_heading, (labels == FURNITURE) & ~is_there, is_searched)


def seam_examples(group: Group, rng: np.random.Generator) -> SparseExamples:
    _, kinds, _, tokens, singles, pairs = group.text
    is_seam, _, is_in_furniture, _ = known_seams(group)
    sizes = np.diff(tokens.bounds)
    places = np.arange(len(is_seam)) - tokens.bounds[:-1].repeat(sizes)
    is_han = kinds[tokens.starts] == HAN
    is_possible = (
        (places >= SEAM_MARGIN)
        & (places <= sizes.repeat(sizes) - SEAM_MARGIN)
        & (is_han | np.roll(is_han, 1))
    )
    is_sampled = ~is_in_furniture & (rng.random(len(is_seam)) < _SAMPLED)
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
    weights = fit_sparse(SparseExamples.joined(examples), table[_COLUMNS].ravel(), recipe, rng)
    table[_COLUMNS] = weights.reshape(-1, SLOTS)
    return table
