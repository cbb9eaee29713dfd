"""Cost curves: the game's integer recurrence against the exact closed form."""

import math
from dataclasses import asdict, dataclass, field

import numpy as np

from ashdeck.core.findings import Figure, Findings, Marker, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.params import Choice
from ashdeck.core.wording import percent
from ashdeck.genres.idle.genre import GENRE
from ashdeck.genres.idle.kernel import CEILING
from ashdeck.labs.declaring import Sample, lab_study
from ashdeck.labs.idle.drivers import fill_costs
from ashdeck.labs.showing import plotted
from ashdeck.machine.buffers import Array

_LEVELS = 44_000
"""The slowest curve allowed, from 1 at 1001 permille, reaches 2^63 at level 43,691."""
_FLAT_LEVELS = 100
_POINTS = 50


@dataclass(frozen=True)
class Price:
    """The price of the next purchase with `level` levels owned."""

    level: int
    recurrence: int
    closed_form: int
    drift: float
    """The share of the closed form that rounding down at every level has lost."""


@dataclass(frozen=True)
class Limits:
    """The first level at which a generator's price reaches each power of two; None for never."""

    generator: str
    first_cost: int
    recurrence_53: int | None
    closed_form_53: int | None
    recurrence_63: int | None
    closed_form_63: int | None


@dataclass(frozen=True)
class CostCurves:
    growth_permille: int
    chosen: Limits
    prices: tuple[Price, ...] = field(repr=False)
    """Of the chosen generator, at evenly spaced levels while the price fits in 64 bits."""
    limits: tuple[Limits, ...]

    def to_frame(self) -> DataFrame:
        """One row a level of the chosen generator."""
        return DataFrame([asdict(price) for price in self.prices])

    def findings(self) -> Findings:
        chosen, last = self.chosen, self.prices[-1]
        curves = DataFrame(
            {"x": price.level, "y": float(getattr(price, form)), "series": name}
            for name, form in (("In the game", "recurrence"), ("By formula", "closed_form"))
            for price in self.prices
        )
        drift = plotted(self.to_frame(), x="level", y="drift")
        crossings = {"2^53": chosen.recurrence_53, "2^63": chosen.recurrence_63}
        markers = tuple(Marker("x", level, name) for name, level in crossings.items() if level)
        level, title = Scale("Levels owned"), f"Price of {chosen.generator}"
        return Findings(
            sentence=self._sentence(),
            figures=(
                Figure(
                    "Level that reaches 2^53",
                    _level(chosen.recurrence_53),
                    "spreadsheets lose digits from here",
                ),
                Figure(
                    "Level that reaches 2^63",
                    _level(chosen.recurrence_63),
                    "64-bit integers overflow here",
                ),
                Figure("Drift below the formula", percent(last.drift), f"at level {last.level:,}"),
            ),
            plots=(
                Plot("line", title, curves, x=level, y=Scale("Gold", "log"), markers=markers),
                Plot(
                    "line", "Drift below the formula", drift, x=level, y=Scale("Drift", "percent")
                ),
            ),
            table=DataFrame(
                {
                    "Generator": row.generator,
                    "First cost": row.first_cost,
                    "2^53 in the game": _level(row.recurrence_53),
                    "2^53 by formula": _level(row.closed_form_53),
                    "2^63 in the game": _level(row.recurrence_63),
                    "2^63 by formula": _level(row.closed_form_63),
                }
                for row in self.limits
            ),
            method="Exact, with no games played. The game multiplies the last price by "
            f"{self.growth_permille}/1000 and rounds down at every level. The formula raises that "
            "fraction to the level and rounds down once. Beyond 2^53, JavaScript and spreadsheets "
            "no longer hold every whole number; from 2^63 a price does not fit in 64 bits, and the "
            "game treats it as unaffordable.",
        )

    def _sentence(self) -> str:
        chosen, last = self.chosen, self.prices[-1]
        start = f"The price of {chosen.generator}"
        if chosen.closed_form_53 is None:
            return f"{start} stays at {chosen.first_cost:,}, because costs do not grow."
        if chosen.recurrence_53 is None:
            return (
                f"{start} is stuck at {chosen.first_cost:,}, because rounding down removes all its "
                f"growth. By formula it would reach 2^53 at level {chosen.closed_form_53:,}."
            )
        return (
            f"{start} reaches 2^53 at level {chosen.recurrence_53:,} and 2^63 at level "
            f"{chosen.recurrence_63:,}. Rounding down at every level leaves it "
            f"{percent(last.drift)} below a spreadsheet's formula by then."
        )


def cost_options(game: Game) -> tuple[Choice, ...]:
    names = tuple(game.spec.names("generators"))
    return (Choice("generator", "Generator", options=names, default=names[0]),)


@lab_study(
    "costs",
    "Cost curves",
    "How far do prices drift from the formula, and when do they outgrow the numbers?",
    cost_options,
    samples=False,
)
def cost_curves(game: Game, sample: Sample, generator: str) -> CostCurves:
    """The curve of `generator`, and the limits of all. Plays no games."""
    values = GENRE.pack(game.spec)
    growth, names = int(values.cost_growth_permille), game.spec.names("generators")
    curves, limits = np.empty((len(names), _LEVELS), np.int64), []
    for row, costs in zip(game.spec.rows("generators"), curves, strict=True):
        first = row["cost"]
        fill_costs(values, first, costs)
        limits.append(
            Limits(
                generator=row["name"],
                first_cost=first,
                recurrence_53=_first_at(costs, 2**53),
                closed_form_53=_closed_form_level(first, growth, 2**53),
                recurrence_63=_first_at(costs, CEILING),
                closed_form_63=_closed_form_level(first, growth, 2**63),
            )
        )
    index = names.index(generator)
    chosen, prices = limits[index], []
    last = (chosen.recurrence_63 or _FLAT_LEVELS + 1) - 1
    for level in sorted({last * point // _POINTS for point in range(_POINTS + 1)}):
        cost, exact = int(curves[index, level]), closed_form(chosen.first_cost, growth, level)
        prices.append(Price(level, cost, exact, (exact - cost) / exact))
    return CostCurves(growth, chosen, tuple(prices), tuple(limits))


def closed_form(first: int, growth_permille: int, level: int) -> int:
    """The price at `level`, rounded down only once."""
    return first * growth_permille**level // 1000**level


def _closed_form_level(first: int, growth: int, bound: int) -> int | None:
    if growth == 1000:
        return None
    # Logarithms only say where to start looking.
    level = max(0, int(math.log(bound / first) / math.log(growth / 1000)) - 1)
    while closed_form(first, growth, level) < bound:
        level += 1
    return level


def _first_at(costs: Array, bound: int) -> int | None:
    return int(np.searchsorted(costs, bound)) if costs[-1] >= bound else None


def _level(level: int | None) -> str:
    return "never" if level is None else f"{level:,}"
