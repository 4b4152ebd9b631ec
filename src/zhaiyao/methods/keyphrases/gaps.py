"""The marks and spaces beside a word, which tell where a phrase can run and where it must end."""

from enum import IntEnum, auto

from zhaiyao.analysis import characters as c
from zhaiyao.analysis.characters import Characters, skip_blanks, trim_blanks
from zhaiyao.jit import Bytes, Codes, inline

_BONDS = tuple(map(ord, "-‐‑&_."))
_LINKS = tuple(map(ord, "-–·•‧・/"))
_AMPERSAND, _COMMA, _LIST_COMMA = map(ord, "&,、")
_TITLE_MARKS = tuple(map(ord, "《》"))
_BRACKETS = tuple(map(ord, "()"))


class Gap(IntEnum):
    """What stands beside a word. A phrase can run across the gaps up to LINK."""

    NONE = 0  # or a space
    BOND = auto()  # never cut: D-Wave, AT&T, U.S.
    LINK = auto()  # TCP/IP, 亚当·斯密
    SENTENCE = auto()
    CLAUSE = auto()
    LIST = auto()
    QUOTE = auto()
    TITLE_MARK = auto()  # 《》
    BRACKET = auto()
    OTHER = auto()


@inline
def inner_gap(text: Characters, end: int, start: int) -> int:
    """The gap between two words of a sentence, or OTHER if no phrase can cross it."""
    _, folded, kinds, _ = text
    han_sides = int(kinds[end - 1] == c.HAN) + int(kinds[start] == c.HAN)
    mark = skip_blanks(kinds, end, start)
    if mark == start:
        has_space = start > end and (kinds[end] != c.INVISIBLE or kinds[start - 1] != c.INVISIBLE)
        is_parted = (has_space and han_sides == 2) or text.codes[end] == ord("\t")
        return Gap.OTHER.value if is_parted else Gap.NONE.value
    if start - end == 1 and folded[end] in _BONDS and han_sides < (2 if folded[end] == _BONDS[0] else 1):
        return Gap.BOND.value
    if start - end == 1 and folded[end] == _COMMA and kinds[end - 1] == kinds[start] == c.DIGIT:
        return Gap.BOND.value
    if start - end == 1 and folded[end] in (c.APOSTROPHE, c.CURLY_APOSTROPHE) and han_sides == 0:
        return Gap.NONE.value  # l'État
    if start - end == 1 and folded[end] in _LINKS:
        return Gap.LINK.value
    return Gap.LINK.value if start - end == 3 and folded[end + 1] == _AMPERSAND else Gap.OTHER.value


@inline
def mark_before(folded: Codes, kinds: Bytes, start: int, opens_sentence: bool) -> int:
    i = trim_blanks(kinds, max(start - 2, 0), start) - 1
    gap = Gap.OTHER.value if i < 0 or kinds[i] == c.CLOSE else _mark(folded[i], kinds[i])
    return Gap.SENTENCE.value if opens_sentence and gap != Gap.QUOTE and gap != Gap.TITLE_MARK else gap


@inline
def mark_after(folded: Codes, kinds: Bytes, end: int, ends_sentence: bool) -> int:
    # American style puts a comma or a full stop inside the closing quote.
    if kinds[end] in (c.COMMA, c.DOT) and folded[end] != _LIST_COMMA and kinds[end - 1] != c.HAN:
        end += int(kinds[end + 1] in (c.QUOTE, c.CLOSE))
    gap = Gap.OTHER.value if kinds[end] == c.OPEN else _mark(folded[end], kinds[end])
    return Gap.SENTENCE.value if ends_sentence and gap == Gap.OTHER else gap


@inline
def _mark(code: int, kind: int) -> int:
    if code == _LIST_COMMA:
        return Gap.LIST.value
    if code in _TITLE_MARKS:
        return Gap.TITLE_MARK.value
    if code in _BRACKETS:
        return Gap.BRACKET.value
    if kind in (c.OPEN, c.CLOSE, c.QUOTE):
        return Gap.QUOTE.value
    if kind in (c.COMMA, c.COLON):
        return Gap.CLAUSE.value
    return Gap.SENTENCE.value if kind in (c.STOP, c.DOT) else Gap.OTHER.value
