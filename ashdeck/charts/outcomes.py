"""How a sample's games ended, and the spread of a metric over them."""

import functools
from collections.abc import Sequence

import altair as alt
from pandas import DataFrame

from ashdeck.charts.chart import RATE_TIPS, Chart, VegaSpec, spec_of
from ashdeck.charts.plots import plot_chart
from ashdeck.charts.theme import BLUE, GREY, INK, ORANGE, PURPLE, RED, WHOLE_TICKS
from ashdeck.core.captions import shortened
from ashdeck.core.findings import Plot, Scale
from ashdeck.core.wording import number, percent
from ashdeck.studies.mean_scores import mean_text
from ashdeck.studies.measure_names import capitalised, mean_name
from ashdeck.studies.tuning.simulation import Simulation

_HEIGHT, _ENDING_HEIGHT = 190, 38
_LABEL_LETTERS = 34
_RESULT_COLOURS = {"win": BLUE, "loss": RED, "draw": PURPLE, "timeout": ORANGE, "error": GREY}


def endings_chart(result: Simulation) -> Chart:
    table = result.endings_frame()
    labels = [f"{row.ending}: {percent(row.share)}" for row in table.itertuples()]
    if has_range := "low" in table:
        labels = [
            f"{shortened(e.label, _LABEL_LETTERS)}: {percent(e.share)}" for e in result.endings
        ]
    spec = _endings_spec(max(_HEIGHT, _ENDING_HEIGHT * len(table)), has_range)
    return Chart("How games end", spec, table.assign(label=labels), table)


def outcome_charts(result: Simulation) -> list[Chart]:
    """The endings and the telling metrics. A score's spread goes first if it is all there is."""
    charts = [spread_chart(result, name) for name in result.telling_metrics]
    charts.insert(1 if result.score else 0, endings_chart(result))
    return charts


def seat_charts(result: Simulation) -> list[Chart]:
    """Each seat's win rate and each seat's mean score, as far as the game has them."""
    info, plots = result.game.info, []
    rates = {str(seat): seat.win_rate for seat in result.seats if seat.win_rate}
    means = {str(seat): seat.score for seat in result.seats if seat.score}
    if rates:
        rows = [(f"Seat {n}: {percent(r.rate)}", r.rate, r.low, r.high) for n, r in rates.items()]
        plots.append(_by_seat(Scale("Win rate", "percent", (0, 1)), rows))
    if means and info.score:
        scores = [
            (f"Seat {n}: {mean_text(m)}", m.estimate, m.low, m.high) for n, m in means.items()
        ]
        plots.append(_by_seat(Scale(capitalised(mean_name(info, info.score))), scores))
    return [plot_chart(plot) for plot in plots]


def _by_seat(measure: Scale, rows: Sequence[tuple[object, ...]]) -> Plot:
    data = DataFrame(rows, columns=["y", "x", "low", "high"]).astype({"low": float, "high": float})
    return Plot("bar", f"{measure.title} by seat", data, x=measure, y=Scale("", "text"))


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
def _endings_spec(height: int, has_range: bool) -> VegaSpec:
    colours = alt.Scale(domain=list(_RESULT_COLOURS), range=list(_RESULT_COLOURS.values()))
    rows = alt.Chart().encode(y=alt.Y("ending:N", sort=None, axis=None))
    bars = rows.mark_bar(height=14, yOffset=10, cornerRadius=3).encode(
        x=alt.X("share:Q", scale=alt.Scale(domain=[0, 1]), axis=None, stack=None),
        color=alt.Color("result:N", scale=colours, legend=None),
        tooltip=[
            alt.Tooltip("ending:N", title="Ending"),
            alt.Tooltip("games:Q", title="Games", format=","),
            *(RATE_TIPS[1:3] if has_range else ()),
        ],
    )
    whiskers = rows.mark_rule(color=INK, yOffset=10, strokeWidth=2).encode(x="low:Q", x2="high")
    labels = rows.mark_text(align="left", x=0, dy=-9, color=INK, fontSize=13)
    return spec_of(bars, *[whiskers] * has_range, labels.encode(text="label:N"), height=height)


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
