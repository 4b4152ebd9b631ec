"""Optimise a kernel and its helpers once, as a whole.

Left alone, Numba optimises and emits each helper, and again in each of its callers. It also links helpers as
symbols that another module might replace, so LLVM may not drop their unused arguments, which run to hundreds,
nor see that they raise nothing, which is what lets it drop reference counting.
"""

from functools import partial
from typing import Any

from llvmlite import binding
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.typed_passes import NativeLowering

from zhaiyao.jit.boxing import RememberingApi
from zhaiyao.jit.references import BorrowingLowering

_ENVIRONMENT = "_ZN08NumbaEnv"  # starts the name of the variable that Numba sets for each function
_RUNTIME = ("NRT_", "nrt_")  # Numba knows its reference counting by these names


class WholeKernelCompiler(Compiler):
    def compile_extra(self, function: Any) -> Any:
        kind = _HelperLibrary if self.state.flags.no_cpython_wrapper else _KernelLibrary
        self.state.library = kind(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        context = self.state.targetctx  # a copy, which only this function uses
        context.get_python_api = partial(RememberingApi, context)
        return super().compile_extra(function)

    def define_pipelines(self) -> Any:
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [
            (BorrowingLowering if step is NativeLowering else step, purpose)
            for step, purpose in pipeline.passes
        ]
        pipeline.finalize()
        return [pipeline]


class _KernelLibrary(JITCodeLibrary):
    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage == binding.Linkage.linkonce_odr and not function.name.startswith(_RUNTIME):
                function.linkage = binding.Linkage.internal
        super()._optimize_final_module()

    def serialize_using_object_code(self) -> Any:
        """Nothing links to a kernel, so in place of its bitcode, which is slow to load, go only its public names."""
        public = (own for own in self._final_module.functions if own.linkage == binding.Linkage.external)
        stubs = [f'define void @"{own.name}"() {{ ret void }}' for own in public if not own.is_declaration]
        names = binding.parse_assembly("\n".join(stubs)).as_bitcode()
        return self.name, "object", (self._get_compiled_object(), names)


class _HelperLibrary(JITCodeLibrary):
    """It is only ever linked into a kernel, so it needs no machine code."""

    _final_module: Any

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        whole = self._final_module
        variables = (str(own) for own in whole.global_variables if own.name.startswith(_ENVIRONMENT))
        self._final_module = self._variables_only = binding.parse_assembly("\n".join(variables))
        super()._finalize_final_module()
        self._final_module = whole
