"""Tables of phrases, and finding them among tokens. Case, width and script are ignored."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

import numpy as np

from zhaiyao.analysis.characters import read
from zhaiyao.analysis.keys import Table, empty_table, extend, insert_all, value_of
from zhaiyao.analysis.ngrams import pair_key
from zhaiyao.analysis.splitting import Sentences
from zhaiyao.analysis.words import Words, find_tokens
from zhaiyao.jit import Codes, Flags, Ints, inline, kernel, signed, unsigned

_PREFIX = 1 << 62  # the flag of the start of a longer phrase
_OPENING_WORDS = 1 << 11  # of 32 bits

_Keys = TypeVar("_Keys", int, Ints)


class PhraseTable(NamedTuple):
    flags: Table  # of each phrase, and of each start of one
    openings: Codes  # a bit for the first two tokens of each phrase, or its only one. It stays in the cache


class Match(NamedTuple):
    flags: int  # of all the phrases
    longest: int  # the wanted flags of the longest phrase that has any
    end: int  # of that phrase, or else of the first token


def phrase_table(entries: Iterable[tuple[str, int]], sought: int = -1) -> PhraseTable:
    """From phrases and their flags. `may_start` will look only for those that have a `sought` flag.

    An underscore joins the words of a phrase. A mark at the end of a phrase must follow it in the text.
    """
    phrases, flags = zip(*entries, strict=True)
    characters = read(phrases)
    bounds = characters.bounds
    tokens = find_tokens(characters, Sentences(bounds[:-1], bounds[1:] - 1, bounds[:-1], bounds))
    final_marks = [0 if phrase[-1].isalnum() else ord(phrase[-1]) for phrase in phrases]
    keys, values = _phrase_keys(tokens, np.array(final_marks), np.array(flags))
    table = empty_table(len(keys), is_sparse=False)
    insert_all(table, keys, values)
    return PhraseTable(table, _openings(tokens, np.array(flags) & sought != 0))


def _openings(tokens: Words, is_sought: Flags) -> Codes:
    firsts = tokens.bounds[:-1][is_sought]
    keys = tokens.keys[firsts]
    is_long = np.diff(tokens.bounds)[is_sought] > 1
    keys[is_long] = _opening_key(keys[is_long], tokens.keys[firsts[is_long] + 1])
    is_opening = np.zeros(32 * _OPENING_WORDS, np.bool_)
    is_opening[keys % len(is_opening)] = True
    return np.packbits(is_opening, bitorder="little").view(np.uint32)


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
    pair = _opening_key(key, keys[unsigned(min(t + 1, len(keys) - 1))])
    return (_bits_from(table.openings, key) | _bits_from(table.openings, pair)) & 1 != 0


@inline
def _opening_key(first: _Keys, second: _Keys) -> _Keys:
    """Keys are well mixed already, so this is as good as `pair_key` for a filter, and quicker."""
    return first ^ second >> 16


@inline
def _bits_from(bits: Codes, key: int) -> int:
    return signed(bits[unsigned(key >> 5 & _OPENING_WORDS - 1)]) >> (key & 31)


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
