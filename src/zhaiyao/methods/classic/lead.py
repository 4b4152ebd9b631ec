"""The first sentences: the baseline that is hard to beat on news."""

from zhaiyao.methods.method import Method
from zhaiyao.selection.greedy import Greedy
from zhaiyao.selection.ranking import Ranking
from zhaiyao.task import Task


class Lead(Method, frozen=True):
    selector = Greedy(redundancy="off", min_chars=0)  # as in the literature

    def rank(self, task: Task) -> Ranking:
        return Ranking(1 / (task.batch.positions + 1))

    def rank_together(self, separate: Task, joined: Task) -> Ranking:
        """Each document's opening in turn."""
        return self.rank(separate)
