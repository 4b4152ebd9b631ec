"""From texts to precision, recall and F1. One pair is a batch of one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import accumulate, chain
from typing import Any

import numpy as np

from zhaiyao.document import check_text
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.jit import Floats, Ints, kernel
from zhaiyao.parallel import check_many, ordered_map, worker_count
from zhaiyao.scoring.lcs import common_subsequence
from zhaiyao.scoring.ngrams import ngrams, overlap, skip_bigrams
from zhaiyao.scoring.results import RougeScores, Score
from zhaiyao.scoring.settings import Settings, settings_from, signature
from zhaiyao.scoring.tokens import Tokens
from zhaiyao.scoring.union import union_subsequence

Reference = str | Sequence[str]
Namer = Callable[[int], str]

W_WEIGHT = 1.2
LONGEST = 1_000_000  # tokens in a text
LONGEST_FOR_UNION = 100_000  # for Lsum and W, whose time grows with the product of the lengths
LONGEST_SENTENCE = 15_000  # for the same, whose memory grows with the product of two sentences' lengths
_BATCH = 150_000  # characters
_POOL, _BEST, _BEST_RECALL = range(3)
_MODES = {"pool": _POOL, "best": _BEST, "best-recall": _BEST_RECALL}


def rouge(
    candidate: str, reference: Reference, metrics: Iterable[str] | None = None, **options: Any
) -> RougeScores[float]:
    """Score a summary against one reference, or a list of them. docs/rouge.md has the options."""
    settings = settings_from(metrics, options)
    values = _score_batch([candidate], [reference], settings, lambda _: "")[:, :, 0].tolist()
    return RougeScores(
        dict(zip(settings.metrics, map(Score._make, values), strict=True)), signature(settings)
    )


def rouge_many(
    candidates: Iterable[str],
    references: Iterable[Reference],
    metrics: Iterable[str] | None = None,
    *,
    workers: int | None = None,
    **options: Any,
) -> RougeScores[Floats]:
    """Score each candidate against its reference or references. `workers=None` uses every core."""
    check_many(candidates, "candidates", "rouge")
    check_many(references, "references", "rouge")
    return score(list(candidates), list(references), settings_from(metrics, options), workers)


def score(
    candidates: list[str],
    references: list[Reference],
    settings: Settings,
    workers: int | None = None,
    name: Namer = "Pair {}".format,
) -> RougeScores[Floats]:
    """`name` says where a pair came from, for an error message."""
    if len(candidates) != len(references):
        raise ZhaiyaoError(
            f"There are {len(candidates)} candidates and {len(references)} references. Pair them up."
        )
    sample = [len(text) for text in candidates[:: len(candidates) // 64 + 1] if isinstance(text, str)]
    room = _BATCH * (5 if settings.stem else 1)  # a word is stemmed once in each batch
    step = 1 + room * len(sample) // (2 * sum(sample) + 50 * len(sample) + 1)

    def work(at: int) -> Floats:
        pairs = candidates[at : at + step], references[at : at + step]
        return _score_batch(*pairs, settings, lambda n: f"{name(at + n)}: ")

    threads = min(worker_count(workers), 1 + len(candidates) // step)
    parts = ordered_map(work, range(0, len(candidates), step), threads)
    values = np.concatenate([np.empty((len(settings.metrics), 3, 0)), *parts], axis=2)
    return RougeScores(
        dict(zip(settings.metrics, map(Score._make, values), strict=True)), signature(settings)
    )


def _score_batch(
    candidates: list[str], references: list[Reference], settings: Settings, name: Namer
) -> Floats:
    """values[metric, (precision, recall, F1), pair]."""
    texts, groups = _grouped(candidates, references, name)
    tokens = Tokens(texts, groups, settings)
    if (text := _first_fault(tokens.found, groups, LONGEST)) >= 0:
        where = name(int(groups.searchsorted(text, "right")) - 1)
        if tokens.found[text + 1] > tokens.found[text]:
            raise ZhaiyaoError(f"{where}ROUGE takes texts of up to {LONGEST:,} tokens.")
        raise ZhaiyaoError(f"{where}The reference is empty: it has no tokens of the unit {settings.unit!r}.")
    counts, values = np.empty((len(texts), 3)), np.empty((len(settings.metrics), 3, len(candidates)))
    for m, metric in enumerate(settings.metrics):
        weight = _count(metric, tokens, settings.distinct, counts)
        _combine(counts, groups, _MODES[settings.multi_reference], weight, values[m])
    return values


def _grouped(candidates: list[str], references: list[Reference], name: Namer) -> tuple[list[str], Ints]:
    """Each candidate, then its references."""
    texts: list[Any] = candidates * 2
    texts[::2], texts[1::2] = candidates, references
    if set(map(type, texts)) == {str}:
        return texts, np.arange(0, len(texts) + 1, 2, dtype=np.int64)
    groups = []
    for n, (candidate, reference) in enumerate(zip(candidates, references, strict=True)):
        several = isinstance(reference, Iterable) and not isinstance(reference, str | bytes | Mapping)
        checked = map(
            partial(check_text, name=f"{name(n)}The reference"), reference if several else [reference]
        )
        groups.append([check_text(candidate, f"{name(n)}The candidate"), *checked])
        if len(groups[-1]) == 1:
            raise ZhaiyaoError(f"{name(n)}The list of references is empty.")
    return list(chain.from_iterable(groups)), np.array([*accumulate(map(len, groups), initial=0)], np.int64)


def _count(metric: str, tokens: Tokens, distinct: bool, counts: Floats) -> float:
    """Fill in the hits and the two totals for each reference. Returns the exponent that they carry."""
    items = tokens.items
    if metric == "rougeL":
        common_subsequence(*items, counts)
    elif metric in ("rougeLsum", "rougeW"):
        cuts, bounds = tokens.sentences
        longest, weight = np.diff(items.bounds).max(), W_WEIGHT if metric == "rougeW" else 1.0
        if longest > LONGEST_FOR_UNION or np.diff(cuts).max() > LONGEST_SENTENCE:
            limits = f"{LONGEST_FOR_UNION:,} tokens, and sentences of up to {LONGEST_SENTENCE:,}"
            raise ZhaiyaoError(f"{metric} takes texts of up to {limits}. Use rougeL, or add line breaks.")
        f = np.array([length**weight for length in range(longest + 1)])
        union_subsequence(items.ids, cuts, bounds, items.groups, items.width, f, weight != 1, counts)
        return weight
    elif metric in ("rougeS4", "rougeSU4"):
        overlap(*skip_bigrams(items, unigrams=metric == "rougeSU4"), distinct, counts)
    else:
        overlap(*ngrams(items, int(metric[-1])), distinct, counts)
    return 1.0


@kernel
def _first_fault(bounds: Ints, groups: Ints, longest: int) -> int:
    """The first text that is too long, or is an empty reference; else -1."""
    for g in range(len(groups) - 1):
        for t in range(groups[g], groups[g + 1]):
            size = bounds[t + 1] - bounds[t]
            if size > longest or (size == 0 and t > groups[g]):
                return t
    return -1


@kernel
def _combine(counts: Floats, groups: Ints, mode: int, weight: float, values: Floats) -> None:
    """Pool each group's counts, or keep its best reference.

    ROUGE-W, as in Perl, weights the reference's length a second time, but not in choosing the best recall.
    """
    for g in range(len(groups) - 1):
        hits = own = theirs = 0.0
        best = (-1.0, -1.0)
        for r in range(groups[g] + 1, groups[g + 1]):
            if mode != _POOL:
                hits = own = theirs = 0.0
            hits, own = hits + counts[r, 0], own + counts[r, 1]
            theirs += counts[r, 2] if weight == 1 else counts[r, 2] ** weight
            precision, recall = (hits / own, hits / theirs) if hits else (0.0, 0.0)
            if weight != 1:
                precision, recall = precision ** (1 / weight), recall ** (1 / weight)
            f1 = 2 * precision * recall / (precision + recall) if hits else 0.0
            merit = (f1, recall) if mode == _BEST else (hits / max(counts[r, 2], 1), 0.0)
            if (
                mode == _POOL
                or merit[0] > best[0] + 1e-12
                or (merit[0] > best[0] - 1e-12 and merit[1] > best[1])
            ):
                best = merit
                values[0, g], values[1, g], values[2, g] = precision, recall, f1
