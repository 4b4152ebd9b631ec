"""TextRank with position and title (after Barrera and Verma 2012).

score = (1 − p − t) textrank + p / √(1 + position) + t closeness, with each part scaled to run from 0 to 1.
Closeness sums, over a sentence's terms, decay^(synonym steps to a term of the title, or of the first
sentence), over the root of their count. The original weights were not available; ours are tuned on the
training sets.
"""

from itertools import pairwise

import numpy as np

from zhaiyao.jit import Floats
from zhaiyao.methods import Ranking
from zhaiyao.methods.classic import textrank
from zhaiyao.models.thesaurus import Thesaurus
from zhaiyao.options import Options
from zhaiyao.task import Documents

_FURTHEST = 2  # synonym steps


def rank(documents: Documents, options: Options) -> Ranking:
    graph, counts = textrank.rank(documents, options), documents.counts
    closeness = counts.row_sums(_nearness(documents, options.decay)[counts.columns])
    closeness /= np.sqrt(np.maximum(np.diff(counts.rows), 1))
    scores = max(0.0, 1 - options.position_weight - options.title_weight) * documents.rescaled(graph.scores)
    scores += options.position_weight / np.sqrt(1 + documents.positions)
    return Ranking(scores + options.title_weight * documents.rescaled(closeness), graph.rounds)


def _nearness(documents: Documents, decay: float) -> Floats:
    """For each column."""
    counts, keys = documents.counts, documents.keys.tolist()
    thesaurus, nearness = documents.knowledge.thesaurus or Thesaurus([]), []
    for d, (first, end) in enumerate(pairwise(counts.vocabularies.tolist())):
        topic = documents.titles.terms_in(d) if documents.titles else []
        if not topic and end > first:  # the first sentence's terms are its document's first columns
            s = documents.bounds[d]
            topic = keys[first : first + counts.rows[s + 1] - counts.rows[s]]
        steps = thesaurus.steps_from(topic, _FURTHEST)
        nearness += [decay ** steps[key] if key in steps else 0.0 for key in keys[first:end]]
    return np.array(nearness, float)
