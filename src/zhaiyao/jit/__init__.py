"""Kernels: functions on arrays that run as plain Python for a small job, and compiled for a large one.

A `kernel` is called from Python. Compiled, it releases the GIL and is cached on disk. A `helper` is called
by kernels. An `inline` is a helper for hot loops that neither makes nor returns arrays.
`lanes` and `search` work in vector registers, and `held` keeps a value in machine form between two kernels.
"""

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from functools import wraps
from time import perf_counter
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from zhaiyao.cancellation import Cancelled, stop_flag
from zhaiyao.jit.registry import register
from zhaiyao.jit.workload import WORKLOAD

Bytes = NDArray[np.uint8]
Codes = NDArray[np.uint32]
Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Flags = NDArray[np.bool_]

# Casts for use in kernels. An unsigned index spares the test for a negative one, which keeps a loop from
# being vectorised; but Numba makes a float of a sum of both kinds, so keep them apart.
signed: Callable[[Any], int] = np.int64  # type: ignore[assignment]
unsigned: Callable[[Any], int] = np.uint64  # type: ignore[assignment]

# Scores that are not computed by `exact` helpers differ in their seventh decimal between plain Python and
# machine code. They are rounded to this many before a user sees them.
SAFE_DECIMALS = 4

_IS_IN_PLAIN_KERNEL = ContextVar("is_in_plain_kernel", default=False)

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    plain = np.errstate(all="ignore")(function)  # as when compiled, keys overflow and x / 0 is infinite
    run: Callable[..., Any]

    def until_compiled(*args: Any) -> Any:
        nonlocal run
        if _IS_IN_PLAIN_KERNEL.get():  # the outer one is timed, and decides for both
            return function(*args)
        if WORKLOAD.repays_compiling(call):
            from zhaiyao.jit.compiler import compiled, shortcut

            result = compiled(call)(*args)
            run = shortcut(compiled(call))
            return result
        start = perf_counter()
        outside = _IS_IN_PLAIN_KERNEL.set(True)
        try:
            return plain(*args)
        finally:
            _IS_IN_PLAIN_KERNEL.reset(outside)
            WORKLOAD.spend(perf_counter() - start)

    run = until_compiled

    @wraps(function)
    def call(*args: Any) -> Any:
        if stop_flag()[0]:  # `checkpoint`, without the cost of calling it
            raise Cancelled
        return run(*args)

    return cast(F, register(call, function, nogil=True))


def helper(function: F, **options: bool) -> F:
    return register(function, function, no_cpython_wrapper=True, **options)


def inline(function: F) -> F:
    return helper(function, _nrt=False)  # no reference counting on the arrays passed in


def exact(function: F) -> F:
    """An `inline` whose arithmetic is done in the order written, so that it rounds as plain Python does.

    A Python number widens a float32 only when compiled, so cast where the two meet.
    """
    return helper(function, _nrt=False, fastmath=False)


def elementwise(length: int) -> Iterable[int]:
    """`range`, for a loop whose rounds are independent, have no branch, and use the index only as `a[i]`.

    In plain Python there is one round, with a slice for the index, so that NumPy does the looping.
    """
    return [cast(int, slice(length))]
