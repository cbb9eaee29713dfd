"""The batch loop and a genre's own functions, as a browser calls them."""

import inspect
from typing import Any

import numpy as np
from numba import carray, from_dtype
from numba.types import int64, voidptr

from ashdeck.engine.seeds import hash_seeds
from ashdeck.exports.wasm.compiling import GAME_FUNCTIONS, Entries
from ashdeck.machine.batch_loop import LOOP_ARGUMENTS, batch_loop
from ashdeck.machine.buffers import dtype_of
from ashdeck.machine.callbacks import plain_functions


def batch_entries() -> Entries:
    return {
        "loop": (inspect.unwrap(batch_loop), LOOP_ARGUMENTS),
        "seeds": (_seeds, (int64, int64, int64, voidptr)),
    }


def _seeds(stream: int, start: int, count: int, seeds: Any) -> int:
    hash_seeds(stream, start, carray(seeds, count, np.int64))
    return 0


def genre_entries(genre: Any) -> Entries:
    """A record is passed as its address, so a function that takes some needs no wrapper."""
    of_state, of_values, _ = map(from_dtype, genre.dtypes)
    written = plain_functions(genre.kernel, genre.dtypes, genre.hidden_piles)
    entries = {f"game_{name}": (written[name], kinds) for name, kinds in GAME_FUNCTIONS.items()}
    if genre.derivation:
        kinds = (of_values, of_state) if genre.derives_in_scratch else (of_values,)
        entries["derive"] = inspect.unwrap(genre.derivation), kinds
    for name, (function, scratch) in genre.extras.items():
        records = of_state, of_values, *(from_dtype(dtype_of(layout)) for layout in scratch)
        numbers = (int64,) * (len(inspect.signature(function).parameters) - len(records))
        entries[f"extra_{name}"] = inspect.unwrap(function), records + numbers
    return entries
