"""What stands under a study's answer: its charts, caveats, table and method."""

from collections.abc import Sequence
from typing import Any

import streamlit as st
from pandas import DataFrame, Series

from ashdeck.charts.plots import plot_chart
from ashdeck.core.findings import Findings
from ashdeck.core.such_games import SuchGame
from ashdeck.ui import cards, text
from ashdeck.ui.pins import MakeCommand
from ashdeck.ui.to_replay import offers

_WIDEST_GRID = 120
"""The characters in a row beyond which a grid would cut text off."""
_LONGEST_WRAPPED = 250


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
    is_grid = table is not None and _show_table(table, name, games)
    with st.container(horizontal=True, vertical_alignment="center"):
        offers.offer_menu(games, "tick a row" if is_grid else "", key="lab-table")
        if table is not None:
            cards.table_download(table, key="lab", name=name)
        if table is None or not table.equals(data):
            cards.table_download(data, key="lab-data", name=f"{name} data", what="all the numbers")
    if findings.method:
        text.method(findings.method)


def _show_table(table: DataFrame, name: str, games: Sequence[SuchGame]) -> bool:
    """A grid sorts and scrolls, but only a plain table wraps long text. True for a grid."""
    words = table.astype(object).where(table.notna(), "").map(str)
    width = sum(max([len(str(column)), *map(len, words[column])]) + 3 for column in words)
    if width > _WIDEST_GRID and len(table) <= _LONGEST_WRAPPED:
        st.table(words.map(text.escape).rename(columns=text.escape), hide_index=True, alt=name)
        return False
    formats = {str(column): _column(table[column]) for column in table}
    rows = offers.selectable(games, key="lab")
    st.dataframe(table, hide_index=True, alt=name, placeholder="", column_config=formats, **rows)
    return True


def _column(values: Series) -> Any:
    """Thousands are separated, and numbers written as text line up with the rest.

    Never None, which would hide the column.
    """
    if values.dtype.kind in "iuf":
        is_large = values.abs().max() >= 1000
        return st.column_config.NumberColumn(format="localized" if is_large else None)
    is_numeric = values.astype(str).str.match(r"[-+−±]?\d").all()
    return st.column_config.Column(alignment="right" if is_numeric else None)
