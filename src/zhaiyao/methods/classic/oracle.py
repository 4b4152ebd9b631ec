"""The oracle, which reads the references: add the sentence that gives the highest ROUGE-1 + ROUGE-2 F1, until
the budget is spent. Its picks are the usual labels for training an extractive model.

A sentence's score is that sum for the sentence alone.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from zhaiyao.analysis.excerpts import Excerpts, whole
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.jit import Flags, Floats, Ints, kernel
from zhaiyao.methods.method import Method
from zhaiyao.scoring.scorer import score
from zhaiyao.scoring.settings import Settings, Stem
from zhaiyao.selection.budget import Budget, fits
from zhaiyao.selection.ranking import Ranking
from zhaiyao.task import Task

_TRIED = 40  # in each round, only so many of the sentences that are best alone are tried, and one more for each pick


@dataclass
class _Search:
    """The state of the search in one document. Sentences are known by their indexes in the batch."""

    references: Sequence[str]
    room: int  # the most sentences to pick
    untried: Ints  # in order of their own scores, best first
    picks: list[int]
    merit: float = 0.0  # of the picks


class Oracle(Method, frozen=True):
    stem: Stem = False
    stop_early: bool = False  # when no sentence raises the score

    def rank(self, task: Task) -> Ranking:
        references = _references(task)
        return Ranking(
            self._merits(task.batch.shown.texts(), [references[d] for d in task.batch.owners.tolist()])
        )

    def select(self, task: Task, ranking: Ranking, budget: Budget) -> Excerpts:
        sentences = task.batch.shown.texts()
        spans = pairwise(task.batch.bounds.tolist())
        searches = [
            _Search(references, room, first + np.argsort(-ranking.scores[first:end], kind="stable"), [])
            for references, room, (first, end) in zip(
                _references(task), budget.counts.tolist(), spans, strict=True
            )
        ]
        going_on = searches
        while going_on:
            going_on = self._add_one_to_each(going_on, sentences, budget)
        picks = np.array([s for search in searches for s in sorted(search.picks)], np.int64)
        return whole(task.batch.sentences, picks)

    def _add_one_to_each(
        self, searches: list[_Search], sentences: list[str], budget: Budget
    ) -> list[_Search]:
        """All the trials of a round are scored in one batch. Returns the searches that found a sentence."""
        trials = [_trials(search, budget) for search in searches]
        texts = []
        references = []
        for search, own in zip(searches, trials, strict=True):
            texts += ["\n".join([sentences[s] for s in sorted([*search.picks, trial])]) for trial in own]
            references += [search.references] * len(own)
        merits = np.split(self._merits(texts, references), np.cumsum([len(own) for own in trials]))
        found = []
        for search, own, own_merits in zip(searches, trials, merits, strict=False):
            if not own or (self.stop_early and search.picks and own_merits.max() <= search.merit):
                continue
            best = own[own_merits.argmax()]
            search.picks.append(best)
            search.merit = own_merits.max()
            search.untried = search.untried[search.untried != best]
            found.append(search)
        return found

    def _merits(self, texts: list[str], references: list[Sequence[str]]) -> Floats:
        settings = Settings(metrics=("rouge1", "rouge2"), stem=self.stem)
        # ROUGE reads a bare string more quickly than a list of one.
        single = [own[0] if len(own) == 1 else own for own in references]
        scores = score(texts, single, settings, workers=1, place_of=lambda _: "")
        return scores["rouge1"].f1 + scores["rouge2"].f1


def _references(task: Task) -> list[Sequence[str]]:
    references = [document.references for document in task.batch.documents]
    if task.batch.is_joined or any(task.queries):
        raise ZhaiyaoError("oracle summarizes one document at a time, and takes no query.")
    if not all(references):
        raise ZhaiyaoError(
            "oracle needs a reference summary, as the records of a corpus have, and this text has none."
        )
    return references


def _trials(search: _Search, budget: Budget) -> list[int]:
    if len(search.picks) >= search.room:
        return []
    untried = search.untried
    spent = int(budget.costs[search.picks].sum())
    untried = untried[_fitting(budget, spent, max(search.picks, default=0), untried)]
    return untried[: _TRIED + len(search.picks) if search.picks else 1].tolist()


@kernel
def _fitting(budget: Budget, spent: int, last: int, candidates: Ints) -> Flags:
    found = np.empty(len(candidates), np.bool_)
    for n in range(len(candidates)):
        found[n] = fits(budget, spent, last, candidates[n])
    return found
