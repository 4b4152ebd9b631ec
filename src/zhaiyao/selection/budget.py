"""How much a summary may hold."""

import math
from collections.abc import Callable
from itertools import pairwise
from numbers import Real
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.batch import Batch
from zhaiyao.analysis.characters import BLANK, encode
from zhaiyao.analysis.language import ZH
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.jit import Flags, Floats, Ints, inline
from zhaiyao.options import DEFAULT_SENTENCES, Options
from zhaiyao.task import Documents

Measure = Callable[[str], float]

UNLIMITED = 1 << 60
_BARRED = 1 << 61  # the cost of a sentence that is not to be taken


class Budget(NamedTuple):
    counts: Ints  # the most sentences, for each document
    costs: Ints  # the length of each sentence, with the space or line break that follows it
    joints: Ints  # the length of that, which the last sentence of a summary does not pay
    limit: int
    overshoot: bool  # the sentence that crosses the limit is still taken

    def barring(self, barred: Flags) -> "Budget":
        return self._replace(costs=np.where(barred, _BARRED, self.costs))


def budget_for(documents: Documents, options: Options, measure: Measure | None = None) -> Budget:
    limit = options.max_chars or options.max_words
    if options.ratio:
        counts = np.maximum(1, (documents.sizes * options.ratio + 0.5).astype(np.int64))
    else:
        counts = np.minimum(documents.sizes, options.sentences or (UNLIMITED if limit else DEFAULT_SENTENCES))
    if measure and not limit:
        raise ZhaiyaoError("length= measures a limit, so give max_words or max_chars too.")
    text = documents.text
    costs, joints = (
        _measured(text, measure) if measure else lengths(text, in_words=options.max_words is not None)
    )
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


def _measured(text: Batch, measure: Measure) -> tuple[Ints, Ints]:
    shown, starts, _ = text.display
    pieces = [shown[start:end] for start, end in pairwise(starts.tolist())]
    bare = [measured(measure, piece.rstrip()) for piece in pieces]
    costs = [
        max(own, measured(measure, piece)) if piece[-1] in " \n" else own
        for piece, own in zip(pieces, bare, strict=True)
    ]
    return np.array(costs, np.int64), np.array(costs, np.int64) - np.array(bare, np.int64)


def measured(measure: Measure, text: str) -> int:
    length = measure(text)
    if not isinstance(length, Real) or not 0 <= length < 1e15:
        raise ZhaiyaoError(
            f"length must return a count, as in lambda text: len(tokenizer.encode(text)); got {length!r:.40}."
        )
    return math.ceil(length)


def trim(text: Batch, scores: Floats, chosen: Flags, measure: Measure, limit: int) -> None:
    """A tokenizer can count the whole higher than its parts, so the worst sentences go until it fits."""
    for first, end in pairwise(text.sentences.bounds.tolist()):
        picks = (first + chosen[first:end].nonzero()[0]).tolist()
        while picks and measured(measure, text.display.joined(picks)) > limit:
            picks.remove(worst := min(reversed(picks), key=scores.__getitem__))
            chosen[worst] = False


@inline
def fits(budget: Budget, spent: int, last: int, s: int) -> bool:
    """Whether sentence s can join a summary that has cost `spent` and now ends with sentence `last`."""
    if budget.overshoot:
        return spent < budget.limit and budget.costs[s] < _BARRED
    return spent + budget.costs[s] - budget.joints[max(s, last)] <= budget.limit
