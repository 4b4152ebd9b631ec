"""What the cut network knows about each Chinese clause. It says whether a sentence can start there, and end there."""

import math
from enum import IntEnum

import numpy as np

from zhaiyao.analysis.characters import DIGIT
from zhaiyao.analysis.phrases import PhraseTable, may_start, phrases_at
from zhaiyao.analysis.words import Words
from zhaiyao.jit import Codes, Singles, inline, kernel
from zhaiyao.methods.auto.news import connectives as word
from zhaiyao.methods.auto.news.clause_features import Main, Prose, Row
from zhaiyao.methods.auto.news.wording import HashedText, WordingWeights, has_subject


class Cut(IntEnum):
    """The network's outputs."""

    CAN_START = 0  # what follows has its own subject
    CAN_END = 1  # what went before is complete


# These are given for the clause, for its neighbours, and as the highest before and after it in its sentence.
_WORDING = np.array(
    [
        Row.OPENS_SENTENCE,
        Row.CLOSES_SENTENCE,
        Row.HAS_SUBJECT,
        Row.HAS_VERB,
        Row.ENDS_NEWS,
        Row.FOLLOWS_NEWS,
        Row.CAN_START,
        Row.CAN_END,
        Row.PRECEDES_START,
        Row.FOLLOWS_END,
        Row.AFTER_COLON,
    ]
)
# Whether a clause has a connective of some kinds: as its first phrase, as its last, or anywhere.
_FIRST, _LAST, _ANYWHERE = range(3)
_CONNECTIVES = {
    "opens_adverbial": (_FIRST, word.ADVERBIAL),
    "opens_backdrop": (_FIRST, word.BACKDROP),
    "opens_with_link": (_FIRST, word.LINK),
    "opens_with_coverb": (_FIRST, word.COVERB),
    "closes_with_speech": (_LAST, word.SPEECH | word.SOURCE),
    "closes_with_locative": (_LAST, word.LOCATIVE),
    "prepares": (_ANYWHERE, word.PREPARING),
}
_TESTS = np.array(list(_CONNECTIVES.values()))
_VIEWS = ("", "-1", "+1", "_most_before", "_most_after")
_OWN = np.array(
    [
        Row.LENGTH,
        Row.TOKENS_BEFORE,
        Row.TOKENS_AFTER,
        Row.IS_LAST,
        Row.OPENS_ARTICLE,
        Row.STARTS_NEWS,
        Row.CLAUSE_PLACE,
        Row.IN_FIRST_SENTENCE,
    ]
)

# From the main-news network: log-odds, if the main news has the clause; then shares of its sentence's chance.
_OF_MAIN_NEWS = ("ends_news", "opens_news", "opens_news+1", "news_inside", "news_so_far")

# The highest since a clause such as 为…, which waits for the one that says who acts.
_SINCE_BACKDROP = ("can_start_since_backdrop", "subject_since_backdrop")

_IN_VIEWS = (
    *(Row(row).name.lower() for row in _WORDING),
    *_CONNECTIVES,
    "is_date",
    "subject_after_date",
    "after_comma",
)
CUT_FEATURES = (
    *(name + view for name in _IN_VIEWS for view in _VIEWS),
    *(Row(row).name.lower() for row in _OWN),
    *_OF_MAIN_NEWS,
    *_SINCE_BACKDROP,
)

_ROWS = len(CUT_FEATURES)
_STRIDE = len(_VIEWS)
_CONNECTIVE_ROW = len(_WORDING) * _STRIDE
_DATE_ROW = CUT_FEATURES.index("is_date")
_IN_DATES = tuple(map(ord, "年月日时分点许上下午晚早晨凌间今昨当天近前目"))
_BACKDROP_ROW = CUT_FEATURES.index("opens_backdrop")
_SINCE_ROW = _ROWS - len(_SINCE_BACKDROP)
_NEWS_ROW = _SINCE_ROW - len(_OF_MAIN_NEWS)
_OWN_ROW = _NEWS_ROW - len(_OWN)
_UNLIKELY = -6.0  # log-odds, where there is no clause


