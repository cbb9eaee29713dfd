"""The widget that sets one number of the game: a slider, or a menu for a seat's row."""

import functools
import math
from collections.abc import Callable
from typing import Any

import streamlit as st

from ashdeck.core.game import Game
from ashdeck.core.params import Number, Param
from ashdeck.core.round_numbers import exact
from ashdeck.core.seats import PLAYERS
from ashdeck.core.wording import number
from ashdeck.studies.tuning.axis import slider_range
from ashdeck.studies.tuning.notches import as_value
from ashdeck.ui.fields import held, held_choice
from ashdeck.ui.text import escape

_MOST_STOPS = 1000


def value_widget(
    game: Game, path: str, *, is_changed: bool, on_change: Callable[[dict[str, Any]], None]
) -> None:
    param, key, value = game.param(path), f"slider:{game.source}:{path}", game.value(path)
    label = f"**{escape(param.caption)}**" if is_changed else escape(param.caption)
    widget: dict[str, Any] = {
        "help": escape(param.help) or None,
        "on_change": lambda: on_change({path: st.session_state[key]}),
    }
    if path in game.info.seat_params:
        rows = dict(enumerate(game.spec.names(PLAYERS)))
        rows.setdefault(game.stored(path), f"No such row: {value}")
        st.selectbox(label, **held_choice(key, value, rows), **widget)
    elif param.is_real:
        # A plain slider prints 5.4e26 in full, and adds its steps up to 0.30000000000000004.
        stops = _stops(param) | {number(value): value}
        widget["on_change"] = lambda: on_change({path: stops.get(st.session_state[key], value)})
        options = sorted(stops, key=stops.__getitem__)
        st.select_slider(label, options, **held(key, number(value)), **widget)
    else:
        low, high = slider_range(game, path)
        step = param.step if (game.stored(path) - low) % param.step == 0 else 1
        st.slider(
            label,
            param.to_shown(low),
            param.to_shown(max(high, low + step)),
            step=param.to_shown(step),
            format=f"%.{param.decimals}f" if param.decimals else None,
            **held(key, value),
            **widget,
        )


@functools.lru_cache(maxsize=256)
def _stops(param: Param) -> dict[str, Number]:
    """Each value of a decimal's slider, by its label."""
    low, high = map(exact, param.slider or (0, 1))
    step = exact(param.step)
    high = high if high > low else low + step
    while (high - low) / step > _MOST_STOPS:
        step *= 10
    amounts = [min(low + index * step, high) for index in range(math.ceil((high - low) / step) + 1)]
    return {number(value): value for value in (as_value(param, amount) for amount in amounts)}
