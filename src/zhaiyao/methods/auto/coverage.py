"""`auto`'s selection: among the best few sentences, the set with the highest expected ROUGE that reads well.

Each n-gram has a chance of being in the reference. A set's expected hits are the summed chance of the
n-grams that it covers, so saying a thing twice gains little. With ten candidates, one pass over the 1,024
subsets gives that sum for them all. A longer summary takes several such rounds.
"""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.cues import DATED, IN_QUOTATION, LEADS_ON, LEANS
from zhaiyao.jit import Flags, Floats, Ints, Singles, inline, kernel, unsigned
from zhaiyao.methods.auto.forecast import WINDOW, Candidates, Expected, Forecast
from zhaiyao.options import Options
from zhaiyao.selection.budget import UNLIMITED, Budget, fits

_AT_ONCE = 5  # the most sentences that one round takes
_NEAR = 256  # chosen sentences among which a twin is looked for
_SETS = 1 << WINDOW
_SIZES = np.array([bits.bit_count() for bits in range(_SETS)])
_MEMBERS = np.argsort(~np.arange(_SETS)[:, None] >> np.arange(WINDOW) & 1, kind="stable").astype(
    np.int8
)  # set bits first
_BY_SIZE = np.argsort(_SIZES, kind="stable")
_FIRST_OF_SIZE = np.searchsorted(_SIZES[_BY_SIZE], np.arange(WINDOW + 2))

# Tuned by cross-validation on the training sets. A set's merit is about 1. A pair is for Chinese
# and for other languages.
_BIGRAM_WEIGHT = (1.5, 2.5)
_REPEAT = (0.25, 0.03)  # a reference has an n-gram a second time with this × the chance of the first
_DATED = 0.01  # for a set that says when
_DANGLING = 0.9  # for a sentence without the neighbour that it needs
_THETA = 0.55


class _Round(NamedTuple):
    members: Ints  # the sentences; a set is a bit for each
    needs: Ints  # the members that each cannot be read without
    clashes: Ints  # the members that each repeats
    bonuses: Floats
    hits: Singles  # for unigrams and for bigrams, of every set


def cover(forecast: Forecast, documents: Ints, budget: Budget, options: Options) -> Flags:
    theta = 2.0 if options.redundancy == "off" else _THETA if options.theta is None else options.theta
    chosen = np.zeros(documents[-1], np.bool_)
    _choose(forecast.candidates, documents, forecast.unigrams, forecast.bigrams, budget, theta, chosen)
    return chosen


@kernel
def _choose(
    candidates: Candidates,
    documents: Ints,
    unigrams: Expected,
    bigrams: Expected,
    budget: Budget,
    theta: float,
    chosen: Flags,
) -> None:
    order, prints = candidates.order, candidates.prints
    now = _Round(
        np.empty(WINDOW, np.int64),
        np.empty(WINDOW, np.int64),
        np.empty(WINDOW, np.int64),
        np.empty(WINDOW),
        np.empty((2, _SETS), np.float32),
    )
    masks, taken = (
        np.zeros(max(len(unigrams.chances), len(bigrams.chances)), np.int64),
        np.empty(len(chosen), np.int64),
    )
    shared = np.empty(WINDOW * WINDOW, np.int64)
    for d in range(len(documents) - 1):
        head, end, count, spent, last = documents[d], documents[d + 1], 0, 0, documents[d]
        while count < budget.counts[d]:
            size, place = 0, head
            while size < WINDOW and place < end:
                s = order[place]
                usable = not chosen[s] and fits(budget, spent, last, s)
                for n in range(
                    max(0, count - _NEAR) if usable and theta <= 1 else count + size, count + size
                ):
                    usable &= prints[taken[n]] != prints[s]
                if usable:
                    now.members[size] = taken[count + size] = s
                    size += 1
                place += 1
                head = place if size == 0 else head
            if size == 0:
                break
            _expect(unigrams, now.members, size, _REPEAT[candidates.languages[d]], masks, now.hits[0])
            _find_repeats(bigrams, now, size, candidates.bonuses, theta, masks, shared)
            _expect(bigrams, now.members, size, 0.0, masks, now.hits[1])
            _find_needs(candidates.cues, now, size, documents[d], end, chosen)
            most = min(budget.counts[d] - count, size, _AT_ONCE)
            best = _best_set(candidates, now, size, most, d, budget, spent, last, count == 0)
            if best == 0:
                break
            for n in range(size):
                if best >> n & 1:
                    s = taken[count] = now.members[n]
                    chosen[s], count, spent, last = True, count + 1, spent + budget.costs[s], max(last, s)
                    _cover(unigrams, s)
                    _cover(bigrams, s)


