"""Which of `auto`'s two selectors a document gets: whole sentences, or runs of clauses where room is tight."""

import numpy as np

from zhaiyao.analysis.excerpts import Excerpts, merged, whole
from zhaiyao.analysis.layout import Role
from zhaiyao.jit import Flags, kernel
from zhaiyao.jit.held import Held
from zhaiyao.languages import CHINESE, ENGLISH
from zhaiyao.methods.auto.coverage import choose, cover
from zhaiyao.methods.auto.fitting import fit
from zhaiyao.methods.auto.forecast import ArticleRanking, Forecast, Ranked
from zhaiyao.methods.auto.news.reading import unlinked, without_insets
from zhaiyao.methods.auto.opening import opening_of
from zhaiyao.methods.auto.problem import Policy, policy_for
from zhaiyao.methods.auto.reasons import in_words
from zhaiyao.selection.budget import Budget, budget_for, counted_budget
from zhaiyao.selection.ranking import DECIMALS, Ranking
from zhaiyao.selection.rendering import Rendered, Shown, rendered_from, show
from zhaiyao.task import Task

_ROOMY = 4  # a limit that holds this many of the likeliest sentences is not tight


def select(task: Task, ranking: Ranking, budget: Budget) -> Excerpts:
    assert isinstance(ranking, ArticleRanking)
    if task.options.trim is False:
        return whole(task.batch.sentences, cover(task, ranking, budget))
    return unlinked(ranking.trimmed.reading, _select_trimmed(task, ranking, budget))


def _select_trimmed(task: Task, ranking: ArticleRanking, budget: Budget) -> Excerpts:
    trimmed = ranking.trimmed
    if not task.options.limit:
        return trimmed.excerpts(cover(task, ranking, budget))
    budget = budget.repriced(budget_for(task, trimmed.excerpts(np.arange(task.batch.bounds[-1]))))
    if task.batch.is_joined or budget.overshoot:  # sentences stay whole
        return trimmed.excerpts(cover(task, ranking, budget, forgives_doubts=True))
    is_tight = _is_tight(ranking.forecast, trimmed.is_read, budget)
    may_cut = is_tight | _only_an_opening_fits(task, ranking, budget)
    tight = np.count_nonzero(is_tight)
    groups = [fit(task, ranking, budget.only(is_tight))] if tight else []
    if tight < len(is_tight):
        groups.append(trimmed.excerpts(cover(task, ranking, budget.only(~may_cut), forgives_doubts=True)))
    excerpts = groups[0] if len(groups) == 1 else merged(groups)
    return _with_openings(task, ranking, excerpts, budget.only(may_cut))


def summarize_to_count(task: Task, ranking: ArticleRanking) -> Rendered:
    """Select and render, where there is no limit on length."""
    shown = _show_best(ranking.ranked, policy_for(task, ranking))
    return rendered_from(task.batch, task.options.method, shown, in_words)


@kernel
def _show_best(ranked: Held[Ranked], policy: Held[Policy]) -> Shown:
    scan, reading, forecast, _, scores, codes, trims = ranked.value
    budget = counted_budget(scan.value.sentences.bounds, len(scores), policy.value.most, policy.value.ratio)
    excerpts = unlinked(reading, without_insets(reading, choose(forecast, policy, budget, False)))
    return show(scan, excerpts, np.round(scores, DECIMALS), codes, trims)


@kernel
def _is_tight(forecast: Held[Forecast], is_read: Flags, budget: Budget) -> Flags:
    """For each document."""
    candidates = forecast.value.candidates
    bounds = forecast.value.sentences.bounds
    is_tight = np.empty(len(is_read), np.bool_)
    for d in range(len(is_read)):
        needed = 0.0
        for s in candidates.order[bounds[d] : min(bounds[d] + _ROOMY, bounds[d + 1])]:
            needed += budget.costs[s] if candidates.roles[s] <= Role.ITEM else 0
        is_tight[d] = is_read[d] and needed > budget.limit + 1
    return is_tight


def _only_an_opening_fits(task: Task, ranking: ArticleRanking, budget: Budget) -> Flags:
    """In a language that is not read as news, the start of the likeliest sentence says more than a short detail."""
    batch = task.batch
    is_cut = np.array([language not in (CHINESE, ENGLISH) for language in batch.languages])
    if not np.count_nonzero(is_cut):
        return is_cut
    is_cut &= batch.sizes > 0
    likeliest = ranking.candidates.order[batch.bounds[:-1][is_cut]]
    is_cut[is_cut] = budget.costs[likeliest] - budget.separators[likeliest] > budget.limit
    return is_cut


def _with_openings(task: Task, ranking: ArticleRanking, excerpts: Excerpts, budget: Budget) -> Excerpts:
    """For each document that has room but no excerpt, as much as fits of the start of its likeliest sentence."""
    bounds = task.batch.bounds
    firsts = excerpts.sentences.searchsorted(bounds)
    starts = bounds[:-1][(firsts[1:] == firsts[:-1]) & (budget.counts > 0)]
    if not len(starts):
        return excerpts
    own_task = task.on(ranking.trimmed.batch)
    openings = [opening_of(own_task, s, budget.limit) for s in ranking.candidates.order[starts].tolist()]
    return merged([excerpts, *filter(None, openings)])
