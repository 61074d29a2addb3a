"""Helpers compiled only as far as LLVM's IR.

numba optimises every function and makes machine code of it, and then does both again in each caller. A helper
is never run by itself, so that is left to its kernel. Like `kernel_cache.py`, this calls numba's internals.
"""

from types import SimpleNamespace
from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class _HelperLibrary(JITCodeLibrary):
    # With no machine code there is nowhere to note the function's environment, which no helper uses.
    codegen: Any = SimpleNamespace(set_env=lambda *_: None)

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class HelperCompiler(Compiler):
    def __init__(self, typing_context: Any, target_context: Any, _: Any, *more: Any) -> None:
        library = _HelperLibrary(target_context.codegen(), "helper")  # type: ignore[no-untyped-call]
        super().__init__(typing_context, target_context, library, *more)  # type: ignore[no-untyped-call]
