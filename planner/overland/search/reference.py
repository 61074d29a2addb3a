"""A named tuple passed to helpers by its address.

numba passes each word of each array in a tuple by itself. For a tuple of many arrays, that makes helpers
several times slower to compile, and real calls slow to run.
"""

import zlib
from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import extending, types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate

Fields = TypeVar("Fields", bound=tuple[Any, ...])
_numba: Any = extending
_llvm: Any = cgutils


class _Reference(types.Opaque):
    def __init__(self, target: Any) -> None:
        self.target = target
        # The name goes into every helper's symbol, and the tuple's own runs to thousands of letters.
        super().__init__(f"{target.instance_class.__name__}_{zlib.crc32(str(target).encode())}")


_numba.register_model(_Reference)(_numba.models.OpaqueModel)


class _FieldTypes(AttributeTemplate):
    key = _Reference

    def generic_resolve(self, reference: _Reference, name: str) -> Any:  # type: ignore[override]
        return reference.target[reference.target.fields.index(name)]


def _field(context: Any, builder: Any, reference: _Reference, address: Any, name: str) -> Any:
    fields = builder.bitcast(address, context.get_value_type(reference.target).as_pointer())
    return builder.load(_llvm.gep_inbounds(builder, fields, 0, reference.target.fields.index(name)))


def _by_reference(_: Any, fields: Any) -> Any:
    def address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.bitcast(_llvm.alloca_once_value(builder, arguments[0]), _llvm.voidptr_t)

    return _Reference(fields)(fields), address


_numba.infer_getattr(_FieldTypes)
_numba.lower_getattr_generic(_Reference)(_field)
by_reference = cast(Callable[[Fields], Fields], _numba.intrinsic(_by_reference))
"""It is good until the kernel that made it returns."""
