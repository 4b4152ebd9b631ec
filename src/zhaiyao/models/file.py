"""The model file: a zip of NumPy arrays and one JSON header. Nothing in it is pickled."""

import io
import json
import os
import zipfile
import zlib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from zhaiyao.errors import ZhaiyaoError

FORMAT = 1
_LARGEST = 1 << 30  # bytes, unpacked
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
)


class Model:
    """Arrays are named `part/language/name`, and are unpacked when they are asked for."""

    def __init__(self, data: bytes, name: str) -> None:
        self.data, self.name = data, name
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                if sum(member.file_size for member in archive.infolist()) > _LARGEST:
                    raise ZhaiyaoError(f"{name} unpacks to over 1 GB, which no model does.")
                self.header: dict[str, Any] = json.loads(archive.read("zhaiyao.json"))
                self._members = set(archive.namelist())
            newer = self.header["format"] > FORMAT
        except _DAMAGE:
            raise self.damaged() from None
        if newer:
            raise ZhaiyaoError(f"{name} was written by a newer zhaiyao. Upgrade to read it.")

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Model":
        try:
            return cls(Path(path).read_bytes(), str(path))
        except OSError as error:
            raise ZhaiyaoError(f"Cannot read the model {path}: {error.strerror}.") from None
        except TypeError:
            raise ZhaiyaoError(f"A model is given by its path, not by {type(path).__name__}.") from None

    @classmethod
    def build(cls, header: Mapping[str, Any], arrays: Mapping[str, NDArray[Any]]) -> "Model":
        """The same arrays always give the same bytes."""
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            archive.writestr(zipfile.ZipInfo("zhaiyao.json"), json.dumps({"format": FORMAT, **header}))
            for name, array in arrays.items():
                np.save(member := io.BytesIO(), array, allow_pickle=False)
                archive.writestr(zipfile.ZipInfo(f"{name}.npy"), member.getvalue(), zipfile.ZIP_DEFLATED)
        return cls(buffer.getvalue(), "the new model")

    def part(self, name: str, language: str) -> tuple["Model", str]:
        """The model and language that supply a part. What this model lacks comes from the shipped one,
        except that a model trained from nothing uses its own other language first."""
        own = [language, "zh", "en"] if self.header.get("from_scratch") else [language]
        for found in own:
            if any(member.startswith(f"{name}/{found}/") for member in self._members):
                return self, found
        return shipped(), language

    def array(self, name: str, dtype: DTypeLike, shape: tuple[int, ...] = (-1,)) -> NDArray[Any]:
        """Kernels check no bounds, so the shape is checked here. -1 stands for any length."""
        try:
            with zipfile.ZipFile(io.BytesIO(self.data)) as archive:
                stored = np.load(io.BytesIO(archive.read(f"{name}.npy")), allow_pickle=False)
            array = np.ascontiguousarray(stored, dtype)
            fits = all(want in (-1, got) for want, got in zip(shape, array.shape, strict=True))
        except _DAMAGE:
            raise self.damaged() from None
        if not fits or not np.isfinite(array).all():
            raise self.damaged()
        return array

    def damaged(self) -> ZhaiyaoError:
        return ZhaiyaoError(f"{self.name} is damaged, or is not a zhaiyao model. Copy or train it again.")


@cache
def shipped() -> Model:
    return Model(files("zhaiyao").joinpath("data/default.model").read_bytes(), "the shipped model")
