"""ROUGE-Lsum and ROUGE-W: for each sentence of the reference, the union of its common subsequences with
the sentences of the candidate. A token is a hit only while the candidate has one of it left.

A run of k hits is worth f(k) = k^weight. Lsum is the case weight = 1.
"""

import numpy as np

from zhaiyao.jit import Bytes, Flags, Floats, Ints, exact, inline, kernel, unsigned

_MATCH, _UP, _LEFT = range(3)


@kernel
def union_subsequence(
    ids: Ints, cuts: Ints, bounds: Ints, groups: Ints, width: int, f: Floats, weighted: bool, counts: Floats
) -> None:
    """counts[reference] = (Σ f(run), f(the candidate's length), Σ f(the length of a reference sentence))."""
    left, hit = np.zeros(width, np.int64), np.zeros(len(ids), np.bool_)
    worth, runs = np.empty((2, len(f))), np.empty((2, len(f)), np.int64)
    steps = np.empty(0, np.uint8)
    for g in range(len(groups) - 1):
        c = groups[g]
        candidate = ids[cuts[bounds[c]] : cuts[bounds[c + 1]]]
        for r in range(c + 1, groups[g + 1]):
            for token in candidate:
                left[token] += 1
            hits = base = 0.0
            for s in range(bounds[r], bounds[r + 1]):
                sentence, marks = ids[cuts[s] : cuts[s + 1]], hit[cuts[s] : cuts[s + 1]]
                for other in range(bounds[c], bounds[c + 1]):
                    theirs = ids[cuts[other] : cuts[other + 1]]
                    if len(sentence) * len(theirs) > len(steps):
                        steps = np.empty(len(sentence) * len(theirs), np.uint8)
                    _align(sentence, theirs, f, worth, runs, steps)
                    _mark(len(theirs), steps, marks)
                hits += _worth_of_runs(sentence, marks, left, f, weighted)
                base += f[len(sentence)]
            for token in candidate:
                left[token] = 0
            counts[r, 0], counts[r, 1], counts[r, 2] = hits, f[len(candidate)], base


@exact
def _align(a: Ints, b: Ints, f: Floats, worth: Floats, runs: Ints, steps: Bytes) -> None:
    """Lin's weighted LCS, two rows at a time. `steps` records the way back from each cell."""
    for j in range(len(b) + 1):
        worth[0, j], runs[0, j] = 0.0, 0
    one = unsigned(1)
    for i in range(unsigned(len(a))):
        above, here, row = i & one, ~i & one, i * unsigned(len(b))
        best = worth[here, 0] = 0.0
        runs[here, 0] = 0
        for j in range(unsigned(len(b))):
            if a[i] == b[j]:
                run = runs[above, j] + 1
                best, step = worth[above, j] + f[run] - f[run - 1], _MATCH
            else:
                up = worth[above, j + one]
                run, step, best = 0, _UP + (up < best), max(up, best)
            worth[here, j + one], runs[here, j + one], steps[row + j] = best, run, step


@inline
def _mark(columns: int, steps: Bytes, marks: Flags) -> None:
    i, j = len(marks) - 1, columns - 1
    while i >= 0 and j >= 0:
        step = steps[i * columns + j]
        marks[i] |= step == _MATCH
        i, j = i - (step != _LEFT), j - (step != _UP)


@inline
def _worth_of_runs(sentence: Ints, marks: Flags, left: Ints, f: Floats, weighted: bool) -> float:
    """As in Perl, a run is closed only by a hit: one that ends on a used-up token is carried on, or lost."""
    total, run = 0.0, 0
    for i in range(len(sentence)):
        if marks[i] and left[sentence[i]] > 0:
            left[sentence[i]] -= 1
            run += 1
            if not weighted or i + 1 == len(sentence) or not marks[i + 1]:
                total, run = total + f[run], 0
    return total
