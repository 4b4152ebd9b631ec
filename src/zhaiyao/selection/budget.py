"""How much a summary may hold."""

from typing import NamedTuple

import numpy as np

from zhaiyao.jit import Ints, inline
from zhaiyao.matrix.documents import Documents
from zhaiyao.options import DEFAULT_SENTENCES, Options
from zhaiyao.text.batch import Batch
from zhaiyao.text.characters import BLANK, encode
from zhaiyao.text.language import ZH

UNLIMITED = 1 << 60


class Budget(NamedTuple):
    counts: Ints  # the most sentences, for each document
    costs: Ints  # the length of each sentence, with the space or line break that follows it
    joints: Ints  # the length of that, which the last sentence of a summary does not pay
    limit: int
    overshoot: bool  # the sentence that crosses the limit is still taken


def budget_for(documents: Documents, options: Options) -> Budget:
    limit = options.max_chars or options.max_words
    if options.ratio:
        counts = np.maximum(1, (documents.sizes * options.ratio + 0.5).astype(np.int64))
    else:
        counts = np.minimum(documents.sizes, options.sentences or (UNLIMITED if limit else DEFAULT_SENTENCES))
    costs, joints = lengths(documents.text, in_words=options.max_words is not None)
    return Budget(counts, costs, joints, limit or UNLIMITED, options.overshoot)


def lengths(text: Batch, in_words: bool) -> tuple[Ints, Ints]:
    """Costs and joints. A word is the segmenter's in Chinese, and elsewhere what stands between spaces."""
    shown, starts, characters = text.display
    if not in_words:
        costs = starts[1:] - starts[:-1]
        return costs, costs - characters
    spaces = np.flatnonzero(encode(shown) == BLANK)
    costs = 1 + spaces.searchsorted(starts[:-1] + characters) - spaces.searchsorted(starts[:-1])
    chinese = (text.languages == ZH).repeat(np.diff(text.sentences.bounds))
    if chinese.any():
        costs = np.where(chinese, np.maximum(1, np.diff(text.words.bounds)), costs)
    return costs, np.zeros_like(costs)


@inline
def fits(budget: Budget, spent: int, last: int, s: int) -> bool:
    """Whether sentence s can join a summary that has cost `spent` and now ends with sentence `last`."""
    if budget.overshoot:
        return spent < budget.limit
    return spent + budget.costs[s] - budget.joints[max(s, last)] <= budget.limit
