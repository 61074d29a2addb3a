"""Two processor instructions that numba has no words for. LLVM writes them for any processor."""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from overland.search.arrays import Longs

LANES = 8
_INT, _LONG = ir.IntType(32), ir.IntType(64)
_VECTOR = ir.VectorType(_LONG, LANES)


def _address(context: Any, builder: Any, signature: Any, arguments: Any, element: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.bitcast(builder.gep(array.data, [arguments[1]]), element.as_pointer())


def _matches(typing: Any, values: Any, at: Any, offset: Any, mask: Any, wanted: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        loaded = builder.load(_address(context, builder, signature, arguments, _VECTOR), align=8)
        first = ir.VectorType(_INT, LANES)(None)
        offsets, masks, wants = (
            builder.shuffle_vector(builder.insert_element(_VECTOR(None), it, _INT(0)), _VECTOR(None), first)
            for it in arguments[2:]
        )
        flags = builder.icmp_signed("==", builder.and_(builder.add(loaded, offsets), masks), wants)
        return builder.zext(builder.bitcast(flags, ir.IntType(LANES)), _LONG)

    return types.int64(values, *[types.int64] * 4), build


def _prefetch(typing: Any, values: Any, at: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = _address(context, builder, signature, arguments, ir.IntType(8))
        shape = ir.FunctionType(ir.VoidType(), [address.type, _INT, _INT, _INT])
        fetch = builder.module.declare_intrinsic("llvm.prefetch", [address.type], shape)
        builder.call(fetch, [address, _INT(0), _INT(3), _INT(1)])

    return types.void(values, types.int64), build


matches = cast(Callable[[Longs, int, int, int, int], int], intrinsic(_matches))
"""A bit for each of LANES values from `at` on: whether (value + offset) & mask == wanted.

LLVM vectorises a plain loop only for more values than most fronts have."""
prefetch = cast(Callable[[Any, int], None], intrinsic(_prefetch))
"""Start to bring an element into the cache. An index out of range is harmless."""
