"""`auto`'s part of a model file."""

from typing import NamedTuple

import numpy as np

from zhaiyao.jit import Bytes, inline
from zhaiyao.languages import MODEL_LANGUAGES
from zhaiyao.methods.auto.features import SENTENCE_FEATURES
from zhaiyao.methods.auto.ngram_features import NGRAM_FEATURES, SLOTS
from zhaiyao.models.file import Model, Part, find_part
from zhaiyao.models.network import Network

# The rows that each network reads from, and its count of outputs. A sentence's outputs are the share of its
# bigrams that the reference keeps, and the reference's length.
NETWORKS = {
    "sentences": (SENTENCE_FEATURES, 2),
    "unigrams": (NGRAM_FEATURES, 1),
    "bigrams": (NGRAM_FEATURES, 1),
}


class Constants(NamedTuple):
    """Bonuses and penalties add to the merit of a set of sentences, which is about 1."""

    # A model is too sure of itself on a source that it has not seen, so the lead gets bonuses, and so does
    # each of the opening's three sentences.
    confident_lead_bonus: float  # times the lead's own score
    confident_opening_bonus: float
    short_lead_bonus: float  # in full up to `short_document` sentences, then fading
    short_opening_bonus: float
    dated_lead_bonus: float  # where the lead says when, as hard news does
    dated_opening_bonus: float
    short_document: float
    # Sentences are considered in order of their score times these factors.
    lead_priority: float
    opening_priority: float
    length_priority: float  # an exponent of the length
    longest_favoured: float  # tokens
    # Faults
    boilerplate_penalty: float
    unfit_penalty: float  # for a heading, or a sentence that is too short
    credited_lead_penalty: float  # for a lead with a credit run into it
    dangling_penalty: float  # for a sentence without the neighbour that it needs
    repeat_penalty: float
    unfit_score: float  # multiplies the reported score of boilerplate and of what is unfit
    theta: float  # the share of its bigrams that a repeat has in common with another sentence
    # Expected ROUGE
    reference_stretch: float  # multiplies the expected length of the reference
    bigram_weight: float
    second_use: float  # a reference has a unigram again with this times the chance of having it once
    dated_bonus: float  # for a set that says when
    full_penalty_count: float  # in a summary of fewer sentences than this, length is penalised less
    # At zero, unigrams are not counted and have no network. In Chinese they add nothing to what bigrams tell.
    unigram_weight: float = 1.0
    # Reading as news. A model without a bonus for the main news trims only when it is asked to.
    main_news_bonus: float = 0.0  # times the squared chance of having it, so a mere guess adds little
    longest_report: float = 12.0  # sentences; see `like_report`
    main_news_priority: float = 0.0  # times that chance, added to the order in which sentences are considered
    doubt_penalty: float = 0.3  # times the doubt that a sentence is clean and whole
    reliance_weight: float = 0.3  # the share of a dangling cost for probably needing the previous sentence
    lead_penalty: float = 0.0  # times the chance that a summary's first sentence needs the lead
    # The merit of a run of clauses, under a tight limit
    run_news_weight: float = 1.0
    run_hit_weight: float = 1.0
    run_filler_cost: float = 0.004  # for each token
    run_addition_cost: float = 0.03  # for each run after the first
    run_dangling_cost: float = 0.9
    run_lead_cost: float = 2.0  # times the chance that a run needs the lead, if it has nothing before it
    run_early_worth: float = 0.0  # of the first run, if it opens the article
    run_anchors: float = 4.0  # how many runs are tried as the first
    run_room_worth: float = 0.25  # in choosing those, of the whole limit left free


class Weights(NamedTuple):
    """Each has one item for each of MODEL_LANGUAGES."""

    lexicons: Bytes
    sentences: tuple[Network, ...]
    unigrams: tuple[Network, ...]
    bigrams: tuple[Network, ...]
    constants: tuple[Constants, ...]


def read_weights(model: Model | None) -> Weights:
    parts = [find_part(model, "auto", language) for language in MODEL_LANGUAGES]
    constants = read_constants(model)
    sentences = tuple(_network(part, "sentences") for part in parts)
    bigrams = tuple(_network(part, "bigrams") for part in parts)
    # Numba needs a network in every place, even where it is given nothing to score.
    unigrams = tuple(
        _network(part, "unigrams" if k.unigram_weight else "bigrams")
        for part, k in zip(parts, constants, strict=True)
    )
    return Weights(
        np.array([read_lexicon(part) for part in parts], order="C"), sentences, unigrams, bigrams, constants
    )


def _network(part: Part, name: str) -> Network:
    return part.network(name, *NETWORKS[name])


def read_constants(model: Model | None) -> tuple[Constants, ...]:
    return tuple(find_part(model, "auto", language).constants(Constants) for language in MODEL_LANGUAGES)


def read_lexicon(part: Part) -> Bytes:
    """It is stored by column, which compresses better."""
    return part.array("lexicon", np.uint8, (2, SLOTS)).T


@inline
def like_report(k: Constants, sentences: int) -> float:
    """1 for a short article, and less for a longer one: in a feature, what was learned from reports is less true."""
    return min(1.0, k.longest_report / sentences)
