"""Amounts as discs on a game's map, over its paths and beside its named places."""

import functools
from typing import Any

import altair as alt
from pandas import DataFrame

from ashdeck.charts.chart import VegaSpec, rows_of, spec_of
from ashdeck.charts.theme import BLUE, GREY, INK, RED
from ashdeck.core.findings import Plot, Scale

_USUAL_WIDTH, _LEAST_HEIGHT, _MOST_HEIGHT = 640, 200, 480


def map_rows(data: DataFrame) -> DataFrame:
    return data.assign(kind=data["part"], order=range(len(data)))


def map_spec(plot: Plot) -> VegaSpec:
    xs, ys = plot.data["x"], plot.data["y"]
    margin = max(xs.max() - xs.min(), ys.max() - ys.min(), 1) / 14
    box = (
        float(xs.min() - margin),
        float(xs.max() + margin),
        float(ys.min() - margin),
        float(ys.max() + margin),
    )
    return _spec(box, plot.x, plot.y, plot.value or Scale("Value"))


@functools.lru_cache(maxsize=32)
def _spec(box: tuple[float, float, float, float], x: Scale, y: Scale, value: Scale) -> VegaSpec:
    left, right, top, bottom = box
    # However wide the page is, a cell is as wide as it is high.
    cell = f"min(max(width, 1) / {right - left}, max(height, 1) / {bottom - top})"

    def along(channel: Any, field: str, middle: float, size: str) -> Any:
        ends = [alt.ExprRef(f"{middle} {sign} max({size}, 1) / {cell} / 2") for sign in "-+"]
        scale = alt.Scale(domain=ends, nice=False, zero=False, reverse=field == "y")
        return channel(f"{field}:Q", scale=scale, axis=None)

    at = {
        "x": along(alt.X, "x", (left + right) / 2, "width"),
        "y": along(alt.Y, "y", (top + bottom) / 2, "height"),
    }
    written = ".1%" if value.format == "percent" else ",.4~g"
    tips = [alt.Tooltip(f"{n}:Q", title=s.title, format=".1f") for n, s in (("x", x), ("y", y))]
    legend = alt.Legend(format=written, orient="top", tickCount=3, titleLimit=400)
    size = alt.Size("value:Q", title=value.title, scale={"range": [0, 700]}, legend=legend)
    roads = rows_of("path").mark_line(color=GREY, opacity=0.35, strokeWidth=12, strokeJoin="round")
    discs = rows_of("amount").mark_circle(color=RED, opacity=0.6)
    places = rows_of("place").encode(**at)
    height = round(_USUAL_WIDTH * (bottom - top) / (right - left))
    return spec_of(
        roads.encode(**at, detail="label:N", order="order:Q"),
        discs.encode(
            **at,
            size=size,
            tooltip=[alt.Tooltip("value:Q", title=value.title, format=written), *tips],
        ),
        places.mark_square(color=BLUE, size=110, opacity=1).encode(tooltip=tips),
        places.mark_text(color=INK, dy=15, limit=90).encode(text="label:N"),
        rows_of("end").mark_text(color=INK, dy=-16, fontWeight="bold").encode(**at, text="label:N"),
        height=130 + min(max(height, _LEAST_HEIGHT), _MOST_HEIGHT),
    )
