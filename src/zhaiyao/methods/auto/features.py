"""The one feature extractor, for training and for use."""

import math
from itertools import accumulate

import numpy as np

from zhaiyao.analysis import cues
from zhaiyao.analysis.characters import COMMA, DIGIT, OPEN, UPPER
from zhaiyao.analysis.ngrams import find_grams, occurs_in
from zhaiyao.analysis.splitting import Sentences
from zhaiyao.analysis.words import fingerprints
from zhaiyao.jit import Bytes, Flags, Ints, Singles, kernel, unsigned
from zhaiyao.methods.auto import grams
from zhaiyao.task import Documents

ORDERS = (1, 2)
RUN_TOGETHER = (
    50  # tokens; so long an opening with a credit in it is the lead, whose paragraph break was lost
)
_LONGEST_HEADLINE = 40

# Where each block of rows starts.
(
    UNIGRAMS,
    BIGRAMS,
    SWITCHES,
    SHARES,
    LOGS,
    FLAGS,
    SCALED,
    AVERAGED,
    OF_LEAD,
    OF_NEIGHBOURS,
    SENTENCE_FEATURES,
) = accumulate([0, grams.SENTENCE_FEATURES, grams.SENTENCE_FEATURES, 8, 8, 6, cues.CUES, 8, 5, 10, 8])


def flag_row(cue: int) -> int:
    return FLAGS + cue.bit_length() - 1


_LENGTH, _LEANS, _DATED, _DATELINE, _SPEECH, _UNFINISHED = (
    LOGS,
    *map(flag_row, (cues.LEANS, cues.DATED, cues.DATELINE, cues.SPEECH, cues.UNFINISHED)),
)
_SCALED = np.array(
    [
        o + n
        for n in (grams.FORWARD, grams.SEEDS, grams.TITLE_WEIGHT, grams.SHARED)
        for o in (BIGRAMS, UNIGRAMS)
    ]
)
CENTRALITY, SEEDING = SCALED, SCALED + 2  # of bigrams, as shares of the document's highest
_AVERAGED = np.array([_LENGTH, BIGRAMS + grams.MEAN_KEEP, _DATED, _SPEECH, UNIGRAMS + grams.TITLE_SHARE])
_OF_LEAD = np.array(
    [
        _LENGTH,
        CENTRALITY,
        SEEDING,
        BIGRAMS + grams.SEEDS,
        BIGRAMS + grams.MEAN_KEEP,
        _LEANS,
        _DATED,
        _DATELINE,
        _SPEECH,
        _UNFINISHED,
    ]
)
_OF_NEIGHBOURS = np.array([_LENGTH, CENTRALITY, _LEANS, _UNFINISHED])


class Features:
    """`x` has a row for each feature and a column for each sentence. Models depend on the order of the rows."""

    def __init__(self, documents: Documents, lexicons: Bytes) -> None:
        """There is a lexicon for Chinese, and one for every other language."""
        self.documents, self.tokens = documents, documents.text.tokens
        self.languages = np.minimum(documents.text.languages, 1)
        self.lengths = self.tokens.bounds[1:] - self.tokens.bounds[:-1]
        self.prints = fingerprints(self.tokens)
        self.cues = documents.text.cues
        if titles := documents.titles:  # a copy of the title is no summary
            totals = np.concatenate(([0], fingerprints(titles.tokens).cumsum()))
            is_title = self.prints == np.diff(totals[titles.sentences.bounds])[documents.owners]
            self.cues = self.cues | is_title * (cues.BOILERPLATE | cues.UNFINISHED)
        self.leads, headlines = np.empty((2, len(documents.sizes)), np.int64)
        _find_leads(self.cues, self.lengths, documents.bounds, self.leads, headlines)
        self.grams = [find_grams(self.tokens, documents.bounds, order) for order in ORDERS]
        self.facts = [np.empty((len(found.keys), 8), np.float32) for found in self.grams]
        self.x = np.empty((SENTENCE_FEATURES, len(self.lengths)), np.float32)
        for order, found, facts, row in zip(ORDERS, self.grams, self.facts, (UNIGRAMS, BIGRAMS), strict=True):
            in_title = occurs_in(found, titles, order) if titles else np.zeros(len(found.keys), np.bool_)
            grams.describe_sentences(
                found.matrix,
                found.keys,
                lexicons,
                self.languages,
                self.leads,
                headlines,
                in_title,
                facts,
                self.x[row:],
            )
        _describe_form(
            documents.text.characters.kinds,
            documents.text.sentences,
            self.tokens.bounds,
            self.cues,
            self.leads,
            self.x,
        )
        _describe_context(documents.bounds, self.leads, self.x)

    def of_grams(self, order: int, scores: Singles, pool: Flags, context: Singles) -> tuple[Ints, Singles]:
        return grams.describe_grams(
            self.grams[order - 1], self.facts[order - 1], self.tokens, scores, pool, context
        )


