"""The scales, plots and figures that many lab studies show."""

from collections.abc import Iterable, Mapping
from typing import Literal, TypeVar

from ashdeck.core.findings import Figure, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.wording import percent
from ashdeck.stats.rates import Rate, interval_text

WIN_RATE = Scale("Win rate", "percent", (0, 1))
FULL_DETAIL = "95% interval {interval}, of {games}"
Name = TypeVar("Name")


def plotted(frame: DataFrame, **columns: str) -> DataFrame:
    """Some of a frame's columns under a plot's names for them, as in x="round", y="gold"."""
    return frame[list(columns.values())].set_axis(list(columns), axis=1)


def rates_plot(
    kind: Literal["bar", "interval"], title: str, rates: Iterable[tuple[str, Rate]], scale: Scale
) -> Plot:
    rows = [(name, rate.rate, rate.low, rate.high) for name, rate in rates]
    return Plot(kind, title, DataFrame(rows, columns=["y", "x", "low", "high"]), x=scale)


def rate_figure(label: str, rate: Rate, detail: str = "{interval}") -> Figure:
    """`detail` may name the rate's {interval} and its {games}."""
    shown = detail.format(interval=interval_text(rate), games=f"{rate.games:,}")
    return Figure(label, percent(rate.rate), shown)


def round_width(least: int) -> int:
    """The first of 1, 2, 5, 10, 20 ... that is at least `least`."""
    unit = 10 ** (len(str(least)) - 1)
    return next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= least)


def leaders(
    amounts: Mapping[Name, float], whole: str, total: float | None = None
) -> tuple[list[Name], str]:
    """Every name whose share of the total reads as the largest does, and that share in words.

    A headline thus claims no more precision than it prints.
    """
    if not any(amounts.values()):
        return [], ""
    total = total or sum(amounts.values())
    top = percent(max(amounts.values()) / total, 0)
    names = [name for name, amount in amounts.items() if percent(amount / total, 0) == top]
    return names, f"{top} of {whole}{' each' if len(names) > 1 else ''}"
