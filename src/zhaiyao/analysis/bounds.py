"""Arithmetic on bounds: group i of a flat array is `items[bounds[i] : bounds[i + 1]]`."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zhaiyao.jit import Ints, kernel


def group_sums(values: NDArray[Any], bounds: Ints) -> NDArray[Any]:
    """The sum of each group's values. For flags, that is how many are set."""
    # Flags become numbers first, because a cumsum that has to convert them holds the GIL.
    return np.diff(np.concatenate(([0], values)).cumsum()[bounds])


@kernel
def take_groups(bounds: Ints, chosen: Ints) -> tuple[Ints, Ints]:
    """The indexes of the items of the chosen groups, in that order; and the bounds that group those."""
    new_bounds = np.zeros(len(chosen) + 1, np.int64)
    for n, group in enumerate(chosen):
        new_bounds[n + 1] = new_bounds[n] + bounds[group + 1] - bounds[group]
    items = np.empty(new_bounds[-1], np.int64)
    for n, group in enumerate(chosen):
        for k in range(new_bounds[n + 1] - new_bounds[n]):
            items[new_bounds[n] + k] = bounds[group] + k
    return items, new_bounds


def joined_bounds(all_bounds: Iterable[Ints]) -> Ints:
    """The bounds of several grouped arrays, once they are concatenated."""
    return np.concatenate([[0], *map(np.diff, all_bounds)]).cumsum()
