"""Charts in cards, each with its pin and downloads, and the standard layout of a study's findings.

`command` makes the command line that a pin keeps; without one, the pin keeps the page's link.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from typing import Any

import streamlit as st
from pandas import DataFrame

from ashdeck.charts.chart import Chart
from ashdeck.charts.plots import plot_chart
from ashdeck.core.findings import Figure, Findings
from ashdeck.core.such_games import SuchGame
from ashdeck.exports.fonts import font_notice
from ashdeck.exports.images import png_bytes, svg_text, words_of
from ashdeck.exports.slide import slide_png
from ashdeck.exports.spreadsheets import csv_bytes
from ashdeck.ui import pins, text
from ashdeck.ui.faults import offer_its_step, show_notes
from ashdeck.ui.pins import MakeCommand
from ashdeck.ui.slot import Slot
from ashdeck.ui.study_table import show_table
from ashdeck.ui.text import escape
from ashdeck.ui.to_replay import offers


class ChartCard:
    """A card that can be drawn several times in one run, as a rough answer is refined."""

    def __init__(self, title: str, *, key: str, help: str | None = None) -> None:
        self.key = key
        self.card = st.card(escape(title), key=f"card-{key}", help=help and escape(help))
        self._slot = Slot(self.card)

    def draw(self, chart: Chart, **options: Any) -> Any:
        """`options` go to `st.vega_lite_chart`; with `on_select`, this returns the selection."""
        # A stated height holds the card open while its view is rebuilt, so the page does not jump.
        height = chart.spec["height"]
        if "on_select" in options and not self._slot.is_drawn:
            self._slot.space(height)  # such a chart returns its selection, and not its place
        return self._slot.vega_lite_chart(
            chart.data, chart.spec, width="stretch", height=height, alt=chart.title, **options
        )

    def offer_downloads(
        self,
        chart: Chart,
        *,
        subtitle: str = "",
        footer: str = "",
        command: MakeCommand | None = None,
        findings: Findings | None = None,
        summary: bool = False,
    ) -> None:
        """The pin and each file are made on click: making a picture holds the GIL.

        `findings` are pinned with the chart and, with `summary`, offered with it as one slide.
        Their warnings go into every picture, as do `subtitle` and `footer`.
        """
        told, header = findings or Findings(sentence=subtitle), self.card.header_extras
        pins.pin_button(
            chart.title,
            told,
            key=self.key,
            footer=footer,
            chart=chart,
            command=command,
            area=header,
        )
        frame: dict[str, Any] = {"subtitle": subtitle, "footer": footer, "warnings": told.warnings}
        makers = {
            "png": lambda: png_bytes(chart, **frame),
            "svg": lambda: svg_text(chart, **frame),
            "csv": lambda: csv_bytes(chart.spreadsheet()),
        }
        labels = {"png": "Picture (PNG)", "svg": "Vector picture (SVG)", "csv": "Data (CSV)"}
        header.space("xxsmall")
        with header.popover("Save", type="tertiary"):
            if summary:
                summary_button(
                    "Summary for a slide (16:9)", told, chart, key=self.key, footer=footer
                )
            for kind, make in makers.items():
                name = f"{file_stem(chart.title)}.{kind}"
                download(labels[kind], make, name, key=f"{self.key}-{kind}", type="tertiary")
        if notice := font_notice(words_of(chart) + subtitle + footer):
            text.notes([notice], self.card)


def chart_card(
    chart: Chart,
    *,
    key: str,
    help: str | None = None,
    game: offers.PageGame = None,
    **downloads: Any,
) -> None:
    """A card that is drawn once. `downloads` go to `ChartCard.offer_downloads`."""
    card = ChartCard(chart.title, key=key, help=help)
    if chart.games:
        drawn, options = offers.clickable(chart, key=key, game=game)
        with card.card:
            height = chart.spec["height"]
            st.vega_lite_chart(
                drawn.data, drawn.spec, width="stretch", height=height, alt=chart.title, **options
            )
            offers.offer_menu(chart.games, "click the chart", key=key, game=game)
    else:
        card.draw(chart)
    card.offer_downloads(chart, **downloads)


def summary_button(
    label: str, findings: Findings, chart: Chart, *, key: str, footer: str, **widget: Any
) -> None:
    """Offers the sentence, the large numbers, the chart and the footer as one PNG."""
    download(
        label,
        lambda: slide_png(findings, chart, footer=footer),
        f"summary-{file_stem(chart.title)}.png",
        key=f"{key}-summary",
        type="tertiary",
        **widget,
    )


def verdict(
    findings: Findings,
    *,
    key: str,
    footer: str = "",
    title: str | None = None,
    command: MakeCommand | None = None,
    action: Callable[[], object] | None = None,
    area: Any = st,
) -> None:
    """The answer, with a pin that keeps it, its numbers and its table. `action` draws a button."""
    with area.container(horizontal=True, vertical_alignment="center", wrap=False):
        text.answer(findings.sentence)
        if action:
            action()
        title = title or re.sub(r"[\W_]+", " ", key).capitalize()
        pins.pin_button(title, findings, key=f"{key}-verdict", footer=footer, command=command)


def download(label: str, make: Any, file_name: str, **widget: Any) -> None:
    """A download that is made on click, and does not rerun the page."""
    st.download_button(label, make, file_name, on_click="ignore", **widget)


def file_stem(title: str) -> str:
    return re.sub(r"\W+", "-", title).strip("-").lower()[:80] or "ashdeck"


def figure(shown: Figure, area: Any = st, **metric: Any) -> None:
    """One large number, with its detail beneath."""
    area.metric(
        escape(shown.label),
        escape(shown.value),
        delta_description=escape(shown.detail) or None,
        border=True,
        height="stretch",
        **metric,
    )


def figures(shown: Sequence[Figure], area: Any = st) -> None:
    for column, item in zip(area.columns(len(shown)) if shown else (), shown, strict=True):
        figure(item, column)


def table(
    frame: DataFrame,
    *,
    key: str,
    name: str,
    games: Sequence[SuchGame] = (),
    game: offers.PageGame = None,
    **dataframe: Any,
) -> None:
    """A grid, which never reads its text as Markdown, with a download that is safe in Excel.

    `games` are behind its rows.
    """
    dataframe |= offers.selectable(games, key=key, game=game)
    st.dataframe(frame, hide_index=True, alt=name, **dataframe)
    _offer_rows(frame, name, games, "tick a row", key=key, game=game)


def findings_table(
    findings: Findings, *, key: str, name: str, game: offers.PageGame = None
) -> None:
    """As `table`, but one that is too wide for a grid wraps its text."""
    if (frame := findings.table) is not None:
        games = findings.table_games
        is_grid = show_table(frame, name, games, key=key, game=game)
        _offer_rows(frame, name, games, "tick a row" if is_grid else "", key=key, game=game)


def _offer_rows(
    frame: DataFrame,
    name: str,
    games: Sequence[SuchGame],
    hint: str,
    *,
    key: str,
    game: offers.PageGame,
) -> None:
    with st.container(horizontal=True, vertical_alignment="center") if games else nullcontext():
        offers.offer_menu(games, hint, key=f"{key}-table", game=game)
        table_download(frame, key=key, name=name)


def table_download(frame: DataFrame, *, key: str, name: str, what: str = "table") -> None:
    download(
        f"Save {what} (CSV)",
        lambda: csv_bytes(frame),
        f"{file_stem(name)}.csv",
        key=f"{key}-table",
        icon=":material/download:",
        type="tertiary",
    )


def show_findings(
    findings: Findings,
    *,
    key: str,
    footer: str,
    action: Callable[[], object] | None = None,
    command: MakeCommand | None = None,
) -> None:
    """The answer, the large numbers, the charts, the table, then the method.

    `action` draws a button beside the answer.
    """
    verdict(findings, key=key, footer=footer, command=command, action=action)
    figures(findings.figures)
    for warning in findings.warnings:
        text.warning(warning)
        offer_its_step(warning, key=f"{key}-warning-{hash(warning)}")
    show_notes(findings.notes, key=key)
    for index, plot in enumerate(findings.plots):
        chart_card(
            plot_chart(plot),
            key=f"{key}-{index}",
            subtitle=findings.sentence,
            footer=footer,
            command=command,
            findings=findings,
        )
    offers.offer_links(findings.replays, key=key)
    findings_table(findings, key=key, name=key)
    if findings.method:
        text.method(findings.method)
