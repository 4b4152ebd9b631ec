"""The part of a sentence that best matches the question, for a budget that cannot hold the whole."""

import numpy as np

from zhaiyao.analysis.characters import COLON, COMMA, DIGIT, SPACE
from zhaiyao.analysis.excerpts import fragment
from zhaiyao.compression.draft import GAP, Fragment
from zhaiyao.methods.query.evidence.model import Evidence
from zhaiyao.methods.query.sources import Sources

_MARKS = 2 * (len(GAP) + 1)  # the room for a mark at each end
_SHORTEST = 8  # characters


def cut_to_fit(sources: Sources, evidence: Evidence, s: int, room: int) -> Fragment | None:
    """Whole clauses where some fit, or else whole tokens. None if nothing worth reading does."""
    tokens = sources.tokens
    kinds = sources.batch.characters.kinds
    own = slice(tokens.bounds[s], tokens.bounds[s + 1])
    starts = tokens.starts[own]
    ends = tokens.ends[own]
    room -= _MARKS
    if room < _SHORTEST or not len(starts):
        return None
    totals = np.concatenate(([0], evidence.token_weights[own].cumsum(dtype=float)))
    after = kinds[ends]
    # As in 1,200 and 9:30.
    is_inside_number = (kinds[ends - 1] == DIGIT) & (kinds.take(ends + 1, mode="clip") == DIGIT)
    ends_clause = ((after == COMMA) | (after == COLON)) & ~is_inside_number
    ends_clause[-1] = True
    is_spaced = (after <= SPACE) | ends_clause
    best = None
    for may_end, share in ((ends_clause, 1.0), (is_spaced, 0.6), (np.ones_like(ends_clause), 0.5)):
        lasts = np.flatnonzero(may_end)
        firsts = np.concatenate(([0], lasts[:-1] + 1))
        reach = ends[lasts].searchsorted(starts[firsts] + room, "right") - 1
        fits = reach >= np.arange(len(firsts))
        merits = np.where(fits, share * (1e-3 + totals[lasts[reach] + 1] - totals[firsts]), 0)
        # Of the windows that match equally, the middle one has the most on both sides of the match.
        equals = np.flatnonzero(merits >= merits.max() - 1e-6)
        k = equals[len(equals) // 2] if totals[-1] else equals[0]
        if fits[k] and (best is None or merits[k] > best[0]):
            best = (merits[k], firsts[k], lasts[reach[k]])
    if best is None:
        return None
    _, first, last = best
    start = int(starts[first])
    end = int(ends[last])
    text = sources.batch.display(fragment(s, start, end)).text()
    return Fragment(s, start, end, f"{GAP} " * bool(first) + text + f" {GAP}" * bool(last + 1 < len(ends)))
