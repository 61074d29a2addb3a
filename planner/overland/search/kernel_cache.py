"""Compiled kernels on disk, each in a file that is named after all that went into it.

numba's own cache watches only a kernel's file, so it misses a changed helper or constant from another. It
also imports all that it could compile with before it loads a kernel, which is a quarter of a command's time.
This one calls numba's internals, which is why pyproject.toml caps numba's version.
"""

import dis
import hashlib
import logging
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from enum import Enum
from functools import cache
from pathlib import Path
from tempfile import NamedTemporaryFile
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps
from platformdirs import user_cache_path

_TOOLS = {"numba", "numpy", "llvmlite", *sys.stdlib_module_names}
"""Their versions stand for their code."""
_LOAD_GLOBAL = dis.opmap["LOAD_GLOBAL"]
_LONG_TO_COMPILE = {
    "overland.search.timed.labels": "the search",
    "overland.search.bounds.sweep": "its bounds",
    "overland.search.static.exact_front": "the search for fronts",
    "overland.search.static.approximate_front": "the search for fronts",
    "overland.travel.engine.advancing": "the rules of travel",
}
_announced: set[str] = set()


class KernelCache(NullCache):
    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        file = self._file(sig, target_context)
        if (saved := _read(file)) is None:
            _announce(self._function.__module__)
            saved = _read(file)  # Whoever hears the notice may have waited for another process.
        return saved and CompileResult._rebuild(target_context, *saved)  # type: ignore[no-untyped-call]

    def save_overload(self, sig: Any, cres: Any) -> None:
        """Where nothing can be written, the next process compiles the kernel again."""
        if cres.library.has_dynamic_globals:  # It holds addresses of this process.
            return
        file = self._file(sig, cres.target_context)
        with suppress(OSError):
            file.parent.mkdir(parents=True, exist_ok=True)
            with NamedTemporaryFile(dir=file.parent, delete=False) as partial:
                partial.write(dumps(cres._reduce()))  # type: ignore[no-untyped-call]
            Path(partial.name).replace(file)

    def _file(self, argument_types: Any, target_context: Any) -> Path:
        machine = sys.version, numba.__version__, np.__version__, target_context.codegen().magic_tuple()
        digest = fingerprint((machine, argument_types, self._function))
        folder = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("overland", appauthor=False)
        return Path(folder) / f"{self._function.__name__}-{digest}.kernel"


def _read(file: Path) -> Any:
    try:
        return pickle.loads(file.read_bytes())
    except (OSError, EOFError, pickle.UnpicklingError):
        return None


def _announce(module: str) -> None:
    lines = [] if _announced else ["Compiling for this computer. This happens only once."]
    if module in _LONG_TO_COMPILE and module not in _announced:
        lines.append(f"  {_LONG_TO_COMPILE[module]}...")
    _announced.add(module)
    if lines:
        logging.getLogger("overland").warning("\n".join(lines), extra={"kernel": module})


def fingerprint(value: object) -> str:
    """It changes with any function, constant or record that `value` reaches, and with nothing else."""
    parts: list[str] = []
    _describe(value, parts, set())
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:32]


def _describe(value: Any, parts: list[str], seen: set[object], attributes: tuple[str, ...] = ()) -> None:
    """`attributes` are the names that may be read from `value`, if it is a module."""
    inside: list[object] = []
    if isinstance(value, numba.types.BaseTuple):
        inside = [getattr(value, "instance_class", None), *getattr(value, "types", ())]
    elif isinstance(value, tuple | list):
        inside = [type(value), *value]
    elif isinstance(value, ModuleType):
        parts.append(value.__name__)
        if not _is_a_tool(value.__name__) and (value, attributes) not in seen:
            seen.add((value, attributes))
            inside = [vars(value)[name] for name in attributes if name in vars(value)]
    elif isinstance(value, type):
        parts.append(f"{value.__module__}.{value.__qualname__} {getattr(value, '_fields', '')}")
        inside = list(value) if issubclass(value, Enum) else [*getattr(value, "_field_defaults", {}).items()]
    elif isinstance(value, np.ndarray):
        parts.append(f"{value.dtype} {value.shape} {value.tobytes().hex()}")
    elif isinstance(value, CodeType):
        parts.append(f"{value.co_code.hex()} {value.co_names} {value.co_varnames}")
        inside = list(value.co_consts)
    elif hasattr(value, "__wrapped__"):  # A helper, a kernel or an intrinsic.
        inside = [sorted(getattr(value, "targetoptions", {}).items()), value.__wrapped__]
    elif isinstance(value, FunctionType):
        parts.append(f"{value.__module__}.{value.__qualname__}")
        if not _is_a_tool(value.__module__) and value not in seen:
            seen.add(value)
            cells = [cell.cell_contents for cell in value.__closure__ or ()]
            names, attributes = _names_read(value.__code__)
            inside = [value.__code__, value.__defaults__, cells, *map(value.__globals__.get, names)]
    else:
        parts.append(repr(sorted(value, key=repr) if isinstance(value, frozenset) else value))
    parts.append(str(len(inside)))
    for item in inside:
        _describe(item, parts, seen, attributes)


def _is_a_tool(module: str) -> bool:
    return module.partition(".")[0] in _TOOLS


@cache
def _names_read(code: CodeType) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The globals, and then all the names, that this code and the functions inside it read."""
    # Looking at the bytes is much quicker than `dis.get_instructions`, and every command pays for this.
    steps = code.co_code
    loads = (at for at in range(0, len(steps), 2) if steps[at] == _LOAD_GLOBAL)
    operands = (steps[at + 1] + 256 * steps[at - 1] * (steps[at - 2] == dis.EXTENDED_ARG) for at in loads)
    names = tuple(code.co_names[operand // 2] for operand in operands)
    inner = [_names_read(it) for it in code.co_consts if isinstance(it, CodeType)]
    names, attributes = sum((it[0] for it in inner), names), sum((it[1] for it in inner), code.co_names)
    return tuple(dict.fromkeys(names)), attributes
