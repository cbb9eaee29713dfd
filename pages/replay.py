"""Replay: watch one game step by step, play it by hand, and check a record of a real one."""

import streamlit as st

from ashdeck.ui import text
from ashdeck.ui.replay import one_game, records, side_by_side, whole_game
from ashdeck.ui.sidebar import game_sidebar
from ashdeck.ui.to_replay import tunings

METHOD = """\
A replay runs the very rules that the win rates come from, one action at a time. The same tuning, \
seed and actions always give the same game.

The picks come from the first games of the usual sample, a thousand at most. A typical win or \
loss has the middle margin among the wins or the losses, or the middle length where a game has \
no margin. The closest game has the margin nearest to zero.

Search judges the next move from what the player can see. Where there is luck, it chooses on one \
lot and the chances come from another, so that its own move is not flattered.

A record is checked by playing its actions and comparing each value that it has. The check stops \
at the first step that differs, since later steps would only echo it."""

other, game = tunings.chosen(game_sidebar())
if not game.simulator.can_step:
    whole_game.show_ending_only(other, game)
elif other:
    side_by_side.show_both(other, game)
else:
    played = one_game.show_one_game(game)
    with st.card("Save this game"):
        records.offer_record(played)
    with st.card("Check a record"):
        records.check_upload(game, seed=played.seed)
    text.method(METHOD)
