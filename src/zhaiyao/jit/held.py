"""Values that pass between kernels without being converted.

Each array costs about 0.15 µs on its way into compiled code and 0.3 µs on its way out, which for one short
article is more than the work. `lowering/held.py` has the compiled form.
"""

from typing import Any, Generic, TypeVar

from zhaiyao.jit import kernel

T = TypeVar("T")


class Held(Generic[T]):
    """A value that Python or a kernel made. It is converted for the other side once, if that side reads it.

    Pass it to a kernel by itself. Inside a tuple, Numba takes 20 µs to find its type.
    """

    value: T
    native: Any = None  # the compiled form, once there is one

    def __init__(self, value: T) -> None:
        self.value = value

    def __getattr__(self, name: str) -> Any:
        if name != "value":
            raise AttributeError(name)
        from zhaiyao.jit.compiler import compiled

        self.value = compiled(value_held)(self)
        return self.value


@kernel
def value_held(held: Held[T]) -> T:
    return held.value
