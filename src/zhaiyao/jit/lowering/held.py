"""A Held as a reference to a structure, which Numba frees with the last object that has it."""

from typing import Any

from llvmlite import ir
from numba import typeof, types
from numba._dispatcher import compute_fingerprint
from numba.core import cgutils
from numba.experimental import structref
from numba.experimental.jitclass.base import imp_dtor
from numba.extending import NativeValue, box, lower_builtin, type_callable, typeof_impl, unbox

from zhaiyao.jit.held import Held

_PY_EQ = 2
_TYPES: dict[tuple[type, bytes], Any] = {}


@structref.register
class _HeldType(types.StructRef):
    pass


@type_callable(Held)
def _type_of_new(context: Any) -> Any:
    return lambda value: _HeldType([("value", types.unliteral(value))])


@lower_builtin(Held, types.Any)
def _new(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """Numba's own constructor would clear the field first, and count each of the value's references thrice."""
    kind = signature.return_type
    value_type = kind.field_dict["value"]
    value = context.cast(builder, args[0], signature.args[0], value_type)
    payload = context.make_helper(builder, kind.get_data_type())
    payload.value = value
    data = payload._getvalue()
    size = context.get_constant(types.uintp, context.get_abi_sizeof(data.type))
    reference = context.make_helper(builder, kind)
    reference.meminfo = context.nrt.meminfo_alloc_dtor(builder, size, imp_dtor(context, builder.module, kind))
    builder.store(
        data, builder.bitcast(context.nrt.meminfo_data(builder, reference.meminfo), data.type.as_pointer())
    )
    context.nrt.incref(builder, value_type, value)
    return reference._getvalue()


@typeof_impl.register(Held)
def _type_of(held: Any, context: Any) -> Any:
    if not hasattr(held, "_numba_type_"):  # where a dispatcher looks first
        held._numba_type_ = _HeldType([("value", _type_of_value(held.value))])
    return held._numba_type_


def _type_of_value(value: Any) -> Any:
    """`typeof` takes microseconds for each array. A dispatcher is quicker, since it goes by fingerprints."""
    try:
        fingerprint = compute_fingerprint(value)
    except NotImplementedError:  # it holds another Held
        return typeof(value)
    key = (type(value), fingerprint)
    if key not in _TYPES:
        _TYPES[key] = typeof(value)
    return _TYPES[key]


@box(_HeldType)
def _box(kind: Any, reference: Any, c: Any) -> Any:
    held = c.pyapi.call_function_objargs(_constant(c, object.__new__), [_constant(c, Held)])
    c.pyapi.object_setattr(held, _name(c, "_numba_type_"), _constant(c, kind))
    _attach(kind, reference, held, c)
    return held


def _constant(c: Any, value: Any) -> Any:
    return c.env_manager.read_const(c.env_manager.add_const(value))


def _name(c: Any, name: str) -> Any:
    """The string, which is made once. Numba would make it for each look-up, at several times the cost of that."""
    kept = cgutils.add_global_variable(c.builder.module, c.pyapi.pyobj, "attribute_name")
    kept.linkage = "internal"
    kept.initializer = c.pyapi.get_null_object()
    with c.builder.if_then(cgutils.is_null(c.builder, c.builder.load(kept)), likely=False):
        signature = ir.FunctionType(c.pyapi.pyobj, [c.pyapi.cstring])
        intern = cgutils.get_or_insert_function(c.builder.module, signature, "PyUnicode_InternFromString")
        letters = c.context.insert_const_string(c.builder.module, name)
        c.builder.store(c.builder.call(intern, [letters]), kept)
    return c.builder.load(kept)


def _attach(kind: Any, reference: Any, held: Any, c: Any) -> None:
    """The object takes over the reference."""
    meminfo = cgutils.create_struct_proxy(kind)(c.context, c.builder, reference).meminfo
    native = c.pyapi.nrt_meminfo_as_pyobject(meminfo)
    c.pyapi.object_setattr(held, _name(c, "native"), native)
    c.pyapi.decref(native)


def _attribute(held: Any, name: str, c: Any) -> Any:
    """A borrowed reference, which the object keeps alive; or null, with an error set."""
    attribute = c.pyapi.object_getattr(held, _name(c, name))
    c.pyapi.decref(attribute)
    return attribute


@unbox(_HeldType)
def _unbox(kind: Any, held: Any, c: Any) -> Any:
    """It checks the type itself, so that a call can go past the dispatcher: see `compiler.shortcut`."""
    reference = cgutils.create_struct_proxy(kind)(c.context, c.builder)
    is_error = cgutils.alloca_once_value(c.builder, cgutils.true_bit)
    with c.builder.if_else(c.builder.not_(_has_type(held, kind, c)), likely=False) as (other, same):
        with other:
            c.pyapi.err_set_string("PyExc_TypeError", "The kernel was compiled for another kind of Held.")
        with same:
            _convert_once(kind, held, c)
            with c.builder.if_then(c.builder.not_(c.pyapi.c_api_error()), likely=True):
                reference.meminfo = c.pyapi.nrt_meminfo_from_pyobject(_attribute(held, "native", c))
                c.builder.store(cgutils.false_bit, is_error)
    return NativeValue(reference._getvalue(), is_error=c.builder.load(is_error))


def _has_type(held: Any, kind: Any, c: Any) -> Any:
    """False too if its type has not been found yet."""
    number = ir.IntType(32)
    signature = ir.FunctionType(number, [c.pyapi.pyobj, c.pyapi.pyobj, number])
    compare = cgutils.get_or_insert_function(c.builder.module, signature, "PyObject_RichCompareBool")
    expected = c.pyapi.unserialize(c.pyapi.serialize_object(kind))
    answer = c.builder.call(compare, [_attribute(held, "_numba_type_", c), expected, number(_PY_EQ)])
    c.pyapi.decref(expected)
    return c.builder.icmp_signed("==", answer, number(1))


def _convert_once(kind: Any, held: Any, c: Any) -> None:
    is_unconverted = c.builder.icmp_unsigned("==", _attribute(held, "native", c), c.pyapi.borrow_none())
    with c.builder.if_then(is_unconverted, likely=False):
        source = _attribute(held, "value", c)  # a property, which Ctrl-C can interrupt
        with c.builder.if_then(cgutils.is_not_null(c.builder, source), likely=True):
            _convert(kind, source, held, c)


def _convert(kind: Any, source: Any, held: Any, c: Any) -> None:
    value_type = kind.field_dict["value"]
    native = c.unbox(value_type, source)
    with c.builder.if_then(c.builder.not_(native.is_error), likely=True):
        _, made = c.pyapi.call_jit_code(lambda value: Held(value), kind(value_type), [native.value])
        c.context.nrt.decref(c.builder, value_type, native.value)
        _attach(kind, made, held, c)
