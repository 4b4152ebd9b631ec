"""The `long` part of a model file. One set of networks serves every language."""

from typing import NamedTuple

from zhaiyao.languages import MODEL_LANGUAGES
from zhaiyao.methods.auto.long.features import NGRAM_FEATURES, SENTENCE_FEATURES
from zhaiyao.models.file import Model, find_part
from zhaiyao.models.network import Network

PART = "long"
LANGUAGE = "any"  # under which the model file lists the part
# The rows that each network reads from, and its count of outputs. An n-gram's outputs are the chances that
# the reference has it at least once, and at least twice.
NETWORKS = {
    "sentences": (SENTENCE_FEATURES, 1),
    "unigrams": (NGRAM_FEATURES, 2),
    "bigrams": (NGRAM_FEATURES, 2),
}


class Constants(NamedTuple):
    reference_words: float  # that a reference is taken to have for each sentence asked for
    limit_words: float  # stands in for that under a limit on length, where only brevity saves room
    bigram_weight: float
    reuse: float  # below 1, saying a thing again counts for less than ROUGE would give it
    theta: float  # the share of its bigrams that a repeat has in common with another sentence


class Weights(NamedTuple):
    sentences: Network
    unigrams: Network
    bigrams: Network
    constants: Constants
    languages: frozenset[str]  # in the others the user has trained `auto`, and that model reads everything


def read_weights(model: Model | None) -> Weights:
    part = find_part(model, PART, LANGUAGE)
    networks = {name: part.network(name, *shape) for name, shape in NETWORKS.items()}
    languages = frozenset(code for code in MODEL_LANGUAGES if not (model and model.own_part("auto", code)))
    return Weights(constants=part.constants(Constants), languages=languages, **networks)
