"""SumBasic (Nenkova and Vanderwende 2005): frequent words first, but each counts for less once it has been said.

p(w) starts as the share of the document's terms that are w. Of the sentences that hold the likeliest word, pick the
one with the highest mean p over its terms. Then square p for each of its words, and pick again.
"""

import numpy as np

from zhaiyao.analysis.counts import Sparse
from zhaiyao.jit import Floats, Ints, inline, kernel, unsigned
from zhaiyao.methods.classic.turns import NOT_PICKED, ranking_by_turn, turn_count
from zhaiyao.methods.method import Method
from zhaiyao.selection.ranking import Ranking
from zhaiyao.task import Task

_TIE = 1e-9  # as a share, because p becomes tiny


class SumBasic(Method, frozen=True):
    def rank(self, task: Task) -> Ranking:
        counts = task.batch.counts.matrix
        return ranking_by_turn(task.batch, *_pick(counts, counts.column_shares()))


@kernel
def _pick(counts: Sparse, p: Floats) -> tuple[Ints, Floats]:
    """The turn of each sentence, and its last mean.

    p only falls, so a sentence whose last peak is too low need not be scored again.
    """
    rows, columns, _, sentence_bounds, _ = counts
    turns = np.full(len(rows) - 1, NOT_PICKED)
    peaks = np.ones(len(turns))
    means = np.zeros(len(turns))
    for d in range(len(sentence_bounds) - 1):
        last_turn = turn_count(sentence_bounds[d + 1] - sentence_bounds[d]) - 1
        for turn in range(last_turn + 1):
            best = -1
            best_peak = -1.0
            for s in range(sentence_bounds[d], sentence_bounds[d + 1]):
                if turns[s] != NOT_PICKED or (peaks[s] < best_peak * (1 - _TIE) and turn < last_turn):
                    continue
                peaks[s], means[s] = _peak_and_mean(counts, s, p)
                wins_tie = peaks[s] >= best_peak * (1 - _TIE) and means[s] > means[best] * (1 + _TIE)
                if peaks[s] > best_peak * (1 + _TIE) or wins_tie:
                    best = s
                    best_peak = peaks[s]
            turns[best] = turn
            for e in range(rows[best], rows[best + 1]):
                p[columns[e]] *= p[columns[e]]
    return turns, means


@inline
def _peak_and_mean(counts: Sparse, s: int, p: Floats) -> tuple[float, float]:
    peak = total = length = 0.0
    for e in range(unsigned(counts.rows[s]), unsigned(counts.rows[s + 1])):
        share = p[unsigned(counts.columns[e])]
        peak = max(peak, share)
        total += share * counts.values[e]
        length += counts.values[e]
    return peak, total / max(length, 1.0)
