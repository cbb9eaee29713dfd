"""Draws any `Plot`."""

import functools
from typing import Any

import altair as alt
import pandas as pd

from ashdeck.charts.chart import Chart, VegaSpec, on_log_scale, rows_of, spec_of
from ashdeck.charts.crosstable import crosstable_spec
from ashdeck.charts.map_plot import map_rows, map_spec
from ashdeck.charts.markers import LINE_HEIGHT, marker_layers, marker_rows
from ashdeck.charts.theme import (
    BLUE,
    DARK_INK,
    FEW_TO_MANY,
    INK,
    LOW_TO_HIGH,
    NUMBER_TICKS,
    SERIES,
    WHOLE_TICKS,
    legend_columns,
)
from ashdeck.core.captions import text_width
from ashdeck.core.findings import Plot, Scale

_ROW_HEIGHT = 26
_CELL_HEIGHTS = {"heatmap": 34, "board": 48}
_TEXT_AXIS = {"labelAngle": 0, "labelFlush": False}
_TICK_FORMATS = {"percent": ".4~%", "points": ".1~%"}
_TIP_FORMATS = {"percent": ".2~%", "points": "+.2~%", "number": ",.7~g", "log": ",.7~g"}
_INHERITED = r"^(constructor|__proto__|toString|valueOf|hasOwnProperty)$"
"""Every JavaScript object has these keys, so on an axis they break Vega. A space hides them."""


def plot_chart(plot: Plot, *, height: int = 340) -> Chart:
    data = plot.data.reset_index(drop=True)
    numbers = _table(plot, data), plot.games, _headings(plot)
    if plot.kind == "crosstable":
        return Chart(plot.title, crosstable_spec(plot), _drawn(plot, data), *numbers)
    if plot.kind == "map":
        return Chart(plot.title, map_spec(plot), map_rows(data), *numbers)
    series = _series_names(data["series"]) if "series" in data else ()
    if plot.y.format == "text" or plot.kind in _CELL_HEIGHTS:
        bars_a_row = max(1, 0.7 * data.groupby("y").size().max()) if plot.kind == "bar" else 1
        row_height = _CELL_HEIGHTS.get(plot.kind, _ROW_HEIGHT * bars_a_row)
        rows = data["y"].nunique()
        height = (145 if series else 100) + int(rows * (row_height if rows <= 40 else 16))
    is_whole = plot.x.format == "number" and bool(
        (pd.to_numeric(data["x"]).dropna() % 1 == 0).all()
    )
    row_axis = "y" if plot.y.format == "text" else "x"
    shares_rows = bool(series) and bool(data.duplicated(row_axis).any())
    drawn, label_lines = _drawn(plot, data), 0
    if plot.markers:
        markers = marker_rows(plot)
        label_lines = markers["level"][markers["kind"] == "x marker"].nunique()
        drawn = pd.concat([drawn, markers], ignore_index=True)
    layout = is_whole, shares_rows, label_lines, height + LINE_HEIGHT * label_lines
    spec = _spec(plot.kind, plot.x, plot.y, plot.value, series, tuple(data), *layout)
    return Chart(plot.title, spec, drawn, *numbers)


def _table(plot: Plot, data: pd.DataFrame) -> pd.DataFrame:
    headings = {"x": plot.x.title, "y": plot.y.title, "value": plot.value and plot.value.title}
    headings |= dict(plot.tips)
    return data.rename(columns={key: title for key, title in headings.items() if title})


def _headings(plot: Plot) -> dict[str, str]:
    """For the columns that `_table` leaves as they are."""
    is_map = plot.kind == "map"
    ranged = plot.value or (plot.x if plot.y.format == "text" else plot.y)
    return {
        **{scale.title: scale.title for scale in (plot.x, plot.y, ranged)},  # it may be a user's
        "x": "Cells across" if is_map else "Name" if plot.y.title else "Column",
        "y": "Cells down" if is_map else "Name" if plot.x.title else "Row",
        "x2": f"{plot.x.title}, until",
        "low": f"{ranged.title}, from",
        "high": f"{ranged.title}, to",
        "series": _series_title(plot.kind),
        "is_sure": "Beyond luck",
    }


def _series_title(kind: str) -> str:
    return "Line" if kind in ("line", "step") else "Group"


def _series_names(column: pd.Series) -> tuple[str, ...]:
    is_fixed = isinstance(column.dtype, pd.CategoricalDtype)
    return tuple(dict.fromkeys(map(str, column.cat.categories if is_fixed else column)))


