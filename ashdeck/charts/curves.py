"""The curve of a measure, with its band, its boundaries and the current value."""

import functools
import math
from dataclasses import replace
from itertools import cycle, islice
from typing import Any

import altair as alt
import numpy as np
from pandas import DataFrame, concat

from ashdeck.charts.chart import (
    RATE_TIPS,
    Chart,
    VegaSpec,
    along,
    kind_of,
    measure_headings,
    measure_tips,
    on_log_scale,
    rows_of,
    spec_of,
    value_tip,
)
from ashdeck.charts.cropping import cropped
from ashdeck.charts.theme import BLUE, GREY, INK, NUMBER_TICKS, RED, SERIES
from ashdeck.core.findings import Scale
from ashdeck.core.game import Game
from ashdeck.core.wording import number
from ashdeck.studies.campaigns.players.curve import PlayersCurve
from ashdeck.studies.measures.measure import Measure
from ashdeck.studies.tuning.curves import Curves
from ashdeck.studies.tuning.points import level_text
from ashdeck.studies.tuning.sweep_result import Sweep
from ashdeck.studies.tuning.windows import Mark, Outline, Window

_COLUMNS = ["kind", "series", "value", "until", "rate", "low", "high", "games", "label"]
_COLUMNS += ["side", "drop", "is_edge"]
_NUMBERS = "value", "until", "rate", "low", "high"
_LINES = "curve", "band", "draws", "players", "fitted"
_LABEL_STEP = 0.055
"""About one line of text, as a share of the chart's height."""
_DASHES = ([1, 0], [8, 3], [2, 2], [9, 3, 2, 3], [12, 4], [4, 4], [1, 4])
_DRAWS = "Drawn games"
_PLAYERS = "Your players (predicted)"


def curve_chart(
    result: Curves | Sweep,
    *,
    current: float | None = None,
    players: PlayersCurve | None = None,
    window: Window | None = None,
) -> Chart:
    """`current` places the marker; without it, the curve's height at the current value does.

    Only `window` is drawn, but the table keeps every value.
    """
    curves = result if isinstance(result, Curves) else Curves(result, None)
    tuned, named = curves.tuned.shown, curves.named()
    rows: list[dict[str, Any]] = [
        {"kind": "curve", "series": name, **row}
        for name, curve in named.items()
        for row in _heights(curve)
    ]
    heights = [row["rate"] for row in rows] + [tuned.threshold] * (tuned.threshold is not None)
    is_share, title = tuned.measure.is_share, tuned.measure.title
    measure = Scale(title, "percent") if is_share else Scale.suiting(title, heights)
    rows += [{"kind": "band", **row} for row in _heights(tuned)]
    ends = window or Window(tuned.grid[0], tuned.grid[-1])
    rows += [{"kind": "extent", "value": value} for value in ends]
    span = (0, 1) if is_share else (min(heights), max(heights))
    rows += _annotations(tuned, current, span, ends)
    param = tuned.game.param(tuned.path)
    series = tuple(name for name in named if name != curves.preset_name)
    if any(tuned.draws) and not curves.other_bots:
        series += (_DRAWS,)
        rows += [
            {"kind": "draws", "series": _DRAWS, "value": p.value, "rate": share, "games": p.games}
            for p, share in zip(tuned.points, tuned.draws, strict=True)
        ]
    table = curves.to_frame()
    if players and players.points:
        series += (_PLAYERS,)
        rows += _of_players(players)
        own = DataFrame([{"curve": _PLAYERS, **row} for row in players.rows()])
        table = concat([table, own], ignore_index=True)
    spec = _spec(
        measure,
        param.caption,
        series,
        curves.preset_name if curves.preset else None,
        kind_of(param),
    )
    rows = _inside(rows, window) if window else rows
    data = DataFrame(rows, columns=_COLUMNS).astype(dict.fromkeys(_NUMBERS, float))
    data["is_edge"] = data["is_edge"].notna()
    data = on_log_scale(data, "rate") if measure.format == "log" else data
    table = table.rename(columns={"value": tuned.path})
    words = measure_headings(title) | {tuned.path: param.caption, "draws": "Share of draws"}
    name = curve_title(tuned.game, tuned.path, tuned.measure)
    return Chart(name, spec, data, table, headings=words)


