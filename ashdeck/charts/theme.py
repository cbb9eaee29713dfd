"""The one palette. Its hues follow Okabe and Ito's, and read on both light and dark."""

from typing import Any

BLUE = "#2f80d1"
ORANGE = "#e08a00"
GREEN = "#00a078"
RED = "#d9541e"
PURPLE = "#c56fa3"
SKY = "#56b4e9"
YELLOW = "#d4b500"
BROWN = "#9a6b4a"
GREY = "#8a8f98"
INK = "currentColor"
"""The colour of the surrounding text, so that labels follow the viewer's theme."""
DARK_INK = "#1d2129"

SERIES = (BLUE, ORANGE, GREEN, PURPLE, SKY, RED, YELLOW, BROWN, GREY)
LOW_TO_HIGH = ("#d9692e", "#f6f1e7", BLUE)
"""A diverging ramp for rates, with the threshold in the middle."""
FEW_TO_MANY = ("#eef4fb", "#5d9fe0")
"""A sequential ramp, light enough for dark labels throughout."""

AXIS: dict[str, Any] = {"labelFontSize": 12, "titleFontSize": 13, "labelLimit": 260}
_IN_FULL = "datum.value == 0 || inrange(abs(datum.value), [1e-5, 1e9 - 1])"
_WITH_POWER = "replace(format(datum.value, '.9~e'), '+', '')"
NUMBER_TICKS: dict[str, Any] = {
    "labelExpr": f"datum.label && ({_IN_FULL} ? format(datum.value, ',.12~r') : {_WITH_POWER})"
}
"""For numbers of any size, on a plain or a log scale."""
WHOLE_TICKS: dict[str, Any] = {
    "tickMinStep": 1,
    "labelExpr": f"datum.value % 1 ? '' : abs(datum.value) >= 1e12 ? {_WITH_POWER} : "
    "format(datum.value, abs(datum.value) < 1e7 ? ',' : '~s')",
}
PERCENT_TICKS: dict[str, Any] = {"format": ".6~%"}
LEGEND: dict[str, Any] = {"labelFontSize": 12, "titleFontSize": 12, "labelLimit": 260}
IS_NARROW = "(isValid(width) && containerSize()[0] < 400)"
"""True on a phone. A saved picture has no container, and so is never narrow. Naming `width` has it
worked out again when the phone is turned."""


def legend_columns(usual: int) -> Any:
    return {"expr": f"{IS_NARROW} ? {max(1, usual // 2)} : {usual}"}


PAPER_CONFIG: dict[str, Any] = {
    "background": "white",
    "view": {"stroke": None},
    "axis": {
        **AXIS,
        "gridColor": "#e9ebee",
        "domainColor": "#c4c8ce",
        "tickColor": "#c4c8ce",
        "labelColor": "#4a505a",
        "titleColor": "#4a505a",
        "titleFontWeight": "normal",
        "titlePadding": 10,
    },
    "legend": {**LEGEND, "labelColor": "#4a505a", "titleColor": "#4a505a"},
}
"""For charts outside the dashboard, which has Streamlit's light and dark configurations."""
