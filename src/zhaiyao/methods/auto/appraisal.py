"""What each sentence of an article is worth by itself: its score, its faults, and the sentences that it needs."""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.cues import (
    BOILERPLATE,
    DATED,
    DATELINE,
    UNFINISHED,
)
from zhaiyao.analysis.display import is_shown
from zhaiyao.jit import Flags, Floats, Ints, Singles, exact, helper, inline, kernel
from zhaiyao.methods.auto.features import RUN_TOGETHER, Articles, Features, News
from zhaiyao.methods.auto.needs import Needs, find_needs, no_needs
from zhaiyao.methods.auto.ngram_features import SentenceOutputs
from zhaiyao.methods.auto.reasons import reason_codes
from zhaiyao.methods.auto.weights import Constants, like_report
from zhaiyao.models.network import Network, predict_columns

HALF_LENGTH = 150  # the sentence network gives a reference's length n as n / (n + HALF_LENGTH)
_OPENING = 3  # sentences


class Appraisal(NamedTuple):
    outputs: SentenceOutputs
    scores: Floats  # as reported: near zero for what is no part of the article
    priorities: Floats
    bonuses: Floats
    faults: Floats
    doubts: Floats
    needs: Needs
    reference_lengths: Floats
    reasons: Ints


@kernel
def appraise(
    articles: Articles,
    features: Features,
    networks: tuple[Network, ...],
    constants: tuple[Constants, ...],
    min_chars: int,
) -> Appraisal:
    news = articles.news
    is_short = _short_sentences(articles, min_chars)
    bounds = features.unigrams.counts.matrix.sentence_bounds
    documents = len(features.leads)
    predicted = _predict_by_language(networks, features.languages, features.x, bounds)
    outputs = SentenceOutputs(predicted[0], np.zeros(documents, np.float32), np.zeros(documents, np.float32))
    count = len(is_short)
    out = Appraisal(
        outputs,
        np.empty(count),
        np.empty(count),
        np.empty(count),
        np.zeros(count),
        np.zeros(count),
        no_needs(count),
        np.empty(documents),
        reason_codes(features.x, news.chances),
    )
    for d in range(documents):
        own = constants[features.languages[d]]
        size = bounds[d + 1] - bounds[d]
        for s in range(bounds[d], bounds[d + 1]):
            outputs.reference_lengths[d] += predicted[1, s] / size
            outputs.mean_scores[d] += predicted[0, s] / (size / 3)
        out.reference_lengths[d] = _reference_length(own, np.float64(outputs.reference_lengths[d]))
        if size:
            _appraise_document(features, own, is_short, bounds[d], bounds[d + 1], features.leads[d], out)
            if news.is_read[d]:
                _add_news(news, own, bounds[d], bounds[d + 1], out)
            find_needs(articles, features.cues, own, d, out.priorities, out.needs)
    return out


@exact
def _reference_length(k: Constants, encoded: float) -> float:
    return k.reference_stretch * HALF_LENGTH * encoded / max(1.0 - encoded, 0.05)


@inline
def _appraise_document(
    features: Features, k: Constants, is_short: Flags, first: int, end: int, lead: int, out: Appraisal
) -> None:
    cues = features.cues
    predicted = out.outputs.scores
    shortness = min(1.0, k.short_document / (end - first)) ** 2
    is_dated = cues[lead] & (DATED | DATELINE) != 0
    lead_bonus = k.confident_lead_bonus * predicted[lead] + k.short_lead_bonus * shortness
    opening_bonus = k.confident_opening_bonus * predicted[lead] + k.short_opening_bonus * shortness
    if is_dated:
        lead_bonus += k.dated_lead_bonus
        opening_bonus += k.dated_opening_bonus
    for s in range(first, end):
        length = features.tokens.bounds[s + 1] - features.tokens.bounds[s]
        is_opening = lead <= s < lead + _OPENING
        is_boilerplate = cues[s] & BOILERPLATE != 0
        is_unfit = cues[s] & UNFINISHED != 0 or is_short[s]
        out.scores[s] = predicted[s]
        if s == lead and is_boilerplate and not is_unfit and length >= RUN_TOGETHER:
            out.faults[s] = k.credited_lead_penalty
        elif is_boilerplate or is_unfit:
            out.faults[s] = k.boilerplate_penalty * is_boilerplate + k.unfit_penalty * is_unfit
            out.scores[s] *= k.unfit_score
        bonus = lead_bonus * (s == lead) + opening_bonus * is_opening
        out.bonuses[s] = -out.faults[s] if out.faults[s] else bonus
        place_factor = 1 + k.opening_priority * is_opening + k.lead_priority * (s == lead)
        length_factor = max(1.0, min(length + 1.0, k.longest_favoured)) ** k.length_priority
        out.priorities[s] = out.scores[s] * place_factor * length_factor


@inline
def _add_news(news: News, k: Constants, first: int, end: int, out: Appraisal) -> None:
    bonus = k.main_news_bonus * like_report(k, end - first)
    for s in range(first, end):
        doubt = out.doubts[s] = k.doubt_penalty * news.doubts.overall[s]
        out.faults[s] += doubt
        out.bonuses[s] += bonus * news.chances[s] ** 2 * (1 - news.doubts.start[s]) - doubt
        out.priorities[s] += k.main_news_priority * news.chances[s]


@helper
def _short_sentences(articles: Articles, min_chars: int) -> Flags:
    """By their length as it is shown."""
    kinds = articles.kinds
    starts, ends, _, _ = articles.sentences
    is_short = np.empty(len(starts), np.bool_)
    for s in range(len(starts)):
        length = 0
        i = starts[s]
        while i < ends[s] and length < min_chars:
            length += int(is_shown(kinds, i))
            i += 1
        is_short[s] = length < min_chars
    return is_short


@helper
def _predict_by_language(networks: tuple[Network, ...], languages: Ints, x: Singles, bounds: Ints) -> Singles:
    """Each column by the network of its document's language. Document d has the columns from bounds[d]."""
    predicted = np.empty((len(networks[0].output), x.shape[1]), np.float32)
    first = 0
    for d in range(len(languages)):
        if d + 1 == len(languages) or languages[d + 1] != languages[d]:
            predict_columns(networks[languages[d]], x, bounds[first], bounds[d + 1], predicted)
            first = d + 1
    return predicted
