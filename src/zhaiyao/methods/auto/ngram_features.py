"""The features that come from unigrams or bigrams: of sentences, and of the n-grams themselves."""

import math
from enum import IntEnum, auto
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.counts import Counts, Sparse
from zhaiyao.analysis.words import Words
from zhaiyao.jit import (
    Bytes,
    Codes,
    Flags,
    Ints,
    Singles,
    elementwise,
    exact,
    helper,
    inline,
    signed,
    unsigned,
)
from zhaiyao.jit.lanes import blocks, filled, load, prefetch, root, store
from zhaiyao.models.network import names

# A lexicon has a row for each slot that n-grams hash to, and two columns of bytes: their IDF, and how much
# more often than their peers references kept them. It holds no keys, so rare n-grams share slots.
SLOTS = 1 << 19
IDF_SCALE = 16.0
KEEP_SCALE = 32.0
KEEP_ZERO = 4.0

_ZERO = np.float32(0)
_ONE = np.float32(1)


class Stat(IntEnum):
    """What is known of each n-gram of a document."""

    IDF = 0
    KEEP = auto()
    COUNT = auto()
    SENTENCES = auto()  # that have it
    MASS = auto()  # the sum, over those, of 1 / the length of their vectors
    MASS_SO_FAR = auto()
    IN_LEAD = auto()
    IN_TITLE = auto()


class Overlap(IntEnum):
    """The features that its n-grams give a sentence. A share is one of their summed IDF."""

    FORWARD_CENTRALITY = 0  # among the later sentences
    BACKWARD_CENTRALITY = auto()
    SEEDED_SHARE = auto()  # new here, and recurring later
    TITLE_SHARE = auto()
    LEAD_SHARE = auto()
    NEW_SHARE = auto()
    OLD_SHARE = auto()
    SHARED_SHARE = auto()
    MEAN_IDF = auto()
    MEAN_KEEP = auto()
    RECURRING_KEEP = auto()
    RECURRENCE = auto()
    TITLE_WEIGHT = auto()


class NgramFeature(IntEnum):
    IDF = 0
    KEEP = auto()
    IN_LEAD = auto()
    IN_TITLE = auto()
    RARITY = auto()  # 1 / √count
    NARROWNESS = auto()  # 1 / the sentences that have it
    SPREAD = auto()  # the share of sentences that have it
    BEST_SCORE = auto()  # among those sentences
    SUMMED_SCORE = auto()
    EARLINESS = auto()
    GAP = auto()  # between its first token and the next
    # Of its document
    REFERENCE_LENGTH = auto()
    MEAN_SCORE = auto()
    SHORTNESS = auto()


NGRAM_FEATURES = names(NgramFeature)
_STATS = len(Stat)
NGRAM_ROWS = len(NgramFeature)


class Ngrams(NamedTuple):
    counts: Counts
    stats: Singles  # a row for each column of the counts


class Openings(NamedTuple):
    """For each document."""

    leads: Ints  # the first sentence that is not a heading or a caption
    headlines: Ints  # the sentence that serves as a title, or -1


@helper
def describe_overlap(
    counts: Counts, in_title: Flags, lexicons: Bytes, languages: Ints, openings: Openings, x: Singles
) -> Ngrams:
    """Fill in the `Overlap` rows of x.

    Centrality is the sum of a sentence's IDF-weighted cosines with the later ones, or the earlier. Summing
    the other sentences' vectors first (MASS) gives it in linear time, with no graph.
    """
    matrix = counts.matrix
    stats = np.zeros((len(counts.keys), _STATS), np.float32)
    scales = np.empty(len(matrix.rows), np.float32)
    slots = np.empty(len(stats), np.uint32)
    shared = np.empty(len(stats) + 1, np.uint32)
    for c in elementwise(len(slots)):
        slots[c] = counts.keys[c] & SLOTS - 1
    for d in range(len(languages)):
        own = slice(matrix.column_bounds[d], matrix.column_bounds[d + 1])
        _look_up(lexicons[languages[d]], slots[own], in_title[own], stats[own])
        for s in range(matrix.sentence_bounds[d], matrix.sentence_bounds[d + 1]):
            scales[s] = _tally(matrix, s, s == openings.leads[d], stats)
            if s == openings.headlines[d]:
                for e in range(matrix.rows[s], matrix.rows[s + 1]):
                    stats[matrix.columns[e], Stat.IN_TITLE] = 1
        for s in range(matrix.sentence_bounds[d], matrix.sentence_bounds[d + 1]):
            _describe_sentence(matrix, s, scales[s], stats, shared, x)
    return Ngrams(counts, stats)


