"""Take the sentence of highest merit, again and again.

merit = expected hits that it adds × its value × its part's claim × its section's claim

Merits only fall as the summary grows, so a heap of old ones bounds them, and few are computed afresh.
"""

import heapq
from typing import NamedTuple

import numpy as np

from zhaiyao.jit import Floats, Ints, inline, kernel
from zhaiyao.methods.auto.long.forecast import Gains
from zhaiyao.methods.auto.long.shares import Quotas, claim
from zhaiyao.selection.budget import UNLIMITED, Budget, fits
from zhaiyao.selection.repeats import ANY_SIMILARITY, RepeatTest, highest_likeness, new_memory

# A sentence this near the best is taken. It bounds how often each is weighed, so time stays linear.
_NEAR_ENOUGH = 0.98
# These are taken only to meet a count of sentences: first what has no merit, then repeats.
RESERVE = 1e-12
_REPEAT = 1e-24


class Plan(NamedTuple):
    """Each array has an item for each sentence of the document."""

    document: int
    values: Floats  # of one hit, scaled so that the best sentence starts at a merit of 1
    floors: Floats  # the least merit; a sentence with none is never taken
    unigrams: Gains
    bigrams: Gains
    parts: Quotas
    sections: Quotas


class _Uses(NamedTuple):
    """What the next use of each n-gram adds, and how many sentences each part and section has given."""

    unigrams: Floats
    bigrams: Floats
    parts: Ints
    sections: Ints


@kernel
def choose(plan: Plan, budget: Budget, test: RepeatTest) -> Ints:
    """The sentences, numbered as in the batch, in the order in which they are taken."""
    first = test.sentences.bounds[plan.document]
    uses = _Uses(
        plan.unigrams.first_use.copy(),
        plan.bigrams.first_use.copy(),
        np.zeros(len(plan.parts.due), np.int64),
        np.zeros(len(plan.sections.due), np.int64),
    )
    memory = new_memory(test)
    heap = [(-_merit(plan, uses, n), n) for n in range(len(plan.floors)) if plan.floors[n] > 0]
    heapq.heapify(heap)
    taken = np.empty(len(heap), np.int64)
    count = spent = 0
    last = first
    while heap and count < budget.counts[plan.document]:
        _, n = heapq.heappop(heap)
        s = first + n
        if not fits(budget, spent, last, s):
            continue
        merit = _merit(plan, uses, n)
        rival = -heap[0][0] * _NEAR_ENOUGH if heap else 0.0
        # Copies have equal merits until one is taken, so the first look at the other comes soon after.
        if merit >= rival or memory.compared[s] == 0:
            highest_likeness(test, memory, s, taken[:count])
        if memory.highest[s] > max(test.rule.theta, ANY_SIMILARITY):
            continue
        if memory.highest[s] > test.rule.theta:
            merit *= _REPEAT
        merit *= 1 - test.rule.diversity * min(memory.highest[s], 1.0)
        if merit < rival:
            heapq.heappush(heap, (-merit, n))
        elif merit <= RESERVE and count and budget.limit < UNLIMITED:
            break  # a limit is a ceiling, so nothing is added only to fill it
        else:
            taken[count] = s
            count += 1
            spent += budget.costs[s]
            last = max(last, s)
            _use(plan, uses, n)
    return taken[:count]


@inline
def _merit(plan: Plan, uses: _Uses, n: int) -> float:
    hits = _hits(plan.unigrams, uses.unigrams, n) + _hits(plan.bigrams, uses.bigrams, n)
    claims = claim(plan.parts, uses.parts, n) * claim(plan.sections, uses.sections, n)
    return max(hits * plan.values[n] * claims, plan.floors[n])


@inline
def _hits(gains: Gains, next_use: Floats, n: int) -> float:
    rows, columns, _, _, _ = gains.matrix
    hits = 0.0
    for e in range(rows[n], rows[n + 1]):
        hits += next_use[columns[e]]
    return hits


@inline
def _use(plan: Plan, uses: _Uses, n: int) -> None:
    _use_ngrams(plan.unigrams, uses.unigrams, n)
    _use_ngrams(plan.bigrams, uses.bigrams, n)
    uses.parts[plan.parts.groups[n]] += 1
    uses.sections[plan.sections.groups[n]] += 1


@inline
def _use_ngrams(gains: Gains, next_use: Floats, n: int) -> None:
    rows, columns, counts, _, _ = gains.matrix
    for e in range(rows[n], rows[n + 1]):
        next_use[columns[e]] *= gains.decay[columns[e]] ** counts[e]
