"""The sidebar's controls for who plays each seat, and how well."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from ashdeck.core.game import Game, typed_value
from ashdeck.core.lineup import AIM, FOR_SCORE, FOR_WINS, MISTAKES, PLAYOUTS, SAME, seat_path
from ashdeck.core.wording import number
from ashdeck.studies.measure_names import mean_name, seats_notice
from ashdeck.studies.play.caveats import caveats_of
from ashdeck.studies.tuning.axis import slider_range
from ashdeck.studies.tuning.skill_axes import is_playouts, round_playouts, seats_moved, skill_paths
from ashdeck.ui import text
from ashdeck.ui.fields import held, held_choice
from ashdeck.ui.text import escape

SetValues = Callable[[dict[str, Any]], None]
_AS_THE_FIRST = ""
_MISTAKE_STOPS: tuple[float, ...] = tuple(n / 100 for n in (0, 1, 2, *range(5, 101, 5)))


def bot_controls(game: Game, set_values: SetValues) -> None:
    """Whatever goes under the choice of bot. A game without choices has none of it."""
    if paths := skill_paths(game):
        for first in range(1, game.info.seats, 2):
            pair = range(first, min(first + 2, game.info.seats))
            for seat, column in zip(pair, st.columns(len(pair), gap="xsmall"), strict=True):
                with column:
                    _seat_chooser(game, seat, set_values)
        with st.container(gap="xxsmall"):
            for path in paths:
                _skill_slider(game, path, set_values)
        if game.lineup.ready_made and game.info.score and not game.info.has_only_score:
            _aim_chooser(game, set_values)
    if notes := [*filter(None, [seats_notice(game)]), *caveats_of(game)]:
        text.notes([" ".join(notes)])


def _seat_chooser(game: Game, seat: int, set_values: SetValues) -> None:
    """A seat with a bot of its own keeps its own skill too, so that each slider moves one seat."""
    path, options = seat_path(seat), (PLAYOUTS, MISTAKES)
    key = f"seat:{game.source}:{seat}"

    def choose() -> None:
        own = [seat_path(seat, option) for option in options]
        if (bot := st.session_state[key]) == _AS_THE_FIRST:
            set_values(dict.fromkeys([path, *own], ""))
        else:
            set_values({path: bot} | {each: game.value(each) for each in own})

    titles = {_AS_THE_FIRST: f"{SAME} as seat 1"} | {bot: bot for bot in game.all_bots}
    chosen = game.spec.bot_values.get(path, _AS_THE_FIRST)
    st.selectbox(f"Seat {seat + 1}'s bot", on_change=choose, **held_choice(key, chosen, titles))


def _skill_slider(game: Game, path: str, set_values: SetValues) -> None:
    value, key, seats = game.value(path), f"skill:{game.source}:{path}", seats_moved(game, path)
    label, usual = "Mistakes", _MISTAKE_STOPS
    if is_playouts(game, path):
        label, usual = "Playouts", round_playouts(*slider_range(game, path))
    stops = {number(stop): stop for stop in sorted({value, *usual})}
    if len(seats) == 1 < game.info.seats:
        label = f"Seat {seats[0] + 1}'s {label.lower()}"
    st.select_slider(
        escape(f"{label} · {path}"),
        list(stops),
        help=escape(game.param(path).help),
        on_change=lambda: set_values({path: stops.get(st.session_state[key], value)}),
        **held(key, number(value)),
    )


def _aim_chooser(game: Game, set_values: SetValues) -> None:
    key, score = f"aim:{game.source}", mean_name(game.info, game.info.score or "")
    titles = {FOR_WINS: "the most wins", FOR_SCORE: f"the highest {score}"}
    st.selectbox(
        AIM.label,
        help=escape(AIM.help),
        on_change=lambda: set_values({AIM.name: st.session_state[key]}),
        **held_choice(key, typed_value(game, AIM.name), titles),
    )
