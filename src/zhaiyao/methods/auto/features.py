"""The features of sentences, for training and for use. Models name the ones that they take."""

import math
from enum import IntEnum, auto
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.characters import COMMA, DIGIT, OPEN, UPPER
from zhaiyao.analysis.counts import count_in
from zhaiyao.analysis.cues import BOILERPLATE, CUES, NAMES_SPEAKER, UNFINISHED, find_cues
from zhaiyao.analysis.keys import are_equal
from zhaiyao.analysis.layout import Role
from zhaiyao.analysis.ngrams import ngram_keys, occurs_in
from zhaiyao.analysis.phrases import PhraseTable
from zhaiyao.analysis.splitting import Sentences
from zhaiyao.analysis.words import Words
from zhaiyao.jit import Bytes, Flags, Floats, Ints, Singles, exact, helper, inline, kernel
from zhaiyao.jit.held import Held
from zhaiyao.jit.search import count_between
from zhaiyao.methods.auto.news.body import Titles
from zhaiyao.methods.auto.news.doubts import Doubts
from zhaiyao.methods.auto.news.reading import Reading
from zhaiyao.methods.auto.ngram_features import Ngrams, Openings, Overlap, describe_overlap
from zhaiyao.models.network import names

# An opening of this many tokens with a credit in it is the lead, whose paragraph break was lost.
RUN_TOGETHER = 50
_LONGEST_HEADLINE = 40  # tokens
_LATEST_LEAD = 8  # sentences


class Form(IntEnum):
    """Place, length and punctuation. Places count from the lead."""

    IS_LEAD = 0
    IS_SECOND = auto()
    IS_THIRD = auto()
    IS_BEFORE_LEAD = auto()
    IS_LAST = auto()
    IN_LEAD_PARAGRAPH = auto()
    OPENS_PARAGRAPH = auto()
    CLOSES_PARAGRAPH = auto()
    # As square roots
    NEARNESS_TO_LEAD = auto()
    SHARE_BEFORE = auto()
    LENGTH = auto()
    PARAGRAPH_DENSITY = auto()
    COMMA_DENSITY = auto()
    DIGIT_DENSITY = auto()
    CAPITAL_DENSITY = auto()
    BRACKET_DENSITY = auto()
    # As ln(1 + n)
    LOG_LENGTH = auto()
    LOG_PLACE = auto()
    LOG_OFFSET = auto()
    LOG_PARAGRAPH = auto()
    LOG_SENTENCES = auto()
    LOG_TOKENS = auto()


_OWN_FEATURES = (*names(Overlap, "unigram_"), *names(Overlap, "bigram_"), *names(Form), *CUES)

# Features that set another in its context. Each is named by a prefix and the other's name.
_RELATIVE, _AVERAGE, _LEAD, _PREVIOUS, _NEXT = range(5)
_PREFIXES = ("relative", "average", "lead", "previous", "next")
_OF_NEIGHBOURS = "log_length relative_bigram_forward_centrality needs_previous unfinished"
_IN_CONTEXT = {
    # As a share of the document's highest
    _RELATIVE: """bigram_forward_centrality unigram_forward_centrality bigram_seeded_share unigram_seeded_share
        bigram_title_weight unigram_title_weight bigram_shared_share unigram_shared_share""",
    _AVERAGE: "log_length bigram_mean_keep dated speech unigram_title_share",
    _LEAD: """log_length relative_bigram_forward_centrality relative_bigram_seeded_share bigram_seeded_share
        bigram_mean_keep needs_previous dated dateline speech unfinished""",
    _PREVIOUS: _OF_NEIGHBOURS,
    _NEXT: _OF_NEIGHBOURS,
}
_DERIVED = [(kind, name) for kind, listed in _IN_CONTEXT.items() for name in listed.split()]

SENTENCE_FEATURES = (*_OWN_FEATURES, *(f"{_PREFIXES[kind]}_{name}" for kind, name in _DERIVED))

_ROWS = len(SENTENCE_FEATURES)
_BIGRAM_ROW = len(Overlap)
_FORM_ROW = SENTENCE_FEATURES.index("is_lead")
_CUE_ROW = SENTENCE_FEATURES.index(CUES[0])
_DERIVED_ROW = len(_OWN_FEATURES)
_DERIVATIONS = np.array([(kind, SENTENCE_FEATURES.index(name)) for kind, name in _DERIVED])
_DENSITIES = (
    (Form.COMMA_DENSITY.value, COMMA),
    (Form.DIGIT_DENSITY.value, DIGIT),
    (Form.CAPITAL_DENSITY.value, UPPER),
    (Form.BRACKET_DENSITY.value, OPEN),
)


