"""The sentence-by-term counts of a batch, as one block-diagonal sparse matrix."""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.bounds import group_sums
from zhaiyao.analysis.keys import EMPTY, room_for, slot_of
from zhaiyao.jit import Floats, Ints, inline, kernel, unsigned

_FIRST_TABLE = 1 << 15  # terms


class Sparse(NamedTuple):
    """Compressed rows. Documents share no column, so none can affect another."""

    rows: Ints  # sentence s has the entries rows[s] : rows[s + 1]
    columns: Ints
    values: Floats
    sentence_bounds: Ints  # document d has the sentences sentence_bounds[d] : sentence_bounds[d + 1]
    column_bounds: Ints  # and the columns column_bounds[d] : column_bounds[d + 1]

    def with_values(self, values: Floats) -> "Sparse":
        return Sparse(self.rows, self.columns, values, self.sentence_bounds, self.column_bounds)

    def binary(self) -> "Sparse":
        return self.with_values(np.ones_like(self.values))

    def row_sums(self, values: Floats) -> Floats:
        """Add up one value for each entry, by sentence."""
        return _row_sums(self.rows, values)

    def column_sums(self) -> Floats:
        return np.bincount(self.columns, self.values, self.column_bounds[-1]).astype(float, copy=False)

    def column_shares(self) -> Floats:
        """Each column's sum, as a share of its document's."""
        sums = self.column_sums()
        totals = group_sums(sums, self.column_bounds)
        return sums / totals.repeat(np.diff(self.column_bounds))


class Counts(NamedTuple):
    matrix: Sparse
    keys: Ints  # for each column
    firsts: Ints  # for each column, the first word that has its key


@kernel
def count(keys: Ints, word_bounds: Ints, sentence_bounds: Ints) -> Counts:
    """`keys` has one for each word. EMPTY is not counted."""
    rows = np.zeros(len(word_bounds), np.int64)
    columns = np.empty(len(keys), np.int64)
    values = np.empty(len(keys))
    column_bounds = np.zeros(len(sentence_bounds), np.int64)
    column_keys = np.empty(len(keys), np.int64)
    firsts = np.empty(len(keys), np.int64)
    out = Sparse(rows, columns, values, sentence_bounds, column_bounds)
    for d in range(len(sentence_bounds) - 1):
        words = word_bounds[sentence_bounds[d + 1]] - word_bounds[sentence_bounds[d]]
        size = room_for(min(words, _FIRST_TABLE))  # a book has far fewer terms than words
        while not _count_document(keys, word_bounds, d, np.zeros((2, size), np.int64), out, firsts):
            size *= 8
    width = column_bounds[-1]
    for c in range(unsigned(width)):
        column_keys[c] = keys[unsigned(firsts[c])]
    matrix = Sparse(rows, columns[: rows[-1]], values[: rows[-1]], sentence_bounds, column_bounds)
    return Counts(matrix, column_keys[:width], firsts[:width])


@inline
def _count_document(keys: Ints, word_bounds: Ints, d: int, table: Ints, out: Sparse, firsts: Ints) -> bool:
    """False if the table is too small.

    Whether a term is new cannot be predicted, so both outcomes are written and a counter picks one.
    """
    rows, columns, values, sentence_bounds, column_bounds = out
    seen = table[0]
    latest = table[1]  # each term's last entry, plus 1
    entries = rows[sentence_bounds[d]]
    width = column_bounds[d]
    full = width + len(seen) // 2
    for s in range(sentence_bounds[d], sentence_bounds[d + 1]):
        row = entries
        for w in range(unsigned(word_bounds[s]), unsigned(word_bounds[s + 1])):
            if keys[w] == EMPTY:
                continue
            if width > full:
                return False
            slot = unsigned(slot_of(seen, keys[w]))
            is_new_in_document = latest[slot] == 0
            is_new_in_sentence = latest[slot] <= row
            before = max(latest[slot] - 1, 0)
            entry = entries if is_new_in_sentence else before
            firsts[unsigned(width)] = w
            values[unsigned(entries)] = 0.0
            columns[unsigned(entries)] = width if is_new_in_document else columns[unsigned(before)]
            values[unsigned(entry)] += 1.0
            seen[slot] = keys[w]
            latest[slot] = entry + 1
            width += is_new_in_document
            entries += is_new_in_sentence
        rows[s + 1] = entries
    column_bounds[d + 1] = width
    return True


@kernel
def _row_sums(rows: Ints, values: Floats) -> Floats:
    sums = np.empty(len(rows) - 1)
    for s in range(len(sums)):
        total = 0.0
        for e in range(rows[s], rows[s + 1]):
            total += values[e]
        sums[s] = total
    return sums