@inline
def _expect(grams: Expected, members: Ints, size: int, repeat: float, masks: Ints, hits: Singles) -> None:
    """hits[set] = the chance of all n-grams, less that of those which only members outside the set have.

    A further use of an n-gram is a hit too if the reference repeats it, which is `repeat` × chance as likely.
    """
    rows, columns, values, chances = grams
    for bits in range(1 << size):
        hits[bits] = 0
    for n in range(size):
        for e in range(unsigned(rows[members[n]]), unsigned(rows[members[n] + 1])):
            masks[unsigned(columns[e])] |= 1 << n
    for n in range(size):
        again = 0.0
        for e in range(unsigned(rows[members[n]]), unsigned(rows[members[n] + 1])):
            c = unsigned(columns[e])
            chance = max(chances[c], 0)
            again += repeat * chance * chance * values[e]
            hits[unsigned(masks[c])] += chance - repeat * chance * chance
            masks[c] = 0
        hits[1 << n] += again
    hits[0] = 0
    for n in range(size):  # sums over subsets
        step = unsigned(1 << n)
        for block in range(0, 1 << size, 2 << n):
            for bits in range(unsigned(block), unsigned(block) + step):
                hits[bits + step] += hits[bits]


@inline
def _find_repeats(
    bigrams: Expected, now: _Round, size: int, bonuses: Floats, theta: float, masks: Ints, shared: Ints
) -> None:
    """A sentence repeats another, or the summary so far, if that has over θ of its bigrams."""
    rows, columns, _, chances = bigrams
    for n in range(size):
        s, covered = now.members[n], 0
        for other in range(n):
            shared[other] = 0
        for e in range(unsigned(rows[s]), unsigned(rows[s + 1])):
            c = unsigned(columns[e])
            covered += chances[c] < 0
            if masks[c]:
                for other in range(n):
                    shared[other] += masks[c] >> other & 1
            masks[c] |= 1 << n
        own, now.clashes[n] = rows[s + 1] - rows[s], 0
        for other in range(n):
            theirs = rows[now.members[other] + 1] - rows[now.members[other]]
            now.clashes[n] |= (shared[other] > theta * min(own, theirs)) << other
        now.bonuses[n] = bonuses[s] - (covered > theta * own)


@inline
def _find_needs(cues: Ints, now: _Round, size: int, first: int, end: int, chosen: Flags) -> None:
    """A neighbour that is needed, and is neither chosen nor a member, is the bit that no set has."""
    for n in range(size):
        s, now.needs[n] = now.members[n], 0
        for side in range(-1, 2, 2):
            needed = cues[s] & (LEADS_ON if side > 0 else LEANS | IN_QUOTATION) and first <= s + side < end
            if needed and not chosen[s + side]:
                other = 0
                while other < size and now.members[other] != s + side:
                    other += 1
                now.needs[n] |= 1 << other


@inline
def _best_set(
    candidates: Candidates,
    now: _Round,
    size: int,
    most: int,
    d: int,
    budget: Budget,
    spent: int,
    last: int,
    opening: bool,
) -> int:
    """The best set of `most` members by expected F1; under a limit on length, of up to `most` by recall."""
    reference, bigram_weight = candidates.reference_lengths[d], _BIGRAM_WEIGHT[candidates.languages[d]]
    # One or two sentences must carry the story, and F1 alone would favour a short detail. So their length
    # counts for less, and the opening's bonus for more.
    thrift = min(1.0, (budget.counts[d] / 3) ** 2)
    limited, everyone = budget.limit < UNLIMITED, (1 << size) - 1
    best, best_merit = 0, 0.0 if limited and not opening else -np.inf
    for at in range(_FIRST_OF_SIZE[1 if limited else most], _FIRST_OF_SIZE[most + 1]):
        bits = _BY_SIZE[at]
        if bits > everyone:
            continue
        merit, length, cost, dearest, final, cues = 0.0, 0, spent, 0, last, 0
        for k in range(_SIZES[bits]):
            n = _MEMBERS[bits, k]
            s = now.members[n]
            merit += (
                now.bonuses[n] / (thrift if now.bonuses[n] > 0 else 1)
                - _DANGLING * (now.needs[n] & ~bits != 0)
                - (now.clashes[n] & bits != 0)
            )
            length, cost, final = length + candidates.lengths[s], cost + budget.costs[s], max(final, s)
            dearest, cues = max(dearest, budget.costs[s]), cues | candidates.cues[s]
        if (
            (cost - dearest >= budget.limit)
            if budget.overshoot
            else (cost - budget.joints[final] > budget.limit)
        ):
            continue
        rest = everyone ^ bits
        hits = (
            now.hits[0, everyone]
            - now.hits[0, rest]
            + bigram_weight * (now.hits[1, everyone] - now.hits[1, rest])
        )
        merit += 2 * hits / (reference + (reference if limited else thrift * length)) + _DATED * (
            cues & DATED != 0
        )
        if merit > best_merit:
            best, best_merit = bits, merit
    return best


@inline
def _cover(grams: Expected, s: int) -> None:
    for e in range(grams.rows[s], grams.rows[s + 1]):
        grams.chances[grams.columns[e]] = -1
