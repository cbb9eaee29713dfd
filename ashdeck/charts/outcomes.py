"""How a sample's games ended, and the spread of a metric over them."""

import functools

import altair as alt

from ashdeck.charts.chart import Chart, VegaSpec, spec_of
from ashdeck.charts.theme import BLUE, GREY, INK, ORANGE, PURPLE, RED, WHOLE_TICKS
from ashdeck.core.wording import number, percent
from ashdeck.studies.tuning.simulation import Simulation

_HEIGHT = 190
_RESULT_COLOURS = {"win": BLUE, "loss": RED, "draw": PURPLE, "timeout": ORANGE, "error": GREY}


def endings_chart(result: Simulation) -> Chart:
    table = result.endings_frame()
    labels = [f"{row.ending}: {percent(row.share)}" for row in table.itertuples()]
    return Chart("How games end", _endings_spec(), table.assign(label=labels), table)


def spread_chart(result: Simulation, metric: str) -> Chart:
    table = result.spread_frame(metric)
    is_whole = result.metrics[metric].whole
    # A bin of whole numbers is centred on them, and is named by its first and last.
    left = table["start"].astype(float) - 0.5 * is_whole
    names = [
        " to ".join(dict.fromkeys([number(start), number(start + width - is_whole)]))
        for start, width in zip(table["start"].tolist(), table["width"].tolist(), strict=True)
    ]
    data = table[["games", "share"]].assign(
        left=left, right=left + table["width"].astype(float), values=names
    )
    label = result.game.info.metric_label(metric)
    return Chart(label, _spread_spec(label, is_whole), data, table)


@functools.cache
def _endings_spec() -> VegaSpec:
    colours = alt.Scale(domain=list(_RESULT_COLOURS), range=list(_RESULT_COLOURS.values()))
    rows = alt.Chart().encode(y=alt.Y("ending:N", sort=None, axis=None))
    bars = rows.mark_bar(height=14, yOffset=10, cornerRadius=3).encode(
        x=alt.X("share:Q", scale=alt.Scale(domain=[0, 1]), axis=None, stack=None),
        color=alt.Color("result:N", scale=colours, legend=None),
        tooltip=[
            alt.Tooltip("ending:N", title="Ending"),
            alt.Tooltip("games:Q", title="Games", format=","),
        ],
    )
    labels = rows.mark_text(align="left", x=0, dy=-9, color=INK, fontSize=13)
    return spec_of(bars, labels.encode(text="label:N"), height=_HEIGHT)


@functools.lru_cache(maxsize=128)
def _spread_spec(label: str, is_whole: bool) -> VegaSpec:
    axis = alt.Axis(grid=False, **(WHOLE_TICKS if is_whole else {}))
    bars = (
        alt.Chart()
        .mark_rect(color=BLUE, xOffset=0.5, x2Offset=-0.5)
        .encode(
            x=alt.X("left:Q", title=label, scale=alt.Scale(zero=False, nice=False), axis=axis),
            x2="right",
            y=alt.Y("share:Q", title="Games", axis=alt.Axis(format=".0%", tickCount=4)),
            y2=alt.datum(0),
            tooltip=[
                alt.Tooltip("values:N", title=label),
                alt.Tooltip("share:Q", title="Share", format=".1%"),
                alt.Tooltip("games:Q", title="Games", format=","),
            ],
        )
    )
    return spec_of(bars, height=_HEIGHT)
