"""Gives tokens their ids. Two tokens share an id only if every character agrees. No arithmetic here overflows."""

from typing import NamedTuple

import numpy as np

from zhaiyao.jit import Codes, Ints, inline, kernel, signed, unsigned
from zhaiyao.jit.workload import WORKLOAD
from zhaiyao.scoring.characters import CODE, LETTER, NEEDS_REWRITE
from zhaiyao.scoring.scanning import FIRST_OFFSET, NO_KEY, SEPARATOR, find_tokens, lay_out, look_up, table_for

_SHARE_OF_ANALYSIS = 0.1  # the time that plain Python takes to score a text, over that to summarize it
_HASH_MASK = (1 << 31) - 1
_MULTIPLIER = 0x9E3779B1  # 2^32 over the golden ratio


class Numbered(NamedTuple):
    """The tokens of some texts."""

    entries: Codes  # of the characters, as `lay_out` places them
    ids: Ints
    ends: Ints  # where each token ends in the entries
    bounds: Ints  # text t has the tokens bounds[t] : bounds[t + 1]
    id_limit: int  # above every id
    needs_rewrite: bool  # some character has NEEDS_REWRITE


def expect_scoring(characters: int) -> None:
    WORKLOAD.expect(characters * _SHARE_OF_ANALYSIS)


def numbered(texts: list[str], unit: str, scopes: Ints) -> Numbered:
    """Scope s has the texts scopes[s] : scopes[s + 1], and ids are comparable within it."""
    codes = lay_out(texts)
    expect_scoring(len(codes))
    lengths = np.fromiter(map(len, texts), np.int64, len(texts))
    return Numbered(*_number(codes, lengths, table_for(unit), scopes))


@kernel
def _number(
    codes: Codes, lengths: Ints, table: Codes, scopes: Ints
) -> tuple[Codes, Ints, Ints, Ints, int, bool]:
    """A token's id is its slot in the hash table of its scope. The codes are overwritten."""
    ids = np.empty(len(codes), np.int64)
    ends = np.empty(len(codes), np.int64)
    needs_rewrite = look_up(codes, table) & NEEDS_REWRITE != 0
    entries = codes
    count = find_tokens(entries, ends, ids)
    bounds = np.empty(len(lengths) + 1, np.int64)
    _find_text_bounds(ends[:count], lengths, bounds)
    homes = np.empty(count, np.int64)
    keys = np.empty(0, np.int64)
    first_uses = np.empty(0, np.int64)
    for s in range(len(scopes) - 1):
        own_ids = ids[bounds[scopes[s]] : bounds[scopes[s + 1]]]
        own_ends = ends[bounds[scopes[s]] :]
        slots = table_size(len(own_ids))
        if slots > len(keys):
            keys = np.empty(slots, np.int64)
            first_uses = np.empty(slots, np.int64)
        start_table(keys, slots, own_ids, homes)
        for w in range(len(own_ids)):
            if own_ids[w] == NO_KEY:
                own_ids[w] = _claim_by_letters(entries, own_ends[w], keys, slots, first_uses)
            else:
                own_ids[w] = claim(keys, slots, own_ids[w], homes[w])
    return entries, ids[:count], ends[:count], bounds, len(keys), needs_rewrite


@inline
def _find_text_bounds(ends: Ints, lengths: Ints, bounds: Ints) -> None:
    offset = FIRST_OFFSET
    count = bounds[0] = 0
    for t in range(len(lengths)):
        offset += lengths[t] + 1
        for stride in (16, 1):
            while count + stride <= len(ends) and ends[unsigned(count + stride - 1)] < offset:
                count += stride
        bounds[t + 1] = count


@inline
def table_size(count: int) -> int:
    """A power of two. Small tables are kept mostly empty, because a second probe costs a mispredicted branch."""
    size = 16
    while size < (4 if count < 1024 else 2) * count:
        size *= 2
    return size


@inline
def start_table(keys: Ints, slots: int, new_keys: Ints, homes: Ints) -> None:
    """Empty the table, and work out where the search for each new key starts."""
    for slot in range(slots):
        keys[slot] = 0
    for i in range(len(new_keys)):
        homes[i] = _home(new_keys[i], slots)


@inline
def _home(key: int, slots: int) -> int:
    return ((key ^ key >> 31) & _HASH_MASK) * _MULTIPLIER >> 24 & (slots - 1)


@inline
def claim(keys: Ints, slots: int, key: int, home: int) -> int:
    """The slot of a key, which is put there if it is new. 0 marks a free slot."""
    slot = unsigned(home)
    while min(unsigned(keys[slot] ^ key), unsigned(keys[slot])):  # one branch for "found" and "free" alike
        slot = (slot + unsigned(1)) & unsigned(slots - 1)
    keys[slot] = key
    return signed(slot)


@inline
def _claim_by_letters(entries: Codes, end: int, keys: Ints, slots: int, first_uses: Ints) -> int:
    """A token with no key gets one below all others, from its length and a hash. A match is checked in full."""
    start = _start_of(entries, end)
    digest = 0
    for i in range(unsigned(start), unsigned(end)):
        digest = (digest * 1_000_003 + signed(entries[i] & CODE)) & _HASH_MASK
    key = -((end - start) << 31 | digest)
    slot = _home(digest, slots)
    while keys[slot]:
        if keys[slot] == key and _are_equal(entries[start:end], entries[first_uses[slot] :]):
            return slot
        slot = (slot + 1) & (slots - 1)
    keys[slot] = key
    first_uses[slot] = start
    return slot


@inline
def _start_of(entries: Codes, end: int) -> int:
    start = end - 1
    while entries[unsigned(start)] & entries[unsigned(start - 1)] & LETTER:
        start -= 1
    return start


@inline
def _are_equal(token: Codes, other: Codes) -> bool:
    i = 0
    while i < len(token) and (token[i] ^ other[i]) & CODE == 0:
        i += 1
    return i == len(token)


@kernel
def list_words(entries: Codes, ids: Ints, ends: Ints, id_limit: int) -> Codes:
    """Each distinct token once, folded and followed by a separator. Its place in that list becomes its id.

    The ids must be of one scope.
    """
    words = np.empty(len(entries) + len(ids), np.uint32)
    places = np.zeros(id_limit, np.int32)  # from 1
    count = length = 0
    for w in range(len(ids)):
        slot = unsigned(ids[w])
        if places[slot] == 0:
            count += 1
            places[slot] = count
            for i in range(_start_of(entries, ends[w]), ends[w]):
                words[length] = entries[i] & CODE
                length += 1
            words[length] = SEPARATOR
            length += 1
        ids[w] = places[slot] - 1
    return words[:length]
