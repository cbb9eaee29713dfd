"""Prototype: the tuned game as one HTML file, to try here and send to playtesters."""

import streamlit as st

from ashdeck.exports.prototype.page import prototype_html
from ashdeck.exports.prototype.sending import size_notice
from ashdeck.exports.prototype.sheet.opponents import opponents_notice
from ashdeck.exports.wasm.sending import can_be_sent
from ashdeck.ui import cards, text
from ashdeck.ui.sidebar import game_sidebar

STEPS = """\
1. **Send the file.** It opens in a browser, on a phone or a computer, with no connection.
2. **Playtesters play.** Everyone starts on the same seed. *New game* deals another.
3. **They tap *Save all games*** and send you the file that it makes.
4. **Drop those files on Compare or Campaign,** which replay each game to confirm it, and count it.

To watch one game, have them tap *Save record*, and upload that on the Replay page."""

game = game_sidebar()
title = text.escape(game.info.title)
if not can_be_sent(game):
    text.answer(f"{game.info.title} is a plug-in, so it cannot be sent.")
    text.caption(
        "A browser cannot run a plug-in's code. Every built-in genre and every rule sheet can be "
        "sent as one HTML file: choose one in the sidebar."
    )
    st.stop()

with st.spinner(f"Building {title} for a browser. The first time takes a while.", show_time=True):
    page = prototype_html(game)
content = page.encode(errors="backslashreplace")
about, preview = st.columns([2, 3], gap="medium")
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
    text.notes(filter(None, [opponents_notice(game), size_notice(content)]))
    st.markdown(STEPS)
    text.caption("The preview is the file itself: play it here. It restarts when a slider moves.")
with preview.container(border=True, width=420):
    st.iframe(page, height=780, alt="The prototype, ready to play")
