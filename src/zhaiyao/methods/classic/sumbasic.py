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
    """The turn of each sentence, and its last mean."""
    rows, columns, _, sentence_bounds, _ = counts
    turns = np.full(len(rows) - 1, NOT_PICKED)
    means = np.zeros(len(turns))
    for d in range(len(sentence_bounds) - 1):
        for turn in range(turn_count(sentence_bounds[d + 1] - sentence_bounds[d])):
            best = -1
            best_peak = -1.0
            for s in range(sentence_bounds[d], sentence_bounds[d + 1]):
                if turns[s] == NOT_PICKED:
                    peak, means[s] = _peak_and_mean(counts, s, p)
                    holds_likeliest = peak >= best_peak * (1 - _TIE)
                    if peak > best_peak * (1 + _TIE) or (
                        holds_likeliest and means[s] > means[best] * (1 + _TIE)
                    ):
                        best = s
                        best_peak = peak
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
