"""Tables of phrases, and finding them among tokens. Case, width and script are ignored."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.characters import read
from zhaiyao.analysis.keys import Table, empty_table, extend, insert_all, value_of
from zhaiyao.analysis.ngrams import pair_key
from zhaiyao.analysis.splitting import Sentences
from zhaiyao.analysis.words import Words, find_tokens
from zhaiyao.jit import Bytes, Codes, Ints, inline, kernel, signed, unsigned

_PREFIX = 1 << 62  # the flag of the start of a longer phrase
_OPENING_BITS = 1 << 16


class PhraseTable(NamedTuple):
    flags: Table  # of each phrase, and of each start of one
    openings: Bytes  # a bit for the first two tokens of each phrase, or its only one. It stays in the cache


class Match(NamedTuple):
    flags: int  # of all the phrases
    longest: int  # the wanted flags of the longest phrase that has any
    end: int  # of that phrase, or else of the first token


def phrase_table(entries: Iterable[tuple[str, int]]) -> PhraseTable:
    """From phrases and their flags.

    An underscore joins the words of a phrase. A mark at the end of a phrase must follow it in the text.
    """
    phrases, flags = zip(*entries, strict=True)
    characters = read(phrases)
    bounds = characters.bounds
    tokens = find_tokens(characters, Sentences(bounds[:-1], bounds[1:] - 1, bounds[:-1], bounds))
    final_marks = [0 if phrase[-1].isalnum() else ord(phrase[-1]) for phrase in phrases]
    keys, values = _phrase_keys(tokens, np.array(final_marks), np.array(flags))
    firsts = tokens.bounds[:-1] + np.arange(len(phrases))  # among those keys
    is_opening = np.zeros(_OPENING_BITS, np.bool_)
    is_opening[keys[firsts + (np.diff(tokens.bounds) > 1)] % _OPENING_BITS] = True
    table = empty_table(len(keys), is_sparse=False)
    insert_all(table, keys, values)
    return PhraseTable(table, np.packbits(is_opening, bitorder="little"))


@kernel
def _phrase_keys(tokens: Words, final_marks: Ints, phrase_flags: Ints) -> tuple[Ints, Ints]:
    """The key and the flag of every prefix of each phrase, and then of the whole with its final mark."""
    keys = np.empty(len(tokens.keys) + len(final_marks), np.int64)
    flags = np.empty(len(keys), np.int64)
    at = 0
    for n in range(len(final_marks)):
        key = 0
        for w in range(tokens.bounds[n], tokens.bounds[n + 1]):
            key = pair_key(key, tokens.keys[w]) if key else tokens.keys[w]
            keys[at] = key
            flags[at] = _PREFIX
            at += 1
        keys[at] = extend(key, final_marks[n]) if final_marks[n] else key
        flags[at] = phrase_flags[n]
        at += 1
    return keys, flags


@inline
def may_start(table: PhraseTable, keys: Ints, t: int) -> bool:
    """A quick test, which is true if a phrase starts at token t, and seldom otherwise."""
    key = keys[unsigned(t)]
    pair = pair_key(key, keys[unsigned(min(t + 1, len(keys) - 1))])
    return _bit(table.openings, key) | _bit(table.openings, pair) != 0


@inline
def _bit(bits: Bytes, key: int) -> int:
    return signed(bits[unsigned((key & _OPENING_BITS - 1) >> 3)]) >> (key & 7) & 1


@inline
def phrases_at(folded: Codes, tokens: Words, table: PhraseTable, first: int, end: int, wanted: int) -> Match:
    """The phrases that start at token `first` and end by `end`."""
    starts, ends, keys, _ = tokens
    every = longest = 0
    longest_end = first + 1
    key = keys[unsigned(first)]
    last = first
    flags = value_of(table.flags, key)
    while flags:
        flags |= value_of(table.flags, extend(key, signed(folded[unsigned(ends[unsigned(last)])])))
        every |= flags
        last += 1
        if flags & wanted:
            longest = flags & wanted
            longest_end = last
        if last == end or starts[unsigned(last)] - ends[unsigned(last - 1)] > 1:
            break
        key = pair_key(key, keys[unsigned(last)])
        flags = value_of(table.flags, key)
    return Match(every, longest, longest_end)
