"""What a summary is made of: sentences, each whole or with something left out."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.bounds import joined_bounds, take_groups
from zhaiyao.analysis.splitting import Sentences
from zhaiyao.jit import Flags, Ints


class Excerpts(NamedTuple):
    """An excerpt is one or more parts of one sentence. A part is a span of the batch's characters."""

    sentences: Ints
    fragments: Flags  # only some of the sentence's clauses are kept
    bounds: Ints  # excerpt e has the parts bounds[e] : bounds[e + 1]
    starts: Ints
    ends: Ints

    def take(self, chosen: Ints) -> "Excerpts":
        """These excerpts, in this order."""
        parts, bounds = take_groups(self.bounds, chosen)
        return Excerpts(
            self.sentences[chosen], self.fragments[chosen], bounds, self.starts[parts], self.ends[parts]
        )


def whole(sentences: Sentences, chosen: Ints) -> Excerpts:
    count = len(chosen)
    return Excerpts(
        chosen,
        np.zeros(count, np.bool_),
        np.arange(count + 1),
        sentences.starts[chosen],
        sentences.ends[chosen],
    )


def fragment(sentence: int, start: int, end: int) -> Excerpts:
    return Excerpts(np.array([sentence]), np.array([True]), np.arange(2), np.array([start]), np.array([end]))


def merged(groups: Sequence[Excerpts]) -> Excerpts:
    """All of them, in source order."""
    sentences, fragments, _, starts, ends = map(np.concatenate, zip(*groups, strict=True))
    bounds = joined_bounds(group.bounds for group in groups)
    return Excerpts(sentences, fragments, bounds, starts, ends).take(starts[bounds[:-1]].argsort())
