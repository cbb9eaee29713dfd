"""The values of a parameter at which saving, rerolling or levelling takes the lead."""

from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from ashdeck.core.findings import Figure, Findings, Marker, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.params import Choice, Number
from ashdeck.core.such_games import AnyGame, SuchGame
from ashdeck.core.wording import counted, number, percent
from ashdeck.labs.autobattler.contest import METHOD, STYLES, Contest
from ashdeck.labs.declaring import Sample, lab_study
from ashdeck.labs.showing import WIN_RATE
from ashdeck.stats.rates import Rate
from ashdeck.studies.tuning.allowed import left_out, nothing_allowed, play_at
from ashdeck.studies.tuning.axis import Axis

_POINTS = 31


@dataclass(frozen=True)
class Standing:
    value: Number
    rates: dict[str, Rate]
    leader: str | None


@dataclass(frozen=True)
class Handover:
    """`after` first leads at `value`; `before` last led at `since`."""

    value: Number
    since: Number
    before: str
    after: str


@dataclass(frozen=True)
class Takeover:
    path: str
    caption: str
    current: Number
    standings: tuple[Standing, ...]
    games: int
    """For each style at each value."""
    notes: tuple[str, ...] = ()
    skips_values: bool = False
    """True if the parameter can also take values between those played."""

    @property
    def handovers(self) -> tuple[Handover, ...]:
        led = [(row.value, row.leader) for row in self.standings if row.leader]
        return tuple(
            Handover(value, since, before, after)
            for (since, before), (value, after) in pairwise(led)
            if before != after
        )

    def to_frame(self) -> DataFrame:
        """One row a style and value."""
        rows = [
            (row.value, style, rate.rate, rate.low, rate.high, style == row.leader)
            for row in self.standings
            for style, rate in row.rates.items()
        ]
        return DataFrame(rows, columns=["value", "style", "rate", "low", "high", "leads"])

    def findings(self) -> Findings:
        curves = self.to_frame().rename(columns={"value": "x", "rate": "y", "style": "series"})
        markers = [Marker("x", turn.value, f"{turn.after} leads") for turn in self.handovers]
        plot = Plot(
            "line",
            "Win rate of each way of spending",
            curves.drop(columns="leads"),
            x=Scale(self.caption),
            y=WIN_RATE,
            markers=(*markers, Marker("x", self.current, "you")),
            games=self._games(1),
        )
        leaders, values = [row.leader for row in self.standings], len(self.standings)
        return Findings(
            sentence=self._sentence(),
            figures=tuple(
                Figure(f"{style} leads at", f"{leaders.count(style)} of {counted(values, 'value')}")
                for style in STYLES
            ),
            plots=(plot,),
            table=DataFrame(
                {self.caption: row.value}
                | {style: percent(rate.rate) for style, rate in row.rates.items()}
                | {"Leader": row.leader or "Too close to call"}
                for row in self.standings
            ),
            table_games=self._games(len(STYLES)),
            notes=self.notes,
            method=f"{counted(self.games, 'game')} a bot at each value. {METHOD}",
            games=self.games * len(STYLES) * values,
        )

    def _games(self, a_row: int) -> tuple[SuchGame, ...]:
        """For each style at each value, so many to a row."""

        def vary(game: Game, style: str, value: Number) -> Game:
            return game.with_values({self.path: value}).with_bot(STYLES[style])

        cells = [(style, row.value) for row in self.standings for style in row.rates]
        return tuple(
            SuchGame(
                f"{style}, at {number(value)}",
                AnyGame(),
                self.games,
                row=place // a_row,
                vary=partial(vary, style=style, value=value),
            )
            for place, (style, value) in enumerate(cells)
        )

    def _sentence(self) -> str:
        if self.handovers:
            first, at = self.handovers[0], "by" if self.skips_values else "at"
            turns = "".join(
                f", then {turn.after.lower()} {at} {number(turn.value)}"
                for turn in self.handovers[1:]
            )
            return (
                f"As {self.path} rises, {first.after.lower()} takes over from "
                f"{first.before.lower()} {at} {number(first.value)}{turns}. "
                f"It is now {number(self.current)}."
            )
        ends = number(self.standings[0].value), number(self.standings[-1].value)
        span = f"from {self.path} {ends[0]} to {ends[1]}"
        leader = next((row.leader for row in self.standings if row.leader), None)
        if leader:
            return f"{leader} is the only way of spending that ever clearly leads {span}."
        return f"No way of spending clearly leads anywhere {span}."


def takeover_options(game: Game) -> tuple[Choice, ...]:
    return (Choice("path", "Parameter", options=tuple(game.paths()), default="levelCost"),)


@lab_study(
    "takeover",
    "Where one takes over",
    "At which values of a parameter does another way of spending become the best?",
    takeover_options,
    default_games=2000,
    runs=0,
)
def takeover(game: Game, sample: Sample, path: str) -> Takeover:
    """Play the three styles over the slider of `path`."""
    seeds, axis = sample.seeds, Axis.of(game, path, points=_POINTS)
    paths, bots = (axis.path,), tuple(STYLES.values())
    played, refused = play_at(
        game, paths, zip(axis.values(game)), seeds, Contest, sample.runner, bots=bots
    )
    if not played:
        raise nothing_allowed(refused)
    standings = tuple(Standing(value, c.rates(), c.leader()) for (value,), c in played.items())
    notes = left_out(paths, refused)
    caption, here = game.param(axis.path).caption, game.value(axis.path)
    skips = axis.stored(game).step > 1
    return Takeover(axis.path, caption, here, standings, seeds.count, (*notes,), skips)
