"""What a few more moves are worth to a player who has just lost."""

from dataclasses import dataclass, field

import numpy as np

from ashdeck.core.errors import InputError
from ashdeck.core.findings import Figure, Findings, Marker, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.outcomes import Result
from ashdeck.core.params import Param
from ashdeck.core.such_games import Between, SuchGame
from ashdeck.core.wording import counted, percent, points
from ashdeck.genres.match3.info import MAX_MOVES
from ashdeck.labs.declaring import Sample, lab_study
from ashdeck.labs.match3.near_misses import all_won
from ashdeck.labs.match3.reading import GOAL_TRACER, lengthened_notes, percent_left, with_moves
from ashdeck.labs.showing import FULL_DETAIL, rate_figure, rates_plot
from ashdeck.machine.driver import WIN
from ashdeck.stats.rates import Rate, interval_text, wilson

EXTRA = Param(
    "extra", "More moves", 1, 100, slider=(1, 15), unit="moves", default=5,
    help="How many a player gets after losing.",
)  # fmt: skip
_LEAST_CHARTED = 10
_BANDS = (1, 5), (6, 10), (11, 25), (26, 50), (51, 100)
_SAVED = Scale("Lost games that are then won", "percent", (0, 1))


@dataclass(frozen=True)
class Band:
    """The lost games with `low` to `high` percent left of their furthest goal."""

    low: int
    high: int
    saved: Rate


@dataclass(frozen=True)
class ExtraMoves:
    bot: str
    move_count: int
    extra: int
    won: Rate
    """Within the level's own moves."""
    late_wins: tuple[int, ...] = field(repr=False)
    """The games won on the first extra move, on the second, and so on."""
    bands: tuple[Band, ...]
    notes: tuple[str, ...]

    def saved(self, extra: int) -> Rate:
        """The share of lost games that so many more moves win."""
        return wilson(sum(self.late_wins[:extra]), self.won.games - self.won.wins)

    def to_frame(self) -> DataFrame:
        """One row for each number of extra moves, unless no game was lost."""
        won, rows = self.won, []
        for extra in range(1, len(self.late_wins) + 1) if won.wins < won.games else ():
            saved = self.saved(extra)
            rate = (won.wins + saved.wins) / won.games
            rows.append((extra, saved.rate, saved.low, saved.high, rate))
        return DataFrame(rows, columns=["extra", "saved", "low", "high", "win_rate"])

    def findings(self) -> Findings:
        won, more = self.won, counted(self.extra, "more move")
        if won.wins == won.games:
            return all_won(self.bot, won.games, "more moves add nothing", self.notes)
        saved, frame = self.saved(self.extra), self.to_frame()
        after, gain = wilson(won.wins + saved.wins, won.games), wilson(saved.wins, won.games)
        curve = frame.rename(columns={"extra": "x", "saved": "y"})[["x", "y", "low", "high"]]
        offer = Marker("x", self.extra, more)
        bands = [
            (f"{b.low}–{b.high}% left ({counted(b.saved.games, 'game')})", b.saved)
            for b in self.bands
        ]
        return Findings(
            sentence=(
                f"With {more}, {percent(saved.rate)} of lost games are won, which takes the win "
                f"rate from {percent(won.rate)} to {percent(after.rate)}."
            ),
            figures=(
                rate_figure("Lost games saved", saved, FULL_DETAIL),
                Figure(
                    "Win rate that they add",
                    f"{points(gain.rate)} points",
                    f"95% interval {points(gain.low)} to {points(gain.high)}",
                ),
                rate_figure(f"Win rate with {more}", after, FULL_DETAIL),
            ),
            plots=(
                Plot(
                    "line",
                    "What more moves save",
                    curve,
                    x=Scale("More moves"),
                    y=_SAVED,
                    markers=(offer,),
                ),
                rates_plot(
                    "bar", f"Saved by {more}, by what was left of the furthest goal", bands, _SAVED
                ),
            ),
            table=DataFrame(
                [
                    (extra, percent(rate.rate), interval_text(rate), percent(total))
                    for extra, total in zip(frame["extra"], frame["win_rate"], strict=True)
                    for rate in [self.saved(extra)]
                ],
                columns=["More moves", "Lost games saved", "95% interval", "Win rate"],
            ),
            table_games=tuple(self._game(row) for row, wins in enumerate(self.late_wins) if wins),
            notes=self.notes,
            method=(
                f"The {self.bot} bot played {counted(won.games, 'game')}. One that was not won in "
                f"{counted(self.move_count, 'move')} went on from the same board, as it would for "
                "a player who bought more. A deadlocked game stays lost. A game with no goals has "
                "its target score as one. Rates have Wilson intervals."
            ),
            games=won.games,
        )

    def _game(self, row: int) -> SuchGame:
        move, vary = self.move_count + row + 1, with_moves(self.move_count + len(self.late_wins))
        wanted, label = Between("moves", move, move, Result.WIN), f"Won on extra move {row + 1}"
        return SuchGame(label, wanted, self.won.games, row=row, vary=vary, step=self.move_count)


@lab_study("extra-moves", "More moves", "What are five more moves worth?", lambda game: (EXTRA,))
def extra_moves(game: Game, sample: Sample, extra: int) -> ExtraMoves:
    """Let lost games go on, and count those that are then won."""
    moves = game.stored("moveCount")
    if moves + extra > MAX_MOVES:
        raise InputError(
            f"moveCount is {moves:,} and extra is {extra}, which is more than the {MAX_MOVES:,} "
            "moves that a game may have. Lower one of them."
        )
    longer = with_moves(moves + max(2 * extra, _LEAST_CHARTED))(game)
    allowed = longer.stored("moveCount")
    sample, [read] = GOAL_TRACER.trace([longer], sample, [moves, allowed])
    is_lost = read["result"][:, 0] != WIN
    left, needed = percent_left(longer, read)[is_lost, 0], read["move"][is_lost, 1] - moves
    is_won_later = read["result"][is_lost, 1] == WIN
    is_saved = is_won_later & (needed <= extra)
    late_wins = np.bincount(needed[is_won_later], minlength=allowed - moves + 1)
    return ExtraMoves(
        bot=game.bot,
        move_count=moves,
        extra=extra,
        won=wilson(int(np.count_nonzero(~is_lost)), sample.seeds.count),
        late_wins=tuple(late_wins[1:].tolist()),
        bands=tuple(
            Band(low, high, wilson(int(np.count_nonzero(band)), len(band)))
            for low, high in _BANDS
            if len(band := is_saved[(low <= left) & (left <= high)])
        ),
        notes=sample.notes + lengthened_notes(game),
    )
