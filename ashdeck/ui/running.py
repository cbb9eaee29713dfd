"""Runs studies under a progress bar, so that a moved slider or a closed tab stops them."""

import contextlib
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

import streamlit as st

from ashdeck.core.game import Game
from ashdeck.core.wording import duration
from ashdeck.engine.runner import Runner
from ashdeck.studies.tuning.axis import Axis
from ashdeck.studies.tuning.refining import if_cached, rough_sizes
from ashdeck.ui import session
from ashdeck.ui.text import escape

Answer = TypeVar("Answer")

_QUIET_SECONDS = 0.3
_REDRAW_SECONDS = 0.2
_ESTIMATE_AFTER_SECONDS = 1
_RESTART_AFTER_SECONDS = 2, 8


@contextlib.contextmanager
def running(label: str = "Playing", slot: Any = None) -> Iterator[Runner]:
    """A runner for `with running() as runner:`. Never use it inside `st.fragment`."""
    session.end_run()
    slot = slot or st.empty()
    started = drawn = pace_from = time.monotonic()
    last_total = 0

    def progress(done: int, total: int) -> None:
        nonlocal drawn, pace_from, last_total
        now = time.monotonic()
        if total != last_total:
            pace_from, last_total = now, total
        # Reading the session state lets Streamlit stop the run, and costs the browser nothing.
        st.session_state.get("viewer")
        if now - started < _QUIET_SECONDS or now - drawn < _REDRAW_SECONDS or not total:
            return
        drawn, message = now, f"{label}: {done:,} of {total:,} games"
        if done and now - pace_from > _ESTIMATE_AFTER_SECONDS:
            left = (now - pace_from) * (total - done) / done
            message += f", about {duration(left)} left"
            _restart_a_long_first_run(now - started, left)
        slot.progress(min(done / total, 1.0), escape(message))

    try:
        yield Runner(progress=progress)
    finally:
        if drawn != started:
            slot.empty()


def _restart_a_long_first_run(spent: float, left: float) -> None:
    """Send the widgets again, so that the viewer can change the settings that made it long.

    While a script runs, a busy browser leaves widgets whose code came late as grey boxes.
    """
    state = st.session_state
    waits = state.get("restart_after", _RESTART_AFTER_SECONDS)
    if waits and not state.get("has_finished_a_run") and waits[0] < spent < left / 4:
        state.restart_after = waits[1:]
        st.rerun()


def prepare(game: Game, area: Any = st) -> None:
    """Compile a game behind a message, so that a first visit never shows a blank page."""
    slot = area.empty()
    if not game.simulator.ready:
        message = f"Getting {escape(game.info.title)} ready. The first time takes a few seconds."
        with slot, st.spinner(message):
            game.simulator.prepare(game.spec)


def refined(
    study: Callable[[int | None, Runner], Answer],
    game: Game,
    *,
    axes: Sequence[Axis],
    games: int,
    slot: Any,
) -> Iterator[Answer]:
    """Yield rough answers first if the run is long, and the full one last.

    `study(at_most, runner)` plays `at_most` games a cell, or all of them for None.
    """
    sizes = rough_sizes(game, axes=axes, games=games)
    if sizes and (answer := if_cached(lambda runner: study(None, runner))) is not None:
        yield answer
        return
    for size in [*sizes, None]:
        with running("Refining" if sizes and size != sizes[0] else "Playing", slot) as runner:
            answer = study(size, runner)
        yield answer
