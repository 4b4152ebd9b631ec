"""How `auto` differs from the other methods. What only long documents or queries need is imported for them."""

from zhaiyao.analysis.excerpts import Excerpts
from zhaiyao.methods.auto.borrowing import with_stems
from zhaiyao.methods.auto.forecast import ArticleRanking, rank_articles
from zhaiyao.methods.auto.long.scope import long_documents
from zhaiyao.methods.auto.selector import select, summarize_to_count
from zhaiyao.methods.auto.together import pooled
from zhaiyao.methods.auto.weights import read_constants
from zhaiyao.methods.method import Method
from zhaiyao.selection.budget import Budget
from zhaiyao.selection.ranking import Answers, Ranking
from zhaiyao.selection.rendering import Rendered
from zhaiyao.task import Task


class Auto(Method, frozen=True):
    trims = True
    uses_segmenter = False
    is_trained = True

    def rank(self, task: Task) -> Ranking:
        task = with_stems(task)
        if not (long := long_documents(task)):
            return rank_articles(task)
        from zhaiyao.methods.auto.long.routing import rank_by_kind

        return rank_by_kind(task, long)

    def rank_together(self, separate: Task, joined: Task) -> ArticleRanking:
        constants = separate.resources.load(read_constants)
        return pooled(separate.batch, rank_articles(with_stems(separate), scores_all=True), constants)

    def select(self, task: Task, ranking: Ranking, budget: Budget) -> Excerpts:
        if isinstance(ranking, ArticleRanking):
            return select(task, ranking, budget)
        from zhaiyao.methods.auto.long.routing import select_by_kind

        return select_by_kind(task, ranking, budget)

    def finish_at_once(self, task: Task, ranking: Ranking) -> Rendered | None:
        options = task.options
        if options.limit or options.trim is False or task.length or any(task.queries):
            return None
        return summarize_to_count(task, ranking) if isinstance(ranking, ArticleRanking) else None

    def answer(self, task: Task, ranking: Ranking, budget: Budget) -> Answers:
        from zhaiyao.methods.query.answers import answer

        return answer(task, ranking.scores, budget)
