"""A connective such as 此外 or 但是 that opens a Chinese sentence.

It points to the sentence before, and adds no fact. So a sentence that is whole without it can be shown alone.
"""

import numpy as np

from zhaiyao.analysis.characters import COLON, COMMA, INVISIBLE, OPEN, QUOTE
from zhaiyao.analysis.cues import CONNECTIVE, NEEDS_PREVIOUS, STANDS_ALONE
from zhaiyao.analysis.phrases import PhraseTable, phrases_at
from zhaiyao.jit import Bytes, Flags, Ints, helper, inline
from zhaiyao.methods.auto.news.references import Passage
from zhaiyao.methods.auto.news.wording import has_subject

_OPENERS = CONNECTIVE | NEEDS_PREVIOUS | STANDS_ALONE
_SHORTEST_REST = 10  # tokens


@helper
def count_linking(passage: Passage, sentence_bounds: Ints, is_wanted: Flags, cues: PhraseTable) -> Ints:
    """For each wanted sentence, how many of its first tokens it can do without. The first of a text keeps them."""
    bounds = passage.tokens.bounds
    counts = np.zeros(len(is_wanted), np.int64)
    for d in range(len(sentence_bounds) - 1):
        for s in range(sentence_bounds[d], sentence_bounds[d + 1]):
            is_first = bounds[s] == bounds[sentence_bounds[d]]
            if is_wanted[s] and not is_first and bounds[s + 1] - bounds[s] > _SHORTEST_REST:
                counts[s] = _after_link(passage, bounds[s], bounds[s + 1], cues) - bounds[s]
    return counts


@inline
def _after_link(passage: Passage, first: int, end: int, cues: PhraseTable) -> int:
    """The token after the connective, if the rest has a subject and does not point back too; else the first."""
    folded, kinds, tokens, table, _ = passage
    _, opener, rest = phrases_at(folded, tokens, cues, first, end, _OPENERS)
    if not opener & CONNECTIVE or end - rest < _SHORTEST_REST:
        return first
    is_quoted = kinds[tokens.starts[first] - 1] == OPEN or kinds[tokens.starts[first] - 1] == QUOTE
    points_back = phrases_at(folded, tokens, cues, rest, end, _OPENERS).longest & ~STANDS_ALONE != 0
    return first if is_quoted or points_back or not has_subject(table, kinds, tokens, rest, end) else rest


@inline
def start_after(kinds: Bytes, i: int) -> int:
    """Where the rest starts, if its connective ends at character i."""
    while kinds[i] <= INVISIBLE or COMMA <= kinds[i] <= COLON:
        i += 1
    return i
