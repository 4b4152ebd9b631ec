"""Sentences cut into pieces by a language's own cutter, such as MeCab. No word runs from one piece into the next."""

import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.characters import (
    BLANK,
    DIGIT,
    DOT,
    HAN,
    INVISIBLE,
    UPPER,
    URL,
    VARIANT,
    Characters,
    decode,
)
from zhaiyao.analysis.splitting import Sentences
from zhaiyao.jit import Flags, Ints
from zhaiyao.languages import SpaceFinder, WordCutter

_LONGEST_READ = 2000  # characters given to a cutter at once; MeCab fails on a very long sentence
_FIRST_HAN = 0x3000  # a Han character before this is a radical
_SURROGATES = (0xD800, 0xDFFF)


class Pieces(NamedTuple):
    spans: Sentences  # each piece as if it were a sentence; `bounds` has the first piece of each real one
    is_term: Flags  # for each piece: or else its words count as stop words


def cut_pieces(characters: Characters, sentences: Sentences, cut_words: WordCutter, whole: Ints) -> Pieces:
    """`whole` has a row with the start and the end of each span that must stay one word."""
    cuts, is_term = _cuts(characters, sentences, cut_words)
    is_inside_whole = whole[:, 0].searchsorted(cuts, "right") > whole[:, 1].searchsorted(cuts, "right")
    kept = ~is_inside_whole & ~_is_inside_word(characters, cuts)
    edges = whole[(whole[:, 0] >= sentences.starts[0]) & (whole[:, 1] <= sentences.ends[-1])]
    starts = np.unique(np.concatenate([cuts[kept], sentences.starts, edges.ravel()]))
    owners = sentences.starts.searchsorted(starts, "right") - 1
    ends = np.minimum(np.append(starts[1:], sentences.ends[-1]), sentences.ends[owners])
    bounds = np.append(starts.searchsorted(sentences.starts), len(starts))
    return Pieces(Sentences(starts, ends, owners, bounds), ~np.isin(starts, cuts[kept & ~is_term]))


def inner_spaces(characters: Characters, sentences: Sentences, find: SpaceFinder) -> Ints:
    """The offsets of the spaces that are parts of words. A line's end is none, since a stored word has no break."""
    found = [places[list(find(text))] for text, places in _stretches(characters, sentences)]
    spaces = np.concatenate([np.empty(0, np.int64), *found])
    return spaces[characters.codes[spaces] == BLANK]


def _cuts(characters: Characters, sentences: Sentences, cut_words: WordCutter) -> tuple[Ints, Flags]:
    found = []
    for text, places in _stretches(characters, sentences):
        offsets = places.tolist()
        found += [(offsets[at], is_term) for at, is_term in cut_words(text)]
    cuts, is_term = np.array(found, np.int64).reshape(-1, 2).T
    return cuts, is_term != 0


def _stretches(characters: Characters, sentences: Sentences) -> Iterator[tuple[str, Ints]]:
    """Each sentence, or each part of a long one, as `_plain_text` gives it."""
    if not len(sentences.starts):
        return
    text, places = _plain_text(characters, sentences.starts[0], sentences.ends[-1])
    for first, last in pairwise([*places.searchsorted(sentences.starts).tolist(), len(places)]):
        for start in range(first, last, _LONGEST_READ):
            end = min(last, start + _LONGEST_READ)
            yield text[start:end], places[start:end]


def _plain_text(characters: Characters, start: int, end: int) -> tuple[str, Ints]:
    """The text as a dictionary spells it, and the offset of each of its characters."""
    places = start + np.flatnonzero(characters.kinds[start:end] != INVISIBLE)
    kinds = characters.kinds[places]
    source = characters.codes[places]
    # Folding simplifies Han characters, which a Japanese dictionary would not know again; and capitals mark names.
    is_unfolded = np.where(source < _FIRST_HAN, kinds == UPPER, kinds == HAN)
    codes = np.where(is_unfolded, source, characters.folded[places])
    codes[(kinds <= URL) | ((codes >= _SURROGATES[0]) & (codes <= _SURROGATES[1]))] = BLANK
    text = decode(codes)
    if unicodedata.is_normalized("NFC", text):
        return text, places
    bases = np.union1d([0], np.flatnonzero(kinds != VARIANT))
    clusters = (text[first:end] for first, end in pairwise([*bases.tolist(), len(text)]))
    return "".join(unicodedata.normalize("NFC", cluster)[0] for cluster in clusters), places[bases]


def _is_inside_word(characters: Characters, cuts: Ints) -> Flags:
    """A cutter knows only its own script, and would cut 5G and 12.8 apart."""
    kinds = characters.kinds
    before = kinds[cuts - 1]
    after = kinds[cuts]
    in_name = (before >= DIGIT) & (before <= UPPER) & (after >= DIGIT) & (after <= UPPER)
    before_point = (before == DIGIT) & (after == DOT) & (kinds[cuts + 1] == DIGIT)
    after_point = (before == DOT) & (after == DIGIT) & (kinds[cuts - 2] == DIGIT)
    return in_name | before_point | after_point | (after == VARIANT)
