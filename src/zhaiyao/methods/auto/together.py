"""`auto` over several documents: an n-gram's chance is its mean chance in their own summaries, so what many
of them report comes first."""

import numpy as np

from zhaiyao.analysis.cues import IN_QUOTATION, LEADS_ON, LEANS
from zhaiyao.methods import Ranking
from zhaiyao.methods.auto.forecast import Candidates, Expected, Forecast
from zhaiyao.task import Documents


def pooled(documents: Documents, forecast: Forecast) -> Ranking:
    """One forecast for all the documents, as if they were one."""
    own, filled = forecast.candidates, documents.sizes > 0
    count = max(1, filled.sum())
    merged = []
    for grams, keys in zip((forecast.unigrams, forecast.bigrams), forecast.keys, strict=True):
        _, places = np.unique(keys, return_inverse=True)
        chances = (np.bincount(places, grams.chances) / count).astype(np.float32)
        merged.append(Expected(grams.rows, places[grams.columns], grams.values, chances))
    owners = np.arange(len(own.lengths))
    hits = sum(np.bincount(owners.repeat(np.diff(g.rows)), g.chances[g.columns], len(owners)) for g in merged)
    # A short review has no summary as long as an article's.
    lengths = np.minimum(own.reference_lengths, np.bincount(documents.owners, own.lengths, len(filled)))
    reference = np.array([max(1.0, lengths[filled].sum() / count)])
    # A document's first sentence that leans has nothing to lean on, and its last nothing to lead into.
    is_first, is_last = documents.positions == 0, documents.positions == documents.sizes[documents.owners] - 1
    cues = own.cues & ~(is_first * (LEANS | IN_QUOTATION) | is_last * LEADS_ON)
    bonuses = np.minimum(own.bonuses, 0) if count > 1 else own.bonuses  # agreement outranks an opening
    scores = (hits / (own.lengths + reference / 3) * np.where(bonuses < 0, 0.01, 1)).round(10)
    order, language = (
        np.argsort(-scores, kind="stable"),
        np.bincount(own.languages, documents.sizes).argmax(0, keepdims=True),
    )
    candidates = Candidates(order, bonuses, cues, own.lengths, own.prints, reference, language)
    return Ranking(scores, None, Forecast(candidates, merged[0], merged[1], forecast.keys, forecast.reasons))
