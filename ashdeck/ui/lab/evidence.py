"""What stands under a study's answer: its charts, caveats, table and method."""

import streamlit as st
from pandas import DataFrame

from ashdeck.charts.plots import plot_chart
from ashdeck.core.findings import Findings
from ashdeck.ui import cards, text
from ashdeck.ui.pins import MakeCommand
from ashdeck.ui.study_table import show_table
from ashdeck.ui.to_replay import offers


def show_evidence(
    findings: Findings, *, data: DataFrame, name: str, footer: str, command: MakeCommand
) -> None:
    """`data` is the study's own frame, which may hold more than its table shows."""
    for index, plot in enumerate(findings.plots):
        cards.chart_card(
            plot_chart(plot, height=300 if index else 275),
            key=f"lab-{index}",
            subtitle=findings.sentence,
            footer=footer,
            command=command,
            findings=None if index else findings,
            summary=not index,
        )
        if index == 0:
            text.notes(findings.notes)
    if not findings.plots:
        text.notes(findings.notes)
    offers.offer_links(findings.replays, key="lab")
    table, games = findings.table, findings.table_games
    is_grid = table is not None and show_table(table, name, games, key="lab")
    with st.container(horizontal=True, vertical_alignment="center"):
        offers.offer_menu(games, "tick a row" if is_grid else "", key="lab-table")
        if table is not None:
            cards.table_download(table, key="lab", name=name)
        if table is None or not table.equals(data):
            cards.table_download(data, key="lab-data", name=f"{name} data", what="all the numbers")
    if findings.method:
        text.method(findings.method)
