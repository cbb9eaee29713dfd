"""The ladder: the difference's interval, and both verdicts, each time the games double."""

import functools
from typing import Any

import altair as alt
import pandas as pd

from ashdeck.charts.chart import Chart, VegaSpec, rows_of, spec_of
from ashdeck.charts.theme import BLUE, GREEN, GREY, INK, ORANGE
from ashdeck.core.headings import with_interval
from ashdeck.studies.decisions.contrasts import Contrast, threshold_markers

_ROW_HEIGHT = 26
_REACH = 5
"""The view ends at this many times Δ or the gap. Wider, it would hide the rungs that decide."""
_VERDICTS = ["pass", "fail", "insufficient"]
_COLUMNS = {"interval_rule": ("Interval rule", 30), "width_rule": ("Width rule", 140)}
_POINTS = "datum.value ? format(100 * datum.value, '+.2~f') : '0'"


def ladder_chart(contrast: Contrast) -> Chart:
    ladder, claim = contrast.ladder(), contrast.result.hypothesis
    table = ladder.to_frame()
    reach = _REACH * max(claim.delta, abs(contrast.result.difference.estimate))
    rungs = table[["difference", "low", "high", *_COLUMNS]].assign(
        kind="rung",
        order=range(len(table)),
        games=table["games_a"].map("{:,}".format),
        start=table["low"].clip(-reach, reach),
        end=table["high"].clip(-reach, reach),
        dot=table["difference"].where(table["difference"].abs() <= reach),
    )
    lines = [
        {"kind": "line", "at": float(line.value), "note": line.label if line.value else ""}
        for line in threshold_markers(claim)
    ]
    data = pd.concat([rungs, pd.DataFrame([*lines, {"kind": "heading"}])], ignore_index=True)
    projected = f"The same rates in fewer or more {claim.unit}s"
    title = projected if ladder.projected else "The verdicts at each look"
    counted = f"{claim.unit.title()}s in"
    words = {"width": "Sum of the two margins", "p_value": "p-value"}
    words |= with_interval("difference", "B minus A")
    for arm in "ab":
        words |= {f"games_{arm}": f"{counted} {arm.upper()}"}
        words |= with_interval(arm, f"Rate of {arm.upper()}", prefix=f"{arm}_")
    return Chart(title, _spec(len(table), f"{counted} A"), data, table, headings=words)


@functools.lru_cache(maxsize=64)
def _spec(rungs: int, sizes: str) -> VegaSpec:
    def across(field: str) -> alt.X:
        axis = {"labelExpr": _POINTS, "tickCount": 8}
        return alt.X(f"{field}:Q", title="B minus A (points)", axis=axis)

    numbers = [alt.Tooltip(f"{end}:Q", format="+.2~%") for end in ("difference", "low", "high")]
    order = alt.EncodingSortField("order", op="min")
    row = rows_of("rung").encode(
        y=alt.Y("games:N", title=sizes, sort=order, axis={"labelFlush": False}),
        tooltip=[alt.Tooltip("games:N", title=sizes), *numbers],
    )
    line = rows_of("line").encode(x=across("at"))
    layers: list[Any] = [
        line.mark_rule(color=GREY, strokeDash=[5, 4], strokeWidth=1.5),
        line.mark_text(color=INK, y=-8, align=alt.expr("datum.at < 0 ? 'right' : 'left'")).encode(
            text="note:N"
        ),
        row.mark_rule(color=BLUE, strokeWidth=3).encode(x=across("start"), x2="end"),
        row.mark_circle(color=BLUE, size=70, opacity=1).encode(x=across("dot")),
    ]
    for end, side, is_cut in (("start", "left", "> datum.low"), ("end", "right", "< datum.high")):
        arrow = row.mark_point(
            shape=f"triangle-{side}", color=BLUE, filled=True, opacity=1, size=90
        )
        layers.append(arrow.transform_filter(f"datum.{end} {is_cut}").encode(x=across(end)))
    colours = {"domain": _VERDICTS, "range": [GREEN, ORANGE, BLUE]}
    shapes = {"domain": _VERDICTS, "range": ["circle", "square", "diamond"]}
    for field, (heading, gap) in _COLUMNS.items():
        left: dict[str, Any] = {"x": alt.expr(f"width + {gap}")}
        words = {**left, "color": INK, "align": "left", "fontSize": 12}
        layers += [
            row.mark_point(**left, filled=True, size=90, opacity=1).encode(
                color=alt.Color(f"{field}:N", scale=colours, legend=None),
                shape=alt.Shape(f"{field}:N", scale=shapes, legend=None),
            ),
            row.mark_text(**words, dx=11).encode(text=f"{field}:N"),
            rows_of("heading").mark_text(**words, text=heading, y=-8, dx=-5, fontWeight="bold"),
        ]
    return spec_of(*layers, height=80 + _ROW_HEIGHT * rungs)
