"""What can go from the middle of a Chinese sentence, and leave it grammatical and true.

Each rule is given the phrase n at which an aside may start. It returns the phrase after the aside, or 0.
"""

from typing import NamedTuple

from zhaiyao.jit import Ints, helper, inline
from zhaiyao.methods.auto.news import aside_words as word
from zhaiyao.methods.auto.news.segments import Phrases


class Aside(NamedTuple):
    start: int
    stop: int
    loss: int


# What a reader loses with an aside. An inset is never shown, and a trifle may go just to make room.
INSET = 0
TRIFLE = 1
DETAIL = 4
FACT = 12

_LONGEST_NAME = 24  # phrases, most of which are one character
_LONGEST_LIST = 70
_LONGEST_ITEM = 12
_BREAK = word.OPENS_CLAUSE | word.AFTER_LIST_COMMA
# An aside that starts with one of these takes the comma after it along.
_BEFORE_COMMA = word.OPENS_CLAUSE | word.TOGETHER_WITH | word.MEANS | word.GOING
_PREDICATE = word.VERB | word.SPEECH | word.ACTION | word.HELD | word.TOGETHER_WITH
_IN_DATE = word.NUMBER | word.TIME | word.DAY_UNIT | word.DAY | word.LATELY | word.BRACKET


@helper
def insert(asides: list[Aside], aside: Aside) -> None:
    """Keep them in the order of their starts."""
    n = len(asides)
    while n > 0 and asides[n - 1].start >= aside.start:
        n -= 1
    asides.insert(n, aside)


@helper
def add_chinese_asides(phrases: Phrases, asides: list[Aside]) -> None:
    """In the order of their starts. One may lie inside another."""
    starts, stops, flags = phrases
    has_date = False
    for n in range(len(flags) - 1):
        found = flags[n]
        if found & word.AFTER_LIST_COMMA and n > 0:
            end, loss = _later_items(flags, n), DETAIL
            if flags[n - 1] & word.TITLE and _later_titles(flags, n):
                end = _later_titles(flags, n)
            if end:
                asides.append(Aside(stops[n - 1], stops[end - 1], loss))
        end, loss = _aside_at(flags, n, has_date)
        if end:
            takes_comma = flags[end] & word.OPENS_CLAUSE and found & _BEFORE_COMMA
            asides.append(Aside(starts[n], starts[end] if takes_comma else stops[end - 1], loss))
        has_date |= found & (word.DAY | word.DAY_UNIT) != 0


@inline
def _aside_at(flags: Ints, n: int, has_date: bool) -> tuple[int, int]:
    """The phrase after it, and its loss."""
    found = flags[n]
    if found & word.BRACKET:
        return (0 if found & (word.LIMITING | word.SPECIFYING | word.OPENS_CLAUSE) else n + 1), TRIFLE
    if found & (_IN_DATE | word.ON):
        return _date(flags, n, has_date), TRIFLE
    if found & word.PRAISE:
        return (0 if flags[n + 1] & _BREAK or _is_ranked(flags, n) else n + 1), TRIFLE
    if found & word.PREAMBLE:
        return _preamble(flags, n), TRIFLE
    if found & word.TAKING and _theme(flags, n):
        return _theme(flags, n), DETAIL
    if found & word.MEANS and _manner(flags, n):
        return _manner(flags, n), DETAIL
    if found & word.SLOGAN:
        return _slogan(flags, n), DETAIL
    if found & word.BY:
        return _organisers(flags, n), DETAIL
    if found & _BREAK:
        return 0, 0
    if found & word.LIMITED:
        return (0 if flags[n - 1] & word.INDEFINITE else n + 1), DETAIL
    if found & word.ALSO_CALLED:
        return _second_name(flags, n), DETAIL
    if found & word.TOGETHER_WITH:
        return _partners(flags, n), FACT
    if found & word.GOING:
        return _destination(flags, n), FACT
    if found & word.AT:
        occasion = _occasion(flags, n)
        return (occasion, DETAIL) if occasion else (_venue(flags, n) or _destination(flags, n), FACT)
    return 0, 0


@inline
def _next(flags: Ints, n: int, wanted: int, barred: int, reach: int) -> int:
    """The first wanted phrase after n, if no barred one comes sooner; else 0."""
    for later in range(n + 1, min(n + 1 + reach, len(flags) - 1)):
        if flags[later] & barred:
            break
        if flags[later] & wanted:
            return later
    return 0


