"""Waits for search behind a spinner. Any click stops it."""

from collections.abc import Callable
from typing import TypeVar

import streamlit as st

from ashdeck.core.game import Game
from ashdeck.ui.running import running

Answer = TypeVar("Answer")


def waited_for(work: Callable[[], Answer], message: str) -> Answer:
    with st.spinner(message, show_time=True), running(is_asked=True) as runner:
        return runner.call(work, 0, 0)


def played_by(games: list[Game], work: Callable[[], Answer]) -> Answer:
    """For work that plays one game of each tuning, which only a bot that thinks makes long."""
    if all(game.lineup.is_plain for game in games):
        return work()
    return waited_for(work, "The bots are thinking.")
