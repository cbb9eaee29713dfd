"""Random numbers for kernels: Lehmer's MINSTD for the game, and a separate stream for its bot."""

from typing import Any

import numpy as np

from ashdeck.machine.buffers import scalar
from ashdeck.machine.jit import inlined, inlined_as

MULTIPLIER = 48_271
MODULUS = 2_147_483_647
MINSTD = {"name": "minstd", "multiplier": MULTIPLIER, "modulus": MODULUS}
GOLDEN_GAMMA = 0x9E3779B97F4A7C15


class BaseState:
    """The fields that every game's state begins with."""

    result: int
    """0 while the game goes on, then a `Result`."""
    rng: int = scalar(np.uint64)


class BaseMemory:
    """What every bot keeps from move to move. It is no part of the game's state."""

    rng: int = scalar(np.uint64)


def _at(index: Any) -> Any:
    return np.uint64(index)


@inlined_as(_at)
def at(index: Any) -> Any:
    """An array index known not to be negative, which spares numba's wrap-around test."""
    return index if index >= 0 else int(index) + 2**64


@inlined
def minstd(value: Any) -> Any:
    """The next MINSTD value, as a uint64. Folding the high bits replaces the division."""
    product = np.uint64(value) * np.uint64(MULTIPLIER)
    folded = (product & np.uint64(MODULUS)) + (product >> np.uint64(31))
    return folded - np.uint64(MODULUS) if folded >= np.uint64(MODULUS) else folded


def _remainder(value: Any, bound: int) -> Any:
    return np.int64(np.uint32(value) % np.uint32(bound))


@inlined_as(_remainder)
def remainder(value: Any, bound: int) -> Any:
    """`value mod bound` for numbers below 2^32, where division is much the quicker."""
    return int(value) % 2**32 % int(bound)


@inlined
def mix64(value: Any) -> Any:
    """The output function of SplitMix64 (Steele, Lea and Flood, 2014)."""
    mixed = np.uint64(value)
    mixed = (mixed ^ (mixed >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return mixed ^ (mixed >> np.uint64(31))


@inlined
def begin(state: BaseState, seed: Any) -> None:
    state.result = 0
    state.rng = seed


@inlined
def reseed(state: BaseState, seed: int) -> None:
    """Replace all the luck to come."""
    state.rng = mix64(seed) % np.uint64(MODULUS - 1) + np.uint64(1)


@inlined
def roll(state: BaseState, bound: int) -> int:
    """The game's next number from 0 to `bound` - 1."""
    state.rng = minstd(state.rng)
    return remainder(state.rng, bound)


@inlined
def bot_roll(memory: BaseMemory, bound: int) -> int:
    """The bot's next number from 0 to `bound` - 1 (below 2^32). It never disturbs the game's."""
    counter: Any = np.uint64(memory.rng) + np.uint64(GOLDEN_GAMMA)
    memory.rng = counter
    scaled: Any = np.int64(((mix64(counter) >> np.uint64(32)) * np.uint64(bound)) >> np.uint64(32))
    return scaled
