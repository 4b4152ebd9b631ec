"""ROUGE-Lsum and ROUGE-W: for each sentence of the reference, the union of its common subsequences with
the sentences of the candidate. A token is a hit only while the candidate has one of it left.

A run of k hits is worth f(k) = k^weight. Lsum is the case weight = 1.
"""

import numpy as np

from zhaiyao.cancellation import StopFlag
from zhaiyao.jit import Bytes, Flags, Floats, Ints, exact, inline, kernel, unsigned
from zhaiyao.scoring.counts import write_counts
from zhaiyao.scoring.tokens import Items, Sentences

_MATCH, _UP, _LEFT = range(3)


@kernel
def union_subsequence(
    tokens: Items, sentences: Sentences, f: Floats, weighted: bool, counts: Floats, stop: StopFlag
) -> None:
    """The hits are Σ f(run). The totals are f(the candidate's length) and Σ f(a reference sentence's length)."""
    ids, _, groups, id_limit = tokens
    cuts, bounds = sentences
    unmatched = np.zeros(id_limit, np.int64)
    in_union = np.zeros(cuts[-1], np.bool_)
    worth = np.empty((2, len(f)))
    runs = np.empty((2, len(f)), np.int64)
    steps = np.empty(0, np.uint8)
    for g in range(len(groups) - 1):
        c = groups[g]
        candidate = ids[cuts[bounds[c]] : cuts[bounds[c + 1]]]
        for r in range(c + 1, groups[g + 1]):
            for token in candidate:
                unmatched[token] += 1
            hits = reference_total = 0.0
            for s in range(bounds[r], bounds[r + 1]):
                sentence = ids[cuts[s] : cuts[s + 1]]
                marks = in_union[cuts[s] : cuts[s + 1]]
                for other in range(bounds[c], bounds[c + 1]):
                    if stop[0]:
                        return
                    candidate_sentence = ids[cuts[other] : cuts[other + 1]]
                    if len(sentence) * len(candidate_sentence) > len(steps):
                        steps = np.empty(len(sentence) * len(candidate_sentence), np.uint8)
                    _align(sentence, candidate_sentence, f, worth, runs, steps)
                    _mark_matches(steps, len(candidate_sentence), marks)
                hits += _worth_of_runs(sentence, marks, unmatched, f, weighted)
                reference_total += f[len(sentence)]
            for token in candidate:
                unmatched[token] = 0
            write_counts(counts, r, hits, f[len(candidate)], reference_total)


@exact
def _align(a: Ints, b: Ints, f: Floats, worth: Floats, runs: Ints, steps: Bytes) -> None:
    """Lin's weighted LCS, keeping two rows of `worth` and `runs`. `steps` records the way back from each cell."""
    for j in range(len(b) + 1):
        worth[0, j] = 0.0
        runs[0, j] = 0
    for i in range(len(a)):
        above = i & 1
        here = 1 - above
        best = worth[here, 0] = 0.0
        runs[here, 0] = 0
        for j in range(len(b)):
            if a[i] == b[j]:
                run = runs[above, j] + 1
                best = worth[above, j] + f[run] - f[run - 1]
                step = _MATCH
            else:
                run = 0
                step = _LEFT if worth[above, j + 1] < best else _UP
                best = max(worth[above, j + 1], best)
            worth[here, j + 1] = best
            runs[here, j + 1] = run
            steps[unsigned(i * len(b) + j)] = step


@inline
def _mark_matches(steps: Bytes, columns: int, marks: Flags) -> None:
    i = len(marks) - 1
    j = columns - 1
    while i >= 0 and j >= 0:
        step = steps[i * columns + j]
        marks[i] |= step == _MATCH
        i -= int(step != _LEFT)
        j -= int(step != _UP)


@inline
def _worth_of_runs(sentence: Ints, marks: Flags, unmatched: Ints, f: Floats, weighted: bool) -> float:
    """As in Perl, only a hit closes a run. A run that ends on a used-up token is carried on to the next, or lost."""
    total = 0.0
    run = 0
    for i in range(len(sentence)):
        if marks[i] and unmatched[sentence[i]] > 0:
            unmatched[sentence[i]] -= 1
            run += 1
            if not weighted or i + 1 == len(sentence) or not marks[i + 1]:
                total += f[run]
                run = 0
    return total
