"""Take sentences best first, passing over the short, the repeated and those that do not fit."""

from dataclasses import dataclass

import numpy as np

from zhaiyao.analysis.counts import Sparse
from zhaiyao.analysis.excerpts import Excerpts, whole
from zhaiyao.analysis.layout import Role
from zhaiyao.analysis.ngrams import count_ngrams
from zhaiyao.analysis.similarity import Measure, Vectors, vectors
from zhaiyao.jit import Flags, Floats, Ints, kernel
from zhaiyao.options import Options, Redundancy
from zhaiyao.selection.budget import UNLIMITED, Budget, fits, without_roles_after
from zhaiyao.selection.repeats import (
    ANY_SIMILARITY,
    NEAR,
    Facts,
    RepeatTest,
    highest_likeness,
    new_memory,
    redundancy_asked,
    repeat_test,
    rule_for,
)
from zhaiyao.task import Task

MIN_CHARS = 8
_SAME_EVENT = 0.6  # θ between the sentences of several reports

# The passes over a document. Each admits more, so that a count of sentences is met.
_PREFERRED, _ANY_FORM, _ALSO_SIMILAR = range(1, 4)


@dataclass(frozen=True)
class Greedy:
    """A method's defaults, which the options override."""

    redundancy: Redundancy = "cosine"
    min_chars: int = MIN_CHARS

    def select(self, task: Task, scores: Floats, budget: Budget, for_query: bool = False) -> Excerpts:
        batch = task.batch
        options = task.options
        redundancy = redundancy_asked(options) or self.redundancy
        if redundancy == "off" and options.theta is not None:
            redundancy = "cosine"
        measure: Measure = "jaccard" if redundancy == "jaccard" else "cosine"
        compared = _no_terms(task) if redundancy == "off" else task.vectors(measure)
        facts = Facts.CONFLICTING_OR_ADDED if for_query or batch.is_joined else Facts.NONE
        test = repeat_test(task, rule_for(task, redundancy=redundancy), compared, facts)
        min_chars = min_chars_asked(options, self.min_chars)
        preferred = batch.shown.lengths >= min_chars
        if batch.has_structure and not for_query:
            preferred &= batch.layout.roles <= Role.HEADING
        merits = batch.rescaled(scores) if redundancy == "mmr" else scores
        budget = without_roles_after(Role.CAPTION, budget, task)
        chosen = _select(test, merits, best_first(scores, batch.bounds), preferred, budget)
        return whole(batch.sentences, chosen.nonzero()[0])


def min_chars_asked(options: Options, default: int = MIN_CHARS) -> int:
    return default if options.min_chars is None else options.min_chars


@kernel
def best_first(scores: Floats, bounds: Ints) -> Ints:
    """The sentences of each document in turn, by score. Ties go to the earlier."""
    order = np.empty(len(scores), np.int64)
    for d in range(len(bounds) - 1):
        ranked = np.argsort(-scores[bounds[d] : bounds[d + 1]], kind="mergesort")
        for place in range(len(ranked)):
            order[bounds[d] + place] = bounds[d] + ranked[place]
    return order


def without_repeats(task: Task, scores: Floats, budget: Budget) -> Budget:
    """Of each group of like sentences that fit the budget, bar all but the best."""
    batch = task.batch
    barred = (budget.costs - budget.separators > budget.limit) & (not budget.overshoot)
    free = np.zeros_like(budget.costs)
    room_for_all = Budget(batch.sizes, free, free, 1, False)
    order = best_first(scores, batch.bounds)
    rule = rule_for(task, _SAME_EVENT)
    # One changed character can change how its neighbours are segmented; pairs of tokens are steadier.
    pairs = vectors(count_ngrams(batch.tokens, batch.bounds, 2).matrix, "cosine")
    for compared in (task.vectors("cosine"), pairs):
        test = repeat_test(task, rule, compared, Facts.CONFLICTING_OR_ADDED)
        barred = ~_select(test, scores, order, ~barred, room_for_all.barring(barred))
    return budget.barring(barred)


def _no_terms(task: Task) -> Vectors:
    """Vectors that need no segmenter."""
    bounds = task.batch.bounds
    rows = np.zeros(bounds[-1] + 1, np.int64)
    return vectors(Sparse(rows, rows[:0], np.empty(0), bounds, np.zeros_like(bounds)), "jaccard")


@kernel
def _select(test: RepeatTest, merits: Floats, order: Ints, preferred: Flags, budget: Budget) -> Flags:
    """At each step take the sentence with the highest (1 − diversity) merit − diversity × likeness."""
    bounds = test.sentences.bounds
    theta, diversity = test.rule
    window = NEAR if diversity else 1  # how many of the best remaining sentences compete
    memory = new_memory(test)
    chosen = np.zeros(len(order), np.bool_)
    taken = np.empty(len(order), np.int64)
    passed_over = np.zeros(len(order), np.int64)  # in which pass
    for d in range(len(bounds) - 1):
        end = bounds[d + 1]
        count = spent = 0
        last = bounds[d]
        for this_pass in range(_PREFERRED, _ALSO_SIMILAR + 1):
            if count and budget.limit < UNLIMITED:
                break  # a limit is a ceiling, so nothing is added only to fill it
            most_alike = theta if this_pass < _ALSO_SIMILAR else max(theta, ANY_SIMILARITY)
            head = bounds[d]
            while head < end and count < budget.counts[d]:
                best = -1
                best_merit = -np.inf
                for place in range(head, min(end, head + window)):
                    s = order[place]
                    if chosen[s] or passed_over[s] == this_pass:
                        continue
                    allowed = fits(budget, spent, last, s) and (preferred[s] or this_pass >= _ANY_FORM)
                    likeness = highest_likeness(test, memory, s, taken[:count]) if allowed else 0.0
                    merit = (1 - diversity) * merits[s] - diversity * likeness
                    if not allowed or likeness > most_alike:
                        passed_over[s] = this_pass
                    elif merit > best_merit + 1e-11:
                        best = s
                        best_merit = merit
                if best >= 0:
                    chosen[best] = True
                    taken[count] = best
                    count += 1
                    spent += budget.costs[best]
                    last = max(last, best)
                while head < end and (chosen[order[head]] or passed_over[order[head]] == this_pass):
                    head += 1
    return chosen
