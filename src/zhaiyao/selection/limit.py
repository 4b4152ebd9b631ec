"""The final check on length: no summary is over its limit, and only an empty text gives an empty summary."""

import numpy as np

from zhaiyao.analysis.characters import decode
from zhaiyao.analysis.excerpts import Excerpts, fragment, merged
from zhaiyao.jit import Floats
from zhaiyao.selection.budget import length_of
from zhaiyao.selection.fragment import best_clause
from zhaiyao.task import Task


def each_within_limit(task: Task, scores: Floats, excerpts: Excerpts) -> Excerpts:
    """Apply `within_limit` to the documents that need it. The excerpts are in source order.

    Selectors add up the lengths of excerpts, which is exact unless the user gave a `length` function.
    """
    if not task.options.limit:
        return excerpts
    bounds = excerpts.sentences.searchsorted(task.batch.bounds)
    counts = bounds[1:] - bounds[:-1]
    if not task.length and np.count_nonzero(counts) == len(counts):
        return excerpts
    in_doubt = (task.batch.sizes > 0) & ((counts == 0) | bool(task.length))
    if not in_doubt.any():
        return excerpts
    groups = [excerpts.take(np.flatnonzero(~in_doubt.repeat(counts)))]
    for d in np.flatnonzero(in_doubt).tolist():
        groups.append(within_limit(task, d, scores, excerpts.take(np.arange(bounds[d], bounds[d + 1]))))
    return merged(groups)


def within_limit(task: Task, d: int, scores: Floats, excerpts: Excerpts) -> Excerpts:
    """Drop the worst excerpts of document d until the rest fit. If none is left, take its best clause."""
    limit = task.options.limit
    if not limit or not task.batch.sizes[d]:
        return excerpts
    while len(excerpts.sentences) and not task.options.overshoot and length_of(task, excerpts) > limit:
        own_scores = scores[excerpts.sentences]
        worst = len(own_scores) - 1 - own_scores[::-1].argmin()  # of equal ones, the last
        excerpts = excerpts.take(np.delete(np.arange(len(own_scores)), worst))
    if len(excerpts.sentences):
        return excerpts
    first, end = task.batch.bounds[d : d + 2]
    return _clause_of(task, int(first + scores[first:end].argmax()), limit)


def _clause_of(task: Task, s: int, limit: int) -> Excerpts:
    start = int(task.batch.sentences.starts[s])
    sentence = decode(task.batch.characters.codes[start : task.batch.sentences.ends[s]])

    def clause(left: int, right: int) -> Excerpts:
        return fragment(s, start + left, start + right)

    return clause(*best_clause(sentence, lambda left, right: length_of(task, clause(left, right)) <= limit))
