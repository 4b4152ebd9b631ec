"""Some sentences of one document, as a text of their own, so that tables and references count for nothing."""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.batch import Batch
from zhaiyao.analysis.bounds import group_sums, take_groups
from zhaiyao.analysis.characters import HAN
from zhaiyao.analysis.words import Words
from zhaiyao.jit import Floats, Ints

_HAN_PER_WORD = 1.6


class Prose(NamedTuple):
    sentences: Ints  # of the batch; the other fields number them from 0
    tokens: Words
    lengths: Floats  # in words
    cues: Ints


def prose_of(batch: Batch, sentences: Ints) -> Prose:
    starts, ends, keys, all_bounds = batch.tokens
    own, bounds = take_groups(all_bounds, sentences)
    tokens = Words(starts[own], ends[own], keys[own], bounds)
    han = group_sums(batch.characters.kinds[tokens.starts] == HAN, bounds)
    return Prose(sentences, tokens, np.diff(bounds) - han + han / _HAN_PER_WORD, batch.cues[sentences])
