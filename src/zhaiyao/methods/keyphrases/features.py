"""The features of every candidate of a section, for training and for use. Models name the ones that they take."""

import math
from enum import IntEnum, auto
from typing import NamedTuple

import numpy as np

from zhaiyao.jit import Ints, Singles, elementwise, helper, inline, kernel, unsigned
from zhaiyao.methods.keyphrases.candidates import find_candidates, find_runs
from zhaiyao.methods.keyphrases.context import (
    OPENING,
    WORD_FACTS,
    Context,
    Word,
    add,
    describe_words,
    topic_of,
)
from zhaiyao.methods.keyphrases.gaps import Gap
from zhaiyao.methods.keyphrases.lexicon import Entry, Lexicon, log_documents
from zhaiyao.methods.keyphrases.records import Records
from zhaiyao.methods.keyphrases.sides import Side, add_side
from zhaiyao.methods.keyphrases.words import IS_CAPITALISED, IS_HEADLINE
from zhaiyao.models.network import names

_EDGE_USAGE = 8  # columns of the usage of a phrase's first and last words


class Phrase(IntEnum):
    LOG_COUNT = 0
    IS_ONCE = auto()
    RELATIVE_COUNT = auto()
    FREE_COUNT = auto()  # occurrences with a mark or a stop word on both sides
    EARLINESS = auto()
    FIRST_PLACE = auto()
    LAST_PLACE = auto()
    NEARNESS_TO_START = auto()
    NEARNESS_TO_END = auto()
    IN_TITLE = auto()
    IN_FIRST_SENTENCE = auto()
    IN_LAST_SENTENCE = auto()
    IN_QUOTES = auto()
    IN_TITLE_MARKS = auto()
    IN_BRACKETS = auto()
    CAPITALS = auto()
    CAPITAL_IN_SENTENCE = auto()
    IS_ONE_WORD = auto()
    IS_TWO_WORDS = auto()
    WORDS = auto()
    LENGTH = auto()
    IS_TWO_CHARACTERS = auto()
    IS_THREE_CHARACTERS = auto()
    IS_FOUR_CHARACTERS = auto()
    LOG_DOCUMENTS = auto()
    TOTAL_WEIGHT = auto()
    MOST_WEIGHT = auto()
    LEAST_IDF = auto()
    LEAST_COUNT = auto()
    LEAST_COHESION = auto()
    SECTION_LENGTH = auto()
    SECTION_HAS_TITLE = auto()


FEATURES = (
    *names(Phrase),
    *names(Word, "mean_"),
    *names(Side, "left_"),
    *names(Side, "right_"),
    *(f"{edge}_usage_{k}" for edge in ("first", "last") for k in range(_EDGE_USAGE)),
)
_MEAN = len(Phrase)
_LEFT = _MEAN + len(Word)
_RIGHT = _LEFT + len(Side)
_USAGE = _RIGHT + len(Side)
_WIDTH = len(FEATURES)


class Section(NamedTuple):
    """A stretch of a document, as long as a news article at most."""

    words: Records
    entries: Singles  # a row for each word, from the lexicon
    topic: Singles
    candidates: Records
    occurrences: Ints
    x: Singles  # a row for each of FEATURES, and a column for each candidate


@kernel
def describe_section(words: Records, entries: Singles, lexicon: Lexicon) -> Section:
    runs = find_runs(words)
    candidates, occurrences = find_candidates(words, runs)
    topic = topic_of(words, entries)
    context = Context(words, entries, np.zeros((len(words), WORD_FACTS), np.float32), runs)
    describe_words(context, lexicon, topic)
    x = np.zeros((len(candidates), _WIDTH), np.float32)
    highest_count = 1
    for p in range(len(candidates)):
        highest_count = max(highest_count, candidates[p].count)
    for p, first in occurrences:
        _add_occurrence(context, int(first), candidates[p].width, candidates[p].count, x[p])
    for p in range(len(candidates)):
        _describe_phrase(context, candidates[p].first, candidates[p].width, candidates[p].count, x[p])
        x[p, Phrase.RELATIVE_COUNT] = candidates[p].count / highest_count
        if x[p, Phrase.LEAST_COHESION] > 0:
            x[p, Phrase.LOG_DOCUMENTS] = log_documents(lexicon, candidates[p].key)
    return Section(words, entries, topic, candidates, occurrences, transposed(x))


@helper
def transposed(x: Singles) -> Singles:
    """Several times as fast as Numba's own copy."""
    y = np.empty((x.shape[1], len(x)), np.float32)
    for k in range(unsigned(x.shape[1])):
        for p in elementwise(unsigned(len(x))):
            y[k, p] = x[p, k]
    return y


