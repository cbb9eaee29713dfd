"""The difficulty curve: each level's pass rate, or attempts per pass, beside its target."""

import functools
import json
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import altair as alt
from pandas import DataFrame, concat

from ashdeck.charts.chart import Chart, VegaSpec, rows_of, spec_of
from ashdeck.charts.theme import (
    BLUE,
    BROWN,
    GREEN,
    GREY,
    INK,
    IS_NARROW,
    NUMBER_TICKS,
    ORANGE,
    PURPLE,
    RED,
    SKY,
    YELLOW,
    legend_columns,
)
from ashdeck.core.captions import clipped
from ashdeck.core.headings import with_interval
from ashdeck.studies.campaigns.heights import Height, height_name, height_of
from ashdeck.studies.campaigns.result import Campaign
from ashdeck.studies.campaigns.telling import MARKS
from ashdeck.studies.measure_names import capitalised

TARGET, PLAYERS, SOLVED, HANDLES = "target", "predicted players", "solved", "handles"
_OTHERS = (PURPLE, SKY, YELLOW, BROWN, GREY, RED)
_MOST_LABELS, _MOST_DOTS, _MOST_HANDLES, _HANDLE_ROWS = 40, 100, 60, 20
_COLUMNS = ["kind", "place", "level", "series", "y", "low", "high", "note"]


def campaign_chart(found: Campaign, *, attempts: bool = False, drawing: bool = False) -> Chart:
    """Its layer `HANDLES` is for clicks: a strip a level or, for `drawing`, a grid."""
    info = found.game.info
    curves = dict(_curves(found))
    rows: list[tuple[Any, ...]] = []
    for series, heights in curves.items():
        for place, (row, height) in enumerate(zip(found.levels, heights, strict=True)):
            drawn = _as_attempts(height, found.seeds.count) if attempts and height else height
            rows.append(("data", place, row.name, series, *(drawn or [None] * 3), ""))
    own = f"{found.game.bot} bot"
    for _, place, name, series, y, *_ in list(rows):
        if series == own and name in found.standouts and y is not None:
            note = ", ".join(MARKS[kind] for kind in found.standouts[name])
            rows.append(("mark", place, name, series, y, None, None, note))
    data = DataFrame(rows, columns=_COLUMNS).astype(dict.fromkeys(("y", "low", "high"), float))
    title = "Attempts per pass" if attempts else capitalised(height_name(info))
    table = data[data["kind"] == "data"][["level", "series", "y", "low", "high"]]
    scale = "log" if attempts else "number" if info.has_only_score else "percent"
    names = tuple(row.name for row in found.levels)
    spec = _spec(names, tuple(curves), own, title, scale, drawing)
    drawn_data = concat([data, _handles(found, data, drawing=drawing)], ignore_index=True)
    table, words = table.rename(columns={"y": title}), with_interval(title, title)
    return Chart(f"{title} by level", spec, drawn_data, table, headings=words | {"series": "Line"})


def _curves(found: Campaign) -> Iterator[tuple[str, list[Height | None]]]:
    info, rows = found.game.info, found.levels
    for bot in rows[0].skills:
        yield f"{bot} bot", [height_of(info, row.skills[bot]) for row in rows]
    yield f"{found.game.bot} bot", [row.height for row in rows]
    if any(row.players for row in rows):
        yield PLAYERS, [row.players for row in rows]
    if found.axis:
        yield SOLVED, [row.solved.height if row.solved else None for row in rows]
    targets = [row.level.target for row in rows]
    if any(target is not None for target in targets):
        yield TARGET, [None if t is None else Height(t, t, t) for t in targets]


def _as_attempts(height: Height, games: int) -> Height | None:
    """A level that was never passed leaves a gap."""
    if height.estimate <= 0:
        return None
    least = min(height.estimate, 1 / games) / 10
    return Height(1 / height.estimate, 1 / height.high, 1 / max(height.low, least))


