"""How kernels are compiled: cached on disk, and free of the GIL."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from overland.search.helper_library import HelperCompiler
from overland.search.kernel_cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])
unsigned = cast(Callable[[Any], int], np.uint32)
"""An index that spares numba its test for a negative one."""
whole = cast(Callable[[Any], int], np.int64)
lowest_bit = cast(Callable[[int], int], trailing_zeros)
_compiler: Callable[..., Any] = partial(numba.njit, error_model="numpy", _nrt=False)


def kernel(function: Function) -> Function:
    """Callers supply every buffer, so the hot loops carry no reference counting."""
    compiled = _compiler(nogil=True)(function)
    compiled._cache = KernelCache(compiled)
    return cast(Function, compiled)


def helper(function: Function) -> Function:
    """A part of a kernel, which LLVM merges into it."""
    options = {
        "no_cpython_wrapper": True,
        "no_cfunc_wrapper": True,
        "forceinline": True,
        "pipeline_class": HelperCompiler,
    }
    return cast(Function, _compiler(**options)(function))


def inlined(function: Function) -> Function:
    """A line or two that numba pastes into each caller, and so need not compile for each mix of types."""
    return cast(Function, _compiler(inline="always")(function))


def subroutine(function: Function) -> Function:
    """A large part of a kernel that is called from many places, and would be slow to compile into each."""
    return cast(
        Function,
        _compiler(
            no_cpython_wrapper=True, no_cfunc_wrapper=True, forceinline=False, pipeline_class=HelperCompiler
        )(function),
    )
