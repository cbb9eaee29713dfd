"""Timeline: a sheet's variable along its clock, and the longest waits between its events."""

from collections import Counter
from functools import partial

import streamlit as st

from ashdeck.charts.plots import plot_chart
from ashdeck.core.findings import Findings
from ashdeck.exports.images import footer
from ashdeck.studies.timeline.games import of_endings, of_events, of_waits
from ashdeck.studies.timeline.result import Timeline
from ashdeck.studies.timeline.study import KEEP_ENDED, MAX_GAMES, TIMELINE
from ashdeck.studies.timeline.subjects import (
    NeedsSheet,
    events_of,
    require_sheet,
    usual_events,
    variables_of,
)
from ashdeck.ui import cards, fields, text
from ashdeck.ui.pins import MakeCommand
from ashdeck.ui.running import running
from ashdeck.ui.sidebar import game_sidebar
from ashdeck.workspace.answer_commands import of_answer

SCALES = {"auto": "Automatic", "linear": "Linear", "log": "Log"}


def distinct(labels: dict[str, str]) -> dict[str, str]:
    uses = Counter(labels.values())
    return {name: label if uses[label] == 1 else name for name, label in labels.items()}


def show_timeline() -> None:
    book = require_sheet(game)
    variables = distinct(variables_of(book))
    events = distinct({name: event.label for name, event in events_of(book).items()})
    sentence, tiles, doubts = st.container(), st.container(), st.container()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        variable = variables and fields.choice(
            "Variable", "timeline.variable", variables, width=220
        )
        counted = fields.choices(
            "Events that end a wait",
            "timeline.events",
            events,
            default=[event.name for event in usual_events(book)],
            inline=False,
            placeholder="The usual ones",
            help="Actions, on: events, and rules by their notes. In an idle game, the purchases.",
        )
        with st.popover("More"):
            scale = fields.choice("Scale", "timeline.scale", SCALES, inline=True)
            by_ending = fields.toggle("A curve for each ending", "timeline.by_ending")
            keep_ended = fields.toggle("Keep ended games", "timeline.keep", help=KEEP_ENDED.help)
            start = TIMELINE.page_default("games", game)
            games = fields.whole(
                "Games", "timeline.games", default=start, low=1, high=MAX_GAMES, step=100
            )

    evidence = st.container()
    with (  # below the last answer, which stays in place
        st.spinner("Following the games. A sheet's first timeline takes a few seconds."),
        running() as runner,
    ):
        answer = TIMELINE.ask(
            game,
            variable=variable or None,
            event=counted,
            by_ending=by_ending,
            keep_ended=keep_ended,
            scale=scale,
            games=games,
            runner=runner,
        )
    result, again = answer.result, partial(of_answer, answer)
    findings, source = result.findings(), footer(game, result.games)
    cards.verdict(findings, key="timeline", footer=source, command=again, area=sentence)
    cards.figures(findings.figures, tiles)
    for warning in findings.warnings:
        text.warning(warning, doubts)
    with evidence:
        show_evidence(result, findings, source, again)


def show_evidence(result: Timeline, findings: Findings, source: str, again: MakeCommand) -> None:
    for index, plot in enumerate(findings.plots):
        cards.chart_card(
            plot_chart(plot, height=280 if index else 300),
            key=f"timeline-{index}",
            subtitle=findings.sentence,
            footer=source,
            command=again,
            findings=findings,
            summary=not index,
        )
        text.notes(() if index else findings.notes)
    tables = {
        "Longest waits": result.waits_frame(),
        "Events": result.events_frame(),
        "Endings": result.endings_frame(),
    }
    behind = {
        "Longest waits": of_waits(result),
        "Events": of_events(result, game),
        "Endings": of_endings(result, game),
    }
    names = sorted(tables, key=lambda name: not tables[name].equals(findings.table))
    for tab, name in zip(st.tabs(names), names, strict=True):
        with tab:
            cards.table(tables[name], key=cards.file_stem(name), name=name, games=behind[name])
    text.method(findings.method)


game = game_sidebar()
try:
    show_timeline()
except NeedsSheet as refusal:
    st.info(text.escape(refusal), icon=":material/timeline:")
    if st.button("Go to Rules", icon=":material/rule:", type="primary", key="to-rules"):
        st.switch_page("pages/rules.py")