def curve_outline(curves: Curves, players: PlayersCurve | None) -> Outline | None:
    """None where flat ends cannot be told: on a log scale, or if the curve stops early."""
    tuned = curves.tuned.shown
    param, is_share = tuned.game.param(tuned.path), tuned.measure.is_share
    lines = [
        [Mark(p.value, p.estimate, _doubt(p.low, p.high)) for p in curve.points]
        for curve in curves.named().values()
    ]
    heights = [mark.height for line in lines for mark in line]
    heights += [tuned.threshold] if tuned.threshold is not None else []
    is_log = not is_share and Scale.suiting("", heights).format == "log"
    if is_log or kind_of(param) == "log" or tuned.method == "bisect":
        return None
    if any(tuned.draws):
        lines.append([Mark(p.value, n) for p, n in zip(tuned.points, tuned.draws, strict=True)])
    if players:
        lines.append([Mark(value, forecast.rate) for value, forecast in players.points])
    here, walls = tuned.game.value(tuned.path), [found.value for found in tuned.boundaries]
    outline = Outline.of(param, here, lines, is_share=is_share, landmarks=walls)
    return replace(outline, whole=outline.whole.joined(Window(tuned.grid[0], tuned.grid[-1])))


def _doubt(low: float, high: float) -> float:
    return high / 2 - low / 2 if math.isfinite(high - low) else 0


def _inside(rows: list[dict[str, Any]], window: Window) -> list[dict[str, Any]]:
    lines: dict[tuple[str, str], list[dict[str, Any]]] = {}
    for row in rows:
        lines.setdefault((row["kind"], row.get("series", "")), []).append(row)
    kept = []
    for (kind, _), line in lines.items():
        if kind in _LINES:
            kept += cropped(line, window, "value", ("rate", "low", "high"))
        elif kind == "range":
            spans = ((row, Window(row["value"], row["until"]).within(window)) for row in line)
            kept += [row | {"value": span.low, "until": span.high} for row, span in spans]
        else:
            kept += [r for r in line if window.low <= r.get("value", window.low) <= window.high]
    return kept


def curve_title(game: Game, path: str, measure: Measure) -> str:
    return f"{measure.title} along {game.param(path).caption}"


def _heights(curve: Sweep) -> list[dict[str, Any]]:
    """The chart's field `rate` holds a mean too."""
    return [{"rate": row.get("mean"), **row} for row in curve.rows()]


def _of_players(players: PlayersCurve) -> list[dict[str, Any]]:
    """Its line and its band, which is drawn twice where the game is like the live levels."""
    rows = []
    for row, (value, forecast) in zip(players.rows(), players.points, strict=True):
        rows += [{"kind": "players", "series": _PLAYERS, **row}]
        rows += [{"kind": "fitted", **({"value": value} if forecast.outside else row)}]
    return rows


def _annotations(
    curve: Sweep, current: float | None, span: tuple[float, float], ends: Window
) -> list[dict[str, Any]]:
    """`span` is the heights at the bottom and the top of the chart."""
    here, level = curve.game.value(curve.path), curve.threshold
    rows: list[dict[str, Any]] = []
    if level is not None:
        rows.append({"kind": "threshold", "rate": level, "label": level_text(curve.measure, level)})
    for boundary in curve.boundaries:
        name = "boundary" if len(curve.boundaries) < 4 else ""
        about = "" if curve.played_before(boundary) is None else "about "
        label = f"{name} {about}{number(boundary.value)}{'' if boundary.certain else '?'}"
        rows.append({"kind": "boundary", "value": boundary.value, "label": label})
        until = curve.points[-1].value if boundary.high is None else boundary.high
        rows.append({"kind": "range", "value": boundary.low, "until": until})
    rate = _rate_at(curve, here) if current is None else current
    if rate is not None:
        place = {"value": here, "rate": rate, **_label_corner(curve, here, rate, span, ends)}
        rows.append({"kind": "here", "label": f"you: {number(here)}", **place})
    return rows


def _label_corner(
    curve: Sweep, here: float, rate: float, span: tuple[float, float], ends: Window
) -> dict[str, float]:
    """Which way the marker's label stands: off the boundaries, the edges and the curve."""
    first, last = min(ends.low, here), max(ends.high, here)
    room = 0.12 * (last - first)
    walls = [boundary.value for boundary in curve.boundaries]
    to_right = min([last - here, *(wall - here for wall in walls if wall > here)])
    to_left = min([here - first, *(here - wall for wall in walls if wall < here)])
    side = 1 if to_right >= min(room, to_left) else -1
    beside = _rate_at(curve, here + side * room / 2)
    height = span[1] - span[0] or 1
    up = (rate - span[0]) / height
    is_under = up > 0.9 or (up > 0.1 and beside is not None and beside > rate)
    drop = 1.0 if is_under else -1.0
    if curve.threshold is not None:
        to_threshold = (rate - curve.threshold) / height / _LABEL_STEP
        if abs(to_threshold - drop) < 0.7:  # step over the threshold's line
            drop = to_threshold + 0.8 * drop
    return {"side": side, "drop": drop}


