"""Widgets whose values follow the viewer from page to page, and go into the link.

`key` is the value's stable id in links. Pages that mean the same setting use the same key; others
prefix their own, as in "plan.power". Labels are Markdown: escape users' words in them.
"""

import contextlib
import json
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextvars import ContextVar
from typing import Any

import streamlit as st

from ashdeck.core.errors import InputError, shown, unknown_name
from ashdeck.core.game import Game
from ashdeck.core.params import Param, real_param
from ashdeck.core.round_numbers import LARGEST, exact, power_of_ten
from ashdeck.core.wording import number
from ashdeck.studies.flags import THRESHOLD
from ashdeck.studies.measures.measure import Measure
from ashdeck.studies.tuning.axis import amount_paths, main_paths
from ashdeck.studies.tuning.skill_axes import require_effect, skill_paths
from ashdeck.ui import session
from ashdeck.ui.text import escape

MAX_GAMES = 10_000_000


class _Nowhere:
    def __getattr__(self, widget: str) -> Callable[..., None]:
        return lambda *args, **kwargs: None


_area: ContextVar[Any] = ContextVar("area", default=st)


@contextlib.contextmanager
def unseen() -> Iterator[None]:
    """Inside this, fields give their values and draw nothing, so a page can draw a chart first."""
    token = _area.set(_Nowhere())
    try:
        yield
    finally:
        _area.reset(token)


def stacked() -> contextlib.AbstractContextManager[Any]:
    """Fields one above the other, in a row of taller ones."""
    return _area.get().container(gap="xxsmall", width="content") or contextlib.nullcontext()


def held(widget_key: str, value: Any, argument: str = "value") -> dict[str, Any]:
    """The arguments that make a widget show `value`, without ever interrupting a drag.

    The value is also the widget's default. A browser that builds the widget late, or afresh, shows
    the default, and sends it back with the next click as if the viewer had chosen it.
    """
    if widget_key not in st.session_state or st.session_state[widget_key] != value:
        st.session_state[widget_key] = value
    return {"key": widget_key, argument: value}


def held_choice(widget_key: str, value: Any, titles: Mapping[Any, str]) -> dict[str, Any]:
    """As `held`, for a select box."""
    # The browser knows an option only by its title, so it must hear of a new one.
    if st.session_state.get(f"title:{widget_key}") != titles[value]:
        st.session_state[f"title:{widget_key}"] = titles[value]
        st.session_state[widget_key] = value
    options = {"options": [*titles], "format_func": titles.__getitem__}
    return held(widget_key, value, "index") | options | {"index": [*titles].index(value)}


def told(widget_key: str, value: Any, store: Callable[[Any], object]) -> dict[str, Any]:
    """For a box that can be cleared, and so has no default: it is told its value at every run.

    `store` gets each value that the viewer gives it.
    """
    st.session_state[widget_key] = value
    return {"key": widget_key, "on_change": lambda: store(st.session_state[widget_key])}


def current(key: str, default: Any, parse: Callable[[str], Any] = str) -> Any:
    """A setting's value, for one that has no widget. `parse` raises InputError to reject it."""
    stored = session.setting(key)
    try:
        value = default if stored is None else parse(stored)
    except InputError as error:
        session.reject(key, str(error))
        value = default
    session.show_in_link(key, value)
    return value


def choice(
    label: str,
    key: str,
    options: Mapping[str, str] | Sequence[str],
    *,
    default: str | None = None,
    inline: bool = False,
    **widget: Any,
) -> str:
    """One of `options`, which maps ids to plain titles. `inline` lays them out as buttons."""
    titles = dict(options) if isinstance(options, Mapping) else {name: name for name in options}
    value = current(key, default or next(iter(titles)), lambda name: _known(key, name, titles))
    if inline:
        labels = {name: escape(title) for name, title in titles.items()}
        bound = _bound(key, value, argument="default")
        _area.get().segmented_control(
            label, [*titles], format_func=labels.get, required=True, **bound, **widget
        )
    else:
        bound = _bound(key, value, argument="index") | held_choice(f"field:{key}", value, titles)
        _area.get().selectbox(label, **bound, **widget)
    return value


def choices(
    label: str,
    key: str,
    options: Mapping[str, str],
    *,
    default: Sequence[str],
    inline: bool = True,
    **widget: Any,
) -> list[str]:
    """Any of `options`, in their own order. Unless `inline`, they drop down, as many can."""

    def parse(stored: str) -> list[str]:
        try:
            names = json.loads(stored)
        except (ValueError, RecursionError):
            names = None
        return [
            _known(key, str(n), options) for n in (names if isinstance(names, list) else [stored])
        ]

    picked = current(key, list(default), parse)
    value = [name for name in options if name in picked]
    session.show_in_link(key, json.dumps(value, separators=(",", ":")))
    labels = {name: escape(title) for name, title in options.items()}
    bound = _bound(key, value, json.dumps, "default")
    if inline:
        widget |= {"selection_mode": "multi", "format_func": labels.get}
        _area.get().pills(label, [*options], **bound, **widget)
    else:
        _area.get().multiselect(label, [*options], format_func=options.get, **bound, **widget)
    return value


