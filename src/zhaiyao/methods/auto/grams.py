"""The features that come from unigrams or bigrams: of sentences, and of the n-grams themselves."""

import math

import numpy as np

from zhaiyao.analysis.counts import Sparse
from zhaiyao.analysis.ngrams import Grams
from zhaiyao.analysis.words import Words
from zhaiyao.jit import Bytes, Flags, Ints, Singles, kernel, unsigned

# A lexicon has a row for each slot that n-grams hash to, and two columns of bytes: their IDF, and how much
# more often than their peers references kept them. It holds no keys, so rare n-grams share slots.
SLOTS = 1 << 19
IDF_SCALE, KEEP_SCALE, KEEP_ZERO = 16.0, 32.0, 4.0

# The facts known about each n-gram of a document.
IDF, KEEP, COUNT, SPREAD, MASS, EARLIER, IN_LEAD, IN_TITLE = range(8)

# The rows of features that they give a sentence.
(
    FORWARD,  # centrality among the later sentences
    BACKWARD,
    SEEDS,  # the share of its weight that is new here and recurs later
    TITLE_SHARE,
    LEAD_SHARE,
    NEW_SHARE,
    OLD_SHARE,
    SHARED,
    MEAN_IDF,
    MEAN_KEEP,
    RECURRING_KEEP,
    RECURRENCE,
    TITLE_WEIGHT,
) = range(SENTENCE_FEATURES := 13)
GRAM_FEATURES = 14


@kernel
def describe_sentences(
    matrix: Sparse,
    keys: Ints,
    lexicons: Bytes,
    languages: Ints,
    leads: Ints,
    headlines: Ints,
    in_title: Flags,
    facts: Singles,
    out: Singles,
) -> None:
    """Fill in `facts`, and a column of `out` for each sentence.

    Centrality is the sum of a sentence's IDF-weighted cosines with the later ones, or the earlier. Summing
    the other sentences' vectors first (MASS) gives it in linear time, with no graph.
    """
    rows, columns, values, documents, vocabularies = matrix
    scales, one = np.empty(len(rows), np.float32), np.float32(1)
    for d in range(len(leads)):
        lexicon = lexicons[languages[d]]
        for c in range(unsigned(vocabularies[d]), unsigned(vocabularies[d + 1])):
            slot = unsigned(keys[c] & SLOTS - 1)
            facts[c, IDF], facts[c, KEEP] = (
                lexicon[slot, 0] / IDF_SCALE,
                lexicon[slot, 1] / KEEP_SCALE - KEEP_ZERO,
            )
            facts[c, COUNT] = facts[c, SPREAD] = facts[c, MASS] = facts[c, EARLIER] = facts[c, IN_LEAD] = 0
            facts[c, IN_TITLE] = in_title[c]
        for s in range(documents[d], documents[d + 1]):
            square, is_lead = one, np.float32(s == leads[d])
            for e in range(unsigned(rows[s]), unsigned(rows[s + 1])):
                square += facts[unsigned(columns[e]), IDF] * facts[unsigned(columns[e]), IDF]
            scale = scales[s] = one / math.sqrt(square)
            for e in range(unsigned(rows[s]), unsigned(rows[s + 1])):
                c = unsigned(columns[e])
                facts[c, COUNT] += np.float32(values[e])
                facts[c, SPREAD] += one
                facts[c, MASS] += scale
                facts[c, IN_LEAD] += is_lead
            if s == headlines[d]:  # it serves as a title
                for e in range(rows[s], rows[s + 1]):
                    facts[columns[e], IN_TITLE] = 1
        for s in range(documents[d], documents[d + 1]):
            scale = scales[s]
            idf = keep = new = seeds = old = later = earlier = common = shared = lead = title = liked = (
                one - one
            )
            for e in range(unsigned(rows[s]), unsigned(rows[s + 1])):
                c = unsigned(columns[e])
                weight, before, spread = facts[c, IDF], facts[c, EARLIER], facts[c, SPREAD]
                facts[c, EARLIER] = before + scale
                is_new, recurrence = np.float32(before == 0), one - one / spread
                idf, keep, liked = idf + weight, keep + facts[c, KEEP], liked + recurrence * facts[c, KEEP]
                new, old = new + is_new * weight, old + (one - is_new) * weight * recurrence
                seeds, common = seeds + is_new * weight * recurrence, common + recurrence
                shared += weight * np.float32(spread > 1)
                later += weight * weight * (facts[c, MASS] - before - scale)
                earlier += weight * weight * before
                lead, title = lead + weight * facts[c, IN_LEAD], title + weight * facts[c, IN_TITLE]
            size, total = max(1, rows[s + 1] - rows[s]), max(one, idf)
            out[FORWARD, s], out[BACKWARD, s] = math.sqrt(max(0, later * scale)), math.sqrt(earlier * scale)
            out[SEEDS, s], out[NEW_SHARE, s], out[OLD_SHARE, s] = seeds / total, new / total, old / total
            out[TITLE_SHARE, s], out[TITLE_WEIGHT, s] = title / total, math.sqrt(title)
            out[LEAD_SHARE, s], out[SHARED, s], out[RECURRENCE, s] = (
                lead / total,
                shared / total,
                common / size,
            )
            out[MEAN_IDF, s], out[MEAN_KEEP, s], out[RECURRING_KEEP, s] = (
                idf / size,
                keep / size,
                liked / size,
            )


