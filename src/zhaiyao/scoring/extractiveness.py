"""How much of a summary is copied from its article (Grusky, Naaman and Artzi 2018).

With F the fragments that the summary S shares with the article A, and lengths in tokens of the unit `char`:
coverage = Σ |f| / |S|, density = Σ |f|² / |S|, compression = |A| / |S|.
"""

from collections.abc import Sequence

import msgspec
import numpy as np

from zhaiyao.jit import Floats, Ints, inline, kernel
from zhaiyao.parallel import batches
from zhaiyao.scoring.counts import CANDIDATE_TOTAL, HITS
from zhaiyao.scoring.ngrams import ngrams, overlap
from zhaiyao.scoring.settings import Settings
from zhaiyao.scoring.tokens import Items, Tokens


class Extractiveness(msgspec.Struct, frozen=True):
    """Means over summaries. One that is too short to have a figure is left out of that mean."""

    coverage: float
    density: float
    compression: float
    novel_unigrams: float  # the share of the summary's distinct n-grams that the article lacks
    novel_bigrams: float
    novel_trigrams: float

    def cells(self) -> list[str]:
        """For a table, under COLUMNS."""
        novel = (self.novel_unigrams, self.novel_bigrams, self.novel_trigrams)
        return [
            f"{self.coverage:.1%}",
            f"{self.density:.1f}",
            f"{self.compression:.1f}",
            *(f"{n:.1%}" for n in novel),
        ]


COLUMNS = ("coverage", "density", "compression", "novel 1-grams", "novel 2-grams", "novel 3-grams")


def measure_pairs(summaries: Sequence[str], articles: Sequence[str]) -> Floats:
    """A row for each pair, with the fields of Extractiveness. NaN where the summary is too short."""
    groups = batches(zip(summaries, articles, strict=True), lambda pair: len(pair[0]) + len(pair[1]))
    return np.concatenate([np.empty((0, len(COLUMNS))), *map(_measure_batch, groups)])


def mean_of(rows: Floats) -> Extractiveness:
    return Extractiveness(*np.ma.masked_invalid(rows).mean(axis=0).filled(0).round(12).tolist())


def _measure_batch(pairs: list[tuple[str, str]]) -> Floats:
    texts = [text for pair in pairs for text in pair]
    tokens = Tokens(texts, np.arange(0, len(texts) + 1, 2, dtype=np.int64), Settings()).items
    lengths = np.diff(tokens.bounds)
    sums = np.column_stack([_fragment_sums(tokens), lengths[1::2]])
    columns = [sums / _nan_if_zero(lengths[::2])[:, None]]
    counts = np.empty((len(texts), 3))
    for n in (1, 2, 3):
        overlap(*ngrams(tokens, n), True, counts)
        columns.append(1 - counts[1::2, HITS] / _nan_if_zero(counts[1::2, CANDIDATE_TOTAL]))
    return np.column_stack(columns)


def _nan_if_zero(totals: Ints | Floats) -> Floats:
    return np.where(totals > 0, totals, np.nan)


@kernel
def _fragment_sums(tokens: Items) -> Floats:
    """For each pair, Σ |f| and Σ |f|². From the summary's start, each fragment is the longest that begins there."""
    ids, bounds, groups, id_limit = tokens
    sums = np.zeros((len(groups) - 1, 2))
    first_use = np.full(id_limit, -1, np.int64)
    next_use = np.empty(len(ids), np.int64)
    for g in range(len(sums)):
        summary = ids[bounds[2 * g] : bounds[2 * g + 1]]
        article = ids[bounds[2 * g + 1] : bounds[2 * g + 2]]
        for j in range(len(article) - 1, -1, -1):
            next_use[j] = first_use[article[j]]
            first_use[article[j]] = j
        i = 0
        while i < len(summary):
            length = _longest_match(summary[i:], article, first_use[summary[i]], next_use)
            sums[g, 0] += length
            sums[g, 1] += length * length
            i += max(length, 1)
        for token in article:
            first_use[token] = -1
    return sums


@inline
def _longest_match(rest: Ints, article: Ints, start: int, next_use: Ints) -> int:
    """As in the paper, the search goes on from the end of each match, so matches do not overlap."""
    longest = searched = 0
    while start >= 0:
        if start >= searched:
            length = 1
            while length < min(len(rest), len(article) - start) and rest[length] == article[start + length]:
                length += 1
            longest = max(longest, length)
            searched = start + length
        start = next_use[start]
    return longest
