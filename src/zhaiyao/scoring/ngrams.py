"""ROUGE-N, S and SU: the n-grams or skip-bigrams that two texts share, each counted as often as the text
with fewer has it."""

import numpy as np

from zhaiyao.jit import Floats, Ints, kernel, unsigned
from zhaiyao.scoring.tokens import Items, claim, table_size

SKIP = 4  # tokens between the two of a skip-bigram, at most


def ngrams(tokens: Items, n: int) -> Items:
    """An n-gram is a pair: the (n − 1)-gram, and the token after it."""
    return tokens if n == 1 else _pairs(ngrams(tokens, n - 1), tokens, n - 1, n - 1)


def skip_bigrams(tokens: Items, unigrams: bool) -> Items:
    """A token paired with itself stands for its unigram. As in Perl, the last token has none."""
    return _pairs(tokens, tokens, 0 if unigrams else 1, SKIP + 1)


def _pairs(heads: Items, tokens: Items, nearest: int, furthest: int) -> Items:
    ids = np.empty(heads.bounds[-1] * (furthest - nearest + 1), np.int64)
    bounds = np.zeros(len(heads.bounds), np.int64)
    width = _number_pairs(
        heads.ids, heads.bounds, tokens.ids, tokens.bounds, heads.groups, nearest, furthest, ids, bounds
    )
    return Items(ids, bounds, heads.groups, width)


@kernel
def _number_pairs(
    heads: Ints,
    head_bounds: Ints,
    tokens: Ints,
    token_bounds: Ints,
    groups: Ints,
    nearest: int,
    furthest: int,
    ids: Ints,
    bounds: Ints,
) -> int:
    """A pair's key holds both its ids whole, and its own id is its slot in the group's table."""
    keys, at = np.empty(0, np.int64), unsigned(0)
    for g in range(len(groups) - 1):
        size = table_size((head_bounds[groups[g + 1]] - head_bounds[groups[g]]) * (furthest - nearest + 1))
        if size > len(keys):
            keys = np.empty(size, np.int64)
        for slot in range(size):
            keys[slot] = 0
        for t in range(groups[g], groups[g + 1]):
            for gap in range(nearest, furthest + 1):
                head, tail = unsigned(head_bounds[t]), unsigned(token_bounds[t] + gap)
                for i in range(unsigned(max(0, token_bounds[t + 1] - token_bounds[t] - max(gap, 1)))):
                    ids[at] = claim(
                        keys, size, heads[head + i] + 1 << 32 | (tokens[tail + i] + 1 if gap else 0)
                    )
                    at += unsigned(1)
            bounds[t + 1] = at
    return len(keys)


@kernel
def overlap(ids: Ints, bounds: Ints, groups: Ints, width: int, distinct: bool, counts: Floats) -> None:
    """counts[reference] = (hits, the candidate's items, the reference's items)."""
    left, seen = np.zeros(width, np.int32), np.zeros(width, np.int32)
    for g in range(len(groups) - 1):
        c = groups[g]
        for r in range(c + 1, groups[g + 1]):
            hits = own = theirs = 0
            for i in range(unsigned(bounds[c]), unsigned(bounds[c + 1])):
                item = unsigned(ids[i])
                counted = (left[item] == 0) | (not distinct)
                left[item] += counted
                own += counted
            for i in range(unsigned(bounds[r]), unsigned(bounds[r + 1])):
                item = unsigned(ids[i])
                hits += left[item] > 0
                left[item] -= 1
                theirs += (seen[item] != r) | (not distinct)
                seen[item] = r
            for t in (c, r):
                for i in range(unsigned(bounds[t]), unsigned(bounds[t + 1])):
                    left[unsigned(ids[i])] = 0
            counts[r, 0], counts[r, 1], counts[r, 2] = hits, own, theirs