def _handles(found: Campaign, data: DataFrame, *, drawing: bool) -> DataFrame:
    """They tile the chart, so that no click misses."""
    names = [row.name for row in found.levels]
    stride = -(-len(names) // _MOST_HANDLES) if drawing else 1
    places = list(dict.fromkeys([*range(0, len(names), stride), len(names) - 1]))
    edges = [-0.5, *((a + b) / 2 for a, b in pairwise(places)), len(names) - 0.5]
    strips = DataFrame({"place": places, "left": edges[:-1], "right": edges[1:]})
    strips = strips.assign(kind=HANDLES, level=[names[at] for at in places])
    if not drawing:
        return strips
    is_score = found.game.info.has_only_score
    low, high = (min(0, data["y"].min()), max(0, data["y"].max())) if is_score else (0, 1)
    step = (high - low) / _HANDLE_ROWS
    cells = [
        (float(f"{y:.3g}"), max(low, y - step / 2), min(high, y + step / 2))
        for y in (low + step * n for n in range(_HANDLE_ROWS + 1))
    ]
    return strips.merge(DataFrame(cells, columns=["y", "low", "high"]), how="cross")


def _level_axis(names: tuple[str, ...]) -> alt.X:
    """A space after each name keeps one such as "constructor" from breaking Vega."""
    stride = -(-len(names) // _MOST_LABELS)
    labels = [f"{clipped(name, 16)} " for name in names[::stride]]
    is_short = max(map(len, labels)) * len(labels) <= 90
    axis = {
        "values": list(range(0, len(names), stride)),
        "labelExpr": f"{json.dumps(labels)}[datum.value / {stride}]",
        "labelAngle": 0 if is_short else -45,
        "labelFlush": False,
        "labelOverlap": {"expr": IS_NARROW},
        "grid": False,
    }
    span = {"domain": [-0.5, len(names) - 0.5], "nice": False, "zero": False}
    return alt.X("place:Q", title=None, axis=axis, scale=span)


@functools.lru_cache(maxsize=32)
def _spec(
    names: tuple[str, ...], series: tuple[str, ...], own: str, title: str, kind: str, drawing: bool
) -> VegaSpec:
    leading = {own: BLUE, PLAYERS: ORANGE, SOLVED: GREEN, TARGET: INK}
    others = [name for name in series if name not in leading]
    colours = leading | dict(zip(others, _OTHERS, strict=False))
    legend = alt.Legend(orient="top", title=None, symbolType="stroke", symbolSize=500)
    legend.columns = legend_columns(5)
    legend.symbolStrokeWidth, legend.symbolOpacity = 2.5, 1
    palette = {"domain": list(series), "range": [colours[name] for name in series]}
    dashes = [[6, 4] if name == TARGET else [1, 0] for name in series]
    scales: dict[str, Any] = {
        "percent": {"domain": [0, 1]},
        "log": {"type": "log", "nice": False},
        "number": {},
    }
    axis = (
        {"format": ".0%", "tickCount": 5} if kind == "percent" else NUMBER_TICKS | {"tickCount": 6}
    )
    written = ".1%" if kind == "percent" else ",.4~g"

    def up(field: str) -> alt.Y:
        told = f"{title} (log scale)" if kind == "log" else title
        return alt.Y(f"{field}:Q", title=told, scale=scales[kind], axis=axis, stack=None)

    x, level = _level_axis(names), alt.Tooltip("level:N", title="Level")
    headings = {"y": title, "low": "Interval from", "high": "Interval to"}
    tips = [alt.Tooltip(f"{name}:Q", title=told, format=written) for name, told in headings.items()]
    base = rows_of("data").encode(
        x=x, y=up("y"), color=alt.Color("series:N", scale=palette, legend=legend)
    )
    is_other = alt.FieldOneOfPredicate(field="series", oneOf=others or [""])
    lines = base.mark_line().encode(
        strokeWidth=alt.condition(is_other, alt.value(1.3), alt.value(2.5)),
        strokeDash=alt.StrokeDash(
            "series:N", scale={"domain": list(series), "range": dashes}, legend=legend
        ),
    )
    size = 30 if len(names) <= _MOST_DOTS else 8
    dots = base.mark_circle(size=size).encode(
        opacity=alt.condition(is_other, alt.value(0), alt.value(1)),
        tooltip=[level, alt.Tooltip("series:N", title="Curve"), *tips],
    )
    marks = rows_of("mark").encode(x=x, y=up("y"))
    strip = x.copy()
    strip["shorthand"] = "left:Q"
    handles = rows_of(HANDLES).mark_rect(
        opacity=0.001, cursor="crosshair" if drawing else "pointer"
    )
    handles = handles.encode(x=strip, x2="right", tooltip=[level]).properties(name=HANDLES)
    if drawing:
        target = alt.Tooltip("y:Q", title="Target", format=written)
        handles = handles.encode(y=up("low"), y2="high", tooltip=[level, target])
    layers = [
        base.mark_area(opacity=0.14).encode(y=up("low"), y2="high"),
        lines,
        marks.mark_point(size=190, color=RED, strokeWidth=2, opacity=1),
        marks.mark_text(dx=11, dy=11, align="left", color=INK, fontSize=12).encode(text="note:N"),
    ]
    top = [dots, handles] if drawing else [handles, dots]
    return spec_of(*layers, *top, height=400)
