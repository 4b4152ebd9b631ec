"""Texts as integer ids. Two tokens share an id only if every character agrees."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.characters import decode, lay_out
from zhaiyao.analysis.keys import room_for
from zhaiyao.analysis.terms import default_stopwords
from zhaiyao.jit import Codes, Ints, inline, kernel, signed, unsigned
from zhaiyao.lazy import lazy
from zhaiyao.scoring import units
from zhaiyao.scoring.settings import Settings
from zhaiyao.scoring.stemming import stemmer
from zhaiyao.scoring.units import CODE, HAN, LETTER

_SENTENCE_END = re.compile(r"[。！？]|(?<=[\u3400-\u9fff])[!?]")

_PACKED = 8  # a token of so many ASCII characters, or one Han character, is its own key
_SCATTER = -0x61C8864680B583EB
_HASH_BITS = 0xFFFFFFFF


class Items(NamedTuple):
    """The tokens, or the n-grams, of groups of texts. A group is a candidate and then its references."""

    ids: Ints  # below `width`, and comparable within a group
    bounds: Ints  # text t has the items bounds[t] : bounds[t + 1]
    groups: Ints  # group g has the texts groups[g] : groups[g + 1]
    width: int


class Tokens:
    def __init__(self, texts: list[str], groups: Ints, settings: Settings) -> None:
        self._texts, self._unit = units.prepared(texts, settings), settings.unit
        codes, self._offsets = lay_out(self._texts)
        table, rewrites = units.table(settings.unit), settings.stem or settings.stopwords
        # Each distinct word is stemmed once, so for that the whole batch shares one numbering.
        entries, ids, self._ends = (
            np.empty_like(codes),
            np.empty(len(codes), np.int64),
            np.empty(len(codes), np.int64),
        )
        bounds = np.zeros(len(texts) + 1, np.int64)
        scopes = groups[[0, -1]] if rewrites else groups
        width = _tokenize(codes, self._offsets, table, scopes, entries, ids, self._ends, bounds)
        self.items = Items(ids, bounds, groups, width)
        self.found = bounds  # before any stop word went
        if rewrites:
            self._rewrite(entries, settings)

    def _rewrite(self, entries: Codes, settings: Settings) -> None:
        ids, bounds, groups, width = self.items
        ids = ids[: bounds[-1]]
        uses = np.full(width, -1)
        uses[ids] = np.arange(len(ids))
        samples = uses[uses >= 0]
        ends, starts = self._ends[samples], np.empty_like(samples)
        _starts_of(entries, ends, starts)
        folded, spans = decode(entries & np.uint32(CODE)), zip(starts.tolist(), ends.tolist(), strict=True)
        stem, stop, numbers = stemmer(settings.stem), stop_list(settings), dict[str, int]()
        words = [folded[start:end] for start, end in spans]
        renumbered = np.empty(width, np.int64)
        renumbered[ids[samples]] = [
            -1 if word in stop else numbers.setdefault(stem(word), len(numbers)) for word in words
        ]
        kept = np.flatnonzero(renumbered[ids] >= 0)
        self._ends = self._ends[kept]
        self.items = Items(renumbered[ids[kept]], kept.searchsorted(bounds), groups, len(numbers))

    @lazy
    def sentences(self) -> tuple[Ints, Ints]:
        """Sentence s has the tokens cuts[s] : cuts[s + 1], and text t the sentences bounds[t] : bounds[t + 1].

        A line is a sentence. Raw text with no line break is cut at Chinese final marks instead.
        """
        places, bounds, raw = [], [0], self._unit in ("char", "word")
        for text, offset in zip(self._texts, self._offsets.tolist(), strict=False):
            places.append(offset)
            places += [offset + mark.end() for mark in _sentence_ends(text, raw)]
            bounds.append(len(places))
        ends = self._ends[: self.items.bounds[-1]]
        return ends.searchsorted([*places, self._offsets[-1]], "right"), np.array(bounds, np.int64)


def _sentence_ends(text: str, raw: bool) -> list[re.Match[str]]:
    return list(_SENTENCE_END.finditer(text) if raw and "\n" not in text.strip() else re.finditer("\n", text))


@lru_cache(maxsize=16)
def stop_list(settings: Settings) -> frozenset[str]:
    words = default_stopwords() if settings.stopwords is True else settings.stopwords or ()
    return frozenset(words if settings.unit == "verbatim" else map(str.lower, words))


@kernel
def _tokenize(
    codes: Codes,
    offsets: Ints,
    table: Codes,
    scopes: Ints,
    entries: Codes,
    ids: Ints,
    ends: Ints,
    bounds: Ints,
) -> int:
    """A token's id is its slot in the table of its scope. Returns a number above every id."""
    keys, users = np.empty(0, np.int64), np.empty(0, np.int64)
    entries[0] = 0
    for g in range(len(scopes) - 1):
        letters = _look_up(codes, offsets[scopes[g]], offsets[scopes[g + 1]], table, entries)
        for t in range(scopes[g], scopes[g + 1]):
            bounds[t + 1] = _scan(entries, offsets[t], offsets[t + 1], bounds[t], ids, ends)
        first, end = bounds[scopes[g]], bounds[scopes[g + 1]]
        size = table_size(end - first)
        if size > len(keys):
            keys, users = np.empty(size, np.int64), np.empty(size, np.int64)
        for slot in range(size):
            keys[slot] = 0
        for w in range(unsigned(first), unsigned(end)):
            if ids[w] >> 7 * _PACKED == 0 and (letters < 128 or entries[ends[w] - 1] & HAN):
                ids[w] = claim(keys, size, ids[w] | (entries[unsigned(ends[w] - 1)] & HAN) << 32)
            else:
                ids[w] = _claim_long(entries, _start_of(entries, ends[w]), ends[w], keys, size, users)
    return len(keys)


