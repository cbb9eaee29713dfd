"""How narrowly lost games are lost, and on which goal."""

from dataclasses import dataclass, field

import numpy as np

from ashdeck.core.findings import Figure, Findings, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.params import Param
from ashdeck.core.such_games import AnyGame, SuchGame
from ashdeck.core.wording import and_list, counted, percent
from ashdeck.engine.seeds import Seeds
from ashdeck.labs.declaring import Sample, lab_study
from ashdeck.labs.match3.reading import GOAL_TRACER, goals_of, percent_left, with_goals
from ashdeck.labs.showing import FULL_DETAIL, rate_figure
from ashdeck.labs.tracing import Spread
from ashdeck.machine.driver import WIN
from ashdeck.stats.rates import Rate, wilson

WITHIN = Param(
    "within", "Near is at most", 1, 100, slider=(1, 50), unit="% of a goal", default=15,
    help="A lost game is a near miss if no more than this share of any goal is left.",
)  # fmt: skip
_KINDS = "Near miss", "Further off"


@dataclass(frozen=True)
class MissedGoal:
    label: str
    need: int
    missed: int
    """Lost games in which it was not met."""
    alone: int
    """Those in which every other goal was."""
    median_left: int | None


@dataclass(frozen=True)
class NearMisses:
    bot: str
    games: int
    within: int
    by_share_left: tuple[int, ...] = field(repr=False)
    """Lost games with 1% left of the goal that is furthest from met, 2%, and so on."""
    examples: tuple[int, ...] = field(repr=False)
    """The seed of a game for each of those shares that occurred."""
    one_short: int
    """Lost games that needed just one more of one goal."""
    goals: tuple[MissedGoal, ...]
    notes: tuple[str, ...]

    @property
    def lost(self) -> int:
        return sum(self.by_share_left)

    @property
    def near(self) -> Rate | None:
        """The share of lost games that were near misses."""
        return wilson(sum(self.by_share_left[: self.within]), self.lost) if self.lost else None

    def to_frame(self) -> DataFrame:
        """One row a goal."""
        return DataFrame(map(vars, self.goals))

    def findings(self) -> Findings:
        near, lost = self.near, self.lost
        if near is None:
            return all_won(self.bot, self.games, "none is a near miss", self.notes)
        sentence = (
            f"{percent(near.rate)} of lost games are near misses, with at most {self.within}% of "
            "any goal left."
        )
        shares = [percent(goal.missed / lost, 0) for goal in self.goals]
        most = percent(max(goal.missed for goal in self.goals) / lost, 0)
        hardest = [g.label.lower() for g, s in zip(self.goals, shares, strict=True) if s == most]
        if len(self.goals) > 1:
            goal = (
                "goal most often missed is" if len(hardest) == 1 else "goals most often missed are"
            )
            sentence += f" The {goal} {and_list(hardest)}, in {most} of lost games."
        return Findings(
            sentence=sentence,
            figures=(
                rate_figure("Near misses, of lost games", near, FULL_DETAIL),
                rate_figure(
                    "Near misses, of all games", wilson(near.wins, self.games), FULL_DETAIL
                ),
                rate_figure("Lost by just one", wilson(self.one_short, lost), FULL_DETAIL),
                Figure("Games lost", percent(lost / self.games), f"{lost:,} of {self.games:,}"),
            ),
            plots=(self._plot(),),
            table=DataFrame(
                [
                    (g.label, g.need, percent(g.missed / lost), percent(g.alone / lost), left)
                    for g in self.goals
                    for left in ["–" if g.median_left is None else f"{g.median_left:,}"]
                ],
                columns=["Goal", "Needs", "Missed in lost games", "The only miss", "Median left"],
            ),
            notes=self.notes,
            method=(
                f"The {self.bot} bot played {counted(self.games, 'game')}. A lost game is as far "
                "off as the goal that it is furthest from, rounded up to a whole percent: 2 of 20 "
                "layers of jelly left is 10%. A game with no goals has its target score as one. "
                "Rates have Wilson intervals."
            ),
            games=self.games,
        )

    def _plot(self) -> Plot:
        last = max(n for n, games in enumerate(self.by_share_left, 1) if games)
        rows = [
            (left, games / self.lost, _KINDS[left > self.within])
            for left, games in enumerate(self.by_share_left[:last], 1)
        ]
        return Plot(
            "bar",
            "What lost games have left",
            DataFrame(rows, columns=["x", "y", "series"]),
            x=Scale("Left of the furthest goal (%)"),
            y=Scale("Share of lost games", "percent"),
            games=tuple(
                SuchGame(f"{left}% left", AnyGame(), Seeds.between(seed, seed), row=left - 1)
                for left, seed in zip(
                    (row[0] for row in rows if row[1]), self.examples, strict=True
                )
            ),
        )


def all_won(bot: str, games: int, so: str, notes: tuple[str, ...]) -> Findings:
    return Findings(
        sentence=f"The {bot} bot lost none of {counted(games, 'game')}, so {so}.",
        notes=(*notes, "To see some lost games, lower moveCount or choose a weaker bot."),
        games=games,
    )


@lab_study("near-misses", "Near misses", "How close do lost games come?", lambda game: (WITHIN,))
def near_misses(game: Game, sample: Sample, within: int) -> NearMisses:
    """Note what each goal still needs when a game is lost."""
    level = with_goals(game)
    sample, [ends] = GOAL_TRACER.trace([level], sample, [level.stored("moveCount")])
    is_lost, named = ends["result"][:, 0] != WIN, goals_of(level)
    left = np.array([ends[f"left {goal}"][is_lost, 0] for goal in range(len(named))])
    is_one_miss = np.count_nonzero(left, axis=0) == 1
    goals = tuple(
        MissedGoal(
            label,
            need,
            missed=int(np.count_nonzero(each)),
            alone=int(np.count_nonzero(each[is_one_miss])),
            median_left=Spread.of(each[each > 0]).median if each.any() else None,
        )
        for (label, need), each in zip(named, left, strict=True)
    )
    shares, seeds = percent_left(level, ends)[is_lost, 0], sample.seeds.array()[is_lost]
    firsts = np.unique(shares, return_index=True)[1]
    return NearMisses(
        bot=game.bot,
        games=sample.seeds.count,
        within=within,
        by_share_left=tuple(np.bincount(shares, minlength=101)[1:].tolist()),
        examples=tuple(seeds[firsts].tolist()),
        one_short=int(np.count_nonzero(left.sum(axis=0) == 1)),
        goals=goals,
        notes=sample.notes,
    )
