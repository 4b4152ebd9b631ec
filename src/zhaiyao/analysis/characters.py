"""A batch of texts as flat arrays: each character's code, matching form and kind."""

import codecs
import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from zhaiyao.jit import Bytes, Codes, Ints, elementwise, inline, kernel, signed

# The kinds, ordered so that a range test tells blanks (up to INVISIBLE) and word characters (from HAN).
NEWLINE, SPACE, INVISIBLE, URL, SYMBOL, COMMA, COLON, OPEN, CLOSE, QUOTE, STOP, DOT, ELLIPSIS = range(13)
# A variant is a part of a word that is matched under another spelling: a ligature, a combining mark or a joiner.
HAN, DIGIT, LOWER, UPPER, LETTER, VARIANT = range(13, 19)
# Sets of kinds, a bit for each.
PAIRED_KINDS = 1 << OPEN | 1 << CLOSE | 1 << QUOTE
WORD_KINDS = -1 << HAN

BLANK, LINE_FEED, APOSTROPHE, CURLY_APOSTROPHE, DOUBLE_QUOTE, FULL_STOP = map(ord, " \n'’\"。")


NON_JOINER, JOINER = map(ord, "\u200c\u200d")
_GERMAN_CLOSERS = tuple(map(ord, "“‘«"))
_GERMAN_OPENER = ord("»")
_AFTER_CLOSER = (COMMA, COLON, CLOSE, STOP, DOT)
_FIRST_CJK = 0x2E80

KIND_SHIFT = 24  # a table entry is (kind << KIND_SHIFT | folded code) ^ code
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


# The characters start : end have this kind, whatever the table says.
Override = tuple[int, int, int]
_NO_ROWS = np.empty((0, 3), np.int64)


def read(texts: Sequence[str]) -> Characters:
    offsets = [*accumulate([len(text) + 1 for text in texts], initial=1)]
    overrides = [url for text, offset in zip(texts, offsets, strict=False) for url in urls(text, offset)]
    return classify(end_to_end(texts), np.array(offsets, np.int64), as_rows(overrides), character_table())


def urls(text: str, offset: int) -> Sequence[Override]:
    """`offset` is where the text starts in its batch."""
    if ("/" in text and "://" in text) or ("w" in text and "www." in text):  # one character is quick to find
        return [(offset + url.start(), offset + url.end(), URL) for url in _URL.finditer(text)]
    return ()


def as_rows(rows: Sequence[tuple[int, ...]]) -> Ints:
    return np.array(rows, np.int64) if rows else _NO_ROWS


def end_to_end(texts: Sequence[str]) -> Codes:
    return encode("\n".join(("", *texts, "")))


def encode(text: str) -> Codes:
    return np.frombuffer(codecs.utf_32_le_encode(text, "surrogatepass")[0], np.uint32)


def decode(codes: Codes) -> str:
    return codecs.utf_32_le_decode(codes.data, "surrogatepass", True)[0]


def fold(text: str) -> str:
    return decode(read([text]).folded[1:-1])


def has_variants(characters: Characters) -> bool:
    return VARIANT in characters.kinds.tobytes()  # several times quicker than NumPy's ways


def plain_spelling(word: str) -> str:
    """With ligatures as their letters, accents composed, and no joiners."""
    return unicodedata.normalize("NFKC", word.replace(chr(NON_JOINER), "").replace(chr(JOINER), ""))


@cache
def character_table() -> Codes:
    """Written by scripts/build_characters.py, so results do not move with Python's Unicode version."""
    with files("zhaiyao").joinpath("data/characters.npz").open("rb") as file:
        stored: Codes = np.load(file)["summarizer"]
    return stored


@kernel
def classify(codes: Codes, bounds: Ints, overrides: Ints, table: Codes) -> Characters:
    folded = np.empty(len(codes), np.uint32)
    kinds = np.empty(len(codes), np.uint8)
    needs_context = np.zeros((len(codes) // 8 + 1) * 8, np.bool_)
    last = np.uint32(len(table) - 1)  # a symbol, as is every code past it
    for i in elementwise(len(codes)):
        folded[i] = table[np.minimum(codes[i], last)] ^ codes[i]
    for i in elementwise(len(codes)):  # apart from the look-ups, so that it can be vectorised
        kind = np.uint8(folded[i] >> KIND_SHIFT)
        folded[i] &= CODE_MASK
        kinds[i] = kind
        needs_context[i] = (kind == INVISIBLE) | (kind == OPEN) | (kind == CLOSE)
    for block in np.nonzero(needs_context.view(np.int64))[0]:  # few do, so eight are tested at once
        for i in range(8 * block, 8 * block + 8):
            if needs_context[i]:
                kinds[i] = _kind_in_context(codes, kinds, i)
    for n in range(len(overrides)):
        kinds[overrides[n, 0] : overrides[n, 1]] = overrides[n, 2]
    return Characters(codes, folded, kinds, bounds)


@inline
def _kind_in_context(codes: Codes, kinds: Bytes, i: int) -> int:
    before = signed(kinds[i - 1])
    after = signed(kinds[i + 1])
    if codes[i] == JOINER and before == after == SYMBOL:
        return SYMBOL  # it makes one emoji of the two
    if NON_JOINER <= codes[i] <= JOINER and before >= LETTER and (after >= LETTER or before == VARIANT):
        return VARIANT  # it is part of the spelling, in Persian and in the scripts of India
    # German quotes „so“ and »so«, with marks that face the other way elsewhere.
    if codes[i] == _GERMAN_OPENER and (before <= SPACE or before == OPEN) and after > HAN:
        return OPEN
    ends_phrase = before > HAN or (CLOSE <= before <= ELLIPSIS and codes[i - 1] < _FIRST_CJK)
    if codes[i] in _GERMAN_CLOSERS and ends_phrase and (after <= SPACE or after in _AFTER_CLOSER):
        return CLOSE
    return signed(kinds[i])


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
