"""The features that come from unigrams or bigrams: of sentences, and of the n-grams themselves."""

import math
from enum import IntEnum, auto
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.counts import Counts, Sparse
from zhaiyao.analysis.words import Words
from zhaiyao.jit import Bytes, Flags, Ints, Singles, exact, helper, unsigned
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
_NGRAM_ROWS = len(NgramFeature)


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
    for d in range(len(languages)):
        lexicon = lexicons[languages[d]]
        for c in range(unsigned(matrix.column_bounds[d]), unsigned(matrix.column_bounds[d + 1])):
            slot = unsigned(counts.keys[c] & SLOTS - 1)
            stats[c, Stat.IDF] = lexicon[slot, 0] / IDF_SCALE
            stats[c, Stat.KEEP] = lexicon[slot, 1] / KEEP_SCALE - KEEP_ZERO
            stats[c, Stat.IN_TITLE] = in_title[c]
        for s in range(matrix.sentence_bounds[d], matrix.sentence_bounds[d + 1]):
            scales[s] = _tally(matrix, s, s == openings.leads[d], stats)
            if s == openings.headlines[d]:
                for e in range(matrix.rows[s], matrix.rows[s + 1]):
                    stats[matrix.columns[e], Stat.IN_TITLE] = 1
        for s in range(matrix.sentence_bounds[d], matrix.sentence_bounds[d + 1]):
            _describe_sentence(matrix, s, scales[s], stats, x)
    return Ngrams(counts, stats)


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
def _describe_sentence(matrix: Sparse, s: int, scale: np.float32, stats: Singles, x: Singles) -> None:
    """Sentences must come in order, because this keeps MASS_SO_FAR."""
    rows, columns, _, _, _ = matrix
    idf = keep = recurring_keep = recurrence = later = earlier = _ZERO
    new = old = seeded = shared = in_lead = in_title = _ZERO
    for e in range(unsigned(rows[s]), unsigned(rows[s + 1])):
        c = unsigned(columns[e])
        weight = stats[c, Stat.IDF]
        before = stats[c, Stat.MASS_SO_FAR]
        is_new = np.float32(before == 0)
        recurs = _ONE - _ONE / stats[c, Stat.SENTENCES]
        stats[c, Stat.MASS_SO_FAR] = before + scale
        idf += weight
        keep += stats[c, Stat.KEEP]
        recurring_keep += recurs * stats[c, Stat.KEEP]
        recurrence += recurs
        later += weight * weight * (stats[c, Stat.MASS] - before - scale)
        earlier += weight * weight * before
        new += is_new * weight
        old += (_ONE - is_new) * weight * recurs
        seeded += is_new * weight * recurs
        shared += weight * np.float32(stats[c, Stat.SENTENCES] > 1)
        in_lead += weight * stats[c, Stat.IN_LEAD]
        in_title += weight * stats[c, Stat.IN_TITLE]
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


class NgramExamples(NamedTuple):
    x: Singles
    columns: Ints  # of the counts, for each column of x
    bounds: Ints  # document d has the columns bounds[d] : bounds[d + 1] of x


@helper
def describe_ngrams(ngrams: Ngrams, tokens: Words, outputs: SentenceOutputs, pool: Flags) -> NgramExamples:
    """The features of the n-grams that the sentences of the pool have."""
    counts, stats = ngrams
    rows, columns, _, sentence_bounds, column_bounds = counts.matrix
    best = np.zeros(len(stats), np.float32)
    summed = np.zeros(len(stats), np.float32)
    is_wanted = np.zeros(len(stats), np.bool_)
    for s in range(len(pool)):
        score = outputs.scores[s]
        is_in_pool = pool[s]
        for e in range(unsigned(rows[s]), unsigned(rows[s + 1])):
            c = unsigned(columns[e])
            best[c] = max(best[c], score)
            summed[c] += score
            is_wanted[c] |= is_in_pool
    wanted, bounds = _flagged(is_wanted, column_bounds)
    x = np.empty((_NGRAM_ROWS, len(wanted)), np.float32)
    for d in range(len(bounds) - 1):
        first_token = tokens.bounds[sentence_bounds[d]]
        sentences = np.float32(sentence_bounds[d + 1] - sentence_bounds[d])
        for k in range(unsigned(bounds[d]), unsigned(bounds[d + 1])):
            c = unsigned(wanted[k])
            token = counts.firsts[c]
            following = min(token + 1, tokens.bounds[sentence_bounds[d + 1]] - 1)
            x[NgramFeature.IDF, k] = stats[c, Stat.IDF]
            x[NgramFeature.KEEP, k] = stats[c, Stat.KEEP]
            x[NgramFeature.IN_LEAD, k] = stats[c, Stat.IN_LEAD]
            x[NgramFeature.IN_TITLE, k] = stats[c, Stat.IN_TITLE]
            x[NgramFeature.RARITY, k] = _ONE / math.sqrt(stats[c, Stat.COUNT])
            x[NgramFeature.NARROWNESS, k] = _ONE / stats[c, Stat.SENTENCES]
            x[NgramFeature.SPREAD, k] = stats[c, Stat.SENTENCES] / sentences
            x[NgramFeature.BEST_SCORE, k] = math.sqrt(best[c])
            x[NgramFeature.SUMMED_SCORE, k] = math.sqrt(summed[c])
            x[NgramFeature.EARLINESS, k] = _ONE / math.sqrt(np.float32(token - first_token + 20))
            x[NgramFeature.GAP, k] = (
                min(2, tokens.starts[following] - tokens.ends[token]) if following > token else 2
            )
            x[NgramFeature.REFERENCE_LENGTH, k] = outputs.reference_lengths[d]
            x[NgramFeature.MEAN_SCORE, k] = outputs.mean_scores[d]
            x[NgramFeature.SHORTNESS, k] = _ONE / math.sqrt(sentences)
    return NgramExamples(x, wanted, bounds)


@helper
def _flagged(flags: Flags, bounds: Ints) -> tuple[Ints, Ints]:
    """The indices of the flags that are set, and the same bounds among those."""
    indices = np.empty(len(flags) + 1, np.int64)
    own_bounds = np.zeros(len(bounds), np.int64)
    count = 0
    for d in range(len(bounds) - 1):
        for c in range(bounds[d], bounds[d + 1]):
            indices[count] = c
            count += flags[c]
        own_bounds[d + 1] = count
    return indices[:count], own_bounds
