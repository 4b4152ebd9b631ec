"""When to stop running kernels as plain Python.

A process cannot know how much work is to come, so it changes over once the work so far, with the job in
hand, would have paid for the change. ZHAIYAO_KERNELS=plain or ZHAIYAO_KERNELS=compiled decides in advance.
"""

import math
import os
from collections.abc import Callable
from typing import Any

from zhaiyao.errors import ZhaiyaoError
from zhaiyao.jit.registry import folder_of

# In seconds of plain Python. Compiling takes longer than this, but every later process gains from it.
_WORTH_LOADING = 0.6
_WORTH_COMPILING = 10.0
_PER_CHARACTER = 1e-4


class Workload:
    def __init__(self) -> None:
        self._expected = 0.0
        self._spent = 0.0

    def expect(self, characters: float) -> None:
        """Kernels are about to work on this much text."""
        self._expected += characters * _PER_CHARACTER

    def expect_no_end(self) -> None:
        self._expected = math.inf

    def spend(self, seconds: float) -> None:
        self._spent += seconds

    @property
    def plain_seconds(self) -> float:
        return self._spent

    def repays_compiling(self, kernel: Callable[..., Any]) -> bool:
        if mode := _chosen_mode():
            return mode == "compiled"
        seconds = max(self._expected, self._spent)
        return seconds > _WORTH_COMPILING or (seconds > _WORTH_LOADING and _is_cached(kernel))


def _is_cached(kernel: Callable[..., Any]) -> bool:
    return os.access(folder_of(kernel), os.R_OK)


def _chosen_mode() -> str:
    if os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0"):
        return "plain"
    mode = os.environ.get("ZHAIYAO_KERNELS", "")
    if mode not in ("", "plain", "compiled"):
        raise ZhaiyaoError(f"ZHAIYAO_KERNELS is {mode!r}. Set it to plain or compiled, or leave it unset.")
    return mode


WORKLOAD = Workload()