def _drawn(plot: Plot, data: pd.DataFrame) -> pd.DataFrame:
    drawn = data.assign(kind="data", order=range(len(data)))
    for column, scale in ("x", plot.x), ("y", plot.y), ("series", Scale("", "text")):
        if column in drawn:
            is_text = scale.format == "text" or plot.kind in _CELL_HEIGHTS
            drawn[column] = drawn[column].astype(str if is_text else float)
            if is_text and column != "series":
                drawn[column] = drawn[column].replace(_INHERITED, r"\1 ", regex=True)
    if plot.y.format == "log":
        drawn = on_log_scale(drawn, "y")
    if "series" in drawn:
        drawn["series_order"] = pd.factorize(drawn["series"])[0]
    if plot.kind == "bar" and "text" not in (plot.x.format, plot.y.format):
        drawn = _with_bar_edges(drawn)
    return drawn


def _with_bar_edges(data: pd.DataFrame) -> pd.DataFrame:
    """Bars on a number line, side by side within the smallest gap between values."""
    gap = data["x"].drop_duplicates().sort_values().diff().min()
    room = 0.86 * (1 if pd.isna(gap) else gap)
    shared = "series" in data and data.duplicated("x").any()
    place, names = pd.factorize(data["series"]) if shared else (0, [""])
    left = data["x"] - room / 2 + place * room / len(names)
    return data.assign(
        left=left, right=left + room / len(names), middle=left + room / len(names) / 2
    )


def _channel(channel: Any, field: str, scale: Scale, *, zero: bool, whole: bool = False) -> Any:
    if scale.format == "text":
        order = alt.EncodingSortField("order", op="min")
        return channel(f"{field}:N", title=scale.title or None, sort=order, axis=_TEXT_AXIS.copy())
    axis: dict[str, Any] = {**WHOLE_TICKS, "tickCount": 10} if whole else {}
    if scale.format in ("number", "log") and not whole:
        axis |= NUMBER_TICKS
    if scale.format in _TICK_FORMATS:
        axis |= {"format": _TICK_FORMATS[scale.format], "tickCount": 8}
    if scale.format == "points":
        axis["labelExpr"] = "datum.value ? format(100 * datum.value, '+.2~f') : '0'"
    span: dict[str, Any] = {"type": "log"} if scale.format == "log" else {"zero": zero}
    if scale.format == "log":
        axis |= {"tickCount": 6}
    if scale.domain:
        span = {**span, "domain": list(scale.domain), "zero": False}
    # Nothing here is stacked, and Vega's stacking fails on a name such as "constructor".
    return channel(f"{field}:Q", title=scale.title or None, axis=axis, scale=span, stack=None)


def _tooltip(field: str, scale: Scale, title: str | None = None) -> alt.Tooltip:
    if scale.format == "text":
        return alt.Tooltip(f"{field}:N", title=title or scale.title or "Name")
    return alt.Tooltip(f"{field}:Q", title=title or scale.title, format=_TIP_FORMATS[scale.format])


