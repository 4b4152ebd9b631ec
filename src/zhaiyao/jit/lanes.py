"""Arithmetic on many float32 numbers at once: a vector register when compiled, and an array in plain Python.

    for first in blocks(0, end):
        store(y, first, end, load(x, first, end) * weight)

Lanes can be indexed. They can be added, multiplied and divided, with each other or with a float32, but not in
place. Each lane is rounded as it would be alone, so both ways give the same bits. `lowering/lanes.py` has the
compiled forms.
"""

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Lanes: TypeAlias = NDArray[np.float32]

LANES = 16  # in compiled code


def blocks(first: int, end: int) -> Iterable[int]:
    """Where each `load` must start, to cover first : end. In plain Python one covers it all."""
    return [first]


def load(values: NDArray[Any], first: int, end: int) -> Lanes:
    """values[first:end] as float32, from a contiguous array. Compiled, it is the first LANES of them."""
    return values[first:end].astype(np.float32, copy=False)


def store(values: NDArray[np.float32], first: int, end: int, lanes: Lanes) -> None:
    """The inverse of `load`."""
    values[first:end] = lanes


def filled(number: Any) -> Lanes:
    """The number in every lane."""
    return np.float32(number)  # type: ignore[return-value]


def at_least(lanes: Lanes, floor: Any) -> Lanes:
    return np.fmax(lanes, np.float32(floor))


def at_most(lanes: Lanes, ceiling: Any) -> Lanes:
    return np.fmin(lanes, np.float32(ceiling))


def root(lanes: Lanes) -> Lanes:
    return np.sqrt(lanes)


def prefetch(table: NDArray[Any], rows: NDArray[Any]) -> None:
    """Start to fetch the first item of each of these rows. A loop that does more waits for a few at a time."""