def whole(label: str, key: str, *, default: int, low: int, high: int, **widget: Any) -> int:
    value = current(key, default, Param(key, label, low, high).to_stored)
    _area.get().number_input(label, low, high, **_bound(key, value), **widget)
    return value


def decimal(
    label: str, key: str, *, default: float, low: float, high: float, **widget: Any
) -> float:
    """A number with up to four decimals."""
    param = Param(key, label, round(low * 10**4), round(high * 10**4), decimals=4)
    value = current(
        key, round(float(default), 4), lambda text: param.to_shown(param.to_stored(text))
    )
    bound = _bound(key, float(value), lambda typed: round(typed, 4))
    _area.get().number_input(
        label, float(low), float(high), **bound, **{"step": 1.0, "format": "%g", **widget}
    )
    return value


def any_number(
    label: str, key: str, *, default: float, low: float = -LARGEST, **widget: Any
) -> float:
    """A number of any size, such as 0.006 or 5.4e26."""

    def parse(text: str) -> float:
        if (value := real_param(key, label, [default]).to_stored(text)) < low:
            raise InputError(f"{key} is {shown(text)}. Use {number(low)} or more.")
        return value

    value = current(key, float(default), parse)
    step = float(power_of_ten(abs(exact(default)) / 10)) if default else 1.0
    _area.get().number_input(label, low, step=step, format="%g", **_bound(key, value), **widget)
    return value


def percentage(
    label: str, key: str, *, default: float, low: float = 0, high: float = 1, **widget: Any
) -> float:
    """A fraction, which the viewer and the link see in percent. Put the unit in the label."""
    typed = decimal(label, key, default=100 * default, low=100 * low, high=100 * high, **widget)
    return round(typed / 100, 6)


def toggle(label: str, key: str, *, default: bool = False, **widget: Any) -> bool:
    value = current(key, int(default), Param(key, label, 0, 1).to_stored)
    _area.get().toggle(label, **_bound(key, bool(value), int), **widget)
    return bool(value)


def line(label: str, key: str, *, default: str = "", max_chars: int = 200, **widget: Any) -> str:
    value = current(key, default, lambda stored: stored[:max_chars])
    _area.get().text_input(label, max_chars=max_chars, **_bound(key, value), **widget)
    return value


def path(
    label: str,
    key: str,
    game: Game,
    *,
    default: str | None = None,
    but: str = "",
    with_skill: bool = False,
    **widget: Any,
) -> str:
    """A parameter or table cell of the game, other than `but`; `with_skill`, or the bot's."""
    names = amount_paths(game)
    if with_skill:
        session.opened(key, lambda chosen: require_effect(game, chosen))
        params = len(game.info.params) - len(game.info.seat_params)
        names[params:params] = skill_paths(game)
    options = {name: game.param(name).caption for name in names if name != but}
    if not options:
        raise InputError(f"{game.info.title} has too few parameters for this page. Add one to it.")
    preferred = [name for name in (default, *main_paths(game)) if name in options]
    return choice(label, key, options, default=next(iter(preferred), None), **widget)


def games(label: str = "Games", key: str = "games", *, default: int, **widget: Any) -> int:
    widget.setdefault("help", "More games narrow the intervals, and take longer.")
    step = 10 ** (len(str(default)) - 1)
    return whole(label, key, default=default, low=1, high=MAX_GAMES, step=step, **widget)


def threshold(measure: Measure, *, blank: str, **widget: Any) -> float | None:
    """A metric's is its own, in its own units. Its box starts empty, and then says `blank`."""
    help_text = escape(f"A boundary is where the {measure.name} crosses this level.")
    if not measure.is_share:
        key = f"level.{measure.text}"
        level = session.opened(key, real_param(key, "Threshold", [1.0]).to_stored)
        if level is not None:
            session.show_in_link(key, level)
        bound = told(f"field:{key}", level, lambda typed: session.put(key, typed))
        widget |= {"help": help_text, "placeholder": blank, "step": 1.0, "format": "%g"}
        _area.get().number_input("Threshold", value=None, **bound, **widget)
        return level
    return percentage(
        "Threshold (%)",
        "threshold",
        default=THRESHOLD.default,
        low=0.001,
        high=0.999,
        help=help_text,
        **widget,
    )


def page_of(items: Sequence[Any], size: int, *, key: str) -> Sequence[Any]:
    """The items on the page that the viewer has turned to. The page is not in the link."""
    page = st.pagination(math.ceil(len(items) / size), key=key) if len(items) > size else 1
    return items[(page - 1) * size : page * size]


def _known(key: str, name: str, options: Mapping[str, str]) -> str:
    if name not in options:
        raise unknown_name(key, name, options)
    return name


def _bound(
    key: str, value: Any, encode: Callable[[Any], Any] = str, argument: str = "value"
) -> dict[str, Any]:
    def store() -> None:
        chosen = st.session_state[f"field:{key}"]
        session.put(key, None if chosen is None else encode(chosen))

    return held(f"field:{key}", value, argument) | {"on_change": store}
