"""The grid in which a designer ticks the numbers that may move, with their ranges and steps."""

import json
from dataclasses import dataclass
from typing import Any

import streamlit as st
from pandas import DataFrame

from ashdeck.core.errors import InputError, shown
from ashdeck.core.game import Game
from ashdeck.core.round_numbers import written
from ashdeck.studies.patches.choosing import movable_paths, usual_axis
from ashdeck.studies.patches.dials import dials_of
from ashdeck.studies.tuning.axis import Axis
from ashdeck.ui import session, text

_SETTING, _EDITOR = "balance.axes", "balance:ranges"
_ROW_HEIGHT, _ROWS_IN_VIEW, _HEADER_HEIGHT = 30, 8, 38
_MOST_ROWS = 2000
_ENDS = "From", "To", "Step"


@dataclass
class _Editor:
    """Its rows stay put while the viewer edits: new ones would send the grid back to its top."""

    about: object
    generation: int
    rows: list[dict[str, Any]]
    problem: str | None = None


def chosen_ranges(game: Game) -> list[str]:
    """Each as PATH=LOW:HIGH:STEP. None are ticked to let the search choose."""

    def parse(stored: str) -> list[str]:
        try:
            axes = json.loads(stored)
        except (ValueError, RecursionError):
            axes = None
        if not isinstance(axes, list) or not all(isinstance(axis, str) for axis in axes):
            raise InputError(f"{_SETTING} is {shown(stored)}. Tick the numbers again.")
        dials_of(game, axes)
        return axes

    if axes := session.opened(_SETTING, parse):
        session.show_in_link(_SETTING, _as_setting(axes))
    return axes or []


def range_problem() -> str | None:
    """What is wrong with the ranges as typed, while the last valid ones still count."""
    editor: _Editor | None = st.session_state.get(_EDITOR)
    return editor.problem if editor else None


def edit_ranges(game: Game, axes: list[str]) -> None:
    st.caption("Tick the numbers that may move. With none ticked, those that matter most do.")
    editor: _Editor = st.session_state.get(_EDITOR) or _Editor(None, 0, [])
    is_mounted = f"{_EDITOR}:{editor.generation}" in st.session_state
    if not is_mounted or editor.about != (game.cache_key, axes):
        editor = _Editor((game.cache_key, axes), editor.generation + 1, _rows(game, axes))
    st.session_state[_EDITOR], key = editor, f"{_EDITOR}:{editor.generation}"

    def take_edits() -> None:
        edits = st.session_state[key]["edited_rows"]
        # To type a range is to want it used.
        rows = [
            row | {"May move": True} | edits[at] if at in edits else row
            for at, row in enumerate(editor.rows)
        ]
        ticked = [_axis_text(row) for row in rows if row["May move"]]
        try:
            dials_of(game, ticked)
        except InputError as error:
            editor.problem = str(error)
            return
        session.put(_SETTING, _as_setting(ticked) if ticked else None)
        editor.about, editor.problem = (game.cache_key, ticked), None
        if any("May move" not in edits[at] and not editor.rows[at]["May move"] for at in edits):
            editor.generation, editor.rows = editor.generation + 1, _rows(game, ticked)

    number = st.column_config.TextColumn(width=72, alignment="right")
    st.data_editor(
        DataFrame(editor.rows),
        key=key,
        on_change=take_edits,
        disabled=("Number", "Path", "Now"),
        column_config={"May move": st.column_config.CheckboxColumn(width=96)}
        | dict.fromkeys(("Now", *_ENDS), number),
        hide_index=True,
        placeholder="",
        row_height=_ROW_HEIGHT,
        height=_HEADER_HEIGHT + _ROW_HEIGHT * min(len(editor.rows), _ROWS_IN_VIEW),
        alt="Numbers that may move",
    )
    if editor.problem:
        text.error(editor.problem)


def _rows(game: Game, axes: list[str]) -> list[dict[str, Any]]:
    """The ticked ones first, and last the cells of 0: mostly columns that a row does not use."""
    ticked = {axis.path: axis for axis in (Axis.of(game, typed) for typed in axes)}
    others = sorted(movable_paths(game)[:_MOST_ROWS], key=lambda p: "." in p and not game.value(p))
    rows = []
    for path in dict.fromkeys([*ticked, *others]):
        axis = ticked.get(path) or usual_axis(game, path)
        ends = ["" if end is None else written(end) for end in (axis.low, axis.high, axis.step)]
        row = {"May move": path in ticked, "Number": game.param(path).label}
        row |= {"Now": written(game.value(path)), **dict(zip(_ENDS, ends, strict=True))}
        rows.append(row | {"Path": path})
    return rows


def _axis_text(row: dict[str, Any]) -> str:
    low, high, step = ((row[end] or "").strip() for end in _ENDS)
    return f"{row['Path']}={low}:{high}{f':{step}' if step else ''}"


def _as_setting(axes: list[str]) -> str:
    return json.dumps(axes, separators=(",", ":"), ensure_ascii=False)
