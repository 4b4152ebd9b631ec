"""Features that say how much of a question's weight a sentence and its surroundings cover."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from zhaiyao.jit import Ints, Singles, helper, inline
from zhaiyao.methods.query.evidence.passages import Outline
from zhaiyao.methods.query.evidence.question import TermKind, Terms

_FADING = 0.75  # what is left of a match one sentence later


class View(IntEnum):
    """A weighting of the terms. All but PLAIN and LOCAL favour those that few of the sentences have."""

    TOKENS = 0
    PAIRS = 1
    PIECES = 2
    MEANINGS = 3
    PLAIN = 4  # tokens
    NEAR = 5  # tokens and pairs near the question word
    LOCAL = 6  # what few sentences of the same passage have


class Scope(IntEnum):
    """What does the covering."""

    SENTENCE = 0
    NEXT = 1  # what the next sentence adds to it
    CONTEXT = 2  # it, its titles and, fading, the sentences before it
    PASSAGE = 3
    SENTENCE_GAP = 4  # to the best sentence
    PASSAGE_GAP = 5


VIEWS = len(View)
SCOPES = len(Scope)
COVER_FEATURES = tuple(f"{view.name}_{scope.name}".lower() for view in View for scope in Scope)


class Coverage(NamedTuple):
    """The first three have a column for each term."""

    views: Singles  # the weights of each View, which sum to 1
    inherited: Singles  # for each sentence, what its title and its parents match
    passages: Singles  # for each passage, what any of it matches
    features: Singles  # views × scopes × sentences


@helper
def cover(
    terms: Terms, matrix: Singles, titles: Singles, outline: Outline, passages: Ints, x: Singles
) -> Coverage:
    """`matrix` has the matches of each sentence, and `titles` those of each document's title."""
    count, width = matrix.shape
    coverage = Coverage(
        _views(terms, matrix),
        np.empty((count, width), np.float32),
        np.zeros((len(passages) - 1, width), np.float32),
        x.reshape((VIEWS, SCOPES, count)),
    )
    for s in range(count):
        parent = outline.parents[s]
        for term in range(width):
            if parent < 0:
                coverage.inherited[s, term] = titles[outline.documents[s], term]
            else:
                coverage.inherited[s, term] = max(coverage.inherited[parent, term], matrix[parent, term])
    for p in range(len(passages) - 1):
        _cover_passage(matrix, p, passages[p], passages[p + 1], coverage)
    for view in range(VIEWS):
        features = coverage.features[view]
        _gaps(features[Scope.SENTENCE], features[Scope.SENTENCE_GAP])
        _gaps(features[Scope.PASSAGE], features[Scope.PASSAGE_GAP])
    return coverage


@helper
def _views(terms: Terms, matrix: Singles) -> Singles:
    count, width = matrix.shape
    frequencies = np.zeros(width, np.float32)
    for s in range(count):
        for term in range(width):
            frequencies[term] += matrix[s, term] * matrix[s, term]
    views = np.zeros((VIEWS, width), np.float32)
    rarest = np.log1p((count + 0.5) / 1.5)
    for term in range(width):
        kind = terms.kinds[term]
        weight = terms.weights[term] * min(1.0, np.log1p((count + 0.5) / (frequencies[term] + 0.5)) / rarest)
        views[kind, term] = weight  # the first views are in the order of the kinds
        views[View.NEAR, term] = weight * terms.nearness[term]
        if kind == TermKind.TOKEN:
            views[View.PLAIN, term] = terms.weights[term]
    for view in range(VIEWS):
        total = 1e-3
        for term in range(width):
            total += views[view, term]
        for term in range(width):
            views[view, term] /= total
    return views


@helper
def _cover_passage(matrix: Singles, p: int, first: int, end: int, out: Coverage) -> None:
    views, inherited, passages, features = out
    width = matrix.shape[1]
    frequencies, context, added = np.zeros((3, width), np.float32)
    for s in range(first, end):
        for term in range(width):
            passages[p, term] = max(passages[p, term], matrix[s, term], inherited[s, term])
            frequencies[term] += matrix[s, term]
    for term in range(width):
        weight = views[View.PLAIN, term] / 2 + (views[View.PAIRS, term] + views[View.MEANINGS, term]) / 4
        views[View.LOCAL, term] = weight / max(1.0, frequencies[term] + inherited[first, term])
    for s in range(first, end):
        following = min(s + 1, end - 1)
        for term in range(width):
            context[term] = max(context[term] * np.float32(_FADING), matrix[s, term], inherited[s, term])
            added[term] = max(np.float32(0), matrix[following, term] - matrix[s, term])
        for view in range(VIEWS):
            features[view, Scope.SENTENCE, s] = dot(views[view], matrix[s])
            features[view, Scope.NEXT, s] = dot(views[view], added)
            features[view, Scope.CONTEXT, s] = dot(views[view], context)
    for view in range(VIEWS):
        features[view, Scope.PASSAGE, first:end] = dot(views[view], passages[p])


@inline
def _gaps(values: Singles, gaps: Singles) -> None:
    best = np.float32(0)
    for s in range(len(values)):
        best = max(best, values[s])
    for s in range(len(values)):
        gaps[s] = values[s] - best


@inline
def added_cover(weights: Singles, matches: Singles, known: Singles) -> float:
    """The weight of the matches that are not known already."""
    total = np.float32(0)
    for term in range(len(weights)):
        total += weights[term] * matches[term] * (np.float32(1) - known[term])
    return float(total)


@inline
def dot(weights: Singles, matches: Singles) -> float:
    total = np.float32(0)
    for term in range(len(weights)):
        total += weights[term] * matches[term]
    return float(total)
