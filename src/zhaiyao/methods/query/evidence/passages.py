"""The sentences that are searched for one question, grouped into passages of a search result's size."""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.layout import Role
from zhaiyao.jit import Ints, helper

_FULL = 150  # tokens, after which a passage ends with its paragraph
_MOST_SENTENCES = 40


class Outline(NamedTuple):
    """For each sentence. Sentences and documents are counted from the question's first."""

    documents: Ints
    paragraphs: Ints
    roles: Ints
    cues: Ints
    parents: Ints  # the heading, lead-in or header row that it stands under, or -1


@helper
def find_passages(outline: Outline, token_bounds: Ints) -> Ints:
    """Passage p has the sentences bounds[p] : bounds[p + 1]. A heading is a passage by itself."""
    documents, paragraphs, roles, _, _ = outline
    bounds = np.zeros(len(roles) + 1, np.int64)
    count = 0
    for s in range(1, len(roles)):
        first = bounds[count]
        is_full = token_bounds[s] - token_bounds[first] >= _FULL and paragraphs[s] != paragraphs[s - 1]
        at_heading = roles[s] == Role.HEADING or roles[s - 1] == Role.HEADING
        if documents[s] != documents[s - 1] or at_heading or is_full or s - first == _MOST_SENTENCES:
            count += 1
            bounds[count] = s
    bounds[count + 1] = len(roles)
    return bounds[: count + 2]
