"""Edmundson (1969): a weighted sum of four counts for each sentence.

    cue        its bonus words, less its stigma words
    key        its terms that the document has `min_count` times, each as the share of the most frequent term's count
    title      its terms that the title or a heading has; 0 for a heading itself
    location   1 each for being in the first paragraph, in the last, first in its paragraph, and last in it

As in the paper's preferred system, key has no weight. The paper drew its cue words from a corpus of chemistry
reports. The lists here are short ones of our own, to be replaced by those of the user's field.
"""

from functools import lru_cache
from itertools import pairwise
from typing import Annotated

import numpy as np
from msgspec import Meta

from zhaiyao.analysis.batch import Batch
from zhaiyao.analysis.bounds import group_sums
from zhaiyao.analysis.keys import EMPTY, Table, keys_of, look_up, table_of
from zhaiyao.analysis.layout import Role
from zhaiyao.analysis.terms import term_keys
from zhaiyao.jit import Floats
from zhaiyao.methods.method import Method
from zhaiyao.options import Count
from zhaiyao.selection.ranking import Ranking
from zhaiyao.task import Task

Weight = Annotated[float, Meta(ge=0, le=1000)]
WordList = str | tuple[str, ...]  # in a string, spaces or + part the words

_BONUS = """significant important essential crucial conclude conclusion therefore result greatest largest
    重要 重大 关键 显著 首次 最大 结论 表明 总之 因此"""
_STIGMA = "perhaps maybe hardly incidentally example reportedly 也许 或许 大概 据说 例如 比如 顺便"


class Edmundson(Method, frozen=True):
    cue_weight: Weight = 1.0
    key_weight: Weight = 0.0
    title_weight: Weight = 1.0
    location_weight: Weight = 1.0
    bonus_words: WordList = _BONUS
    stigma_words: WordList = _STIGMA
    min_count: Count = 2

    def rank(self, task: Task) -> Ranking:
        batch = task.batch
        cue = _listed_words(batch, self.bonus_words) - _listed_words(batch, self.stigma_words)
        scores = (
            self.cue_weight * cue
            + self.title_weight * _title(batch)
            + self.location_weight * _location(batch)
        )
        if self.key_weight:
            scores += self.key_weight * _key(batch, self.min_count)
        return Ranking(scores)


def _listed_words(batch: Batch, words: WordList) -> Floats:
    """How many of the words each sentence has. A word matches by its stem, or as it is written if it is a stop word."""
    is_listed = look_up(_table(words), np.where(batch.terms == EMPTY, batch.words.keys, batch.terms))
    return group_sums(is_listed, batch.words.bounds).astype(float)


@lru_cache(maxsize=16)
def _table(words: WordList) -> Table:
    listed = words.replace("+", " ").split() if isinstance(words, str) else words
    keys = np.concatenate([keys_of(listed), term_keys(listed)])
    return table_of(keys, np.ones_like(keys))


def _key(batch: Batch, min_count: int) -> Floats:
    counts = batch.counts.matrix
    frequencies = counts.column_sums()
    weights = frequencies * (frequencies >= min_count)
    for first, end in pairwise(counts.column_bounds.tolist()):
        weights[first:end] /= frequencies[first:end].max(initial=1)
    return counts.row_sums(counts.values * weights[counts.columns])


def _title(batch: Batch) -> Floats:
    counts = batch.counts.matrix
    is_heading = batch.layout.roles == Role.HEADING
    is_title_term = np.zeros(counts.column_bounds[-1], np.bool_)
    is_title_term[counts.columns[is_heading.repeat(np.diff(counts.rows))]] = True
    if batch.titles:
        for d, (first, end) in enumerate(pairwise(counts.column_bounds.tolist())):
            terms = set(batch.titles.terms_in(d))
            keys = batch.counts.keys[first:end].tolist()
            is_title_term[first:end] |= np.array([key in terms for key in keys], np.bool_)
    return counts.row_sums(counts.values * is_title_term[counts.columns]) * ~is_heading


def _location(batch: Batch) -> Floats:
    """Only prose has a location, so a headline is not the first paragraph."""
    prose = np.flatnonzero(batch.layout.roles <= Role.ITEM)
    owners = batch.owners[prose]
    paragraphs = batch.sentences.paragraphs[prose]
    starts_paragraph = (np.diff(owners, prepend=-1) != 0) | (np.diff(paragraphs, prepend=-1) != 0)
    in_first = paragraphs == paragraphs[owners.searchsorted(owners)]
    in_last = paragraphs == paragraphs[owners.searchsorted(owners, "right") - 1]
    scores = np.zeros(batch.bounds[-1])
    scores[prose] = np.sum([in_first, in_last, starts_paragraph, np.roll(starts_paragraph, -1)], axis=0)
    return scores
