"""Live report: choose the sliders, and download one file in which they play the game.

It is not named live_report: Streamlit would take that ending for the Report page's, in its URL.
"""

from functools import partial
from urllib.parse import urljoin

import streamlit as st

from ashdeck.core.findings import Figure
from ashdeck.core.game import Game
from ashdeck.core.wording import counted
from ashdeck.exports.live.page import COMPILING, live_html
from ashdeck.exports.live.question import Question, why_not_sent
from ashdeck.exports.live.sharing import USUAL_ADDRESS
from ashdeck.exports.live.sliders import MOST_SLIDERS, offered_paths, usual_paths
from ashdeck.studies.following import thinks
from ashdeck.studies.tuning.sizes import default_curve_games
from ashdeck.ui import cards, fields, session, text
from ashdeck.ui.measure_chooser import chosen_measure, chosen_metric
from ashdeck.ui.running import running
from ashdeck.ui.sidebar import game_sidebar
from ashdeck.workspace.pins import MAX_TITLE

MOST_NOTE_LETTERS = 1000
MADE = "live:made"


def asked(game: Game) -> Question:
    """The curve's settings are Tune's own, so that the two show the same numbers."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        axis = fields.path(
            "Curve along", "axis", game, default=usual_paths(game)[0], with_skill=True
        )
        games = fields.games("Games a point", default=default_curve_games(game, axis), width=150)
        threshold = fields.threshold(chosen_measure(game), blank="None", width=140)
        may_stop = game.is_slow and threshold is not None and not thinks(game)
        full_grid = may_stop and fields.toggle("Full grid", "grid")
    others = fields.choices(
        f"Other sliders, up to {MOST_SLIDERS - 1}",
        "live.sliders",
        {path: game.param(path).caption for path in offered_paths(game)},
        default=usual_paths(game, axis)[1:],
        inline=False,
        placeholder="None",
        help="Any parameter or table cell, or how well the bot plays.",
    )
    sliders, metric = [axis, *others], chosen_metric(game)
    return Question.of(
        game, sliders, games=games, metric=metric, threshold=threshold, full_grid=full_grid
    )


def offer_the_file(question: Question) -> None:
    usual = question.game.info.title
    title = fields.line("Title", "live.title", max_chars=MAX_TITLE, placeholder=usual)
    note = fields.line("Note to the reader", "live.note", max_chars=MOST_NOTE_LETTERS)
    address = urljoin(st.context.url or USUAL_ADDRESS, ".")
    made = st.session_state.get(MADE)
    if not made or made[0] != question:
        offer_to_make(question, address)
        return
    _, answer, size = made
    page = partial(live_html, question, answer, address=address, title=title, note=note)
    cards.download(
        f"Download the live report ({size // 1000:,} KB)",
        lambda: page().encode(errors="replace"),
        f"{cards.file_stem(title or usual)}-live.html",
        key="live-report",
        type="primary",
        icon=":material/download:",
    )
    sliders = counted(len(question.paths), "slider")
    text.caption(f"It has {sliders}, and opens on this answer: {answer['sentence']}")
    cards.figures([Figure(**figure) for figure in answer["figures"]])


def offer_to_make(question: Question, address: str) -> None:
    slot = st.empty()
    if slot.button("Make the live report", key="make-live", type="primary"):
        with running("Playing", slot, is_asked=True) as runner:
            answer = question.answer(runner)
        with slot, st.spinner(COMPILING, show_time=True):
            page = live_html(question, answer, address=address)
        st.session_state[MADE] = question, answer, len(page.encode(errors="replace"))
        session.restart()


game = game_sidebar(featured=[session.setting("axis") or ""], is_measured=True)
if reason := why_not_sent(game):
    text.answer(reason)
else:
    text.answer("Send one file in which the reader moves the sliders, and sees what you would.")
    text.caption(
        f"It holds {game.info.title} as the sidebar has it, and plays it in the reader's browser. "
        "It needs no network, and nothing installed."
    )
    offer_the_file(asked(game))
