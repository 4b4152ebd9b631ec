"""Arrays whose items have attributes, in a kernel and in plain Python alike."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Records = NDArray[np.void]
KEY = np.int64  # the type of a field that holds a hash; the narrower fields hold small numbers


def record_type(fields: list[tuple[str, type]]) -> np.dtype[np.void]:
    """As with `np.record`, whose attributes take several times as long to read in plain Python."""
    attributes = {name: _attribute(name, kind) for name, kind in fields}
    return np.dtype((type("Record", (np.void,), attributes), np.dtype(fields, align=True)))


def _attribute(name: str, kind: type) -> property:
    """A small number is read as an `int`, which cannot overflow and is quicker to work with than NumPy's."""

    def read(record: Any) -> Any:
        return record[name] if kind is KEY else int(record[name])

    def write(record: Any, value: int) -> None:
        record[name] = value

    return property(read, write)