class Features(NamedTuple):
    x: Singles  # a row for each of SENTENCE_FEATURES, and a column for each sentence
    cues: Ints  # with what the title and the blocks add
    leads: Ints
    languages: Ints  # for each document, an index into MODEL_LANGUAGES
    tokens: Words
    unigrams: Ngrams
    bigrams: Ngrams


class Trait(IntEnum):
    """The rows of an array of traits, which has a column for each language or for each document."""

    MODEL = 0  # an index into MODEL_LANGUAGES
    LEXICON = auto()  # an index into the lexicons
    HAS_FULL_STOP = auto()
    HAS_PHRASES = auto()
    HAS_UNIGRAMS = auto()  # its model weighs them


class News(NamedTuple):
    """What reading adds to the features. It says nothing of a document that is not read."""

    is_read: Flags  # for each document
    titles: Titles
    # For each sentence, as in `Reading`
    chances: Floats
    doubts: Doubts
    links: Ints
    antecedents: Ints
    denials: Ints


class Articles(NamedTuple):
    """What features are made from."""

    kinds: Bytes
    sentences: Sentences
    tokens: Words
    cues: Ints
    roles: Ints
    news: News
    lexicons: Bytes
    # For each document, as in `Trait`
    languages: Ints
    own_lexicons: Ints
    has_phrases: Ints
    has_unigrams: Flags


@kernel
def articles_of(held: Held[Reading], traits: Ints, lexicons: Bytes, cue_table: PhraseTable) -> Articles:
    reading = held.value
    sentences, tokens, _, _ = reading.body
    cues = find_cues(reading.characters, sentences, tokens, traits[Trait.HAS_FULL_STOP], cue_table)
    for s in range(len(cues)):
        cues[s] |= NAMES_SPEAKER * reading.references.names_speaker[s]
    return Articles(
        reading.characters.kinds,
        sentences,
        tokens,
        cues,
        reading.roles,
        News(
            reading.is_read,
            reading.titles,
            reading.news,
            reading.doubts,
            reading.links,
            reading.references.antecedents,
            reading.denials,
        ),
        lexicons,
        traits[Trait.MODEL],
        traits[Trait.LEXICON],
        traits[Trait.HAS_PHRASES],
        traits[Trait.HAS_UNIGRAMS] != 0,
    )


@kernel
def describe(text: Articles) -> Features:
    tokens = text.tokens
    bounds = text.sentences.bounds
    titles = text.news.titles
    cues = _with_what_is_no_prose(text, titles, text.news.is_read)
    openings = _find_openings(cues, tokens.bounds, bounds)
    x = np.empty((_ROWS, len(cues)), np.float32)
    ngrams = []
    for order in range(1, 3):
        counts = count_in(ngram_keys(tokens, order), tokens.bounds, bounds, text.has_unigrams | (order > 1))
        in_title = occurs_in(counts, titles.tokens, titles.sentence_bounds, order)
        rows = x[(order - 1) * _BIGRAM_ROW :]
        ngrams.append(describe_overlap(counts, in_title, text.lexicons, text.own_lexicons, openings, rows))
    for d in range(len(text.languages)):
        for s in range(bounds[d], bounds[d + 1]):
            _describe_place(text, d, openings.leads[d], s, x[_FORM_ROW:])
            _describe_punctuation(text, s, x[_FORM_ROW:])
            for bit in range(_DERIVED_ROW - _CUE_ROW):
                x[_CUE_ROW + bit, s] = (cues[s] | text.cues[s]) >> bit & 1
        _describe_context(bounds[d], bounds[d + 1], openings.leads[d], x)
    return Features(x, cues, openings.leads, text.languages, tokens, ngrams[0], ngrams[1])


@helper
def _with_what_is_no_prose(text: Articles, titles: Titles, is_read: Flags) -> Ints:
    """The cues, with copies of the title marked, and blocks that are not prose.

    Where furniture has been found by reading, a listed phrase is only a feature, and no longer marks boilerplate.
    """
    cues = text.cues.copy()
    tokens = text.tokens
    for d in range(len(titles.sentence_bounds) - 1):
        first = titles.tokens.bounds[titles.sentence_bounds[d]]
        title = titles.tokens.keys[first : titles.tokens.bounds[titles.sentence_bounds[d + 1]]]
        for s in range(text.sentences.bounds[d], text.sentences.bounds[d + 1]):
            if is_read[d]:
                cues[s] &= ~BOILERPLATE
            is_title = len(title) > 0 and are_equal(
                title, tokens.keys[tokens.bounds[s] : tokens.bounds[s + 1]]
            )
            if is_title or text.roles[s] > Role.HEADING:
                cues[s] |= BOILERPLATE | UNFINISHED
            elif text.roles[s] == Role.HEADING:
                cues[s] |= UNFINISHED
    return cues


