"""How `auto` differs from the other methods."""

from zhaiyao.analysis.excerpts import Excerpts
from zhaiyao.methods.auto.borrowing import with_stems
from zhaiyao.methods.auto.forecast import Forecast, forecast, pool_sizes
from zhaiyao.methods.auto.long.routing import rank_by_kind, select_by_kind
from zhaiyao.methods.auto.selector import select
from zhaiyao.methods.auto.together import pooled
from zhaiyao.methods.auto.weights import read_weights
from zhaiyao.methods.method import Method
from zhaiyao.methods.query.answers import answer
from zhaiyao.selection.budget import Budget
from zhaiyao.selection.ranking import Answers, Ranking
from zhaiyao.task import Task


class Auto(Method, frozen=True):
    trims = True
    is_trained = True

    def rank(self, task: Task) -> Ranking:
        return rank_by_kind(with_stems(task), _rank_articles)

    def rank_together(self, separate: Task, joined: Task) -> Forecast:
        constants = separate.resources.load(read_weights).constants
        return pooled(separate.batch, forecast(with_stems(separate), separate.batch.sizes), constants)

    def select(self, task: Task, ranking: Ranking, budget: Budget) -> Excerpts:
        return select_by_kind(task, ranking, budget, select)

    def answer(self, task: Task, ranking: Ranking, budget: Budget) -> Answers:
        return answer(task, ranking.scores, budget)


def _rank_articles(task: Task) -> Forecast:
    return forecast(task, pool_sizes(task))
