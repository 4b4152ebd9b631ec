"""Hands kernels to Numba, and keeps their machine code on disk. Nothing imports Numba before this module does."""

import hashlib
import logging
import pickle
import threading
import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, cast

import numba
from numba.core import caching, compiler, serialize
from numba.core.runtime import rtsys

from zhaiyao.jit.linking import WholeKernelCompiler
from zhaiyao.jit.lowering import held, lanes, search  # noqa: F401  (importing them extends Numba)
from zhaiyao.jit.registry import SOURCES, folder_of, is_registered, short_hash, values_used

DISPATCHERS: dict[Callable[..., Any], Any] = {}

_HELPERS: dict[Callable[..., Any], Any] = {}
_LOCK = threading.RLock()
_CHECKSUM_BYTES = 32


def compiled(kernel: Callable[..., Any]) -> Any:
    """The dispatcher by which Python calls a kernel. It compiles, or loads, when it is first called."""
    with _LOCK:
        if kernel not in DISPATCHERS:
            DISPATCHERS[kernel] = _dispatcher(kernel)
            DISPATCHERS[kernel]._cache = _Cache(kernel)
        return DISPATCHERS[kernel]


def shortcut(dispatcher: Any) -> Callable[..., Any]:
    """A quicker way to call a kernel that has run. A dispatcher takes 0.3 µs to find the type of each Held.

    Only Helds check their own types, so this is the dispatcher itself if the kernel takes anything else.
    """
    signature, result = next(iter(dispatcher.overloads.items()))
    if not all(isinstance(argument, numba.types.StructRef) for argument in signature):
        return cast(Callable[..., Any], dispatcher)
    machine_code = result.entry_point

    def call(*args: Any) -> Any:
        try:
            return machine_code(*args)
        except TypeError:
            return dispatcher(*args)

    return call


def _dispatcher(name: Callable[..., Any], **overrides: bool) -> Any:
    function, options = SOURCES[name]
    dispatcher = numba.njit(pipeline_class=WholeKernelCompiler, **options | overrides)(function)
    _ignore_literals(dispatcher)
    return dispatcher


def _introduce_helpers(caller: Callable[..., Any]) -> None:
    """Tell Numba of all that a function calls. Each is compiled as a helper, even if it is a kernel too."""
    for used in filter(is_registered, values_used(SOURCES[caller].function)):
        if used not in _HELPERS:
            _HELPERS[used] = _dispatcher(used, no_cpython_wrapper=True)
            used._numba_type_ = numba.types.Dispatcher(_HELPERS[used])
            _introduce_helpers(used)


def _ignore_literals(dispatcher: Any) -> None:
    """Left alone, Numba compiles a copy for each constant that a caller passes."""
    resolve = dispatcher.get_call_template
    dispatcher.get_call_template = lambda args, names: resolve(tuple(map(numba.types.unliteral, args)), names)


class _Cache(caching.NullCache):  # type: ignore[misc]
    """A file for each signature, with a checksum: damaged machine code is compiled again, never run."""

    def __init__(self, kernel: Callable[..., Any]) -> None:
        self._kernel = kernel
        self._folder = folder_of(kernel)

    def load_overload(self, signature: Any, context: Any) -> Any:
        rtsys.initialize(context)  # Numba would also import all that it can compile, and SciPy
        with suppress(OSError):
            stored = self._path(signature, context.codegen()).read_bytes()
            checksum = stored[:_CHECKSUM_BYTES]
            payload = stored[_CHECKSUM_BYTES:]
            if checksum == hashlib.sha256(payload).digest():
                return compiler.CompileResult._rebuild(context, *pickle.loads(payload), referenced_envs=())
        _announce_compiling()
        _introduce_helpers(self._kernel)  # only compiling needs them, and Numba holds its lock for that now
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        if result.library.has_dynamic_globals:  # it holds addresses that are true only in this process
            return
        # The helpers' environments are left out. Machine code reads none, and loading one imports its module.
        *parts, _environments = result._reduce()
        payload = serialize.dumps(parts)
        draft = self._folder / f"{uuid.uuid4().hex}.part"
        with suppress(OSError):  # nowhere to write: each process compiles for itself
            self._folder.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(hashlib.sha256(payload).digest() + payload)
            draft.replace(self._path(signature, result.codegen))

    def _path(self, signature: Any, codegen: Any) -> Path:
        return self._folder / short_hash((numba.__version__, codegen.magic_tuple(), _described(signature)))


def _described(argument: Any) -> object:
    """Numba's name for the type of a named tuple leaves out its module and its fields."""
    if isinstance(argument, numba.types.BaseNamedTuple):
        return argument.instance_class, argument.fields, _described(argument.types)
    if isinstance(argument, numba.types.StructRef):
        return _described(tuple(argument.field_dict.values())), "held"
    if isinstance(argument, tuple | numba.types.BaseTuple):
        return [_described(member) for member in argument]
    return str(argument)


@cache
def _announce_compiling() -> None:
    logging.getLogger("zhaiyao").info("Compiling for this machine. Later runs skip this wait.")
