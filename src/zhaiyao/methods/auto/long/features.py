"""What the networks know of a long document's sentences and n-grams.

Nothing here depends on case, paragraphs or titles, which each training corpus has always or never.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.bounds import group_sums
from zhaiyao.analysis.characters import DIGIT
from zhaiyao.analysis.cues import CLAIM, IN_QUOTATION, NEEDS_PREVIOUS, QUESTION
from zhaiyao.analysis.ngrams import count_ngrams
from zhaiyao.analysis.words import Words
from zhaiyao.jit import Bytes, Floats, Ints, Singles, kernel
from zhaiyao.methods.auto.long.prose import Prose
from zhaiyao.methods.auto.ngram_features import Ngrams, Openings, Overlap, Stat, describe_overlap

Rows = dict[str, Floats | Singles]  # a value for each sentence or n-gram, by the feature's name

_ORDERS = ("unigram", "bigram")
_OVERLAPS = len(Overlap)
_SHARES = (
    Overlap.SEEDED_SHARE,
    Overlap.OLD_SHARE,
    Overlap.MEAN_IDF,
    Overlap.MEAN_KEEP,
    Overlap.RECURRING_KEEP,
    Overlap.RECURRENCE,
)
_CUES = {"needs_previous": NEEDS_PREVIOUS, "claim": CLAIM, "question": QUESTION, "in_quotation": IN_QUOTATION}
_OPENING = 5  # sentences
_NEIGHBOURS = 3  # on each side
_STRETCHES = 10  # equal parts of the text

SENTENCE_FEATURES = (
    *"share_before near_start near_end log_length digit_share".split(),
    *_CUES,
    *(
        f"{prefix}_{name}"
        for prefix in _ORDERS
        for name in ("centrality", "distinct_share", *(share.name.lower() for share in _SHARES))
    ),
    "neighbours_centrality",
    "opening_centrality",
)
NGRAM_FEATURES = tuple(
    """idf keep rarity log_rate best_score log_score_share mean_score dispersion in_first_stretch
    in_last_stretch""".split()
)


class Counted(NamedTuple):
    """The unigrams or the bigrams of a text."""

    ngrams: Ngrams
    overlap: Singles  # a row for each of `Overlap`, and a column for each sentence


def count_prose(prose: Prose, lexicons: Bytes, language: int) -> list[Counted]:
    """Unigrams, then bigrams."""
    return [Counted(*_count(prose.tokens, order, lexicons, np.array([language]))) for order in (1, 2)]


@kernel
def _count(tokens: Words, order: int, lexicons: Bytes, languages: Ints) -> tuple[Ngrams, Singles]:
    sentences = len(tokens.bounds) - 1
    counts = count_ngrams(tokens, np.array([0, sentences]), order)
    overlap = np.empty((_OVERLAPS, sentences), np.float32)
    no_title = np.zeros(len(counts.keys), np.bool_)
    no_lead = Openings(np.array([-1]), np.array([-1]))
    return describe_overlap(counts, no_title, lexicons, languages, no_lead, overlap), overlap


def describe_sentences(prose: Prose, counted: list[Counted], kinds: Bytes) -> Singles:
    places = np.arange(len(prose.sentences))
    tokens = np.maximum(np.diff(prose.tokens.bounds), 1)
    rows: Rows = {
        "share_before": places / len(places),
        "near_start": 1 / np.sqrt(1 + places),
        "near_end": 1 / np.sqrt(len(places) - places),
        "log_length": np.log1p(prose.lengths),
        "digit_share": group_sums(kinds[prose.tokens.starts] == DIGIT, prose.tokens.bounds) / tokens,
    }
    rows |= {name: (prose.cues & cue != 0).astype(float) for name, cue in _CUES.items()}
    for prefix, own in zip(_ORDERS, counted, strict=True):
        rows |= {f"{prefix}_{name}": row for name, row in _describe_overlap(own, tokens).items()}
    rows["neighbours_centrality"] = _smoothed(rows["unigram_centrality"])
    # An opening that is as central as the rest is an introduction; one that is not is small talk.
    rows["opening_centrality"] = np.full(len(places), rows["unigram_centrality"][:_OPENING].mean())
    return _matrix(rows, SENTENCE_FEATURES)


def _describe_overlap(counted: Counted, tokens: Ints) -> Rows:
    """Relative to the document's mean, so that neither its length nor its language matters."""
    forward = counted.overlap[Overlap.FORWARD_CENTRALITY]
    centrality = np.hypot(forward, counted.overlap[Overlap.BACKWARD_CENTRALITY])
    usual = max(float(centrality.mean()), 1e-6)
    rows: Rows = {
        "centrality": centrality / usual,
        "distinct_share": np.diff(counted.ngrams.counts.matrix.rows) / tokens,
    }
    for share in _SHARES:
        rows[share.name.lower()] = counted.overlap[share] - counted.overlap[share].mean()
    return rows


def _smoothed(values: Floats | Singles) -> Floats:
    width = 2 * _NEIGHBOURS + 1
    return np.convolve(np.pad(values, _NEIGHBOURS, "edge"), np.ones(width) / width, "valid")


def describe_ngrams(ngrams: Ngrams, scores: Singles) -> Singles:
    """`scores` are what the sentence network gave."""
    matrix = ngrams.counts.matrix
    width = len(ngrams.stats)
    holders = np.arange(len(scores)).repeat(np.diff(matrix.rows))
    best = np.zeros(width, np.float32)
    np.maximum.at(best, matrix.columns, scores[holders])
    summed = np.bincount(matrix.columns, scores[holders] ** 2, width)
    is_in_stretch = np.zeros((_STRETCHES, width), np.bool_)
    is_in_stretch[holders * _STRETCHES // len(scores), matrix.columns] = True
    counts = ngrams.stats[:, Stat.COUNT]
    total = max(1.0, float(counts.sum()))
    rows: Rows = {
        "idf": ngrams.stats[:, Stat.IDF],
        "keep": ngrams.stats[:, Stat.KEEP],
        "rarity": 1 / np.sqrt(counts),
        "log_rate": np.log(counts / total),
        "best_score": best,
        "log_score_share": np.log(summed / (scores**2).sum() + 1e-6),
        "mean_score": np.sqrt(summed / ngrams.stats[:, Stat.SENTENCES]),
        "dispersion": is_in_stretch.mean(axis=0),
        "in_first_stretch": is_in_stretch[0].astype(float),
        "in_last_stretch": is_in_stretch[-1].astype(float),
    }
    return _matrix(rows, NGRAM_FEATURES)


def _matrix(rows: Rows, features: Sequence[str]) -> Singles:
    return np.array([rows[name] for name in features], np.float32)
