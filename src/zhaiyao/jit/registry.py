"""The functions that can be compiled, what each one uses, and where its machine code is kept."""

import hashlib
import os
import sys
from collections.abc import Callable, Iterator
from enum import EnumType
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple, TypeVar

import numpy as np

from zhaiyao.identity import names_in

F = TypeVar("F", bound=Callable[..., Any])


class Source(NamedTuple):
    function: Any
    options: dict[str, bool]  # Numba's


SOURCES: dict[Callable[..., Any], Source] = {}

# Sums may be reordered, which lets LLVM vectorise them; infinities keep their meaning.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "fastmath": {"reassoc", "contract", "nsz"}, "_nrt": True}
_OPTIONS |= {"no_cfunc_wrapper": True, "no_rewrites": True}  # unused, and slow to compile


def register(name: F, function: Callable[..., Any], **options: bool) -> F:
    """`name` is the object that callers see, which for a kernel wraps its function."""
    SOURCES[name] = Source(function, _OPTIONS | options)
    return name


def is_registered(value: object) -> bool:
    return isinstance(value, FunctionType) and value in SOURCES


def values_used(function: FunctionType) -> Iterator[Any]:
    """The functions and constants that a function names, which Numba builds into its machine code."""
    names = names_in(function.__code__)
    yield function.__defaults__
    yield from (cell.cell_contents for cell in function.__closure__ or ())
    for value in (function.__globals__[name] for name in names if name in function.__globals__):
        if isinstance(value, ModuleType) and value.__name__.startswith("zhaiyao."):
            yield from (getattr(value, name) for name in names if hasattr(value, name))
        else:
            yield value


def cache_folder() -> Path:
    import platformdirs

    return Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("zhaiyao"))


@cache
def folder_of(kernel: Callable[..., Any]) -> Path:
    """Its name changes with the kernel and with all that it uses. Numba would check only the kernel's file."""
    settings = (sys.version_info[:2], os.environ.get("NUMBA_BOUNDSCHECK"), _machinery())
    return cache_folder() / "kernels" / f"{kernel.__name__}-{short_hash((_fingerprint(kernel), settings))}"


@cache
def _machinery() -> str:
    """A digest of this package, which decides what machine code a kernel gets."""
    return short_hash([path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py"))])


def short_hash(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:20]


@cache
def _fingerprint(name: Callable[..., Any]) -> str:
    function, options = SOURCES[name]
    used = [value for value in values_used(function) if value is not name]
    return short_hash(_described([function.__module__, function.__code__, list(options.items()), used]))


def _described(value: Any) -> object:
    """A form of the value whose `repr` is whole, and the same in every process."""
    if is_registered(value):
        return _fingerprint(value)
    if isinstance(value, CodeType):
        return value.co_code, value.co_names, value.co_varnames, _described(value.co_consts)
    if isinstance(value, np.ndarray):
        return value.dtype.str, value.shape, hashlib.sha256(value.tobytes()).hexdigest()
    if isinstance(value, tuple | list):
        return getattr(value, "_fields", ()), [_described(item) for item in value]
    if isinstance(value, set | frozenset):
        return sorted(map(repr, value))
    if isinstance(value, EnumType):
        return list(value)
    if hasattr(value, "__name__"):
        return getattr(value, "__module__", ""), value.__name__, getattr(value, "_fields", ())
    return value
