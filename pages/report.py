"""Report: the pinned charts and verdicts, as one file to send."""

import streamlit as st

from ashdeck.core.wording import counted
from ashdeck.exports.report import report_html
from ashdeck.ui import cards, live_report, pins, report, session, text
from ashdeck.workspace.pins import MAX_TITLE, titled

LIVE = "Or make a live report, whose sliders work"

board = pins.board()
contents = board.read() if board else None
for problem in contents.problems if contents else ():
    text.warning(problem)

if board and contents and contents.pins:
    report.reports_sidebar(board)
    title, pinned, problems = contents.title, contents.pins, contents.problems
    text.answer(f"Your report has {counted(len(pinned), 'pin')}. Download it as one file to send.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input(
            "Title",
            title,
            max_chars=MAX_TITLE,
            key=f"report-title:{board.id}",
            on_change=session.guarded,
            args=(lambda: board.rename(st.session_state[f"report-title:{board.id}"]),),
        )
        cards.download(
            "Download the report",
            lambda: report_html(title, list(pinned.values()), problems=problems),
            f"{cards.file_stem(title)}.html",
            key="report",
            type="primary",
            icon=":material/download:",
        )
    text.caption(
        "One HTML file that opens offline and prints well. A pin keeps the numbers that it had "
        "when you pinned it. This page's link opens the same pins."
    )
    live_report.offer(LIVE)
    report.offer_undo()
    titles = [pin.title for pin in titled(list(pinned.values()))]
    for place, (name, pin) in enumerate(pinned.items()):
        ends = {"is_first": place == 0, "is_last": place == len(pinned) - 1}
        report.show_pin(board, name, pin, title=titles[place], **ends)
else:
    report.offer_standard_report()
    live_report.offer(LIVE)
    report.offer_undo()
    report.offer_earlier_reports()