@kernel
def describe_grams(
    grams: Grams, facts: Singles, tokens: Words, scores: Singles, pool: Flags, context: Singles
) -> tuple[Ints, Singles]:
    """The columns that the sentences of the pool have, and their features.

    `scores` are the sentence model's, and `context` has two features for each document.
    """
    rows, columns, _, documents, vocabularies = grams.matrix
    best, summed, wanted = (
        np.zeros(len(facts), np.float32),
        np.zeros(len(facts), np.float32),
        np.zeros(len(facts), np.uint8),
    )
    for s in range(len(scores)):
        score, is_wanted = scores[s], pool[s]
        for e in range(unsigned(rows[s]), unsigned(rows[s + 1])):
            c = unsigned(columns[e])
            best[c], summed[c] = max(best[c], score), summed[c] + score
            wanted[c] |= is_wanted
    chosen, ends, n = np.empty(len(facts) + 1, np.int64), np.empty(len(documents), np.int64), 0
    for d in range(len(documents) - 1):
        for c in range(vocabularies[d], vocabularies[d + 1]):
            chosen[n] = c
            n += wanted[c]
        ends[d] = n
    out, one, n = np.empty((GRAM_FEATURES, n), np.float32), np.float32(1), 0
    for d in range(len(documents) - 1):
        start, size = tokens.bounds[documents[d]], np.float32(documents[d + 1] - documents[d])
        for k in range(unsigned(n), unsigned(ends[d])):
            c = unsigned(chosen[k])
            out[0, k], out[1, k], out[2, k], out[3, k] = (
                facts[c, IDF],
                facts[c, KEEP],
                facts[c, IN_LEAD],
                facts[c, IN_TITLE],
            )
            out[4, k], out[5, k], out[6, k] = (
                one / math.sqrt(facts[c, COUNT]),
                one / facts[c, SPREAD],
                facts[c, SPREAD] / size,
            )
            out[7, k], out[8, k] = math.sqrt(best[c]), math.sqrt(summed[c])
            token = grams.firsts[c]
            out[9, k] = one / math.sqrt(np.float32(token - start + 20))
            out[10, k] = min(2, tokens.starts[min(token + 1, len(tokens.starts) - 1)] - tokens.ends[token])
            out[11, k], out[12, k], out[13, k] = context[0, d], context[1, d], one / math.sqrt(size)
        n = ends[d]
    return chosen[:n], out
