"""Deadlocks and the spread of scores, with and without the pity reshuffle."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ashdeck.core.findings import Figure, Findings, Marker, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.such_games import Between, Differs, Extreme, SuchGame, Vary, Wanted, with_values
from ashdeck.core.wording import counted, percent, points
from ashdeck.labs.declaring import Sample, lab_study
from ashdeck.labs.match3.reading import move_tracer
from ashdeck.labs.showing import FULL_DETAIL, rate_figure, round_width
from ashdeck.labs.tracing import Spread
from ashdeck.machine.buffers import Array
from ashdeck.machine.driver import WIN
from ashdeck.stats.differences import Difference, paired_difference
from ashdeck.stats.rates import Rate, wilson

_BINS = 30


@dataclass(frozen=True)
class PitySetting:
    """The same seeds, played with pity or without."""

    name: str
    deadlocked: Rate
    """Games that a dead board ended early."""
    met_dead_board: Rate
    stranded: Rate
    """Games whose moves ran out while they waited for a reshuffle."""
    won: Rate
    score: Spread
    histogram: tuple[int, ...] = field(repr=False)
    """Games by score, in bins of `Pity.bin_width` from 0."""


@dataclass(frozen=True)
class Pity:
    bot: str
    pity_after: int
    target_score: int
    without: PitySetting
    with_pity: PitySetting
    gain: Difference
    """The win rate with pity minus the win rate without, paired by seed."""
    bin_width: int
    notes: tuple[str, ...]

    def to_frame(self) -> DataFrame:
        """One row without pity, and one with."""
        return DataFrame(
            {"setting": setting.name, "games": setting.won.games}
            | {
                name: getattr(setting, name).rate
                for name in ("deadlocked", "met_dead_board", "stranded", "won")
            }
            | {f"score_{name}": value for name, value in vars(setting.score).items()}
            for setting in (self.without, self.with_pity)
        )

    def findings(self) -> Findings:
        off, on, gain = self.without, self.with_pity, self.gain
        games = off.won.games
        delay = f"after {counted(self.pity_after, 'wasted move')}" if self.pity_after else "at once"
        columns = {setting.name: _column(setting) for setting in (off, on)}
        notes = (
            *self.notes,
            f"Eight scores in ten lie from {off.score.low:,} to {off.score.high:,} without pity, "
            f"and from {on.score.low:,} to {on.score.high:,} with it.",
        )
        if on.stranded.wins:
            notes += (
                f"With pity, {percent(on.stranded.rate)} of games still run out of moves while "
                "they wait for the reshuffle. A lower pityAfter shortens that wait.",
            )
        return Findings(
            sentence=(
                f"Without pity, {percent(off.deadlocked.rate)} of games end early on a board with "
                f"no swap; with a reshuffle {delay}, {percent(on.deadlocked.rate)} do."
            ),
            figures=(
                rate_figure("Deadlocks without pity", off.deadlocked, FULL_DETAIL),
                rate_figure("Deadlocks with pity", on.deadlocked, FULL_DETAIL),
                Figure(
                    "Win rate that pity adds",
                    f"{points(gain.estimate)} points",
                    f"95% interval {points(gain.low)} to {points(gain.high)}",
                ),
            ),
            plots=(self._scores(),),
            table=DataFrame(columns).rename_axis("Measure").reset_index(),
            table_games=self._games(),
            notes=notes,
            method=(
                f"The {self.bot} bot played the same {counted(games, 'seed')} with pity off and "
                "on, whatever the tuned setting. Each pair of games is the same up to its first "
                "dead board. A board that dies on the last move is not counted. Rates have Wilson "
                "intervals, and their difference has Tango's interval for paired games."
            ),
            games=2 * games,
        )

    def _scores(self) -> Plot:
        rows = [
            (place * self.bin_width, games / setting.won.games, setting.name)
            for setting in (self.with_pity, self.without)
            for place, games in enumerate((*setting.histogram, 0))
        ]
        data = DataFrame(rows, columns=["x", "y", "series"])
        # A target far beyond every score would squeeze them against the axis.
        shows_target = 0 < self.target_score <= 2 * data["x"].max()
        return Plot(
            "step",
            "Scores with and without pity",
            data,
            x=Scale("Score"),
            y=Scale("Share of games", "percent"),
            markers=(Marker("x", self.target_score, "target"),) if shows_target else (),
            games=self._bins(),
        )

    def _bins(self) -> tuple[SuchGame, ...]:
        bins = [
            (setting, place * self.bin_width, games)
            for setting in (self.with_pity, self.without)
            for place, games in enumerate((*setting.histogram, 0))
        ]
        return tuple(
            self._game(setting, f"{low:,} to {high:,}", Between("score", low, high), row)
            for row, (setting, low, games) in enumerate(bins)
            for high in [low + self.bin_width - 1]
            if games
        )

    def _games(self) -> tuple[SuchGame, ...]:
        """The table's rows about dead boards and wins lead to one seed played both ways."""
        sides: dict[str, Any] = {"vary": _with_pity(True), "against": _with_pity(False)}
        label, games = "Without pity (A) and with it (B)", self.without.won.games
        both = [SuchGame(label, Differs(rises=True), games, row=row, **sides) for row in range(4)]
        rows = list(_column(self.without))
        return (
            *both,
            *(
                self._game(
                    setting, name.lower(), wanted, rows.index(name) if name in rows else None
                )
                for setting in (self.without, self.with_pity)
                for score in [setting.score]
                for name, wanted in {
                    "Lowest score": Extreme("score", is_greatest=False),
                    "10% score below": Between("score", score.low, score.low),
                    "Median score": Between("score", score.median, score.median),
                    "10% score above": Between("score", score.high, score.high),
                    "Highest score": Extreme("score"),
                }.items()
            ),
        )

    def _game(self, setting: PitySetting, what: str, wanted: Wanted, row: int | None) -> SuchGame:
        vary = _with_pity(setting is self.with_pity)
        return SuchGame(f"{setting.name}: {what}", wanted, setting.won.games, row=row, vary=vary)


