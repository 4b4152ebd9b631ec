"""Searches, plain and compiled, against a loop."""

import numpy as np
import pytest

from zhaiyao.jit import kernel
from zhaiyao.jit.compiler import compiled
from zhaiyao.jit.search import count_between, find_any

pytestmark = pytest.mark.slow


@kernel
def search(kinds, codes, start, end, wanted):
    return (
        find_any(kinds, start, end, wanted),
        count_between(kinds, start, end, 3, 9),
        count_between(codes, start, end, 3000, 9000),
    )


@pytest.mark.parametrize("length", [0, 1, 31, 32, 33, 64, 150])
@pytest.mark.parametrize("run", [search.__wrapped__, compiled(search)], ids=["plain", "compiled"])
def test_any_stretch_gives_what_a_loop_does(run, length):
    rng = np.random.default_rng(length)
    kinds = rng.integers(32, size=length, dtype=np.uint8)
    codes = kinds.astype(np.uint32) * 1000
    for _ in range(100):
        start, end = sorted(rng.integers(length + 1, size=2).tolist())
        kind = int(rng.integers(32))
        wanted = -1 << kind if rng.random() < 0.5 else 1 << kind
        first = next((i for i in range(start, end) if wanted >> int(kinds[i]) & 1), end)
        count = sum(3 <= kinds[i] <= 9 for i in range(start, end))
        assert run(kinds, codes, start, end, wanted) == (first, count, count)
