"""From the sentence model's scores to the sentences worth considering, and what each is worth by itself."""

from typing import NamedTuple

import numpy as np

from zhaiyao.jit import Bytes, Flags, Floats, Ints, Singles, kernel
from zhaiyao.rankers.auto.features import RUN_TOGETHER, Features
from zhaiyao.text.cues import BOILERPLATE, IN_QUOTATION, LEANS, UNFINISHED

WINDOW = 10  # sentences that compete at a time
HALF_LENGTH = 150  # the sentence model gives a reference's length n as n / (n + HALF_LENGTH)

# Tuned by cross-validation on the training sets. The first sentences get these bonuses, times the score of
# the lead: the more a document looks like hard news, the more it takes to depart from its opening.
_LEAD_BONUS, _OPENING_BONUS = (0.25, 0.0), (0.1, 0.01)  # Chinese, and other languages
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
    references = HALF_LENGTH * context[0] / np.maximum(1.0 - context[0], 0.05, dtype=float)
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
        for s in range(first, end):
            opening = lead <= s < lead + 3
            fault = _BOILERPLATE * (cues[s] & BOILERPLATE != 0) + _UNFIT * (
                cues[s] & UNFINISHED != 0 or short[s]
            )
            if s == lead and fault == _BOILERPLATE and lengths[s] >= RUN_TOGETHER:
                fault = _TAINTED
            scores[s] = outputs[0, s] * (0.01 if fault >= _UNFIT else 1.0)
            bonuses[s] = (
                outputs[0, lead] * (_OPENING_BONUS[language] * opening + _LEAD_BONUS[language] * (s == lead))
                - fault
            )
            priorities[s] = scores[s] * (1 + 0.5 * opening) * min(lengths[s] + 1.0, 80.0) ** 0.3
            if s > first and cues[s] & (LEANS | IN_QUOTATION):  # it and the one before stand or fall together
                priorities[s] = min(priorities[s], (priorities[s] + priorities[s - 1]) / 2)
                priorities[s - 1] = max(priorities[s - 1], priorities[s])
            context[0, d] += outputs[1, s] / (end - first)
            context[1, d] += 3 * outputs[0, s] / (end - first)
