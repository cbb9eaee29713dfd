"""Sets of up to 128 cells: `&`, `|`, `^`, `~`, truth, and shifts of 1 to 63.

Uncompiled, a set is Python's int, which keeps the bits that `~` and `<<` put above the 128th. So
take such a result within the board before testing it. `wide_llvm.py` has the compiled form.
"""

from typing import Any

import numpy as np

from ashdeck.machine.buffers import array
from ashdeck.machine.jit import built_in

Cells = Any
"""A set of cells."""
Sets = Any
"""The sets of a buffer, read and written by their index."""
_WORD, _ALL = 2**64 - 1, 2**128 - 1


class Constant(int):
    """A set that compiled code may name."""


def _compiled() -> Any:
    import ashdeck.genres.match3.levels.wide_llvm as wide_llvm

    wide_llvm.type_as_cells(Constant)
    return wide_llvm


NONE: Cells = Constant(0)


@built_in(lambda: _compiled().count)
def count(cells: Cells) -> int:
    return (cells & _ALL).bit_count()


@built_in(lambda: _compiled().first_index)
def first_index(cells: Cells) -> int:
    """The bit of the set's first cell in reading order, or 128 if it has none."""
    cells |= _ALL + 1
    return (cells & -cells).bit_length() - 1


@built_in(lambda: _compiled().cell_at)
def cell_at(index: int) -> Cells:
    """The set of one cell. It is empty from bit 128 on."""
    return 1 << int(index) if 0 <= index < 128 else 0


@built_in(lambda: _compiled().halves)
def halves(cells: Cells) -> tuple[Any, Any]:
    """Its low word and its high one."""
    return np.uint64(cells & _WORD), np.uint64(cells >> 64 & _WORD)


@built_in(lambda: _compiled().joined)
def joined(low: Any, high: Any) -> Cells:
    return int(low) | int(high) << 64


def sets_field(size: int) -> Any:
    """Declares the field `sets` of a buffer."""
    return array(size, 2, dtype="uint64")


@built_in(lambda: _compiled().sets_of)
def sets_of(buffer: Any) -> Sets:
    """Uncompiled, it takes an `uncompiled.Record`, which writes the list back."""
    if not isinstance(buffer.sets, list):
        buffer.sets = [low | high << 64 for low, high in buffer.sets.tolist()]
    return buffer.sets


def read_set(buffer: Any, index: int) -> int:
    """`sets_of(buffer)[index]`, for a buffer itself."""
    return int.from_bytes(buffer.sets[index].tobytes(), "little")
