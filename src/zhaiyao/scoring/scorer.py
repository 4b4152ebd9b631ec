"""From texts to precision, recall and F1. One pair is a batch of one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate, chain
from typing import Any, NamedTuple

import numpy as np

from zhaiyao.cancellation import stop_flag
from zhaiyao.document import check_text
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.jit import Floats, Ints, kernel
from zhaiyao.jit.workload import WORKLOAD
from zhaiyao.parallel import check_many, ordered_map, worker_count
from zhaiyao.scoring import blindness
from zhaiyao.scoring.counts import MODES, combine
from zhaiyao.scoring.lcs import common_subsequence
from zhaiyao.scoring.ngrams import ngrams, overlap, skip_bigrams
from zhaiyao.scoring.numbering import expect_scoring
from zhaiyao.scoring.results import RougeScores, Score
from zhaiyao.scoring.settings import Settings, settings_from
from zhaiyao.scoring.signature import signature
from zhaiyao.scoring.tokens import Tokens
from zhaiyao.scoring.union import union_subsequence

Reference = str | Sequence[str]
PlaceOf = Callable[[int], str]  # where a pair came from, for an error message

W_WEIGHT = 1.2
LONGEST = 1_000_000  # tokens in a text
LONGEST_FOR_UNION = 100_000  # for Lsum and W, whose time grows with the product of the lengths
LONGEST_SENTENCE = 15_000  # for the same, whose memory grows with the product of two sentences' lengths
_BATCH = 150_000  # characters
_STEMMED_BATCH = 1_000_000  # a word is stemmed once in each batch, so these are larger
# Comparing a token with another takes plain Python as long as summarizing this many characters.
_COMPARISON_COSTS = {"rougeL": 2e-4, "rougeLsum": 1e-2, "rougeW": 1e-2}


class _Batch(NamedTuple):
    texts: list[str]  # each candidate, and then its references
    groups: Ints  # pair g has the texts groups[g] : groups[g + 1]
    place_of: PlaceOf

    def error(self, text: int, message: str) -> ZhaiyaoError:
        return _error(self.place_of(int(self.groups.searchsorted(text, "right")) - 1), message)


def rouge(
    candidate: str, reference: Reference, metrics: Iterable[str] | None = None, **options: Any
) -> RougeScores[float]:
    """Score a summary against one reference, or a list of them. docs/rouge.md has the options."""
    settings = settings_from(metrics, options)
    _check_candidates_are_seen([candidate], settings)
    values = _score_batch(_batch([candidate], [reference], lambda _: ""), settings)
    return _labelled(values[:, :, 0].tolist(), settings)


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
    candidates: Sequence[str],
    references: Sequence[Reference],
    settings: Settings,
    workers: int | None = None,
    place_of: PlaceOf = "Pair {}".format,
) -> RougeScores[Floats]:
    if len(candidates) != len(references):
        raise ZhaiyaoError(
            f"There are {len(candidates)} candidates and {len(references)} references. Pair them up."
        )
    _check_candidates_are_seen(candidates, settings)
    pair_length = _usual_pair_length(candidates)
    step = 1 + (_STEMMED_BATCH if settings.stem else _BATCH) // pair_length
    expect_scoring(pair_length * max(len(candidates) - step, 0))  # what is to come after the first batch

    def score_from(first: int) -> Floats:
        part = slice(first, first + step)
        return _score_batch(
            _batch(candidates[part], references[part], lambda n: place_of(first + n)), settings
        )

    # A user's tokenizer may not be safe on several threads.
    threads = 1 if settings.tokenizer else min(worker_count(workers), 1 + len(candidates) // step)
    parts = ordered_map(score_from, range(0, len(candidates), step), threads)
    return _labelled(np.concatenate([np.empty((len(settings.metrics), 3, 0)), *parts], axis=2), settings)


def _labelled(values: Iterable[Any], settings: Settings) -> RougeScores[Any]:
    return RougeScores(
        dict(zip(settings.metrics, map(Score._make, values), strict=True)), signature(settings)
    )


def _usual_pair_length(candidates: Sequence[str]) -> int:
    lengths = [len(text) for text in candidates[:: len(candidates) // 64 + 1] if isinstance(text, str)]
    return 2 * sum(lengths) // max(len(lengths), 1) + 50


def _batch(candidates: Sequence[Any], references: Sequence[Any], place_of: PlaceOf) -> _Batch:
    texts = [*candidates, *references]
    if set(map(type, texts)) == {str}:
        texts[::2] = candidates
        texts[1::2] = references
        return _Batch(texts, np.arange(0, len(texts) + 1, 2, dtype=np.int64), place_of)
    groups = []
    for n, pair in enumerate(zip(candidates, references, strict=True)):
        try:
            groups.append(_checked_group(*pair))
        except ZhaiyaoError as error:
            raise _error(place_of(n), str(error)) from None
    bounds = np.array([*accumulate(map(len, groups), initial=0)], np.int64)
    return _Batch(list(chain.from_iterable(groups)), bounds, place_of)


def _checked_group(candidate: Any, reference: Any) -> list[str]:
    is_several = isinstance(reference, Iterable) and not isinstance(reference, str | bytes | Mapping)
    texts = [check_text(candidate, "The candidate")]
    texts += [check_text(text, "The reference") for text in (reference if is_several else [reference])]
    if len(texts) == 1:
        raise ZhaiyaoError("The list of references is empty.")
    return texts


def _error(place: str, message: str) -> ZhaiyaoError:
    return ZhaiyaoError(f"{place}: {message}" if place else message)


def _check_candidates_are_seen(candidates: Sequence[Any], settings: Settings) -> None:
    """A system may write a few summaries in the wrong script, and those rightly score 0. Most is a wrong unit."""
    if blindness.can_be_blind(settings):
        texts = [text for text in candidates if isinstance(text, str) and text.strip()]
        if 2 * sum(blindness.is_blind_to(settings.unit, text) for text in texts) > len(texts):
            raise ZhaiyaoError(
                f"Most of the candidate text would not be scored. {blindness.advice(settings.unit)}"
            )


def _check_references_are_seen(batch: _Batch, settings: Settings) -> None:
    if blindness.can_be_blind(settings):
        candidates = set(batch.groups.tolist())
        for t, text in enumerate(batch.texts):
            if t not in candidates and blindness.is_blind_to(settings.unit, text):
                raise batch.error(
                    t, f"Most of the reference would not be scored. {blindness.advice(settings.unit)}"
                )


def _score_batch(batch: _Batch, settings: Settings) -> Floats:
    """values[metric, (precision, recall, F1), pair]."""
    _check_references_are_seen(batch, settings)
    tokens = Tokens(batch.texts, batch.groups, settings)
    bounds = tokens.bounds_with_stopwords
    text, comparisons = _survey_lengths(bounds, batch.groups)
    if text >= 0:
        if bounds[text + 1] > bounds[text]:
            raise batch.error(text, f"ROUGE takes texts of up to {LONGEST:,} tokens.")
        source = "from the tokenizer" if settings.tokenizer else f"of the unit {settings.unit!r}"
        raise batch.error(text, f"The reference is empty: it has no tokens {source}.")
    counts = np.empty((len(batch.texts), 3))
    values = np.empty((len(settings.metrics), 3, len(batch.groups) - 1))
    for m, metric in enumerate(settings.metrics):
        weight = W_WEIGHT if metric == "rougeW" else 1.0
        if metric in _COMPARISON_COSTS:
            WORKLOAD.expect(comparisons * _COMPARISON_COSTS[metric])
        if metric == "rougeL":
            common_subsequence(*tokens.items, counts, stop_flag())
        elif metric in ("rougeLsum", "rougeW"):
            _count_union(metric, tokens, weight, counts)
        elif metric in ("rougeS4", "rougeSU4"):
            overlap(*skip_bigrams(tokens.items, unigrams=metric == "rougeSU4"), settings.distinct, counts)
        else:
            overlap(*ngrams(tokens.items, int(metric[-1])), settings.distinct, counts)
        combine(counts, batch.groups, MODES[settings.multi_reference], weight, values[m])
    return values


def _count_union(metric: str, tokens: Tokens, weight: float, counts: Floats) -> None:
    longest = np.diff(tokens.items.bounds).max()
    if longest > LONGEST_FOR_UNION or np.diff(tokens.sentences.cuts).max() > LONGEST_SENTENCE:
        limits = f"{LONGEST_FOR_UNION:,} tokens, and sentences of up to {LONGEST_SENTENCE:,}"
        raise ZhaiyaoError(f"{metric} takes texts of up to {limits}. Use rougeL, or add line breaks.")
    # Python's power, not NumPy's, whose last bit varies with the processor and would break ties differently.
    run_worths = np.array([length**weight for length in range(longest + 1)])
    union_subsequence(tokens.items, tokens.sentences, run_worths, weight != 1, counts, stop_flag())


@kernel
def _survey_lengths(bounds: Ints, groups: Ints) -> tuple[int, int]:
    """The first text that is too long or is an empty reference, else -1; and Σ |candidate| × |reference|."""
    comparisons = 0
    for g in range(len(groups) - 1):
        for t in range(groups[g], groups[g + 1]):
            size = bounds[t + 1] - bounds[t]
            if size > LONGEST or (size == 0 and t > groups[g]):
                return t, comparisons
        first_reference = bounds[groups[g] + 1]
        comparisons += (first_reference - bounds[groups[g]]) * (bounds[groups[g + 1]] - first_reference)
    return -1, comparisons
