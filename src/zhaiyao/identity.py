"""A digest of settings, by which a resumed run knows that they have not changed."""

import hashlib
import os
import pickle
from types import CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any

_THIS_PROCESS = os.urandom(32).hex()


def digest(*values: object) -> str:
    """Functions count by their code and by all that it refers to.

    A value that cannot be looked into, such as an open connection, equals only itself in this process.
    """
    hashed = hashlib.sha256()
    for value in values:
        try:
            _Describer(SimpleNamespace(write=hashed.update)).dump(value)
        except Exception:  # an object's own __reduce__ can raise anything
            hashed.update(f"{_THIS_PROCESS} {id(value)}".encode())
    return hashed.hexdigest()[:16]


class _Describer(pickle.Pickler):
    """What it writes is only ever hashed. Pickle itself would give no more than a function's name."""

    def reducer_override(self, value: object) -> Any:
        if isinstance(value, ModuleType):
            return str, (value.__name__,)
        if isinstance(value, CodeType):
            return tuple, ((value.co_code, value.co_consts, value.co_names),)
        if isinstance(value, FunctionType) and not _is_from_a_library(value):
            cells = [cell.cell_contents for cell in value.__closure__ or ()]
            used = {name: value.__globals__.get(name) for name in names_in(value.__code__)}
            return object, (), (value.__code__, value.__defaults__, value.__kwdefaults__, cells, used)
        return NotImplemented


def _is_from_a_library(function: FunctionType) -> bool:
    has_own_name = "<" not in function.__qualname__
    return has_own_name and "site-packages" in function.__code__.co_filename


def names_in(code: CodeType) -> list[str]:
    """The global names and attributes that the code uses, with those of the functions inside it."""
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return [*code.co_names, *(name for constant in inner for name in names_in(constant))]
