"""What the cut network knows about each Chinese clause. It says whether a sentence can start there, and end there."""

from enum import IntEnum

import numpy as np

from zhaiyao.analysis.phrases import phrases_at
from zhaiyao.jit import Singles, inline, kernel
from zhaiyao.methods.auto.news import connectives as word
from zhaiyao.methods.auto.news.clause_features import Row
from zhaiyao.methods.auto.news.references import Prose


class Cut(IntEnum):
    """The network's outputs."""

    CAN_START = 0  # what follows has its own subject
    CAN_END = 1  # what went before is complete


# These are given for the clause, for its neighbours, and as the highest before and after it in its sentence.
_WORDING = np.array([Row.OPENS_SENTENCE, Row.CLOSES_SENTENCE, Row.HAS_SUBJECT])
_CONNECTIVES = ("opens_adverbial", "opens_with_link", "closes_with_speech")
_VIEWS = ("", "-1", "+1", "_most_before", "_most_after")
_OWN = np.array(
    [
        Row.LENGTH,
        Row.TOKENS_BEFORE,
        Row.TOKENS_AFTER,
        Row.AFTER_COLON,
        Row.IS_LAST,
        Row.OPENS_ARTICLE,
        Row.STARTS_NEWS,
    ]
)

CUT_FEATURES = (
    *(
        name + view
        for name in (*(Row(row).name.lower() for row in _WORDING), *_CONNECTIVES)
        for view in _VIEWS
    ),
    *(Row(row).name.lower() for row in _OWN),
)
_ROWS = len(CUT_FEATURES)
_STRIDE = len(_VIEWS)
_CONNECTIVE_ROW = len(_WORDING) * _STRIDE
_OWN_ROW = _ROWS - len(_OWN)
_UNLIKELY = -6.0  # log-odds, where there is no clause
_LONGEST_VERB = 3  # tokens


@kernel
def describe_cuts(prose: Prose) -> Singles:
    """A row for each of CUT_FEATURES, and a column for each clause."""
    clauses = prose.clauses
    x = np.empty((_ROWS, len(clauses.firsts)), np.float32)
    for c in range(len(clauses.firsts)):
        for n in range(len(_WORDING)):
            x[n * _STRIDE, c] = prose.x[_WORDING[n], c]
        for n in range(len(_OWN)):
            x[_OWN_ROW + n, c] = prose.x[_OWN[n], c]
        _describe_connectives(prose, c, x[_CONNECTIVE_ROW:])
    for s in range(len(clauses.bounds) - 1):
        for row in range(0, _OWN_ROW, _STRIDE):
            least = _UNLIKELY if row < _CONNECTIVE_ROW else 0.0
            _describe_sentence(x[row:], clauses.bounds[s], clauses.bounds[s + 1], least)
    return x


@inline
def _describe_connectives(prose: Prose, c: int, x: Singles) -> None:
    text, clauses, _, table = prose
    first = clauses.firsts[c]
    end = clauses.ends[c]
    opening = phrases_at(text.folded, text.tokens, table, first, end, word.ANY).longest
    closing = 0
    for t in range(max(first, end - _LONGEST_VERB), end):
        match = phrases_at(text.folded, text.tokens, table, t, end, word.ANY)
        if match.end == end and not closing:
            closing = match.longest
    x[0, c] = opening & word.ADVERBIAL != 0
    x[_STRIDE, c] = opening & word.LINK != 0
    x[2 * _STRIDE, c] = closing & (word.SPEECH | word.SOURCE) != 0


@inline
def _describe_sentence(x: Singles, first: int, end: int, least: float) -> None:
    """Fill in the other views of the first row."""
    for c in range(first, end):
        x[1, c] = x[0, c - 1] if c > first else 0
        x[2, c] = x[0, c + 1] if c + 1 < end else 0
        x[3, c] = max(x[3, c - 1], x[0, c - 1]) if c > first else least
    for c in range(end - 1, first - 1, -1):
        x[4, c] = max(x[4, c + 1], x[0, c + 1]) if c + 1 < end else least
