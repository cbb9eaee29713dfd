"""Saving against rerolling against levelling, on the game as tuned."""

import math
from dataclasses import asdict, dataclass, replace

import numpy as np

from ashdeck.core.findings import Findings, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.outcomes import Result
from ashdeck.core.such_games import AnyGame, Between, Ended, SuchGame, with_bot
from ashdeck.core.wording import counted, percent
from ashdeck.genres.autobattler.genre import GENRE
from ashdeck.labs.autobattler.contest import METHOD, STYLES, Contest
from ashdeck.labs.autobattler.drivers import sum_rounds
from ashdeck.labs.declaring import Sample, lab_study
from ashdeck.labs.showing import WIN_RATE, plotted, rate_figure, rates_plot
from ashdeck.replays.occasions import Moves
from ashdeck.stats.rates import Rate
from ashdeck.studies.following import followed

_TRACED_GAMES = 2000
_TRACED_STEPS = 1_000_000


@dataclass(frozen=True)
class RoundSpending:
    """Means at one round's fight, over the games that got that far."""

    style: str
    round: int
    games: int
    gold: float
    power: float
    hp: float


@dataclass(frozen=True)
class Spending:
    rates: dict[str, Rate]
    leader: str | None
    """None if chance could explain the best style's lead."""
    rounds: tuple[RoundSpending, ...]
    games: int
    traced: int
    """The games, of each style's `games`, behind `rounds`."""

    def to_frame(self) -> DataFrame:
        """One row a style and round."""
        return DataFrame([asdict(row) for row in self.rounds])

    def findings(self) -> Findings:
        ranked = sorted(self.rates.items(), key=lambda item: -item[1].rate)
        listed = ", ".join(f"{style.lower()} wins {percent(rate.rate)}" for style, rate in ranked)
        verdict = f"{self.leader} pays best" if self.leader else "No way of spending clearly leads"
        rates = rates_plot("bar", "Win rate by way of spending", ranked, WIN_RATE)
        frame = self.to_frame()
        curves = [
            Plot(
                "line",
                title,
                plotted(frame, x="round", y=column, series="style"),
                x=Scale("Round"),
                y=Scale(f"Mean {column}"),
            )
            for column, title in (("gold", "Gold kept, by round"), ("power", "Power, by round"))
        ]
        sampled = f"The rounds follow the first {self.traced:,} of each style's games."
        table = frame.round(1)
        table.columns = ["Style", "Round", "Games still in", "Gold kept", "Power", "HP after"]
        return Findings(
            sentence=f"{verdict}: of {counted(self.games, 'game')}, {listed}.",
            figures=tuple(rate_figure(style, rate) for style, rate in self.rates.items()),
            plots=(replace(rates, games=self._endings(ranked)), *curves),
            table=table,
            table_games=self._rounds(),
            notes=(
                *([sampled] if self.traced < self.games else []),
                "A round's means leave out the games already lost, which flatters later rounds.",
            ),
            method=METHOD,
            games=len(STYLES) * self.games,
        )

    def _endings(self, ranked: list[tuple[str, Rate]]) -> tuple[SuchGame, ...]:
        return tuple(
            SuchGame(
                f"{style}: {what}",
                Ended(Result.WIN, is_other=is_lost),
                self.games,
                row=row,
                vary=with_bot(STYLES[style]),
            )
            for row, (style, rate) in enumerate(ranked)
            for what, is_lost in (("a win", False), ("a loss", True))
            if rate.wins != (rate.games if is_lost else 0)
        )

    def _rounds(self) -> tuple[SuchGame, ...]:
        return tuple(
            SuchGame(
                f"{each.style}: round {each.round}",
                AnyGame() if each.round == 1 else _reaching(each.round),
                self.traced,
                row=row,
                vary=with_bot(STYLES[each.style]),
            )
            for row, each in enumerate(self.rounds)
        )


def _reaching(number: int) -> Moves:
    far_enough = Between("rounds", number, math.inf)
    begun = (("round", number),)
    return Moves(f"round {number} is reached", field="round", leaving=begun, only_if=far_enough)


@lab_study("spending", "Save, reroll or level", "Which way of spending gold wins most?", runs=0)
def spending_styles(game: Game, sample: Sample) -> Spending:
    """Play the saver, the reroller and the leveller on the same seeds, and follow their rounds."""
    seeds = sample.seeds
    [contest] = sample.tally(Contest, [tuple(map(game.with_bot, STYLES.values()))])
    traced = seeds.head(min(_TRACED_GAMES, _TRACED_STEPS // GENRE.step_limit(game.spec)))
    buffers, rounds = GENRE.buffers(game.spec), []
    for style, bot in STYLES.items():
        totals = np.zeros((game.stored("rounds"), 4), np.int64)
        for each in followed(game.with_bot(bot), traced.array()):
            sum_rounds(*buffers, *each, totals)
        rounds += [
            RoundSpending(style, number, count, gold / count, power / count, hp / count)
            for number, (count, gold, power, hp) in enumerate(totals.tolist(), 1)
            if count
        ]
    return Spending(contest.rates(), contest.leader(), tuple(rounds), seeds.count, traced.count)
