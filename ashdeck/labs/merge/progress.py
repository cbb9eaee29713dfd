"""Gold, highest tier and free slots, step by step."""

from dataclasses import dataclass, field

from ashdeck.core.findings import Figure, Findings, Marker, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.params import Param
from ashdeck.core.such_games import Between, SuchGame, with_values
from ashdeck.core.wording import counted, percent
from ashdeck.genres.merge.kernel import MAX_STEPS, State, Values, free_slots, is_jammed
from ashdeck.labs.declaring import Sample, lab_study
from ashdeck.labs.showing import plotted
from ashdeck.labs.tracing import Spread, Tracer
from ashdeck.machine.buffers import Array
from ashdeck.machine.driver import fill_column
from ashdeck.machine.jit import inlined

FIELDS = ("step", "gold", "highest_tier", "free_slots", "merges", "jammed")
MAX_MOMENTS = 120
_CURVES = {"gold": "Gold", "highest_tier": "Highest tier", "free_slots": "Free slots"}


@inlined
def observe(state: State, values: Values, table: Array, column: int) -> None:
    free, jammed = free_slots(state, values), int(is_jammed(state, values))
    row = state.step, state.gold, state.highest_tier, free, state.merges, jammed
    fill_column(table, column, row)


TRACER = Tracer(observe=observe, fields=FIELDS, max_actions=40_000_000)


@dataclass(frozen=True)
class ProgressPoint:
    """Every game after `step` steps. A game that jammed earlier counts as it ended."""

    step: int
    gold: Spread
    highest_tier: Spread
    free_slots: Spread
    jammed: float
    """The share of games that have jammed by now."""


@dataclass(frozen=True)
class Progress:
    bot: str
    games: int
    slots: int
    target_gold: int
    moments: tuple[ProgressPoint, ...] = field(repr=False)
    notes: tuple[str, ...]

    @property
    def target_step(self) -> int | None:
        """The first step read at which the median game holds the target."""
        return next((m.step for m in self.moments if m.gold.median >= self.target_gold), None)

    def to_frame(self) -> DataFrame:
        """One row a step read."""
        return DataFrame(
            {"step": moment.step, "jammed": moment.jammed}
            | {
                f"{curve}_{part}": getattr(getattr(moment, curve), part)
                for curve in _CURVES
                for part in ("mean", "low", "median", "high")
            }
            for moment in self.moments
        )

    def findings(self) -> Findings:
        last, frame = self.moments[-1], self.to_frame()
        target = f"the target of {self.target_gold:,}"
        reach = (
            f"is then short of {target}"
            if self.target_step is None
            else f"has reached {target} by step {self.target_step:,}"
        )
        fullest = min(moment.free_slots.least for moment in self.moments)
        table = DataFrame(
            {"Step": frame["step"]}
            | {f"{label}, median": frame[f"{name}_median"] for name, label in _CURVES.items()}
            | {"Gold, mean": frame["gold_mean"].round(1)}
            | {"Jammed by now": frame["jammed"].map(percent)}
        )
        return Findings(
            sentence=(
                f"After {counted(last.step, 'step')}, the {self.bot} bot typically holds "
                f"{last.gold.median:,} gold and an item of tier {last.highest_tier.median}, with "
                f"{last.free_slots.median} of {counted(self.slots, 'slot')} free. "
                f"The typical game {reach}."
            ),
            figures=(
                Figure("Gold", f"{last.gold.median:,}", _band(last.gold)),
                Figure("Highest tier", str(last.highest_tier.median), _band(last.highest_tier)),
                Figure("Free slots", str(last.free_slots.median), f"fewest seen: {fullest}"),
                Figure("Jammed", percent(last.jammed), f"of {counted(self.games, 'game')}"),
            ),
            plots=tuple(self._plot(frame, name, label) for name, label in _CURVES.items()),
            table=table,
            table_games=self._games(),
            notes=self.notes,
            method=(
                f"The {self.bot} bot played {counted(self.games, 'game')}, each read at "
                f"{len(self.moments)} points. Typical means the median, which each line follows; "
                "its band runs from the 10th to the 90th percentile. A jammed game stays in every "
                "later reading, as it ended. The skilled and expert bots hold merges back near the "
                "end, so their gold pauses and then catches up."
            ),
            games=self.games,
        )

    def _games(self) -> tuple[SuchGame, ...]:
        """By the gold at the end. A row opens the median game at its step."""
        last = self.moments[-1]

        def ending_on(gold: float, label: str, row: int | None = None) -> SuchGame:
            vary = with_values({"steps": last.step})
            wanted, step = Between("gold", gold, gold), row and self.moments[row].step
            return SuchGame(label, wanted, self.games, row=row, vary=vary, step=step)

        return (
            ending_on(last.gold.most, "The most gold"),
            ending_on(last.gold.least, "The least gold"),
            *(
                ending_on(last.gold.median, f"The median game, at step {at.step:,}", row)
                for row, at in enumerate(self.moments)
            ),
        )

    def _plot(self, frame: DataFrame, name: str, label: str) -> Plot:
        data = plotted(frame, x="step", y=f"{name}_median", low=f"{name}_low", high=f"{name}_high")
        # A target far above the curve would flatten it.
        shows_target = name == "gold" and self.target_gold <= 3 * data["high"].max()
        markers = (Marker("y", self.target_gold, "target"),) if shows_target else ()
        title = f"{label} over time: the median, and the middle 8 games of 10"
        return Plot("line", title, data, x=Scale("Step"), y=Scale(label), markers=markers)


def steps_option(game: Game) -> Param:
    return Param(
        "steps", "Steps to follow", 1, MAX_STEPS, slider=(10, 1500), step=10, unit="steps",
        default=game.stored("steps"), help="Plays games of this length instead of the tuned one.",
    )  # fmt: skip


@lab_study(
    "progress",
    "Progress",
    "How do gold, the highest tier and the free slots move as a game goes on?",
    lambda game: (steps_option(game),),
    default_games=2000,
)
def progress(game: Game, sample: Sample, steps: int) -> Progress:
    """Follow a sample of games for `steps` steps."""
    game = game.with_values(steps=steps)
    marks = [*range(0, steps, -(-steps // MAX_MOMENTS)), steps]
    sample, [read] = TRACER.trace([game], sample, marks)
    moments = tuple(
        ProgressPoint(
            step=mark,
            jammed=float(read["jammed"][:, place].mean()),
            **{curve: Spread.of(read[curve][:, place]) for curve in _CURVES},
        )
        for place, mark in enumerate(marks)
    )
    slots, target = game.stored("slots"), game.stored("targetGold")
    return Progress(game.bot, sample.seeds.count, slots, target, moments, sample.notes)


def _band(spread: Spread) -> str:
    if spread.low == spread.high:
        return "in at least 8 games of 10"
    return f"{spread.low:,} to {spread.high:,} in 8 games of 10"
