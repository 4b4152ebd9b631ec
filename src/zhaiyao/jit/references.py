"""Count no references to what a function's caller keeps alive.

Numba counts a reference, with an atomic instruction, for each array in each variable. For one article that is
thousands of them, since tuples of arrays are passed down through many helpers. But an argument outlives the
call, and so does whatever is inside it, because tuples and Helds never change. A variable that only ever has
such values is borrowed: it needs no reference of its own.
"""

from collections import defaultdict
from typing import Any

from numba import types
from numba.core import ir
from numba.core.compiler_machinery import register_pass
from numba.core.lowering import Lower
from numba.core.typed_passes import NativeLowering

_CONTAINERS = (types.BaseTuple, types.StructRef)
_SCALARS = (types.Number, types.Boolean)
_READS = ("getattr", "static_getitem", "getitem", "exhaust_iter")


@register_pass(mutates_CFG=True, analysis_only=False)
class BorrowingLowering(NativeLowering):  # type: ignore[misc]
    _name = "borrowing_lowering"
    lowering_class = property(lambda self: _Lower)


class _Lower(Lower):  # type: ignore[misc]
    def init(self) -> None:
        super().init()
        self._borrowed = _borrowed_variables(self.blocks.values(), self.fndesc.typemap)

    def storevar(self, value: Any, name: str, argidx: int | None = None) -> None:
        if name not in self._borrowed:
            super().storevar(value, name, argidx)
            return
        super().storevar(value, name, argidx or 0)  # as an argument, for which no old value is released
        self.decref(self.typeof(name), value)  # it came with a new reference, and LLVM drops both steps

    def delvar(self, name: str) -> None:
        if name not in self._borrowed:
            super().delvar(name)


def _borrowed_variables(blocks: Any, type_of: Any) -> set[str]:
    values = defaultdict(list)
    for block in blocks:
        for assignment in block.find_insts(ir.Assign):
            values[assignment.target.name].append(assignment.value)
    borrowed: set[str] = set()
    while found := {
        name
        for name in values.keys() - borrowed
        if all(_is_borrowed(value, borrowed, type_of) for value in values[name])
    }:
        borrowed |= found
    return borrowed


def _is_borrowed(value: Any, borrowed: set[str], type_of: Any) -> bool:
    """Whether it is an argument or a borrowed variable, a member of one, or a tuple of them."""
    if isinstance(value, ir.Arg):
        return True
    if isinstance(value, ir.Var):
        return value.name in borrowed
    if not isinstance(value, ir.Expr):
        return False
    if value.op in _READS:
        return value.value.name in borrowed and isinstance(type_of[value.value.name], _CONTAINERS)
    if value.op == "call" and isinstance(type_of[value.func.name], types.NamedTupleClass):
        members = [member for member in value.list_vars() if member is not value.func]
    elif value.op == "build_tuple":
        members = value.items
    else:
        return False
    return all(member.name in borrowed or isinstance(type_of[member.name], _SCALARS) for member in members)
