"""How kernels are compiled: cached on disk, free of the GIL, and announced the first time."""

import logging
import zlib
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numba.core.caching import FunctionCache
from numba.cpython.unsafe.numbers import trailing_zeros

Function = TypeVar("Function", bound=Callable[..., Any])
unsigned = cast(Callable[[Any], int], np.uint32)
"""An index that spares numba its test for a negative one."""
whole = cast(Callable[[Any], int], np.int64)
lowest_bit = cast(Callable[[int], int], trailing_zeros)
_compiler: Callable[..., Any] = partial(numba.njit, error_model="numpy", _nrt=False)


@cache
def _stamp(folder: Path) -> int:
    return zlib.crc32(b"".join(file.read_bytes() for file in sorted(folder.glob("*.py"))))


class _QuickCache(FunctionCache):
    """Before loading a kernel, numba imports all that it could compile with, SciPy included.

    That is a quarter of a command's time, and kernels that allocate nothing call none of it.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        """numba watches only the kernel's own file, but helpers may be anywhere in that folder or this."""
        super().__init__(function)  # type: ignore[no-untyped-call]
        files = function.__code__.co_filename, __file__
        self._cache_file._source_stamp = [_stamp(Path(file).parent) for file in files]

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        target_context.refresh = lambda: None
        try:
            return super().load_overload(sig, target_context)  # type: ignore[no-untyped-call]
        finally:
            del target_context.refresh


def kernel(function: Function) -> Function:
    """Callers supply every buffer, so the hot loops carry no reference counting."""
    compiled = _compiler(cache=True, nogil=True)(function)
    compiled._cache = _QuickCache(function)
    return cast(Function, compiled)


def helper(function: Function) -> Function:
    """A part of a kernel, which LLVM merges into it."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "forceinline": True}
    return cast(Function, _compiler(**options)(function))


class _CompileNotice(event.Listener):
    given = False

    def on_start(self, started: Any) -> None:
        if not self.given and started.data["dispatcher"].py_func.__module__.startswith("overland."):
            self.given = True
            logging.getLogger("overland").warning("Compiling for this computer. This happens only once.")

    def on_end(self, ended: Any) -> None:
        """The notice needs no follow-up."""


event.register("numba:compile", _CompileNotice())  # type: ignore[no-untyped-call]
