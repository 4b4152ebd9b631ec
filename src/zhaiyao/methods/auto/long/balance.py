"""Factors that give each part of a document a fair chance, and favour a sentence that represents all of it."""

import numpy as np

from zhaiyao.jit import Flags, Floats, Ints
from zhaiyao.methods.auto.long.shares import Quotas

_EVENING = 0.3  # the power of the gap between its best sentence and the document's that a group makes up
_WIDEST_GAP = 3.0
_ROOM_FOR_SECTIONS = 2  # sentences that a part is due
_FADING = 0.45
_INTRODUCTION = 40  # sentences


def balance(merits: Floats, parts: Quotas, sections: Quotas) -> Floats:
    """A factor for each sentence. A part on a topic of its own shares few words with the rest, yet is worth no less."""
    if len(parts.due) == 1:
        return np.ones(len(merits))
    due = parts.due[parts.groups]
    factors = _introductions_first(merits > 0, parts.groups, due)
    faded = merits * factors
    factors *= _evened(faded, parts.groups)
    return np.where(due < _ROOM_FOR_SECTIONS, factors, factors * _evened(faded, sections.groups))


def _introductions_first(is_content: Flags, parts: Ints, due: Floats) -> Floats:
    """Where one sentence must stand for a long chapter, the most central is a detail. Its opening does better."""
    counts = is_content.cumsum()
    before = np.maximum.accumulate((counts - is_content) * (np.diff(parts, prepend=-1) != 0))
    return (1 + (counts - before) / _INTRODUCTION) ** (-_FADING / np.maximum(due, 1) ** 2)


def _evened(merits: Floats, groups: Ints) -> Floats:
    best = np.full(groups.max() + 1, 1e-12)
    np.maximum.at(best, groups, merits)
    return np.minimum(best.max() / best, _WIDEST_GAP)[groups] ** _EVENING
