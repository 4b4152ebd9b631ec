"""The last word on length: no summary is over its limit, and none is empty where its text is not."""

import numpy as np

from zhaiyao.analysis.characters import decode
from zhaiyao.analysis.excerpts import Excerpts, fragment, merged
from zhaiyao.jit import Floats
from zhaiyao.selection.budget import length_of
from zhaiyao.selection.fragment import best_clause
from zhaiyao.task import Task


def each_within_limit(task: Task, scores: Floats, excerpts: Excerpts) -> Excerpts:
    """For a batch, whose excerpts are in source order. Only a user's own measure can fail to add up."""
    if not task.options.limit:
        return excerpts
    bounds = excerpts.sentences.searchsorted(task.batch.bounds)
    counts = bounds[1:] - bounds[:-1]
    in_doubt = (task.batch.sizes > 0) & ((counts == 0) | bool(task.length))
    if not in_doubt.any():
        return excerpts
    groups = [excerpts.take(np.flatnonzero(~in_doubt.repeat(counts)))]
    for d in np.flatnonzero(in_doubt).tolist():
        groups.append(within_limit(task, d, scores, excerpts.take(np.arange(bounds[d], bounds[d + 1]))))
    return merged(groups)


def within_limit(task: Task, d: int, scores: Floats, excerpts: Excerpts) -> Excerpts:
    """For document d. The worst excerpts go until the rest fit. If none is left, its best clause stands in."""
    limit = task.options.limit
    if not limit or not task.batch.sizes[d]:
        return excerpts
    while len(excerpts.sentences) and not task.options.overshoot and length_of(task, excerpts) > limit:
        latest_first = np.arange(len(excerpts.sentences))[::-1]
        worst = latest_first[scores[excerpts.sentences[::-1]].argmin()]
        excerpts = excerpts.take(np.delete(latest_first[::-1], worst))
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
