"""The spread of one metric over a sample's games."""

import functools
import math
from typing import Any

import altair as alt

from ashdeck.charts.chart import Chart, VegaSpec, spec_of
from ashdeck.charts.theme import BLUE, GREY, INK, NUMBER_TICKS, WHOLE_TICKS
from ashdeck.core.params import Number
from ashdeck.core.round_numbers import nearest_float
from ashdeck.core.such_games import Between, SuchGame, extremes
from ashdeck.core.wording import number, significant
from ashdeck.engine.distribution import Distribution
from ashdeck.studies.tuning.simulation import Simulation

_HEIGHT = 190
_POWER_LABEL = (
    "inrange(datum.value, [-3, 4]) ? format(pow(10, datum.value), ',~r') : '1e' + datum.value"
)
Bar = dict[str, Any]


def spread_chart(result: Simulation, metric: str) -> Chart:
    table, found = result.spread_frame(metric), result.metrics[metric]
    bins = list(zip(table["start"].tolist(), table["width"].tolist(), strict=True))
    if found.needs_log_scale:
        kind, bars = "log", _log_bars(bins)
    elif found.whole and isinstance(bins[0][0], int):
        kind, bars = "whole", [_whole_bar(*one) for one in bins]
    else:
        kind, bars = "decimal", [_decimal_bar(found, *one) for one in bins]
    columns = {
        name: [bar.get(name, "") for bar in bars] for name in ("left", "right", "values", "note")
    }
    label = result.game.info.metric_label(metric)
    # No power of ten may be written under the bar for zero.
    spec = _spec(label, kind, math.ceil(bars[1]["left"]) if "note" in bars[0] else None)
    games = extremes(result.game.info, metric, result.seeds) + [
        SuchGame(f"{label}: {bar['values']}", _in_bin(metric, kind, *one), result.seeds, row=row)
        for row, (one, bar, count) in enumerate(zip(bins, bars, table["games"], strict=True))
        if count
    ]
    words = {"start": f"{label}, from", "width": "Width of the bar", "share": "Share of games"}
    drawn = table[["games", "share"]].assign(**columns)
    return Chart(label, spec, drawn, table, tuple(games), words)


def _in_bin(metric: str, kind: str, start: Any, width: Any) -> Between:
    if not width:
        return Between(metric, start, 0)
    if kind == "whole":
        return Between(metric, start, start + width - 1)
    return Between(metric, float(start), max(start, math.nextafter(start + width, -math.inf)))


def _whole_bar(start: int, width: int) -> Bar:
    """It is centred on its numbers, and is named by its first and last."""
    name = " to ".join(dict.fromkeys([number(start), number(start + width - 1)]))
    return {"left": start - 0.5, "right": start + width - 0.5, "values": name}


def _decimal_bar(found: Distribution, start: float, width: float) -> Bar:
    left, right = start, nearest_float(start + width)
    if found.low == found.high:  # an axis as narrow as its one bin would repeat its labels
        left, right = (nearest_float(found.low + side * abs(found.low) / 10) for side in (-1, 1))
        return {"left": left, "right": right, "values": number(found.low)}
    return {"left": left, "right": right, "values": f"{number(left)} to {number(right)}"}


def _log_bars(bins: list[tuple[Number, Number]]) -> list[Bar]:
    """Placed by their powers of ten. What is not above zero stands apart, to the left."""
    ends = [(start, nearest_float(start + width)) for start, width in bins if width]
    bars: list[Bar] = [
        {"left": math.log10(start), "right": math.log10(end)}
        | {"values": f"{significant(start, 4)} to {significant(end, 4)}"}
        for start, end in ends
    ]
    if len(bars) < len(bins):
        first, unit = bars[0]["left"], (bars[-1]["right"] - bars[0]["left"]) / 20
        name = "≤ 0" if bins[0][0] else "0"
        bars.insert(
            0, {"left": first - 2 * unit, "right": first - unit, "values": name, "note": name}
        )
    return bars


@functools.lru_cache(maxsize=128)
def _spec(label: str, kind: str, first_power: int | None) -> VegaSpec:
    ticks = WHOLE_TICKS if kind == "whole" else NUMBER_TICKS
    if kind == "log":
        too_low = "" if first_power is None else f" || datum.value < {first_power}"
        written = f"datum.value % 1{too_low} ? '' : {_POWER_LABEL}"
        ticks = {"tickMinStep": 1, "tickCount": 5, "labelExpr": written}
    title = f"{label} (log scale)" if kind == "log" else label
    axis = alt.Axis(grid=False, **ticks)
    base = alt.Chart().encode(
        x=alt.X("left:Q", title=title, scale=alt.Scale(zero=False, nice=False), axis=axis),
        y=alt.Y("share:Q", title="Games", axis=alt.Axis(format=".0%", tickCount=4)),
    )
    bars = base.mark_rect(xOffset=0.5, x2Offset=-0.5).encode(
        x2="right",
        y2=alt.datum(0),
        color=alt.condition("datum.note", alt.value(GREY), alt.value(BLUE)),
        tooltip=[
            alt.Tooltip("values:N", title=label),
            alt.Tooltip("share:Q", title="Share", format=".1%"),
            alt.Tooltip("games:Q", title="Games", format=","),
        ],
    )
    notes = base.mark_text(color=INK, align="left", dx=2, dy=-8).encode(text="note:N")
    return spec_of(bars, *[notes] * (kind == "log"), height=_HEIGHT)
