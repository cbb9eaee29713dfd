"""Journal: the rounds of tuning so far, and whether to go on."""

import streamlit as st

from ashdeck.charts.plots import plot_chart
from ashdeck.ui import cards, fields, text
from ashdeck.ui.journal import note_form, save_if_asked
from ashdeck.ui.journal_rounds import note_editor, restore_or_compare, round_notice, rounds_table
from ashdeck.ui.sidebar import game_sidebar
from ashdeck.workspace.journal import DEFAULT_LIMIT, MAX_ROUNDS, read_journal

game = game_sidebar()
answer = st.container()

with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
    form = st.container()
    limit = fields.whole(
        "Stop at round",
        "journal.limit",
        default=DEFAULT_LIMIT,
        low=1,
        high=MAX_ROUNDS,
        help="At this round, the journal advises you to stop tuning.",
        width=130,
    )
text.caption(round_notice(game))
progress = st.empty()
save_if_asked(progress)
with form:
    note_form()

journal = read_journal(game, limit=limit)
findings = journal.findings()
about = f"{game.info.title} · {findings.games or 0:,} games in the latest round"
with answer:
    if journal.entries:
        cards.verdict(findings, key="journal", footer=about)
    else:
        text.answer(journal)
    cards.figures(findings.figures)
    for warning in findings.warnings:
        text.warning(warning)

if journal.entries:
    chart = plot_chart(findings.plots[0], height=220)
    cards.chart_card(chart, key="journal", subtitle=str(journal), footer=about, findings=findings)
    rounds_table(findings.table)
    note_editor(journal)
    text.notes(findings.notes)
    restore_or_compare(journal, game)
text.method(findings.method)
