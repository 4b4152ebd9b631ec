"""Convert a kernel's results for Python without looking up their classes each time.

Numba keeps the class of each array and named tuple as a pickle, and calls Python to load it on every return.
"""

from typing import Any

from llvmlite import ir
from numba.core import cgutils
from numba.core.pythonapi import PythonAPI


class RememberingApi(PythonAPI):  # type: ignore[misc]
    def unserialize(self, pickled: Any) -> Any:
        """A new reference to the object. Only the first use of a constant loads it."""
        if not isinstance(pickled, ir.GlobalVariable):
            return super().unserialize(pickled)
        kept = cgutils.add_global_variable(self.module, self.pyobj, "unpickled")
        kept.linkage = "internal"
        kept.initializer = self.get_null_object()
        with cgutils.if_unlikely(self.builder, cgutils.is_null(self.builder, self.builder.load(kept))):
            self.builder.store(super().unserialize(pickled), kept)
        loaded = self.builder.load(kept)
        self.incref(loaded)
        return loaded
