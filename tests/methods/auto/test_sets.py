"""`auto`'s choice of a set against trying every set."""

import math
import random
from collections import Counter
from itertools import combinations

import pytest
from support import random_document

import zhaiyao
from zhaiyao.analysis.cues import DATED
from zhaiyao.methods.auto.coverage import cover
from zhaiyao.methods.auto.forecast import rank_articles
from zhaiyao.methods.auto.news.references import NONE
from zhaiyao.methods.auto.weights import read_weights
from zhaiyao.selection.budget import budget_for

K = read_weights(None).constants[1]


def uses(ngrams, chosen):
    rows, columns, values, _, _ = ngrams.matrix
    counts = Counter()
    for s in chosen:
        counts.update(dict(zip(columns[rows[s] : rows[s + 1]], values[rows[s] : rows[s + 1]], strict=True)))
    return counts


def expected_hits(ngrams, chosen, second_use):
    chances = ngrams.chances
    return sum(chances[c] + (n - 1) * second_use * chances[c] ** 2 for c, n in uses(ngrams, chosen).items())


def merit(found, chosen, count):
    """`count` is None under a limit on length."""
    candidates = found.candidates
    length_penalty = min(1, (count / K.full_penalty_count) ** 2) if count else 1
    length = sum(candidates.token_bounds[s + 1] - candidates.token_bounds[s] for s in chosen)
    reference = candidates.reference_lengths[0]
    hits = expected_hits(found.forecast.value.unigrams, chosen, K.second_use)
    hits += K.bigram_weight * expected_hits(found.forecast.value.bigrams, chosen, 0)
    total = 2 * hits / (reference + (length_penalty * length if count else reference))
    for s in chosen:
        bonus = candidates.bonuses[s]
        total += bonus / length_penalty if bonus > 0 else bonus
        if not set(candidates.needs[s]) <= {NONE, *chosen}:
            total -= K.dangling_penalty
    return total + K.dated_bonus * any(candidates.cues[s] & DATED for s in chosen)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("budget", [{"sentences": n} for n in (1, 2, 3, 5)] + [{"max_chars": 130}], ids=str)
def test_the_best_set_is_chosen(seed, budget):
    _, words = random_document(seed, 9)
    openers = ["The", "But", "The", "Today the"]
    sentences = [f"{openers[(n + seed) % 4]} {' '.join(own)} stood." for n, own in enumerate(words)]
    summarizer = zhaiyao.Summarizer(redundancy="off", language="en", **budget)
    task = summarizer.task(summarizer.analyze([" ".join(sentences)], summarizer.options), summarizer.options)
    found = rank_articles(task)
    count = budget.get("sentences")
    sets = [
        chosen
        for size in ([count] if count else range(1, 6))
        for chosen in combinations(range(9), size)
        if count or len(" ".join(sentences[s] for s in chosen)) <= 130
    ]
    chosen = tuple(cover(task, found, budget_for(task)).tolist())
    assert chosen in sets
    assert merit(found, chosen, count) == pytest.approx(
        max(merit(found, own, count) for own in sets), abs=1e-5
    )


def cosine(ngrams, s, other):
    a, b = uses(ngrams, [s]), uses(ngrams, [other])
    return sum(a[c] * b[c] for c in a) / math.hypot(*a.values()) / math.hypot(*b.values())


@pytest.mark.parametrize("seed", range(8))
def test_the_best_set_is_chosen_though_few_pairs_are_compared(seed):
    rng = random.Random(seed)
    text = " ".join(
        f"The {' '.join(rng.choices(['red', 'old', 'big', 'wet'], k=7))} wall stood." for _ in range(9)
    )
    summarizer = zhaiyao.Summarizer(diversity=0.9, language="en")
    task = summarizer.task(summarizer.analyze([text], summarizer.options), summarizer.options)
    found = rank_articles(task)
    order = found.candidates.order.tolist()

    def less_penalties(chosen):
        ranked = sorted(chosen, key=order.index)
        bigrams = found.forecast.value.bigrams
        highest = (max(cosine(bigrams, ranked[n], other) for other in ranked[:n]) for n in (1, 2))
        return merit(found, chosen, 3) - 0.9 * sum(highest)

    chosen = cover(task, found, budget_for(task)).tolist()
    assert less_penalties(chosen) == pytest.approx(
        max(map(less_penalties, combinations(range(9), 3))), abs=1e-5
    )
