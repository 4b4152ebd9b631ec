"""ROUGE-L: the longest common subsequence of two whole texts.

Bit-parallel (Hyyrö 2004): with M the places in the reference that hold the candidate's next token,
V ← (V + (V & M)) | (V & ~M), and the length is the count of zeros in V. The reference is taken a block at a
time, and only the carries are kept between blocks, so memory is linear.
"""

import numpy as np

from zhaiyao.cancellation import StopFlag
from zhaiyao.jit import Bytes, Floats, Ints, inline, kernel, signed, unsigned
from zhaiyao.scoring.counts import write_counts

_BLOCK = 62  # tokens; the sum of two blocks of bits then fits a signed integer
_ONES = (1 << _BLOCK) - 1


@kernel
def common_subsequence(
    ids: Ints, bounds: Ints, groups: Ints, id_limit: int, counts: Floats, stop: StopFlag
) -> None:
    """Takes the fields of Items. The hits are the length of the subsequence."""
    places = np.zeros(id_limit, np.int64)
    carries = np.empty(bounds[-1], np.uint8)
    for g in range(len(groups) - 1):
        candidate = ids[bounds[groups[g]] : bounds[groups[g] + 1]]
        for r in range(groups[g] + 1, groups[g + 1]):
            for i in range(len(candidate)):
                carries[i] = 0
            length = 0
            for start in range(bounds[r], bounds[r + 1], _BLOCK):
                if stop[0]:
                    return
                block = ids[start : min(start + _BLOCK, bounds[r + 1])]
                length += _matches_in_block(candidate, block, places, carries)
            write_counts(counts, r, length, len(candidate), bounds[r + 1] - bounds[r])


@inline
def _matches_in_block(candidate: Ints, block: Ints, places: Ints, carries: Bytes) -> int:
    """`places` is all zeros before and after."""
    for j in range(len(block)):
        places[unsigned(block[j])] |= 1 << j
    v = _ONES
    for i in range(len(candidate)):
        matches = v & places[unsigned(candidate[i])]
        total = v + matches + signed(carries[i])
        carries[i] = total >> _BLOCK
        v = (total & _ONES) | (v ^ matches)
    zeros = 0
    for j in range(len(block)):
        places[unsigned(block[j])] = 0
        zeros += ~v >> j & 1
    return zeros
