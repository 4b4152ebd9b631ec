"""The sentence-by-term counts of a batch, as one block-diagonal sparse matrix."""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.keys import EMPTY, room_for, slot_of
from zhaiyao.jit import Floats, Ints, inline, kernel, unsigned

_FIRST_TABLE = 1 << 15  # terms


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
    documents, vocabularies = out.documents, out.vocabularies
    for d in range(len(documents) - 1):
        first, end = documents[d], documents[d + 1]
        size, width = room_for(min(word_bounds[end] - word_bounds[first], _FIRST_TABLE)), -1
        while width < 0:  # a book has far fewer terms than words, so its table starts small
            seen = np.zeros((2, size), np.int64)
            width = _count_document(
                terms, word_bounds, first, end, vocabularies[d], seen[0], seen[1], out, firsts
            )
            size *= 8
        vocabularies[d + 1] = width


@inline
def _count_document(
    terms: Ints,
    word_bounds: Ints,
    first: int,
    end: int,
    width: int,
    keys: Ints,
    latest: Ints,
    out: Sparse,
    firsts: Ints,
) -> int:
    """Returns the next free column, or -1 if the table is too small. `latest` has each term's last entry, plus 1.

    Whether a term is new cannot be predicted, so both outcomes are written and a counter picks one.
    """
    rows, columns, values, _, _ = out
    entries, full = rows[first], width + len(keys) // 2
    for s in range(first, end):
        row = entries
        for w in range(unsigned(word_bounds[s]), unsigned(word_bounds[s + 1])):
            if terms[w] == EMPTY:
                continue
            if width > full:
                return -1
            slot = unsigned(slot_of(keys, terms[w]))
            is_new, before = latest[slot] == 0, max(latest[slot] - 1, 0)
            opens = latest[slot] <= row  # it is not yet in this sentence
            entry = entries if opens else before
            firsts[unsigned(width)], values[unsigned(entries)] = w, 0.0
            columns[unsigned(entries)] = width if is_new else columns[unsigned(before)]
            values[unsigned(entry)] += 1.0
            keys[slot], latest[slot] = terms[w], entry + 1
            width, entries = width + is_new, entries + opens
        rows[s + 1] = entries
    return width


@kernel
def _row_sums(rows: Ints, values: Floats, sums: Floats) -> None:
    for s in range(len(sums)):
        total = 0.0
        for e in range(rows[s], rows[s + 1]):
            total += values[e]
        sums[s] = total
