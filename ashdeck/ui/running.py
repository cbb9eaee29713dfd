"""Runs studies under a progress bar, so that a moved slider or a closed tab stops them."""

import contextlib
import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, TypeVar

import streamlit as st

from ashdeck.core.game import Game
from ashdeck.core.halting import POLL_SECONDS
from ashdeck.core.wording import duration
from ashdeck.engine.compiling import is_compiling, uncompiled_runner
from ashdeck.engine.runner import CORES, Runner
from ashdeck.machine import uncompiled
from ashdeck.studies.following import thinks
from ashdeck.studies.tuning.axis import Axis
from ashdeck.studies.tuning.refining import if_cached, rough_sizes
from ashdeck.studies.tuning.skill_axes import is_searching
from ashdeck.ui import session, text
from ashdeck.ui.text import escape

Answer = TypeVar("Answer")

_QUIET_SECONDS = 0.3
_REDRAW_SECONDS = 0.2
_ESTIMATE_AFTER_SECONDS = 1
_STEADY_WITHIN = 1.5
_RESTART_AFTER_SECONDS = 2, 8
_LONGEST_UNASKED_SECONDS = 180
_JUDGED_AFTER_SECONDS = 5
_ALLOWED, _HAS_ASKED = "running:allowed", "running:has asked"


class _TooLong(Exception):
    """Its argument is the seconds that are left."""


