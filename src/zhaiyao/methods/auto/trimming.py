"""A batch as `auto` sees it: without the furniture and the headlines."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from zhaiyao.analysis.batch import Batch
from zhaiyao.analysis.excerpts import Excerpts
from zhaiyao.analysis.splitting import Sentences
from zhaiyao.analysis.words import Words
from zhaiyao.jit import Flags, Ints, kernel
from zhaiyao.jit.held import Held
from zhaiyao.lazy import lazy
from zhaiyao.methods.auto.news.body import Titles
from zhaiyao.methods.auto.news.reading import Reading, Source, phrase_tables, read, without_insets
from zhaiyao.methods.auto.news.weights import NewsWeights


@dataclass
class Trimmed:
    whole: Batch
    is_read: Flags  # for each document; one that is not read stays whole
    reading: Held[Reading]

    @lazy
    def batch(self) -> Batch:
        """Its sentences are the same, but may be shorter, or have the role of furniture."""
        return self.whole.narrowed(*_own_text(self.reading))

    def excerpts(self, sentences: Ints) -> Excerpts:
        return without_insets(self.reading, sentences)


def trimmed(batch: Batch, is_read: Flags, weights: Held[NewsWeights]) -> Trimmed:
    return Trimmed(batch, is_read, read(_source_of(batch, is_read), weights, phrase_tables())[0])


def _source_of(batch: Batch, is_read: Flags) -> Source:
    titles = titles_of(batch).value
    return Source(batch.characters, batch.sentences, batch.tokens, batch.layout.roles, titles, is_read, True)


def titles_of(batch: Batch) -> Held[Titles]:
    return Held(Titles(batch.titles.tokens, batch.titles.bounds)) if batch.titles else _no_titles()


@kernel
def _own_text(reading: Held[Reading]) -> tuple[Sentences, Words, Ints]:
    body = reading.value.body
    return body.sentences, body.tokens, reading.value.roles


@cache
def _no_titles() -> Held[Titles]:
    none = np.empty(0, np.int64)
    return Held(Titles(Words(none, none, none, none), none))
