"""Sentences cut into pieces by a language's own cutter, such as MeCab. No word runs from one piece into the next."""

import unicodedata
from collections.abc import Callable, Iterable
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
from zhaiyao.languages import Cut

_LONGEST_READ = 2000  # characters given to a cutter at once; MeCab fails on a very long sentence
_FIRST_HAN = 0x3000  # a Han character before this is a radical
_SURROGATES = (0xD800, 0xDFFF)


class Pieces(NamedTuple):
    spans: Sentences  # each piece as if it were a sentence; `bounds` has the first piece of each real one
    is_term: Flags  # for each piece: or else its words count as stop words


def cut_pieces(
    characters: Characters, sentences: Sentences, cut_words: Callable[[str], Iterable[Cut]], whole: Ints
) -> Pieces:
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


def _cuts(
    characters: Characters, sentences: Sentences, cut_words: Callable[[str], Iterable[Cut]]
) -> tuple[Ints, Flags]:
    text, places = _plain_text(characters, sentences.starts[0], sentences.ends[-1])
    found = []
    for first, end in pairwise([*places.searchsorted(sentences.starts).tolist(), len(places)]):
        for start in range(first, end, _LONGEST_READ):
            stretch = text[start : min(end, start + _LONGEST_READ)]
            found += [(start + offset, is_term) for offset, is_term in cut_words(stretch)]
    offsets, is_term = np.array(found, np.int64).reshape(-1, 2).T
    return places[offsets], is_term != 0


def _plain_text(characters: Characters, start: int, end: int) -> tuple[str, Ints]:
    """The text as a dictionary spells it, and the offset of each of its characters."""
    places = start + np.flatnonzero(characters.kinds[start:end] != INVISIBLE)
    kinds = characters.kinds[places]
    source = characters.codes[places]
    # Folding simplifies Han characters, which a Japanese dictionary would not know again.
    codes = np.where((kinds == HAN) & (source >= _FIRST_HAN), source, characters.folded[places])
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
