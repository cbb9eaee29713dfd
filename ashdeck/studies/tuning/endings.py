"""A sample's games by how they ended, and by seat."""

from collections.abc import Sequence
from dataclasses import dataclass

from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.info import GameInfo
from ashdeck.core.outcomes import Result
from ashdeck.core.seats import seat_name
from ashdeck.engine.tallies import Counts, Endings, Summary
from ashdeck.stats.means import Mean
from ashdeck.stats.rates import Rate, rate_text, wilson
from ashdeck.studies.mean_scores import mean_of, mean_with_range
from ashdeck.studies.measure_names import capitalised, mean_name, seat_scores


@dataclass(frozen=True)
class Ending:
    """One way to end, and its share of all the games played with Wilson's interval."""

    result: Result | None
    """None for a name that no game met."""
    name: str | None
    label: str
    games: int
    share: float
    low: float
    high: float


@dataclass(frozen=True)
class Seat:
    seat: int
    """From 1."""
    name: str | None
    """Its row of the table `players`, if the game has one."""
    win_rate: Rate | None
    """None in a game with only a score. Seats can win together, so the rates may pass 100%."""
    score: Mean | None
    """None unless each seat has a score of its own."""

    def __str__(self) -> str:
        return f"{self.seat} ({self.name})" if self.name else str(self.seat)


def endings_of(
    info: GameInfo, counts: Counts, endings: Endings, confidence: float
) -> tuple[Ending, ...]:
    """Each way that the game can end, or did: by result, and within that by name."""
    rows: list[tuple[Result | None, str | None, str, int]] = []
    for result, games in counts.by_result().items():
        named = {name: endings.named[result, i] for i, name in enumerate(info.ending_names, 1)}
        rows += [(result, name, info.ending(result, name), n) for name, n in named.items() if n]
        unnamed = games - sum(named.values())
        if unnamed or (not games and result in info.endings):
            label = info.ending(result, "other" if unnamed < games else None)
            rows.append((result, None, label, unnamed))
    met = {name for _, name, _, _ in rows}
    rows += [
        (None, name, f"Never met ({name})", 0) for name in info.ending_names if name not in met
    ]
    played = counts.games + counts.errors
    rates = (wilson(games, played, confidence=confidence) for *_, games in rows)
    return tuple(Ending(*row, r.rate, r.low, r.high) for row, r in zip(rows, rates, strict=True))


def seats_of(game: Game, summary: Summary, confidence: float) -> tuple[Seat, ...]:
    """Empty for a game of one seat."""
    info, scores, seats = game.info, seat_scores(game.info), []
    names = [str(seat_name(game.spec, int(game.stored(path)))) for path in info.seat_params]
    for index in range(info.seats if info.seats > 1 else 0):
        wins = sum(games for bits, games in summary.endings.winners.items() if bits >> index & 1)
        rate = wilson(wins, summary.counts.games, confidence=confidence)
        found = summary.metrics.get(scores[index]) if scores else None
        score = mean_of(found, scores[index], confidence) if found and found.count else None
        name = names[index] if names else None
        seats.append(Seat(index + 1, name, None if info.has_only_score else rate, score))
    return tuple(seats)


def seats_table(info: GameInfo, seats: Sequence[Seat]) -> "DataFrame | None":
    """As a designer reads it. None if there is nothing to tell the seats apart by."""
    rows = []
    for seat in seats:
        row = {"Win rate": rate_text(seat.win_rate)} if seat.win_rate else {}
        if seat.score and info.score:
            row[capitalised(mean_name(info, info.score))] = mean_with_range(seat.score)
        rows += [{"Seat": str(seat)} | row] if row else []
    return DataFrame(rows) if rows else None
