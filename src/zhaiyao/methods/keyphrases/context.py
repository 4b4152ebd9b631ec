"""What a section and the lexicon say of each of its words."""

import math
from enum import IntEnum, auto
from typing import NamedTuple

import numpy as np

from zhaiyao.jit import Singles, elementwise, helper, inline
from zhaiyao.methods.keyphrases.candidates import Runs
from zhaiyao.methods.keyphrases.gaps import Gap
from zhaiyao.methods.keyphrases.lexicon import TOPIC_SIZE, Entry, Lexicon, log_documents
from zhaiyao.methods.keyphrases.records import Records
from zhaiyao.methods.keyphrases.words import IS_ALL_CAPITALS, IS_HAN, IS_HEADLINE, IS_NUMBER, IS_STOP

_LOG_CORPUS = 10.0  # about the log of the count of a lexicon's documents
OPENING = 20  # words
_ECHO_SLOTS = 1024


class Word(IntEnum):
    """A candidate has the mean of each over its words."""

    LOG_COUNT = 0
    LOG_PLACE = auto()  # of its first use
    IDF = auto()
    WEIGHT = auto()  # TF-IDF, as a share of the highest
    TOPICALITY = auto()  # how near its topic is to the section's
    BURSTINESS = auto()
    HEADLINE_RATE = auto()
    IN_TITLE = auto()
    IN_OPENING = auto()
    IN_FIRST_SENTENCE = auto()
    IN_LAST_SENTENCE = auto()
    ECHOES = auto()  # how often its characters recur, in any word
    IS_STOP = auto()
    IS_NUMBER = auto()
    IS_HAN = auto()
    IS_SINGLE = auto()
    IS_ALL_CAPITALS = auto()
    IS_BONDED = auto()
    COHESION = auto()  # with the word before, in the lexicon's corpus


WORD_FACTS = len(Word)


class Context(NamedTuple):
    words: Records
    entries: Singles
    facts: Singles  # a row for each word, and a column for each `Word`
    runs: Runs


@inline
def add(vector: Singles, weight: float, total: Singles) -> None:
    """total += weight × as much of the vector as it has room for."""
    for k in elementwise(len(total)):
        total[k] += np.float32(weight) * vector[k]


@helper
def topic_of(words: Records, entries: Singles) -> Singles:
    """The direction of the sum of the words' topics."""
    topic = np.zeros(TOPIC_SIZE, np.float32)
    for w in range(len(words)):
        if not words[w].traits & IS_STOP:
            add(entries[w, Entry.TOPIC :], 1.0, topic)
    length = 1e-6
    for k in range(TOPIC_SIZE):
        length += topic[k] ** 2
    for k in range(TOPIC_SIZE):
        topic[k] /= math.sqrt(length)
    return topic


@helper
def describe_words(context: Context, lexicon: Lexicon, topic: Singles) -> None:
    words, entries, facts, runs = context
    firsts = np.full(len(runs.keys), -1)
    lasts = np.empty(len(runs.keys), np.int64)
    echoes = np.zeros(_ECHO_SLOTS, np.int64)
    for w in range(len(words)):
        echoes[words[w].prefix % _ECHO_SLOTS] += 1
        echoes[words[w].suffix % _ECHO_SLOTS] += 1
        number = runs.numbers[1, w]
        lasts[number] = w
        if firsts[number] < 0:
            firsts[number] = w
    highest_weight = 1e-6
    for w in range(len(words)):
        traits = words[w].traits
        number = runs.numbers[1, w]
        fact = facts[w]
        fact[Word.LOG_PLACE] = math.log(firsts[number] + 3)
        fact[Word.IN_TITLE] = words[firsts[number]].traits & IS_HEADLINE != 0
        fact[Word.IN_OPENING] = firsts[number] < OPENING
        fact[Word.IN_FIRST_SENTENCE] = words[firsts[number]].sentence == words[0].sentence
        fact[Word.IN_LAST_SENTENCE] = words[lasts[number]].sentence == words[-1].sentence
        fact[Word.ECHOES] = math.log(
            echoes[words[w].prefix % _ECHO_SLOTS] * echoes[words[w].suffix % _ECHO_SLOTS]
        )
        fact[Word.IS_STOP] = traits & IS_STOP != 0
        fact[Word.IS_NUMBER] = traits & IS_NUMBER != 0
        fact[Word.IS_HAN] = traits & IS_HAN != 0
        fact[Word.IS_SINGLE] = words[w].end - words[w].start == 1
        fact[Word.IS_ALL_CAPITALS] = traits & IS_ALL_CAPITALS != 0
        fact[Word.IS_BONDED] = words[w].before == Gap.BOND
        if not traits & IS_STOP:
            fact[Word.LOG_COUNT] = math.log(runs.counts[number])
            fact[Word.IDF] = _LOG_CORPUS - entries[w, Entry.LOG_DOCUMENTS]
            fact[Word.WEIGHT] = (0.7 + fact[Word.LOG_COUNT]) * fact[Word.IDF]
            highest_weight = max(highest_weight, fact[Word.WEIGHT])
        pair = runs.numbers[2, w - 1]
        together = log_documents(lexicon, runs.keys[pair]) if pair else 0.0
        if together:
            rarer = min(entries[w, Entry.LOG_DOCUMENTS], entries[w - 1, Entry.LOG_DOCUMENTS])
            fact[Word.COHESION] = max(_LOG_CORPUS / 2 + together - rarer, 0)
    for w in elementwise(len(words)):
        facts[w, Word.WEIGHT] /= highest_weight
        facts[w, Word.BURSTINESS] = entries[w, Entry.BURSTINESS]
        facts[w, Word.HEADLINE_RATE] = entries[w, Entry.HEADLINE_RATE]
        for k in range(TOPIC_SIZE):
            facts[w, Word.TOPICALITY] += topic[k] * entries[w, Entry.TOPIC + k]
