"""A chart as a constant Vega-Lite spec plus its data.

Building an Altair object takes tens of milliseconds, and the browser rebuilds a view whose spec
has changed. So each kind of chart caches its spec, and passes whatever changes as data.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import altair as alt
from pandas import DataFrame

from ashdeck.charts.theme import (
    AXIS,
    LEGEND,
    NUMBER_TICKS,
    PAPER_CONFIG,
    PERCENT_TICKS,
    WHOLE_TICKS,
)
from ashdeck.core.findings import Scale
from ashdeck.core.headings import headed, with_interval
from ashdeck.core.lineup import PLAYOUTS
from ashdeck.core.params import Param, RealParam
from ashdeck.core.such_games import SuchGame
from ashdeck.studies.tuning.skill_axes import round_playouts

VegaSpec = dict[str, Any]
_TICKS = {"whole": WHOLE_TICKS, "decimal": NUMBER_TICKS, "percent": PERCENT_TICKS}
_TICKS["log"] = {"values": round_playouts(PLAYOUTS.low, PLAYOUTS.high), "format": ","}
_LEAST_DRAWN, _MOST_DRAWN = 1e-300, 1e308
"""A log axis ends at powers of ten, and is blank if one is no float."""
RATE_TIPS = (
    alt.Tooltip("rate:Q", title="Win rate", format=".1%"),
    alt.Tooltip("low:Q", title="Interval from", format=".1%"),
    alt.Tooltip("high:Q", title="Interval to", format=".1%"),
    alt.Tooltip("games:Q", title="Games", format=","),
)


@dataclass(frozen=True, eq=False)
class Chart:
    title: str
    spec: VegaSpec = field(repr=False)
    """Holds no data, and may be shared: never change it."""
    data: DataFrame = field(repr=False)
    """What the spec draws, under fixed field names."""
    table: DataFrame = field(repr=False)
    """The numbers behind the picture, for a spreadsheet."""
    games: tuple[SuchGame, ...] = field(default=(), repr=False)
    """The games behind it. A `row` is the data's `order`, or else its place."""
    headings: Mapping[str, str] = field(default_factory=dict, repr=False)
    """For the columns of `table` whose names do not explain themselves."""

    def spreadsheet(self) -> DataFrame:
        return headed(self.table, self.headings)

    def to_dict(self, *, width: int = 720) -> VegaSpec:
        """A whole Vega-Lite document on white, with its data inside."""
        rows = self.data.astype(object).where(self.data.notna(), None).to_dict("records")
        return {**self.spec, "data": {"values": rows}, "width": width, "config": PAPER_CONFIG}


def measure_headings(title: str) -> dict[str, str]:
    """For the rows of a curve or a map, which hold a rate or a mean."""
    return {"mean": title, "count": "Games that ended so"} | with_interval("rate", title)


def rows_of(kind: str) -> alt.Chart:
    """A layer that draws only the rows whose `kind` column has this value."""
    return alt.Chart().transform_filter(alt.datum.kind == kind)


def on_log_scale(data: DataFrame, height: str) -> DataFrame:
    """Leaves a gap at each zero, and cuts off an interval that reaches below it."""
    heights = data[height].where(data[height] > _LEAST_DRAWN)
    ranges = {
        end: data[end].astype(float).where(heights.notna())
        for end in ("low", "high")
        if end in data
    }
    if "low" in ranges:
        ranges["low"] = ranges["low"].where(ranges["low"] > _LEAST_DRAWN, heights / 10)
        ranges["high"] = ranges["high"].clip(upper=_MOST_DRAWN)
    return data.assign(**{height: heights}, **ranges)


def kind_of(param: Param) -> str:
    if param.help == PLAYOUTS.help:  # a seat's playouts have another name and label
        return "log"
    if isinstance(param, RealParam) and param.is_percent:
        return "percent"
    return "decimal" if param.is_real or param.decimals else "whole"


def measure_tips(measure: Scale) -> list[alt.Tooltip]:
    """The field `rate` holds a mean too."""
    titles = {"rate": measure.title, "low": "Interval from", "high": "Interval to"}
    written = ".1%" if measure.format == "percent" else ",.6~g"
    tips = [alt.Tooltip(f"{name}:Q", title=title, format=written) for name, title in titles.items()]
    return [*tips, RATE_TIPS[-1]]


def value_tip(column: str, caption: str, kind: str) -> alt.Tooltip:
    written = PERCENT_TICKS["format"] if kind == "percent" else ",.15~g"
    return alt.Tooltip(f"{column}:Q", title=caption, format=written)


def along(channel: Any, column: str, caption: str, kind: str) -> Any:
    """The axis of a parameter, which spans just its values. `kind` is from `kind_of`."""
    axis = alt.Axis(grid=False, tickCount=10, **_TICKS[kind])
    scale = (
        alt.Scale(type="log", nice=False) if kind == "log" else alt.Scale(zero=False, nice=False)
    )
    return channel(f"{column}:Q", title=caption, scale=scale, axis=axis)


def spec_of(*layers: Any, height: int) -> VegaSpec:
    layered = alt.layer(*layers, data=alt.NamedData("rows")).properties(height=height)
    spec = layered.to_dict(validate=False)
    del spec["data"]
    return spec | {"config": {"axis": AXIS, "legend": LEGEND}}
