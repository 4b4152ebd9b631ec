"""From the sentence model's scores to the sentences worth considering, and what each is worth by itself."""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.cues import BOILERPLATE, DATED, DATELINE, IN_QUOTATION, LEANS, UNFINISHED
from zhaiyao.jit import Bytes, Flags, Floats, Ints, Singles, inline, kernel
from zhaiyao.methods.auto.features import RUN_TOGETHER, Features

WINDOW = 10  # sentences that compete at a time
HALF_LENGTH = 150  # the sentence model gives a reference's length n as n / (n + HALF_LENGTH)

# A model is too sure of itself on a source that it has not seen, so the opening gets bonuses. They were
# tuned on the training sets, each scored by a model fitted without it. A row is for Chinese, or for other
# languages; the columns are for the lead, and for each of the first three sentences.
_IF_CONFIDENT = np.array([[0.25, 0.08], [0.0, 0.01]])  # times the lead's own score
_IF_SHORT = np.array([[0.4, 0.15], [0.1, 0.0]])  # in full up to _SHORT sentences, then fading
_IF_DATED = np.array([[0.2, 0.0], [0.04, 0.0]])  # where the lead says when, as hard news does
_SHORT = 8
_STRETCH = np.array([1.15, 0.9])  # of the expected length of the reference
# What a sentence costs a set if it is boilerplate, a heading or too short, or a lead with a credit run into it.
_BOILERPLATE, _UNFIT, _TAINTED = 2.0, 1.0, 0.6


class Candidates(NamedTuple):
    order: Ints  # each document's sentences, likeliest first
    bonuses: Floats  # what each adds to a set's merit by itself; negative for a fault
    cues: Ints
    lengths: Ints  # in tokens
    prints: Ints
    reference_lengths: Floats  # expected, for each document
    languages: Ints


class Expected(NamedTuple):
    """The n-grams of each sentence, and the chance that the reference has each."""

    rows: Ints
    columns: Ints
    values: Floats
    chances: Singles  # selection makes one negative once the summary has it


class Forecast(NamedTuple):
    candidates: Candidates
    unigrams: Expected
    bigrams: Expected
    keys: list[Ints]  # of their columns
    reasons: Bytes


class Shortlist(NamedTuple):
    candidates: Candidates
    scores: Floats  # as reported: near zero for what is no part of the article
    pool: Flags  # the sentences whose n-grams are worth scoring
    context: Singles  # for the n-gram models


def shortlist(features: Features, outputs: Singles, min_chars: int, sizes: Ints) -> Shortlist:
    """`sizes` says how many of each document's sentences to put in the pool."""
    documents = features.documents
    scores, priorities, bonuses = np.empty((3, outputs.shape[1]))
    context = np.zeros((2, len(sizes)), np.float32)
    short = documents.text.display.lengths < min_chars
    _weigh(
        outputs,
        features.cues,
        features.lengths,
        short,
        documents.bounds,
        features.leads,
        features.languages,
        scores,
        priorities,
        bonuses,
        context,
    )
    order = np.lexsort((-priorities, documents.owners))
    pool = np.empty(len(order), np.bool_)
    pool[order] = documents.positions < sizes[documents.owners]
    references = (
        _STRETCH[features.languages]
        * HALF_LENGTH
        * context[0]
        / np.maximum(1.0 - context[0], 0.05, dtype=float)
    )
    return Shortlist(
        Candidates(
            order, bonuses, features.cues, features.lengths, features.prints, references, features.languages
        ),
        scores,
        pool,
        context,
    )


@kernel
def _weigh(
    outputs: Singles,
    cues: Ints,
    lengths: Ints,
    short: Flags,
    bounds: Ints,
    leads: Ints,
    languages: Ints,
    scores: Floats,
    priorities: Floats,
    bonuses: Floats,
    context: Singles,
) -> None:
    for d in range(len(leads)):
        first, end, lead, language = bounds[d], bounds[d + 1], leads[d], languages[d]
        if first == end:
            continue
        confidence, shortness = outputs[0, lead], min(1.0, _SHORT / (end - first)) ** 2
        is_dated = cues[lead] & (DATED | DATELINE) != 0
        lead_bonus, opening_bonus = (
            _bonus(language, 0, confidence, shortness, is_dated),
            _bonus(language, 1, confidence, shortness, is_dated),
        )
        for s in range(first, end):
            opening = lead <= s < lead + 3
            fault = _BOILERPLATE * (cues[s] & BOILERPLATE != 0) + _UNFIT * (
                cues[s] & UNFINISHED != 0 or short[s]
            )
            if s == lead and fault == _BOILERPLATE and lengths[s] >= RUN_TOGETHER:
                fault = _TAINTED
            scores[s] = outputs[0, s] * (0.01 if fault >= _UNFIT else 1.0)
            bonuses[s] = -fault if fault else lead_bonus * (s == lead) + opening_bonus * opening
            priorities[s] = scores[s] * (1 + 0.5 * opening + (s == lead)) * min(lengths[s] + 1.0, 80.0) ** 0.3
            if s > first and cues[s] & (LEANS | IN_QUOTATION):  # it and the one before stand or fall together
                priorities[s] = min(priorities[s], (priorities[s] + priorities[s - 1]) / 2)
                priorities[s - 1] = max(priorities[s - 1], priorities[s])
            context[0, d] += outputs[1, s] / (end - first)
            context[1, d] += 3 * outputs[0, s] / (end - first)


@inline
def _bonus(language: int, column: int, confidence: float, shortness: float, is_dated: bool) -> float:
    at = language, column
    return _IF_CONFIDENT[at] * confidence + _IF_SHORT[at] * shortness + _IF_DATED[at] * is_dated