@inline
def _add_occurrence(context: Context, first: int, size: int, count: int, x: Singles) -> None:
    words = context.words
    last = first + size - 1
    is_free = add_side(context, first, size, -1, count, x[_LEFT:_RIGHT])
    is_free &= add_side(context, first, size, 1, count, x[_RIGHT:_USAGE])
    x[Phrase.FREE_COUNT] += is_free
    if x[Phrase.EARLINESS] == 0:
        x[Phrase.FIRST_PLACE] = first / len(words)
        x[Phrase.NEARNESS_TO_START] = 1 / math.sqrt(first + 4)
        x[Phrase.IN_TITLE] = words[first].traits & IS_HEADLINE != 0
        x[Phrase.IN_FIRST_SENTENCE] = words[first].sentence == words[0].sentence
    x[Phrase.IN_LAST_SENTENCE] = words[first].sentence == words[-1].sentence
    x[Phrase.EARLINESS] += OPENING / (OPENING + first)
    x[Phrase.LAST_PLACE] = last / len(words)
    x[Phrase.NEARNESS_TO_END] = 1 / math.sqrt(len(words) - last + 3)
    if words[first].before == words[last].after:
        x[Phrase.IN_QUOTES] += words[first].before == Gap.QUOTE
        x[Phrase.IN_TITLE_MARKS] += words[first].before == Gap.TITLE_MARK
        x[Phrase.IN_BRACKETS] += words[first].before == Gap.BRACKET
    for w in range(first, last + 1):
        if words[w].traits & IS_CAPITALISED:
            x[Phrase.CAPITALS] += 1 / (size * count)
            if w == first and words[w].before != Gap.SENTENCE:
                x[Phrase.CAPITAL_IN_SENTENCE] = 1


@inline
def _describe_phrase(context: Context, first: int, size: int, count: int, x: Singles) -> None:
    words, entries, facts, _ = context
    last = first + size - 1
    length = words[last].end - words[first].start
    x[Phrase.LOG_COUNT] = math.log(count) if count > 1 else 0
    x[Phrase.IS_ONCE] = count == 1
    for feature in (
        Phrase.FREE_COUNT,
        Phrase.EARLINESS,
        Phrase.IN_QUOTES,
        Phrase.IN_TITLE_MARKS,
        Phrase.IN_BRACKETS,
    ):
        x[feature] = math.sqrt(x[feature])
    x[Phrase.IS_ONE_WORD] = size == 1
    x[Phrase.IS_TWO_WORDS] = size == 2
    x[Phrase.WORDS] = math.sqrt(size)
    x[Phrase.LENGTH] = math.sqrt(length)
    x[Phrase.IS_TWO_CHARACTERS] = length == 2
    x[Phrase.IS_THREE_CHARACTERS] = length == 3
    x[Phrase.IS_FOUR_CHARACTERS] = length == 4
    x[Phrase.LOG_DOCUMENTS] = entries[first, Entry.LOG_DOCUMENTS] if size == 1 else 0
    x[Phrase.LEAST_IDF] = facts[first, Word.IDF]
    x[Phrase.LEAST_COUNT] = facts[first, Word.LOG_COUNT]
    x[Phrase.LEAST_COHESION] = facts[last, Word.COHESION] if size > 1 else 0
    x[Phrase.SECTION_LENGTH] = math.sqrt(len(words))
    x[Phrase.SECTION_HAS_TITLE] = facts[0, Word.IN_TITLE]
    for w in range(first, last + 1):
        add(facts[w], 1 / size, x[_MEAN:_LEFT])
        x[Phrase.TOTAL_WEIGHT] += facts[w, Word.WEIGHT]
        x[Phrase.MOST_WEIGHT] = max(x[Phrase.MOST_WEIGHT], facts[w, Word.WEIGHT])
        x[Phrase.LEAST_IDF] = min(x[Phrase.LEAST_IDF], facts[w, Word.IDF])
        x[Phrase.LEAST_COUNT] = min(x[Phrase.LEAST_COUNT], facts[w, Word.LOG_COUNT])
        if w > first:
            x[Phrase.LEAST_COHESION] = min(x[Phrase.LEAST_COHESION], facts[w, Word.COHESION])
    add(entries[first, Entry.USAGE :], 1.0, x[_USAGE : _USAGE + _EDGE_USAGE])
    add(entries[last, Entry.USAGE :], 1.0, x[_USAGE + _EDGE_USAGE :])
