"""From the counts of each reference to the precision, recall and F1 of each candidate.

Every metric fills the same table: a row for each text, of which only the references' rows are used.
"""

from zhaiyao.jit import Floats, Ints, inline, kernel

HITS, CANDIDATE_TOTAL, REFERENCE_TOTAL = range(3)  # the columns
_POOL, _BEST, _BEST_RECALL = range(3)
MODES = {"pool": _POOL, "best": _BEST, "best-recall": _BEST_RECALL}
_TIE = 1e-12


@inline
def write_counts(
    counts: Floats, reference: int, hits: float, candidate_total: float, reference_total: float
) -> None:
    counts[reference, HITS] = hits
    counts[reference, CANDIDATE_TOTAL] = candidate_total
    counts[reference, REFERENCE_TOTAL] = reference_total


@kernel
def combine(counts: Floats, groups: Ints, mode: int, weight: float, values: Floats) -> None:
    """values[(precision, recall, F1), group], from all of a group's references or from its best one.

    `weight` is the exponent of ROUGE-W, and 1 for the other metrics.
    """
    for g in range(len(groups) - 1):
        first = groups[g] + 1
        end = groups[g + 1]
        if mode != _POOL:
            first = _best_reference(counts, first, end, mode, weight)
            end = first + 1
        values[0, g], values[1, g], values[2, g] = _pooled(counts, first, end, weight)


@inline
def _pooled(counts: Floats, first: int, end: int, weight: float) -> tuple[float, float, float]:
    """ROUGE-W, as in Perl, weights the reference's length a second time."""
    hits = candidate_total = reference_total = 0.0
    for r in range(first, end):
        hits += counts[r, HITS]
        candidate_total += counts[r, CANDIDATE_TOTAL]
        reference_total += counts[r, REFERENCE_TOTAL]
    if hits == 0:
        return 0.0, 0.0, 0.0
    if weight == 1:  # a branch of its own, or the compiled code would take the powers every time
        return _with_f1(hits / candidate_total, hits / reference_total)
    weighted_total = 0.0
    for r in range(first, end):
        weighted_total += counts[r, REFERENCE_TOTAL] ** weight
    return _with_f1((hits / candidate_total) ** (1 / weight), (hits / weighted_total) ** (1 / weight))


@inline
def _with_f1(precision: float, recall: float) -> tuple[float, float, float]:
    return precision, recall, 2 * precision * recall / (precision + recall)


@inline
def _best_reference(counts: Floats, first: int, end: int, mode: int, weight: float) -> int:
    """By F1 and then recall, so that the order does not matter; or as Perl does, by plain recall, first on a tie."""
    best = first
    best_merit = best_tiebreak = -1.0
    for r in range(first, end):
        if mode == _BEST:
            _, tiebreak, merit = _pooled(counts, r, r + 1, weight)
        else:
            merit = counts[r, HITS] / max(counts[r, REFERENCE_TOTAL], 1)
            tiebreak = 0.0
        if merit > best_merit + _TIE or (merit > best_merit - _TIE and tiebreak > best_tiebreak):
            best = r
            best_merit = merit
            best_tiebreak = tiebreak
    return best
