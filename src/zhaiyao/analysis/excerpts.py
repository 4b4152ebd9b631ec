"""What a summary is made of: sentences, each whole or with something left out."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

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
        sizes = self.bounds[chosen + 1] - self.bounds[chosen]
        bounds = np.concatenate(([0], sizes.cumsum()))
        parts = np.arange(bounds[-1]) + (self.bounds[chosen] - bounds[:-1]).repeat(sizes)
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
    bounds = np.concatenate([[0], *(np.diff(group.bounds) for group in groups)]).cumsum()
    return Excerpts(sentences, fragments, bounds, starts, ends).take(starts[bounds[:-1]].argsort())
