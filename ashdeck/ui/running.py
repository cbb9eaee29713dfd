"""Runs studies under a progress bar, so that a moved slider or a closed tab stops them."""

import contextlib
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any, TypeVar

import streamlit as st

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.lineup import MISTAKES, PERFECT, SEARCH
from ashdeck.core.wording import duration
from ashdeck.engine.runner import CORES, Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tallies import Counts
from ashdeck.engine.tasks import Task
from ashdeck.sheets.faults import RuleError
from ashdeck.studies.tuning.axis import Axis
from ashdeck.studies.tuning.refining import if_cached, rough_sizes
from ashdeck.studies.tuning.skill_axes import is_playouts, is_searching, is_skill, skill_paths
from ashdeck.ui import session, text
from ashdeck.ui.text import escape

Answer = TypeVar("Answer")

_QUIET_SECONDS = 0.3
_REDRAW_SECONDS = 0.2
_ESTIMATE_AFTER_SECONDS = 1
_RESTART_AFTER_SECONDS = 2, 8
_LONGEST_UNASKED_SECONDS = 180
_JUDGED_AFTER_SECONDS, _JUDGED_UNSTARTED_AFTER_SECONDS = 5, 20
_ALLOWED = "running:allowed"
_COMPILING = "The first time, it is compiled, which can take a minute."


class _TooLong(Exception):
    """Its argument is the seconds that are left."""


@contextlib.contextmanager
def running(
    label: str = "Playing", slot: Any = None, *, is_asked: bool = False, more: float = 0
) -> Iterator[Runner]:
    """A runner for `with running() as runner:`. Never use it inside `st.fragment`.

    Unless a click `is_asked` for it, search that would take very long stops the page, and asks.
    The time left includes what follows this run, which is `more` times as much.
    """
    session.end_run()
    slot = slot or st.empty()
    started = drawn = pace_from = time.monotonic()
    last_total, may_go_on = 0, is_asked or _may_take_long()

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
        patience = _JUDGED_AFTER_SECONDS if done else _JUDGED_UNSTARTED_AFTER_SECONDS
        if not may_go_on and now - pace_from > patience:
            # While the first games are still being played, this is the least that is left.
            at_least = (now - pace_from) * (total - done) / (done + CORES)
            if at_least > _LONGEST_UNASKED_SECONDS:
                raise _TooLong(at_least)
        if done and now - pace_from > _ESTIMATE_AFTER_SECONDS:
            left = (now - pace_from) * (total * (1 + more) - done) / done
            message += f", about {duration(left)} left"
            _restart_a_long_first_run(now - started, left)
        slot.progress(min(done / total, 1.0), escape(message))

    try:
        try:
            yield Runner(progress=progress)
        finally:
            if drawn != started:
                slot.empty()
    except _TooLong as stopped:
        _ask_to_go_on(*stopped.args, slot.container())


def _may_take_long() -> bool:
    """Leave to go on holds for the page and settings that it was given on."""
    game = session.desk().work.game
    is_allowed = st.session_state.get(_ALLOWED) == st.query_params.to_dict()
    return is_allowed or not (game and is_searching(game))


def _ask_to_go_on(seconds: float, area: Any) -> None:
    text.warning(
        f"Stopped: with search, the rest would take {duration(seconds)} or more. "
        "Lower the playouts or the games, or choose a quicker bot.",
        area,
    )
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
        st.rerun()


def prepare(game: Game, area: Any = st) -> None:
    """Compile a game behind a message, so that a first visit never shows a blank page."""
    slot = area.empty()
    if not game.simulator.ready:
        message = f"Getting {escape(game.info.title)} ready. The first time takes a few seconds."
        with slot, st.spinner(message):
            game.simulator.prepare(game.spec)


def prepare_bots(game: Game, area: Any = st) -> None:
    """Play one quick game behind a message, which compiles search or solves the game.

    If that is refused, the page ends with the reason, so draw the sidebar first.
    """
    slot, ready_made = area.empty(), game.lineup.ready_made
    if game.lineup.is_plain:
        return
    quick = game.with_values({p: 1 for p in skill_paths(game) if is_playouts(game, p)})
    what = "search" if is_searching(game) else "the bot"
    doing = "Working out best play." if PERFECT in ready_made else f"Getting {what} ready."
    # The spinner is the progress: reading the session state only lets Streamlit stop the run.
    runner = Runner(progress=lambda done, total: st.session_state.get("viewer"))
    session.end_run()
    try:
        with slot, st.spinner(f"{doing} {_COMPILING}", show_time=True):
            runner.run([Task((quick,), Seeds.sample(1), Counts)])
    except RuleError:  # the study that follows reports it, or leaves those values out
        return
    except InputError as refusal:
        _refuse_bots(game, refusal, slot.container())


def prepare_axes(game: Game, axes: Sequence[Axis], area: Any) -> None:
    """A game's own bot needs more code compiled before it can make mistakes."""
    if game.lineup.is_plain and any(is_skill(game, axis.path) for axis in axes):
        prepare_bots(game.with_values({MISTAKES.name: 1}), area)


def _refuse_bots(game: Game, refusal: InputError, area: Any) -> None:
    def use_search() -> None:
        seats = {path: SEARCH for path, bot in game.spec.bot_values.items() if bot == PERFECT}
        bot = SEARCH if game.bot == PERFECT else game.bot
        session.set_game(game.with_values(seats).with_bot(bot))

    text.error(refusal, area)
    if PERFECT in game.lineup.ready_made and game == session.game():
        label = "Play with search instead"
        area.button(label, key="use-search", on_click=session.guarded, args=(use_search,))
    st.stop()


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
    for played, size in pairwise([0, *sizes, games]):
        more = (games - size) / (size - played)
        with running("Refining" if played else label, slot, more=more) as runner:
            answer = study(size if size < games else None, runner)
        yield answer
