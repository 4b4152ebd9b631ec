"""How much a summary may hold.

A selector plans with `fits`, which adds up the lengths of excerpts. `limit.within_limit` then measures the
text that is shown, wherever that can be longer than its parts.
"""

import math
from numbers import Real
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.characters import BLANK, LINE_FEED, decode
from zhaiyao.analysis.display import Display
from zhaiyao.analysis.excerpts import Excerpts
from zhaiyao.analysis.layout import Role
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.jit import Flags, Ints, exact, inline, kernel
from zhaiyao.options import DEFAULT_SENTENCES, Options
from zhaiyao.task import Length, Task

UNLIMITED = 1 << 60
_BARRED = 1 << 61  # the cost of a candidate that is not to be taken


class Budget(NamedTuple):
    counts: Ints  # the most sentences, for each document
    costs: Ints  # the length of each candidate, with the space or line break after it; 0 if there is no limit
    separators: Ints  # the length of that space or line break, which the last candidate does not need
    limit: int
    overshoot: bool  # the candidate that crosses the limit is still taken

    def barring(self, barred: Flags) -> "Budget":
        return Budget(self.counts, np.where(barred, _BARRED, self.costs), *self[2:])

    def repriced(self, other: "Budget") -> "Budget":
        """This budget with the other's costs for the same candidates. Barred candidates stay barred."""
        return Budget(self.counts, *other[1:]).barring(self.costs >= _BARRED)

    def only(self, documents: Flags) -> "Budget":
        """This budget for these documents only: the others get no sentences."""
        return Budget(self.counts * documents, *self[1:])


@inline
def fits(budget: Budget, spent: int, last: int, candidate: int) -> bool:
    """Whether a candidate can join a summary that has cost `spent` and now ends with candidate `last`."""
    if budget.overshoot:
        return spent < budget.limit and budget.costs[candidate] < _BARRED
    return spent + budget.costs[candidate] - budget.separators[max(candidate, last)] <= budget.limit


def budget_for(task: Task, candidates: Excerpts | None = None) -> Budget:
    """The candidates are in source order. If none are given, they are the whole sentences."""
    batch = task.batch
    options = task.options
    if task.length and not options.limit:
        raise ZhaiyaoError("length= measures a limit, so give max_words or max_chars too.")
    size = batch.bounds[-1] if candidates is None else len(candidates.sentences)
    budget = counted_budget(batch.bounds, size, most_sentences(options), options.ratio or 0.0)
    if not options.limit:
        return budget
    shown = batch.shown if candidates is None else batch.display(candidates)
    candidates = candidates or batch.whole_sentences
    lengths, separators = _lengths(task, candidates, shown)
    if options.max_chars and batch.has_structure and not task.length:  # any may be followed by a line break
        separators = np.maximum(separators, batch.in_structured_document[candidates.sentences])
    return Budget(budget.counts, lengths + separators, separators, options.limit, options.overshoot)


def most_sentences(options: Options) -> int:
    return options.sentences or (UNLIMITED if options.limit else DEFAULT_SENTENCES)


@kernel
def counted_budget(bounds: Ints, candidates: int, most: int, ratio: float) -> Budget:
    """With no limit on length. Each document gets that share of its sentences, or if it is zero, up to `most`."""
    counts = np.empty(len(bounds) - 1, np.int64)
    for d in range(len(counts)):
        counts[d] = _count(bounds[d + 1] - bounds[d], most, ratio)
    free = np.zeros(candidates, np.int64)
    return Budget(counts, free, free, UNLIMITED, False)


@exact
def _count(size: int, most: int, ratio: float) -> int:
    return max(1, int(size * ratio + 0.5)) if ratio else min(size, most)


def without_roles_after(last: Role, budget: Budget, task: Task) -> Budget:
    """Bar the sentences whose role comes after this one, except in a document that has no others."""
    batch = task.batch
    if not batch.has_structure:
        return budget
    return barring_roles(budget, batch.layout.roles, batch.bounds, int(last))


@kernel
def barring_roles(budget: Budget, roles: Ints, bounds: Ints, last: int) -> Budget:
    costs = budget.costs.copy()
    for d in range(len(bounds) - 1):
        has_others = False
        for s in range(bounds[d], bounds[d + 1]):
            has_others |= roles[s] <= last
        for s in range(bounds[d], bounds[d + 1]):
            if has_others and roles[s] > last:
                costs[s] = _BARRED
    return Budget(budget.counts, costs, budget.separators, budget.limit, budget.overshoot)


def length_of(task: Task, excerpts: Excerpts) -> int:
    """The length of the text that these excerpts make, in the unit of the limit."""
    shown = task.batch.display(excerpts)
    if task.length:
        return measured(task.length, shown.text())
    lengths, separators = _lengths(task, excerpts, shown)
    return int(lengths.sum() + separators[:-1].sum())


def _lengths(task: Task, excerpts: Excerpts, shown: Display) -> tuple[Ints, Ints]:
    """The length of each excerpt, and the length of its separator."""
    if task.length:
        return _measured_lengths(task.length, shown)
    if task.options.max_words:
        return _word_counts(task, excerpts, shown), np.zeros_like(shown.lengths)
    return shown.lengths, shown.bounds[1:] - shown.bounds[:-1] - shown.lengths


def _word_counts(task: Task, excerpts: Excerpts, shown: Display) -> Ints:
    """Words are counted between spaces, or by the segmenter in a language without spaces."""
    is_blank = (shown.codes == BLANK) | (shown.codes == LINE_FEED)
    word_ends = np.flatnonzero(is_blank[1:] & ~is_blank[:-1]) + 1
    starts = shown.bounds[:-1]
    counts = 1 + word_ends.searchsorted(starts + shown.lengths) - word_ends.searchsorted(starts)
    spaced = task.batch.spaced[excerpts.sentences]
    if spaced.all():
        return counts
    words = task.batch.words
    in_parts = words.starts.searchsorted(excerpts.ends) - words.ends.searchsorted(excerpts.starts, "right")
    return np.where(spaced, counts, np.maximum(1, np.add.reduceat(in_parts, excerpts.bounds[:-1])))


def _measured_lengths(length: Length, shown: Display) -> tuple[Ints, Ints]:
    lengths = np.zeros_like(shown.lengths)
    separators = np.zeros_like(shown.lengths)
    for e, text in enumerate(shown.texts()):
        lengths[e] = measured(length, text)
        if separator := decode(shown.codes[shown.bounds[e] + len(text) : shown.bounds[e + 1]]):
            separators[e] = max(0, measured(length, text + separator) - lengths[e])
    return lengths, separators


def measured(length: Length, text: str) -> int:
    count = length(text)
    if not isinstance(count, Real) or not 0 <= count < 1e15:
        raise ZhaiyaoError(
            f"length must return a count, as in lambda text: len(tokenizer.encode(text)); got {count!r:.40}."
        )
    return math.ceil(count)
