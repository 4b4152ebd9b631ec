"""`auto`'s selector. Each round takes the best set from a window of the likeliest sentences that are left."""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.cues import IN_QUOTATION, NEEDS_NEXT, NEEDS_PREVIOUS
from zhaiyao.analysis.excerpts import Excerpts, whole
from zhaiyao.analysis.layout import Role
from zhaiyao.analysis.similarity import Measure, vectors
from zhaiyao.jit import Flags, Floats, Ints, inline, kernel
from zhaiyao.methods.auto.forecast import MOST_AT_ONCE, WINDOW, Candidates, Expected, Forecast
from zhaiyao.methods.auto.sets import Progress, Window, best_set, expect_hits, new_window
from zhaiyao.methods.auto.weights import Constants, read_weights
from zhaiyao.selection.budget import Budget, fits, without_roles_after
from zhaiyao.selection.repeats import (
    IDENTICAL,
    Facts,
    Memory,
    RepeatTest,
    compare,
    highest_likeness,
    new_memory,
    redundancy_asked,
    repeat_test,
    rule_for,
    with_theta,
)
from zhaiyao.task import Task

MEASURES: dict[str | None, Measure] = {"cosine": "cosine", "mmr": "cosine", "jaccard": "jaccard"}
_NEEDS_BEFORE = NEEDS_PREVIOUS | IN_QUOTATION


class _Problem(NamedTuple):
    candidates: Candidates
    unigrams: Expected  # a chance becomes zero once the summary has that n-gram
    bigrams: Expected
    budget: Budget
    test: RepeatTest


class _State(NamedTuple):
    chosen: Flags
    taken: Ints  # the sentences chosen from this document, in that order
    stuck: Ints  # work space for the members of a window
    window: Window
    memory: Memory
    holders: Ints


def cover(task: Task, forecast: Forecast, budget: Budget) -> Excerpts:
    constants = task.resources.load(read_weights).constants
    redundancy = redundancy_asked(task.options)
    compared = task.embeddings or vectors(forecast.bigrams.matrix, MEASURES.get(redundancy, "containment"))
    thetas = np.array([rule_for(task, own.theta, redundancy).theta for own in constants])
    unigrams = forecast.unigrams._replace(chances=forecast.unigrams.chances.copy())
    bigrams = forecast.bigrams._replace(chances=forecast.bigrams.chances.copy())
    test = repeat_test(task, rule_for(task, redundancy=redundancy), compared, Facts.CONFLICTING)
    problem = _Problem(
        forecast.candidates, unigrams, bigrams, without_roles_after(Role.ITEM, budget, task), test
    )
    return whole(task.batch.sentences, _choose(problem, constants, thetas).nonzero()[0])


@kernel
def _choose(problem: _Problem, constants: tuple[Constants, ...], thetas: Floats) -> Flags:
    candidates, unigrams, bigrams, budget, test = problem
    count = len(candidates.order)
    holders = np.zeros(max(len(unigrams.chances), len(bigrams.chances)), np.int64)
    state = _State(
        np.zeros(count, np.bool_),
        np.empty(count, np.int64),
        np.empty(WINDOW, np.int64),
        new_window(),
        new_memory(test),
        holders,
    )
    for d in range(len(candidates.languages)):
        language = candidates.languages[d]
        own = _Problem(candidates, unigrams, bigrams, budget, with_theta(test, thetas[language]))
        _choose_from_document(own, constants[language], state, d)
    return state.chosen


@inline
def _choose_from_document(problem: _Problem, k: Constants, state: _State, d: int) -> None:
    """If no set of a window is worth adding, its members mostly lack a neighbour that they need.

    Each is then tried with its neighbours, and the window is filled afresh.
    """
    bounds = problem.test.sentences.bounds
    members = state.window.members
    so_far = Progress(d, 0, 0, bounds[d])
    size = 0
    place = bounds[d]  # in the order of candidates
    while so_far.taken < problem.budget.counts[d]:
        left_over = size
        size = 0
        for n in range(left_over):
            size = _offer(problem, state, so_far, size, members[n])
        while size < WINDOW and place < bounds[d + 1]:
            size = _offer(problem, state, so_far, size, problem.candidates.order[place])
            place += 1
        if size == 0:
            break
        taken_before = so_far.taken
        so_far = _take_best_set(problem, k, state, so_far, size)
        if so_far.taken == taken_before:
            for n in range(size):
                state.stuck[n] = members[n]
            for s in state.stuck[:size]:
                so_far = _take_best_set(
                    problem, k, state, so_far, _offer_with_neighbours(problem, state, so_far, s)
                )
            size = 0


