"""What is known of Chinese and English words, and a text's tokens described by it."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from zhaiyao.analysis.characters import DIGIT, HAN, UPPER, Characters
from zhaiyao.analysis.keys import Table, empty_table, extend, table_of, value_of
from zhaiyao.analysis.terms import terms_of
from zhaiyao.analysis.words import Words
from zhaiyao.jit import Bytes, Codes, Ints, Singles, inline, kernel, signed
from zhaiyao.languages import Language
from zhaiyao.models.file import Part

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
    kinds: Bytes
    starts: Ints
    ends: Ints
    bounds: Ints  # sentence s has the tokens bounds[s] : bounds[s + 1]
    keys: Ints  # of the stem
    rows: Ints  # in the lexicon
    word_rows: Ints  # of the word that this Han character and the next one make, or 0
    shapes: Ints


def read_lexicon(part: Part) -> Lexicon:
    keys = part.array("keys", np.int64)
    idf = part.array("idf", np.float32, (len(keys) + 1,))
    vectors = part.array("vectors", np.int8, (len(idf), -1))
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors, dtype=np.float32))
    return Lexicon(table_of(keys, np.arange(1, len(idf))), idf, vectors, 1 / np.maximum(lengths, 1))


def describe(characters: Characters, words: Words, language: Language, lexicon: Lexicon) -> Tokens:
    stems = words._replace(keys=terms_of(characters, words, _NO_STOP_WORDS, language.stemmer))
    described = _describe(characters.folded, characters.kinds, stems, lexicon.rows)
    return Tokens(
        characters.folded, characters.kinds, words.starts, words.ends, words.bounds, stems.keys, *described
    )


@kernel
def _describe(folded: Codes, kinds: Bytes, stems: Words, lexicon_rows: Table) -> tuple[Ints, Ints, Ints]:
    starts, ends, keys, bounds = stems
    rows = np.zeros(len(keys), np.int64)
    word_rows = np.zeros(len(keys), np.int64)
    shapes = np.zeros(len(keys), np.int64)
    for s in range(len(bounds) - 1):
        for t in range(bounds[s], bounds[s + 1]):
            rows[t] = value_of(lexicon_rows, keys[t])
            kind = kinds[starts[t]]
            if kind == HAN:
                shapes[t] = Shape.HAN
                if t + 1 < bounds[s + 1] and kinds[ends[t]] <= HAN and starts[t + 1] == ends[t]:
                    word_rows[t] = value_of(lexicon_rows, extend(keys[t], signed(folded[ends[t]])))
            elif kind == DIGIT:
                is_year = ends[t] - starts[t] == 4 and _ONE <= folded[starts[t]] <= _TWO
                shapes[t] = Shape.YEAR if is_year else Shape.NUMBER
            elif kind == UPPER and t > bounds[s]:
                shapes[t] = Shape.NAME
    return rows, word_rows, shapes


@inline
def word_at(tokens: Tokens, t: int) -> int:
    """The row of the longest known word that starts at token t; 0 if it only ends the word before."""
    if tokens.word_rows[t]:
        return tokens.word_rows[t]
    return 0 if t and tokens.word_rows[t - 1] else tokens.rows[t]


@inline
def pair_key(first: int, second: int) -> int:
    """Of two adjacent tokens, or of a pair and the token after it."""
    return extend(extend(first, 0), second)
