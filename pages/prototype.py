"""Prototype: the tuned game as one HTML file, to try here and send to playtesters."""

import streamlit as st

from ashdeck.exports.prototype.page import EXPORTABLE, prototype_html
from ashdeck.genres.registry import GENRES
from ashdeck.ui import cards, session, text
from ashdeck.ui.guarded import action_button
from ashdeck.ui.sidebar import game_sidebar

STEPS = """\
1. **Send the file.** It opens in any browser, on a phone or a computer, with no connection.
2. **Playtesters play.** Everyone starts on the same seed. *New game* deals another.
3. **They tap *Save record*** and send you the file that it makes.
4. **Upload it on the Replay page,** to watch their game and check it against the simulation."""

game = game_sidebar()
if game.info.name in EXPORTABLE:
    page = prototype_html(game)
    content = page.encode(errors="backslashreplace")
    about, preview = st.columns(2, gap="medium")
    with about:
        text.answer("Your tuning, as one file to play offline.")
        cards.download(
            f"Download the prototype ({len(content) / 1000:.0f} kB)",
            content,
            f"{cards.file_stem(game.spec.id)}-prototype.html",
            key="prototype",
            type="primary",
            icon=":material/download:",
        )
        st.markdown(STEPS)
        text.caption(
            "The preview is the file itself: play it here. It restarts when a slider moves."
        )
    with preview.container(border=True, width=420):
        st.iframe(page, height=670, alt="The prototype, ready to play")
else:
    titles = {name: GENRES[name].title for name in EXPORTABLE}
    text.answer(f"{game.info.title} has no offline prototype.")
    text.caption(f"{' and '.join(titles.values())} can each be exported as one HTML file.")
    with st.container(horizontal=True):
        for name, title in titles.items():
            action_button(f"Switch to {title}", session.switch_game, name, key=f"prototype-{name}")
