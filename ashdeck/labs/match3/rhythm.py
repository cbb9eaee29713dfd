"""One game, move by move: its bursts and its lulls."""

from dataclasses import dataclass, field
from itertools import groupby
from typing import cast

from ashdeck.core.findings import Figure, Findings, Marker, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.outcomes import MAX_SEED, Result
from ashdeck.core.params import Param
from ashdeck.core.such_games import AnyGame, SuchGame
from ashdeck.core.wording import counted
from ashdeck.engine.seeds import Seeds
from ashdeck.labs.declaring import Sample, lab_study
from ashdeck.labs.showing import plotted
from ashdeck.machine.match import KernelMatch

_HEADINGS = {
    "move": "Move",
    "action": "Action",
    "open_swaps": "Swaps on offer",
    "clears": "Clears",
    "cells": "Gems",
    "points": "Points",
    "score": "Score",
    "reshuffled": "Reshuffled after",
}


@dataclass(frozen=True)
class Beat:
    """One move. `open_swaps` is counted before it, and `score` after."""

    move: int
    action: str
    open_swaps: int
    clears: int
    cells: int
    points: int
    score: int
    reshuffled: bool


@dataclass(frozen=True)
class Rhythm:
    bot: str
    seed: int
    target_score: int
    deadlocked: bool
    beats: tuple[Beat, ...] = field(repr=False)
    met_goals: bool | None = None
    """None in a game without goals."""

    @property
    def longest_lull(self) -> int:
        """The most moves in a row with no cascade."""
        runs = groupby(self.beats, lambda beat: beat.clears < 2)
        return max((len(list(run)) for is_quiet, run in runs if is_quiet), default=0)

    @property
    def target_move(self) -> int | None:
        """The move that reached the target."""
        return next((beat.move for beat in self.beats if beat.score >= self.target_score), None)

    def to_frame(self) -> DataFrame:
        """One row a move."""
        return DataFrame(map(vars, self.beats))

    def findings(self) -> Findings:
        frame, last = self.to_frame(), self.beats[-1]
        best = max(self.beats, key=lambda beat: beat.points)
        cascading = sum(beat.clears > 1 for beat in self.beats)
        outcome = (
            f"missed the target by {self.target_score - last.score:,}"
            if self.target_move is None
            else f"reached the target on move {self.target_move}"
        )
        if self.met_goals is not None:
            outcome = f"{'met' if self.met_goals else 'missed'} the goals"
        ending = " Then the board deadlocked." if self.deadlocked else ""
        target = f"target {self.target_score:,}" if self.target_score else ""
        return Findings(
            sentence=(
                f"On seed {self.seed}, the {self.bot} bot scored {last.score:,} in "
                f"{counted(last.move, 'move')} and {outcome}.{ending} The longest stretch with no "
                f"cascade was {counted(self.longest_lull, 'move')}."
            ),
            figures=(
                Figure("Score", f"{last.score:,}", target),
                Figure("Moves that cascaded", f"{cascading:,}", f"of {last.move:,}"),
                Figure(
                    "Best move",
                    counted(best.points, "point"),
                    f"move {best.move}, {counted(best.clears, 'clear')}",
                ),
            ),
            plots=self._plots(frame),
            table_games=self._games(),
            table=frame.assign(reshuffled=frame["reshuffled"].map({True: "yes", False: ""})).rename(
                columns=_HEADINGS
            ),
            notes=("This is one game. The cascades study shows what is usual.",),
            method=(
                "The game was stepped through with the same kernel and bot as every sample. "
                "A move cascades when falling gems make at least one more clear."
            ),
            games=1,
        )

    def _games(self) -> tuple[SuchGame, ...]:
        seed = Seeds.between(self.seed, self.seed)
        return tuple(
            SuchGame(f"Move {beat.move}", AnyGame(), seed, row=row, step=beat.move)
            for row, beat in enumerate(self.beats)
        )

    def _plots(self, frame: DataFrame) -> tuple[Plot, ...]:
        kinds = frame["clears"].map(lambda clears: "Cascade" if clears > 1 else "No cascade")
        # Sorted, so that each kind keeps its colour from seed to seed.
        bursts = plotted(frame, x="move", y="points").assign(series=kinds)
        bursts = bursts.sort_values("series", ascending=False, kind="stable")
        move = Scale("Move")
        target = (Marker("y", self.target_score, "target"),) if self.target_score else ()
        scores = plotted(frame, x="move", y="score")
        choices = plotted(frame, x="move", y="open_swaps")
        return (
            Plot(
                "bar",
                "Points, move by move",
                bursts,
                x=move,
                y=Scale("Points"),
                games=self._games(),
            ),
            Plot("step", "Score so far", scores, x=move, y=Scale("Score"), markers=target),
            Plot("bar", "Swaps on offer before each move", choices, x=move, y=Scale("Swaps")),
        )


def seed_option(game: Game) -> Param:
    return Param("seed", "Seed", 1, MAX_SEED, default=game.spec.seed, help="The game to follow.")


@lab_study(
    "rhythm",
    "Rhythm",
    "Where are the bursts and the lulls of one game?",
    lambda game: (seed_option(game),),
    samples=False,
)
def rhythm(game: Game, sample: Sample, seed: int) -> Rhythm:
    """Follow the one game of `seed`."""
    match = cast(KernelMatch, game.start(seed))
    state, beats = match.buffer, list[Beat]()
    while not match.result:
        sample.runner.report(len(beats), game.stored("moveCount"))
        before, action = match.state(), match.bot_action()
        match.step(action)
        beats.append(
            Beat(
                move=int(state.move),
                action=action,
                open_swaps=before["openSwaps"],
                clears=int(state.last_chain),
                cells=int(state.last_cells),
                points=int(state.last_points),
                score=int(state.score),
                reshuffled=int(state.reshuffles) > before["reshuffles"],
            )
        )
    met_goals = match.result == Result.WIN if game.spec.rows("goals") else None
    deadlocked = len(beats) < game.stored("moveCount") and not met_goals
    return Rhythm(game.bot, seed, game.stored("targetScore"), deadlocked, tuple(beats), met_goals)
