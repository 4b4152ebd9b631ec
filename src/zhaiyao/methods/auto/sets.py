"""Among a few sentences, the set with the highest expected ROUGE that reads well.

Each n-gram has a chance of being in the reference. A set's expected hits are the summed chance of the
n-grams that it covers, so saying a thing twice gains little. With ten sentences, one pass over the 1,024
subsets gives that sum for them all.
"""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.cues import DATED
from zhaiyao.jit import Floats, Ints, Singles, elementwise, helper, inline, unsigned
from zhaiyao.methods.auto.expectation import Expected
from zhaiyao.methods.auto.forecast import Candidates
from zhaiyao.methods.auto.setup import WINDOW
from zhaiyao.methods.auto.weights import Constants
from zhaiyao.selection.budget import UNLIMITED, Budget, fits

# A set has a bit for each member of the window.
_SETS = 1 << WINDOW
_HAS = np.arange(_SETS)[:, None] >> np.arange(WINDOW) & 1
_SIZES = _HAS.sum(axis=1)
_MEMBERS = np.argsort(1 - _HAS, kind="stable").astype(np.uint8)  # those that a set has come first
_BY_SIZE = np.argsort(_SIZES, kind="stable")
_FIRST_OF_SIZE = np.searchsorted(_SIZES[_BY_SIZE], np.arange(WINDOW + 2))


class Window(NamedTuple):
    """The sentences that compete in one round. Each array but `hits` has an item for each member."""

    members: Ints
    bonuses: Floats
    lengths: Ints
    cues: Ints
    needs: Ints  # the set that it cannot be read without
    dangling: Floats  # the penalty if it lacks any of those
    as_first: Floats  # the penalty if it opens the summary
    compared: Ints  # the set of earlier members that it has been compared with
    overlaps: Ints  # the set of those beside which it pays a penalty
    penalties: Floats  # that penalty, for each of them
    hits: Singles  # for each set: see `expect_hits`. A second row is work space


class Progress(NamedTuple):
    """The summary of one document so far."""

    document: int
    taken: int
    spent: int
    last: int


@helper
def new_window() -> Window:
    sets = np.empty((6, WINDOW), np.int64)
    return Window(
        sets[0],
        np.empty(WINDOW),
        sets[1],
        sets[2],
        sets[3],
        np.empty(WINDOW),
        np.empty(WINDOW),
        sets[4],
        sets[5],
        np.empty((WINDOW, WINDOW)),
        np.empty((2, _SETS), np.float32),
    )


@inline
def expect_hits(
    unigrams: Expected, bigrams: Expected, k: Constants, members: Ints, holders: Ints, hits: Singles
) -> None:
    """hits[0, set] = the summed chance of the n-grams that no member outside the set has.

    So a set's expected hits are hits[everyone] − hits[the others]. `holders` is work space, all zeros.
    """
    sets = 1 << len(members)
    exact = hits[len(members) % 2]  # so that the sums end up in the first row
    for bits in elementwise(sets):
        exact[bits] = 0
    if k.unigram_weight:
        _add_hits(unigrams, members, k.unigram_weight, k.second_use, holders, exact)
    _add_hits(bigrams, members, k.bigram_weight, 0.0, holders, exact)
    exact[0] = 0
    for left in range(len(members), 0, -1):
        _sum_over_lowest_member(hits[left % 2], unsigned(sets // 2), hits[1 - left % 2])


@inline
def _add_hits(
    ngrams: Expected, members: Ints, weight: float, second_use: float, holders: Ints, hits: Singles
) -> None:
    """Add each n-gram's chance to the set of the members that have it.

    A further use of an n-gram is a hit too if the reference repeats it, which is `second_use` × chance as likely.
    """
    rows, columns, values, _, _ = ngrams.matrix
    for n, s in enumerate(members):
        for e in range(unsigned(rows[s]), unsigned(rows[s + 1])):
            holders[unsigned(columns[e])] |= 1 << n
    for n, s in enumerate(members):
        further = np.float32(0)
        for e in range(unsigned(rows[s]), unsigned(rows[s + 1])):
            c = unsigned(columns[e])
            chance = np.float32(weight) * ngrams.chances[c]
            if second_use:
                again = np.float32(second_use) * ngrams.chances[c] * chance
                further += again * np.float32(values[e])
                chance -= again
            hits[unsigned(holders[c])] += chance
            holders[c] = 0  # so that it is counted once
        hits[1 << n] += further


@inline
def _sum_over_lowest_member(hits: Singles, half: int, sums: Singles) -> None:
    """One step of summing over subsets. It makes that member the highest, so that every step is alike."""
    for rest in range(half):
        without = hits[rest + rest]
        sums[rest] = without
        sums[half + rest] = without + hits[rest + rest + unsigned(1)]


@inline
def length_penalty_for(k: Constants, count: int) -> float:
    """One or two sentences must carry the story, and F1 alone would favour a short detail.

    So their length counts for less, and the opening's bonus, which is divided by this, for more.
    """
    return min(1.0, (count / k.full_penalty_count) ** 2)


@inline
def best_set(
    candidates: Candidates,
    k: Constants,
    window: Window,
    size: int,
    most: int,
    budget: Budget,
    so_far: Progress,
) -> int:
    """The best set of `most` members by expected F1.

    Under a limit on length it is the best of up to `most` by recall, and is empty if none is worth adding.
    """
    reference = candidates.reference_lengths[so_far.document]
    length_penalty = length_penalty_for(k, budget.counts[so_far.document])
    is_limited = budget.limit < UNLIMITED
    everyone = (1 << size) - 1
    best = 0
    best_merit = 0.0 if is_limited and so_far.taken else -np.inf
    for at in range(_FIRST_OF_SIZE[1 if is_limited else most], _FIRST_OF_SIZE[most + 1]):
        bits = _BY_SIZE[unsigned(at)]
        if bits > everyone or (is_limited and not _set_fits(window, bits, budget, so_far)):
            continue
        merit = 0.0
        length = cues = 0
        first = _MEMBERS[bits, 0]
        for member in range(_SIZES[bits]):
            n = _MEMBERS[bits, member]
            merit += window.bonuses[n]
            merit -= window.dangling[n] * (window.needs[n] & ~bits != 0)
            if window.overlaps[n] & bits:
                merit -= _highest_penalty(window, n, bits)
            length += window.lengths[n]
            cues |= window.cues[n]
            first = n if window.members[n] < window.members[first] else first
        merit -= window.as_first[first]
        others = everyone ^ bits
        hits = window.hits[0, everyone] - window.hits[0, others]
        merit += 2 * hits / (reference + (reference if is_limited else length_penalty * length))
        merit += k.dated_bonus * (cues & DATED != 0)
        if merit > best_merit:
            best = bits
            best_merit = merit
    return best


@inline
def _set_fits(window: Window, bits: int, budget: Budget, so_far: Progress) -> bool:
    """Whether its longest member fits after the others."""
    spent = so_far.spent
    last = so_far.last
    longest = window.members[_MEMBERS[bits, 0]]
    for member in range(_SIZES[bits]):
        s = window.members[_MEMBERS[bits, member]]
        spent += budget.costs[s]
        last = max(last, s)
        if budget.costs[s] > budget.costs[longest]:
            longest = s
    return fits(budget, spent - budget.costs[longest], last, longest)


@inline
def _highest_penalty(window: Window, n: int, bits: int) -> float:
    highest = 0.0
    for other in range(n):
        if (bits & window.overlaps[n]) >> other & 1:
            highest = max(highest, window.penalties[n, other])
    return highest
