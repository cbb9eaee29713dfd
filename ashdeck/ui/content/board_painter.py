"""A match-3 level on one screen: the board to paint, with its size, goals and faults beside it."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from ashdeck.charts.canvases import board_canvas
from ashdeck.core.game import Game
from ashdeck.genres.match3.codes import GOAL_KINDS, MAX_GOALS
from ashdeck.genres.match3.faults import faults_of
from ashdeck.genres.match3.layout import codes_of
from ashdeck.ui import fields, session, text
from ashdeck.ui.content import changes
from ashdeck.ui.content.painter import Point, painter
from ashdeck.ui.guarded import action_button
from ashdeck.workspace.content import board_strokes
from ashdeck.workspace.content.edited import Edited
from ashdeck.workspace.content.rows import table_rows


def board_painter(game: Game) -> Any:
    """Returns the place beside the board that is kept for the win rate."""
    faults, params = faults_of(game.spec), game.spec.params
    board, beside = st.columns([3, 2], gap="medium")
    with board:
        canvas = board_canvas(codes_of(game.spec), faults, params["colours"])
        painter(canvas, key="board-painter", on_stroke=_paint)
    with beside:
        rate, found = st.container(), st.container(gap="xxsmall")
        _goals(game)
        with st.container(horizontal=True, wrap=False):
            for side in "width", "height":
                _side(game, side)
        st.toggle(
            "Special gems from long lines",
            **_bound("specials", bool(game.stored("specials")), _set_specials),
        )
        action_button(
            "Start from a blank board",
            _change,
            board_strokes.blank,
            icon=":material/ink_eraser:",
            key="blank-board",
            disabled=not (game.spec.rows("layout") or game.spec.rows("goals")),
        )
        text.notes([*changes.latest_notes(), *session.desk().work.import_notes])
    for number, fault in enumerate(faults, 1):
        text.warning(f"({number}) {fault.message}" if fault.cells else fault.message, found)
    told = {fault.message for fault in faults}
    for warning in game.warnings():
        if warning not in told:
            text.warning(warning, found)
    return rate


def _paint(brush: str, points: Sequence[Point]) -> None:
    _change(board_strokes.with_stroke, brush, points)


def _change(edit: Callable[..., Edited], *args: Any, **named: Any) -> None:
    changes.commit(edit(session.game(), *args, **named), settles=("layout", "goals"))


def _set_specials(is_on: bool) -> None:
    session.set_game(session.game().with_values(specials=int(is_on)))


def _bound(name: str, value: Any, store: Callable[[Any], object]) -> dict[str, Any]:
    key = f"board:{name}"
    return fields.held(key, value) | {
        "on_change": lambda: session.guarded(store, st.session_state[key])
    }


def _side(game: Game, side: str) -> None:
    param = game.param(side)
    resize = _bound(side, game.stored(side), lambda n: _change(board_strokes.resized, **{side: n}))
    st.number_input(side.capitalize(), param.low, param.high, **resize)


def _goals(game: Game) -> None:
    goals = table_rows(game, "goals")
    with st.container(gap="xsmall"):
        target = game.stored("targetScore")
        st.markdown("**Goals**" if goals else f"**Goals**: none yet, so {target:,} points win")
        for place, goal in enumerate([*goals, {}][:MAX_GOALS]):
            with st.container(horizontal=True, wrap=False, gap="xsmall"):
                _goal(game, place, goal)


def _goal(game: Game, place: int, goal: dict[str, Any]) -> None:
    def bound(column: str) -> dict[str, Any]:
        def store(value: Any) -> None:
            session.guarded(lambda: _change(board_strokes.with_goal, place, **{column: value}))

        told = fields.told(f"board:goal:{place}:{column}", goal.get(column) or None, store)
        return told | {"label_visibility": "collapsed"}

    st.selectbox(
        f"Goal {place + 1}", GOAL_KINDS, index=None, placeholder="Add a goal", **bound("kind")
    )
    if goal:
        most = game.schema("goals").numbers["count"].high
        label, every = (
            f"How many for goal {place + 1}",
            "target" if goal["kind"] == "score" else "all",
        )
        st.number_input(label, 0, most, None, placeholder=every, width=100, **bound("count"))
