"""What a model file of format 1 does not store: the names of its features, and its constants.

Its arrays are named as in later formats. These tables describe files that exist, so they never change.
"""

from collections.abc import Iterable
from typing import Any

_OVERLAP = """forward_centrality backward_centrality seeded_share title_share lead_share new_share old_share
    shared_share mean_idf mean_keep recurring_keep recurrence title_weight""".split()
_SENTENCE_FEATURES = [
    *(f"{order}_{name}" for order in ("unigram", "bigram") for name in _OVERLAP),
    *"""is_lead is_second is_third is_before_lead is_last in_lead_paragraph opens_paragraph closes_paragraph
    nearness_to_lead share_before length paragraph_density comma_density digit_density capital_density
    bracket_density log_length log_place log_offset log_paragraph log_sentences log_tokens
    needs_previous boilerplate dated dateline speech claim unfinished question in_quotation needs_next
    relative_bigram_forward_centrality relative_unigram_forward_centrality
    relative_bigram_seeded_share relative_unigram_seeded_share
    relative_bigram_title_weight relative_unigram_title_weight
    relative_bigram_shared_share relative_unigram_shared_share
    average_log_length average_bigram_mean_keep average_dated average_speech average_unigram_title_share
    lead_log_length lead_relative_bigram_forward_centrality lead_relative_bigram_seeded_share
    lead_bigram_seeded_share lead_bigram_mean_keep lead_needs_previous lead_dated lead_dateline lead_speech
    lead_unfinished
    previous_log_length next_log_length
    previous_relative_bigram_forward_centrality next_relative_bigram_forward_centrality
    previous_needs_previous next_needs_previous previous_unfinished next_unfinished""".split(),
]
_NGRAM_FEATURES = """idf keep in_lead in_title rarity narrowness spread best_score summed_score earliness gap
    reference_length mean_score shortness""".split()

# For Chinese, and for English.
_CONSTANTS = {
    "confident_lead_bonus": (0.25, 0.0),
    "confident_opening_bonus": (0.08, 0.01),
    "short_lead_bonus": (0.4, 0.1),
    "short_opening_bonus": (0.15, 0.0),
    "dated_lead_bonus": (0.2, 0.04),
    "dated_opening_bonus": (0.0, 0.0),
    "short_document": (8, 8),
    "lead_priority": (1.0, 1.0),
    "opening_priority": (0.5, 0.5),
    "length_priority": (0.3, 0.3),
    "longest_favoured": (80, 80),
    "boilerplate_penalty": (2.0, 2.0),
    "unfit_penalty": (1.0, 1.0),
    "credited_lead_penalty": (0.6, 0.6),
    "dangling_penalty": (0.9, 0.9),
    "repeat_penalty": (1.0, 1.0),
    "unfit_score": (0.01, 0.01),
    "theta": (0.55, 0.55),
    "reference_stretch": (1.15, 0.9),
    "bigram_weight": (1.5, 2.5),
    "second_use": (0.25, 0.03),
    "dated_bonus": (0.01, 0.01),
    "full_penalty_count": (3, 3),
}


def entries(members: Iterable[str]) -> dict[str, Any]:
    """The header's list of parts, for a file that has these members."""
    found: dict[str, Any] = {"/".join(member.split("/")[:2]): {} for member in members if "/" in member}
    features = {"sentences": _SENTENCE_FEATURES, "unigrams": _NGRAM_FEATURES, "bigrams": _NGRAM_FEATURES}
    for column, key in enumerate(("auto/zh", "auto/en")):
        if key in found:
            constants = {name: values[column] for name, values in _CONSTANTS.items()}
            found[key] = {"features": features, "constants": constants}
    return found