@inline
def _is_ranked(flags: Ints, n: int) -> bool:
    """Whether a modifier here would say among which, as in 首款由中国研制的飞机."""
    while not flags[n] & (word.OPENS_CLAUSE | word.RANKING):
        n -= 1
    return flags[n] & word.RANKING != 0


@inline
def _date(flags: Ints, n: int, has_date: bool) -> int:
    """One that only says when something was done, as in 部门于7月21日发布. After another, it tells the two apart."""
    opens_clause = flags[n] & word.OPENS_CLAUSE != 0
    if (not opens_clause and flags[n - 1] & (_IN_DATE | word.NEEDS_DATE)) or flags[n] & word.AFTER_LIST_COMMA:
        return 0
    end = n + 1
    parts = flags[n]
    while flags[end] & _IN_DATE and not flags[end] & _BREAK:
        parts |= flags[end]
        end += 1
    if flags[end - 1] & word.NUMBER or flags[end] & word.AFTER_LIST_COMMA or end == len(flags) - 1:
        return 0
    if not parts & word.LATELY:
        is_day = (parts & word.DAY_UNIT and parts & word.NUMBER) or (parts & word.DAY and not opens_clause)
        if not is_day or has_date or _next(flags, end - 1, word.FUTURE, 0, len(flags)):
            return 0
    if opens_clause:
        is_clause = flags[end] & word.OPENS_CLAUSE != 0  # at the start, a cut leaves that out
        if is_clause:
            return end if n else 0
        is_in_modifier = _next(flags, end, word.MODIFYING, word.OPENS_CLAUSE, _LONGEST_ITEM)
        leaves_stub = flags[end + 1] & word.OPENS_CLAUSE  # the 早 of 3日早，
        return 0 if flags[end] & word.USES_DATE or is_in_modifier or leaves_stub else end
    return end if flags[end] & _PREDICATE and not flags[end] & word.OPENS_CLAUSE else 0


@inline
def _preamble(flags: Ints, n: int) -> int:
    """The clause 据了解 or 记者从…获悉, between others that do not point to it. A date before it is its own."""
    if n == 0 or not flags[n] & word.OPENS_CLAUSE or flags[n - 1] & _IN_DATE & ~word.LATELY:
        return 0
    end = _next(flags, n, word.OPENS_CLAUSE, word.LIMITING, _LONGEST_NAME)
    return 0 if _next(flags, n, word.POINTER, 0, len(flags)) else end


@inline
def _theme(flags: Ints, n: int) -> int:
    """以“…”为主题的"""
    is_theme = flags[n + 1] & word.QUOTATION and flags[n + 2] & word.AS_THEME and not flags[n + 3] & _BREAK
    return n + 3 if is_theme and not _is_ranked(flags, n) else 0


@inline
def _manner(flags: Ints, n: int) -> int:
    """以…为契机 or 在…指导下, between a subject and the comma before its verb."""
    if flags[n] & _BREAK or flags[n - 1] & (word.NEEDS_DATE | word.LIMITING | word.MODIFYING):
        return 0
    end = _next(flags, n, word.OPENS_CLAUSE, word.LIMITING, _LONGEST_LIST)
    return end if end > n + 2 and flags[end - 1] & word.MANNER else 0


@inline
def _destination(flags: Ints, n: int) -> int:
    """In 消防队前往青屿小学，开展…, from the 前往 to the 开展."""
    verb = _next(flags, n, word.HOLDING | word.OPENS_CLAUSE, word.MODIFYING | word.LIMITING, _LONGEST_NAME)
    if (
        verb < n + 4
        or not flags[verb] & word.HOLDING
        or flags[verb + 1] & (word.OPENS_CLAUSE | word.USES_DATE)
    ):
        return 0
    return 0 if _next(flags, verb, word.MODIFYING, word.OPENS_CLAUSE, 2) or _is_ranked(flags, n) else verb


@inline
def _slogan(flags: Ints, n: int) -> int:
    """One before the name of an event, as in 开展“知危险 会避险”交通安全宣传活动."""
    barred = _BREAK | word.MODIFYING | word.ETCETERA | word.QUOTATION | word.NEEDS_DATE & ~word.EVENT
    if flags[n] & word.AFTER_LIST_COMMA or (n > 0 and flags[n - 1] & (word.TAKING | word.QUOTATION)):
        return 0
    return n + 1 if _next(flags, n, word.EVENT, barred, _LONGEST_ITEM) > n + 3 else 0