@helper
def _find_openings(cues: Ints, token_bounds: Ints, bounds: Ints) -> Openings:
    leads = np.empty(len(bounds) - 1, np.int64)
    headlines = np.empty(len(bounds) - 1, np.int64)
    for d in range(len(leads)):
        first = leads[d] = bounds[d]
        for s in range(first, min(bounds[d + 1], first + _LATEST_LEAD)):
            is_credit = cues[s] & BOILERPLATE and token_bounds[s + 1] - token_bounds[s] < RUN_TOGETHER
            if not (cues[s] & UNFINISHED or is_credit):
                leads[d] = s
                break
        headlines[d] = -1
        if leads[d] > first and cues[first] & UNFINISHED:
            is_short = token_bounds[first + 1] - token_bounds[first] <= _LONGEST_HEADLINE
            headlines[d] = first if is_short else -1
    return Openings(leads, headlines)


@inline
def _describe_place(text: Articles, d: int, lead: int, s: int, x: Singles) -> None:
    _, _, paragraphs, bounds = text.sentences
    tokens = text.tokens.bounds
    first = bounds[d]
    end = bounds[d + 1]
    place = s - lead
    paragraph = max(0, paragraphs[s] - paragraphs[lead])
    offset = max(0, tokens[s] - tokens[lead])
    total = tokens[end] - tokens[first]
    x[Form.IS_LEAD, s] = place == 0
    x[Form.IS_SECOND, s] = place == 1
    x[Form.IS_THIRD, s] = place == 2
    x[Form.IS_BEFORE_LEAD, s] = place < 0
    x[Form.IS_LAST, s] = s == end - 1
    x[Form.IN_LEAD_PARAGRAPH, s] = paragraph == 0
    x[Form.OPENS_PARAGRAPH, s] = paragraphs[s] != paragraphs[max(s - 1, first)]
    x[Form.CLOSES_PARAGRAPH, s] = paragraphs[s] != paragraphs[min(s + 1, end - 1)]
    x[Form.NEARNESS_TO_LEAD, s] = math.sqrt(1 / (1 + abs(place)))
    x[Form.SHARE_BEFORE, s] = math.sqrt(offset / (total + 1))
    x[Form.PARAGRAPH_DENSITY, s] = math.sqrt(paragraphs[end - 1] / (end - first))
    x[Form.LOG_PLACE, s] = _log1p(abs(place))
    x[Form.LOG_OFFSET, s] = _log1p(offset + 30)
    x[Form.LOG_PARAGRAPH, s] = _log1p(paragraph)
    x[Form.LOG_SENTENCES, s] = _log1p(end - first)
    x[Form.LOG_TOKENS, s] = _log1p(total)


@inline
def _describe_punctuation(text: Articles, s: int, x: Singles) -> None:
    length = text.tokens.bounds[s + 1] - text.tokens.bounds[s]
    start = text.sentences.starts[s]
    end = text.sentences.ends[s]
    x[Form.LENGTH, s] = math.sqrt(min(length, 150) / 50)
    x[Form.LOG_LENGTH, s] = _log1p(length)
    for row, kind in _DENSITIES:
        x[row, s] = math.sqrt(count_between(text.kinds, start, end, kind, kind) / (length + 1))


@inline
def _log1p(count: int) -> float:
    return math.log(1 + count)


@exact
def _describe_context(first: int, end: int, lead: int, x: Singles) -> None:
    """For the sentences of one document."""
    for n in range(len(_DERIVATIONS)):
        kind = _DERIVATIONS[n, 0]
        source = x[_DERIVATIONS[n, 1]]
        derived = x[_DERIVED_ROW + n]
        highest = np.float64(1e-3)
        total = np.float64(0)
        if kind == _RELATIVE or kind == _AVERAGE:
            for s in range(first, end):
                highest = max(highest, source[s])
                total += source[s]
        for s in range(first, end):
            if kind == _RELATIVE:
                derived[s] = source[s] / highest
            elif kind == _AVERAGE:
                derived[s] = total / (end - first)
            else:
                other = lead if kind == _LEAD else s - 1 if kind == _PREVIOUS else s + 1
                derived[s] = source[other] if first <= other < end else 0.0
