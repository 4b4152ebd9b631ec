"""How `auto` differs from the other methods."""

import numpy as np

from zhaiyao.analysis.cues import BOILERPLATE
from zhaiyao.analysis.excerpts import Excerpts
from zhaiyao.methods.auto.coverage import cover
from zhaiyao.methods.auto.forecast import Forecast, forecast, pool_sizes
from zhaiyao.methods.auto.together import pooled
from zhaiyao.methods.auto.weights import read_weights
from zhaiyao.methods.method import Method
from zhaiyao.methods.query.bm25 import relevance
from zhaiyao.selection.budget import Budget
from zhaiyao.selection.ranking import Answers, Ranking
from zhaiyao.task import Task

_BOILERPLATE_RELEVANCE = 0.3


class Auto(Method, frozen=True):
    trims = True
    is_trained = True

    def rank(self, task: Task) -> Forecast:
        return forecast(task, pool_sizes(task))

    def rank_together(self, separate: Task, joined: Task) -> Forecast:
        constants = separate.resources.load(read_weights).constants
        return pooled(separate.batch, forecast(separate, separate.batch.sizes), constants)

    def select(self, task: Task, ranking: Ranking, budget: Budget) -> Excerpts:
        assert isinstance(ranking, Forecast)
        return cover(task, ranking, budget)

    def answer(self, task: Task, ranking: Ranking, budget: Budget) -> Answers:
        scores, answered = relevance(task, ranking.scores)
        scores = np.where(task.batch.cues & BOILERPLATE, _BOILERPLATE_RELEVANCE * scores, scores)
        return Answers(
            answered, scores, self.selector.select(task, scores, budget.only(answered), for_query=True)
        )
