"""What moving first is worth: the same seeds, with and without an opening move for the enemy."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from ashdeck.core.findings import Figure, Findings, Marker, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.info import SKILL_LEVELS
from ashdeck.core.outcomes import Outcomes
from ashdeck.core.such_games import Differs, SuchGame
from ashdeck.core.wording import percent, points
from ashdeck.engine.tallies import PairedCounts, Summed
from ashdeck.labs.declaring import Sample, lab_study
from ashdeck.labs.showing import plotted, rate_figure
from ashdeck.stats.differences import Difference
from ashdeck.stats.rates import Rate, wilson
from ashdeck.studies.tuning.simulation import paired_evidence


@dataclass(frozen=True)
class Advantage:
    """One bot's games, moving first and moving second."""

    bot: str
    first: Rate
    second: Rate
    gain: Difference
    """The win rate moving first, minus that moving second."""
    hp_gain: float
    """The mean HP left moving first, minus that moving second."""


@dataclass(frozen=True)
class FirstMove:
    bot: str
    advantages: tuple[Advantage, ...]
    """One for each skill level, and for the game's bot if it is another."""

    @property
    def tuned(self) -> Advantage:
        """That of the game's own bot."""
        return next(found for found in self.advantages if found.bot == self.bot)

    def to_frame(self) -> DataFrame:
        """One row a bot."""
        rows = [
            (
                a.bot,
                a.first.rate,
                a.second.rate,
                a.gain.estimate,
                a.gain.low,
                a.gain.high,
                a.hp_gain,
            )
            for a in self.advantages
        ]
        return DataFrame(rows, columns=["bot", "first", "second", "gain", "low", "high", "hp_gain"])

    def findings(self) -> Findings:
        tuned, gain = self.tuned, self.tuned.gain
        effect = f"changes the {self.bot} bot's win rate by {points(gain.estimate)} points"
        if gain.low <= 0 <= gain.high:
            effect = f"makes no measurable difference to the {self.bot} bot's win rate"
        hp = f"{abs(tuned.hp_gain):,.1f} {'more' if tuned.hp_gain >= 0 else 'less'} HP"
        table = [
            (a.bot, percent(a.first.rate), percent(a.second.rate), _gain(a), round(a.hp_gain, 1))
            for a in self.advantages
        ]
        headings = ["Bot", "Moving first", "Moving second", "Gain in points", "Gain in HP left"]
        return Findings(
            sentence=f"Moving first {effect}, and leaves it {hp} on average.",
            figures=(
                rate_figure("Win rate moving first", tuned.first, "{interval}, {games} games"),
                rate_figure("Moving second", tuned.second, "{interval}, {games} games"),
                Figure(
                    "The first move is worth",
                    f"{points(gain.estimate)} points",
                    f"{points(gain.low)} to {points(gain.high)}",
                ),
            ),
            plots=(
                Plot(
                    "interval",
                    "What moving first is worth",
                    plotted(self.to_frame(), y="bot", x="gain", low="low", high="high"),
                    x=Scale("Gain in win rate, in points", "points"),
                    y=Scale("Bot", "text"),
                    markers=(Marker("x", 0, "no gain"),),
                    games=self._games(),
                ),
            ),
            table=DataFrame(table, columns=headings),
            table_games=self._games(),
            method="Each bot plays the same seeds with enemyFirst at 0 and at 1. At 1, the enemy "
            "gets one extra move before the player's first turn of every fight. Intervals are 95%: "
            "Wilson's for a rate, and Tango's for the paired gain.",
            games=sum(2 * found.first.games for found in self.advantages),
        )

    def _games(self) -> tuple[SuchGame, ...]:
        return tuple(
            SuchGame(
                f"{found.bot}: moving second (A) and first (B)",
                Differs(rises=found.gain.estimate >= 0),
                found.first.games,
                row=row,
                vary=partial(_moving, bot=found.bot, is_first=True),
                against=partial(_moving, bot=found.bot, is_first=False),
            )
            for row, found in enumerate(self.advantages)
        )


def _moving(game: Game, bot: str, is_first: bool) -> Game:
    return game.with_values(enemyFirst=int(not is_first)).with_bot(bot)


@dataclass(frozen=True)
class _Pairs(Summed):
    wins: PairedCounts
    hp_gain: int

    @classmethod
    def of(cls, second: Outcomes, first: Outcomes) -> "_Pairs":
        gains = first.metrics["playerHp"] - second.metrics["playerHp"]
        return cls(PairedCounts.of(second, first), int(np.sum(gains)))


@lab_study("first-move", "The first move", "What is moving first worth?", runs=2)
def first_move(game: Game, sample: Sample) -> FirstMove:
    """Play the same seeds both ways, with each skill level and the game's own bot."""
    bots = list(dict.fromkeys([*SKILL_LEVELS, game.bot]))
    orders = [(_moving(game, bot, False), _moving(game, bot, True)) for bot in bots]
    pairs = sample.tally(_Pairs, orders)
    return FirstMove(game.bot, tuple(map(_advantage, bots, pairs)))


def _advantage(bot: str, pairs: _Pairs) -> Advantage:
    wins = pairs.wins
    return Advantage(
        bot=bot,
        first=wilson(wins.both + wins.b_only, wins.games),
        second=wilson(wins.both + wins.a_only, wins.games),
        gain=paired_evidence(wins).difference(0.95),
        hp_gain=pairs.hp_gain / wins.games,
    )


def _gain(found: Advantage) -> str:
    return f"{points(found.gain.estimate)} ({points(found.gain.low)} to {points(found.gain.high)})"
