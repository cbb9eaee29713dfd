"""When the board jams, if play goes on past the step limit."""

from dataclasses import dataclass, field

import numpy as np

from ashdeck.core.errors import InputError
from ashdeck.core.findings import Figure, Findings, Marker, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.such_games import Between, SuchGame, with_values
from ashdeck.core.wording import counted, percent
from ashdeck.genres.merge.kernel import MAX_STEPS
from ashdeck.labs.declaring import Sample, lab_study
from ashdeck.labs.merge.progress import TRACER
from ashdeck.labs.showing import FULL_DETAIL, rate_figure
from ashdeck.labs.tracing import Spread
from ashdeck.stats.rates import Rate, wilson
from ashdeck.studies.following import thinks


@dataclass(frozen=True)
class Jam:
    bot: str
    step_limit: int
    """The tuned game's `steps`."""
    within_limit: Rate
    """Games that jam by `step_limit`."""
    ever: Rate
    """Games that jam within MAX_STEPS."""
    steps: Spread | None
    merges: Spread | None
    gold: Spread | None
    """These three are read at the jam, over the games that jam; None if none does."""
    jams: tuple[tuple[int, int], ...] = field(repr=False)
    """(step, games that jam on it), in order."""
    notes: tuple[str, ...]

    def to_frame(self) -> DataFrame:
        """One row for each step on which a game jams."""
        frame = DataFrame(self.jams, columns=["step", "games"])
        return frame.assign(jammed_by_now=frame["games"].cumsum() / self.ever.games)

    def findings(self) -> Findings:
        games, early = self.ever.games, self.within_limit
        limit = f"the game's {counted(self.step_limit, 'step')}"
        figures = [rate_figure(f"Jam within {limit}", early, FULL_DETAIL)]
        sentence = f"None of {counted(games, 'game')} jams, even in {MAX_STEPS:,} steps."
        table = None
        if self.steps and self.merges and self.gold:
            subject = "the board typically jams"
            if self.ever.wins < games:
                subject = (
                    f"{percent(self.ever.rate)} of boards jam in {MAX_STEPS:,} steps, typically"
                )
            sentence = (
                f"Left to run, {subject} at step {self.steps.median:,}, with "
                f"{self.gold.median:,} gold. {percent(early.rate)} of games jam within {limit}."
            )
            figures += [
                Figure("Typical jam", f"step {self.steps.median:,}", "the median"),
                Figure(
                    "Earliest jam", f"step {self.steps.least:,}", f"in {counted(games, 'game')}"
                ),
            ]
            spreads = {"Steps": self.steps, "Merges": self.merges, "Gold": self.gold}
            table = DataFrame(
                [(name, s.least, s.low, s.median, s.high, s.most) for name, s in spreads.items()],
                columns=["At the jam", "Least", "10% are below", "Median", "10% are above", "Most"],
            )
        return Findings(
            sentence=sentence,
            figures=tuple(figures),
            plots=(self._plot(),),
            table=table,
            table_games=self._games(),
            notes=self.notes,
            method=(
                f"The {self.bot} bot played {counted(games, 'game')} with the step limit raised "
                f"to {MAX_STEPS:,}. A board is jammed when it is full and no two items can merge. "
                "Unless actions are refused, the step of the jam depends on the spawns alone: no "
                "order of merges can put it off."
            ),
            games=games,
        )

    def _games(self) -> tuple[SuchGame, ...]:
        """Each number of the table, as a game left to run."""
        spreads = {"steps": self.steps, "merges": self.merges, "gold": self.gold}
        return tuple(
            SuchGame(
                f"Left to run: the {which} {metric} at a jam",
                Between(metric, value, value),
                self.ever.games,
                row=row,
                vary=with_values({"steps": MAX_STEPS}),
            )
            for row, (metric, spread) in enumerate(spreads.items())
            if spread
            for which, value in (
                ("median", spread.median),
                ("least", spread.least),
                ("most", spread.most),
            )
        )

    def _plot(self) -> Plot:
        frame = self.to_frame()
        last = self.steps.most if self.steps and self.ever.rate == 1 else MAX_STEPS
        data = DataFrame(
            {
                "x": [0, *frame["step"], last + last // 20],
                "y": [0, *frame["jammed_by_now"], self.ever.rate],
            }
        )
        return Plot(
            "step",
            "Games that have jammed, by step",
            data,
            x=Scale("Step"),
            y=Scale("Games jammed", "percent", (0, 1)),
            markers=(Marker("x", self.step_limit, "step limit"),),
        )


@lab_study(
    "jam", "Jam", "When does the board fill up with nothing left to merge?", default_games=2000
)
def jam(game: Game, sample: Sample) -> Jam:
    """Play a sample of games until they jam, for up to MAX_STEPS steps."""
    if thinks(game):
        raise InputError(
            f"The bot is {game.bot}, which would imagine games of {MAX_STEPS:,} steps before every "
            f"move of this study. Choose from {', '.join(game.bots)}, or use the study progress."
        )
    endless = game.with_values(steps=MAX_STEPS)
    sample, [read] = TRACER.trace([endless], sample, [MAX_STEPS])
    steps, merges, gold = (read[name][read["jammed"] == 1] for name in ("step", "merges", "gold"))
    limit = game.stored("steps")
    when, how_many = np.unique(steps, return_counts=True)
    return Jam(
        bot=game.bot,
        step_limit=limit,
        within_limit=wilson(int(np.count_nonzero(steps <= limit)), sample.seeds.count),
        ever=wilson(len(steps), sample.seeds.count),
        steps=Spread.of(steps) if len(steps) else None,
        merges=Spread.of(merges) if len(steps) else None,
        gold=Spread.of(gold) if len(steps) else None,
        jams=tuple(zip(when.tolist(), how_many.tolist(), strict=True)),
        notes=sample.notes,
    )
