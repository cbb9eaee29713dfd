"""How many moves a level takes to win, and so how many to give it."""

from dataclasses import dataclass, field

import numpy as np

from ashdeck.core.findings import Figure, Findings, Marker, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.outcomes import Result
from ashdeck.core.such_games import Between, SuchGame
from ashdeck.core.wording import counted, percent
from ashdeck.labs.declaring import Sample, lab_study
from ashdeck.labs.match3.reading import GOAL_TRACER, lengthened_notes, with_moves
from ashdeck.labs.showing import FULL_DETAIL, WIN_RATE, rate_figure
from ashdeck.machine.driver import LOSS, WIN
from ashdeck.stats.rates import Rate, interval_text, wilson

_LEAST_MOVES, _TIMES_AS_MANY = 100, 3
_WANTED = 10, 25, 40, 50, 60, 70, 80, 90, 95
_CHARTED_SHARE = 0.995


@dataclass(frozen=True)
class MovesNeeded:
    bot: str
    games: int
    move_count: int
    wins: tuple[int, ...] = field(repr=False)
    """The games won on move 1, on move 2, and so on to the most that were allowed."""
    deadlocked: int
    notes: tuple[str, ...]

    def won_within(self, moves: int) -> Rate:
        return wilson(sum(self.wins[:moves]), self.games)

    def moves_for(self, percentage: int) -> int | None:
        """The fewest moves within which so many games in 100 were won."""
        enough = np.flatnonzero(100 * np.cumsum(self.wins) >= percentage * self.games)
        return int(enough[0]) + 1 if len(enough) else None

    def to_frame(self) -> DataFrame:
        """One row for each number of moves, with the win rate that it would give."""
        rates = map(self.won_within, range(1, len(self.wins) + 1))
        return DataFrame(
            [(n + 1, self.wins[n], r.rate, r.low, r.high) for n, r in enumerate(rates)],
            columns=["moves", "wins", "rate", "low", "high"],
        )

    def findings(self) -> Findings:
        half, most, now = self.moves_for(50), self.moves_for(90), self.won_within(self.move_count)
        allowed = counted(len(self.wins), "move")
        if half is None:
            lead = f"Even with {allowed}, {percent(sum(self.wins) / self.games)} of games are won"
        else:
            rest = f"nine in ten within {most}" if most else f"not nine in ten within {allowed}"
            joint = "and" if most else "but"
            lead = f"Half of the games are won within {counted(half, 'move')}, {joint} {rest}"
        rows = [(share, moves) for share in _WANTED if (moves := self.moves_for(share))]
        notes = self.notes
        if self.deadlocked:
            share = percent(self.deadlocked / self.games)
            notes += (f"{share} of games deadlock first, which no number of moves would save.",)
        return Findings(
            sentence=(
                f"{lead}. With this level's {counted(self.move_count, 'move')}, the win rate is "
                f"{percent(now.rate)}."
            ),
            figures=(
                Figure("Moves for half to win", str(half or f"over {len(self.wins)}")),
                Figure("Moves for nine in ten", str(most or f"over {len(self.wins)}")),
                rate_figure(f"Won in {counted(self.move_count, 'move')}", now, FULL_DETAIL),
            ),
            plots=self._plots(),
            table=DataFrame(
                [
                    (f"{share}%", moves, percent(rate.rate), interval_text(rate))
                    for share, moves in rows
                    for rate in [self.won_within(moves)]
                ],
                columns=["For a win rate of", "Give moves", "Which wins", "95% interval"],
            ),
            table_games=tuple(self._game(moves, row) for row, (_, moves) in enumerate(rows)),
            notes=notes,
            method=(
                f"The {self.bot} bot played {counted(self.games, 'game')} with {allowed} allowed, "
                "each until its goals were met. A game with no goals has its target score as one. "
                "Rates have Wilson intervals."
            ),
            games=self.games,
        )

    def _plots(self) -> tuple[Plot, ...]:
        frame = self.to_frame()
        is_tail = frame["wins"].cumsum() - frame["wins"] >= _CHARTED_SHARE * sum(self.wins)
        frame = frame[~is_tail | (frame["moves"] <= self.move_count)]
        curve = frame.rename(columns={"moves": "x", "rate": "y"})[["x", "y", "low", "high"]]
        bars = DataFrame({"x": frame["moves"], "y": frame["wins"] / self.games})
        now = (Marker("x", self.move_count, "this level"),)
        games = tuple(self._game(n + 1, n) for n in range(len(frame)) if self.wins[n])
        return (
            Plot(
                "line", "Win rate by the moves given", curve,
                x=Scale("Moves"), y=WIN_RATE, markers=now,
            ),
            Plot(
                "bar", "The move that wins", bars,
                x=Scale("Move"), y=Scale("Share of games", "percent"), markers=now, games=games,
            ),
        )  # fmt: skip

    def _game(self, moves: int, row: int) -> SuchGame:
        wanted, vary = Between("moves", moves, moves, Result.WIN), with_moves(len(self.wins))
        return SuchGame(f"Won on move {moves}", wanted, self.games, row=row, vary=vary)


@lab_study("moves-needed", "Moves needed", "How many moves does it take to win?")
def moves_needed(game: Game, sample: Sample) -> MovesNeeded:
    """Play with many more moves than the level gives, and note the move that wins."""
    moves = game.stored("moveCount")
    longer = with_moves(max(_TIMES_AS_MANY * moves, _LEAST_MOVES))(game)
    allowed = longer.stored("moveCount")
    sample, [ends] = GOAL_TRACER.trace([longer], sample, [allowed])
    wins = np.bincount(ends["move"][ends["result"] == WIN], minlength=allowed + 1)
    return MovesNeeded(
        bot=game.bot,
        games=sample.seeds.count,
        move_count=moves,
        wins=tuple(wins[1:].tolist()),
        deadlocked=int(np.count_nonzero(ends["result"] == LOSS)),
        notes=sample.notes + lengthened_notes(game),
    )
