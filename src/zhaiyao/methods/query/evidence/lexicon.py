"""What is known of Chinese and English words, and a text's tokens described by it."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from zhaiyao.analysis.characters import DIGIT, HAN, UPPER, Characters
from zhaiyao.analysis.keys import Table, empty_table, extend, table_of, value_of
from zhaiyao.analysis.terms import terms_of
from zhaiyao.analysis.words import Words
from zhaiyao.jit import Bytes, Codes, Ints, Singles, inline, kernel, signed, unsigned
from zhaiyao.languages import Language
from zhaiyao.models.file import Part

DIMENSIONS = 64  # of a word vector

_NO_STOP_WORDS = empty_table(0)
_ONE, _TWO = map(ord, "12")


class Shape(IntEnum):
    WORD = 0
    NAME = 1  # capitalised inside a sentence
    NUMBER = 2
    YEAR = 3
    HAN = 4


class Lexicon(NamedTuple):
    """A row for each English stem, Han character and word of two Han characters. Row 0 is any other word."""

    rows: Table
    idf: Singles
    vectors: NDArray[np.int8]  # words of like meaning point the same way
    scales: Singles  # each brings its vector to length 1

    def blank(self) -> "Lexicon":
        """For a language that it does not cover, whose words may be spelled like English ones."""
        return self._replace(rows=empty_table(0))


class Tokens(NamedTuple):
    """Each Han character is a token, and so is each other word, stop words too."""

    folded: Codes
    starts: Ints
    ends: Ints
    bounds: Ints  # sentence s has the tokens bounds[s] : bounds[s + 1]
    keys: Ints  # of the stem
    rows: Ints  # in the lexicon
    # The row of the longest known word that starts here; 0 if the token only ends the word before.
    words: Ints
    shapes: Ints


def read_lexicon(part: Part) -> Lexicon:
    keys = part.array("keys", np.int64)
    idf = part.array("idf", np.float32, (len(keys) + 1,))
    vectors = part.array("vectors", np.int8, (len(idf), DIMENSIONS))
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors, dtype=np.float32))
    return Lexicon(table_of(keys, np.arange(1, len(idf))), idf, vectors, 1 / np.maximum(lengths, 1))


def stemmed(characters: Characters, words: Words, language: Language) -> Words:
    return Words(
        words.starts, words.ends, terms_of(characters, words, _NO_STOP_WORDS, language.stemmer), words.bounds
    )


@kernel
def describe(characters: Characters, stems: Words, lexicon_rows: Table) -> Tokens:
    _, folded, kinds, _ = characters
    starts, ends, keys, bounds = stems
    rows = np.empty(len(keys), np.int64)
    words = np.empty(len(keys), np.int64)
    shapes = np.empty(len(keys), np.int64)
    # Short loops without branches let the processor wait for many look-ups at once.
    for t in range(unsigned(len(keys))):
        end = unsigned(ends[t])
        may_start_word = (kinds[unsigned(starts[t])] == HAN) & (kinds[end] == HAN)
        words[t] = extend(keys[t], signed(folded[end])) * may_start_word
    for t in range(unsigned(len(keys))):
        rows[t] = value_of(lexicon_rows, keys[t])
    for t in range(unsigned(len(keys))):
        words[t] = value_of(lexicon_rows, words[t])
    before = 0
    for t in range(unsigned(len(keys))):
        word = words[t]
        words[t] += rows[t] * ((word | before) == 0)
        before = word
        shapes[t] = _shape(folded, kinds, starts[t], ends[t])
    for first in bounds[:-1]:
        if first < len(keys) and shapes[first] == Shape.NAME:
            shapes[first] = Shape.WORD
    return Tokens(folded, starts, ends, bounds, keys, rows, words, shapes)


@inline
def _shape(folded: Codes, kinds: Bytes, start: int, end: int) -> int:
    kind = kinds[unsigned(start)]
    if kind == HAN:
        return Shape.HAN.value
    if kind == DIGIT:
        is_year = end - start == 4 and _ONE <= folded[start] <= _TWO
        return Shape.YEAR.value if is_year else Shape.NUMBER.value
    return Shape.NAME.value if kind == UPPER else Shape.WORD.value


@inline
def chained_key(first: int, second: int) -> int:
    """Of two adjacent tokens, or of a pair and the token after it."""
    return extend(extend(first, 0), second)
