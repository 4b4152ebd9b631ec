"""Lanes as LLVM vectors, which LLVM splits to fit whatever registers the processor has."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, overload, register_model, type_callable

from zhaiyao.jit import elementwise, lanes, signed, unsigned
from zhaiyao.jit.lanes import LANES

_INDEX = ir.IntType(64)
_ALIGNMENT = ir.IntType(32)(1)
_VECTOR = ir.VectorType(ir.FloatType(), LANES)


class _LanesType(types.Type):
    pass


_LANES = _LanesType("lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))
overload(elementwise)(lambda length: lambda length: range(unsigned(max(signed(length), 0))))
overload(lanes.blocks)(lambda first, end: lambda first, end: range(first, end, LANES))


def spread(builder: Any, number: Any, width: int = LANES) -> Any:
    """A vector with the number in every lane."""
    vector = ir.VectorType(number.type, width)(None)
    first = builder.insert_element(vector, number, _INDEX(0))
    return builder.shuffle_vector(first, vector, ir.VectorType(ir.IntType(32), width)(None))


def _call(builder: Any, name: str, returns: Any, *args: Any) -> Any:
    """One of LLVM's own functions."""
    kind = ir.FunctionType(returns, [argument.type for argument in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), args)


def _arithmetic(function: Callable[..., Any], build: Callable[..., Any]) -> None:
    """`build` takes a builder and vectors. An argument that is a number is spread over the lanes."""

    def type_of(a: Any, b: Any = _LANES) -> Any:
        return _LANES if function is lanes.filled or _LANES in (a, b) else None

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vectors = [
            value if kind == _LANES else spread(builder, context.cast(builder, value, kind, types.float32))
            for value, kind in zip(args, signature.args, strict=True)
        ]
        return build(builder, *vectors)

    type_callable(function)(lambda context: type_of)
    for kinds in ([types.Any], [_LanesType, types.Any], [types.Number, _LanesType]):
        lower_builtin(function, *kinds)(lower)


_arithmetic(lanes.filled, lambda builder, a: a)
_arithmetic(operator.add, ir.IRBuilder.fadd)
_arithmetic(operator.mul, ir.IRBuilder.fmul)
_arithmetic(operator.truediv, ir.IRBuilder.fdiv)
_arithmetic(lanes.at_least, lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))
_arithmetic(lanes.at_most, lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), a, b))
_arithmetic(lanes.root, lambda builder, a: _call(builder, f"llvm.sqrt.v{LANES}f32", _VECTOR, a))


@type_callable(operator.getitem)
def _type_of_lane(context: Any) -> Any:
    return lambda vector, lane: types.float32 if vector == _LANES else None


@lower_builtin(operator.getitem, _LanesType, types.Integer)
def _lane(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.extract_element(*args)


def _locate(context: Any, builder: Any, signature: Any, args: Any) -> tuple[Any, Any, Any]:
    """For (values, first, end): a pointer to the vector, whether all its lanes are wanted, and which are."""
    array = context.make_array(signature.args[0])(context, builder, args[0])
    first, end = (context.cast(builder, args[n], signature.args[n], types.int64) for n in (1, 2))
    if context.enable_boundscheck:
        cgutils.do_boundscheck(context, builder, end, builder.add(array.nitems, _INDEX(1)))
    count = builder.sub(end, first)
    wanted = builder.icmp_signed("<", ir.VectorType(_INDEX, LANES)([*range(LANES)]), spread(builder, count))
    vector = ir.VectorType(context.get_data_type(signature.args[0].dtype), LANES)
    pointer = builder.bitcast(builder.gep(array.data, [first]), vector.as_pointer())
    return pointer, builder.icmp_signed(">=", count, _INDEX(LANES)), wanted


def _is_flat(values: Any, *dtypes: Any) -> bool:
    return values.ndim == 1 and values.layout == "C" and values.dtype in dtypes


@type_callable(lanes.load)
def _type_of_load(context: Any) -> Any:
    return lambda values, first, end: _LANES if _is_flat(values, types.float32, types.int8) else None


@type_callable(lanes.store)
def _type_of_store(context: Any) -> Any:
    return lambda values, first, end, lanes: types.none if _is_flat(values, types.float32) else None


@lower_builtin(lanes.load, types.Array, types.Integer, types.Integer)
def _load(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """Some processors have no masked load, and LLVM makes up a slow one. So a full block does not use it."""
    pointer, is_full, wanted = _locate(context, builder, signature, args)
    is_float = signature.args[0].dtype == types.float32
    vector = _VECTOR if is_float else ir.VectorType(ir.IntType(8), LANES)
    loaded = cgutils.alloca_once(builder, vector)
    with builder.if_else(is_full) as (full, partial):
        with full:
            builder.store(builder.load(pointer, align=1, typ=vector), loaded)
        with partial:
            masked = f"llvm.masked.load.v{LANES}{'f32' if is_float else 'i8'}.p0"
            builder.store(_call(builder, masked, vector, pointer, _ALIGNMENT, wanted, vector(None)), loaded)
    return builder.load(loaded) if is_float else builder.sitofp(builder.load(loaded), _VECTOR)


@lower_builtin(lanes.store, types.Array, types.Integer, types.Integer, _LanesType)
def _store(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    pointer, is_full, wanted = _locate(context, builder, signature, args)
    with builder.if_else(is_full) as (full, partial):
        with full:
            builder.store(args[3], pointer, align=1)
        with partial:
            masked = f"llvm.masked.store.v{LANES}f32.p0"
            _call(builder, masked, ir.VoidType(), args[3], pointer, _ALIGNMENT, wanted)
    return context.get_dummy_value()


@type_callable(lanes.prefetch)
def _type_of_prefetch(context: Any) -> Any:
    return lambda table, rows: types.none if _is_flat(rows, types.uint32, types.int64) else None


@lower_builtin(lanes.prefetch, types.Array, types.Array)
def _prefetch(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    table, rows = (context.make_array(signature.args[n])(context, builder, args[n]) for n in (0, 1))
    row_bytes = builder.extract_value(table.strides, 0)
    to_read_soon = [ir.IntType(32)(flag) for flag in (0, 3, 1)]
    with cgutils.for_range(builder, rows.nitems) as loop:
        start = builder.mul(
            builder.zext(builder.load(builder.gep(rows.data, [loop.index])), _INDEX), row_bytes
        )
        address = cgutils.pointer_add(builder, table.data, start, cgutils.voidptr_t)
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), address, *to_read_soon)
    return context.get_dummy_value()
