"""Which of `auto`'s two selectors a document gets: whole sentences, or runs of clauses where room is tight."""

from dataclasses import replace

import numpy as np

from zhaiyao.analysis.excerpts import Excerpts, merged, whole
from zhaiyao.analysis.layout import Role
from zhaiyao.jit import Flags
from zhaiyao.methods.auto.coverage import cover
from zhaiyao.methods.auto.fitting import fit
from zhaiyao.methods.auto.forecast import Forecast
from zhaiyao.methods.auto.weights import read_weights
from zhaiyao.selection.budget import Budget, budget_for, without_roles_after
from zhaiyao.selection.limit import within_limit
from zhaiyao.selection.ranking import Ranking
from zhaiyao.task import Task

_ROOMY = 4  # a limit that holds this many of the likeliest sentences is not tight


def select(task: Task, forecast: Ranking, budget: Budget) -> Excerpts:
    assert isinstance(forecast, Forecast)
    trimmed = forecast.trimmed
    own_task = task.on(trimmed.batch)
    if task.options.trim is False or trimmed.reading is None:
        return whole(
            task.batch.sentences, cover(own_task, forecast, without_roles_after(Role.ITEM, budget, own_task))
        )
    if not task.options.limit:
        return trimmed.excerpts(cover(own_task, forecast, without_roles_after(Role.ITEM, budget, own_task)))
    budget = budget.repriced(budget_for(task, trimmed.excerpts(np.arange(task.batch.bounds[-1]))))
    is_tight = _is_tight(forecast, budget)
    groups = []
    if is_tight.any():
        groups.append(fit(task, forecast, budget.only(is_tight)))
    if not is_tight.all():
        roomy = without_roles_after(Role.ITEM, budget.only(~is_tight), own_task)
        groups.append(trimmed.excerpts(cover(own_task, _without_doubts(task, forecast), roomy)))
    excerpts = groups[0] if len(groups) == 1 else merged(groups)
    return _with_last_resorts(own_task, forecast, budget, excerpts)


def _without_doubts(task: Task, forecast: Forecast) -> Forecast:
    """Where there is room, a doubt whether a sentence is furniture only puts it later in line."""
    candidates = forecast.candidates
    doubts = forecast.trimmed.news.doubts
    penalties = np.array([own.doubt_penalty for own in task.resources.load(read_weights).constants])
    refunds = penalties[candidates.languages][task.batch.owners] * doubts
    return replace(forecast, candidates=candidates._replace(bonuses=candidates.bonuses + refunds))


def _is_tight(forecast: Forecast, budget: Budget) -> Flags:
    """For each document. Several documents that are summarized as one keep their sentences whole."""
    batch = forecast.trimmed.batch
    if batch.is_joined or budget.overshoot:
        return np.zeros(len(batch.sizes), np.bool_)
    order = forecast.candidates.order
    likeliest = order[(batch.positions < _ROOMY) & (batch.layout.roles[order] <= Role.ITEM)]
    needed = np.bincount(batch.owners[likeliest], budget.costs[likeliest], len(batch.sizes))
    return forecast.trimmed.news.is_read & (needed > budget.limit + 1)


def _with_last_resorts(task: Task, forecast: Forecast, budget: Budget, excerpts: Excerpts) -> Excerpts:
    """Where nothing that stands alone fits, the likeliest sentence is cut, but still without its furniture."""
    is_empty = np.diff(excerpts.sentences.searchsorted(task.batch.bounds)) == 0
    documents = np.flatnonzero(is_empty & (budget.counts > 0)).tolist()
    if not documents:
        return excerpts
    scores = forecast.scores + forecast.trimmed.news.chances
    none = excerpts.take(np.empty(0, np.int64))
    return merged([excerpts, *(within_limit(task, d, scores, none) for d in documents)])
