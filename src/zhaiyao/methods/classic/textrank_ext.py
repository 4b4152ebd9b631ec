"""TextRank with position and title (after Barrera and Verma 2012).

score = (1 − p − t) textrank + p / √(1 + position) + t closeness, with each part scaled to run from 0 to 1.
Closeness sums, over a sentence's terms, decay^(synonym steps to a term of the title, or of the first
sentence), over the root of their count. The original weights were not available; ours are tuned on the
training sets.
"""

from itertools import pairwise

import numpy as np

from zhaiyao.jit import Floats
from zhaiyao.methods.classic.textrank import TextRank
from zhaiyao.models.thesaurus import Thesaurus
from zhaiyao.options import Share
from zhaiyao.selection.ranking import Ranking
from zhaiyao.task import Task

_FURTHEST = 2  # synonym steps


class TextRankExt(TextRank, frozen=True):
    position_weight: Share = 0.4
    title_weight: Share = 0.3
    decay: Share = 0.5

    def rank(self, task: Task) -> Ranking:
        batch = task.batch
        counts = batch.counts.matrix
        textrank = super().rank(task)
        closeness = counts.row_sums(self._closeness_of_terms(task)[counts.columns])
        closeness /= np.sqrt(np.maximum(np.diff(counts.rows), 1))
        scores = max(0.0, 1 - self.position_weight - self.title_weight) * batch.rescaled(textrank.scores)
        scores += self.position_weight / np.sqrt(1 + batch.positions)
        return Ranking(scores + self.title_weight * batch.rescaled(closeness), textrank.rounds)

    def _closeness_of_terms(self, task: Task) -> Floats:
        """For each column."""
        batch = task.batch
        counts = batch.counts.matrix
        keys = batch.counts.keys.tolist()
        thesaurus = task.resources.thesaurus or Thesaurus([])
        closeness = []
        for d, (first, end) in enumerate(pairwise(counts.column_bounds.tolist())):
            topic = batch.titles.terms_in(d) if batch.titles else []
            if not topic and end > first:  # the first sentence's terms are its document's first columns
                s = batch.bounds[d]
                topic = keys[first : first + counts.rows[s + 1] - counts.rows[s]]
            steps = thesaurus.under(batch.languages[d].stemmer).steps_from(topic, _FURTHEST)
            closeness += [self.decay ** steps[key] if key in steps else 0.0 for key in keys[first:end]]
        return np.array(closeness, float)
