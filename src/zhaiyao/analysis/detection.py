"""Which language each document is in.

A count of scripts and common words settles nearly all Chinese and English. Only the rest goes to a detector,
which takes most of a second to load.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.characters import HAN, LOWER, Characters
from zhaiyao.analysis.keys import Table, key_of, set_of, value_of
from zhaiyao.jit import Ints, helper, inline
from zhaiyao.jit.search import count_between, find_any
from zhaiyao.languages import CHINESE, ENGLISH, OTHER, Language, en, every_language, libraries, recognize
from zhaiyao.lazy import lazy_pattern
from zhaiyao.unicode import is_han

USUAL_LANGUAGES = (CHINESE, ENGLISH)

_CHINESE, _ENGLISH, _HAN_WITH_KANA, _JAPANESE, _LATIN, _ANOTHER_SCRIPT = range(6)  # what the counts can say
_LETTER_KINDS = -1 << LOWER
_SAMPLES = 4  # stretches read from each document, evenly spaced
_SAMPLE_LENGTH = 250
_LEAST_COMMON_WORDS = 0.07  # as a share of the words; English prose has twice as many
_LONGEST_COMMON_WORD = max(map(len, en.COMMON_WORDS))
_LEAST_SIGNS = 0.1  # of another language, as a share of the words
_MOST_HANZI = 0.15  # Japanese has a few, in names
_SHORTEST_SENTENCE = 3  # words
_FIRST_KANA, _LAST_KANA = map(ord, "ぁヺ")
_LAST_ASCII = 0x7F
_LAST_LATIN = 0x24F
_LATIN_WORD = lazy_pattern(r"[^\W\d_]+")
_NOT_PROSE = lazy_pattern(r"\S*://\S*|www\.\S+|[\x00-\x1f\xad\ud800-\udfff]")


class LanguageRun(NamedTuple):
    """The documents first : end of a batch, which are all in one language."""

    language: Language
    first: int
    end: int


def language_runs(languages: Sequence[Language]) -> list[LanguageRun]:
    runs = []
    first = 0
    for language, run in groupby(languages):
        end = first + len(list(run))
        runs.append(LanguageRun(language, first, end))
        first = end
    return runs


def detect(texts: Sequence[str], verdicts: list[int]) -> list[Language]:
    return [
        USUAL_LANGUAGES[verdict] if verdict < len(USUAL_LANGUAGES) else _look_closer(text, verdict)
        for text, verdict in zip(texts, verdicts, strict=True)
    ]


def _look_closer(text: str, verdict: int) -> Language:
    sample = _sample(text)
    if verdict == _HAN_WITH_KANA and _share_of_hanzi(sample) > 0:
        return CHINESE
    if verdict == _JAPANESE and _share_of_hanzi(sample) > _MOST_HANZI:  # Chinese that quotes Japanese
        return CHINESE
    if language := recognize(text):
        return language
    if verdict == _LATIN and not _has_foreign_words(sample):
        return ENGLISH
    if not libraries.are_installed():
        return OTHER
    code = "ja" if verdict == _JAPANESE else libraries.detected_code(sample)
    return every_language().get(code, OTHER)


def _sample(text: str) -> str:
    if len(text) > _SAMPLES * _SAMPLE_LENGTH:
        starts = (n * len(text) // _SAMPLES for n in range(_SAMPLES))
        text = " ".join(text[start : start + _SAMPLE_LENGTH] for start in starts)
    return _NOT_PROSE.sub(" ", text)


def _share_of_hanzi(text: str) -> float:
    """The share of its Han characters that are not in Japan's character set, which lacks many common Chinese ones."""
    han = "".join(filter(is_han, text))
    return han.encode("cp932", "replace").count(b"?") / max(len(han), 1)


def _has_foreign_words(text: str) -> bool:
    """Whether a text in Latin letters shows more signs of one other language than of English.

    The signs of a language are its stop words, and for any but English, accented words; of those with a capital,
    which may be names, only one counts. A stop word that English shares, such as "in", is too weak to decide.
    """
    words = _LATIN_WORD.findall(text)
    signs = Counter[str]()
    shared = Counter[str]()
    for word in words:
        if len(word) > 1 and (not word.isupper() or text.isupper()):
            codes = _languages_by_stopword().get(word.lower(), [])
            signs.update(codes)
            shared.update(codes if ENGLISH.code in codes else [])
    english = signs.pop(ENGLISH.code, 0) + sum(word.lower() in en.COMMON_WORDS for word in words)
    accented = [word for word in words if not word.isascii()]
    small = sum(word.islower() for word in accented)
    spelling = min(len(accented), small + 1) + ("¿" in text or "¡" in text)
    foreign = spelling + max(signs.values(), default=0)
    unshared = spelling + max((signs - shared).values(), default=0)
    # An English headline often has one sign, as "Two die" does. A whole English sentence has stop words of its own.
    is_sentence = len(words) >= _SHORTEST_SENTENCE and text.rstrip().endswith(".")
    fewest = 1 if is_sentence and not english else 2
    return foreign > english and foreign >= _LEAST_SIGNS * len(words) and unshared >= fewest


@cache
def _languages_by_stopword() -> dict[str, list[str]]:
    found = defaultdict(list)
    for code, language in every_language().items():
        for word in language.stopwords:
            if word.isascii():
                found[word].append(code)
    return found


@cache
def common_english_words() -> Table:
    return set_of(en.COMMON_WORDS)


@helper
def count_verdicts(characters: Characters, common_words: Table) -> Ints:
    """For each document, the index of its language in USUAL_LANGUAGES, or a higher number for `detect` to look into."""
    bounds = characters.bounds
    verdicts = np.empty(len(bounds) - 1, np.int64)
    for d in range(len(verdicts)):
        verdicts[d] = _verdict(characters, common_words, bounds[d], bounds[d + 1] - 1)
    return verdicts


@inline
def _verdict(characters: Characters, common_words: Table, i: int, end: int) -> int:
    _, folded, kinds, _ = characters
    han = kana = words = common = accents = latin_letters = other_letters = 0
    gap = max(0, (end - i) // _SAMPLES - _SAMPLE_LENGTH)
    while i < end:
        stop = min(end, i + _SAMPLE_LENGTH)
        han += count_between(kinds, i, stop, HAN, HAN)
        while i < stop:
            start = i = find_any(kinds, i, stop, _LETTER_KINDS)
            if i == stop:
                break
            while kinds[i] > HAN:
                if folded[i] > _LAST_ASCII and folded[start] <= _LAST_LATIN:
                    accents += 1
                i += 1
            words += 1
            if 1 < i - start <= _LONGEST_COMMON_WORD:
                common += value_of(common_words, key_of(folded, start, i))
            if folded[start] <= _LAST_LATIN:
                latin_letters += i - start
            else:
                other_letters += i - start
                kana += i - start if _FIRST_KANA <= folded[start] <= _LAST_KANA else 0
        i += gap
    if kana > 1 and 4 * kana >= han and 3 * (kana + han) >= latin_letters and 2 * kana >= other_letters:
        return _JAPANESE
    if han > 0 and han >= words and han >= other_letters:
        return _HAN_WITH_KANA if 25 * kana >= han else _CHINESE
    if 2 * other_letters > latin_letters:
        return _ANOTHER_SCRIPT
    return _ENGLISH if common - accents >= _LEAST_COMMON_WORDS * words else _LATIN
