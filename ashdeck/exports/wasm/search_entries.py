"""A lineup's choices, as a browser calls them. They reach any game by its functions' names."""

from typing import Any

import numpy as np
from numba import carray
from numba.extending import intrinsic
from numba.types import ExternalFunction, int64, voidptr

from ashdeck.bots.choosing import THINKING, choose
from ashdeck.bots.mind import EDGE, PLAN, RIVAL, SEAT, Mind
from ashdeck.bots.policy import Policy
from ashdeck.exports.wasm.compiling import GAME_FUNCTIONS, Entries
from ashdeck.machine.driver import Batch, Bot, play_batch
from ashdeck.machine.jit import inlined
from ashdeck.machine.native import Code, Probes, Values

_GAME = {name: ExternalFunction(f"game_{name}", int64(*k)) for name, k in GAME_FUNCTIONS.items()}
_CODE, _PROBES = Code(*map(_GAME.get, Code._fields)), Probes(*map(_GAME.get, Probes._fields))
_THINKING = THINKING.namespace()
_ARRAYS = 16


def search_entries() -> Entries:
    return {
        "think": (_think, (voidptr,) * 3),
        "play_lineup": (_play_lineup, (voidptr,) * 3 + (int64,) * 2 + (voidptr,) * 3),
    }


@intrinsic
def _pointer(context: Any, address: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], context.get_value_type(voidptr))

    return voidptr(int64), emit


@inlined
def _address(listed: Any, place: int) -> Any:
    return _pointer(listed[place, 0])


@inlined
def _part(listed: Any, place: int, kind: Any) -> Any:
    return carray(_address(listed, place), listed[place, 1], kind)


@inlined
def _mind(directory: Any) -> Mind:
    """The directory has the address and the length of each of a Mind's arrays, in order."""
    listed = carray(directory, (_ARRAYS, 2), np.int64)
    seats, nothing = _part(listed, 1, SEAT), carray(directory, 0, np.int64)
    return Mind(
        code=_CODE,
        probes=_PROBES,
        policy=Policy(_PROBES.extent, _PROBES.likeness, nothing, nothing),
        plan=_part(listed, 0, PLAN),
        seats=seats,
        script=_part(listed, 2, np.int64),
        halt=_part(listed, 3, np.int64),
        log=_part(listed, 4, np.int64),
        memory=_part(listed, 5, np.int64),
        world=_part(listed, 6, np.int64),
        world_memory=_part(listed, 7, np.int64),
        moves=_part(listed, 8, np.int64),
        slots=_part(listed, 9, np.int64),
        measured=carray(_address(listed, 10), (listed[10, 1], 1), np.int64),
        counts=_part(listed, 11, np.int64),
        outcomes=carray(_address(listed, 12), (listed[12, 1], len(seats), 2), np.float64),
        rivals=_part(listed, 13, RIVAL),
        edges=_part(listed, 14, EDGE),
        line=carray(_address(listed, 15), (listed[15, 1], 2), np.int64),
    )


def _think(state: Any, numbers: Any, directory: Any) -> int:
    values, bot = Values(carray(numbers, 0, np.int64), _CODE), Bot(0, carray(state, 0, np.int64))
    return choose(carray(state, 0, np.int64), values, bot, _mind(directory))


def _play_lineup(
    state: Any, numbers: Any, directory: Any, games: int, rows: int,
    seeds: Any, results: Any, table: Any,
) -> int:  # fmt: skip
    batch = Batch(
        Bot(0, carray(seeds, 0, np.int64)),
        carray(seeds, games, np.int64),
        (np.inf,),
        carray(results, games, np.int8),
        carray(table, (rows, games), np.int64),
    )
    values = Values(carray(numbers, 0, np.int64), _CODE)
    play_batch(_THINKING, carray(state, 0, np.int64), values, _mind(directory), batch)
    return 0
