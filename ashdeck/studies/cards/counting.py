"""What the counters of genres and sheets share."""

from typing import NamedTuple

import numpy as np

from ashdeck.machine.buffers import Array


class Way(NamedTuple):
    """One way in which a row comes within the player's reach and is used, in the game's words."""

    came: str
    used: str
    left: str


PLAYING_CARDS = Way("Drawn", "Played", "Left unplayed")
TAKING = Way("Offered", "Taken", "Passed over")
BUYING = Way("Offered", "Bought", "Passed over")


class Counted(NamedTuple):
    """A counter writes these, for the first seat."""

    came: Array
    """By way and row, over all the games."""
    used: Array
    """By game, way and row."""
    first: Array
    """As `used`: the step, from 1, of the first use."""

    @classmethod
    def empty(cls, games: int, ways: int, rows: int) -> "Counted":
        shapes = (ways, rows), (games, ways, rows), (games, ways, rows)
        return cls(*(np.zeros(shape, np.int64) for shape in shapes))
