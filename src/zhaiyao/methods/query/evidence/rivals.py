"""Features that compare a sentence with the others that could answer."""

from enum import IntEnum

import numpy as np

from zhaiyao.jit import Ints, Singles, helper, inline
from zhaiyao.methods.query.evidence.cover import Coverage, Scope, View


class Rivalry(IntEnum):
    """Each term belongs to the best of the sentences that have it. A question in two parts has two owners."""

    OWNED_SHARE = 0  # of the question's weight
    PASSAGE_OWNED_SHARE = 1


@helper
def rivalry_features(matrix: Singles, coverage: Coverage, passages: Ints, x: Singles) -> None:
    views = coverage.views
    covers = coverage.features[View.TOKENS]
    weights = np.empty(matrix.shape[1], np.float32)
    for term in range(len(weights)):
        weights[term] = views[View.TOKENS, term] + views[View.PAIRS, term] + views[View.MEANINGS, term]
    merits = np.empty(len(matrix), np.float32)
    for s in range(len(merits)):
        merits[s] = covers[Scope.SENTENCE, s] + covers[Scope.CONTEXT, s]
    shares = _owned_shares(matrix, merits, weights)
    for p in range(len(passages) - 1):
        merits[p] = covers[Scope.PASSAGE, passages[p]]
    passage_shares = _owned_shares(coverage.passages, merits[: len(passages) - 1], weights)
    for p in range(len(passages) - 1):
        for s in range(passages[p], passages[p + 1]):
            x[Rivalry.OWNED_SHARE, s] = shares[s]
            x[Rivalry.PASSAGE_OWNED_SHARE, s] = passage_shares[p]


@helper
def _owned_shares(matches: Singles, merits: Singles, weights: Singles) -> Singles:
    """Σ weight × (claim / strongest claim)⁴, where a row's claim to a term is its match times its merit."""
    strongest = np.full(len(weights), 1e-3, np.float32)
    for row in range(len(merits)):
        for term in range(len(weights)):
            strongest[term] = max(strongest[term], matches[row, term] * merits[row])
    shares = np.empty(len(merits), np.float32)
    for row in range(len(merits)):
        total = np.float32(0)
        for term in range(len(weights)):
            claim = matches[row, term] * merits[row] / strongest[term]
            total += weights[term] * (claim * claim) * (claim * claim)
        shares[row] = total
    return shares


@inline
def gaps_in_passages(values: Singles, passages: Ints, gaps: Singles) -> None:
    """How far each sentence's value is under the best in its passage."""
    for p in range(len(passages) - 1):
        best = values[passages[p]]
        for s in range(passages[p], passages[p + 1]):
            best = max(best, values[s])
        for s in range(passages[p], passages[p + 1]):
            gaps[s] = values[s] - best
