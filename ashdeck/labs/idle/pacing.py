"""The time to each milestone, and the longest wait."""

from dataclasses import asdict, dataclass, replace
from functools import partial

import numpy as np

from ashdeck.core.findings import Figure, Findings, Marker, Plot, Scale, intervals_plot
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.such_games import Between, SuchGame
from ashdeck.core.wording import and_list, counted, percent
from ashdeck.engine.tallies import Counts
from ashdeck.genres.idle.genre import GENRE
from ashdeck.genres.idle.milestones import milestones_of
from ashdeck.labs.declaring import Sample, lab_study
from ashdeck.labs.showing import rate_figure
from ashdeck.machine.buffers import Array
from ashdeck.stats.rates import wilson
from ashdeck.studies.tuning.simulation import NoGameFinished, failure_notice

_MOST_GAMES = 200_000
_SURVIVORS = "Times and waits leave out the games that never reach the milestone."


@dataclass(frozen=True)
class Arrival:
    """Ticks are over the games that reached the milestone, and None if none did."""

    milestone: str
    gold: int
    reached: int
    early: int | None
    median: int | None
    late: int | None
    """`early` and `late` are the 10th and 90th percentiles."""
    wait: int | None
    """The median ticks since the milestone before, or since the start."""


@dataclass(frozen=True)
class Pacing:
    arrivals: tuple[Arrival, ...]
    upgrade_wait: int
    """In the median game, the most ticks of play from one upgrade to the next."""
    time_limit: int
    games: int
    notes: tuple[str, ...]

    @property
    def longest(self) -> Arrival | None:
        """The milestone that is waited for longest; None if no game reached any."""
        reached = [arrival for arrival in self.arrivals if arrival.reached]
        return max(reached, key=lambda arrival: arrival.wait or 0, default=None)

    def to_frame(self) -> DataFrame:
        """One row a milestone, from the lowest to the goal."""
        frame = DataFrame([asdict(arrival) for arrival in self.arrivals])
        return frame.astype(dict.fromkeys(("early", "median", "late", "wait"), "Int64"))

    def findings(self) -> Findings:
        goal, longest, table = self.arrivals[-1], self.longest, self.to_frame()
        rate = wilson(goal.reached, self.games)
        sentence = f"None of {counted(self.games, 'game')} reaches the goal, {goal.milestone}."
        if goal.reached:
            sentence = (
                f"{percent(rate.rate)} of {counted(self.games, 'game')} reach the goal "
                f"({goal.milestone}), typically at tick {goal.median:,}."
            )
        figures = [rate_figure("Reach the goal", rate)]
        if longest:
            wait = counted(longest.wait or 0, "tick")
            names = and_list(a.milestone for a in self.arrivals if a.wait == longest.wait)
            sentence += f" The longest typical wait is {wait}, for {names}."
            figures.append(Figure("Longest wait for a milestone", wait, names))
        wait = counted(self.upgrade_wait, "tick")
        figures.append(Figure("Longest wait for an upgrade", wait, "of play, in a typical game"))
        table["reached"] = [percent(arrival.reached / self.games) for arrival in self.arrivals]
        headings = [
            "Milestone",
            "Gold",
            "Reached",
            "Early tick",
            "Median tick",
            "Late tick",
            "Wait",
        ]
        return Findings(
            sentence=sentence,
            figures=tuple(figures),
            plots=tuple(replace(plot, games=self._games()) for plot in self._plots()),
            table=table.set_axis(headings, axis=1),
            table_games=self._games(),
            notes=self.notes if goal.reached == self.games else (_SURVIVORS, *self.notes),
            method="Times count only the games that reached the milestone, and include time away; "
            "a milestone passed while away counts on return. Early and late are the 10th and 90th "
            "percentiles. A wait is the median time since the milestone before.",
            games=self.games,
        )

    def _games(self) -> tuple[SuchGame, ...]:
        """Milestones are reached in order, so a row is the same in the table and in each chart."""
        return tuple(
            SuchGame(
                f"{arrival.milestone}: {which}",
                Between(f"milestone{row + 1}", tick, tick),
                self.games,
                row=row,
            )
            for row, arrival in enumerate(self.arrivals)
            for which, tick in (
                ("typical", arrival.median),
                ("early", arrival.early),
                ("late", arrival.late),
            )
            if tick is not None
        )

    def _plots(self) -> tuple[Plot, ...]:
        reached = [row for row in self.arrivals if row.reached]
        shares = DataFrame({"y": a.milestone, "x": a.reached / self.games} for a in self.arrivals)
        share = Scale("Games", "percent", (0, 1))
        reach = Plot("bar", "Games that reach each milestone", shares, x=share)
        if not reached:
            return (reach,)
        times = [(row.milestone, row.median, row.early, row.late) for row in reached]
        waits = DataFrame({"y": row.milestone, "x": row.wait} for row in reached)
        limit = Marker("x", self.time_limit, "time limit")
        ticks = Scale("Tick (median, and the middle 80% of games)", domain=(0, self.time_limit))
        return (
            intervals_plot("Time to each milestone", times, ticks, limit),
            Plot("bar", "Wait since the milestone before", waits, x=Scale("Ticks")),
            reach,
        )


@lab_study(
    "milestones",
    "Time to each milestone",
    "When does a player reach each milestone, and where is the longest wait?",
)
def milestone_pacing(game: Game, sample: Sample) -> Pacing:
    """When the game's bot reaches each milestone."""
    sample = sample.at_most(_MOST_GAMES)
    played = sample.pacer(game).played(game, sample.seeds, partial(GENRE.play, game.spec, game.bot))
    counts = sum(map(Counts.of, played), Counts())
    if not counts.games:
        raise NoGameFinished(counts)

    def column(metric: str) -> Array:
        return np.concatenate([outcomes.metrics[metric][outcomes.finished] for outcomes in played])

    arrivals, before, passed = [], np.zeros(counts.games, np.int64), column("milestones")
    for number, (name, gold, _) in enumerate(milestones_of(game.spec), 1):
        ticks, reached = column(f"milestone{number}"), passed >= number
        early, median, late = (_percentile(ticks[reached], share) for share in (10, 50, 90))
        wait = _percentile((ticks - before)[reached], 50)
        arrivals.append(Arrival(name, gold, int(reached.sum()), early, median, late, wait))
        before = ticks
    return Pacing(
        arrivals=tuple(arrivals),
        upgrade_wait=_percentile(column("longestWait"), 50) or 0,
        time_limit=game.stored("ticks"),
        games=counts.games,
        notes=(*sample.notes, *filter(None, [failure_notice(counts)])),
    )


def _percentile(values: Array, share: int) -> int | None:
    return int(np.percentile(values, share, method="inverted_cdf")) if len(values) else None