@kernel
def _find_leads(flags: Ints, lengths: Ints, bounds: Ints, leads: Ints, headlines: Ints) -> None:
    """The first sentence of each document that is not a heading or a caption; and its headline, or -1."""
    for d in range(len(leads)):
        leads[d] = bounds[d]
        for s in range(min(bounds[d + 1], bounds[d] + 8) - 1, bounds[d] - 1, -1):
            if not flags[s] & (cues.UNFINISHED | cues.BOILERPLATE * (lengths[s] < RUN_TOGETHER)):
                leads[d] = s
        s = bounds[d]
        headlines[d] = (
            s if leads[d] > s and flags[s] & cues.UNFINISHED and lengths[s] <= _LONGEST_HEADLINE else -1
        )


@kernel
def _describe_form(
    kinds: Bytes, sentences: Sentences, tokens: Ints, flags: Ints, leads: Ints, x: Singles
) -> None:
    """Position, length, punctuation and cues. Positions count from the lead."""
    starts, ends, paragraphs, bounds = sentences
    for d in range(len(leads)):
        first, end, lead = bounds[d], bounds[d + 1], leads[d]
        for s in range(first, end):
            place, paragraph = s - lead, max(0, paragraphs[s] - paragraphs[lead])
            offset, length = max(0, tokens[s] - tokens[lead]), tokens[s + 1] - tokens[s]
            total, commas, digits, capitals, brackets = tokens[end] - tokens[first], 0, 0, 0, 0
            for i in range(unsigned(starts[s]), unsigned(ends[s])):
                kind = kinds[i]
                commas, brackets = commas + (kind == COMMA), brackets + (kind == OPEN)
                digits, capitals = digits + (kind == DIGIT), capitals + (kind == UPPER)
            opens, closes = (
                paragraphs[s] != paragraphs[max(s - 1, first)],
                paragraphs[s] != paragraphs[min(s + 1, end - 1)],
            )
            switches = (
                place == 0,
                place == 1,
                place == 2,
                place < 0,
                s == end - 1,
                paragraph == 0,
                opens,
                closes,
            )
            shares = (
                1 / (1 + abs(place)),
                offset / (total + 1),
                min(length, 150) / 50,
                paragraphs[end - 1] / (end - first),
            )
            marks = (commas, digits, capitals, brackets)
            sizes = (length, abs(place), offset + 30, paragraph, end - first, total)
            for n in range(8):
                x[SWITCHES + n, s] = switches[n]
                x[SHARES + n, s] = math.sqrt(shares[n] if n < 4 else marks[n - 4] / (length + 1))
            for n in range(6):
                x[LOGS + n, s] = math.log(np.float32(1 + sizes[n]))
            for n in range(cues.CUES):
                x[FLAGS + n, s] = flags[s] >> n & 1


@kernel
def _describe_context(bounds: Ints, leads: Ints, x: Singles) -> None:
    """Features beside their document's highest and mean, and those of its lead and of the neighbours."""
    for d in range(len(leads)):
        first, end = bounds[d], bounds[d + 1]
        for n in range(len(_SCALED) + len(_AVERAGED)):
            row, highest, total = _SCALED[n] if n < len(_SCALED) else _AVERAGED[n - len(_SCALED)], 1e-3, 0.0
            for s in range(first, end):
                highest, total = max(highest, x[row, s]), total + x[row, s]
            for s in range(first, end):
                x[SCALED + n, s] = x[row, s] / highest if n < len(_SCALED) else total / (end - first)
        for s in range(first, end):
            for n in range(len(_OF_LEAD)):
                x[OF_LEAD + n, s] = x[_OF_LEAD[n], leads[d]]
            for n in range(2 * len(_OF_NEIGHBOURS)):
                other = s - 1 + 2 * (n & 1)
                x[OF_NEIGHBOURS + n, s] = x[_OF_NEIGHBOURS[n >> 1], other] if first <= other < end else 0.0
