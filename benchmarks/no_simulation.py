"""The baseline for slider latency: the game's sliders and Tune's four charts, and nothing else.

The charts are made once. A move of any slider only scales their numbers, so that they repaint.
"""

import gc

import streamlit as st

import ashdeck
from ashdeck.charts.chart import Chart
from ashdeck.charts.curves import curve_chart
from ashdeck.charts.outcomes import endings_chart
from ashdeck.charts.spread import spread_chart
from ashdeck.studies.tuning.axis import slider_range
from ashdeck.workspace.catalog import open_game


@st.cache_resource
def _charts(name: str) -> list[Chart]:
    game = open_game(name)
    sample = ashdeck.simulate(game, games=200)
    spreads = [spread_chart(sample, metric) for metric in sample.telling_metrics]
    charts = [curve_chart(ashdeck.sweep(game, games=200)), endings_chart(sample), *spreads]
    gc.freeze()
    return charts


def main() -> None:
    st.set_page_config(layout="wide")
    name = st.query_params["game"]
    game, total = open_game(name), 0
    for path in dict.fromkeys([*game.info.axes, *game.spec.params]):
        low, high = slider_range(game, path)
        total += st.sidebar.slider(path, low, high, game.stored(path), game.param(path).step)
    charts, factor = _charts(name), 1 - total % 997 / 2000
    for chart, area in zip(charts, [st.container(key="card-curve"), *st.columns(3)], strict=False):
        column = "rate" if "rate" in chart.data else "share"
        data = chart.data.assign(**{column: chart.data[column] * factor})
        area.vega_lite_chart(data, chart.spec, width="stretch")


app = st.App(main)
