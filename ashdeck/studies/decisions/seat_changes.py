"""In a game of several seats: what a change does to each seat's wins, and to the draws."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ashdeck.core.frames import DataFrame
from ashdeck.core.outcomes import Outcomes, Result
from ashdeck.core.wording import percent, points
from ashdeck.engine.tallies import PairedCounts
from ashdeck.stats.differences import Difference
from ashdeck.stats.evidence import Paired


def ending_pairs(a: Outcomes, b: Outcomes, seats: int) -> tuple[PairedCounts, ...]:
    """For each seat's wins, and last for draws: on which seeds A and B had that ending."""
    return tuple(map(PairedCounts.of, _endings(a, seats), _endings(b, seats)))


def _endings(played: Outcomes, seats: int) -> list[Outcomes]:
    """The games once for each ending, with that ending as the win."""
    assert played.winners is not None
    met = [played.winners >> seat & 1 for seat in range(seats)]
    met.append(played.results == Result.DRAW.value)
    results = (np.where(is_met, Result.WIN.value, Result.LOSS.value) for is_met in met)
    return [replace(played, results=np.where(played.finished, r, played.results)) for r in results]


@dataclass(frozen=True)
class SeatChange:
    """The share of games that one seat wins, or that are drawn, in A and in B."""

    seat: int | None
    """From 1. None for draws."""
    a: float
    b: float
    difference: Difference

    @property
    def is_real(self) -> bool:
        return not self.difference.low <= 0 <= self.difference.high

    def to_document(self) -> dict[str, Any]:
        gap, shares = self.difference, {"seat": self.seat, "a": self.a, "b": self.b}
        return shares | {"difference": gap.estimate, "low": gap.low, "high": gap.high}


def seat_changes(endings: Sequence[PairedCounts], confidence: float) -> tuple[SeatChange, ...]:
    seats = [*range(1, len(endings)), None]
    return tuple(
        SeatChange(
            seat,
            (n.both + n.a_only) / n.games,
            (n.both + n.b_only) / n.games,
            Paired(both=n.both, a_only=n.a_only, b_only=n.b_only, neither=n.neither).difference(
                confidence
            ),
        )
        for seat, n in zip(seats, endings, strict=False)
    )


def other_endings_sentence(changes: Sequence[SeatChange]) -> str:
    """What the first seat's win rate hides: losses that became draws, or the other way."""
    if not changes or not (draws := changes[-1]).is_real:
        return ""
    verb = "rise" if draws.b > draws.a else "fall"
    return f" Draws {verb} from {percent(draws.a)} to {percent(draws.b)}."


def seat_changes_table(changes: Sequence[SeatChange]) -> DataFrame:
    headings = ["Ending", "In A", "In B", "B minus A (points)", "Interval", "Reading"]
    return DataFrame(map(_row, changes), columns=headings)


def _row(change: SeatChange) -> list[str]:
    gap = change.difference
    side = "Higher in B" if gap.estimate > 0 else "Lower in B"
    return [
        f"Seat {change.seat} wins" if change.seat else "Drawn",
        percent(change.a),
        percent(change.b),
        points(gap.estimate),
        f"{points(gap.low)} to {points(gap.high)}",
        side if change.is_real else "May be luck" if gap.estimate else "No change seen",
    ]
