"""Values that pass between kernels without being converted.

Each array costs about 0.15 µs on its way into compiled code and 0.3 µs on its way out, which for one short
article is more than the work. `lowering/held.py` has the compiled form.
"""

from functools import cache
from typing import Any, Generic, TypeVar

from zhaiyao.jit import kernel

T = TypeVar("T")


class Held(Generic[T]):
    """A value that Python or a kernel made. It is converted for the other side once, if that side reads it.

    Pass it to a kernel by itself, or inside another Held. In a bare tuple, Numba takes 20 µs to find its type.
    """

    __slots__ = ("_numba_type_", "_value", "native")

    def __init__(self, value: T) -> None:
        self._value = value
        self.native: Any = None  # the compiled form, once there is one

    @property
    def value(self) -> T:
        if not hasattr(self, "_value"):
            self._value = _converter()(self)
        return self._value

    def __reduce__(self) -> tuple[type["Held[T]"], tuple[T]]:
        return Held, (self.value,)


@cache
def _converter() -> Any:
    from zhaiyao.jit.compiler import compiled

    return compiled(value_held)


@kernel
def value_held(held: Held[T]) -> T:
    return held.value
