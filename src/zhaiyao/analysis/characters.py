"""A batch of texts as flat arrays: each character's code, matching form and kind."""

import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import accumulate, count
from operator import add
from typing import NamedTuple

import numpy as np

from zhaiyao.jit import Bytes, Codes, Ints, inline, kernel

# The kinds, ordered so that a range test tells blanks (up to INVISIBLE) and word characters (from HAN).
NEWLINE, SPACE, INVISIBLE, URL, SYMBOL, COMMA, COLON, OPEN, CLOSE, QUOTE, STOP, DOT, ELLIPSIS = range(13)
HAN, DIGIT, LOWER, UPPER, LETTER = range(13, 18)

BLANK, LINE_FEED, APOSTROPHE, CURLY_APOSTROPHE, DOUBLE_QUOTE, FULL_STOP = map(ord, " \n'’\"。")

HAN_RANGES = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"  # for a regular expression

_JOINER = 0x200D  # invisible, except between two symbols, where it makes one emoji of them

KIND_SHIFT = 24  # a table entry is kind << KIND_SHIFT | folded code
CODE_MASK = (1 << KIND_SHIFT) - 1

# A URL runs to the first blank, quote or non-ASCII character, less the punctuation that follows it.
_URL = re.compile(
    r"(?:https?://|ftp://|www\.(?<![a-z]www\.))(?:[!#-'*-;=?-Z\\^-z|~]|\(\w*\))+(?<![.,;:!?'])", re.ASCII
)


class Characters(NamedTuple):
    """Texts laid end to end, with a line feed before and after each so that scans need no bounds."""

    codes: Codes
    folded: Codes  # half-width, lower case, simplified script: one character for one, so offsets hold
    kinds: Bytes
    bounds: Ints  # text d is codes[bounds[d] : bounds[d + 1] - 1]


def read(texts: Sequence[str]) -> Characters:
    codes, bounds = lay_out(texts)
    folded, kinds = _classify(codes, table())
    for d, text in enumerate(texts):
        if "://" in text or "www." in text:
            for url in _URL.finditer(text):
                kinds[bounds[d] + url.start() : bounds[d] + url.end()] = URL
    return Characters(codes, folded, kinds, bounds)


def lay_out(texts: Sequence[str]) -> tuple[Codes, Ints]:
    bounds = np.fromiter(map(add, accumulate(map(len, texts), initial=1), count()), np.int64, len(texts) + 1)
    return encode("\n".join(["", *texts, ""])), bounds


def encode(text: str) -> Codes:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def decode(codes: Codes) -> str:
    return str(codes.data, "utf-32-le", "surrogatepass")


def fold(text: str) -> str:
    return decode(read([text]).folded[1:-1])


@cache
def table(name: str = "summarizer") -> Codes:
    """Written by scripts/build_characters.py, so results do not move with Python's Unicode version."""
    with files("zhaiyao").joinpath("data/characters.npz").open("rb") as file:
        stored: Codes = np.load(file)[name]
    return stored ^ np.arange(len(stored), dtype=np.uint32)


@kernel
def _classify(codes: Codes, table: Codes) -> tuple[Codes, Bytes]:
    folded = np.empty(len(codes), np.uint32)
    kinds = np.empty(len(codes), np.uint8)
    for i in range(len(codes)):
        entry = table[codes[i]] if codes[i] < len(table) else SYMBOL << KIND_SHIFT | codes[i]
        folded[i] = entry & CODE_MASK
        kinds[i] = entry >> KIND_SHIFT
        if kinds[i] == SYMBOL and codes[i - 1] == _JOINER and kinds[i - 2] == SYMBOL:
            kinds[i - 1] = SYMBOL
    return folded, kinds


@inline
def skip_blanks(kinds: Bytes, i: int, end: int) -> int:
    while i < end and kinds[i] <= INVISIBLE:
        i += 1
    return i


@inline
def trim_blanks(kinds: Bytes, start: int, i: int) -> int:
    while i > start and kinds[i - 1] <= INVISIBLE:
        i -= 1
    return i


@inline
def word_end(kinds: Bytes, i: int) -> int:
    """The end of the run of letters and digits at i. Han characters are no part of it."""
    while kinds[i] > HAN:
        i += 1
    return i