def _with_pity(is_on: bool) -> Vary:
    return with_values({"pity": int(is_on)})


@lab_study(
    "pity",
    "Pity",
    "How often does the board deadlock, and what does pity change?",
    default_games=10_000,
    runs=2,
)
def pity(game: Game, sample: Sample) -> Pity:
    """Play the same seeds with the pity rule off and on."""
    moves, target = game.stored("moveCount"), game.stored("targetScore")
    tunings = [game.with_values(pity=setting) for setting in (0, 1)]
    sample, readings = move_tracer(game).trace(tunings, sample, [moves])
    off, on = ({name: read[name][:, 0] for name in read} for read in readings)
    best = int(max(off["score"].max(), on["score"].max()))
    width = round_width(best // _BINS + 1)

    def rate(happened: Array) -> Rate:
        return wilson(int(np.count_nonzero(happened)), sample.seeds.count)

    def setting(name: str, ends: dict[str, Array]) -> PitySetting:
        bins = np.bincount(ends["score"] // width, minlength=best // width + 1)
        return PitySetting(
            name=name,
            deadlocked=rate(ends["deadlocked"]),
            met_dead_board=rate(ends["dead_boards"] > 0),
            stranded=rate(ends["stuck"] > 0),
            won=rate(ends["result"] == WIN),
            score=Spread.of(ends["score"]),
            histogram=tuple(bins.tolist()),
        )

    pairs = (off["result"] == WIN) + 2 * (on["result"] == WIN)
    neither, a_only, b_only, both = np.bincount(pairs, minlength=4).tolist()
    return Pity(
        bot=game.bot,
        pity_after=game.stored("pityAfter"),
        target_score=target,
        without=setting("Without pity", off),
        with_pity=setting("With pity", on),
        gain=paired_difference(both=both, a_only=a_only, b_only=b_only, neither=neither),
        bin_width=width,
        notes=sample.notes,
    )


def _column(setting: PitySetting) -> dict[str, str]:
    score = setting.score
    return {
        "Met a dead board": percent(setting.met_dead_board.rate),
        "Ended early by one": percent(setting.deadlocked.rate),
        "Ran out of moves waiting for pity": percent(setting.stranded.rate),
        "Won": percent(setting.won.rate),
        "Mean score": f"{score.mean:,.0f}",
        "Standard deviation": "–" if score.deviation is None else f"{score.deviation:,.0f}",
        "Lowest score": f"{score.least:,}",
        "10% score below": f"{score.low:,}",
        "Median score": f"{score.median:,}",
        "10% score above": f"{score.high:,}",
    }
