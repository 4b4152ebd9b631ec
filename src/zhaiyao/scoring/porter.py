"""Porter's stemmer (1980) as ROUGE-1.5.5 has it: bli → ble, logi → log, and step 4 strips up to three times.

No library has this variant. Each step takes a word and its length, edits the word in place, and returns the new length.
"""

import numpy as np

from zhaiyao.jit import Codes, Ints, inline, signed

_A, _E, _I, _Y = map(ord, "aeiy")
_ALPHABET = 26


def _ending(letters: str) -> int:
    """A kernel has no strings, so an ending is a number, with its last letter in the lowest byte."""
    return int.from_bytes(letters.encode())


def _rules(text: str) -> Ints:
    """A table for each last letter, with a row for each `suffix>replacement`: both as endings, then their lengths.

    The longest suffix comes first, and rows of zeros last.
    """
    pairs = sorted((rule.partition(">")[::2] for rule in text.split()), key=lambda pair: -len(pair[0]))
    last_letters = [ord(suffix[-1]) - _A for suffix, _ in pairs]
    tables = np.zeros((_ALPHABET, max(map(last_letters.count, last_letters)) + 1, 4), np.int64)
    for n, (letter, pair) in enumerate(zip(last_letters, pairs, strict=True)):
        tables[letter, last_letters[:n].count(letter)] = [*map(_ending, pair), *map(len, pair)]
    return tables


def _letters(letters: str) -> int:
    """A set of letters, as a bit for each."""
    return sum(1 << ord(letter) - ord("a") for letter in letters)


_PLURALS = _rules("sses>ss ies>i ss>ss s")
_EED = _rules("eed>ee")
_STEP_2 = _rules("""ational>ate tional>tion enci>ence anci>ance izer>ize bli>ble alli>al entli>ent eli>e ousli>ous
    ization>ize ation>ate ator>ate alism>al iveness>ive fulness>ful ousness>ous aliti>al iviti>ive biliti>ble
    logi>log""")
_STEP_3 = _rules("icate>ic ative alize>al iciti>ic ical>ic ful ness")
_STEP_4 = _rules("al ance ence er ic able ible ant ement ou ism ate iti ous ive ize")
_MENT = _rules("ment")
_ENT = _rules("ent")
_ION = _rules("ion")

_ED, _ING, _EED_ENDING, _AT, _BL, _IZ, _LL, _SION, _TION = map(
    _ending, "ed ing eed at bl iz ll sion tion".split()
)
_VOWELS = _letters("aeiou")
_STAY_DOUBLED = _letters("aeiouylsz")
_END_NO_SHORT_STEM = _letters("wxy")


@inline
def stem(word: Codes, length: int) -> int:
    length = _replace(word, length, _PLURALS, 0)
    length = _strip_participle(word, length)
    if word[length - 1] == _Y and _vowel_count(word, length - 1) > 0:
        word[length - 1] = _I
    length = _replace(word, length, _STEP_2, 1)
    length = _replace(word, length, _STEP_3, 1)
    length = _replace(word, length, _STEP_4, 2)
    length = _replace(word, length, _MENT, 2)
    if _ends_with(word, length, _SION) or _ends_with(word, length, _TION):
        length = _replace(word, length, _ION, 2)
    else:
        length = _replace(word, length, _ENT, 2)
    if word[length - 1] == _E and _measure(word, length - 1) > int(_is_short(word, length - 1)):
        length -= 1
    if _ends_with(word, length, _LL) and _measure(word, length) > 1:
        length -= 1
    return length


@inline
def _strip_participle(word: Codes, length: int) -> int:
    if _ends_with(word, length, _EED_ENDING):
        return _replace(word, length, _EED, 1)
    kept = length - 2 * int(_ends_with(word, length, _ED)) - 3 * int(_ends_with(word, length, _ING))
    if kept == length or _vowel_count(word, kept) == 0:
        return length
    if kept > 1 and word[kept - 1] == word[kept - 2] and not _is_among(word[kept - 1], _STAY_DOUBLED):
        return kept - 1
    lost_its_e = _ends_with(word, kept, _AT) or _ends_with(word, kept, _BL) or _ends_with(word, kept, _IZ)
    if lost_its_e or _is_short(word, kept):
        word[kept] = _E
        return kept + 1
    return kept


@inline
def _replace(word: Codes, length: int, tables: Ints, least_measure: int) -> int:
    """Apply the first rule whose suffix the word has, if the stem that it leaves is long enough."""
    letter = signed(word[length - 1]) - _A
    if not 0 <= letter < _ALPHABET or tables[letter, 0, 0] == 0:
        return length
    rules = tables[letter]
    tail = _tail(word, length)
    rule = 0
    while tail & ((1 << 8 * rules[rule, 2]) - 1) != rules[rule, 0]:  # a row of zeros matches any word
        rule += 1
    kept = length - rules[rule, 2]
    if kept == length or (least_measure and _measure(word, kept) < least_measure):
        return length
    end = kept + rules[rule, 3]
    for n in range(rules[rule, 3]):
        word[end - 1 - n] = rules[rule, 1] >> 8 * n & 0xFF
    return end


@inline
def _tail(word: Codes, length: int) -> int:
    """The last seven letters, as an ending. No suffix is longer, and none has a letter outside ASCII."""
    tail = 0
    for i in range(max(0, length - 7), length):
        tail = tail << 8 | min(signed(word[i]), 0x7F)
    return tail


@inline
def _ends_with(word: Codes, length: int, ending: int) -> bool:
    while ending and length and word[length - 1] == ending & 0xFF:
        ending >>= 8
        length -= 1
    return ending == 0


@inline
def _is_among(code: int, letters: int) -> bool:
    place = signed(code) - _A
    return 0 <= place < _ALPHABET and letters >> place & 1 == 1


@inline
def _is_vowel(code: int, follows_consonant: bool) -> bool:
    return _is_among(code, _VOWELS) or (code == _Y and follows_consonant)


@inline
def _vowel_count(word: Codes, length: int) -> int:
    count = 0
    is_vowel = True  # so that an opening y is a consonant
    for i in range(length):
        is_vowel = _is_vowel(word[i], not is_vowel)
        count += int(is_vowel)
    return count


@inline
def _measure(word: Codes, length: int) -> int:
    """Porter's m: how often a consonant follows a vowel."""
    measure = 0
    was_vowel = False
    for i in range(length):
        is_vowel = _is_vowel(word[i], i > 0 and not was_vowel)
        measure += int(was_vowel and not is_vowel)
        was_vowel = is_vowel
    return measure


@inline
def _is_short(word: Codes, length: int) -> bool:
    """Consonants, one vowel, and one consonant other than w, x or y."""
    if length < 3 or _is_among(word[length - 1], _END_NO_SHORT_STEM):
        return False
    return (
        _vowel_count(word, length - 2) == 0
        and _vowel_count(word, length - 1) == _vowel_count(word, length) == 1
    )
