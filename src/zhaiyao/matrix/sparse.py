"""The sentence-by-term counts of a batch, as one block-diagonal sparse matrix."""

from typing import NamedTuple

import numpy as np

from zhaiyao.jit import Floats, Ints, kernel
from zhaiyao.text.keys import EMPTY, room_for, slot_of


class Sparse(NamedTuple):
    """Compressed rows. Documents share no column, so none can affect another."""

    rows: Ints  # sentence s has the entries rows[s] : rows[s + 1]
    columns: Ints
    values: Floats
    documents: Ints  # document d has the sentences documents[d] : documents[d + 1]
    vocabularies: Ints  # and the columns vocabularies[d] : vocabularies[d + 1]

    def with_values(self, values: Floats) -> "Sparse":
        return Sparse(self.rows, self.columns, values, self.documents, self.vocabularies)

    def binary(self) -> "Sparse":
        return self.with_values(np.ones_like(self.values))

    def row_sums(self, values: Floats) -> Floats:
        """Add up one value for each entry, by sentence."""
        sums = np.empty(len(self.rows) - 1)
        _row_sums(self.rows, values, sums)
        return sums

    def column_sums(self) -> Floats:
        return np.bincount(self.columns, self.values, self.vocabularies[-1]).astype(float, copy=False)


def count(terms: Ints, word_bounds: Ints, documents: Ints) -> tuple[Sparse, Ints]:
    """The counts, and for each column the first word that has its term."""
    rows, vocabularies = np.zeros(len(word_bounds), np.int64), np.zeros(len(documents), np.int64)
    columns, values, firsts = np.empty_like(terms), np.empty(len(terms)), np.empty_like(terms)
    _count(terms, word_bounds, Sparse(rows, columns, values, documents, vocabularies), firsts)
    return Sparse(rows, columns[: rows[-1]], values[: rows[-1]], documents, vocabularies), firsts[
        : vocabularies[-1]
    ]


@kernel
def _count(terms: Ints, word_bounds: Ints, out: Sparse, firsts: Ints) -> None:
    rows, columns, values, documents, vocabularies = out
    entries = width = 0
    for d in range(len(documents) - 1):
        size = room_for(word_bounds[documents[d + 1]] - word_bounds[documents[d]])
        seen, latest = np.zeros(size, np.int64), np.empty(size, np.int64)  # each term's latest entry
        for s in range(documents[d], documents[d + 1]):
            for w in range(word_bounds[s], word_bounds[s + 1]):
                if terms[w] == EMPTY:
                    continue
                slot = slot_of(seen, terms[w])
                if seen[slot] == EMPTY:
                    seen[slot], firsts[width], columns[entries] = terms[w], w, width
                    width += 1
                elif latest[slot] >= rows[s]:
                    values[latest[slot]] += 1
                    continue
                else:
                    columns[entries] = columns[latest[slot]]
                latest[slot], values[entries] = entries, 1
                entries += 1
            rows[s + 1] = entries
        vocabularies[d + 1] = width


@kernel
def _row_sums(rows: Ints, values: Floats, sums: Floats) -> None:
    for s in range(len(sums)):
        total = 0.0
        for e in range(rows[s], rows[s + 1]):
            total += values[e]
        sums[s] = total
