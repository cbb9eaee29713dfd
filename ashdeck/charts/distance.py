"""The heatmap of distances between games, whose cells can be clicked."""

import functools

import altair as alt
from pandas import DataFrame

from ashdeck.charts.chart import Chart, VegaSpec, spec_of
from ashdeck.charts.theme import DARK_INK, FEW_TO_MANY, ORANGE
from ashdeck.studies.insight.distance import FULL_SCALE, Distances

PAIR_SELECTION = "pair"


def distance_chart(result: Distances, chosen: tuple[str, str] | None = None) -> Chart:
    cells = DataFrame(
        {"x": x, "y": y, "value": result.between(x, y), "chosen": {x, y} == set(chosen or ())}
        for y in result.games
        for x in result.games
    )
    return Chart("Genre distance, a proxy", _spec(result.games), cells, result.to_frame())


@functools.lru_cache(maxsize=8)
def _spec(games: tuple[str, ...]) -> VegaSpec:
    across = alt.Axis(orient="top", labelAngle=-35, labelOverlap=False, ticks=False, domain=False)
    down = alt.Axis(ticks=False, domain=False, labelPadding=6, labelFlush=False)
    base = alt.Chart().encode(
        x=alt.X("x:N", title=None, scale={"domain": list(games)}, axis=across),
        y=alt.Y("y:N", title=None, scale={"domain": list(games)}, axis=down),
    )
    ramp = alt.Scale(domain=[0, FULL_SCALE], range=list(FEW_TO_MANY), interpolate="rgb")
    tips = [
        alt.Tooltip("y:N", title="From"),
        alt.Tooltip("x:N", title="To"),
        alt.Tooltip("value:Q", title="Distance", format=","),
    ]
    cells = base.mark_rect(cursor="pointer").encode(
        color=alt.Color("value:Q", scale=ramp, legend=None), tooltip=tips
    )
    outline = base.mark_rect(filled=False, stroke=ORANGE, strokeWidth=3)
    labels = base.mark_text(color=DARK_INK, fontSize=14, cursor="pointer")
    return spec_of(
        cells.add_params(alt.selection_point(PAIR_SELECTION, fields=["x", "y"], toggle=False)),
        outline.transform_filter("datum.chosen"),
        labels.encode(text=alt.Text("value:Q", format=","), tooltip=tips),
        height=340,
    )
