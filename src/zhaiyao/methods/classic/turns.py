"""For the methods that pick one sentence at a time, and score the others afresh after each pick.

Their ranking is the order of picking. Selection may then pass over a sentence, as for any method.
"""

import numpy as np

from zhaiyao.analysis.batch import Batch
from zhaiyao.jit import Floats, Ints, inline
from zhaiyao.selection.ranking import Ranking

NOT_PICKED = 1 << 60  # the turn of a sentence that has not had one
_EXACT = 1000  # sentences; in a longer document, the picking stops early
_FEWEST_TURNS = 64


@inline
def turn_count(sentences: int) -> int:
    """Each turn looks at every sentence, so this keeps the cost near linear."""
    return min(sentences, max(_FEWEST_TURNS, _EXACT * _EXACT // max(sentences, 1)))


def ranking_by_turn(batch: Batch, turns: Ints, merits: Floats) -> Ranking:
    """score = 1 − place / m. The sentences that were never picked come last, by their last merits."""
    rounded = merits.astype(np.float32)  # so that equal merits tie
    order = np.lexsort((-rounded, turns, batch.owners))
    scores = np.empty(len(order))
    scores[order] = 1 - batch.positions / batch.sizes[batch.owners]
    return Ranking(scores)
