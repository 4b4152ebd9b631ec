"""Which language each document is in."""

from functools import cache

import numpy as np

from zhaiyao.analysis.characters import DIGIT, HAN, Characters, word_end
from zhaiyao.analysis.keys import Table, key_of, lexicon, value_of
from zhaiyao.jit import Ints, kernel

LANGUAGES = ("zh", "en", "other")
ZH, EN, OTHER = range(3)

_SAMPLES = 4  # stretches read from each document, evenly spaced
_STRETCH = 250


def detect(batch: Characters, language: str | None = None) -> Ints:
    """An index into LANGUAGES for each document."""
    languages = np.empty(len(batch.bounds) - 1, np.int64)
    if language is None:
        _detect(batch, _english(), languages)
    else:
        languages[:] = LANGUAGES.index(language)
    return languages


@cache
def _english() -> Table:
    """Words that are common in English and rare in its neighbours."""
    return lexicon({1: "the and of to that with for it this you are be has have from by were at is not"})


@kernel
def _detect(batch: Characters, markers: Table, languages: Ints) -> None:
    _, folded, kinds, bounds = batch
    for d in range(len(languages)):
        han = words = ascii_words = english = 0
        i, end = bounds[d], bounds[d + 1] - 1
        gap = max(0, (end - i) // _SAMPLES - _STRETCH)
        while i < end:
            stop = min(end, i + _STRETCH)
            while i < stop:
                han += kinds[i] == HAN
                if kinds[i] > DIGIT:
                    start, i = i, word_end(kinds, i)
                    words += 1
                    ascii_words += folded[start] < 128
                    english += value_of(markers, key_of(folded, start, i))
                else:
                    i += 1
            i += gap
        if han > 0 and han >= words:
            languages[d] = ZH
        elif 2 * ascii_words >= words and (words < 20 or english > 0.05 * words):
            languages[d] = EN
        else:
            languages[d] = OTHER
