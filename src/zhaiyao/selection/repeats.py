"""The one test for repeats: a sentence repeats another if their likeness is over θ.

Likeness is a similarity, but IDENTICAL for sentences that have the same words and signs in the same order.
Where the test goes by facts, sentences that state different ones are never more alike than θ.
"""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.characters import DIGIT, HAN, INVISIBLE, SYMBOL, Characters
from zhaiyao.analysis.facts import Wording, no_wording, states_other_fact, wording_of
from zhaiyao.analysis.similarity import Vectors, compares_sets, similarity
from zhaiyao.analysis.splitting import Sentences
from zhaiyao.jit import Bytes, Floats, Ints, helper, inline, unsigned
from zhaiyao.options import Options, Redundancy
from zhaiyao.task import Task

ANY_SIMILARITY = 2.0  # a θ that only identical sentences are over
IDENTICAL = 3.0
OFF = 4.0  # a θ that nothing is over

# Like sentences score alike, so they are near each other in a ranking. Looking no further than this for a
# repeat keeps a long summary of a long document linear.
NEAR = 256

_THETAS = {"cosine": 0.7, "jaccard": 0.8, "mmr": ANY_SIMILARITY, "off": OFF}
_EMBEDDING_THETA = 0.85
_DIVERSITY = 0.3


class Facts(IntEnum):
    """Which differences of fact keep a like sentence from being a repeat."""

    NONE = 0
    CONFLICTING = 1
    CONFLICTING_OR_ADDED = 2


class Rule(NamedTuple):
    theta: float
    diversity: float = 0.0  # MMR's 1 − λ


class RepeatTest(NamedTuple):
    rule: Rule
    vectors: Vectors
    characters: Characters
    sentences: Sentences
    facts: int
    wording: Wording


class Memory(NamedTuple):
    """What a selector's kernel has found out so far."""

    highest: Floats  # each sentence's highest likeness to a chosen one
    compared: Ints  # how many of the chosen sentences each has been compared with so far
    dense: Floats  # work space, all zeros between uses
    likenesses: Floats  # work space


def redundancy_asked(options: Options) -> Redundancy | None:
    return options.redundancy or (None if options.diversity is None else "mmr")


def rule_for(task: Task, usual_theta: float | None = None, redundancy: Redundancy | None = None) -> Rule:
    return rule_from(task.options, task.resources.embedder is not None, usual_theta, redundancy)


def rule_from(
    options: Options, has_embedder: bool, usual_theta: float | None, redundancy: Redundancy | None
) -> Rule:
    """A kind of redundancy has a θ of its own; `usual_theta` serves where there is none."""
    theta = _THETAS[redundancy] if redundancy else usual_theta or 0.0
    if has_embedder:
        theta = max(theta, _EMBEDDING_THETA)
    diversity = _DIVERSITY if options.diversity is None else options.diversity
    return Rule(theta if options.theta is None else options.theta, diversity if redundancy == "mmr" else 0.0)


def repeat_test(task: Task, rule: Rule, vectors: Vectors, facts: Facts) -> RepeatTest:
    batch = task.batch
    wording = wording_of(batch) if facts else no_wording()
    return RepeatTest(rule, vectors, batch.characters, batch.sentences, facts.value, wording)


@helper
def new_memory(test: RepeatTest) -> Memory:
    count = len(test.sentences.starts)
    dense = np.zeros(test.vectors.matrix.column_bounds[-1])
    return Memory(np.zeros(count), np.zeros(count, np.int64), dense, np.empty(NEAR))


@inline
def highest_likeness(test: RepeatTest, memory: Memory, s: int, chosen: Ints) -> float:
    """Of sentence s to any that has been chosen from its document. The list only grows, so none is compared twice."""
    new = chosen[max(memory.compared[s], len(chosen) - NEAR) :]
    if len(new) and test.rule.theta < OFF:
        compare(test, memory, s, new)
        for k in range(len(new)):
            memory.highest[s] = max(memory.highest[s], memory.likenesses[k])
        memory.compared[s] = len(chosen)
    return memory.highest[s]


@inline
def compare(test: RepeatTest, memory: Memory, s: int, others: Ints) -> None:
    """Put the likeness of s to each of the others in `memory.likenesses`."""
    _similarities(test.vectors, s, others, memory.dense, memory.likenesses)
    for k, other in enumerate(others):
        likeness = IDENTICAL if _have_same_words(test, s, other) else memory.likenesses[k]
        if likeness > test.rule.theta and _states_other_fact(test, s, other):
            likeness = min(test.rule.theta, 1.0)
        memory.likenesses[k] = likeness


@inline
def is_copy(test: RepeatTest, s: int, other: int) -> bool:
    """Whether the test finds s IDENTICAL to the other, and minds that. It is quicker than `compare`."""
    return (
        test.rule.theta < IDENTICAL
        and _have_same_words(test, s, other)
        and not _states_other_fact(test, s, other)
    )


@inline
def _states_other_fact(test: RepeatTest, s: int, other: int) -> bool:
    or_adds_one = test.facts == Facts.CONFLICTING_OR_ADDED
    return test.facts != Facts.NONE and states_other_fact(
        test.characters, test.wording, s, other, or_adds_one
    )


@inline
def _similarities(vectors: Vectors, s: int, others: Ints, dense: Floats, out: Floats) -> None:
    rows, columns, values, _, _ = vectors.matrix
    as_sets = compares_sets(vectors.measure)
    for e in range(unsigned(rows[s]), unsigned(rows[s + 1])):
        dense[unsigned(columns[e])] = 1.0 if as_sets else values[e]
    for k in range(len(others)):
        dot = 0.0
        for e in range(unsigned(rows[others[k]]), unsigned(rows[others[k] + 1])):
            dot += (1.0 if as_sets else values[e]) * dense[unsigned(columns[e])]
        out[k] = max(0.0, similarity(vectors.measure, dot, vectors.sizes[s], vectors.sizes[others[k]]))
    for e in range(unsigned(rows[s]), unsigned(rows[s + 1])):
        dense[unsigned(columns[e])] = 0.0


@inline
def _have_same_words(test: RepeatTest, s: int, other: int) -> bool:
    """Most pairs differ in their first letter, and LLVM copies so short a test into its callers."""
    _, folded, kinds, _ = test.characters
    i = test.sentences.starts[s]
    j = test.sentences.starts[other]
    if (kinds[i] >= HAN) & (kinds[j] >= HAN) & (folded[i] != folded[j]):
        return False
    return _agree_throughout(test.characters, test.sentences, s, other)


@inline
def _agree_throughout(characters: Characters, sentences: Sentences, s: int, other: int) -> bool:
    _, folded, kinds, _ = characters
    starts, ends, _, _ = sentences
    i = _next_that_counts(kinds, starts[s], ends[s])
    j = _next_that_counts(kinds, starts[other], ends[other])
    while i < ends[s] and j < ends[other] and folded[i] == folded[j]:
        i = _next_that_counts(kinds, i + 1, ends[s])
        j = _next_that_counts(kinds, j + 1, ends[other])
    return i == ends[s] and j == ends[other]


@inline
def _next_that_counts(kinds: Bytes, i: int, end: int) -> int:
    """Letters, digits and symbols do, and so does what stands between two digits."""
    while i < end and kinds[i] < HAN and kinds[i] != SYMBOL:
        if kinds[i] != INVISIBLE and kinds[i - 1] == kinds[i + 1] == DIGIT:
            break
        i += 1
    return i
