"""Some sentences of one document, as a text of their own, so that tables and references count for nothing."""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.batch import Batch
from zhaiyao.analysis.characters import HAN
from zhaiyao.analysis.words import Words
from zhaiyao.jit import Flags, Floats, Ints

_HAN_PER_WORD = 1.6


class Prose(NamedTuple):
    sentences: Ints  # of the batch; the other fields number them from 0
    tokens: Words
    lengths: Floats  # in words
    cues: Ints


def prose_of(batch: Batch, sentences: Ints) -> Prose:
    starts, ends, keys, all_bounds = batch.tokens
    sizes = all_bounds[sentences + 1] - all_bounds[sentences]
    bounds = np.concatenate(([0], sizes.cumsum()))
    own = np.arange(bounds[-1]) + (all_bounds[sentences] - bounds[:-1]).repeat(sizes)
    tokens = Words(starts[own], ends[own], keys[own], bounds)
    han = count_flagged(batch.characters.kinds[tokens.starts] == HAN, bounds)
    return Prose(sentences, tokens, sizes - han + han / _HAN_PER_WORD, batch.cues[sentences])


def count_flagged(flags: Flags, bounds: Ints) -> Ints:
    """Between each bound and the next."""
    return np.diff(np.concatenate(([0], flags.cumsum()))[bounds])
