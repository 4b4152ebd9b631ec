"""Which of `auto`'s two selectors a document gets: whole sentences, or runs of clauses where room is tight."""

import numpy as np

from zhaiyao.analysis.excerpts import Excerpts, merged, whole
from zhaiyao.analysis.layout import Role
from zhaiyao.jit import Flags
from zhaiyao.languages import CHINESE, ENGLISH
from zhaiyao.methods.auto.coverage import cover
from zhaiyao.methods.auto.fitting import fit
from zhaiyao.methods.auto.forecast import Forecast
from zhaiyao.methods.auto.opening import opening_of
from zhaiyao.selection.budget import Budget, budget_for
from zhaiyao.selection.ranking import Ranking
from zhaiyao.task import Task

_ROOMY = 4  # a limit that holds this many of the likeliest sentences is not tight


def select(task: Task, forecast: Ranking, budget: Budget) -> Excerpts:
    assert isinstance(forecast, Forecast)
    trimmed = forecast.trimmed
    if task.options.trim is False or not task.options.limit:
        chosen = cover(task, forecast, budget)
        return whole(task.batch.sentences, chosen) if task.options.trim is False else trimmed.excerpts(chosen)
    budget = budget.repriced(budget_for(task, trimmed.excerpts(np.arange(task.batch.bounds[-1]))))
    # Sentences stay whole in one summary of several documents, and where the limit may be overshot.
    may_cut = not (trimmed.batch.is_joined or budget.overshoot)
    none = np.zeros(len(budget.counts), np.bool_)
    is_tight = _is_tight(forecast, budget) if may_cut else none
    is_cut = _only_an_opening_fits(forecast, budget) if may_cut else none
    groups = [fit(task, forecast, budget.only(is_tight))] if is_tight.any() else []
    if not is_tight.all():
        roomy = budget.only(~is_tight & ~is_cut)
        groups.append(trimmed.excerpts(cover(task, forecast, roomy, forgives_doubts=True)))
    excerpts = groups[0] if len(groups) == 1 else merged(groups)
    return _with_openings(
        task.on(trimmed.batch), forecast, excerpts, (is_tight | is_cut) & (budget.counts > 0)
    )


def _is_tight(forecast: Forecast, budget: Budget) -> Flags:
    """For each document."""
    batch = forecast.trimmed.batch
    order = forecast.candidates.order
    likeliest = order[(batch.positions < _ROOMY) & (batch.layout.roles[order] <= Role.ITEM)]
    needed = np.bincount(batch.owners[likeliest], budget.costs[likeliest], len(batch.sizes))
    return forecast.trimmed.is_read & (needed > budget.limit + 1)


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
