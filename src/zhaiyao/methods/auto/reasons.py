"""Why `auto` values a sentence, in words."""

from functools import cache

import numpy as np

from zhaiyao.jit import Floats, Ints, Singles, helper
from zhaiyao.methods.auto.features import SENTENCE_FEATURES
from zhaiyao.methods.auto.news.furniture import FURNITURE, HEADING, HEADLINE

# Each reason, with the feature that shows it and the value that this must pass.
_REASONS = {
    "opens the article": ("is_lead", 0.5),
    "matches the title": ("bigram_title_share", 0.15),
    "is echoed by the rest": ("relative_bigram_forward_centrality", 0.8),
    "introduces the main terms": ("relative_bigram_seeded_share", 0.7),
    "says when": ("dated", 0.5),
    "states a decision or a result": ("claim", 0.5),
}
_ROWS = np.array([SENTENCE_FEATURES.index(feature) for feature, _ in _REASONS.values()])
_THRESHOLDS = np.array([threshold for _, threshold in _REASONS.values()], np.float32)
_LIKELY_NEWS = 0.4
_MOST_GIVEN = 3
_TRIMS = {
    FURNITURE: "furniture, such as a dateline, credit or caption",
    HEADLINE: "a headline",
    HEADING: "a heading or caption that ran into the sentence",
}


@helper
def reason_codes(x: Singles, news: Floats) -> Ints:
    """For each sentence, a bit for each reason that holds. The lowest is for the main news."""
    codes = np.zeros(x.shape[1], np.int64)
    for s in range(len(codes)):
        codes[s] = news[s] > _LIKELY_NEWS
    for bit in range(len(_ROWS)):
        for s in range(len(codes)):
            if x[_ROWS[bit], s] > _THRESHOLDS[bit]:
                codes[s] |= 2 << bit
    return codes


@cache
def in_words(code: int) -> str:
    """The code for a trim is minus its label."""
    if code < 0:
        return _TRIMS[-code]
    reasons = [reason for bit, reason in enumerate(["tells the main news", *_REASONS]) if code >> bit & 1]
    return "; ".join(reasons[:_MOST_GIVEN]) or "adds what the other sentences leave out"
