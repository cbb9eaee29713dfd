"""What a study found, ready to show: a sentence, a few figures, plots and a table.

A `Plot` describes a chart without drawing it; `charts.plots` draws every kind in the one theme.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal

from ashdeck.core.frames import DataFrame
from ashdeck.core.such_games import SuchGame

Format = Literal["number", "percent", "points", "text", "log"]
"""How an axis reads. "percent" and "points" take fractions; "text" keeps the rows' order."""
_LOG_BEYOND, _FLAT_SHARE = 1000, 1 / 20


@dataclass(frozen=True)
class Scale:
    title: str
    format: Format = "number"
    domain: tuple[float, float] | None = None

    @classmethod
    def suiting(cls, title: str, values: Collection[float]) -> "Scale":
        """A log scale if values differ more than a thousandfold, and none is below zero."""
        above, has_zeros = sorted(value for value in values if value > 0), 0 in values
        if not above or min(values) < 0 or above[0] >= above[-1] / _LOG_BEYOND:
            return cls(title)
        if has_zeros and above[len(above) // 2] > _FLAT_SHARE * above[-1]:
            return cls(title)  # most can be read as they are, and so can the zeros
        return cls(f"{title} (log scale{', 0 not drawn' if has_zeros else ''})", "log")


NAMES = Scale("", "text")


@dataclass(frozen=True)
class Marker:
    """A labelled line across a plot, such as a boundary, a target or the current value."""

    axis: Literal["x", "y"]
    value: float
    label: str


@dataclass(frozen=True, eq=False)
class Plot:
    """`data` has the columns x and y, and `series` if there are several, in legend order.

    A categorical `series` gives each name the same colour whichever rows there are.

    line, step, scatter: optional `low` and `high` draw a band around y.
    bar: upright if x is a number, lying if y is text; optional `low` and `high` draw whiskers.
    interval: text y, with a dot at x and a line from `low` to `high`.
    heatmap: x and y are categories, coloured by `value`, with an optional `label` in each cell.
    board: a heatmap of every cell of a game's board, in which one with no `value` is a hole.
    crosstable: a heatmap of names against the same names, where the middle of `value`'s domain
        is even. A `label` is bold if `is_sure`.
    map: x runs right and y down, to one scale. By its `part`, a row is a corner of the "path"
        that `label` names, a "place" or a path's "end" of that name, or an "amount" with a `value`.
    timeline: text y, with a block from x to `x2`, coloured by `series`.
    """

    kind: Literal[
        "line", "step", "scatter", "bar", "interval", "heatmap", "board", "crosstable", "timeline",
        "map",
    ]  # fmt: skip
    title: str
    data: "DataFrame"
    _: KW_ONLY
    x: Scale
    y: Scale = NAMES
    value: Scale | None = None
    """The colour scale of a heatmap."""
    markers: tuple[Marker, ...] = ()
    tips: tuple[tuple[str, str], ...] = ()
    """More columns of a crosstable, each with its heading, to show on hover."""
    games: tuple[SuchGame, ...] = ()
    """The games behind it, which its page offers to open in Replay."""


def bars_plot(title: str, rows: Iterable[tuple[float, str]], x: Scale, y: Scale = NAMES) -> Plot:
    """A lying bar for each row: its length and its name."""
    return Plot("bar", title, DataFrame(rows, columns=["x", "y"]), x=x, y=y)


def intervals_plot(title: str, rows: Iterable[tuple], x: Scale, *markers: Marker) -> Plot:
    """Each row is a name, an estimate, and the low and high ends of its interval."""
    data = DataFrame(rows, columns=["y", "x", "low", "high"])
    return Plot("interval", title, data, x=x, markers=markers)


@dataclass(frozen=True)
class Figure:
    """One large number."""

    label: str
    value: str
    detail: str = ""


@dataclass(frozen=True)
class ReplayLink:
    """A moment of the study's game, which its page offers to open in Replay."""

    label: str
    seed: int
    step: int | None = None
    actions: tuple[str, ...] | None = None
    """None to watch the bot."""
    settings: Mapping[str, object] = field(default_factory=dict)
    """More of the Replay page's settings, by their keys in its link."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Findings:
    """All text is plain, never Markdown, so that users' names in it stay text."""

    sentence: str
    figures: tuple[Figure, ...] = ()
    plots: tuple[Plot, ...] = ()
    table: "DataFrame | None" = None
    """With headings and values as a designer should read them."""
    warnings: tuple[str, ...] = ()
    """What could change the designer's decision."""
    notes: tuple[str, ...] = ()
    """Caveats shown beside the answer, such as "a sample of 2,000 of the 59,049 timings"."""
    table_games: tuple[SuchGame, ...] = ()
    """The games behind the table's rows, which its page offers to open in Replay."""
    replays: tuple[ReplayLink | SuchGame, ...] = ()
    """A few more, each with a button of its own."""
    method: str = ""
    games: int | None = None
    """The games played, for the footer of a picture."""
