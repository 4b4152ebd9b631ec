"""What each sentence is worth by itself, and each n-gram's chance of being in the reference."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.batch import Batch
from zhaiyao.analysis.counts import Sparse
from zhaiyao.analysis.cues import (
    BOILERPLATE,
    DATED,
    DATELINE,
    IN_QUOTATION,
    NEEDS_NEXT,
    NEEDS_PREVIOUS,
    UNFINISHED,
)
from zhaiyao.jit import Flags, Floats, Ints, Singles, helper, inline, kernel
from zhaiyao.languages import CHINESE, ENGLISH
from zhaiyao.methods.auto.borrowing import describe_any_language
from zhaiyao.methods.auto.features import RUN_TOGETHER, Features
from zhaiyao.methods.auto.news.references import NONE
from zhaiyao.methods.auto.news.weights import read_news_weights
from zhaiyao.methods.auto.ngram_features import NgramExamples, Ngrams, SentenceOutputs, describe_ngrams
from zhaiyao.methods.auto.reasons import in_words, reason_codes
from zhaiyao.methods.auto.trimming import News, Trimmed, trimmed, untrimmed
from zhaiyao.methods.auto.weights import Constants, Weights, read_weights
from zhaiyao.models.network import Network, predict_columns
from zhaiyao.options import DEFAULT_SENTENCES
from zhaiyao.selection.greedy import MIN_CHARS, best_first
from zhaiyao.selection.ranking import Ranking
from zhaiyao.summary import Reasons
from zhaiyao.task import Task

WINDOW = 10  # sentences that compete at a time
MOST_AT_ONCE = 5  # that one round of selection takes
HALF_LENGTH = 150  # the sentence network gives a reference's length n as n / (n + HALF_LENGTH)
_OPENING = 3  # sentences

# A sentence may need the one before, one that named what it points to, and the one after. Each may be NONE.
PREVIOUS, ANTECEDENT, NEXT = range(_NEEDS := 3)


class Candidates(NamedTuple):
    order: Ints  # each document's sentences, likeliest first
    bonuses: Floats  # what each adds to a set's merit by itself; negative for a fault
    faults: Floats  # what each costs by itself
    needs: Ints  # for each, the sentences that it cannot be read without: see PREVIOUS
    cues: Ints
    token_bounds: Ints
    reference_lengths: Floats  # expected, for each document
    languages: Ints  # for each document


class Expected(NamedTuple):
    """The n-grams of each sentence, and the chance that the reference has each."""

    matrix: Sparse
    keys: Ints
    chances: Singles


@dataclass(kw_only=True)
class Forecast(Ranking):
    trimmed: Trimmed
    candidates: Candidates
    unigrams: Expected
    bigrams: Expected


class Appraisal(NamedTuple):
    outputs: SentenceOutputs
    scores: Floats  # as reported: near zero for what is no part of the article
    priorities: Floats
    bonuses: Floats
    faults: Floats
    needs: Ints
    reference_lengths: Floats
    reasons: Ints


def forecast(task: Task, pool_sizes: Ints) -> Forecast:
    """`pool_sizes` says of how many of each document's likeliest sentences the n-grams are scored."""
    batch = task.batch
    weights = task.resources.load(read_weights)
    own_text = _trim(task, weights.constants)
    features = describe_any_language(task, own_text, weights.lexicons)
    min_chars = MIN_CHARS if task.options.min_chars is None else task.options.min_chars
    is_short = _lengths(batch, own_text.batch) < min_chars
    appraisal = appraise(features, own_text.news, weights.sentences, weights.constants, is_short)
    order = best_first(batch, appraisal.priorities)
    unigrams, bigrams = _expect(features, weights, appraisal.outputs, order, pool_sizes)
    candidates = Candidates(
        order,
        appraisal.bonuses,
        appraisal.faults,
        appraisal.needs,
        features.cues,
        features.tokens.bounds,
        appraisal.reference_lengths,
        features.languages,
    )
    reasons = Reasons(appraisal.reasons, in_words)
    return Forecast(
        appraisal.scores,
        reasons=reasons,
        trimmed=own_text,
        candidates=candidates,
        unigrams=unigrams,
        bigrams=bigrams,
    )


def _trim(task: Task, constants: tuple[Constants, ...]) -> Trimmed:
    batch = task.batch
    reads = {
        language: bool(task.options.trim or own.main_news_bonus)
        for language, own in zip((CHINESE, ENGLISH), constants, strict=True)
    }
    is_read = [reads.get(language, False) for language in batch.languages]
    if not any(is_read):
        return untrimmed(batch)
    return trimmed(batch, np.array(is_read), task.resources.load(read_news_weights))


def _lengths(whole: Batch, narrowed: Batch) -> Ints:
    """Of the sentences as they are shown, less what is trimmed from their ends."""
    lost_start = narrowed.sentences.starts - whole.sentences.starts
    return whole.shown.lengths - lost_start - (whole.sentences.ends - narrowed.sentences.ends)


def pool_sizes(task: Task) -> Ints:
    """Enough for the last round of selection to have a full window. Under a limit on length, any may fit."""
    if task.options.limit or task.options.ratio:
        return task.batch.sizes
    wanted = task.options.sentences or DEFAULT_SENTENCES
    return np.minimum(task.batch.sizes, WINDOW if wanted <= MOST_AT_ONCE else WINDOW + wanted)


