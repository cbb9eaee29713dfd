"""The seeds behind the rows of Compare's tables, each of which opens A and B in Replay."""

from collections.abc import Sequence
from typing import Any

from ashdeck.core.game import Game
from ashdeck.core.such_games import Differs, Extreme, SuchGame
from ashdeck.studies.decisions.contrasts import MetricChange
from ashdeck.studies.decisions.seat_changes import SeatChange


def of_metrics(changes: Sequence[MetricChange], a: Game, b: Game, games: int) -> list[SuchGame]:
    found = []
    for row, change in enumerate(changes):
        gap = change.difference
        kinds = {
            "a seed that differs": Differs(change.name, gap.estimate > 0 if gap.estimate else None),
            "its largest rise": Extreme(change.name),
            "its largest fall": Extreme(change.name, is_greatest=False),
        }
        found += [
            SuchGame(f"{change.label}: {what}", wanted, games, row=row, **_sides(a, b))
            for what, wanted in list(kinds.items())[: 1 if gap.low == gap.high == 0 else None]
        ]
    return found


def of_seats(changes: Sequence[SeatChange], a: Game, b: Game, games: int) -> list[SuchGame]:
    return [
        SuchGame(
            f"Seat {change.seat}'s wins" if change.seat else "Draws",
            Differs(rises=change.b >= change.a, seat=change.seat or 0),
            games,
            row=row,
            **_sides(a, b),
        )
        for row, change in enumerate(changes)
    ]


def _sides(a: Game, b: Game) -> dict[str, Any]:
    return {"vary": lambda _: b, "against": lambda _: a}