def _rate_at(curve: Sweep, value: float) -> float | None:
    values, rates = zip(*((row["value"], row["rate"]) for row in _heights(curve)), strict=True)
    if not values[0] <= value <= values[-1]:
        return None
    place = np.interp(value, values, range(len(values)))  # a slope of rates could overflow
    return float(np.interp(place, range(len(values)), rates))


def _mean_axis(field: str, measure: Scale) -> alt.Y:
    scale = alt.Scale(type="log") if measure.format == "log" else alt.Scale(zero=False, padding=20)
    axis = alt.Axis(tickCount=6, **NUMBER_TICKS)
    return alt.Y(f"{field}:Q", title=measure.title, scale=scale, axis=axis)


def _players_layers(
    series: tuple[str, ...], x: Any, y: Any, strokes: dict[str, Any], tooltip: list[Any]
) -> list[Any]:
    band: dict[str, Any] = {"color": SERIES[series.index(_PLAYERS)], "opacity": 0.13}
    curve = rows_of("players").encode(x=x, y=y("rate"))
    return [
        *(
            rows_of(kind).mark_area(**band).encode(x=x, y=y("low"), y2="high")
            for kind in ("players", "fitted")
        ),
        curve.mark_line(strokeWidth=2.5).encode(**strokes),
        _tips(curve, tooltip),
    ]


def _tips(line: alt.Chart, tooltip: list[Any]) -> alt.Chart:
    """None where a line is cut by the edge of the view, since that value was not played."""
    played = line.transform_filter("!datum.is_edge")
    return played.mark_circle(size=160, opacity=0).encode(tooltip=tooltip)


@functools.lru_cache(maxsize=256)
def _spec(
    measure: Scale, caption: str, series: tuple[str, ...], preset: str | None, kind: str
) -> VegaSpec:
    x = along(alt.X, "value", caption, kind)

    def y(field: str) -> alt.Y:
        if measure.format != "percent":
            return _mean_axis(field, measure)
        axis = alt.Axis(format=".0%", values=[0, 0.25, 0.5, 0.75, 1])
        return alt.Y(f"{field}:Q", title=measure.title, scale=alt.Scale(domain=[0, 1]), axis=axis)

    names = [*series, *filter(None, [preset])]
    legend = alt.Legend(
        orient="bottom",
        title=None,
        symbolType="stroke",
        symbolSize=500,
        symbolStrokeWidth=2.5,
        offset=6,
    )
    hues = alt.Scale(domain=names, range=[*SERIES[: len(series)], GREY])
    dashes = alt.Scale(domain=names, range=[*islice(cycle(_DASHES), len(series)), [4, 4]])
    tooltip = [
        alt.Tooltip("series:N", title="Curve"),
        value_tip("value", caption, kind),
        *measure_tips(measure),
    ]
    curves = rows_of("curve").encode(x=x, y=y("rate"))
    draws = rows_of("draws").encode(x=x, y=y("rate"))
    drawn = [tooltip[1], alt.Tooltip("rate:Q", title=_DRAWS, format=".1%"), RATE_TIPS[-1]]
    strokes: dict[str, Any] = {
        "color": alt.Color("series:N", scale=hues, legend=legend),
        "strokeDash": alt.StrokeDash("series:N", scale=dashes, legend=legend),
    }
    boundary = rows_of("boundary").encode(x=x)
    threshold = rows_of("threshold").encode(y=y("rate"))
    here = rows_of("here").encode(x=x, y=y("rate"))
    return spec_of(
        rows_of("extent").mark_point(opacity=0).encode(x=x),
        rows_of("range").mark_rect(color=RED, opacity=0.12).encode(x=x, x2="until"),
        threshold.mark_rule(color=GREY, strokeDash=[2, 3]),
        threshold.mark_text(color=GREY, align="right", x="width", dy=-8).encode(text="label:N"),
        rows_of("band").mark_area(color=BLUE, opacity=0.22).encode(x=x, y=y("low"), y2="high"),
        *(_players_layers(series, x, y, strokes, tooltip[:-1]) if _PLAYERS in series else ()),
        draws.mark_line(strokeWidth=2).encode(**strokes),
        _tips(draws, drawn),
        curves.mark_line(strokeWidth=2.5).encode(**strokes),
        _tips(curves, tooltip),
        boundary.mark_rule(color=RED, strokeWidth=1.5),
        boundary.mark_text(color=RED, y=-15, fontSize=13, fontWeight="bold").encode(text="label:N"),
        here.mark_point(filled=True, color=BLUE, stroke=INK, strokeWidth=2, size=170, opacity=1),
        here.mark_text(
            color=INK,
            fontSize=13,
            fontWeight="bold",
            align=alt.expr("datum.side < 0 ? 'right' : 'left'"),
            dx=alt.expr("12 * datum.side"),
            dy=alt.expr("13 * datum.drop"),
        ).encode(text="label:N"),
        height=370,
    )
