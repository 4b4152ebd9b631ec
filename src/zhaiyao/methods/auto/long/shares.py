"""How many sentences each part of a document, and each section of a part, is due."""

from typing import NamedTuple

import numpy as np

from zhaiyao.jit import Floats, Ints, inline
from zhaiyao.methods.auto.long.outline import Outline, SectionKind

# In the order of SectionKind. The last does not matter, because a formal section's sentences have no worth.
_BY_KIND = np.array([1.0, 2.0, 0.5, 1.0])
_DAMPING = 0.6  # a part that holds twice as much is due 2 ** this times as many
_LEAST_OF_KEY = 0.6  # of the largest part's due: an abstract is short, but stands for the whole
_HEAD_START = 0.2
_MOST_CLAIM = 3.0


class Quotas(NamedTuple):
    groups: Ints  # for each sentence
    due: Floats  # for each group


def share_out(outline: Outline, contents: Floats, sentences: float) -> tuple[Quotas, Quotas]:
    """Share out among parts, then among their sections. `contents` says how much each sentence holds."""
    parts = _weights(outline.parts, outline.part_kinds, contents)
    is_key = np.bincount(outline.parts, contents * (outline.part_kinds == SectionKind.KEY)) > 0
    parts[is_key] = np.maximum(parts[is_key], _LEAST_OF_KEY * parts.max())
    parts *= sentences / max(parts.sum(), 1e-9)
    sections = _weights(outline.sections, outline.kinds, contents)
    owners = np.zeros(len(sections), np.int64)
    owners[outline.sections] = outline.parts
    # As if every part were due enough for all its sections, so that a part loses nothing by having many.
    largest = np.full(len(parts), 1e-9)
    np.maximum.at(largest, owners, sections)
    sections *= np.maximum(parts / np.maximum(np.bincount(owners, sections), 1e-9), 1 / largest)[owners]
    return Quotas(outline.parts, parts), Quotas(outline.sections, sections)


def _weights(groups: Ints, kinds: Ints, contents: Floats) -> Floats:
    _, firsts = np.unique(groups, return_index=True)
    return np.bincount(groups, contents) ** _DAMPING * _BY_KIND[kinds[firsts]]


@inline
def claim(quotas: Quotas, taken: Ints, s: int) -> float:
    """From 0 to 1: how strong a claim the sentence's group has to one more, when each has had `taken`.

    It is the divisor method by which seats are apportioned, due / (taken + δ). A small δ serves every group
    that is due half a sentence before any is served twice.
    """
    group = quotas.groups[s]
    return min(1.0, quotas.due[group] / (taken[group] + _HEAD_START) / _MOST_CLAIM)
