"""A batch as `auto` sees it: without the furniture and the headlines."""

from functools import cache
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.batch import Batch
from zhaiyao.analysis.excerpts import Excerpts, whole
from zhaiyao.analysis.layout import Role
from zhaiyao.analysis.words import Words
from zhaiyao.jit import Flags, Floats, Ints
from zhaiyao.methods.auto.news.body import Titles
from zhaiyao.methods.auto.news.connectives import pointer_table
from zhaiyao.methods.auto.news.reading import Reading, Source, read, without_insets
from zhaiyao.methods.auto.news.references import NONE
from zhaiyao.methods.auto.news.weights import NewsWeights


class News(NamedTuple):
    """What reading adds to the features. It says nothing of a document that is not read."""

    is_read: Flags  # for each document
    titles: Titles
    # For each sentence, as in `Reading`
    chances: Floats
    doubts: Floats
    antecedents: Ints


class Trimmed(NamedTuple):
    batch: Batch  # its sentences are the same, but may be shorter, or have the role of furniture
    news: News
    reading: Reading | None = None

    def excerpts(self, sentences: Ints) -> Excerpts:
        if self.reading is None:
            return whole(self.batch.sentences, sentences)
        return without_insets(self.batch.characters.kinds, self.reading.body, sentences)


def source_of(batch: Batch, is_read: Flags) -> Source:
    if batch.titles:
        titles = Titles(batch.titles.tokens, batch.titles.bounds)
    else:
        titles = Titles(_no_words(), np.zeros(len(is_read) + 1, np.int64))
    return Source(batch.characters, batch.sentences, batch.tokens, batch.layout.roles, titles, is_read)


def untrimmed(batch: Batch) -> Trimmed:
    source = source_of(batch, np.zeros(len(batch.sizes), np.bool_))
    zeros = np.zeros(batch.bounds[-1])
    return Trimmed(batch, News(source.is_read, source.titles, zeros, zeros, np.full(len(zeros), NONE)))


def trimmed(batch: Batch, is_read: Flags, weights: NewsWeights) -> Trimmed:
    reading = read(source_of(batch, is_read), weights, pointer_table())
    body = reading.body
    roles = np.where(body.is_furniture, Role.FURNITURE.value, batch.layout.roles)
    news = News(is_read, reading.titles, reading.news, reading.doubts, reading.antecedents)
    return Trimmed(batch.narrowed(body.sentences, body.tokens, roles), news, reading)


@cache
def _no_words() -> Words:
    none = np.empty(0, np.int64)
    return Words(none, none, none, np.zeros(1, np.int64))