def ngram_examples(batch: Batch, features: Features, ngrams: Ngrams, appraisal: Appraisal) -> NgramExamples:
    """What an n-gram network is trained on: the n-grams of one window of sentences."""
    order = best_first(batch, appraisal.priorities)
    return _pool_examples(features, ngrams, appraisal.outputs, order, np.minimum(batch.sizes, WINDOW))


@kernel
def appraise(
    features: Features,
    news: News,
    networks: tuple[Network, ...],
    constants: tuple[Constants, ...],
    is_short: Flags,
) -> Appraisal:
    bounds = features.unigrams.counts.matrix.sentence_bounds
    documents = len(features.leads)
    predicted = _predict(networks, features.languages, features.x, bounds)
    outputs = SentenceOutputs(predicted[0], np.zeros(documents, np.float32), np.zeros(documents, np.float32))
    count = len(is_short)
    out = Appraisal(
        outputs,
        np.empty(count),
        np.empty(count),
        np.empty(count),
        np.zeros(count),
        np.full((count, _NEEDS), NONE),
        np.empty(documents),
        reason_codes(features.x, news.chances),
    )
    for d in range(documents):
        own = constants[features.languages[d]]
        size = bounds[d + 1] - bounds[d]
        for s in range(bounds[d], bounds[d + 1]):
            outputs.reference_lengths[d] += predicted[1, s] / size
            outputs.mean_scores[d] += 3 * predicted[0, s] / size
        encoded = outputs.reference_lengths[d]
        out.reference_lengths[d] = own.reference_stretch * HALF_LENGTH * encoded / max(1.0 - encoded, 0.05)
        if size:
            _appraise_document(features, own, is_short, bounds[d], bounds[d + 1], features.leads[d], out)
            if news.is_read[d]:
                _add_news(news, own, bounds[d], bounds[d + 1], out)
            _find_needs(features.cues, news.is_read[d], bounds[d], bounds[d + 1], out)
    return out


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
    for s in range(first, end):
        doubt = k.doubt_penalty * news.doubts[s]
        out.faults[s] += doubt
        out.bonuses[s] += k.main_news_bonus * news.chances[s] - doubt
        out.priorities[s] += k.main_news_priority * news.chances[s]
        out.needs[s, ANTECEDENT] = news.antecedents[s]


@inline
def _find_needs(cues: Ints, is_read: bool, first: int, end: int, out: Appraisal) -> None:
    """A sentence that has been read as news refers past furniture. It is considered with the one that it needs."""
    priorities = out.priorities
    previous = NONE
    for s in range(first, end):
        if cues[s] & (NEEDS_PREVIOUS | IN_QUOTATION):
            out.needs[s, PREVIOUS] = previous
        if cues[s] & NEEDS_NEXT and s + 1 < end:
            out.needs[s, NEXT] = s + 1
        for needed in out.needs[s, :NEXT]:
            if needed != NONE:
                priorities[s] = min(priorities[s], (priorities[s] + priorities[needed]) / 2)
                priorities[needed] = max(priorities[needed], priorities[s])
        if not (is_read and cues[s] & BOILERPLATE):
            previous = s


@kernel
def _expect(
    features: Features, weights: Weights, outputs: SentenceOutputs, order: Ints, pool_sizes: Ints
) -> tuple[Expected, Expected]:
    """An n-gram that no sentence of the pool has gets no chance."""
    expected = []
    for ngrams, networks in ((features.unigrams, weights.unigrams), (features.bigrams, weights.bigrams)):
        x, columns, bounds = _pool_examples(features, ngrams, outputs, order, pool_sizes)
        predicted = _predict(networks, features.languages, x, bounds)
        chances = np.zeros(len(ngrams.stats), np.float32)
        for k in range(len(columns)):
            chances[columns[k]] = predicted[0, k]
        expected.append(Expected(ngrams.counts.matrix, ngrams.counts.keys, chances))
    return expected[0], expected[1]


@kernel
def _pool_examples(
    features: Features, ngrams: Ngrams, outputs: SentenceOutputs, order: Ints, pool_sizes: Ints
) -> NgramExamples:
    bounds = ngrams.counts.matrix.sentence_bounds
    pool = np.zeros(len(order), np.bool_)
    for d in range(len(pool_sizes)):
        for place in range(bounds[d], bounds[d] + pool_sizes[d]):
            pool[order[place]] = True
    return describe_ngrams(ngrams, features.tokens, outputs, pool)


@helper
def _predict(networks: tuple[Network, ...], languages: Ints, x: Singles, bounds: Ints) -> Singles:
    """Each column by the network of its document's language. Document d has the columns from bounds[d]."""
    predicted = np.empty((len(networks[0].output), x.shape[1]), np.float32)
    first = 0
    for d in range(len(languages)):
        if d + 1 == len(languages) or languages[d + 1] != languages[d]:
            predict_columns(networks[languages[d]], x, bounds[first], bounds[d + 1], predicted)
            first = d + 1
    return predicted
