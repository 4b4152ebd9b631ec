import pickle
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from zhaiyao.jit import kernel
from zhaiyao.jit.compiler import compiled, shortcut
from zhaiyao.jit.held import Held

pytestmark = pytest.mark.slow


@kernel
def doubled(held):
    numbers, factor = held.value
    return Held((numbers, 2 * factor))


@kernel
def total(held):
    numbers, factor = held.value
    return numbers.sum() * factor


def both_ways(function):
    return [function.__wrapped__, compiled(function)]


@pytest.mark.parametrize("first", both_ways(doubled))
@pytest.mark.parametrize("second", both_ways(total))
def test_a_value_passes_between_plain_and_compiled_kernels(first, second):
    held = first(Held((np.arange(4), 5)))
    assert second(held) == 60
    assert held.value[1] == 10


def test_arrays_live_as_long_as_what_holds_them():
    numbers = np.arange(4)
    alive = weakref.ref(numbers)
    held = compiled(doubled)(Held((numbers, 1)))
    del numbers
    assert alive() is not None
    assert compiled(total)(held) == 12
    del held
    assert alive() is None


def test_threads_can_share_a_value_that_is_not_yet_converted():
    with ThreadPoolExecutor(4) as pool:
        for factor in range(200):
            held = Held((np.arange(1000), factor))
            assert set(pool.map(compiled(total), [held] * 8)) == {499_500 * factor}


def test_the_shortcut_takes_values_of_other_types_too():
    dispatcher = compiled(total)
    assert dispatcher(Held((np.arange(4), 1))) == 6
    call = shortcut(dispatcher)
    for numbers in (np.arange(4), np.arange(8)[::2] // 2, np.arange(4.0)):
        held = Held((numbers, 2))
        assert [call(held), call(held)] == [12, 12]


def test_a_value_is_pickled_as_python_sees_it():
    held = pickle.loads(pickle.dumps(compiled(doubled)(Held((np.arange(4), 1)))))
    assert compiled(total)(held) == 12


@kernel
def longer(held, other):
    """Each variable may be an argument's array or a new one."""
    numbers, factor = held.value
    pair = (numbers, other)
    best = pair[0]
    for candidate in pair:
        if len(candidate) > len(best):
            best = candidate if factor else candidate.copy()
    return Held((best, factor))


@pytest.mark.parametrize("factor", [0, 1])
@pytest.mark.parametrize("size", [2, 9])
def test_borrowed_arrays_are_neither_freed_early_nor_leaked(factor, size):
    arrays = [np.arange(4), np.arange(size)]
    alive = [weakref.ref(array) for array in arrays]
    held = compiled(longer)(Held((arrays[0], factor)), arrays[1])
    del arrays
    assert [reference() is not None for reference in alive] == [size < 4, size > 4 and factor == 1]
    assert held.value[0].tolist() == list(range(max(size, 4)))
    del held
    assert [reference() for reference in alive] == [None, None]
