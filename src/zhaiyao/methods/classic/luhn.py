"""Luhn (1958): a sentence is as good as its best cluster of significant words.

A term is significant if the document has it `min_count` times; the stop words are Luhn's upper cut-off. A cluster
starts and ends with a significant word, and has at most `max_gap` other words between any two of them.
score = (significant words in the cluster)² / (all its words).
"""

from typing import Annotated

import numpy as np
from msgspec import Meta

from zhaiyao.analysis.keys import EMPTY, room_for, slot_of
from zhaiyao.jit import Flags, Floats, Ints, kernel
from zhaiyao.methods.method import Method
from zhaiyao.options import Count
from zhaiyao.selection.ranking import Ranking
from zhaiyao.task import Task


class Luhn(Method, frozen=True):
    min_count: Count = 2
    max_gap: Annotated[int, Meta(ge=0, le=1000)] = 4

    def rank(self, task: Task) -> Ranking:
        batch = task.batch
        word_bounds = batch.words.bounds
        is_significant = _frequent(batch.terms, word_bounds[batch.bounds], self.min_count)
        return Ranking(_best_clusters(is_significant, word_bounds, self.max_gap))


@kernel
def _frequent(terms: Ints, document_bounds: Ints, min_count: int) -> Flags:
    """For each word, whether its document has its term often enough."""
    found = np.zeros(len(terms), np.bool_)
    slots = np.empty(len(terms), np.int64)
    for d in range(len(document_bounds) - 1):
        keys = np.zeros(room_for(document_bounds[d + 1] - document_bounds[d]), np.int64)
        counts = np.zeros(len(keys), np.int64)
        for w in range(document_bounds[d], document_bounds[d + 1]):
            slots[w] = slot_of(keys, terms[w])
            keys[slots[w]] = terms[w]
            counts[slots[w]] += int(terms[w] != EMPTY)
        for w in range(document_bounds[d], document_bounds[d + 1]):
            found[w] = terms[w] != EMPTY and counts[slots[w]] >= min_count
    return found


@kernel
def _best_clusters(is_significant: Flags, word_bounds: Ints, max_gap: int) -> Floats:
    scores = np.zeros(len(word_bounds) - 1)
    for s in range(len(scores)):
        count = start = previous = 0
        for w in range(word_bounds[s], word_bounds[s + 1]):
            if not is_significant[w]:
                continue
            if count and w - previous - 1 > max_gap:
                scores[s] = max(scores[s], count * count / (previous - start + 1))
                count = 0
            if count == 0:
                start = w
            count += 1
            previous = w
        scores[s] = max(scores[s], count * count / (previous - start + 1))
    return scores
