"""Inverse document frequency: idf = ln(N / (df + 1)) + 1."""

import math
from collections.abc import Mapping

import numpy as np

from zhaiyao.analysis.keys import look_up, table_of
from zhaiyao.analysis.terms import term_keys
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.jit import Floats, Ints
from zhaiyao.models.file import Part


class Idf:
    def __init__(self, keys: Ints, values: Floats, unseen: float) -> None:
        keys, firsts = np.unique(keys, return_index=True)
        self._places = table_of(keys, np.arange(1, len(keys) + 1))
        self._values = np.concatenate([[unseen], values[firsts]])

    def __call__(self, keys: Ints) -> Floats:
        return self._values[look_up(self._places, keys)]


def from_mapping(table: Mapping[str, float]) -> Idf:
    """The user's own word-to-IDF table. A word that it lacks counts as its rarest."""
    try:
        values = np.array(list(table.values()), float)
        keys = term_keys(list(table))
    except (TypeError, ValueError):
        values = np.empty(0)
    if values.ndim != 1 or not len(values) or not np.isfinite(values).all():
        raise ZhaiyaoError("idf must map words to finite numbers, or be the path of a trained model.")
    return Idf(keys, values, values.max())


def from_part(part: Part) -> Idf:
    keys = part.array("keys", np.int64)
    frequencies = part.array("frequencies", float, keys.shape)
    (documents,) = part.array("documents", float, (1,))
    if documents < 1 or (frequencies < 0).any():
        raise part.model.damaged()
    return Idf(keys, np.log(documents / (frequencies + 1)) + 1, math.log(documents) + 1)
