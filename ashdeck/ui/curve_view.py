"""Which stretch of its axis Tune shows: where the curves change, or all of it."""

from dataclasses import replace
from typing import Any, NamedTuple

import streamlit as st
from pandas import DataFrame

from ashdeck.charts.chart import Chart, kind_of
from ashdeck.charts.curves import curve_chart, curve_outline
from ashdeck.charts.plots import plot_chart
from ashdeck.core.findings import Plot
from ashdeck.core.game import Game
from ashdeck.core.wording import number
from ashdeck.studies.campaigns.players.curve import PlayersCurve
from ashdeck.studies.measures.measure import Measure
from ashdeck.studies.tuning.curves import Curves
from ashdeck.studies.tuning.windows import Mark, Outline, Window
from ashdeck.ui import fields, text

_SEEN = "tune:window"
_WHOLE_HELP = "When this is off, the chart leaves out the ends at which every curve is flat."
_LOOSE = 1.5
"""A view that has grown to this many times the width that it needs can be fitted again."""


class _Seen(NamedTuple):
    key: tuple[str, ...]
    """Another game, axis or measure starts afresh."""
    window: Window
    fitted: Window


def whole_range() -> bool:
    return fields.toggle("Whole range", "whole", help=_WHOLE_HELP)


class CurveView:
    """While sliders move, the view only ever widens, and only when it must."""

    def __init__(self, game: Game, path: str, *, is_whole: bool) -> None:
        self._game, self._path, self._is_whole = game, path, is_whole
        self._shown: tuple[Window, Outline] | None = None
        if is_whole:
            _fit_again()

    def chart(
        self,
        result: Curves,
        *,
        is_rough: bool,
        current: float | None = None,
        players: PlayersCurve | None = None,
    ) -> Chart:
        outline = curve_outline(result, players)
        window = self._window(outline, result.tuned.shown.measure, is_rough=is_rough)
        return curve_chart(result, current=current, players=players, window=window)

    def exact_chart(self, plot: Plot, measure: Measure, *, height: int) -> Chart:
        by_name = plot.data.groupby("series", sort=False) if "series" in plot.data else None
        frames = [frame for _, frame in by_name] if by_name else [plot.data]
        lines: list[Any] = [frame.sort_values("x").to_dict("records") for frame in frames]
        param, outline = self._game.param(self._path), None
        if plot.y.format != "log" and kind_of(param) != "log":
            outline = Outline.of(
                param,
                self._game.value(self._path),
                [[Mark(row["x"], row["y"]) for row in line] for line in lines],
                is_share=measure.is_share,
                landmarks=[marker.value for marker in plot.markers if marker.axis == "x"][1:],
            )
        whole = plot_chart(plot, height=height)
        if not (window := self._window(outline, measure, is_rough=False)) or not outline:
            return whole
        # Its tooltips call each row exact, so the view ends on values that were solved.
        window = _solved(window, lines[0])
        self._shown = None if window.holds(outline.whole) else (window, outline)
        rows = [row for line in lines for row in line if window.low <= row["x"] <= window.high]
        return replace(
            plot_chart(replace(plot, data=DataFrame(rows)), height=height), table=whole.table
        )

    @property
    def told(self) -> str:
        """Empty if the last chart showed the whole range."""
        if not self._shown:
            return ""
        (low, high), (first, last) = self._shown[0], self._shown[1].whole
        return (
            f"{self._path} {number(low)} to {number(high)} is shown, "
            f"of {number(first)} to {number(last)}"
        )

    def with_its_range(self, footer: str) -> str:
        return " · ".join(filter(None, [footer, self.told]))

    def explain(self, area: Any) -> None:
        with area.container(horizontal=True, vertical_alignment="center"):
            if self.told:
                text.notes([f"{self.told}. The curve barely moves beyond that."])
            seen = st.session_state.get(_SEEN)
            if seen and seen.window.width > _LOOSE * seen.fitted.width:
                icon = ":material/fit_screen:"
                st.button("Fit the view", "fit", on_click=_fit_again, type="tertiary", icon=icon)

    def _window(
        self, outline: Outline | None, measure: Measure, *, is_rough: bool
    ) -> Window | None:
        self._shown = None
        if self._is_whole or outline is None:
            _fit_again()
            return None
        game, seen = self._game, st.session_state.get(_SEEN)
        key = game.source, game.preset, game.bot, self._path, measure.text
        before, fitted = seen.window if seen and seen.key == key else None, outline.fitted()
        window = outline.grown(before, is_rough=is_rough) if before else fitted
        if before or not is_rough:  # the first view must not depend on the machine's speed
            st.session_state[_SEEN] = _Seen(key, window, fitted)
        if window.holds(outline.whole):
            return None
        self._shown = window, outline
        return window


def _solved(window: Window, line: list[dict[str, Any]]) -> Window:
    values = [row["x"] for row in line]
    low = max((value for value in values if value <= window.low), default=values[0])
    return Window(low, min((value for value in values if value >= window.high), default=values[-1]))


def _fit_again() -> None:
    st.session_state.pop(_SEEN, None)
