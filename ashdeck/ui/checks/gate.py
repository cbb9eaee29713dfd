"""The gate: its matrix, the evidence behind it, the specs and the reservations."""

from collections.abc import Mapping, Sequence
from functools import partial

import streamlit as st

from ashdeck.charts.plots import plot_chart
from ashdeck.checks import summaries
from ashdeck.checks.gate import CRITERIA, SCOPE, Gate
from ashdeck.checks.reservations import Reservation
from ashdeck.core.game import Game
from ashdeck.sheets.faults import RuleError
from ashdeck.sheets.simulator import rulebook_of
from ashdeck.ui import cards, fields, text
from ashdeck.ui.checks.verdicts import badge, check_list, wrapped_table
from ashdeck.ui.faults import offer_its_step
from ashdeck.ui.text import escape
from ashdeck.workspace.commands import command

_SPEC_HEADINGS = {
    "title": "Game",
    "id": "Id",
    "naming": "Named keys",
    "state": "State fields",
    "rules": "Rule rows",
    "params": "Parameters",
    "invariant": "Invariants",
}


def show_gate(gates: Mapping[str, Gate], *, first: str, own: Mapping[str, Game]) -> None:
    """`gates` is keyed by the title of each row, and `first` is the one whose evidence opens.

    `own` holds the game of each row that is not a built-in one as shipped.
    """
    text.caption("The gate is a set of tests that a game must pass before you trust its numbers.")
    wrapped_table(
        [
            {"Game": escape(title)} | {c.name: badge(c.passed, c.verdict) for c in gate.cells}
            for title, gate in gates.items()
        ]
    )
    meanings = " ".join(f"**{name}:** {meaning}" for name, meaning in CRITERIA.items())
    st.caption(f"{meanings} A case is one game, and its digest is one line on how it ended.")
    text.notes([SCOPE])
    title = fields.choice("Evidence for", "checks.game", list(gates), default=first, width=320)
    gate = gates[title]
    check_list(gate.cells, "Criterion")
    chart = plot_chart(summaries.scan_plot(gate), height=220)
    game = own[title].with_bot(gate.bot) if title in own else None
    if game and rulebook_of(game):
        _offer_failed_case(game, gate)
    again = (
        partial(command, "verify", game) if game else partial(command, "verify", None, gate.name)
    )
    cards.chart_card(chart, key="scan", footer=f"{title} · bot: {gate.bot}", command=again)
    for warning in gate.warnings:
        text.warning(f"{warning} The scan only warns: it never fails the gate.")


def _offer_failed_case(game: Game, gate: Gate) -> None:
    """The gate keeps an error as words, so the case is played again."""
    if failed := next((case for case in gate.cases if case.error), None):
        try:
            game.digest(failed.seed)
        except RuleError as error:
            offer_its_step(error, key="gate", label=f"Show the step where {failed.label} fails")


def show_specs(gates: Mapping[str, Gate]) -> None:
    text.caption("Every spec has the same six sections, whatever its genre.")
    frame = summaries.summaries_frame(list(gates.values())).assign(title=list(gates))
    counts = frame.drop(columns="digest").rename(columns=_SPEC_HEADINGS)
    cards.table(counts, key="specs", name="Specs side by side")
    section = fields.choice("Section", "checks.section", summaries.SECTIONS[1:], inline=True)
    wrapped_table(
        [
            {"Game": escape(title), section: escape(summaries.section_text(gate, section))}
            for title, gate in gates.items()
        ]
    )
    with st.expander("The digest of each game's first case", icon=":material/fingerprint:"):
        for title, gate in gates.items():
            text.caption(f"{title}, {gate.cases[0].label}")
            st.code(gate.cases[0].digest or gate.cases[0].error, "json", wrap_lines=True)


def show_reservations(found: Sequence[Reservation]) -> None:
    if not found:
        st.success("The measurements raise no reservation.", icon=":material/check_circle:")
        return
    text.caption("What the measurements leave open. None of these fails the gate.")
    wrapped_table(
        [
            {
                "Game": escape(each.game),
                "Measured": escape(each.finding),
                "Class": escape(each.kind.capitalize()),
                "Action": f"**{escape(each.action.capitalize())}.** {escape(each.advice)}",
            }
            for each in found
        ]
    )