@inline
def _look_up(lexicon: Bytes, slots: Codes, in_title: Flags, stats: Singles) -> None:
    prefetch(lexicon, slots)
    for c in elementwise(len(slots)):
        stats[c, Stat.IDF] = lexicon[slots[c], 0] / np.float32(IDF_SCALE)
        stats[c, Stat.KEEP] = lexicon[slots[c], 1] / np.float32(KEEP_SCALE) - np.float32(KEEP_ZERO)
        stats[c, Stat.IN_TITLE] = in_title[c]


@exact
def _tally(matrix: Sparse, s: int, is_lead: bool, stats: Singles) -> np.float32:
    """Add a sentence to the statistics of its n-grams. Returns 1 / the length of its vector."""
    rows, columns, values, _, _ = matrix
    square = _ONE
    for e in range(unsigned(rows[s]), unsigned(rows[s + 1])):
        idf = stats[unsigned(columns[e]), Stat.IDF]
        square += idf * idf
    scale = _ONE / np.float32(math.sqrt(square))
    for e in range(unsigned(rows[s]), unsigned(rows[s + 1])):
        c = unsigned(columns[e])
        stats[c, Stat.COUNT] += np.float32(values[e])
        stats[c, Stat.SENTENCES] += _ONE
        stats[c, Stat.MASS] += scale
        stats[c, Stat.IN_LEAD] += np.float32(is_lead)
    return scale


@exact
def _describe_sentence(
    matrix: Sparse, s: int, scale: np.float32, stats: Singles, shared_columns: Codes, x: Singles
) -> None:
    """Sentences must come in order, because this keeps MASS_SO_FAR.

    Most n-grams are in one sentence only, and add nothing to most sums. So the others are listed, with no branch,
    in `shared_columns`.
    """
    rows, columns, _, _, _ = matrix
    idf = keep = in_lead = in_title = _ZERO
    count = 0
    for e in range(unsigned(rows[s]), unsigned(rows[s + 1])):
        c = unsigned(columns[e])
        weight = stats[c, Stat.IDF]
        idf += weight
        keep += stats[c, Stat.KEEP]
        in_lead += weight * stats[c, Stat.IN_LEAD]
        in_title += weight * stats[c, Stat.IN_TITLE]
        shared_columns[unsigned(count)] = c
        count += int(stats[c, Stat.SENTENCES] > _ONE)
    recurring_keep = recurrence = later = earlier = old = seeded = shared = _ZERO
    new = idf
    for n in range(unsigned(count)):
        c = unsigned(shared_columns[n])
        weight = stats[c, Stat.IDF]
        before = stats[c, Stat.MASS_SO_FAR]
        is_new = np.float32(before == 0)
        recurs = _ONE - _ONE / stats[c, Stat.SENTENCES]
        stats[c, Stat.MASS_SO_FAR] = before + scale
        recurring_keep += recurs * stats[c, Stat.KEEP]
        recurrence += recurs
        later += weight * weight * (stats[c, Stat.MASS] - before - scale)
        earlier += weight * weight * before
        new -= (_ONE - is_new) * weight
        old += (_ONE - is_new) * weight * recurs
        seeded += is_new * weight * recurs
        shared += weight
    size = max(1, rows[s + 1] - rows[s])
    total = max(_ONE, idf)
    x[Overlap.FORWARD_CENTRALITY, s] = math.sqrt(max(_ZERO, later * scale))
    x[Overlap.BACKWARD_CENTRALITY, s] = math.sqrt(earlier * scale)
    x[Overlap.SEEDED_SHARE, s] = seeded / total
    x[Overlap.TITLE_SHARE, s] = in_title / total
    x[Overlap.LEAD_SHARE, s] = in_lead / total
    x[Overlap.NEW_SHARE, s] = new / total
    x[Overlap.OLD_SHARE, s] = old / total
    x[Overlap.SHARED_SHARE, s] = shared / total
    x[Overlap.MEAN_IDF, s] = idf / size
    x[Overlap.MEAN_KEEP, s] = keep / size
    x[Overlap.RECURRING_KEEP, s] = recurring_keep / size
    x[Overlap.RECURRENCE, s] = recurrence / size
    x[Overlap.TITLE_WEIGHT, s] = math.sqrt(in_title)


class SentenceOutputs(NamedTuple):
    """What the sentence network gave."""

    scores: Singles  # for each sentence
    reference_lengths: Singles  # for each document, encoded as the network gives it
    mean_scores: Singles  # for each document


