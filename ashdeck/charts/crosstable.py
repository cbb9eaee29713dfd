"""Names against the same names, coloured by how far each cell is from even."""

import functools
from typing import Any

import altair as alt

from ashdeck.charts.chart import VegaSpec, rows_of, spec_of
from ashdeck.charts.theme import DARK_INK, LOW_TO_HIGH
from ashdeck.core.captions import text_width
from ashdeck.core.findings import Plot, Scale

_LETTERS_ACROSS = 64
"""What fits along the top on a narrow page, before the names must slant."""
_LONGEST_LABEL = 130
_WEIGHTS: dict[str, Any] = {"datum.is_sure": "bold", "!datum.is_sure": "normal"}
_PALEST_ENDS = 1.25
"""The ramp runs on beyond the values, so that dark labels read on every cell."""


def crosstable_spec(plot: Plot) -> VegaSpec:
    names = list(dict.fromkeys(map(str, plot.data["x"])))
    longest = max(map(text_width, names))
    is_slanted = (longest + 1) * len(names) > _LETTERS_ACROSS
    head = 50 + (min(7 * longest, _LONGEST_LABEL) * 3 // 4 if is_slanted else 10)
    height = head + max(170, len(names) * max(26, min(64, 380 // len(names))))
    font = 15 if len(names) <= 6 else 12 if len(names) <= 14 else 10
    return _spec(plot.x, plot.value or Scale("Value"), plot.tips, is_slanted, font, height)


@functools.lru_cache(maxsize=64)
def _spec(
    x: Scale,
    value: Scale,
    tips: tuple[tuple[str, str], ...],
    is_slanted: bool,
    font: int,
    height: int,
) -> VegaSpec:
    order = alt.EncodingSortField("order", op="min")
    axis: dict[str, Any] = {"labelOverlap": False, "labelLimit": _LONGEST_LABEL, "ticks": False}
    axis |= {"labelFlush": False, "domain": False, "labelPadding": 8}
    top = {"orient": "top", "labelAngle": -45 if is_slanted else 0}
    gaps = alt.Scale(paddingInner=0.04)
    low, high = value.domain or (0, 1)
    even, reach = (low + high) / 2, (high - low) / 2 * _PALEST_ENDS
    written = ".1%" if value.format == "percent" else ",.4~g"
    base = rows_of("data").encode(
        x=alt.X("x:N", title=x.title, sort=order, scale=gaps, axis=axis | top),
        y=alt.Y("y:N", title=None, sort=order, scale=gaps, axis=axis),
        tooltip=[
            alt.Tooltip("y:N", title="Name"),
            alt.Tooltip("x:N", title=x.title),
            alt.Tooltip("value:Q", title=value.title, format=written),
            *(alt.Tooltip(f"{column}:N", title=title) for column, title in tips),
        ],
    )
    ramp = {
        "range": LOW_TO_HIGH,
        "domain": [even - reach, even, even + reach],
        "interpolate": "rgb",
    }
    cells = base.mark_rect(cornerRadius=3).encode(
        color=alt.Color("value:Q", title=None, scale=ramp, legend=None),
        opacity=alt.condition("datum.x == datum.y", alt.value(0.15), alt.value(1)),
    )
    labels = [
        base.transform_filter(test)
        .mark_text(color=DARK_INK, fontSize=font, fontWeight=weight)
        .encode(text="label:N")
        for test, weight in _WEIGHTS.items()
    ]
    return spec_of(cells, *labels, height=height)
