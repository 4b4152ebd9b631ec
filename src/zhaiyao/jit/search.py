"""Finding and counting in a stretch of a contiguous array, many items at a time.

A loop over the few dozen characters of a sentence is too short for LLVM to vectorise well, and the processor
mispredicts its end. `lowering/search.py` has the compiled forms.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def find_any(kinds: NDArray[np.uint8], start: int, end: int, wanted: int) -> int:
    """The first place in start : end that has a wanted kind, or else `end`. `wanted` has a bit for each, up to 31."""
    for i, kind in enumerate(kinds.data[start:end], start):
        if wanted >> kind & 1:
            return i
    return end


def count_between(values: NDArray[np.unsignedinteger[Any]], start: int, end: int, low: int, high: int) -> int:
    """How many of values[start:end] are from `low` to `high`. Both must fit the array's type."""
    own = values[start:end]
    return int(np.count_nonzero((own >= low) & (own <= high)))
