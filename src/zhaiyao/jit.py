"""How kernels are compiled and cached, and the array types that they pass.

A `kernel` is called from Python, releases the GIL and is cached on disk. A `helper` is called
only from compiled code. An `inline` is a helper for hot loops that neither makes nor returns arrays.
"""

import hashlib
import logging
import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
import platformdirs
from numba.core import event
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]
Codes = NDArray[np.uint32]
Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Flags = NDArray[np.bool_]

# Casts for use in kernels. An unsigned index spares the test for a negative one, which keeps a loop from
# being vectorised; but Numba makes a float of a sum of both kinds, so keep them apart.
signed: Callable[[Any], int] = np.int64  # type: ignore[assignment]
unsigned: Callable[[Any], int] = np.uint64  # type: ignore[assignment]

_IMPORT = re.compile(r"^from (zhaiyao[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)

F = TypeVar("F", bound=Callable[..., Any])

# Sums may be reordered, which lets LLVM vectorise them; infinities keep their meaning.
_SHARED: dict[str, Any] = {"error_model": "numpy", "fastmath": {"reassoc", "contract", "nsz"}}
_SHARED |= {"no_cfunc_wrapper": True, "no_rewrites": True}  # unused, and slow to compile


def cache_folder() -> Path:
    return Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("zhaiyao"))


@cache
def source_digest(module: str, root: Path = Path(__file__).parents[1]) -> str:
    """Changes with the source of a module, and of every module of ours that it imports at any remove.

    Numba checks only a kernel's own file, so it would keep a stale copy of a helper or a constant from another.
    """
    sources: dict[str, str] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        if name not in sources:
            sources[name], imported = _read_module(name, root)
            waiting += imported
    settings = (numba.__version__, numba.config.BOUNDSCHECK, sorted(sources.items()))
    return hashlib.sha256(repr(settings).encode()).hexdigest()[:16]


@cache
def _read_module(name: str, root: Path) -> tuple[str, list[str]]:
    """A digest of the module, and the names that it imports from this package, of which some are modules."""
    path = root.joinpath(*name.split("."))
    path = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
    source = path.read_text("utf-8") if path.exists() else ""
    imported = []
    for parent, names in _IMPORT.findall(source):
        imported.append(parent)
        if root.joinpath(*parent.split(".")).is_dir():
            imported += [f"{parent}.{child}" for child in re.findall(r"\w+", names)]
    return hashlib.sha256(source.encode()).hexdigest(), imported


def kernel(function: F) -> F:
    if numba.config.DISABLE_JIT:
        return np.errstate(all="ignore")(function)  # as when compiled, keys overflow and x / 0 is infinite
    compiled = _dispatcher(function, nogil=True, _nrt=True)
    # Numba reads the setting only here, so the host program's own kernels are not affected.
    theirs = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(cache_folder() / f"kernels-{source_digest(function.__module__)}")
    with suppress(RuntimeError):  # nowhere to write: each process compiles for itself
        compiled.enable_caching()
    numba.config.CACHE_DIR = theirs
    return cast(F, compiled)


def helper(function: F, **options: bool) -> F:
    if numba.config.DISABLE_JIT:
        return function
    return cast(F, _dispatcher(function, no_cpython_wrapper=True, **{"_nrt": True} | options))


def _dispatcher(function: Callable[..., Any], **options: bool) -> Any:
    compiled = numba.njit(**_SHARED | options)(function)
    # One signature: left alone, Numba compiles a copy for each constant that a caller passes.
    resolve = compiled.get_call_template
    compiled.get_call_template = lambda args, names: resolve(tuple(map(numba.types.unliteral, args)), names)
    return compiled


def inline(function: F) -> F:
    return helper(function, _nrt=False)  # no reference counting on the arrays passed in


def exact(function: F) -> F:
    """An `inline` whose arithmetic is done in the order written, for results that hang on ties."""
    return helper(function, _nrt=False, fastmath=False)


class _CompileNotice(event.Listener):  # type: ignore[misc]
    """Logs once that the wait is for compilation."""

    given = False

    def on_start(self, compilation: Any) -> None:
        if not self.given and compilation.data["dispatcher"].py_func.__module__.startswith("zhaiyao."):
            self.given = True
            logging.getLogger("zhaiyao").info("Compiling for this machine. Later runs skip this wait.")

    def on_end(self, compilation: Any) -> None:
        pass


event.register("numba:compile", _CompileNotice())
