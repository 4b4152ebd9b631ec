"""ROUGE-N, S and SU: the n-grams or skip-bigrams that two texts share, each counted as often as the text
with fewer has it."""

import numpy as np

from zhaiyao.jit import Floats, Ints, inline, kernel, unsigned
from zhaiyao.scoring.counts import write_counts
from zhaiyao.scoring.numbering import claim, start_table, table_size
from zhaiyao.scoring.tokens import Items

SKIP = 4  # tokens between the two of a skip-bigram, at most


def ngrams(tokens: Items, n: int) -> Items:
    """An n-gram is a pair: the (n − 1)-gram, and the token after it."""
    return tokens if n == 1 else _pairs(ngrams(tokens, n - 1), tokens, n - 1, n - 1)


def skip_bigrams(tokens: Items, unigrams: bool) -> Items:
    """A pair at distance 0 stands for a unigram. As in Perl, the last token has none."""
    return _pairs(tokens, tokens, 0 if unigrams else 1, SKIP + 1)


def _pairs(heads: Items, tokens: Items, nearest: int, furthest: int) -> Items:
    """Each head, with each token from `nearest` to `furthest` places after the head's first."""
    ids = np.empty(heads.bounds[-1] * (furthest - nearest + 1), np.int64)
    bounds = np.zeros(len(heads.bounds), np.int64)
    id_limit = _number_pairs(heads, tokens, nearest, furthest, ids, bounds)
    return Items(ids, bounds, heads.groups, id_limit)


@kernel
def _number_pairs(heads: Items, tokens: Items, nearest: int, furthest: int, ids: Ints, bounds: Ints) -> int:
    """A pair's key holds both its ids whole, and its own id is its slot in the group's hash table."""
    groups = heads.groups
    keys = np.empty(0, np.int64)
    homes = np.empty_like(ids)
    for g in range(len(groups) - 1):
        for t in range(groups[g], groups[g + 1]):
            bounds[t + 1] = bounds[t]
            for distance in range(nearest, furthest + 1):
                bounds[t + 1] += _write_keys(heads, tokens, t, distance, ids[bounds[t + 1] :])
        own_ids = ids[bounds[groups[g]] : bounds[groups[g + 1]]]
        slots = table_size(len(own_ids))
        if slots > len(keys):
            keys = np.empty(slots, np.int64)
        start_table(keys, slots, own_ids, homes)
        for i in range(len(own_ids)):
            own_ids[i] = claim(keys, slots, own_ids[i], homes[i])
    return len(keys)


@inline
def _write_keys(heads: Items, tokens: Items, t: int, distance: int, keys: Ints) -> int:
    """The keys of the pairs in text t whose parts are this far apart. Returns their count."""
    own_heads = heads.ids[heads.bounds[t] :]
    tails = tokens.ids[tokens.bounds[t] + distance :]
    count = max(0, tokens.bounds[t + 1] - tokens.bounds[t] - max(distance, 1))
    for i in range(count):
        keys[i] = (own_heads[i] + 1) * (tokens.id_limit + 1) + (tails[i] + 1 if distance else 0)
    return count


@kernel
def overlap(ids: Ints, bounds: Ints, groups: Ints, id_limit: int, distinct: bool, counts: Floats) -> None:
    """Takes the fields of Items, which Numba dispatches on faster than on the tuple.

    With `distinct`, each item of a text counts once.
    """
    unmatched = np.zeros(id_limit, np.int64)
    for g in range(len(groups) - 1):
        candidate = ids[bounds[groups[g]] : bounds[groups[g] + 1]]
        for r in range(groups[g] + 1, groups[g + 1]):
            reference = ids[bounds[r] : bounds[r + 1]]
            reference_total = len(reference)
            if distinct:
                reference_total = _mark(reference, unmatched)
                _erase(reference, unmatched)
            candidate_total = _mark(candidate, unmatched) if distinct else _tally(candidate, unmatched)
            hits = 0
            for item in reference:
                is_hit = int(unmatched[unsigned(item)] > 0)
                unmatched[unsigned(item)] -= is_hit
                hits += is_hit
            _erase(candidate, unmatched)
            write_counts(counts, r, hits, candidate_total, reference_total)


@inline
def _tally(items: Ints, tallies: Ints) -> int:
    for i in range(len(items)):
        tallies[unsigned(items[i])] += 1
    return len(items)


@inline
def _mark(items: Ints, tallies: Ints) -> int:
    """Returns the count of distinct items."""
    count = 0
    for i in range(len(items)):
        count += 1 - tallies[unsigned(items[i])]
        tallies[unsigned(items[i])] = 1
    return count


@inline
def _erase(items: Ints, tallies: Ints) -> None:
    for i in range(len(items)):
        tallies[unsigned(items[i])] = 0
