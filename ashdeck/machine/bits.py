"""What the processor does in one instruction, for kernels. Each also runs uncompiled."""

from typing import Any

from ashdeck.machine.jit import built_in, inlined_as


def _int64() -> Any:
    import numba

    return numba.int64


def _count() -> Any:
    from numba import types
    from numba.extending import intrinsic

    def count(context: Any, bits: Any) -> Any:
        return types.int64(types.uint64), lambda _, builder, __, args: builder.ctpop(args[0])

    return intrinsic(count)


def _trailing_zeros() -> Any:
    from numba.cpython.unsafe.numbers import trailing_zeros

    return trailing_zeros


@built_in(_int64)
def int64(number: Any) -> int:
    """Widen a small number, so that arithmetic on it is signed."""
    return int(number)


def _bit(place: int) -> int:
    return 1 << place


@inlined_as(_bit)
def bit(place: int) -> int:
    """The int64 with just this bit set, which is negative for the last."""
    return -(1 << 63) if place == 63 else 1 << place


@built_in(_count)
def count(bits: Any) -> int:
    """How many bits of a uint64 are set."""
    return int(bits).bit_count()


@built_in(_trailing_zeros)
def lowest_bit(bits: Any) -> int:
    """The place of the lowest bit that is set. One has to be."""
    return (int(bits) & -int(bits)).bit_length() - 1