@inline
def _organisers(flags: Ints, n: int) -> int:
    """由甲主办，乙承办的"""
    for later in range(n + 2, min(n + _LONGEST_LIST, len(flags) - 2)):
        is_after_verb = later > n + 2 and flags[later - 1] & word.ORGANISED != 0
        if flags[later] & word.MODIFYING:
            return (
                later + 1
                if is_after_verb and not flags[later + 1] & _BREAK and not _is_ranked(flags, n)
                else 0
            )
        if flags[later] & word.OPENS_CLAUSE and not is_after_verb:
            break
    return 0


@inline
def _second_name(flags: Ints, n: int) -> int:
    """In 推进会暨表彰大会举行, from the 暨 to the verb."""
    for later in range(n + 2, min(n + 2 * _LONGEST_NAME, len(flags)) if flags[n - 1] & word.EVENT else 0):
        if flags[later - 1] & word.EVENT and flags[later] & (word.OPENS_CLAUSE | word.AT | word.HELD):
            return later
        if flags[later] & word.OPENS_CLAUSE:
            break
    return 0


@inline
def _partners(flags: Ints, n: int) -> int:
    """In 消防队联合街道办开展…, from the 联合 to the verb."""
    for later in range(n + 3, min(n + 2 * _LONGEST_NAME, len(flags) - 2)):
        if flags[later] & word.ACTION:
            is_verb = flags[later - 1] & (word.BODY | word.LIMITED) and not flags[later + 1] & word.MODIFYING
            is_verb = is_verb and not flags[later + 1] & (word.ACTION | word.BODY | _BREAK)
            return later if is_verb and not _next(flags, later, word.MODIFYING, word.OPENS_CLAUSE, 3) else 0
        if flags[later] & (word.OPENS_CLAUSE | word.MODIFYING | word.AT):
            break
    return 0


@inline
def _occasion(flags: Ints, n: int) -> int:
    """In 发言人在记者会上表示, from the 在 to the verb."""
    barred = word.OPENS_CLAUSE | word.LIMITING
    verb = _next(flags, n + 1, word.LOCATIVE, barred, _LONGEST_NAME) + 1
    while verb > 1 and not flags[verb] & (word.SPEECH | word.OPENS_CLAUSE):
        verb = _next(flags, verb - 1, word.LOCATIVE, barred, _LONGEST_NAME) + 1
    return verb if verb > 1 and not flags[verb] & word.OPENS_CLAUSE else 0


@inline
def _venue(flags: Ints, n: int) -> int:
    """In 大会在科技馆举行, from the 在 to the verb."""
    verb = _next(flags, n, word.HELD, word.OPENS_CLAUSE | word.MODIFYING | word.LIMITING, _LONGEST_NAME)
    return verb if verb > n + 3 and flags[verb + 1] & word.OPENS_CLAUSE and not _is_ranked(flags, n) else 0


@inline
def _later_titles(flags: Ints, n: int) -> int:
    """In 市委副书记、市长林小禾, the titles after the first."""
    end = 0
    while flags[n] & word.AFTER_LIST_COMMA:
        title = n if flags[n] & word.TITLE else _next(flags, n, word.TITLE, _BREAK | word.VERB, _LONGEST_NAME)
        if not title:
            return 0
        n = title + 1
        while flags[n] & word.TITLE and not flags[n] & _BREAK:
            n += 1
        end = n
    return 0 if flags[end] & (word.OPENS_CLAUSE | word.ETCETERA | word.NEEDS_DATE) else end


@inline
def _later_items(flags: Ints, n: int) -> int:
    """In 甲、乙、丙等, those from the third on, or the second if they are institutions. The 等 stands for them."""
    second = n - 1
    while not flags[second] & _BREAK:
        second -= 1
    is_second = not flags[second] & word.AFTER_LIST_COMMA
    item = n
    for later in range(n + 1, min(n + _LONGEST_LIST, len(flags))):
        if flags[later] & word.OPENS_CLAUSE or later - item > _LONGEST_ITEM:
            break
        if flags[later] & word.ETCETERA:
            return later if not is_second or flags[n - 1] & flags[later - 1] & word.BODY else 0
        if flags[later] & word.AFTER_LIST_COMMA:
            item = later
    return 0
