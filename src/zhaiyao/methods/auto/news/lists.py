"""A Chinese list that runs on in a paragraph, with a sentence or more for each item.

An item by itself would pass for the whole list, and so would the first one after the words that announce it.
"""

import numpy as np

from zhaiyao.analysis.characters import CLOSE, DIGIT, DOT
from zhaiyao.analysis.layout import Role
from zhaiyao.jit import Bytes, Codes, Ints, helper, inline, signed
from zhaiyao.methods.auto.news.furniture import BODY
from zhaiyao.methods.auto.news.labelling import Labelled
from zhaiyao.methods.auto.news.pieces import COLON_MARK, LIST_COMMA
from zhaiyao.methods.auto.news.references import NONE

_NUMERALS = tuple(map(ord, "一二三四五六七八九十"))
_IS, _PARENTHESIS, _ZERO = map(ord, "是(0")


@helper
def find_partial_lists(labelled: Labelled, roles: Ints) -> Ints:
    """For each sentence, the character from which it has a part of a list, or NONE."""
    starts = np.full(len(roles), NONE)
    for s in range(len(roles)):
        if labelled.is_prose[s] and roles[s] == Role.PARAGRAPH:
            starts[s] = _start_of_part(labelled, s)
    return starts


@inline
def _start_of_part(labelled: Labelled, s: int) -> int:
    """A sentence that has both the first item and the second is taken to have them all."""
    text = labelled.text
    pieces = labelled.pieces
    start = NONE
    is_opening = True
    for p in range(pieces.bounds[s], pieces.bounds[s + 1]):
        follows_colon = pieces.marks[p] & COLON_MARK != 0
        if labelled.labels[p] != BODY or not (is_opening or follows_colon or start != NONE):
            continue
        number = _item_number(text.folded, text.kinds, pieces.starts[p])
        if number == 2 and start != NONE:
            return NONE
        if start == NONE and (number == 1 or (number and is_opening)):
            start = pieces.starts[p]
        is_opening = False
    return start


@inline
def _item_number(folded: Codes, kinds: Bytes, i: int) -> int:
    """That of a label at character i, such as 一是, 二、, （三） or 4.; or else 0."""
    i += int(folded[i] == _PARENTHESIS)
    number = _value(folded, kinds, i)
    if not number or kinds[i + 1] == CLOSE:
        return number
    if folded[i + 1] == _IS:
        return 0 if kinds[i] == DIGIT else number
    if folded[i + 1] == LIST_COMMA:
        return 0 if _value(folded, kinds, i + 2) == number + 1 else number  # as in 一、二季度
    return number if kinds[i + 1] == DOT and kinds[i + 2] != DIGIT else 0


@inline
def _value(folded: Codes, kinds: Bytes, i: int) -> int:
    if kinds[i] == DIGIT:
        return signed(folded[i]) - _ZERO
    for n in range(len(_NUMERALS)):
        if folded[i] == _NUMERALS[n]:
            return n + 1
    return 0
