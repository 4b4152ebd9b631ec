"""The stemmers of ROUGE-1.5.5 and of `rouge-score`. Both leave tokens of up to three characters alone."""

from collections.abc import Callable
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.characters import decode, encode
from zhaiyao.errors import needs
from zhaiyao.jit import Codes, inline, kernel, signed
from zhaiyao.scoring import porter
from zhaiyao.scoring.scanning import SEPARATOR
from zhaiyao.scoring.settings import Stem

_SHORTEST = 4  # of the words that are stemmed
_LONGEST = 99
_BUCKETS = 1 << 16
_PLACE_WEIGHTS = np.array([pow(40_503, place, _BUCKETS) for place in range(_LONGEST)], np.int64)


class _IrregularForms(NamedTuple):
    """WordNet's irregular forms and their bases: a row for each, padded with zeros, sorted by bucket.

    A word's bucket is Σ code × _PLACE_WEIGHTS[place], modulo _BUCKETS.
    """

    forms: Codes
    bases: Codes
    bounds: Codes  # bucket b has the rows bounds[b] : bounds[b + 1]


def stemmed(words: Codes, kind: Stem) -> Codes:
    """A separator follows each word, and each stem."""
    if kind == "nltk":
        return encode("\n".join([*map(_nltk_stemmer(), decode(words).split()), ""]))
    if not kind:
        return words
    irregular = _irregular_forms()
    most_irregular = len(words) // (_SHORTEST + 1)
    stems = np.empty(len(words) + most_irregular * irregular.bases.shape[1], np.uint32)
    return stems[: _stem_as_perl(words, irregular, stems)]


@cache
def _nltk_stemmer() -> Callable[[str], str]:
    with needs("nltk", 'stem="nltk"'):
        from nltk.stem.porter import PorterStemmer
    stem = PorterStemmer().stem
    return lru_cache(200_000)(lambda word: stem(word) if _SHORTEST <= len(word) <= _LONGEST else word)


@cache
def _irregular_forms() -> _IrregularForms:
    words = files("zhaiyao").joinpath("data/irregular.txt").read_text("utf-8").split()
    width = max(map(len, words)) + 1
    rows = np.array(words, f"U{width}").view(np.uint32).reshape(-1, width)
    buckets = rows[::2] @ _PLACE_WEIGHTS[:width] % _BUCKETS
    order = buckets.argsort()
    bounds = buckets[order].searchsorted(np.arange(_BUCKETS + 1)).astype(np.uint32)
    return _IrregularForms(rows[::2][order], rows[1::2][order], bounds)


@kernel
def _stem_as_perl(words: Codes, irregular: _IrregularForms, stems: Codes) -> int:
    return _stem_each(words, irregular, stems)


@inline
def _stem_each(words: Codes, irregular: _IrregularForms, stems: Codes) -> int:
    """Each word is copied to its place in `stems`, and stemmed there. Returns the length written."""
    start = end = 0
    for i in range(len(words)):
        code = words[i]
        if code == SEPARATOR and _SHORTEST <= end - start <= _LONGEST:
            end = start + _stem_in_place(stems[start:], end - start, irregular)
        stems[end] = code
        end += 1
        if code == SEPARATOR:
            start = end
    return end


@inline
def _stem_in_place(word: Codes, length: int, irregular: _IrregularForms) -> int:
    """The base of an irregular form is not stemmed further. Returns the new length."""
    row = _row_of(word, length, irregular)
    if row < 0:
        return porter.stem(word, length)
    length = 0
    while irregular.bases[row, length]:
        word[length] = irregular.bases[row, length]
        length += 1
    return length


@inline
def _row_of(word: Codes, length: int, irregular: _IrregularForms) -> int:
    """-1 if the word is no irregular form."""
    bucket = 0
    for i in range(length):
        bucket += signed(word[i]) * _PLACE_WEIGHTS[i]
    bucket %= _BUCKETS
    for row in range(signed(irregular.bounds[bucket]), signed(irregular.bounds[bucket + 1])):
        i = 0
        while i < length and word[i] == irregular.forms[row, i]:
            i += 1
        if i == length and irregular.forms[row, i] == 0:
            return row
    return -1
