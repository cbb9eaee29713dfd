"""What the latest wave left in the state of either kernel."""

from typing import Any

import numpy as np


def is_full(state: Any) -> bool:
    return hasattr(state, "fell")


def fates(state: Any, values: Any) -> tuple[list[int], list[int]]:
    """By kind of enemy: how many were killed, and how many leaked."""
    kinds = int(values.enemies_rows)
    if is_full(state):
        return state.kind_kills[:kinds].tolist(), state.kind_leaks[:kinds].tolist()
    kind, is_dead = state.enemy_kind[: state.wave_size], state.enemy_hp[: state.wave_size] == 0
    killed, leaked = (np.bincount(kind[chosen], minlength=kinds) for chosen in (is_dead, ~is_dead))
    return killed.tolist(), leaked.tolist()


def fallen(state: Any, values: Any) -> list[tuple[int, int]]:
    """Places on the track, with the kills there."""
    if is_full(state):
        return fallen_in_bins(state, values)
    return [(int(state.enemy_fell[n]), 1) for n in range(state.wave_size) if not state.enemy_hp[n]]


def fallen_in_bins(state: Any, values: Any) -> list[tuple[int, int]]:
    """The full kernel knows no more of a place than its bin, so each is a bin's middle."""
    found = []
    for index in state.fell.nonzero()[0]:
        path = (values.path_bin[: values.path_count] <= index).sum() - 1
        along = (index - values.path_bin[path]) * values.bin_size + values.bin_size // 2
        place = min(values.path_from[path] + along, values.path_to[path])
        found.append((int(place), int(state.fell[index])))
    return found
