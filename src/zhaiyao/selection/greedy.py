"""Take sentences best first, passing over the short, the repeated and those that do not fit."""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.counts import Sparse
from zhaiyao.analysis.ngrams import find_grams
from zhaiyao.analysis.similarity import Vectors, similarity, vectors
from zhaiyao.jit import Flags, Floats, Ints, inline, kernel, unsigned
from zhaiyao.options import MIN_CHARS, Options
from zhaiyao.selection.budget import UNLIMITED, Budget, fits
from zhaiyao.task import Documents

# Like sentences score alike, so they are near each other in the ranking. Looking this far back for a
# twin, and this far ahead for MMR, keeps a long summary of a long document linear.
_NEAR = 256
_ANY, _TWIN = 2.0, 3.0  # a θ that passes any similarity, and a likeness that even that does not pass
_SAME_MEANING = 0.85  # θ for embeddings
_SAME_FACT = 0.6  # θ between reports of one event


class _Rules(NamedTuple):
    min_chars: int
    theta: float  # more like a chosen sentence than this is redundant
    diversity: float  # MMR's 1 − λ
    window: int  # how many of the best remaining sentences compete at each step
    filtered: bool


def select(
    documents: Documents, scores: Floats, budget: Budget, options: Options, compared: Vectors | None = None
) -> Flags:
    plain = options.method == "lead"  # as in the literature
    redundancy = options.redundancy or (
        "off" if plain else "jaccard" if options.method == "wsrank" else "cosine"
    )
    theta = {"cosine": 0.7, "jaccard": 0.8}.get(redundancy, _ANY)
    theta = max(theta, _SAME_MEANING) if documents.knowledge.embedder else theta
    rules = _Rules(
        min_chars=(0 if plain else MIN_CHARS) if options.min_chars is None else options.min_chars,
        theta=theta if options.theta is None or theta > 1 else options.theta,
        diversity=options.diversity if redundancy == "mmr" else 0.0,
        window=_NEAR if redundancy == "mmr" else 1,
        filtered=redundancy != "off",
    )
    order = np.lexsort((-scores, documents.owners))  # best first; ties go to the earlier
    if rules.filtered:
        compared = compared or documents.vectors("jaccard" if redundancy == "jaccard" else "cosine")
        prints = documents.text.fingerprints
    else:
        compared, prints = vectors(_no_terms(documents), "cosine"), order
    chosen = np.zeros(len(scores), np.bool_)
    work = (
        np.zeros(compared.matrix.vocabularies[-1]),
        np.zeros(len(scores)),
        np.zeros((3, len(scores)), np.int64),
    )
    merits = documents.rescaled(scores) if redundancy == "mmr" else scores
    _select(compared, merits, order, documents.text.display.lengths, prints, budget, rules, chosen, work)
    return chosen


def representatives(documents: Documents, scores: Floats, budget: Budget, options: Options) -> Flags:
    """Of each group of like sentences that fit the budget, the best."""
    theta = _SAME_FACT if options.theta is None and not documents.knowledge.embedder else options.theta
    too_long = (budget.costs - budget.joints > budget.limit) & (not budget.overshoot)
    free = np.zeros_like(budget.costs)
    everything, rules = (
        Budget(documents.sizes, free, free, 1, False),
        Options(redundancy="cosine", theta=theta, min_chars=0),
    )
    kept = select(documents, scores, everything.barring(too_long), rules)
    # One changed character can change how its neighbours are segmented; pairs of tokens are steadier.
    pairs = vectors(find_grams(documents.text.tokens, documents.bounds, 2).matrix, "cosine")
    return select(documents, scores, everything.barring(~kept), rules, pairs)


def _no_terms(documents: Documents) -> Sparse:
    rows = np.zeros(documents.bounds[-1] + 1, np.int64)
    return Sparse(rows, rows[:0], np.empty(0), documents.bounds, np.zeros_like(documents.bounds))


@kernel
def _select(
    compared: Vectors,
    merits: Floats,
    order: Ints,
    lengths: Ints,
    prints: Ints,
    budget: Budget,
    rules: _Rules,
    chosen: Flags,
    work: tuple[Floats, Floats, Ints],
) -> None:
    """Up to three passes over each document.

    The second admits short sentences. The third, so that a count of sentences is met, admits one that
    is like a chosen sentence but has not the very same words.
    """
    dense, likeness, lists = work
    taken, checked, passed = lists[0], lists[1], lists[2]
    documents, total = compared.matrix.documents, 0
    for d in range(len(documents) - 1):
        first, end = documents[d], documents[d + 1]
        begun, spent, last = total, 0, first
        for attempt in range(1, 4):
            if attempt > 1 and total > begun and budget.limit < UNLIMITED:
                break  # no length is owed, so nothing is added only to fill it
            head = first
            while head < end and total - begun < budget.counts[d]:
                best, best_merit = -1, -np.inf
                for place in range(head, min(end, head + rules.window)):
                    s = order[place]
                    if chosen[s] or passed[s] == attempt:
                        continue
                    allowed = fits(budget, spent, last, s) and (attempt > 1 or lengths[s] >= rules.min_chars)
                    if allowed and rules.filtered:
                        recent = taken[max(begun, checked[s], total - _NEAR) : total]
                        likeness[s] = max(likeness[s], _most_alike(compared, prints, s, recent, dense))
                        checked[s] = total
                    merit = (1 - rules.diversity) * merits[s] - rules.diversity * likeness[s]
                    if not allowed or likeness[s] > (rules.theta if attempt < 3 else _ANY):
                        passed[s] = attempt
                    elif merit > best_merit + 1e-11:
                        best, best_merit = s, merit
                if best >= 0:
                    chosen[best], taken[total] = True, best
                    total, spent, last = total + 1, spent + budget.costs[best], max(last, best)
                while head < end and (chosen[order[head]] or passed[order[head]] == attempt):
                    head += 1


@inline
def _most_alike(compared: Vectors, prints: Ints, s: int, others: Ints, dense: Floats) -> float:
    """The highest similarity between sentence s and any of the others; _TWIN if one has the very same words."""
    rows, columns, values, _, _ = compared.matrix
    for e in range(rows[s], rows[s + 1]):
        dense[columns[e]] = values[e]
    most = 0.0
    for other in others:
        dot = 0.0
        for e in range(unsigned(rows[other]), unsigned(rows[other + 1])):
            dot += values[e] * dense[unsigned(columns[e])]
        if prints[s] == prints[other]:
            most = _TWIN
        elif dot > 0:
            most = max(most, similarity(compared.measure, dot, compared.sizes[s], compared.sizes[other]))
    for e in range(rows[s], rows[s + 1]):
        dense[columns[e]] = 0.0
    return most
