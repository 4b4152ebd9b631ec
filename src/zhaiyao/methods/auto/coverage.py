"""`auto`'s selector. Each round takes the best set from a window of the likeliest sentences that are left."""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.layout import Role
from zhaiyao.jit import Flags, Ints, inline, kernel
from zhaiyao.jit.held import Held
from zhaiyao.methods.auto.expectation import Expected
from zhaiyao.methods.auto.forecast import ArticleRanking, Forecast
from zhaiyao.methods.auto.news.references import NONE
from zhaiyao.methods.auto.problem import Policy, Problem, policy_for, problem_of, repeat_penalty
from zhaiyao.methods.auto.sets import Progress, Window, best_set, expect_hits, length_penalty_for, new_window
from zhaiyao.methods.auto.setup import MOST_AT_ONCE, WINDOW
from zhaiyao.methods.auto.weights import Constants, like_report
from zhaiyao.selection.budget import Budget, barring_roles, fits
from zhaiyao.selection.repeats import (
    IDENTICAL,
    Memory,
    RepeatTest,
    compare,
    highest_likeness,
    is_copy,
    new_memory,
)
from zhaiyao.task import Task


class _State(NamedTuple):
    chosen: Flags
    taken: Ints  # the sentences chosen from this document, in that order
    stuck: Ints  # work space for the members of a window
    window: Window
    memory: Memory
    holders: Ints
    forgives_doubts: bool


def cover(task: Task, ranking: ArticleRanking, budget: Budget, forgives_doubts: bool = False) -> Ints:
    """The chosen sentences. They are prose, except in a document that has none.

    With `forgives_doubts`, a doubt whether a sentence is furniture only puts it later in line.
    """
    return choose(ranking.forecast, policy_for(task, ranking), budget, forgives_doubts)


@kernel
def choose(forecast: Held[Forecast], policy: Held[Policy], budget: Budget, forgives_doubts: bool) -> Ints:
    candidates, unigrams, bigrams, _, sentences, _ = forecast.value
    prose = barring_roles(budget, candidates.roles, sentences.bounds, Role.ITEM.value)
    problem = problem_of(forecast.value, policy.value, prose)
    count = len(candidates.order)
    state = _State(
        np.zeros(count, np.bool_),
        np.empty(count, np.int64),
        np.empty(WINDOW, np.int64),
        new_window(),
        new_memory(problem.test),
        np.zeros(max(len(unigrams.chances), len(bigrams.chances)), np.int64),
        forgives_doubts,
    )
    constants = policy.value.constants
    for d in range(len(candidates.languages)):
        _choose_from_document(problem, constants[candidates.languages[d]], state, d)
    return np.nonzero(state.chosen)[0]


@inline
def _choose_from_document(problem: Problem, k: Constants, state: _State, d: int) -> None:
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
def _offer(problem: Problem, state: _State, so_far: Progress, size: int, s: int) -> int:
    """Add a sentence to the window's `size` members if it can be taken. Returns their new count."""
    test = problem.test
    if state.chosen[s] or not fits(problem.budget, so_far.spent, so_far.last, s):
        return size
    if highest_likeness(test, state.memory, s, state.taken[: so_far.taken]) == IDENTICAL > test.rule.theta:
        return size
    members = state.window.members
    for other in members[:size]:
        if is_copy(test, s, other):
            return size
    members[size] = s
    return size + 1


@inline
def _offer_with_neighbours(problem: Problem, state: _State, so_far: Progress, s: int) -> int:
    """Fill the window with a sentence, the neighbours that it needs, and those that they need."""
    members = state.window.members
    size = _offer(problem, state, so_far, 0, s)
    n = 0
    while n < size:
        for needed in problem.candidates.needs[members[n]]:
            if needed != NONE and size < MOST_AT_ONCE and _place_among(members[:size], needed) == size:
                size = _offer(problem, state, so_far, size, needed)
        n += 1
    return size


@inline
def _take_best_set(problem: Problem, k: Constants, state: _State, so_far: Progress, size: int) -> Progress:
    candidates, unigrams, bigrams, budget, test = problem
    window = state.window
    members = window.members[:size]
    expect_hits(unigrams, bigrams, k, members, state.holders, window.hits)
    length_penalty = length_penalty_for(k, budget.counts[so_far.document])
    bounds = test.sentences.bounds[so_far.document :]
    lead_penalty = 0.0 if so_far.taken else k.lead_penalty * like_report(k, bounds[1] - bounds[0]) ** 2
    for n in range(size):
        window.needs[n] = _needs(candidates.needs[members[n]], state.chosen, members)
        s = members[n]
        window.dangling[n] = k.dangling_penalty * candidates.reliances[s]
        window.as_first[n] = lead_penalty * candidates.needs_lead[s]
        refund = candidates.doubts[s] * state.forgives_doubts
        bonus = candidates.bonuses[s] + refund - repeat_penalty(test, k, state.memory.highest[s])
        window.bonuses[n] = bonus / length_penalty if bonus > 0 else bonus
        window.lengths[n] = candidates.token_bounds[s + 1] - candidates.token_bounds[s]
        window.cues[n] = candidates.cues[s]
        window.compared[n] = window.overlaps[n] = 0
    d, taken, spent, last = so_far
    most = min(budget.counts[d] - taken, size, MOST_AT_ONCE)
    while True:
        best = best_set(candidates, k, window, size, most, budget, so_far)
        if not _finds_overlap(test, k, state, best):
            break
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
def _needs(needed: Ints, chosen: Flags, members: Ints) -> int:
    """The set of the needed sentences that are not yet chosen. One that is no member is the bit that no set has."""
    needs = 0
    for s in needed:
        if s != NONE and not chosen[s]:
            needs |= 1 << _place_among(members, s)
    return needs


@inline
def _place_among(members: Ints, s: int) -> int:
    """Their count, if it is none of them."""
    n = 0
    while n < len(members) and members[n] != s:
        n += 1
    return n


@inline
def _finds_overlap(test: RepeatTest, k: Constants, state: _State, bits: int) -> bool:
    """Compare the pairs of a set that have not been compared, and say whether any must pay a penalty.

    Penalties only lower a merit, so the pairs of a set that is not the best need never be compared.
    """
    members, _, _, _, _, _, _, compared, overlaps, penalties, _ = state.window
    is_found = False
    for n in range(WINDOW):
        for other in range(n if bits >> n & 1 else 0):
            if (bits & ~compared[n]) >> other & 1:
                compare(test, state.memory, members[n], members[other : other + 1])
                compared[n] |= 1 << other
                penalties[n, other] = repeat_penalty(test, k, state.memory.likenesses[0])
                if penalties[n, other] > 0:
                    overlaps[n] |= 1 << other
                    is_found = True
    return is_found


@inline
def _mark_covered(ngrams: Expected, s: int) -> None:
    rows, columns, _, _, _ = ngrams.matrix
    for e in range(rows[s], rows[s + 1]):
        ngrams.chances[columns[e]] = 0
