"""The words that keyphrases are made of, with their traits and what stands between them."""

from enum import IntEnum, auto
from functools import cache

import numpy as np
from numpy.typing import NDArray

from zhaiyao.analysis import characters as c
from zhaiyao.analysis.batch import Analyzer, Batch
from zhaiyao.analysis.characters import Characters, skip_blanks, trim_blanks
from zhaiyao.analysis.keys import EMPTY, Table, extend, key_of, value_of
from zhaiyao.analysis.layout import Role
from zhaiyao.analysis.words import Words
from zhaiyao.jit import Bytes, Codes, Ints, inline, kernel, signed
from zhaiyao.languages import Language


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


# A word's traits are these bits.
(
    IS_STOP,
    IS_BANNED,  # a stop word that the user added, or a part of an e-mail address
    IS_HAN,
    IS_NUMBER,
    IS_CAPITALISED,
    IS_ALL_CAPITALS,
    IS_POSSESSIVE,
    IS_OF,
    IS_WRAPPED,  # a line break or an invisible character comes inside it or just before it
    IS_HEADLINE,  # in the title, or in the heading that opens the text
    IS_OUTSIDE,  # in a title that is no part of the text
) = (1 << bit for bit in range(11))


def record_type(fields: list[tuple[str, type]]) -> np.dtype[np.void]:
    """For an array whose items have these attributes, in a kernel and in plain Python alike."""
    return np.dtype((np.record, np.dtype(fields, align=True)))


WORD = record_type(
    [
        ("term", np.int64),  # the key of its stem
        ("key", np.int64),
        ("prefix", np.int64),  # keys that stand in for a word that the lexicon lacks
        ("suffix", np.int64),
        ("start", np.int32),
        ("end", np.int32),
        ("sentence", np.int32),
        ("traits", np.int16),
        ("before", np.int8),  # a Gap
        ("after", np.int8),
    ]
)
Records = NDArray[np.void]

_AFFIX = 3  # letters, or one Han character
_LONGEST_FUNCTION_WORD = 3  # letters, in a language that has no list of stop words
_BONDS = tuple(map(ord, "-‐‑&_."))
_LINKS = tuple(map(ord, "-–·•‧・/"))
_PLUS, _SHARP, _AMPERSAND, _AT, _COMMA, _LIST_COMMA = map(ord, "+#&@,、")
_S, _O, _F = map(ord, "sof")
_TITLE_MARKS = tuple(map(ord, "《》"))
_BRACKETS = tuple(map(ord, "()"))


def has(words: Records, traits: int) -> NDArray[np.bool_]:
    return words["traits"] & traits != 0


def read_words(batch: Batch) -> Records:
    """Every word of the batch, which has one language."""
    language = batch.languages[0]
    words = np.empty(len(batch.terms), WORD)
    _describe_words(batch.characters, batch.words, batch.terms, _usual_stopwords(language), words)
    if not language.stopwords:
        is_short = words["end"] - words["start"] <= _LONGEST_FUNCTION_WORD
        is_lower = batch.characters.kinds[words["start"]] == c.LOWER
        opens_sentence = (words["before"] == Gap.SENTENCE) & ~has(words, IS_HAN | IS_ALL_CAPITALS)
        words["traits"][is_short & (is_lower | opens_sentence)] |= IS_STOP
    return words


def prose_words(batch: Batch) -> Records:
    """Of one document: its prose and the heading that opens it. Without prose, all that it has."""
    words = read_words(batch)
    if not batch.has_structure or not len(words):
        return words
    roles, blocks, _ = batch.layout
    is_prose = roles <= Role.ITEM
    if not is_prose.any():
        return words
    headings = blocks[: is_prose.argmax()][roles[: is_prose.argmax()] == Role.HEADING]
    is_headline = np.isin(blocks, headings[:1])
    sizes = np.diff(batch.words.bounds)
    words["traits"][is_headline.repeat(sizes)] |= IS_HEADLINE
    return words[(is_prose | is_headline).repeat(sizes)]


def title_words(batch: Batch, words: Records) -> Records:
    """The words of the document's title, unless its text opens with them. There they are marked instead."""
    if batch.titles is None:
        return words[:0]
    title = read_words(batch.titles)
    opening = words[: len(title)]
    if np.array_equal(opening["key"], title["key"]):
        opening["traits"] |= IS_HEADLINE
        return words[:0]
    title["traits"] |= IS_HEADLINE | IS_OUTSIDE
    title["sentence"] = -1
    return title


@cache
def _usual_stopwords(language: Language) -> Table:
    return Analyzer().stop_table(language)


