"""Match-3 beside the released commit: its presets, and real levels against its base game."""

from collections.abc import Iterator

from benchmarks.against import RELEASED, against_base_game, presets_against
from benchmarks.measures import Row

_MOST_SLOWER, _MOST_FOR_A_LEVEL = 1.25, 8


def boards() -> Iterator[Row]:
    yield from presets_against(RELEASED, "match3", ("base", "harsh", "cascades"), _MOST_SLOWER)
    yield from against_base_game(RELEASED, "match3", ("jelly", "orchard"), _MOST_FOR_A_LEVEL)
