"""Fit the networks that say how likely a sentence is to be evidence, and a question to be answered."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from zhaiyao.analysis.batch import Analyzer, Batch
from zhaiyao.jit import Flags
from zhaiyao.methods.query.evidence.exclusions import can_be_evidence
from zhaiyao.methods.query.evidence.features import FEATURES, Vocabulary, features
from zhaiyao.methods.query.evidence.model import QUESTION_FEATURES, score_sentences
from zhaiyao.methods.query.sources import Sources
from zhaiyao.models.network import Layers, Network
from zhaiyao.training.network import Examples, Recipe, fit
from zhaiyao.training.questions import Case, two_hops, varied
from zhaiyao.training.rewording import Rewording

SENTENCE_RECIPE = Recipe(hidden=24, steps=8000, decay=0.25, members=2)
QUESTION_RECIPE = Recipe(hidden=8, steps=1500, decay=1.0)

_MOST_CASES = 2400  # from one source
_FEWEST_CASES = 900  # a smaller source is varied more times over
_TWO_HOP_SHARE = 0.3
_REWORDED_SHARE = 0.4  # of the varied ones
_OVERLAP = 0.35  # the share of a piece of evidence that makes a sentence evidence
# Few sentences are evidence. The others are thinned to save memory, and then count for less so that more of
# each step's examples teach something. Both shift every log-odds by a constant, which is undone at the end.
_KEPT_NEGATIVES = 0.15
_NEGATIVE_WEIGHT = 0.8


class Reading(NamedTuple):
    """The features and labels of one case, with a column for each sentence."""

    x: NDArray[np.float16]
    possible: Flags
    is_evidence: Flags


def training_cases(cases: Sequence[Case], reword: Rewording | None, rng: random.Random) -> Iterator[Case]:
    """Each as it is and once varied; and some made-up ones of two hops."""
    chosen = rng.sample(cases, min(len(cases), _MOST_CASES))
    yield from chosen
    for _ in range(max(1, round(_FEWEST_CASES / len(chosen)))):
        for case in chosen:
            is_reworded = rng.random() < _REWORDED_SHARE
            query = reword(case.query, rng) if reword and is_reworded else case.query
            yield varied(case._replace(query=query), cases, rng)
    yield from two_hops(cases, round(_TWO_HOP_SHARE * len(chosen)), rng)


def readings_of(cases: Sequence[Case], vocabulary: Vocabulary, language: str, seed: int) -> list[Reading]:
    """From one source, read as this language."""
    analyzer = Analyzer()
    reword = None if vocabulary.is_blank else Rewording(cases, vocabulary)
    readings = []
    for case in training_cases(cases, reword, random.Random(seed)):
        if case.passages and (sources := Sources(Batch(case.documents(), analyzer, language))).size:
            x, _ = features(sources, case.query, vocabulary)
            possible = can_be_evidence(sources, case.query, x)
            readings.append(Reading(x.astype(np.float16), possible, _labels(case, sources)))
    return readings


def _labels(case: Case, sources: Sources) -> Flags:
    is_evidence = np.zeros(sources.size, np.bool_)
    for passage, offset in zip(case.passages, sources.offsets, strict=False):
        for start, end in passage.evidence:
            overlaps = np.minimum(sources.ends, offset + end) - np.maximum(sources.starts, offset + start)
            is_evidence |= overlaps > _OVERLAP * (end - start)
    return is_evidence


def fit_evidence(by_source: Sequence[Sequence[Reading]], seed: int) -> tuple[Layers, Layers]:
    """The networks for a sentence and for a question. A large source weighs little more than a small one."""
    rng = np.random.default_rng(seed)
    weighted = [(reading, len(own) ** -0.75) for own in by_source for reading in own]
    sentences = Examples.joined(_sentence_examples(reading, weight, rng) for reading, weight in weighted)
    layers = fit(sentences, FEATURES, SENTENCE_RECIPE, rng)
    layers.output[0, -1] += np.log(_KEPT_NEGATIVES * _NEGATIVE_WEIGHT)
    network = layers.reading(FEATURES)
    questions = Examples.joined(_question_example(reading, weight, network) for reading, weight in weighted)
    return layers, fit(questions, QUESTION_FEATURES, QUESTION_RECIPE, rng)


def _sentence_examples(reading: Reading, weight: float, rng: np.random.Generator) -> Examples:
    x, _, y = reading
    kept = y | (rng.random(len(y)) < _KEPT_NEGATIVES)
    weights = weight * np.where(y[kept], 1, _NEGATIVE_WEIGHT)
    return Examples(x.T[kept].astype(np.float32, order="C"), y[kept, None].astype(float), weights)


def _question_example(reading: Reading, weight: float, network: Network) -> Examples:
    _, x = score_sentences(network, reading.x.astype(np.float32), reading.possible)
    return Examples(x.T, np.array([[reading.is_evidence.any()]], float), np.array([weight]))
