"""Gives compiled code a `Field` on its own stack, which costs nothing to make or to drop."""

from typing import Any

from ashdeck.genres.tower_defense.full.layout import Field
from ashdeck.machine.buffers import dtype_of, new_buffer
from ashdeck.machine.jit import built_in
from ashdeck.machine.uncompiled import Record


def _on_the_stack() -> Any:
    import numba
    from llvmlite import ir
    from numba.extending import intrinsic

    record = numba.from_dtype(dtype_of(Field))

    def write(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        with builder.goto_entry_block():
            words = builder.alloca(ir.ArrayType(ir.IntType(64), record.size // 8))
        return builder.bitcast(words, context.get_value_type(record))

    def allocate(typing: Any) -> Any:
        return record(), write

    return intrinsic(allocate)


@built_in(_on_the_stack)
def new_field() -> Any:
    """It holds rubbish, and lasts until the calling function returns."""
    return Record(new_buffer(Field))
