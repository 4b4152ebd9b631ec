"""Searches that test a block of items with a few vector instructions, which give a bit for each item.

A block may run past the stretch that is searched, but never past the array.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, overload

from zhaiyao.jit import search
from zhaiyao.jit.lowering.lanes import spread

_BLOCK = 32
_BITS = ir.IntType(_BLOCK)
_OPTIONS = {"_nrt": False, "forceinline": True}  # no references are counted


@overload(search.find_any, jit_options=_OPTIONS)
def _find_any(kinds: Any, start: Any, end: Any, wanted: Any) -> Any:
    def find(kinds: Any, start: Any, end: Any, wanted: Any) -> Any:
        while start < end and start + _BLOCK <= len(kinds):
            found = _which_are_wanted(kinds, start, wanted)
            if found:
                return min(end, start + _bit_count(~found & found - 1))
            start += _BLOCK
        while start < end and not wanted >> kinds[start] & 1:
            start += 1
        return min(start, end)

    return find


@overload(search.count_between, jit_options=_OPTIONS)
def _count_between(values: Any, start: Any, end: Any, low: Any, high: Any) -> Any:
    def count(values: Any, start: Any, end: Any, low: Any, high: Any) -> Any:
        total = 0
        while start < end and start + _BLOCK <= len(values):
            inside = (1 << min(end - start, _BLOCK)) - 1
            total += _bit_count(_which_are_between(values, start, low, high) & inside)
            start += _BLOCK
        while start < end:
            total += low <= values[start] <= high
            start += 1
        return total

    return count


@intrinsic
def _which_are_wanted(typing: Any, kinds: Any, start: Any, wanted: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        block = builder.zext(_block(context, builder, kinds, *args[:2]), ir.VectorType(_BITS, _BLOCK))
        shifted = builder.lshr(spread(builder, builder.trunc(args[2], _BITS), _BLOCK), block)
        return _as_bits(builder, builder.trunc(shifted, ir.VectorType(ir.IntType(1), _BLOCK)))

    return types.int64(kinds, types.int64, types.int64), build


@intrinsic
def _which_are_between(typing: Any, values: Any, start: Any, low: Any, high: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        block = _block(context, builder, values, *args[:2])
        above = builder.icmp_unsigned(">=", block, spread(builder, args[2], _BLOCK))
        below = builder.icmp_unsigned("<=", block, spread(builder, args[3], _BLOCK))
        return _as_bits(builder, builder.and_(above, below))

    return types.int64(values, types.int64, values.dtype, values.dtype), build


@intrinsic
def _bit_count(typing: Any, bits: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, signature, args: builder.ctpop(*args)


def _block(context: Any, builder: Any, kind: Any, array: Any, start: Any) -> Any:
    assert kind.ndim == 1 and kind.layout == "C"
    vector = ir.VectorType(context.get_data_type(kind.dtype), _BLOCK)
    first = builder.gep(context.make_array(kind)(context, builder, array).data, [start])
    return builder.load(builder.bitcast(first, vector.as_pointer()), align=1, typ=vector)


def _as_bits(builder: Any, flags: Any) -> Any:
    return builder.zext(builder.bitcast(flags, _BITS), ir.IntType(64))
