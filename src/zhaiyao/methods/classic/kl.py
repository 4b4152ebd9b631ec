"""KLSum (Haghighi and Vanderwende 2009): add the sentence that brings the summary's words nearest the document's.

KL(P ‖ Q) = Σ_w P(w) ln(P(w) / Q(w)), where P(w) is the share of the document's terms that are w, and
Q(w) = (c_w + δ) / (n + δ V) for a summary of n terms, of which c_w are w. V is the size of the document's
vocabulary, and δ is `smoothing`. Adding a sentence of k terms, of which k_w are w, lowers KL by

    Σ_w P(w) ln((c_w + k_w + δ) / (c_w + δ)) − ln((n + k + δ V) / (n + δ V))
"""

import math
from typing import Annotated

import numpy as np
from msgspec import Meta

from zhaiyao.analysis.counts import Sparse
from zhaiyao.jit import Floats, Ints, inline, kernel, signed, unsigned
from zhaiyao.methods.classic.turns import NOT_PICKED, ranking_by_turn, turn_count
from zhaiyao.methods.method import Method
from zhaiyao.selection.ranking import Ranking
from zhaiyao.task import Task

_TIE = 1e-11


class KlSum(Method, frozen=True):
    smoothing: Annotated[float, Meta(ge=1e-9, le=1000)] = 0.5  # tuned on the training sets

    def rank(self, task: Task) -> Ranking:
        counts = task.batch.counts.matrix
        logs = np.log(np.arange(counts.column_sums().max(initial=0) + 1) + self.smoothing)
        return ranking_by_turn(task.batch, *_pick(counts, counts.column_shares(), logs, self.smoothing))


@kernel
def _pick(counts: Sparse, p: Floats, logs: Floats, smoothing: float) -> tuple[Ints, Floats]:
    """The turn of each sentence, and its last gain. logs[c] = ln(c + δ). A sentence with no terms comes last."""
    rows, columns, values, sentence_bounds, column_bounds = counts
    turns = np.full(len(rows) - 1, NOT_PICKED)
    gains = np.full(len(turns), -np.inf)
    said = np.zeros(len(p), np.int64)  # c
    for d in range(len(sentence_bounds) - 1):
        total = smoothing * (column_bounds[d + 1] - column_bounds[d])  # n + δ V
        for turn in range(turn_count(sentence_bounds[d + 1] - sentence_bounds[d])):
            best = -1
            for s in range(sentence_bounds[d], sentence_bounds[d + 1]):
                if turns[s] == NOT_PICKED and rows[s + 1] > rows[s]:
                    benefit, length = _benefit_and_length(counts, s, p, said, logs)
                    gains[s] = benefit - math.log(1 + length / total)
                    if best < 0 or gains[s] > gains[best] + _TIE:
                        best = s
            if best < 0:
                break
            turns[best] = turn
            for e in range(rows[best], rows[best + 1]):
                said[columns[e]] += signed(values[e])
                total += values[e]
    return turns, gains


@inline
def _benefit_and_length(counts: Sparse, s: int, p: Floats, said: Ints, logs: Floats) -> tuple[float, float]:
    benefit = length = 0.0
    for e in range(unsigned(counts.rows[s]), unsigned(counts.rows[s + 1])):
        w = unsigned(counts.columns[e])
        benefit += p[w] * (logs[unsigned(said[w] + signed(counts.values[e]))] - logs[unsigned(said[w])])
        length += counts.values[e]
    return benefit, length
