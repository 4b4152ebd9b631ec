"""What a model records of the documents that it was fitted to, so that an experiment can notice them again.

A document is known by a 40-bit digest of its letters and digits, so its spacing, case and punctuation may change.
With a million documents in a model, one in a million others is mistaken for one of them.
"""

import hashlib
import re
from collections.abc import Iterable

import numpy as np

from zhaiyao.jit import Ints
from zhaiyao.languages import MODEL_LANGUAGES
from zhaiyao.models.file import EVERY_LANGUAGE, Learned, Model, shipped

PART = "documents"
_BYTES = 5
_BYTE_VALUES = 256 ** np.arange(_BYTES, dtype=np.int64)
_NOT_LETTERS = re.compile(r"[\W_]+")


def digests_of(texts: Iterable[str]) -> Ints:
    return np.array([_digest(text) for text in texts], np.int64)


def _digest(text: str) -> int:
    letters = _NOT_LETTERS.sub("", text).lower().encode()
    return int.from_bytes(hashlib.blake2b(letters, digest_size=_BYTES).digest())


def as_parts(texts: Iterable[str]) -> dict[str, Learned]:
    """For `Model.build`."""
    digests = np.unique(digests_of(texts))
    return {
        f"{PART}/{EVERY_LANGUAGE}": Learned({"digests": (digests[:, None] // _BYTE_VALUES).astype(np.uint8)})
    }


def seen_by(model: Model | None) -> Ints:
    """The digests of what `auto` has seen with this model. Unless trained from scratch, it began as the shipped one."""
    if model is None:
        return _recorded(shipped(PART))
    if model.header.get("from_scratch") and model.own_part("auto", MODEL_LANGUAGES[0]):
        return _recorded(model)
    return np.concatenate([_recorded(model), _recorded(shipped(PART))])


def _recorded(model: Model) -> Ints:
    """A model of format 1 has no record."""
    part = model.own_part(PART, EVERY_LANGUAGE)
    return part.array("digests", np.int64, (-1, _BYTES)) @ _BYTE_VALUES if part else np.empty(0, np.int64)
