"""What a method declares. The defaults here are those of the classic methods."""

from typing import ClassVar

import msgspec

from zhaiyao.analysis.excerpts import Excerpts
from zhaiyao.methods.query.bm25 import relevance
from zhaiyao.selection.budget import Budget
from zhaiyao.selection.greedy import Greedy
from zhaiyao.selection.ranking import Answers, Ranking
from zhaiyao.selection.rendering import Rendered
from zhaiyao.task import Task


class Method(msgspec.Struct, frozen=True):
    """A subclass's fields are its settings, with their types, ranges and defaults."""

    selector: ClassVar[Greedy] = Greedy()
    trims: ClassVar[bool] = False  # whether it can leave out part of a sentence
    uses_segmenter: ClassVar[bool] = True  # which holds the GIL for half of its time
    is_trained: ClassVar[bool] = False  # whether it uses a model that was fitted to reference summaries

    def rank(self, task: Task) -> Ranking:
        """Score every sentence of the batch."""
        raise NotImplementedError

    def rank_together(self, separate: Task, joined: Task) -> Ranking:
        """For one summary of several documents. `joined` has their sentences as those of one."""
        return self.rank(joined)

    def select(self, task: Task, ranking: Ranking, budget: Budget) -> Excerpts:
        """Choose from each document what fits its budget."""
        return self.selector.select(task, ranking.scores, budget)

    def finish_at_once(self, task: Task, ranking: Ranking) -> Rendered | None:
        """The summaries, where one kernel can take all the steps after ranking. That matters for a single text."""
        return None

    def answer(self, task: Task, ranking: Ranking, budget: Budget) -> Answers:
        """In place of `select`, for the documents that have a query and something that matches it."""
        scores, answered = relevance(task, ranking.scores)
        return Answers(
            answered, scores, self.selector.select(task, scores, budget.only(answered), for_query=True)
        )
