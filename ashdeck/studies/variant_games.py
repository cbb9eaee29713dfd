"""The games behind a table whose rows are variants, whatever it measures."""

from collections.abc import Iterable

from ashdeck.core.such_games import SuchGame, Vary, variant_game
from ashdeck.studies.measures.measure import Measure


def variant_games(
    rows: Iterable[tuple[str, Vary, float]], measure: Measure, games: int, first_row: int = 0
) -> tuple[SuchGame, ...]:
    """Each row is a label, its variant, and the measure's change, or 0 if that is not known."""
    has_way = measure.is_win_rate or not measure.is_share
    return tuple(
        variant_game(
            label, vary, games, row=row, metric=measure.metric, change=change if has_way else 0
        )
        for row, (label, vary, change) in enumerate(rows, first_row)
    )
