"""The words that keyphrases are made of, with their traits and what stands between them."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zhaiyao.analysis import characters as c
from zhaiyao.analysis.batch import Analyzer, Batch
from zhaiyao.analysis.characters import Characters
from zhaiyao.analysis.keys import EMPTY, Table, extend, key_of, value_of
from zhaiyao.analysis.words import Words
from zhaiyao.jit import Bytes, Codes, Ints, inline, kernel
from zhaiyao.languages import Language
from zhaiyao.methods.keyphrases.gaps import Gap, inner_gap, mark_after, mark_before
from zhaiyao.methods.keyphrases.records import KEY, Records, record_type

# A word's traits are these bits.
(
    IS_STOP,
    IS_BANNED,  # a stop word that is not on the usual list, or a part of an e-mail address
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


WORD = record_type(
    [
        ("term", KEY),  # the key of its stem
        ("key", KEY),
        ("prefix", KEY),  # keys that stand in for a word that the lexicon lacks
        ("suffix", KEY),
        ("start", np.int32),
        ("end", np.int32),
        ("sentence", np.int32),
        ("traits", np.int16),
        ("before", np.int8),  # a Gap
        ("after", np.int8),
    ]
)

_AFFIX = 3  # letters, or one Han character
_LONGEST_FUNCTION_WORD = 3  # letters, in a language that has no list of stop words
_PLUS, _SHARP, _AT = map(ord, "+#@")
_S, _O, _F = map(ord, "sof")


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
    if language.is_spaced and language.cut_words:
        _bond_compounds(words)
    return words


def _bond_compounds(words: Records) -> None:
    """Korean is cut into morphemes, and the nouns that it writes with no space between them are one word."""
    is_term = ~has(words, IS_STOP)
    is_bonded = (words["end"][:-1] == words["start"][1:]) & is_term[:-1] & is_term[1:]
    words["after"][:-1][is_bonded] = Gap.BOND
    words["before"][1:][is_bonded] = Gap.BOND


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
            start = int(found.starts[w])
            end = int(found.ends[w])
            traits = _traits(folded, kinds, start, end)
            if terms[w] == EMPTY:
                traits |= IS_STOP if value_of(usual_stopwords, found.keys[w]) else IS_STOP | IS_BANNED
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
            word.before = mark_before(folded, kinds, start, w == first)
            word.after = mark_after(folded, kinds, word.end, w == last)
            if w > first:
                gap = inner_gap(text, words[w - 1].end, start)
                if gap <= Gap.LINK:
                    words[w - 1].after = gap
                    word.before = gap
                    traits |= IS_WRAPPED * _is_wrapped(text, words[w - 1].end, start)
            word.traits = traits
            if kinds[word.end - 1] == c.SYMBOL:  # C++ is not C
                _rename(word, key_of(folded, start, word.end))
        _restore_names(words[first : last + 1])


@inline
def _restore_names(sentence: Records) -> None:
    """A stop word is none if its capitals make it a name or a part of one: WHO, T-Mobile, Estados Unidos."""
    is_title_case = True
    for w in range(len(sentence)):
        if not sentence[w].traits & (IS_CAPITALISED | IS_STOP | IS_NUMBER):
            is_title_case = False
            break
    for w in range(len(sentence)):
        word = sentence[w]
        if word.traits & (IS_STOP | IS_CAPITALISED | IS_BANNED) != IS_STOP | IS_CAPITALISED:
            continue
        is_initial = word.end - word.start == 1 and (word.before == Gap.BOND or word.after == Gap.BOND)
        if is_initial or word.traits & IS_ALL_CAPITALS:
            _rename(word, extend(word.key, 0))
        elif not is_title_case and _is_beside_capital(sentence, w):
            word.traits &= ~IS_STOP


@inline
def _is_beside_capital(sentence: Records, w: int) -> bool:
    """Of a word in mid-sentence, which is more than "I". The capital that opens a sentence does not count."""
    word = sentence[w]
    if w == 0 or word.before != Gap.NONE or word.end - word.start == 1:
        return False
    beside = sentence[w - 1].traits if w > 1 else 0
    if word.after == Gap.NONE:
        beside |= sentence[w + 1].traits
    return bool(beside & IS_CAPITALISED)


@inline
def _rename(word: Any, key: int) -> None:
    """Give it a key of its own, to tell it from the common word that has the same letters."""
    word.term = key
    word.key = key
    word.prefix = key
    word.suffix = key
    word.traits &= ~IS_STOP


@inline
def _traits(folded: Codes, kinds: Bytes, start: int, end: int) -> int:
    traits = 0
    letters = 0
    capitals = 0
    for i in range(start, end):
        kind = int(kinds[i])
        letters += kind > c.DIGIT
        capitals += kind == c.UPPER
        if kind == c.INVISIBLE:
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
    """A word takes in the signs of C++, C# and Ca2+, and the full stop of an abbreviation."""
    if kinds[start] == c.HAN or (kinds[start] == c.DIGIT and kinds[end - 1] == c.DIGIT):
        return end
    if kinds[end] == c.DOT and kinds[end - 1] != c.DIGIT and kinds[end + 1] <= c.INVISIBLE:
        is_last_initial = end - start == 1 and kinds[start - 1] == c.DOT
        return end + int(is_last_initial or not ends_sentence)
    i = end
    while i < end + 2 and (folded[i] == _PLUS or folded[i] == _SHARP):
        i += 1
    is_suffix = i == end + 2 or (kinds[i] < c.HAN or end - start == 1)
    return i if is_suffix and kinds[i] <= c.HAN else end


@inline
def _is_wrapped(text: Characters, end: int, start: int) -> bool:
    return start > end and (text.kinds[end] == c.INVISIBLE or text.codes[start - 1] < c.BLANK)
