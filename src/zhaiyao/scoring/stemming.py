"""The stemmers of ROUGE-1.5.5 and of `rouge-score`. Both leave tokens of up to three characters alone."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from importlib.resources import files

from zhaiyao.errors import needs


def _rules(text: str) -> dict[str, str]:
    """Longest suffix first."""
    pairs = (rule.partition(">")[::2] for rule in text.split())
    return dict(sorted(pairs, key=lambda pair: -len(pair[0])))


_STEP_2 = _rules("""ational>ate tional>tion enci>ence anci>ance izer>ize bli>ble alli>al entli>ent eli>e ousli>ous
    ization>ize ation>ate ator>ate alism>al iveness>ive fulness>ful ousness>ous aliti>al iviti>ive biliti>ble
    logi>log""")
_STEP_3 = _rules("icate>ic ative alize>al iciti>ic ical>ic ful ness")
_STEP_4 = _rules("al ance ence er ic able ible ant ement ou ism ate iti ous ive ize")
_STEP_4_AGAIN = _rules("ment")
_STEP_4_LAST = _rules("ent")


@cache
def stemmer(kind: bool | str) -> Callable[[str], str]:
    if not kind:
        return str
    stem = _perl
    if kind == "nltk":
        with needs("nltk", 'stem="nltk"'):
            from nltk.stem.porter import PorterStemmer
        stem = PorterStemmer().stem
    return lru_cache(200_000)(lambda word: stem(word) if 3 < len(word) < 100 else word)


def _perl(word: str) -> str:
    return _irregular_forms().get(word) or porter(word)


@cache
def _irregular_forms() -> dict[str, str]:
    words = files("zhaiyao").joinpath("data/irregular.txt").read_text("utf-8").split()
    return dict(zip(words[::2], words[1::2], strict=True))


def porter(word: str) -> str:
    """Porter (1980), as ROUGE-1.5.5 has it: bli → ble, logi → log, and step 4 strips up to three times."""
    word = _strip_participle(re.sub(r"(?<=ss)es$|(?<=i)es$|(?<=[^s])s$", "", word))
    if word.endswith("y") and "v" in _shape(word[:-1]):
        word = word[:-1] + "i"
    word = _replace(_replace(word, _STEP_2, 1), _STEP_3, 1)
    word = _replace(_replace(word, _STEP_4, 2), _STEP_4_AGAIN, 2)
    word = _replace(word, {"ion": ""} if word.endswith(("sion", "tion")) else _STEP_4_LAST, 2)
    if word.endswith("e") and _measure(word[:-1]) >= 1 + _is_short(word[:-1]):
        word = word[:-1]
    return word[:-1] if word.endswith("ll") and _measure(word) > 1 else word


def _strip_participle(word: str) -> str:
    if word.endswith("eed"):
        return _replace(word, {"eed": "ee"}, 1)
    stem = re.sub("(ed|ing)$", "", word)
    if stem == word or "v" not in _shape(stem):
        return word
    if re.search(r"([^aeiouylsz])\1$", stem):
        return stem[:-1]
    return stem + "e" if stem.endswith(("at", "bl", "iz")) or _is_short(stem) else stem


def _replace(word: str, rules: dict[str, str], least_measure: int) -> str:
    for suffix, replacement in rules.items():
        if word.endswith(suffix):
            stem = word.removesuffix(suffix)
            return stem + replacement if _measure(stem) >= least_measure else word
    return word


def _shape(word: str) -> str:
    """c for each consonant and v for each vowel. A y after a consonant is a vowel."""
    shape = ""
    for letter in word:
        shape += "v" if letter in "aeiou" or (letter == "y" and shape.endswith("c")) else "c"
    return shape


def _measure(word: str) -> int:
    return _shape(word).count("vc")


def _is_short(word: str) -> bool:
    return bool(re.fullmatch("c+vc", _shape(word))) and word[-1] not in "wxy"
