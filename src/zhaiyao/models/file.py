"""The model file: a zip of NumPy arrays and one JSON header. Nothing in it is pickled.

A model has parts, such as `idf` and `auto`, each for one language or more. The header lists each as
`part/language`, with its constants and the names of the features that its networks take. Its arrays are the
members `part/language/name.npy`. Each shipped part is a model file of its own, in data/models.
"""

import io
import json
import os
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any, TypeVar

import msgspec
import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from zhaiyao.errors import ZhaiyaoError
from zhaiyao.files.paths import as_path
from zhaiyao.jit import Singles
from zhaiyao.languages import MODEL_LANGUAGES
from zhaiyao.models import format1
from zhaiyao.models.network import Layers, Network

FORMAT = 2
EVERY_LANGUAGE = "all"  # stands for the language in the name of a part that serves them all
_LARGEST_FILE = 1 << 30  # bytes, unpacked
# Trained weights and constants stay under 100. Far larger ones would overflow single precision in a network.
_LARGEST_WEIGHT = 1e6
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    KeyError,
    ValueError,
    EOFError,
    TypeError,
    RuntimeError,
    OSError,
    MemoryError,
    FloatingPointError,
)

Constants = TypeVar("Constants", bound=tuple[float, ...])  # a NamedTuple, which a kernel can take


@dataclass
class Learned:
    """What training makes of one part for one language."""

    arrays: Mapping[str, NDArray[Any]] = field(default_factory=dict)
    networks: Mapping[str, Layers] = field(default_factory=dict)
    constants: Mapping[str, float] = field(default_factory=dict)


class _Entry(msgspec.Struct, omit_defaults=True):
    """What the header says of one part for one language."""

    features: dict[str, list[str]] = {}
    constants: dict[str, float] = {}


class Model:
    """Arrays are unpacked when they are asked for."""

    def __init__(self, data: bytes, name: str) -> None:
        self.data = data
        self.name = name
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                if sum(member.file_size for member in archive.infolist()) > _LARGEST_FILE:
                    raise ZhaiyaoError(f"{name} unpacks to over 1 GB, which no model does.")
                self.header: dict[str, Any] = json.loads(archive.read("zhaiyao.json"))
                members = archive.namelist()
            if self.header["format"] > FORMAT:
                raise self.too_new()
            entries = format1.entries(members) if self.header["format"] == 1 else self.header["parts"]
            self._entries = msgspec.convert(entries, dict[str, _Entry])
        except _DAMAGE:
            raise self.damaged() from None

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Model":
        if not isinstance(path, str | os.PathLike):
            raise ZhaiyaoError(f"A model is given by its path, not by {type(path).__name__}.")
        try:
            return cls(as_path(path).read_bytes(), str(path))
        except OSError as error:
            raise ZhaiyaoError(f"Cannot read the model {path}: {error.strerror}.") from None

    @classmethod
    def build(cls, header: Mapping[str, Any], parts: Mapping[str, Learned]) -> "Model":
        """`parts` are keyed by `part/language`. The same parts always give the same bytes.

        Arrays are not compressed, because unpacking them would be a tenth of the time of a small job.
        """
        entries = {}
        arrays: dict[str, NDArray[Any]] = {}
        for key, learned in parts.items():
            features = {name: list(layers.features) for name, layers in learned.networks.items()}
            entries[key] = msgspec.to_builtins(_Entry(features, dict(learned.constants)))
            arrays |= {f"{key}/{name}": array for name, array in learned.arrays.items()}
            for name, layers in learned.networks.items():
                arrays |= {f"{key}/{name}/0": layers.hidden, f"{key}/{name}/1": layers.output}
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            whole_header = {**header, "format": FORMAT, "parts": entries}
            archive.writestr(zipfile.ZipInfo("zhaiyao.json"), json.dumps(whole_header), zipfile.ZIP_DEFLATED)
            for name, array in arrays.items():
                np.save(member := io.BytesIO(), array, allow_pickle=False)
                archive.writestr(zipfile.ZipInfo(f"{name}.npy"), member.getvalue())
        return cls(buffer.getvalue(), "the new model")

    def own_part(self, name: str, language: str) -> "Part | None":
        """A model that was trained from scratch uses another language's part where it lacks this one's."""
        for found in [language, *MODEL_LANGUAGES] if self.header.get("from_scratch") else [language]:
            if (key := f"{name}/{found}") in self._entries:
                return Part(self, key, self._entries[key])
        return None

    def damaged(self) -> ZhaiyaoError:
        return ZhaiyaoError(f"{self.name} is damaged, or is not a zhaiyao model. Copy or train it again.")

    def too_new(self) -> ZhaiyaoError:
        return ZhaiyaoError(f"{self.name} was written by a newer zhaiyao. Upgrade to read it.")


@dataclass
class Part:
    """One part of a model for one language. Kernels check no bounds, so shapes are checked here."""

    model: Model
    _key: str
    _entry: _Entry

    def array(self, name: str, dtype: DTypeLike, shape: tuple[int, ...] = (-1,)) -> NDArray[Any]:
        """In `shape`, -1 stands for any length."""
        try:
            with zipfile.ZipFile(io.BytesIO(self.model.data)) as archive:
                stored = np.load(io.BytesIO(archive.read(f"{self._key}/{name}.npy")), allow_pickle=False)
            with np.errstate(over="raise", invalid="raise"):
                array = np.ascontiguousarray(stored, dtype)
            fits = all(want in (-1, got) for want, got in zip(shape, array.shape, strict=True))
        except _DAMAGE:
            raise self.model.damaged() from None
        if not fits or not np.isfinite(array).all():
            raise self.model.damaged()
        return array

    def weights(self, name: str, shape: tuple[int, ...]) -> Singles:
        """An array of learned numbers, which must be small enough to compute with."""
        weights = self.array(name, np.float32, shape)
        self._check_size(weights)
        return weights

    def layers(self, name: str, outputs: int = 1) -> Layers:
        features = self._entry.features.get(name, [])
        hidden = self.weights(f"{name}/0", (-1, len(features) + 1))
        return Layers(features, hidden, self.weights(f"{name}/1", (outputs, len(hidden) + 1)))

    def network(self, name: str, rows: Sequence[str], outputs: int = 1) -> Network:
        """The network, bound to a feature matrix whose rows have these names. It may use only some rows."""
        layers = self.layers(name, outputs)
        if not set(layers.features) <= set(rows):
            raise self.model.too_new()
        return layers.reading(rows)

    def constants(self, kind: type[Constants]) -> Constants:
        """A constant that came after the model was made takes the default that `kind` gives it."""
        if not set(self._entry.constants) <= set(kind.__annotations__):
            raise self.model.too_new()
        try:
            constants = kind(**self._entry.constants)
        except TypeError:
            raise self.model.damaged() from None
        self._check_size(constants)
        return constants

    def _check_size(self, numbers: ArrayLike) -> None:
        if not (np.abs(numbers) <= _LARGEST_WEIGHT).all():  # NaN fails this too
            raise self.model.damaged()


def find_part(model: Model | None, name: str, language: str) -> Part:
    """What the user's model lacks comes from the shipped one."""
    part = (model and model.own_part(name, language)) or shipped(name).own_part(name, language)
    assert part, f"no {name} is shipped for {language}"
    return part


@cache
def shipped(part: str) -> Model:
    return Model(files("zhaiyao").joinpath(f"data/models/{part}.model").read_bytes(), "the shipped model")
