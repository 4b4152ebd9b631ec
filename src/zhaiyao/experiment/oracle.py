"""The oracle: add the sentence that most raises ROUGE-1 + ROUGE-2 F1, until the budget is spent."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from zhaiyao.analysis.excerpts import whole
from zhaiyao.scoring.scorer import Reference, score
from zhaiyao.scoring.settings import Settings
from zhaiyao.selection.budget import budget_for, fits
from zhaiyao.selection.limit import each_within_limit
from zhaiyao.selection.ranking import Ranking
from zhaiyao.selection.rendering import render
from zhaiyao.summary import Summary
from zhaiyao.task import Task

_TRIED = 40  # after the first round, only the sentences that were best in it are tried again


def oracle(task: Task, references: Sequence[Reference], stem: Any) -> list[Summary]:
    batch = task.batch
    budget = budget_for(task)
    shown = batch.shown.texts()
    settings = Settings(metrics=("rouge1", "rouge2"), stem=stem)
    chosen, merits = np.zeros(len(shown), np.bool_), np.zeros(len(shown))
    has_room = getattr(fits, "py_func", fits)
    open_ = {d: list(range(first, end)) for d, (first, end) in enumerate(pairwise(batch.bounds.tolist()))}
    picks: dict[int, list[int]] = {d: [] for d in open_}
    while True:
        trials = []
        for d, left in open_.items():
            spent, last = budget.costs[picks[d]].sum(), max(picks[d], default=0)
            left[:] = [
                s for s in left if len(picks[d]) < budget.counts[d] and has_room(budget, spent, last, s)
            ]
            trials += [(d, s) for s in left[: _TRIED + len(picks[d]) if picks[d] else None]]
        if not trials:
            excerpts = each_within_limit(task, merits, whole(batch.sentences, chosen.nonzero()[0]))
            return render(batch, task.options.method, Ranking(merits), excerpts)
        texts = ["\n".join([shown[n] for n in sorted([*picks[d], s])]) for d, s in trials]
        scores = score(texts, [references[d] for d, _ in trials], settings)
        gains = dict(
            zip([s for _, s in trials], (scores["rouge1"].f1 + scores["rouge2"].f1).tolist(), strict=True)
        )
        for d, left in open_.items():
            if left and not picks[d]:
                merits[left] = [gains[s] for s in left]
                left.sort(key=lambda s: -gains[s])
            if left:
                left.remove(best := max(left, key=lambda s: gains.get(s, -1.0)))
                picks[d].append(best)
                chosen[best] = True