@functools.lru_cache(maxsize=256)
def _spec(
    kind: str,
    x: Scale,
    y: Scale,
    value: Scale | None,
    series: tuple[str, ...],
    columns: tuple[str, ...],
    is_whole: bool,
    shares_rows: bool,
    label_lines: int,
    height: int,
) -> VegaSpec:
    if kind == "heatmap":
        return spec_of(*_heatmap(x, y, value or Scale("Value"), "label" in columns), height=height)
    if kind == "board":
        return spec_of(*_board(x, y, value or Scale("Value")), height=height)
    lies, has_range = y.format == "text", "low" in columns
    tips = [_tooltip("x", x), _tooltip("y", y)]
    tips += [_tooltip("series", Scale(_series_title(kind), "text"))] if series else []
    ends = {"low": "From", "high": "To"} if has_range else {}
    tips += [_tooltip(end, x if lies else y, title) for end, title in ends.items()]
    palette = {"domain": list(series), "range": list(SERIES)}
    legend = alt.Legend(orient="top", title=None, columns=legend_columns(5), symbolOpacity=1)
    legend.offset = 6 + LINE_HEIGHT * label_lines
    if kind in ("line", "step"):
        legend.symbolType, legend.symbolSize, legend.symbolStrokeWidth = "stroke", 500, 2.5
        legend.columns = legend_columns(_fitting_columns(series))
    colour = alt.Color("series:N", scale=palette, legend=legend) if series else alt.value(BLUE)
    across = functools.partial(
        _channel, alt.X, scale=x, zero=kind == "bar" and lies, whole=is_whole
    )
    up = functools.partial(_channel, alt.Y, scale=y, zero=kind != "scatter")
    base = rows_of("data").encode(x=across("x"), y=up("y"), color=colour, tooltip=tips)
    if shares_rows and kind in ("bar", "interval") and "text" in (x.format, y.format):
        offset = {"field": "series_order", "type": "ordinal", "sort": "ascending"}
        base = base.encode(**{"yOffset" if lies else "xOffset": offset})
    ranged = (
        base.encode(x=across("low"), x2="high") if lies else base.encode(y=up("low"), y2="high")
    )

    if kind == "timeline":
        layers = [base.mark_bar(height={"band": 0.7}, cornerRadius=2).encode(x2="x2")]
    elif kind == "interval":
        layers = [ranged.mark_rule(strokeWidth=3), base.mark_circle(size=110, opacity=1)]
    elif kind == "bar":
        bars, whiskers = base.mark_bar(), ranged.mark_rule().encode(color=alt.value(INK))
        if "text" not in (x.format, y.format):
            span = across("left")
            span["scale"]["nice"] = False
            bars = base.mark_rect().encode(x=span, x2="right", y2=alt.datum(0))
            whiskers = whiskers.encode(x=across("middle"))
        layers = [bars, whiskers] if has_range else [bars]
    elif kind == "scatter":
        dots = base.mark_circle(size=70)
        layers = [ranged.mark_rule(opacity=0.6), dots] if has_range else [dots]
    else:
        curve: Any = "step-after" if kind == "step" else "linear"
        line = base.mark_line(strokeWidth=2.5, interpolate=curve)
        if len(series) > 1:
            dashes = {"domain": list(series), "range": [[1, 0], [7, 3], [2, 2], [9, 3, 2, 3]]}
            line = line.encode(strokeDash=alt.StrokeDash("series:N", scale=dashes, legend=legend))
        layers = [ranged.mark_area(opacity=0.18, interpolate=curve)] if has_range else []
        layers += [line, base.mark_circle(size=90, opacity=0)]
    return spec_of(*layers, *marker_layers(x, y), height=height)


def _fitting_columns(series: tuple[str, ...]) -> int:
    """As many as fit a narrow page, each as wide as its longest name."""
    widths = [45 + 6 * text_width(name) for name in series]
    for columns in range(5, 1, -1):
        if sum(max(widths[first::columns], default=0) for first in range(columns)) <= 520:
            return columns
    return 1


def _board(x: Scale, y: Scale, value: Scale) -> list[Any]:
    """Holes keep their places, so that the board keeps its shape."""
    cells, labels = _heatmap(x, y, value, has_labels=True)
    ramp = {"range": list(FEW_TO_MANY), "interpolate": "rgb", "zero": True}
    legend = {"format": _TICK_FORMATS.get(value.format, ",.9~g")}
    shade = alt.Color("value:Q", title=value.title, scale=ramp, legend=legend)
    gaps = {"paddingInner": 0.06}
    cells = cells.mark_rect(cornerRadius=4).encode(color=shade)
    cells.encoding.x["scale"] = cells.encoding.y["scale"] = gaps
    return [labels.mark_text(opacity=0), cells, labels]


def _heatmap(x: Scale, y: Scale, value: Scale, has_labels: bool) -> list[Any]:
    x, y = Scale(x.title, "text"), Scale(y.title, "text")
    across = _channel(alt.X, "x", x, zero=False)
    across["axis"]["labelOverlap"] = True
    base = rows_of("data").encode(x=across, y=_channel(alt.Y, "y", y, zero=False))
    ramp: dict[str, Any] = {"range": list(FEW_TO_MANY), "interpolate": "rgb"}
    if value.format == "percent":
        ramp |= {"range": list(LOW_TO_HIGH), "domain": [0, 0.5, 1]}
    elif value.domain:
        ramp["domain"] = list(value.domain)
    legend = {"format": _TICK_FORMATS.get(value.format, ",.9~g")}
    cells = base.mark_rect().encode(
        color=alt.Color("value:Q", title=value.title, scale=ramp, legend=legend),
        tooltip=[_tooltip("x", x), _tooltip("y", y), _tooltip("value", value)],
    )
    return [cells, base.mark_text(color=DARK_INK).encode(text="label:N")] if has_labels else [cells]
