"""What a large corpus says about words and phrases. scripts/keyphrase_lexicon.py counts it."""

from enum import IntEnum, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from zhaiyao.jit import Ints, Singles, elementwise, inline, kernel, signed
from zhaiyao.methods.keyphrases.records import Records
from zhaiyao.models.file import Part

USAGE_SIZE = 24
TOPIC_SIZE = 12
ALWAYS_CAPITALISED = 4.0
STEP = 0.25  # what is stored is a whole number of these
COUNT_BITS = 6  # of a slot of `Lexicon.phrases`
_LEAPS = 4  # of a search, after which it is a step or two from its key


class Entry(IntEnum):
    """The columns of a word's entry. All but the first two are standardised."""

    LOG_DOCUMENTS = 0  # that have the word
    CAPITAL_RATE = auto()  # in mid-sentence, from 0 to ALWAYS_CAPITALISED
    BURSTINESS = auto()  # how often it recurs in a document that has it
    HEADLINE_RATE = auto()  # how often a document that has it has it in its title or summary
    FOREIGNNESS = auto()  # how much its characters are used to spell foreign names
    USAGE = 5  # a vector, from its neighbours, which stands in for its part of speech
    TOPIC = USAGE + USAGE_SIZE  # a vector, from the documents that have it


ENTRY_SIZE = Entry.TOPIC + TOPIC_SIZE


class Lexicon(NamedTuple):
    words: NDArray[np.uint32]  # the short keys of words and affixes, sorted
    entries: NDArray[np.int8]  # a row for each. The first, whose key is 0, serves those that are missing
    # A small table, which stays in the processor's cache. The low bits of a phrase's key pick its slot, which
    # has `phrase_check` of the key above the log of its count of documents. A clash keeps the commoner phrase.
    phrases: NDArray[np.uint16]


def read_lexicon(part: Part) -> Lexicon:
    words = part.array("words", np.uint32)
    phrases = part.array("phrases", np.uint16)
    if not len(words) or not len(phrases):
        raise part.model.damaged()
    return Lexicon(words, part.array("entries", np.int8, (len(words), ENTRY_SIZE)), phrases)


def short_keys(keys: Ints) -> NDArray[np.uint32]:
    """A lexicon keeps 32 bits of a word's key, to make its file smaller."""
    return keys.astype(np.uint32)


@inline
def phrase_check(key: int) -> int:
    return key >> 32 & 0xFFFF >> COUNT_BITS


@inline
def log_documents(lexicon: Lexicon, phrase: int) -> float:
    """0 for a phrase that is not listed."""
    slot = signed(lexicon.phrases[phrase & len(lexicon.phrases) - 1])
    return STEP * (slot & (1 << COUNT_BITS) - 1) if slot >> COUNT_BITS == phrase_check(phrase) else 0.0


@kernel
def entries_of(lexicon: Lexicon, words: Records) -> Singles:
    """A row for each word. An unknown word takes the mean of its prefix's and its suffix's."""
    entries = np.empty((len(words), ENTRY_SIZE), np.float32)
    for w in range(len(words)):
        row = _row(lexicon.words, words[w].key)
        first = row if row else _row(lexicon.words, words[w].prefix)
        second = row if row else _row(lexicon.words, words[w].suffix)
        for k in elementwise(ENTRY_SIZE):
            total = np.float32(lexicon.entries[first, k]) + np.float32(lexicon.entries[second, k])
            entries[w, k] = total * np.float32(STEP / 2)
    return entries


@inline
def _row(listed: NDArray[np.uint32], key: int) -> int:
    """Or 0. Keys are spread evenly, so their difference tells how far to go, and no hash table need be built."""
    wanted = signed(key) & 0xFFFFFFFF
    last = len(listed) - 1
    row = 0
    for _ in range(_LEAPS):
        row = min(max(row + ((wanted - signed(listed[row])) * last >> 32), 0), last)
    while row < last and listed[row] < wanted:
        row += 1
    while row > 0 and listed[row - 1] >= wanted:
        row -= 1
    return row if listed[row] == wanted else 0
