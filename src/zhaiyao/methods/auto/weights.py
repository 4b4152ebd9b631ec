"""`auto`'s part of a model file."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from zhaiyao.jit import Bytes
from zhaiyao.methods.auto.features import SENTENCE_FEATURES
from zhaiyao.methods.auto.grams import GRAM_FEATURES, SLOTS
from zhaiyao.models.file import Model
from zhaiyao.models.network import Layers

MODEL_LANGUAGES = ("zh", "en")
# The inputs and outputs of each network. A sentence's outputs are the share of its bigrams that the
# reference keeps, and the reference's length.
NETWORKS = {
    "sentences": (SENTENCE_FEATURES, 2),
    "unigrams": (GRAM_FEATURES, 1),
    "bigrams": (GRAM_FEATURES, 1),
}


class Weights(NamedTuple):
    lexicons: Bytes
    networks: dict[str, Sequence[Layers]]  # one for each of MODEL_LANGUAGES


def read_weights(model: Model) -> Weights:
    parts = [model.part("auto", language) for language in MODEL_LANGUAGES]
    lexicons = np.array(
        [owner.array(f"auto/{language}/lexicon", np.uint8, (2, SLOTS)).T for owner, language in parts],
        order="C",
    )
    return Weights(lexicons, {name: [_read_network(*part, name) for part in parts] for name in NETWORKS})


def _read_network(model: Model, language: str, name: str) -> Layers:
    inputs, outputs = NETWORKS[name]
    hidden = model.array(f"auto/{language}/{name}/0", np.float32, (-1, inputs + 1))
    return hidden, model.array(f"auto/{language}/{name}/1", np.float32, (outputs, len(hidden) + 1))


def as_arrays(language: str, lexicon: Bytes, networks: dict[str, Layers]) -> dict[str, NDArray[Any]]:
    layers = {
        f"auto/{language}/{name}/{n}": layer for name in networks for n, layer in enumerate(networks[name])
    }
    return {f"auto/{language}/lexicon": np.ascontiguousarray(lexicon.T), **layers}
