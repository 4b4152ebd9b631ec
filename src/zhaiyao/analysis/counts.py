"""The sentence-by-term counts of a batch, as one block-diagonal sparse matrix."""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.bounds import group_sums
from zhaiyao.analysis.keys import EMPTY, room_for
from zhaiyao.jit import Codes, Flags, Floats, Ints, helper, inline, kernel, signed, unsigned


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
        return row_sums(self.rows, values)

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
    return count_in(keys, word_bounds, sentence_bounds, np.ones(len(sentence_bounds) - 1, np.bool_))


@helper
def count_in(keys: Ints, word_bounds: Ints, sentence_bounds: Ints, is_wanted: Flags) -> Counts:
    """Only in some documents. The others' rows are empty."""
    rows = np.zeros(len(word_bounds), np.int64)
    column_bounds = np.zeros(len(sentence_bounds), np.int64)
    room = len(keys) if is_wanted.any() else 0
    columns = np.empty(room, np.int64)
    values = np.zeros(room)
    column_keys = np.empty(room, np.int64)
    firsts = np.empty(room, np.int64)
    out = Counts(Sparse(rows, columns, values, sentence_bounds, column_bounds), column_keys, firsts)
    table = np.empty(0, np.uint32)
    latest = np.zeros(room, np.uint32)
    for d in range(len(sentence_bounds) - 1):
        if not is_wanted[d]:
            rows[sentence_bounds[d] : sentence_bounds[d + 1] + 1] = rows[sentence_bounds[d]]
            column_bounds[d + 1] = column_bounds[d]
            continue
        size = _table_size(word_bounds[sentence_bounds[d + 1]] - word_bounds[sentence_bounds[d]])
        if size > len(table):
            table = np.zeros(size, np.uint32)
        _count_document(keys, word_bounds, d, table[:size], latest, out)
    matrix = Sparse(rows, columns[: rows[-1]], values[: rows[-1]], sentence_bounds, column_bounds)
    return Counts(matrix, column_keys[: column_bounds[-1]], firsts[: column_bounds[-1]])


@inline
def _table_size(words: int) -> int:
    """Sparse, so that keys seldom collide. A book has far fewer terms than words, and needs the cache more."""
    return room_for(max(min(2 * words, 1 << 16), 5 * words // 8))


@inline
def _count_document(keys: Ints, word_bounds: Ints, d: int, table: Codes, latest: Codes, out: Counts) -> None:
    """`table` leads from a key to its column, and `latest` from a column to its last entry. Both count from 1.

    Whether a term is new cannot be predicted, so each is written down as new, and a counter moves on if it is.
    """
    rows, columns, values, sentence_bounds, column_bounds = out.matrix
    mask = len(table) - 1
    first_column = width = column_bounds[d]
    entries = rows[sentence_bounds[d]]
    for s in range(sentence_bounds[d], sentence_bounds[d + 1]):
        first_entry = entries
        for w in range(unsigned(word_bounds[s]), unsigned(word_bounds[s + 1])):
            key = keys[w]
            if key == EMPTY:
                continue
            out.keys[unsigned(width)] = key
            out.firsts[unsigned(width)] = w
            slot = key & mask
            c = _known_or_next(table[unsigned(slot)], first_column, width)
            while out.keys[c] != key:
                slot = (slot + 1) & mask
                c = _known_or_next(table[unsigned(slot)], first_column, width)
            entry = _known_or_next(latest[c], first_entry, entries)
            values[entry] += 1.0
            columns[entry] = c
            table[unsigned(slot)] = signed(c) + 1
            latest[c] = signed(entry) + 1
            width += signed(c) == width
            entries += signed(entry) == entries
        rows[s + 1] = entries
    column_bounds[d + 1] = width


@inline
def _known_or_next(noted: int, first: int, end: int) -> int:
    """The index that is noted, if it is among first : end; else `end`. A negative difference is huge, unsigned."""
    return unsigned(first) + min(unsigned(signed(noted) - 1 - first), unsigned(end - first))


@kernel
def row_sums(rows: Ints, values: Floats) -> Floats:
    sums = np.empty(len(rows) - 1)
    for s in range(len(sums)):
        total = 0.0
        for e in range(rows[s], rows[s + 1]):
            total += values[e]
        sums[s] = total
    return sums
