"""Inverse document frequency: idf = ln(N / (df + 1)) + 1."""

import math
from collections.abc import Mapping

import numpy as np

from zhaiyao.analysis.keys import look_up, table_of
from zhaiyao.analysis.terms import term_keys
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.jit import Floats, Ints
from zhaiyao.languages import ENGLISH
from zhaiyao.models.file import Part

_LARGEST = 1e100  # beyond any real IDF; the sums of squares of far larger ones would overflow


class Idf:
    def __init__(self, keys: Ints, values: Floats, unseen: float) -> None:
        keys, firsts = np.unique(keys, return_index=True)
        self._places = table_of(keys, np.arange(1, len(keys) + 1))
        self._values = np.concatenate([[unseen], values[firsts]])

    def __call__(self, keys: Ints) -> Floats:
        return self._values[look_up(self._places, keys)]

    def under(self, stemmer: str | None) -> "Idf":
        """For the terms that this stemmer makes. A model's table has those of every language that it counted."""
        return self


class _WordIdf(Idf):
    """A table given as words, not keys. It is stemmed again for each stemmer that asks."""

    def __init__(self, words: list[str], values: Floats) -> None:
        super().__init__(term_keys(words), values, values.max())
        self._words = words
        self._word_values = values
        self._by_stemmer: dict[str | None, Idf] = {ENGLISH.stemmer: self}

    def under(self, stemmer: str | None) -> Idf:
        if stemmer not in self._by_stemmer:
            values = self._word_values
            self._by_stemmer[stemmer] = Idf(term_keys(self._words, stemmer), values, values.max())
        return self._by_stemmer[stemmer]


def from_mapping(table: Mapping[str, float]) -> Idf:
    """The user's own word-to-IDF table. A word that it lacks counts as its rarest."""
    try:
        values = np.array(list(table.values()), float)
    except (TypeError, ValueError):
        values = np.empty(0)
    has_words = all(isinstance(word, str) for word in table)
    if not has_words or values.ndim != 1 or not len(values) or not (np.abs(values) < _LARGEST).all():
        raise ZhaiyaoError(
            f"idf must map words to finite numbers under {_LARGEST:g}, or be the path of a trained model."
        )
    return _WordIdf(list(table), values)


def from_part(part: Part) -> Idf:
    keys = part.array("keys", np.int64)
    frequencies = part.array("frequencies", float, keys.shape)
    (documents,) = part.array("documents", float, (1,))
    if documents < 1 or (frequencies < 0).any():
        raise part.model.damaged()
    return Idf(keys, np.log(documents / (frequencies + 1)) + 1, math.log(documents) + 1)