@kernel
def _describe_words(
    text: Characters, found: Words, terms: Ints, usual_stopwords: Table, words: Records
) -> None:
    _, folded, kinds, _ = text
    for s in range(len(found.bounds) - 1):
        first = found.bounds[s]
        last = found.bounds[s + 1] - 1
        for w in range(first, last + 1):
            start = found.starts[w]
            end = found.ends[w]
            traits = _traits(folded, kinds, start, end)
            if terms[w] == EMPTY and not value_of(usual_stopwords, found.keys[w]):
                traits |= IS_STOP | IS_BANNED
            elif terms[w] == EMPTY and not traits & IS_ALL_CAPITALS:  # US and WHO are names
                traits |= IS_STOP
            if folded[start - 1] == _AT or folded[end] == _AT:
                traits |= IS_BANNED
            word = words[w]
            word.term = found.keys[w] if terms[w] == EMPTY else terms[w]
            word.key = key_of(folded, start, end - 2) if traits & IS_POSSESSIVE else found.keys[w]
            affix = 1 if traits & IS_HAN else min(_AFFIX, end - start)
            word.prefix = extend(key_of(folded, start, start + affix), 1)
            word.suffix = extend(key_of(folded, end - affix, end), 2)
            word.sentence = s
            word.start = start
            word.end = _end_with_symbols(folded, kinds, start, end, w == last)
            if kinds[word.end - 1] == c.SYMBOL:  # C++ is not C
                word.term = extend(word.term, signed(folded[end]))
                traits &= ~IS_STOP
            word.before = _mark_before(folded, kinds, start, w == first)
            word.after = _mark_after(folded, kinds, word.end, w == last)
            if w > first:
                gap = _inner_gap(text, words[w - 1].end, start)
                if gap <= Gap.LINK:
                    words[w - 1].after = gap
                    word.before = gap
                    traits |= IS_WRAPPED * _is_wrapped(text, words[w - 1].end, start)
            word.traits = traits


@inline
def _traits(folded: Codes, kinds: Bytes, start: int, end: int) -> int:
    traits = 0
    letters = 0
    capitals = 0
    for i in range(start, end):
        letters += int(kinds[i] > c.DIGIT)
        capitals += int(kinds[i] == c.UPPER)
        if kinds[i] == c.INVISIBLE:
            traits = IS_WRAPPED
    if kinds[start] == c.HAN:
        return traits | IS_HAN
    if kinds[start] == c.DIGIT and letters == 0:
        traits |= IS_NUMBER
    if kinds[start] == c.UPPER:
        traits |= IS_CAPITALISED
    if end - start == 2 and folded[start] == _O and folded[start + 1] == _F:
        traits |= IS_OF
    if capitals == letters > 1:
        traits |= IS_ALL_CAPITALS
    if end - start > 2 and folded[end - 1] == _S and kinds[end - 2] in (c.QUOTE, c.CLOSE):
        traits |= IS_POSSESSIVE
    return traits


@inline
def _end_with_symbols(folded: Codes, kinds: Bytes, start: int, end: int, ends_sentence: bool) -> int:
    """A word takes in the signs of C++ and C#, and the full stop of an abbreviation."""
    if kinds[end - 1] <= c.DIGIT:
        return end
    if kinds[end] == c.DOT and kinds[end + 1] <= c.INVISIBLE:
        is_last_initial = end - start == 1 and kinds[start - 1] == c.DOT
        return end + int(is_last_initial or not ends_sentence)
    i = end
    while i < end + 2 and (folded[i] == _PLUS or folded[i] == _SHARP):
        i += 1
    is_suffix = i == end + 2 or (kinds[i] < c.HAN or end - start == 1)
    return i if is_suffix and kinds[i] <= c.HAN else end


@inline
def _inner_gap(text: Characters, end: int, start: int) -> int:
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
    if start - end == 1 and folded[end] in _LINKS:
        return Gap.LINK.value
    return Gap.LINK.value if start - end == 3 and folded[end + 1] == _AMPERSAND else Gap.OTHER.value


@inline
def _is_wrapped(text: Characters, end: int, start: int) -> bool:
    return start > end and (text.kinds[end] == c.INVISIBLE or text.codes[start - 1] < c.BLANK)


@inline
def _mark_before(folded: Codes, kinds: Bytes, start: int, opens_sentence: bool) -> int:
    i = trim_blanks(kinds, max(start - 2, 0), start) - 1
    gap = Gap.OTHER.value if i < 0 or kinds[i] == c.CLOSE else _mark(folded[i], kinds[i])
    return Gap.SENTENCE.value if opens_sentence and gap != Gap.QUOTE and gap != Gap.TITLE_MARK else gap


@inline
def _mark_after(folded: Codes, kinds: Bytes, end: int, ends_sentence: bool) -> int:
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
