"""Gives compiled code a `Field` on its own stack, which costs nothing to make or to drop."""

from typing import Any

import numba
from llvmlite import ir
from numba.extending import intrinsic, overload

from ashdeck.genres.tower_defense.full.layout import Field
from ashdeck.machine.buffers import dtype_of, new_buffer


def new_field() -> Field:
    """It holds rubbish, and lasts until the calling function returns."""
    return new_buffer(Field)


@intrinsic
def _allocate(typing: Any) -> Any:
    record = numba.from_dtype(dtype_of(Field))

    def write(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        with builder.goto_entry_block():
            words = builder.alloca(ir.ArrayType(ir.IntType(64), record.size // 8))
        return builder.bitcast(words, context.get_value_type(record))

    return record(), write


@overload(new_field, inline="always")
def _compiled_new_field() -> Any:
    return lambda: _allocate()
