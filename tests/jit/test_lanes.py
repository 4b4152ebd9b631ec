"""Lanes and the network, compiled, against NumPy."""

import os
import subprocess
import sys

import numpy as np
import pytest

from zhaiyao.jit import kernel
from zhaiyao.jit.compiler import compiled
from zhaiyao.jit.lanes import LANES, at_least, at_most, blocks, filled, load, root, store

pytestmark = pytest.mark.slow


@kernel
def formula(x, small, first, end, y):
    for k in blocks(first, end):
        sums = load(x, k, end) * np.float32(3) + load(small, k, end)
        store(y, k, end, filled(2) / root(at_most(at_least(sums, 1), 50)))


@pytest.mark.parametrize("count", [0, 1, LANES - 1, LANES, LANES + 1, 5 * LANES + 3])
@pytest.mark.parametrize("run", [formula.__wrapped__, compiled(formula)], ids=["plain", "compiled"])
def test_lanes_give_numpys_bits_and_touch_nothing_else(run, count):
    rng = np.random.default_rng(count)
    x = rng.standard_normal(count + 9, np.float32)
    small = rng.integers(-128, 128, count + 9, np.int8)
    own = slice(4, 4 + count)
    expected = np.full_like(x, -1)
    expected[own] = 2 / np.sqrt((x * 3 + small).clip(1, 50))[own]
    y = np.full_like(x, -1)
    run(x, small, own.start, own.stop, y)
    assert y.tobytes() == expected.tobytes()


def test_a_block_past_the_end_is_caught_where_bounds_are_checked():
    x = np.zeros(5, np.float32)
    with pytest.raises(IndexError):
        compiled(formula)(x, x.astype(np.int8), 0, 6, x)


NETWORK = """
import numpy as np
from zhaiyao.models.network import Layers, predict
rng = np.random.default_rng(0)
first, second, x = (rng.standard_normal(shape, np.float32) for shape in [(5, 4), (2, 6), (3, 37)])
print(predict(Layers("abc", first, second).reading("abc"), x).tobytes().hex())
"""


def test_a_processor_without_wide_registers_gives_the_same_bits():
    def run(**settings):
        return subprocess.check_output([sys.executable, "-c", NETWORK], env=os.environ | settings)

    plain = run(ZHAIYAO_KERNELS="plain")
    assert run(ZHAIYAO_KERNELS="compiled") == plain
    assert run(ZHAIYAO_KERNELS="compiled", NUMBA_CPU_NAME="generic", NUMBA_CPU_FEATURES="") == plain
