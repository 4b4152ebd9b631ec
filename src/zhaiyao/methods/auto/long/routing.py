"""Rank and select in a batch that has long documents, and perhaps articles too."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from zhaiyao.analysis.excerpts import Excerpts, merged, whole
from zhaiyao.analysis.ngrams import count_ngrams
from zhaiyao.analysis.similarity import vectors
from zhaiyao.methods.auto.forecast import rank_articles
from zhaiyao.methods.auto.long.choice import Plan, choose
from zhaiyao.methods.auto.long.plan import appraise, in_words
from zhaiyao.methods.auto.long.weights import read_weights
from zhaiyao.methods.auto.problem import MEASURES
from zhaiyao.methods.auto.selector import select
from zhaiyao.selection.budget import Budget
from zhaiyao.selection.ranking import Ranking
from zhaiyao.selection.repeats import Facts, redundancy_asked, repeat_test, rule_for
from zhaiyao.summary import Reasons
from zhaiyao.task import Task

_LONG_REASON = 1 << 40  # marks the reason codes of long documents


@dataclass(kw_only=True)
class Planned(Ranking):
    plans: Sequence[Plan]  # one for each long document
    articles: Ranking | None = None  # None if there are no others


def rank_by_kind(task: Task, long: Sequence[int]) -> Planned:
    """`long` lists the long documents."""
    batch = task.batch
    articles = rank_articles(task) if len(long) < len(batch.sizes) else None
    article_reasons = articles.reasons if articles else None
    scores = articles.scores.copy() if articles else np.zeros(batch.bounds[-1])
    codes = article_reasons.codes.copy() if article_reasons else np.full(batch.bounds[-1], -1)
    plans = []
    for d in long:
        own = slice(batch.bounds[d], batch.bounds[d + 1])
        appraisal = appraise(task, d)
        plans.append(appraisal.plan)
        scores[own] = appraisal.scores
        codes[own] = appraisal.reasons | _LONG_REASON
    trims = article_reasons.trims if article_reasons else None
    if trims is not None:
        trims = trims[codes[trims[:, 0]] & _LONG_REASON == 0]
    for_articles = article_reasons.in_words if article_reasons else in_words
    reasons = Reasons(codes, partial(_in_words, for_articles), trims)
    return Planned(scores, reasons=reasons, plans=plans, articles=articles)


def _in_words(for_articles: Callable[[int], str], code: int) -> str:
    return in_words(code) if code >= _LONG_REASON else for_articles(code)


def select_by_kind(task: Task, ranking: Ranking, budget: Budget) -> Excerpts:
    assert isinstance(ranking, Planned)
    excerpts = _follow(task, ranking.plans, budget)
    if not ranking.articles:
        return excerpts
    is_article = np.ones(len(task.batch.sizes), np.bool_)
    is_article[[plan.document for plan in ranking.plans]] = False
    return merged([excerpts, select(task, ranking.articles, budget.only(is_article))])


def _follow(task: Task, plans: Sequence[Plan], budget: Budget) -> Excerpts:
    batch = task.batch
    redundancy = redundancy_asked(task.options)
    bigrams = count_ngrams(batch.tokens, batch.bounds, 2).matrix
    compared = task.embeddings or vectors(bigrams, MEASURES.get(redundancy, "containment"))
    rule = rule_for(task, task.resources.load(read_weights).constants.theta, redundancy)
    test = repeat_test(task, rule, compared, Facts.CONFLICTING)
    return whole(batch.sentences, np.sort(np.concatenate([choose(plan, budget, test) for plan in plans])))