@inline
def _offer(problem: _Problem, state: _State, so_far: Progress, size: int, s: int) -> int:
    """Add a sentence to the window's `size` members if it can be taken. Returns their new count."""
    test = problem.test
    if state.chosen[s] or not fits(problem.budget, so_far.spent, so_far.last, s):
        return size
    if highest_likeness(test, state.memory, s, state.taken[: so_far.taken]) == IDENTICAL > test.rule.theta:
        return size
    window = state.window
    compare(test, state.memory, s, window.members[:size])
    for other in range(size):
        if state.memory.likenesses[other] == IDENTICAL > test.rule.theta:
            return size
        window.penalties[size, other] = state.memory.likenesses[other]
    window.members[size] = s
    return size + 1


@inline
def _offer_with_neighbours(problem: _Problem, state: _State, so_far: Progress, s: int) -> int:
    """Fill the window with a sentence, the neighbours that it needs, and those that they need."""
    cues = problem.candidates.cues
    bounds = problem.test.sentences.bounds
    first = last = s
    while last - first + 1 < MOST_AT_ONCE:
        if first > bounds[so_far.document] and cues[first] & _NEEDS_BEFORE and not state.chosen[first - 1]:
            first -= 1
        elif (
            last + 1 < bounds[so_far.document + 1] and cues[last] & NEEDS_NEXT and not state.chosen[last + 1]
        ):
            last += 1
        else:
            break
    size = 0
    for neighbour in range(first, last + 1):
        size = _offer(problem, state, so_far, size, neighbour)
    return size


@inline
def _take_best_set(problem: _Problem, k: Constants, state: _State, so_far: Progress, size: int) -> Progress:
    candidates, unigrams, bigrams, budget, _ = problem
    window = state.window
    members = window.members[:size]
    expect_hits(unigrams, members, k.second_use, state.holders, window.hits[0])
    expect_hits(bigrams, members, 0.0, state.holders, window.hits[1])
    for n in range(size):
        window.needs[n] = _needs(problem, state.chosen, so_far.document, members, members[n])
        _weigh_repeats(problem, k, state, n)
    d, taken, spent, last = so_far
    best = best_set(
        candidates, k, window, size, min(budget.counts[d] - taken, size, MOST_AT_ONCE), budget, so_far
    )
    for n in range(size):
        if best >> n & 1:
            s = members[n]
            state.chosen[s] = True
            state.taken[taken] = s
            taken += 1
            spent += budget.costs[s]
            last = max(last, s)
            _mark_covered(unigrams, s)
            _mark_covered(bigrams, s)
    return Progress(d, taken, spent, last)


@inline
def _needs(problem: _Problem, chosen: Flags, d: int, members: Ints, s: int) -> int:
    """The set of neighbours that a sentence needs. One that is not a member is the bit that no set has."""
    bounds = problem.test.sentences.bounds
    needs = 0
    for neighbour in range(max(s - 1, bounds[d]), min(s + 2, bounds[d + 1])):
        cue = _NEEDS_BEFORE if neighbour < s else NEEDS_NEXT
        if neighbour != s and problem.candidates.cues[s] & cue and not chosen[neighbour]:
            n = 0
            while n < len(members) and members[n] != neighbour:
                n += 1
            needs |= 1 << n
    return needs


@inline
def _weigh_repeats(problem: _Problem, k: Constants, state: _State, n: int) -> None:
    """Turn a member's likenesses, to the summary so far and to the earlier members, into penalties."""
    window = state.window
    s = window.members[n]
    window.bonuses[n] = problem.candidates.bonuses[s] - _penalty(problem.test, k, state.memory.highest[s])
    window.overlaps[n] = 0
    for other in range(n):
        window.penalties[n, other] = _penalty(problem.test, k, window.penalties[n, other])
        if window.penalties[n, other] > 0:
            window.overlaps[n] |= 1 << other


@inline
def _penalty(test: RepeatTest, k: Constants, likeness: float) -> float:
    return k.repeat_penalty if likeness > test.rule.theta else test.rule.diversity * likeness


@inline
def _mark_covered(ngrams: Expected, s: int) -> None:
    rows, columns, _, _, _ = ngrams.matrix
    for e in range(rows[s], rows[s + 1]):
        ngrams.chances[columns[e]] = 0
