"""Finds where tokens end, and gives the common ones a key that stands for them exactly.

The processor cannot predict where a token ends, so no loop here branches on a character, and most are
vectorised. A character's symbol is 5 bits: 1 to 26 for a to z, 31 for any other LETTER, and else 0. The key of a
word is its symbols, side by side. The key of a character that stands ALONE is minus its code.
"""

from functools import cache

import numpy as np

from zhaiyao.jit import Codes, Ints, helper, inline, signed, unsigned
from zhaiyao.scoring import characters
from zhaiyao.scoring.characters import ALONE, CODE, LETTER

SEPARATOR = ord("\n")
NO_KEY = 0

_SYMBOL_SHIFT = 27  # where an entry has its symbol
_OTHER_LETTER = 31
_KEY_SYMBOLS = 12  # looked at before the end of a token; a key holds one fewer
_LOW_BITS = sum(1 << 5 * n for n in range(_KEY_SYMBOLS))  # the lowest bit of each symbol

_WINDOW = 56  # characters whose endings are noted in one integer
_BIT_MODULUS = 59  # each power of two below 2^58 leaves another remainder
_PLACE_OF_BIT = np.zeros(_BIT_MODULUS, np.int64)
_PLACE_OF_BIT[[2**place % _BIT_MODULUS for place in range(_WINDOW)]] = range(_WINDOW)

FIRST_OFFSET = _KEY_SYMBOLS + 1
_PADDING_BEFORE = "\n" * _KEY_SYMBOLS
_PADDING_AFTER = "\n" * _WINDOW


def lay_out(texts: list[str]) -> Codes:
    """The texts from FIRST_OFFSET on, each followed by a separator. The padding spares the scan all bounds."""
    joined = "\n".join([_PADDING_BEFORE, *texts, _PADDING_AFTER])
    return np.array([joined]).view(np.uint32)  # three times as fast as the UTF-32 codec


@cache
def table_for(unit: str) -> Codes:
    """The unit's entries, with their symbols."""
    table = characters.entries(unit)
    letters = np.flatnonzero(table & LETTER)
    codes = table[letters] & CODE
    is_basic = (codes >= ord("a")) & (codes <= ord("z"))
    table[letters] |= np.where(is_basic, codes & 31, _OTHER_LETTER) << _SYMBOL_SHIFT
    return table


@inline
def look_up(codes: Codes, table: Codes) -> int:
    """Replace each code by its entry. Returns the OR of all the entries."""
    every = np.uint32(0)
    for i in range(len(codes)):
        codes[i] = table[codes[i]]
    for i in range(len(codes)):
        every = np.uint32(every | codes[i])
    return signed(every)


@helper
def find_tokens(entries: Codes, ends: Ints, keys: Ints) -> int:
    """Write the end and the key of each token, and return their count."""
    count = 0
    for start in range(FIRST_OFFSET, len(entries) - _WINDOW, _WINDOW):
        endings = _endings(entries[start - 1 :])
        while endings:
            lowest_bit = unsigned(endings & -endings)
            ends[unsigned(count)] = start + _PLACE_OF_BIT[lowest_bit % unsigned(_BIT_MODULUS)]
            endings &= endings - 1
            count += 1
    quads = _quads(entries)  # three of these are the 12 symbols before a token's end
    for w in range(count):
        end = ends[w]
        if _at(entries, end - 1) & ALONE:
            keys[w] = -(_at(entries, end - 1) & CODE)
        else:
            keys[w] = _at(quads, end - 12) << 40 | _at(quads, end - 8) << 20 | _at(quads, end - 4)
    for w in range(count):
        keys[w] = keys[w] if keys[w] < 0 else _last_word(keys[w])
    return count


@inline
def _at(array: Codes, i: int) -> int:
    return signed(array[unsigned(i)])


@helper
def _quads(entries: Codes) -> Codes:
    """At each place, the symbols of the four characters from there on."""
    quads = np.empty(len(entries) - 3, np.uint32)
    for i in range(len(quads)):
        pair = (entries[i] >> _SYMBOL_SHIFT) << 5 | entries[i + 1] >> _SYMBOL_SHIFT
        next_pair = (entries[i + 2] >> _SYMBOL_SHIFT) << 5 | entries[i + 3] >> _SYMBOL_SHIFT
        quads[i] = pair << 10 | next_pair
    return quads


@inline
def _endings(entries: Codes) -> int:
    """Bit i is set if character i is the last of a token."""
    endings = 0
    for i in range(_WINDOW):
        is_last = entries[i] & (ALONE | LETTER) & ~(entries[i + 1] & LETTER) != 0
        endings |= int(is_last) << i
    return endings


@inline
def _last_word(symbols: int) -> int:
    """The symbols after the last 0; or NO_KEY if they are too many, or one is not of a to z."""
    boundary = _lowest_zero_symbol(symbols)
    word = symbols & (boundary - 1)
    has_other_letter = _lowest_zero_symbol(word ^ _OTHER_LETTER * _LOW_BITS) != 0
    return NO_KEY if (boundary == 0) | has_other_letter else word


@inline
def _lowest_zero_symbol(symbols: int) -> int:
    """The lowest bit of the last symbol that is 0, or 0 if none is. Subtracting 1 borrows only from a zero."""
    zeros = ((symbols - _LOW_BITS) & ~symbols) >> 4 & _LOW_BITS
    return zeros & -zeros
