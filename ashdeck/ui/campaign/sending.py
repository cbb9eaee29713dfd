"""Sends a campaign's levels to playtesters, as one prototype."""

from functools import partial

import streamlit as st

from ashdeck.core.game import Game
from ashdeck.core.wording import counted
from ashdeck.exports.prototype.sending import MAX_LEVELS, levels_file
from ashdeck.exports.wasm.sending import can_be_sent
from ashdeck.studies.campaigns.levels import Levels
from ashdeck.ui import cards, text

_HOW = (
    "One file to play offline, with a list of these levels. Each player taps Save all games, and "
    "sends you a file to drop here."
)


def offer_levels(game: Game, levels: Levels) -> None:
    if not can_be_sent(game):
        return
    names = [level.name for level in levels.levels]
    with st.popover("Send levels to playtesters", icon=":material/send:", key="send-levels"):
        text.caption(_HOW)
        usual = "All of them" if len(names) <= MAX_LEVELS else f"The first {MAX_LEVELS}"
        chosen = st.multiselect(
            "Levels", names, placeholder=usual, max_selections=MAX_LEVELS, key="sent-levels"
        )
        sent = chosen or names[:MAX_LEVELS]
        stem = cards.file_stem(f"{game.spec.id} {'levels' if sent[1:] else sent[0]}")
        cards.download(
            f"Download {counted(len(sent), 'level')}",
            partial(levels_file, levels, sent),
            f"{stem}.html",
            key="levels-prototype",
            type="primary",
            icon=":material/download:",
        )
