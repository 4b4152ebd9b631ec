"""What is done with any method: rank, select or answer, keep to the limit, render."""

from dataclasses import replace

import numpy as np
from msgspec import structs

from zhaiyao.analysis.excerpts import Excerpts, merged
from zhaiyao.methods.method import Method
from zhaiyao.selection.budget import Budget, budget_for
from zhaiyao.selection.greedy import without_repeats
from zhaiyao.selection.limit import each_within_limit, within_limit
from zhaiyao.selection.ranking import DECIMALS, Ranking
from zhaiyao.selection.rendering import Rendered, in_reading_order, render, render_together
from zhaiyao.summary import JointSummary
from zhaiyao.task import Task


def summarize_each(method: Method, task: Task) -> Rendered:
    ranking = method.rank(task)
    if rendered := method.finish_at_once(task, ranking):
        return rendered
    ranking, excerpts, _ = _choose(method, task, _rounded(ranking), budget_for(task))
    excerpts = each_within_limit(task, ranking.scores, excerpts)
    return render(task.batch, task.options.method, ranking, excerpts)


def summarize_as_one(method: Method, task: Task) -> JointSummary:
    """Near repeats are barred outright, even where that leaves fewer sentences than were asked for."""
    joined = replace(task, batch=task.batch.as_one(), queries=task.queries[:1])
    ranking = _rounded(method.rank_together(task, joined))
    budget = budget_for(joined)
    if task.options.redundancy != "off":
        budget = without_repeats(joined, ranking.scores, budget)
    ranking, excerpts, has_answers = _choose(method, joined, ranking, budget)
    if not has_answers:  # answers stay with their own document's headings and antecedents
        excerpts = in_reading_order(task.batch, excerpts)
    # In this order another sentence may be last, and the separators that are paid for may differ.
    excerpts = within_limit(joined, 0, ranking.scores, excerpts)
    return render_together(task.batch, task.options.method, ranking, excerpts)


def _rounded(ranking: Ranking) -> Ranking:
    ranking.scores = ranking.scores.round(DECIMALS)
    return ranking


def _choose(method: Method, task: Task, ranking: Ranking, budget: Budget) -> tuple[Ranking, Excerpts, bool]:
    """The final ranking, the excerpts, and whether any query was answered.

    A document that does not answer its query is summarized as if it had no query.
    """
    if not any(task.queries):
        return ranking, method.select(task, ranking, budget), False
    answered, scores, excerpts = method.answer(task, ranking, budget)
    if not answered.all():
        excerpts = merged([excerpts, method.select(task, ranking, budget.only(~answered))])
    is_answered = answered[task.batch.owners]
    reasons = ranking.reasons and structs.replace(
        ranking.reasons, codes=np.where(is_answered, -1, ranking.reasons.codes)
    )
    ranking = Ranking(np.where(is_answered, scores, ranking.scores), ranking.rounds, reasons)
    return ranking, excerpts, bool(answered.any())
