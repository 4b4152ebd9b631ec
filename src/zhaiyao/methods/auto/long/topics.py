"""How far each sentence is about what its heading names."""

import numpy as np

from zhaiyao.analysis.batch import Batch
from zhaiyao.analysis.characters import HAN
from zhaiyao.analysis.layout import Role
from zhaiyao.jit import Floats
from zhaiyao.methods.auto.long.prose import Prose

_SHORTEST_WORD = 4  # letters; shorter ones are mostly "the", "of" and the heading's number


def heading_shares(batch: Batch, text: Prose) -> Floats:
    """The share of its heading's words that each sentence has."""
    starts, ends, keys, bounds = text.tokens
    count = len(text.sentences)
    is_heading = batch.layout.roles[text.sentences] == Role.HEADING
    if not is_heading.any():
        return np.zeros(count)
    is_word = (ends - starts >= _SHORTEST_WORD) | (batch.characters.kinds[starts] == HAN)
    holders = np.arange(count).repeat(np.diff(bounds))[is_word]
    _, sections = np.unique(batch.layout.sections[text.sentences], return_inverse=True)
    terms = keys[is_word] ^ (sections[holders] << 32)  # a word has another key in each section
    named, firsts = np.unique(terms[is_heading[holders]], return_index=True)
    if not len(named):
        return np.zeros(count)
    sizes = np.bincount(sections[holders[is_heading[holders]][firsts]], minlength=sections.max() + 1)
    places = named.searchsorted(terms) % len(named)
    is_named = named[places] == terms
    matches = np.unique(holders[is_named] * len(named) + places[is_named])
    return np.bincount(matches // len(named), minlength=count) / np.maximum(sizes[sections], 1)
