"""A chart as a constant Vega-Lite spec plus its data.

Building an Altair object takes tens of milliseconds, and the browser rebuilds a view whose spec
has changed. So each kind of chart caches its spec, and passes whatever changes as data.
"""

from dataclasses import dataclass, field
from typing import Any

import altair as alt
from pandas import DataFrame

from ashdeck.charts.theme import AXIS, LEGEND, PAPER_CONFIG

VegaSpec = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Chart:
    title: str
    spec: VegaSpec = field(repr=False)
    """Holds no data, and may be shared: never change it."""
    data: DataFrame = field(repr=False)
    """What the spec draws, under fixed field names."""
    table: DataFrame = field(repr=False)
    """The numbers behind the picture, for a spreadsheet."""

    def to_dict(self, *, width: int = 720) -> VegaSpec:
        """A whole Vega-Lite document on white, with its data inside."""
        rows = self.data.astype(object).where(self.data.notna(), None).to_dict("records")
        return {**self.spec, "data": {"values": rows}, "width": width, "config": PAPER_CONFIG}

    def to_altair(self) -> alt.TopLevelMixin:
        return alt.Chart.from_dict({**self.to_dict(), "title": self.title})


def canvas() -> alt.Chart:
    """The start of every layer. It inherits the chart's data."""
    return alt.Chart()


def rows_of(kind: str) -> alt.Chart:
    """A layer that draws only the rows whose `kind` column has this value."""
    return canvas().transform_filter(alt.datum.kind == kind)


def spec_of(*layers: Any, height: int) -> VegaSpec:
    layered = alt.layer(*layers, data=alt.NamedData("rows")).properties(height=height)
    spec = layered.to_dict(validate=False)
    del spec["data"]
    return spec | {"config": {"axis": AXIS, "legend": LEGEND}}
