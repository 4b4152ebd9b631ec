"""Which language each document is in."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.characters import DIGIT, HAN, Characters, word_end
from zhaiyao.analysis.keys import Table, key_of, set_of, value_of
from zhaiyao.jit import Ints, kernel
from zhaiyao.languages import CHINESE, ENGLISH, Language, en, recognize

_IS_CHINESE, _IS_ENGLISH, _IS_NEITHER = range(3)
_SAMPLES = 4  # stretches read from each document, evenly spaced
_SAMPLE_LENGTH = 250


class LanguageRun(NamedTuple):
    """The documents first : end of a batch, which are all in one language."""

    language: Language
    first: int
    end: int


def detect(texts: Sequence[str], characters: Characters) -> list[Language]:
    verdicts = _detect(characters, _english_words()).tolist()
    return [
        recognize(text) if verdict == _IS_NEITHER else (CHINESE, ENGLISH)[verdict]
        for text, verdict in zip(texts, verdicts, strict=True)
    ]


def language_runs(languages: Sequence[Language]) -> list[LanguageRun]:
    runs = []
    first = 0
    for language, run in groupby(languages):
        end = first + len(list(run))
        runs.append(LanguageRun(language, first, end))
        first = end
    return runs


@cache
def _english_words() -> Table:
    return set_of(en.COMMON_WORDS)


@kernel
def _detect(characters: Characters, english_words: Table) -> Ints:
    _, folded, kinds, bounds = characters
    verdicts = np.empty(len(bounds) - 1, np.int64)
    for d in range(len(verdicts)):
        han = words = ascii_words = english = 0
        i = bounds[d]
        end = bounds[d + 1] - 1
        gap = max(0, (end - i) // _SAMPLES - _SAMPLE_LENGTH)
        while i < end:
            stop = min(end, i + _SAMPLE_LENGTH)
            while i < stop:
                han += kinds[i] == HAN
                if kinds[i] > DIGIT:
                    start = i
                    i = word_end(kinds, i)
                    words += 1
                    ascii_words += folded[start] < 128
                    english += value_of(english_words, key_of(folded, start, i))
                else:
                    i += 1
            i += gap
        if han > 0 and han >= words:
            verdicts[d] = _IS_CHINESE
        elif 2 * ascii_words >= words and (words < 20 or english > 0.05 * words):
            verdicts[d] = _IS_ENGLISH
        else:
            verdicts[d] = _IS_NEITHER
    return verdicts
