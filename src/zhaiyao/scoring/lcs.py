"""ROUGE-L: the longest common subsequence of two whole texts.

Bit-parallel (Hyyrö 2004): with M the places in the reference that hold the candidate's next token,
V ← (V + (V & M)) | (V & ~M), and the length is the count of zeros in V. Taking the reference 64 tokens at a
time, and keeping only the carries between, makes memory linear.
"""

import numpy as np

from zhaiyao.jit import Floats, Ints, kernel, signed, unsigned


@kernel
def common_subsequence(ids: Ints, bounds: Ints, groups: Ints, width: int, counts: Floats) -> None:
    """counts[reference] = (the length, the candidate's tokens, the reference's tokens)."""
    places, carries = np.zeros(width, np.uint64), np.empty(0, np.uint8)
    one = unsigned(1)
    for g in range(len(groups) - 1):
        start, size = unsigned(bounds[groups[g]]), bounds[groups[g] + 1] - bounds[groups[g]]
        if size > len(carries):
            carries = np.empty(2 * size, np.uint8)
        for r in range(groups[g] + 1, groups[g + 1]):
            length = 0
            for i in range(size):
                carries[i] = 0
            for block in range(bounds[r], bounds[r + 1], 64):
                first, end = unsigned(block), unsigned(min(block + 64, bounds[r + 1]))
                for j in range(first, end):
                    places[unsigned(ids[j])] |= one << (j - first)
                v = ~unsigned(0)
                for i in range(unsigned(size)):
                    matches = v & places[unsigned(ids[start + i])]
                    total = v + matches + unsigned(carries[i])
                    carries[i] = (matches | (v & ~total)) >> unsigned(63)
                    v = total | (v ^ matches)
                for j in range(first, end):
                    places[unsigned(ids[j])] = 0
                    length += signed(~v >> (j - first) & one)
            counts[r, 0], counts[r, 1], counts[r, 2] = length, size, bounds[r + 1] - bounds[r]
