"""Plays a replay, or two together. Only the stage is redrawn until it is paused or ends."""

import math
import time
from collections.abc import Callable
from typing import Any

import streamlit as st

from ashdeck.replays.divergence import Divergence
from ashdeck.replays.replay import Replay
from ashdeck.ui import session
from ashdeck.ui.to_replay.position import SEED_KEY, STEP_KEY, current_step

_PLAYING = "replay:playing"
_STEP_SECONDS = 0.8
_LONGEST_SECONDS = 20
_REDRAW_SECONDS = 0.2


def start_button(played: Replay | Divergence, step: int, *, seed: int) -> None:
    def start() -> None:
        first = 0 if step >= played.steps else step
        session.put(SEED_KEY, seed)
        session.put(STEP_KEY, first)
        st.session_state[_PLAYING] = played, time.monotonic()

    if played.steps:
        st.button(":material/play_arrow:", key="replay-play", help="Play", on_click=start)


def pause() -> None:
    st.session_state.pop(_PLAYING, None)


def is_playing(played: Replay | Divergence) -> bool:
    """Showing any other game stops the playing."""
    if _PLAYING in st.session_state and st.session_state[_PLAYING][0] is not played:
        del st.session_state[_PLAYING]
    return _PLAYING in st.session_state


def play(played: Replay | Divergence, stage: Callable[[int], Any]) -> None:
    """`stage` draws a step, and returns the area for the controls."""
    pace = min(_STEP_SECONDS, _LONGEST_SECONDS / played.steps)
    interval = max(pace, _REDRAW_SECONDS)

    @st.fragment(run_every=interval)
    def tick() -> None:
        if _PLAYING not in st.session_state:
            st.rerun()
        step, now = current_step(played.steps, default=0), time.monotonic()
        if now - st.session_state[_PLAYING][1] > interval / 2:
            step = min(played.steps, step + math.ceil(round(interval / pace, 6)))
            session.put(STEP_KEY, step)
            st.session_state[_PLAYING] = played, now
        if step == played.steps:
            del st.session_state[_PLAYING]
            st.rerun()
        controls = stage(step)
        with controls.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.button(":material/pause:", key="replay-pause", help="Pause", on_click=pause)
            st.progress(step / played.steps)

    tick()