@inline
def _look_up(codes: Codes, start: int, end: int, table: Codes, entries: Codes) -> int:
    """Returns the OR of the letters' codes, which tells whether all are ASCII."""
    letters = np.uint32(0)
    for i in range(unsigned(start), unsigned(end)):
        entries[i] = table[codes[i]]
    for i in range(unsigned(start), unsigned(end)):
        letters |= entries[i] if entries[i] & LETTER else np.uint32(0)
    return signed(letters & CODE)


@inline
def _scan(entries: Codes, start: int, end: int, first: int, packed: Ints, ends: Ints) -> int:
    """Find where tokens end, packing the codes of each 7 bits apart. Returns the new count of tokens.

    The ends cannot be predicted, so there is no branch: every character writes to the open token, and
    the count moves on when a token closes.
    """
    count, key, before = unsigned(first), 0, 0
    for i in range(unsigned(start), unsigned(end)):
        entry = signed(entries[i])
        runs_on = (entry & before) << 39 >> 63  # the LETTER bit, spread: all ones, or zero
        packed[count], ends[count] = key, i
        count += unsigned(before & ~runs_on != 0)
        key, before = key << 7 & runs_on | entry & CODE, entry
    return signed(count)


@inline
def _start_of(entries: Codes, end: int) -> int:
    start = end - 1
    while entries[start] & entries[start - 1] & LETTER:
        start -= 1
    return start


@kernel
def _starts_of(entries: Codes, ends: Ints, starts: Ints) -> None:
    for w in range(len(ends)):
        starts[w] = _start_of(entries, ends[w])


@inline
def table_size(count: int) -> int:
    """Small tables are kept nearly empty, because a second probe costs a mispredicted branch."""
    return room_for(3 * count if count < 1024 else count)


@inline
def claim(keys: Ints, size: int, key: int) -> int:
    """The slot of a key, which is put there if it is new. 0 marks a free slot."""
    slot = unsigned((key ^ key >> 29) * _SCATTER >> 32 & size - 1)
    while min(unsigned(keys[slot] ^ key), unsigned(keys[slot])):
        slot = (slot + unsigned(1)) & unsigned(size - 1)
    keys[slot] = key
    return signed(slot)


@inline
def _claim_long(entries: Codes, start: int, end: int, keys: Ints, size: int, users: Ints) -> int:
    """For a token that does not pack. Its key holds only its length and a hash, so a match is checked in full."""
    key = 0
    for i in range(unsigned(start), unsigned(end)):
        key = (key + entries[i]) * _SCATTER
    slot, key = key >> 32 & size - 1, -1 << 63 | end - start << 32 | key >> 32 & _HASH_BITS
    while keys[slot]:
        n = 0
        while keys[slot] == key and start + n < end and entries[start + n] == entries[users[slot] + n]:
            n += 1
        if start + n == end:
            return slot
        slot = (slot + 1) & size - 1
    keys[slot], users[slot] = key, start
    return slot
