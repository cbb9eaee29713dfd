"""The batch loop and a genre's own functions, as a browser calls them."""

import inspect
from typing import Any

import numpy as np
from numba import carray
from numba.types import int64, voidptr

from ashdeck.engine.seeds import hash_seeds
from ashdeck.exports.wasm.compiling import GAME_FUNCTIONS, Entries
from ashdeck.machine.callbacks import plain_functions
from ashdeck.machine.linking import LOOP_ARGUMENTS, batch_loop


def batch_entries() -> Entries:
    return {
        "loop": (inspect.unwrap(batch_loop), LOOP_ARGUMENTS),
        "seeds": (_seeds, (int64, int64, int64, voidptr)),
    }


def _seeds(stream: int, start: int, count: int, seeds: Any) -> int:
    hash_seeds(stream, start, carray(seeds, count, np.int64))
    return 0


def genre_entries(genre: Any) -> Entries:
    of_state, of_values, _ = genre.dtypes
    derivation = genre.derivation

    def in_scratch(state: Any, values: Any) -> int:
        derivation(carray(values, 1, of_values)[0], carray(state, 1, of_state)[0])
        return 0

    def alone(state: Any, values: Any) -> int:
        derivation(carray(values, 1, of_values)[0])
        return 0

    written = plain_functions(genre.kernel, genre.dtypes, genre.hidden_piles)
    entries = {f"game_{name}": (written[name], kinds) for name, kinds in GAME_FUNCTIONS.items()}
    if derivation:
        entries["derive"] = in_scratch if genre.derives_in_scratch else alone, (voidptr, voidptr)
    return entries