class Pool(NamedTuple):
    """The n-grams that a document's likeliest sentences have."""

    columns: Ints  # of the counts
    bounds: Ints  # document d has columns[bounds[d] : bounds[d + 1]]
    scores: Singles  # for each column of the counts: the best of its sentences' scores, and their sum


@helper
def pool_of(matrix: Sparse, scores: Singles, is_pooled: Flags) -> Pool:
    """`scores` and `is_pooled` are for each sentence."""
    rows, columns, _, _, column_bounds = matrix
    pooled = np.zeros((column_bounds[-1], 2), np.float32)
    is_wanted = np.zeros(column_bounds[-1], np.bool_)
    for s in range(len(scores)):
        score = scores[s]
        is_in_pool = is_pooled[s]
        for e in range(unsigned(rows[s]), unsigned(rows[s + 1])):
            c = unsigned(columns[e])
            pooled[c, 0] = max(pooled[c, 0], score)
            pooled[c, 1] += score
            is_wanted[c] |= is_in_pool
    wanted = np.empty(len(is_wanted) + 1, np.int64)
    bounds = np.zeros(len(column_bounds), np.int64)
    count = 0
    for d in range(len(bounds) - 1):
        for c in range(unsigned(column_bounds[d]), unsigned(column_bounds[d + 1])):
            wanted[unsigned(count)] = c
            count += is_wanted[c]
        bounds[d + 1] = count
    return Pool(wanted[:count], bounds, pooled)


@inline
def describe_ngrams(
    ngrams: Ngrams, tokens: Words, outputs: SentenceOutputs, pool: Pool, d: int, x: Singles
) -> None:
    """Give x a row for each of NGRAM_FEATURES, and a column for each of document d's n-grams in the pool."""
    columns = pool.columns[pool.bounds[d] : pool.bounds[d + 1]]
    first = ngrams.counts.matrix.sentence_bounds[d]
    end = ngrams.counts.matrix.sentence_bounds[d + 1]
    _gather(ngrams, tokens, pool.scores, columns, tokens.bounds[first], tokens.bounds[end], x)
    _rescale(x, len(columns), end - first, outputs.reference_lengths[d], outputs.mean_scores[d])


@inline
def _gather(
    ngrams: Ngrams, tokens: Words, scores: Singles, columns: Ints, first: int, end: int, x: Singles
) -> None:
    """The figures that the features are made from, in a document that has the tokens first : end."""
    counts, stats = ngrams
    for k in elementwise(len(columns)):
        c = unsigned(columns[k])
        x[NgramFeature.IDF, k] = stats[c, Stat.IDF]
        x[NgramFeature.KEEP, k] = stats[c, Stat.KEEP]
        x[NgramFeature.IN_LEAD, k] = stats[c, Stat.IN_LEAD]
        x[NgramFeature.IN_TITLE, k] = stats[c, Stat.IN_TITLE]
        x[NgramFeature.RARITY, k] = stats[c, Stat.COUNT]
        x[NgramFeature.NARROWNESS, k] = stats[c, Stat.SENTENCES]
    for k in elementwise(len(columns)):  # apart, or there would be more arrays than registers
        c = unsigned(columns[k])
        token = counts.firsts[c]
        following = np.minimum(token + 1, end - 1)
        gap = tokens.starts[unsigned(following)] - tokens.ends[unsigned(token)]
        x[NgramFeature.BEST_SCORE, k] = scores[c, 0]
        x[NgramFeature.SUMMED_SCORE, k] = scores[c, 1]
        x[NgramFeature.EARLINESS, k] = token - first + 20
        x[NgramFeature.GAP, k] = signed(gap != 0) + signed(unsigned(gap) > 1)  # up to 2, as at the last token


@exact
def _rescale(
    x: Singles, end: int, sentences: int, reference_length: np.float32, mean_score: np.float32
) -> None:
    one = filled(1)
    for k in blocks(0, end):
        holders = load(x[NgramFeature.NARROWNESS], k, end)
        store(x[NgramFeature.SPREAD], k, end, holders / filled(sentences))
        store(x[NgramFeature.NARROWNESS], k, end, one / holders)
        for row in (NgramFeature.RARITY.value, NgramFeature.EARLINESS.value):
            store(x[row], k, end, one / root(load(x[row], k, end)))
        for row in (NgramFeature.BEST_SCORE.value, NgramFeature.SUMMED_SCORE.value):
            store(x[row], k, end, root(load(x[row], k, end)))
        store(x[NgramFeature.REFERENCE_LENGTH], k, end, filled(reference_length))
        store(x[NgramFeature.MEAN_SCORE], k, end, filled(mean_score))
        store(x[NgramFeature.SHORTNESS], k, end, one / root(filled(sentences)))
