"""Offers a sheet's moves. Where an action has many, its arguments are chosen one at a time."""

from collections.abc import Callable, Mapping

import streamlit as st

from ashdeck.ui.guarded import action_menu
from ashdeck.ui.text import escape

Moves = Mapping[str, tuple[str, ...]]
"""By name: the action, then its arguments."""
_WHOLE_MOVES, _LETTERS = 6, 24
"""An action has a button for each whole move if they are this few, and their names this short."""
_MOST_BUTTONS = 24


def offer_moves(
    moves: Moves,
    arguments: Mapping[str, tuple[str, ...]],
    notes: Mapping[str, str],
    act: Callable[[str], None],
) -> None:
    """`arguments` names those of each action, and `notes` describe each move."""
    by_action: dict[str, dict[str, tuple[str, ...]]] = {}
    for move, (action, *given) in moves.items():
        by_action.setdefault(action, {})[move] = tuple(given)
    split = [
        action
        for action, alike in by_action.items()
        if arguments.get(action) and (len(alike) > _WHOLE_MOVES or max(map(len, alike)) > _LETTERS)
    ]
    few = [move for move, (action, *_) in moves.items() if action not in split]
    if len(few) > 2 * _MOST_BUTTONS:
        _menu("Other moves", {move: move for move in few}, act)
    elif few:
        with st.container(horizontal=True, gap="xsmall"):
            for move in few:
                _button(move, move, act, help=escape(notes[move]))
    for action in split:
        _by_argument(action, arguments[action], by_action[action], act)


def _by_argument(
    action: str, names: tuple[str, ...], moves: Moves, act: Callable[[str], None]
) -> None:
    with st.container(gap="xsmall"):
        for place, name in enumerate(names[:-1]):
            options = list(dict.fromkeys(given[place] for given in moves.values()))
            chosen = _choose(f"**{escape(action)}**: {escape(name)}", options)
            moves = {move: given for move, given in moves.items() if given[place] == chosen}
        label = f"**{escape(action)}**: {escape(names[-1])}"
        if len(moves) > _MOST_BUTTONS:
            _menu(label, {move: given[-1] for move, given in moves.items()}, act)
            return
        st.markdown(f":small[{label}]")
        with st.container(horizontal=True, gap="xsmall"):
            for move, given in moves.items():
                _button(given[-1], move, act)


def _choose(label: str, options: list[str]) -> str:
    """The key follows the options, so that no choice outlives them."""
    key = f"replay-argument-{label}-{hash(tuple(options))}"
    if len(options) > _MOST_BUTTONS:
        return st.selectbox(label, options, key=key)
    return st.pills(label, options, default=options[0], required=True, format_func=escape, key=key)


def _button(label: str, move: str, act: Callable[[str], None], help: str | None = None) -> None:
    key = f"replay-act-{move}"
    st.button(escape(label), key=key, type="primary", help=help, on_click=act, args=(move,))


def _menu(label: str, titles: Mapping[str, str], act: Callable[[str], None]) -> None:
    hint = f"Type or choose among {len(titles):,}"
    action_menu(label, titles, act, key=f"replay-menu-{label}", placeholder=hint)
