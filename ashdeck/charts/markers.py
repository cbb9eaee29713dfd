"""A plot's labelled lines. Labels stand outside the plot, clear of its curves and of each other."""

from collections.abc import Sequence
from itertools import count
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from ashdeck.charts.chart import rows_of
from ashdeck.charts.theme import GREY, INK, IS_NARROW
from ashdeck.core.findings import Plot, Scale

LINE_HEIGHT = 14
_LETTER_WIDTH = 6.5
_SMALL_PLOT = {"x": 560, "y": 150}
"""In pixels. Labels that clear each other at this size do so at any larger one."""
_PHONE_PLOT = {"x": 200, "y": 150}


def marker_rows(plot: Plot) -> pd.DataFrame:
    """One row a marker. `level` counts the steps outwards that its label takes to find room."""
    rows = []
    for axis in "x", "y":
        markers = sorted((m for m in plot.markers if m.axis == axis), key=lambda m: m.value)
        if not markers:
            continue
        shares = _shares(plot, axis, [marker.value for marker in markers])
        widths = [_LETTER_WIDTH * (len(marker.label) + 1) for marker in markers]
        sizes = widths if axis == "x" else [LINE_HEIGHT] * len(markers)
        step = LINE_HEIGHT if axis == "x" else max(widths)
        levels = (_levels(lengths[axis] * shares, sizes) for lengths in (_SMALL_PLOT, _PHONE_PLOT))
        for marker, level, on_phone in zip(markers, *levels, strict=True):
            row = {"at": float(marker.value), "note": marker.label, "level": level}
            shifts = {"shift": level * step, "phone_shift": on_phone * step}
            rows.append({"kind": f"{axis} marker", **row, **shifts})
    return pd.DataFrame(rows, columns=["kind", "at", "note", "level", "shift", "phone_shift"])


def _levels(places: np.ndarray, sizes: Sequence[float]) -> list[int]:
    ends: dict[int, float] = {}
    levels = []
    for place, size in zip(places, sizes, strict=True):
        levels.append(next(n for n in count() if ends.get(n, -np.inf) <= place - size / 2))
        ends[levels[-1]] = place + size / 2
    return levels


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
    shift = f"({IS_NARROW} ? datum.phone_shift : datum.shift)"
    if x.format != "text":
        base = rows_of("x marker").encode(x=alt.X("at:Q", title=x.title or None))
        label = base.mark_text(color=INK, y=alt.expr(f"-8 - {shift}"))
        layers += [base.mark_rule(**rule), label.encode(text="note:N")]
    if y.format != "text":
        base = rows_of("y marker").encode(y=alt.Y("at:Q", title=y.title or None))
        # A phone has no room beside the plot, so there the label stands on its line.
        left, up = f"({IS_NARROW} ? 4 : width + 6) + {shift}", f"{IS_NARROW} ? -7 : 0"
        label = base.mark_text(color=INK, align="left", x=alt.expr(left), dy=alt.expr(up))
        layers += [base.mark_rule(**rule), label.encode(text="note:N")]
    return layers