@dataclass
class _Pace:
    """Of one stage of a study."""

    started: float
    total: int = 0
    done: int = 0
    first_results: tuple[float, int] | None = None
    """When they came, and how many. The time before them may have gone into compiling."""
    marks: list[tuple[float, int]] = field(default_factory=list)
    """The same, at each redraw since."""

    def note(self, now: float, done: int) -> None:
        self.done = done
        if done and not self.first_results:
            self.first_results = now, done

    def steady_left(self, now: float, more: float) -> float | None:
        """In seconds. None unless both halves of the time so far went at much the same pace."""
        if not self.first_results:
            return None
        self.marks.append((now, self.done))
        (since, before), (middle, halfway) = self.first_results, self.marks[len(self.marks) // 2]
        if not since < middle < now or now - since < _ESTIMATE_AFTER_SECONDS:
            return None
        early, late = (halfway - before) / (middle - since), (self.done - halfway) / (now - middle)
        if max(early, late) >= _STEADY_WITHIN * min(early, late):
            return None
        return (now - since) * (self.total * (1 + more) - self.done) / (self.done - before)

    def least_left(self, now: float, more: float) -> float:
        """In seconds, if each worker is about to finish a game. 0 until there is a pace."""
        since, before = self.first_results or (now, 0)
        if now - since < _JUDGED_AFTER_SECONDS:
            return 0
        return (now - since) * (self.total * (1 + more) - self.done) / (self.done - before + CORES)


@contextlib.contextmanager
def running(
    label: str = "Playing",
    slot: Any = None,
    *,
    is_asked: bool = False,
    more: float = 0,
    has_end: bool = True,
    is_even: bool = True,
) -> Iterator[Runner]:
    """A runner for `with running() as runner:`. Never use it inside `st.fragment`.

    With search or perfect, a run of minutes stops the page and asks, unless it `is_asked` for.
    The time left includes what follows this run, which is `more` times as much.
    Unless it `has_end`, its total is a guess, which moves the bar but is not put into words.
    Unless it `is_even`, its steps differ too much for the time left to be told.
    """
    session.end_run()
    if st.session_state.pop(_HAS_ASKED, False):
        session.notice_area().empty()  # or the question would stand, faded, until this run ends
    slot = slot or st.empty()
    started = drawn = time.monotonic()
    pace, may_go_on = _Pace(started), is_asked or _may_take_long()

    def progress(done: int, total: int) -> None:
        nonlocal drawn, pace
        now = time.monotonic()
        if total != pace.total or done < pace.done:
            pace = _Pace(now, total)
        pace.note(now, done)
        # Reading the session state lets Streamlit stop the run, and costs the browser nothing.
        st.session_state.get("viewer")
        if now - started < _QUIET_SECONDS or now - drawn < _REDRAW_SECONDS or not total:
            return
        drawn, message = now, f"{label}: {done:,} of {total:,} games"
        if not may_go_on and (at_least := pace.least_left(now, more)) > _LONGEST_UNASKED_SECONDS:
            raise _TooLong(at_least)
        if done and now - pace.started > _ESTIMATE_AFTER_SECONDS:
            left = (now - pace.started) * (total * (1 + more) - done) / done
            _restart_a_long_first_run(now - started, left)
        if is_even and (steady := pace.steady_left(now, more)):
            message += f", about {duration(steady)} left"
        message = message if has_end else f"{label}: {done:,} games so far"
        slot.progress(min(done / total, 1.0), escape(message))

    try:
        try:
            yield (uncompiled_runner if uncompiled.THREAD.is_allowed else Runner)(progress=progress)
        finally:
            if drawn != started:
                slot.empty()
    except _TooLong as stopped:
        _ask_to_go_on(*stopped.args)


def _may_take_long() -> bool:
    """Leave to go on holds for the page and settings that it was given on."""
    game = session.desk().work.game
    is_allowed = st.session_state.get(_ALLOWED) == st.query_params.to_dict()
    return is_allowed or not (game and thinks(game))


def _ask_to_go_on(seconds: float) -> None:
    area, st.session_state[_HAS_ASKED] = session.notice_area().container(), True
    remedy = (
        "Lower the playouts or the games" if is_searching(session.game()) else "Shrink the game"
    )
    told = f"Stopped, since the rest would take {duration(seconds)} or more."
    text.warning(f"{told} {remedy}, or choose a quicker bot.", area)
    leave = {_ALLOWED: st.query_params.to_dict()}
    area.button("Run it anyway", key="run-anyway", on_click=st.session_state.update, args=(leave,))
    st.stop()


def _restart_a_long_first_run(spent: float, left: float) -> None:
    """Send the widgets again, so that the viewer can change the settings that made it long.

    While a script runs, a busy browser leaves widgets whose code came late as grey boxes.
    """
    state = st.session_state
    waits = state.get("restart_after", _RESTART_AFTER_SECONDS)
    if waits and not state.get("has_finished_a_run") and waits[0] < spent < left / 4:
        state.restart_after = waits[1:]
        session.restart()


def prepare(game: Game, area: Any = st) -> None:
    """Compile a game behind a message, so that a first visit never shows a blank page."""
    slot = area.empty()
    if not game.simulator.ready and not uncompiled.THREAD.is_allowed:
        message = f"Getting {escape(game.info.title)} ready. The first time takes a few seconds."
        with slot, st.spinner(message):
            wait_until_compiled(game)


def wait_until_compiled(game: Game) -> None:
    """If no other process is compiling it, this one does."""
    session.end_run()
    while is_compiling(game):
        st.session_state.get("viewer")  # which lets Streamlit stop the run
        time.sleep(POLL_SECONDS)
    game.simulator.prepare(game.spec)


def refined(
    study: Callable[[int | None, Runner], Answer],
    game: Game,
    *,
    axes: Sequence[Axis],
    games: int,
    slot: Any,
    label: str = "Playing",
) -> Iterator[Answer]:
    """Yield rough answers first if the run is long, and the full one last.

    `study(at_most, runner)` plays `at_most` games a cell, or all of them for None.
    """
    sizes = rough_sizes(game, axes=axes, games=games)
    if sizes and (answer := if_cached(lambda runner: study(None, runner))) is not None:
        yield answer
        return
    started = time.monotonic()
    for played, size in pairwise([0, *sizes, games]):
        if played and is_searching(game):  # all that was played is cached, so nothing is lost
            _restart_a_long_first_run(time.monotonic() - started, math.inf)
        more = (games - size) / (size - played) if played else 0  # a first answer comes anyhow
        with running("Refining" if played else label, slot, more=more) as runner:
            answer = study(size if size < games else None, runner)
        yield answer
