"""Which of `auto`'s two selectors a document gets: whole sentences, or runs of clauses where room is tight."""

from dataclasses import replace

import numpy as np

from zhaiyao.analysis.excerpts import Excerpts, merged, whole
from zhaiyao.analysis.layout import Role
from zhaiyao.jit import Flags
from zhaiyao.languages import CHINESE, ENGLISH
from zhaiyao.methods.auto.coverage import cover
from zhaiyao.methods.auto.fitting import fit
from zhaiyao.methods.auto.forecast import Forecast
from zhaiyao.methods.auto.opening import opening_of
from zhaiyao.methods.auto.weights import read_weights
from zhaiyao.selection.budget import Budget, budget_for, without_roles_after
from zhaiyao.selection.ranking import Ranking
from zhaiyao.task import Task

_ROOMY = 4  # a limit that holds this many of the likeliest sentences is not tight


def select(task: Task, forecast: Ranking, budget: Budget) -> Excerpts:
    assert isinstance(forecast, Forecast)
    trimmed = forecast.trimmed
    own_task = task.on(trimmed.batch)
    if task.options.trim is False or not task.options.limit:
        chosen = cover(own_task, forecast, without_roles_after(Role.ITEM, budget, own_task))
        return whole(task.batch.sentences, chosen) if task.options.trim is False else trimmed.excerpts(chosen)
    if trimmed.reading:
        budget = budget.repriced(budget_for(task, trimmed.excerpts(np.arange(task.batch.bounds[-1]))))
    # Sentences stay whole in one summary of several documents, and where the limit may be overshot.
    may_cut = not (trimmed.batch.is_joined or budget.overshoot)
    none = np.zeros(len(budget.counts), np.bool_)
    is_tight = _is_tight(forecast, budget) if may_cut else none
    is_cut = _only_an_opening_fits(forecast, budget) if may_cut else none
    roomy = without_roles_after(Role.ITEM, budget.only(~is_tight & ~is_cut), own_task)
    groups = [fit(task, forecast, budget.only(is_tight))] if is_tight.any() else []
    if not is_tight.all():
        groups.append(trimmed.excerpts(cover(own_task, _without_doubts(task, forecast), roomy)))
    excerpts = groups[0] if len(groups) == 1 else merged(groups)
    return _with_openings(own_task, forecast, excerpts, (is_tight | is_cut) & (budget.counts > 0))


def _without_doubts(task: Task, forecast: Forecast) -> Forecast:
    """Where there is room, a doubt whether a sentence is furniture only puts it later in line."""
    candidates = forecast.candidates
    doubts = forecast.trimmed.news.doubts
    penalties = np.array([own.doubt_penalty for own in task.resources.load(read_weights).constants])
    refunds = penalties[candidates.languages][task.batch.owners] * doubts
    return replace(forecast, candidates=candidates._replace(bonuses=candidates.bonuses + refunds))


def _is_tight(forecast: Forecast, budget: Budget) -> Flags:
    """For each document."""
    batch = forecast.trimmed.batch
    order = forecast.candidates.order
    likeliest = order[(batch.positions < _ROOMY) & (batch.layout.roles[order] <= Role.ITEM)]
    needed = np.bincount(batch.owners[likeliest], budget.costs[likeliest], len(batch.sizes))
    return forecast.trimmed.news.is_read & (needed > budget.limit + 1)


def _only_an_opening_fits(forecast: Forecast, budget: Budget) -> Flags:
    """In a language that is not read as news, the start of the likeliest sentence says more than a short detail."""
    batch = forecast.trimmed.batch
    is_cut = np.array([language not in (CHINESE, ENGLISH) for language in batch.languages])
    is_cut &= batch.sizes > 0
    likeliest = forecast.candidates.order[batch.bounds[:-1][is_cut]]
    is_cut[is_cut] = budget.costs[likeliest] - budget.separators[likeliest] > budget.limit
    return is_cut


def _with_openings(task: Task, forecast: Forecast, excerpts: Excerpts, wanted: Flags) -> Excerpts:
    """For each wanted document that has no excerpt, as much as fits of the start of its likeliest sentence."""
    bounds = task.batch.bounds
    is_empty = np.diff(excerpts.sentences.searchsorted(bounds)) == 0
    likeliest = forecast.candidates.order[bounds[:-1][is_empty & wanted]].tolist()
    if not likeliest:
        return excerpts
    assert task.options.limit
    openings = [opening_of(task, s, task.options.limit) for s in likeliest]
    return merged([excerpts, *filter(None, openings)])
