from enum import IntEnum

import numpy as np
import pytest

from zhaiyao import jit
from zhaiyao.jit import compiler
from zhaiyao.jit.registry import folder_of
from zhaiyao.jit.workload import Workload

MODULE = """
from zhaiyao.jit import elementwise, inline, kernel
FACTOR = {factor}
UNUSED = {unused}

@inline
def scale(values):
    for i in elementwise(len(values)):
        values[i] *= FACTOR

@kernel
def total(values):
    scale(values)
    return values[0] + values[1]
"""


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.delenv("ZHAIYAO_KERNELS", raising=False)


def new_kernel(factor=2, unused=0):
    names = {"__name__": "example"}
    exec(MODULE.format(factor=factor, unused=unused), names)
    return names["total"]


def compile_and_run(kernel):
    """The result, and whether the machine code came from the cache."""
    dispatcher = compiler.compiled(kernel)
    return dispatcher(np.ones(2)), bool(dispatcher.stats.cache_hits)


def test_the_cache_follows_what_a_kernel_uses():
    assert compile_and_run(new_kernel()) == (4, False)
    assert compile_and_run(new_kernel(unused=1)) == (4, True)
    assert compile_and_run(new_kernel(factor=3)) == (6, False)


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-99], lambda data: data[::-1]])
def test_a_damaged_file_is_compiled_again(damage):
    kernel = new_kernel()
    compile_and_run(kernel)
    (path,) = folder_of(kernel).iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert compile_and_run(new_kernel()) == (4, False)
    assert compile_and_run(new_kernel()) == (4, True)


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "file"))
    assert compile_and_run(new_kernel()) == (4, False)


def test_a_middling_job_loads_machine_code_and_only_a_large_one_compiles():
    kernel = new_kernel()
    small = Workload()
    middling = Workload()
    large = Workload()
    small.expect(1_000)
    middling.expect(20_000)
    large.expect(1_000_000)
    assert [job.repays_compiling(kernel) for job in (small, middling, large)] == [False, False, True]
    compile_and_run(kernel)
    assert [job.repays_compiling(kernel) for job in (small, middling, large)] == [False, True, True]


def test_a_kernel_can_name_a_row():
    """Our features do, and this is what sets the lowest version of Numba."""
    Row = IntEnum("Row", ["SECOND"])

    @jit.kernel
    def second(x):
        return x[Row.SECOND, 0]

    assert compiler.compiled(second)(np.array([[1.0], [2.0]])) == 2