@kernel
def describe_cuts(prose: Prose, main: Singles, table: WordingWeights, connectives: PhraseTable) -> Singles:
    """A row for each of CUT_FEATURES, and a column for each clause."""
    text, clauses, known = prose
    x = np.empty((_ROWS, len(clauses.firsts)), np.float32)
    for c in range(len(clauses.firsts)):
        for n in range(len(_WORDING)):
            x[n * _STRIDE, c] = known[_WORDING[n], c]
        for n in range(len(_OWN)):
            x[_OWN_ROW + n, c] = known[_OWN[n], c]
        found = _connectives_of(text.folded, text.tokens, connectives, clauses.firsts[c], clauses.ends[c])
        for n in range(len(_TESTS)):
            x[_CONNECTIVE_ROW + n * _STRIDE, c] = found[_TESTS[n, 0]] & _TESTS[n, 1] != 0
        rest = _after_date(text, clauses.firsts[c], clauses.ends[c])
        is_date = rest == clauses.ends[c]
        x[_DATE_ROW, c] = is_date
        x[_DATE_ROW + _STRIDE, c] = not is_date and has_subject(
            table, text.kinds, text.tokens, rest, clauses.ends[c]
        )
        x[_DATE_ROW + 2 * _STRIDE, c] = known[Row.AFTER_COMMA, c]
    for row in range(0, _OWN_ROW, _STRIDE):
        least = _UNLIKELY if row < _CONNECTIVE_ROW else 0.0
        for s in range(len(clauses.bounds) - 1):
            _describe_sentence(x[row:], clauses.bounds[s], clauses.bounds[s + 1], least)
    for s in range(len(clauses.bounds) - 1):
        _describe_news(main, clauses.bounds[s], clauses.bounds[s + 1], x[_NEWS_ROW:])
        _describe_backdrops(known, clauses.bounds[s], clauses.bounds[s + 1], x)
    return x


@inline
def _describe_backdrops(known: Singles, first: int, end: int, x: Singles) -> None:
    can_start = subject = -_UNLIKELY
    for c in range(first, end):
        can_start = _UNLIKELY if x[_BACKDROP_ROW, c] else max(can_start, known[Row.CAN_START, c])
        subject = _UNLIKELY if x[_BACKDROP_ROW, c] else max(subject, known[Row.HAS_SUBJECT, c])
        x[_SINCE_ROW, c] = can_start
        x[_SINCE_ROW + 1, c] = subject


@inline
def _after_date(text: HashedText, first: int, end: int) -> int:
    """The clause's first token after a date, which hides whether a subject follows."""
    starts = text.tokens.starts
    t = first
    while t < end and (text.kinds[starts[t]] == DIGIT or text.folded[starts[t]] in _IN_DATES):
        t += 1
    return t if t > first + 1 else first


@inline
def _describe_news(main: Singles, first: int, end: int, x: Singles) -> None:
    """A sentence can start and end where the main news does, and cannot end before that has begun."""
    total = 1e-9
    for c in range(first, end):
        total += main[Main.STARTS, c]
        x[0, c] = _log_odds(main[Main.ENDS, c], main[Main.IS_INSIDE, c])
        x[1, c] = _log_odds(main[Main.STARTS, c], main[Main.IS_INSIDE, c])
        x[4, c] = total
    for c in range(first, end):
        x[2, c] = x[1, c + 1] if c + 1 < end else 0
        x[3, c] = min(main[Main.IS_INSIDE, c] / total, 2)
        x[4, c] /= total


@inline
def _log_odds(part: float, whole: float) -> float:
    chance = min(max(part / (whole + 1e-12), 0.01), 0.99)
    return math.log(chance / (1 - chance))


@inline
def _connectives_of(
    folded: Codes, tokens: Words, table: PhraseTable, first: int, end: int
) -> tuple[int, int, int]:
    """The flags of a clause's first phrase, of its last, and of all."""
    opening = closing = anywhere = 0
    t = first
    while t < end:
        closing = 0
        following = t + 1
        if may_start(table, tokens.keys, t):
            _, closing, following = phrases_at(folded, tokens, table, t, end, word.ANY)
        opening = closing if t == first else opening
        anywhere |= closing
        t = following
    return opening, closing, anywhere


@inline
def _describe_sentence(x: Singles, first: int, end: int, least: float) -> None:
    """Fill in the other views of the first row."""
    for c in range(first, end):
        x[1, c] = x[0, c - 1] if c > first else 0
        x[2, c] = x[0, c + 1] if c + 1 < end else 0
        x[3, c] = max(x[3, c - 1], x[0, c - 1]) if c > first else least
    for c in range(end - 1, first - 1, -1):
        x[4, c] = max(x[4, c + 1], x[0, c + 1]) if c + 1 < end else least
