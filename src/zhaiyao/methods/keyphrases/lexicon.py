"""What a large corpus says about words and phrases. scripts/keyphrase_lexicon.py counts it."""

from collections.abc import Mapping
from enum import IntEnum, auto
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from zhaiyao.analysis.keys import Table, table_of, value_of
from zhaiyao.jit import Singles, helper, inline, signed
from zhaiyao.methods.keyphrases.words import Records
from zhaiyao.models.file import Part

USAGE_SIZE = 24
TOPIC_SIZE = 12
ALWAYS_CAPITALISED = 4.0
STEP = 0.25  # what is stored is a whole number of these
COUNT_BITS = 6  # of a slot of `Lexicon.phrases`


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
    rows: Table  # of words and affixes. Row 0 serves those that are missing
    entries: NDArray[np.int8]
    # A small table, which stays in the processor's cache. The low bits of a phrase's key pick its slot, which
    # has `phrase_check` of the key above the log of its count of documents. A clash keeps the commoner phrase.
    phrases: NDArray[np.uint16]


def lexicon_arrays(part: Part) -> dict[str, NDArray[Any]]:
    words = part.array("words", np.uint32)
    phrases = part.array("phrases", np.uint16)
    if not len(phrases):
        raise part.model.damaged()
    entries = part.array("entries", np.int8, (len(words) + 1, ENTRY_SIZE))
    return {"words": words, "entries": entries, "phrases": phrases}


def lexicon_from(arrays: Mapping[str, NDArray[Any]]) -> Lexicon:
    rows = table_of(arrays["words"].astype(np.int64), np.arange(1, len(arrays["words"]) + 1))
    return Lexicon(rows, np.ascontiguousarray(arrays["entries"]), arrays["phrases"])


@inline
def short_key(key: int) -> int:
    """A lexicon keeps 32 bits of a word's key, to make its file smaller."""
    return key & 0x7FFFFFFF | 0x80000000


@inline
def phrase_check(key: int) -> int:
    return key >> 32 & 0xFFFF >> COUNT_BITS


@inline
def log_documents(lexicon: Lexicon, phrase: int) -> float:
    """0 for a phrase that is not listed."""
    slot = signed(lexicon.phrases[phrase & len(lexicon.phrases) - 1])
    return STEP * (slot & (1 << COUNT_BITS) - 1) if slot >> COUNT_BITS == phrase_check(phrase) else 0.0


@helper
def entries_of(lexicon: Lexicon, words: Records) -> Singles:
    """A row for each word. An unknown word takes the mean of its prefix's and its suffix's."""
    entries = np.empty((len(words), ENTRY_SIZE), np.float32)
    for w in range(len(words)):
        row = value_of(lexicon.rows, short_key(words[w].key))
        left = row or value_of(lexicon.rows, short_key(words[w].prefix))
        right = row or value_of(lexicon.rows, short_key(words[w].suffix))
        for k in range(ENTRY_SIZE):
            total = np.float32(lexicon.entries[left, k]) + np.float32(lexicon.entries[right, k])
            entries[w, k] = total * np.float32(STEP / 2)
    return entries
