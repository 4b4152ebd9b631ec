"""Features for a second hop by shared words: what a sentence has in common with the best match, and adds to it."""

from enum import IntEnum

import numpy as np

from zhaiyao.analysis.keys import EMPTY, room_for, slot_of
from zhaiyao.jit import Ints, Singles, helper, inline
from zhaiyao.methods.query.evidence.cover import Coverage, Scope, View, added_cover
from zhaiyao.methods.query.evidence.lexicon import Tokens
from zhaiyao.methods.query.evidence.matching import Matches


class Bridge(IntEnum):
    """The anchor is the sentence that matches best."""

    IN_ANCHOR_PASSAGE = 0
    SHARED_WITH_ANCHOR = 1  # rare words that are not the question's
    ADDS_TO_ANCHOR = 2
    ADDS_TO_ANCHOR_PASSAGE = 3


@helper
def bridge_features(
    tokens: Tokens, matches: Matches, coverage: Coverage, passages: Ints, idf: Singles, x: Singles
) -> None:
    matrix = matches.matrix
    anchor = _anchor(coverage.features)
    home = 0
    while passages[home + 1] <= anchor:
        home += 1
    first = tokens.bounds[max(passages[home], anchor - 1)]
    end = tokens.bounds[min(passages[home + 1], anchor + 2)]
    shared = np.zeros(room_for(4 * (end - first)), np.int64)
    for t in range(first, end):
        if not matches.token_terms[t]:
            shared[slot_of(shared, tokens.keys[t])] = tokens.keys[t]
    slots = np.empty(len(tokens.keys), np.int64)
    spread = np.zeros(len(shared), np.int64)  # over how many passages
    last_seen = np.full(len(shared), -1)
    for p in range(len(passages) - 1):
        for t in range(tokens.bounds[passages[p]], tokens.bounds[passages[p + 1]]):
            slots[t] = slot_of(shared, tokens.keys[t])
            spread[slots[t]] += last_seen[slots[t]] != p
            last_seen[slots[t]] = p
    last_seen[:] = -1
    weights = coverage.views[View.TOKENS]
    for s in range(len(matrix)):
        x[Bridge.ADDS_TO_ANCHOR, s] = added_cover(weights, matrix[s], matrix[anchor])
        if passages[home] <= s < passages[home + 1]:
            x[Bridge.IN_ANCHOR_PASSAGE, s] = 1
            continue
        total = 0.0
        for t in range(tokens.bounds[s], tokens.bounds[s + 1]):
            slot = slots[t]
            if shared[slot] != EMPTY and last_seen[slot] != s:
                last_seen[slot] = s
                total += idf[tokens.rows[t]] / max(1, spread[slot] - 1) ** 2
        x[Bridge.SHARED_WITH_ANCHOR, s] = np.log1p(total)
        x[Bridge.ADDS_TO_ANCHOR_PASSAGE, s] = added_cover(weights, matrix[s], coverage.passages[home])


@inline
def _anchor(covers: Singles) -> int:
    anchor = 0
    best = 0.0
    for s in range(covers.shape[2]):
        merit = covers[View.TOKENS, Scope.SENTENCE, s] + covers[View.PAIRS, Scope.SENTENCE, s]
        merit += covers[View.TOKENS, Scope.CONTEXT, s] + covers[View.TOKENS, Scope.PASSAGE, s]
        if merit > best + 1e-5:
            anchor = s
            best = merit
    return anchor
