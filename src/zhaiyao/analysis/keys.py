"""Words as 64-bit keys, and tables that find a key in constant time.

Models store these keys, so the hash is part of their file format.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis import characters
from zhaiyao.jit import Codes, Ints, inline, kernel, signed, unsigned

EMPTY = 0
SEED = 0x2545F4914F6CDD1D
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)  # 2^64 over the golden ratio


class Table(NamedTuple):
    """Open addressing. An absent key leads to an empty slot, whose value is 0."""

    keys: Ints
    values: Ints


@inline
def extend(key: int, code: int) -> int:
    """The key of a word one character longer, or of a phrase one word longer."""
    # The product is unsigned, because the compiler assumes that signed ones never overflow.
    mixed = signed(unsigned(key ^ code) * _MULTIPLIER)
    return (mixed ^ (mixed >> 32 & 0xFFFFFFFF)) | 1 << 62  # never EMPTY


@inline
def key_of(folded: Codes, start: int, end: int) -> int:
    key = SEED
    for i in range(start, end):
        key = extend(key, signed(folded[i]))
    return key


@inline
def slot_of(keys: Ints, key: int) -> int:
    """Where the key is, or would go. The size of `keys` is a power of two."""
    mask = unsigned(len(keys) - 1)
    slot = unsigned(key) & mask
    while min(unsigned(keys[slot] ^ key), unsigned(keys[slot])):  # one branch for "found" and "free" alike
        slot = (slot + unsigned(1)) & mask
    return signed(slot)


@inline
def value_of(table: Table, key: int) -> int:
    return table.values[unsigned(slot_of(table.keys, key))]


@inline
def room_for(count: int) -> int:
    """The size of a table that `count` keys fill at most half way."""
    size = 16
    while size < 2 * count:
        size *= 2
    return size


def keys_of(words: Sequence[str]) -> Ints:
    spelled = characters.read(words)
    if characters.has_variants(spelled):
        spelled = characters.read([characters.plain_spelling(word) for word in words])
    keys = np.empty(len(words), np.int64)
    _hash_all(spelled.folded, spelled.bounds, keys)
    return keys


def empty_table(capacity: int, is_sparse: bool = True) -> Table:
    """Most words looked up in a small table are absent, which is quickest to see when it is nearly empty."""
    size = (8 if is_sparse and capacity < 4096 else 2) << capacity.bit_length()
    return Table(np.zeros(size, np.int64), np.zeros(size, np.int64))


def table_of(keys: Ints, values: Ints) -> Table:
    table = empty_table(len(keys))
    insert_all(table, keys, values)
    return table


def insert_all(table: Table, keys: Ints, values: Ints) -> None:
    """The values of equal keys are combined by bitwise OR.

    All keys probe at once, and not in a kernel, because tables are filled at start-up, in plain Python.
    """
    mask = len(table.keys) - 1
    slots = keys & mask
    while len(keys):
        is_free = table.keys[slots] == EMPTY
        table.keys[slots[is_free]] = keys[is_free]  # of several that want one slot, one gets it
        is_placed = table.keys[slots] == keys
        np.bitwise_or.at(table.values, slots[is_placed], values[is_placed])
        keys = keys[~is_placed]
        values = values[~is_placed]
        slots = (slots[~is_placed] + 1) & mask


def set_of(words: Iterable[str]) -> Table:
    """A table in which each of the words has the value 1."""
    keys = keys_of(list(words))
    return table_of(keys, np.ones(len(keys), np.int64))


def look_up(table: Table, keys: Ints) -> Ints:
    values = np.empty(len(keys), np.int64)
    _find_all(table, keys, values)
    return values


@kernel
def _hash_all(folded: Codes, bounds: Ints, keys: Ints) -> None:
    for w in range(len(keys)):
        keys[w] = key_of(folded, bounds[w], bounds[w + 1] - 1)


@kernel
def _find_all(table: Table, keys: Ints, values: Ints) -> None:
    for k in range(len(keys)):
        values[k] = value_of(table, keys[k])


@inline
def are_equal(keys: Ints, other_keys: Ints) -> bool:
    same = 0
    while same < len(keys) == len(other_keys) and keys[same] == other_keys[same]:
        same += 1
    return same == len(keys) == len(other_keys)
