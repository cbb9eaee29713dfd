"""Compiles search, or solves a game, behind a message, before a page plays with it."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.lineup import MISTAKES, PERFECT, SEARCH
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tallies import Counts
from ashdeck.engine.tasks import Task
from ashdeck.sheets.faults import RuleError
from ashdeck.studies.tuning.axis import Axis
from ashdeck.studies.tuning.skill_axes import is_playouts, is_searching, is_skill, skill_paths
from ashdeck.ui import session, text

_COMPILING = "The first time, it is compiled, which can take a minute."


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
