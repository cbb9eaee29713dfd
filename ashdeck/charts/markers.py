"""A plot's labelled lines. Labels stand outside the plot, clear of its curves and of each other."""

from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from ashdeck.charts.chart import rows_of
from ashdeck.charts.theme import GREY, INK
from ashdeck.core.findings import Plot, Scale

LINE_HEIGHT = 14
_LETTER_WIDTH = 6.5
_SMALL_PLOT = {"x": 560, "y": 150}
"""In pixels. Labels that clear each other at this size do so at any larger one."""


def marker_rows(plot: Plot) -> pd.DataFrame:
    """One row a marker. `level` counts the steps outwards that its label takes to find room."""
    rows = []
    for axis in "x", "y":
        markers = sorted((m for m in plot.markers if m.axis == axis), key=lambda m: m.value)
        if not markers:
            continue
        places = _SMALL_PLOT[axis] * _shares(plot, axis, [marker.value for marker in markers])
        longest = _LETTER_WIDTH * max(len(marker.label) for marker in markers)
        ends: dict[int, float] = {}
        for marker, place in zip(markers, places, strict=True):
            size = _LETTER_WIDTH * (len(marker.label) + 1) if axis == "x" else LINE_HEIGHT
            level = 0
            while ends.get(level, -np.inf) > place - size / 2:
                level += 1
            ends[level] = place + size / 2
            shift = level * (LINE_HEIGHT if axis == "x" else longest + 6)
            row = {"at": float(marker.value), "note": marker.label, "level": level, "shift": shift}
            rows.append({"kind": f"{axis} marker", **row})
    return pd.DataFrame(rows, columns=["kind", "at", "note", "level", "shift"])


def _shares(plot: Plot, axis: str, values: list[float]) -> np.ndarray:
    """How far along the axis each value lies, from 0 to 1."""
    scale: Scale = getattr(plot, axis)
    is_measured = (axis == "x") == (plot.y.format == "text")
    columns = [axis, "low", "high", "x2"] if is_measured else [axis]
    drawn = plot.data.filter(columns).apply(pd.to_numeric, errors="coerce").to_numpy(float).ravel()
    reach = np.array([*values, *(scale.domain or drawn)], float)
    if scale.format == "log":
        reach = np.log(np.maximum(reach, 1e-12))
    elif is_measured and plot.kind != "interval":
        reach = np.append(reach, 0)
    low, high = np.nanmin(reach), np.nanmax(reach)
    return (reach[: len(values)] - low) / (high - low or 1)


def marker_layers(x: Scale, y: Scale) -> list[Any]:
    layers = []
    rule: dict[str, Any] = {"color": GREY, "strokeDash": [5, 4], "strokeWidth": 1.5}
    if x.format != "text":
        base = rows_of("x marker").encode(x=alt.X("at:Q", title=x.title or None))
        label = base.mark_text(color=INK, y=alt.expr("-8 - datum.shift"))
        layers += [base.mark_rule(**rule), label.encode(text="note:N")]
    if y.format != "text":
        base = rows_of("y marker").encode(y=alt.Y("at:Q", title=y.title or None))
        label = base.mark_text(color=INK, align="left", x=alt.expr("width + 6 + datum.shift"))
        layers += [base.mark_rule(**rule), label.encode(text="note:N")]
    return layers
