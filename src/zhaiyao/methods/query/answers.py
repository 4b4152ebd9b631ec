"""`auto` with a query: the likeliest evidence first, each with what it needs, until the budget is met."""

import numpy as np

from zhaiyao.analysis.excerpts import whole
from zhaiyao.analysis.layout import Role
from zhaiyao.jit import SAFE_DECIMALS, Floats, Ints, kernel
from zhaiyao.methods.query.bm25 import query_cosines
from zhaiyao.methods.query.context import Context
from zhaiyao.methods.query.evidence.model import find_evidence, read_model
from zhaiyao.methods.query.sources import Sources
from zhaiyao.selection.budget import UNLIMITED, Budget, budget_for, fits
from zhaiyao.selection.greedy import Greedy
from zhaiyao.selection.ranking import Answers
from zhaiyao.task import Task

_RESERVE = 4  # times the budget: spare candidates, in case better ones do not fit with the context they need


def answer(task: Task, method_scores: Floats, budget: Budget) -> Answers:
    """The scores are those of `compress`. Where the evidence runs out, the method's own order goes on."""
    batch = task.batch
    model = task.resources.load(read_model)
    answered = np.zeros(len(batch.sizes), np.bool_)
    scores = np.zeros(len(method_scores))
    merits = batch.rescaled(method_scores)
    similarities = batch.rescaled(query_cosines(task)) if task.embeddings else None
    contexts = {}
    for d, query in enumerate(task.queries):
        if not query or not batch.sizes[d]:
            continue
        sources = Sources(batch, None if batch.is_joined else d)
        own = sources.sentences
        evidence = find_evidence(sources, query, model)
        scores[own] = evidence.chances if similarities is None else (evidence.chances + similarities[own]) / 2
        answered[d] = evidence.answerable >= model.thresholds.worth_answer or similarities is not None
        if answered[d]:
            is_likely = scores[own] >= model.thresholds.worth_share * scores[own].max()
            merits[own] = np.where(
                is_likely, 1 + scores[own], merits[own] * (batch.layout.roles[own] <= Role.ITEM)
            )
            contexts[d] = Context(sources, evidence.covers)
    candidates = _candidates(task, merits, budget.only(answered))
    cuts = batch.owners[candidates].searchsorted(np.arange(len(answered) + 1))
    # A repeat is barred as a candidate, but another sentence may need it.
    unbarred = budget_for(task) if batch.is_joined else budget
    chosen = []
    for d, context in contexts.items():
        picks = _Picks(unbarred, batch.bounds.item(d), budget.counts.item(d))
        picks.fill(context, (candidates[cuts[d] : cuts[d + 1]] - batch.bounds[d]).tolist())
        chosen += [picks.first + s for s in sorted(picks.taken)]
    return Answers(answered, scores.round(SAFE_DECIMALS), whole(batch.sentences, np.array(chosen, np.int64)))


def _candidates(task: Task, merits: Floats, budget: Budget) -> Ints:
    """For each document in turn: what would be chosen if no sentence needed another, and then the reserve."""
    selector = Greedy(min_chars=0)
    roomy = budget._replace(
        counts=_RESERVE * budget.counts, limit=min(_RESERVE * budget.limit, UNLIMITED - 1)
    )
    plain = selector.select(task, merits, budget, for_query=True).sentences
    every = np.union1d(plain, selector.select(task, merits, roomy, for_query=True).sentences)
    return every[np.lexsort((-merits[every], ~np.isin(every, plain), task.batch.owners[every]))]


class _Picks:
    """The sentences taken from one document, numbered from its first."""

    def __init__(self, budget: Budget, first: int, count: int) -> None:
        self.first = first
        self.taken: set[int] = set()
        self._budget = budget
        self._count = count
        self._spent = 0
        self._last = 0

    def fill(self, context: Context, candidates: list[int]) -> None:
        """The best is taken even without what it needs. Any other comes with all of that, or waits."""
        waiting = []
        for s in candidates:
            if len(self.taken) == self._count:
                return
            bundle = context.bundle(s)
            if self._take(bundle):
                self._take_in_turn(context.rest_of_list(s))
            elif self.taken:
                waiting.append(bundle)
            elif self._take_in_turn(bundle):
                return  # any more could be mistaken for what it lacks
        if self._budget.limit == UNLIMITED:  # the count must be met; an earlier sentence needs no later one
            for bundle in waiting:
                self._take_in_turn(sorted(bundle))

    def _take_in_turn(self, sentences: list[int]) -> bool:
        """Take as many as fit, in order. Returns whether anything has been taken so far."""
        for s in sentences:
            if not self._take([s]):
                break
        return bool(self.taken)

    def _take(self, sentences: list[int]) -> bool:
        """Take all the sentences if they fit, or else none."""
        new = [s for s in sentences if s not in self.taken]
        if len(self.taken) + len(new) > self._count:
            return False
        spent = _spend(
            self._budget, self._spent, self.first + self._last, self.first + np.array(new, np.int64)
        )
        if spent < 0:
            return False
        self.taken.update(new)
        self._spent = spent
        self._last = max([self._last, *new])
        return True


@kernel
def _spend(budget: Budget, spent: int, last: int, sentences: Ints) -> int:
    """What has been spent once these are added, or -1 if they do not fit."""
    for s in sentences:
        if not fits(budget, spent, last, s):
            return -1
        spent += budget.costs[s]
        last = max(last, s)
    return spent
