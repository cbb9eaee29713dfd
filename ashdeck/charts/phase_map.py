"""The heatmap of a measure over two parameters."""

import functools
from collections.abc import Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ashdeck.charts.chart import (
    Chart,
    VegaSpec,
    along,
    kind_of,
    measure_headings,
    measure_tips,
    rows_of,
    spec_of,
    value_tip,
)
from ashdeck.charts.theme import DARK_INK, GREY, LOW_TO_HIGH, NUMBER_TICKS
from ashdeck.core.findings import Scale
from ashdeck.core.params import Number, Param
from ashdeck.core.wording import round_percent, short_number
from ashdeck.studies.tuning.map_result import PhaseMap

CELL_SELECTION = "cell"


def phase_chart(result: PhaseMap) -> Chart:
    result = result.shown
    game, table = result.game, result.to_frame()
    heights = table.rename(columns={"mean": "rate"}).drop(
        columns=["wins", "count"], errors="ignore"
    )
    x_param, y_param = game.param(result.x_path), game.param(result.y_path)
    x_walls, y_walls = _walls(result.x_values, x_param), _walls(result.y_values, y_param)
    blanks = pd.DataFrame(sorted(result.forbidden), columns=["x", "y"], dtype=float)
    cells, forbidden = (
        frame.assign(
            kind=kind,
            **_sides("x", frame, result.x_values, x_walls),
            **_sides("y", frame, result.y_values, y_walls),
        )
        for kind, frame in (("cell", heights), ("forbidden", blanks))
    )
    x1, y1, x2, y2 = np.ceil(np.reshape(result.edges(), (-1, 4))).astype(int).T
    ends = {"x1": x_walls[x1], "y1": y_walls[y1], "x2": x_walls[x2], "y2": y_walls[y2]}
    edges = pd.DataFrame(ends).assign(kind="edge", line=_line_label(result))
    here = {"kind": "here", "x1": game.value(result.x_path), "y1": game.value(result.y_path)}
    parts = [cells, forbidden, edges, pd.DataFrame([here] if result.places_you else [])]
    return Chart(
        f"{result.measure.title} over {result.x_path} and {result.y_path}",
        _spec(x_param, y_param, *_colours(result)),
        pd.concat([part for part in parts if len(part)], ignore_index=True),
        table.rename(columns={"x": result.x_path, "y": result.y_path}),
        headings=measure_headings(result.measure.title)
        | {result.x_path: x_param.caption, result.y_path: y_param.caption},
    )


def _line_label(result: PhaseMap) -> str:
    write = round_percent if result.measure.is_share else short_number
    return f"Dark line: {result.measure.name} crosses {write(result.threshold)}"


def _colours(result: PhaseMap) -> tuple[Scale, tuple[tuple[float, str], ...]]:
    """The scale, and the stops of its ramp: orange below the threshold, and blue above it."""
    title, level, (orange, pale, blue) = result.measure.title, result.threshold, LOW_TO_HIGH
    if result.measure.is_share:
        return Scale(title, "percent"), ((0, orange), (level, pale), (1, blue))
    heights = [cell.estimate for cell in result.cells]
    low, high = min(heights), max(heights)
    scale = Scale.suiting(title, heights) if low > 0 else Scale(title)
    if low == high:
        return scale, ((low, blue if low >= level else orange), (low + (abs(low) or 1), pale))
    if level <= low:
        return scale, ((low, pale), (high, blue))
    if level >= high:
        return scale, ((low, orange), (high, pale))
    return scale, ((low, orange), (level, pale), (high, blue))


def _walls(values: Sequence[Number], param: Param) -> NDArray[np.float64]:
    """Where each cell begins, then where the last one ends: halfway, as the axis is drawn."""
    is_log = kind_of(param) == "log"
    places = np.log(values) if is_log else np.array(values, float)
    lone = 1 if is_log else param.to_shown(param.step)
    halves = np.diff(places) / 2 if len(values) > 1 else np.array([lone / 2])
    walls = np.append(places[0] - halves[0], places + np.append(halves, halves[-1])[: len(values)])
    return np.exp(walls) if is_log else walls


def _sides(
    name: str, cells: pd.DataFrame, values: Sequence[Number], walls: NDArray[np.float64]
) -> dict[str, NDArray[np.float64]]:
    index = np.searchsorted(values, cells[name])
    return {f"{name}1": walls[index], f"{name}2": walls[index + 1]}


@functools.lru_cache(maxsize=64)
def _spec(
    x_param: Param, y_param: Param, measure: Scale, stops: tuple[tuple[float, str], ...]
) -> VegaSpec:
    corner = {
        "x": along(alt.X, "x1", x_param.caption, kind_of(x_param)),
        "y": along(alt.Y, "y1", y_param.caption, kind_of(y_param)),
    }
    levels, hues = zip(*stops, strict=True)
    kind: Any = "log" if measure.format == "log" else "linear"
    ramp = alt.Scale(type=kind, domain=list(levels), range=list(hues), interpolate="rgb")
    ticks: dict[str, Any] = {"format": ".0%"} if measure.format == "percent" else NUMBER_TICKS
    colour = alt.Color("rate:Q", title=measure.title, scale=ramp, legend=alt.Legend(**ticks))
    cells = (
        rows_of("cell")
        .mark_rect(cursor="pointer", x2Offset=0.7, y2Offset=-0.7)  # overlaps hide the seams
        .encode(
            **corner,
            x2="x2",
            y2="y2",
            color=colour,
            tooltip=[
                value_tip("x", x_param.caption, kind_of(x_param)),
                value_tip("y", y_param.caption, kind_of(y_param)),
                *measure_tips(measure),
            ],
        )
        .add_params(alt.selection_point(CELL_SELECTION, fields=["x", "y"], toggle=False))
    )
    forbidden = rows_of("forbidden").mark_rect(
        color=GREY, x2Offset=0.7, y2Offset=-0.7, tooltip="The game does not allow these values."
    )
    edges = rows_of("edge").mark_rule(strokeWidth=2.5, strokeCap="round")
    # On the colour that the line crosses, or a dark page would hide it.
    pale: dict[str, Any] = {"fillColor": LOW_TO_HIGH[1], "labelColor": DARK_INK, "padding": 4}
    key = alt.Legend(orient="top", title=None, labelLimit=0, symbolType="stroke", offset=6, **pale)
    line = alt.Stroke("line:N", scale=alt.Scale(range=[DARK_INK]), legend=key)
    here = rows_of("here").encode(**corner)
    label: dict[str, Any] = {"text": "you", "dy": -18, "fontSize": 14, "fontWeight": "bold"}
    return spec_of(
        forbidden.encode(**corner, x2="x2", y2="y2"),
        cells,
        edges.encode(**corner, x2="x2", y2="y2", stroke=line),
        here.mark_point(filled=True, color="white", stroke=DARK_INK, size=190, opacity=1),
        here.mark_text(**label, stroke="white", strokeWidth=4, strokeJoin="round"),
        here.mark_text(**label, color=DARK_INK),
        height=410,
    )
