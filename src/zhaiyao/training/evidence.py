"""Fit the networks that say how likely a sentence is to be evidence."""

import random
from collections.abc import Iterator, Sequence

import numpy as np

from zhaiyao.analysis.batch import Analyzer, Batch
from zhaiyao.jit import Flags
from zhaiyao.methods.query.evidence.model import FEATURES, Vocabulary, features
from zhaiyao.methods.query.sources import Sources
from zhaiyao.models.network import Layers
from zhaiyao.training.network import Examples, Recipe, fit
from zhaiyao.training.questions import Case, two_hops, varied

RECIPE = Recipe(hidden=16, steps=4000, decay=0.25, members=3)

_MOST_CASES = 2400  # from one source
_FEWEST_CASES = 900  # a smaller source is varied more times over
_TWO_HOP_SHARE = 0.3
_OVERLAP = 0.35  # the share of a piece of evidence that makes a sentence evidence
# Few sentences are evidence. The others are thinned to save memory, and then count for less so that more of
# each step's examples teach something. Both shift every log-odds by a constant, which is undone at the end.
_KEPT_NEGATIVES = 0.15
_NEGATIVE_WEIGHT = 0.8


def training_cases(cases: Sequence[Case], rng: random.Random) -> Iterator[Case]:
    """Each as it is and once varied; and some made-up ones of two hops."""
    chosen = rng.sample(cases, min(len(cases), _MOST_CASES))
    yield from chosen
    for _ in range(max(1, round(_FEWEST_CASES / len(chosen)))):
        yield from (varied(case, cases, rng) for case in chosen)
    yield from two_hops(cases, round(_TWO_HOP_SHARE * len(chosen)), rng)


def examples_of(cases: Sequence[Case], vocabulary: Vocabulary, language: str, seed: int) -> Examples:
    """From one source, read as this language. A large source weighs little more than a small one."""
    analyzer = Analyzer()
    rng = np.random.default_rng(seed)
    groups = []
    for case in training_cases(cases, random.Random(seed)):
        if case.passages and (sources := Sources(Batch(case.documents(), analyzer, language))).size:
            x = features(sources, case.query, vocabulary)[0].T
            y = _labels(case, sources)
            kept = y | (rng.random(len(y)) < _KEPT_NEGATIVES)
            groups.append(
                Examples(x[kept], y[kept, None].astype(float), np.where(y[kept], 1, _NEGATIVE_WEIGHT))
            )
    examples = Examples.joined(groups)
    return examples._replace(weights=examples.weights / len(groups) ** 0.75)


def _labels(case: Case, sources: Sources) -> Flags:
    is_evidence = np.zeros(sources.size, np.bool_)
    for passage, offset in zip(case.passages, sources.offsets, strict=False):
        for start, end in passage.evidence:
            overlaps = np.minimum(sources.ends, offset + end) - np.maximum(sources.starts, offset + start)
            is_evidence |= overlaps > _OVERLAP * (end - start)
    return is_evidence


def fit_evidence(groups: Sequence[Examples], seed: int) -> Layers:
    layers = fit(Examples.joined(groups), FEATURES, RECIPE, np.random.default_rng(seed))
    layers.output[0, -1] += np.log(_KEPT_NEGATIVES * _NEGATIVE_WEIGHT)
    return layers
