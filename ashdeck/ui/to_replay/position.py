"""Which game is on show, and at which step. All of it is in the link."""

from collections.abc import Sequence

import streamlit as st

from ashdeck.core.game import Game
from ashdeck.core.outcomes import MAX_SEED
from ashdeck.core.params import Param
from ashdeck.core.validation import SEED
from ashdeck.replays.picks import Picks, pick_titles
from ashdeck.replays.sequences import MAX_STEPS, link_text, parse_sequence
from ashdeck.ui import fields, session
from ashdeck.ui.fields import held

SEED_KEY, STEP_KEY = "replay.seed", "replay.step"
ACTIONS_KEY, SEAT_KEY = "replay.actions", "replay.seat"
_STEP = Param(STEP_KEY, "Step", 0, MAX_STEPS)


def show_game(
    seed: int,
    actions: Sequence[str] | None = None,
    step: int | None = None,
    seat: int | None = None,
) -> None:
    """A callback. Without `actions` the bot plays. With `seat`, from 0, they are that seat's."""
    session.put(SEAT_KEY, None if seat is None else seat + 1)
    session.put(SEED_KEY, seed)
    session.put(ACTIONS_KEY, None if actions is None else link_text(actions))
    session.put(STEP_KEY, step)


def offer_undo(seed: int, so_far: Sequence[str], seat: int | None = None) -> None:
    for label, icon, actions in ("Undo", "undo", so_far[:-1]), ("Restart", "restart_alt", ()):
        st.button(
            label,
            key=f"replay-{icon}",
            icon=f":material/{icon}:",
            type="tertiary",
            disabled=not so_far,
            on_click=show_game,
            args=(seed, actions, None, seat),
        )


def given_actions() -> tuple[str, ...] | None:
    """None while the bot plays."""
    if session.setting(ACTIONS_KEY) is None:
        return None
    return parse_sequence(
        fields.current(ACTIONS_KEY, "", lambda text: link_text(parse_sequence(text)))
    )


def seed_chooser(game: Game, picks: Picks | None) -> int:
    """The picks are shortcuts to seeds, so a moved slider shows the same deal in a new tuning."""
    offered = picks.seeds if picks else {}
    by_bot = session.setting(ACTIONS_KEY) is None
    seed = fields.current(SEED_KEY, next(iter(offered.values()), game.spec.seed), SEED.to_stored)
    for pick, title in pick_titles(game).items() if picks else ():
        st.button(
            title,
            key=f"replay-pick-{pick}",
            type="primary" if by_bot and offered.get(pick) == seed else "secondary",
            disabled=pick not in offered,
            help=None if not picks or pick in offered else f"There is none: {picks.why_not(pick)}.",
            on_click=show_game,
            args=(offered.get(pick),),
        )
    key = "replay-seed"
    st.number_input(
        "Seed",
        1,
        MAX_SEED,
        width=190,
        on_change=lambda: _change_seed(st.session_state[key]),
        **held(key, seed),
    )
    return seed


def _change_seed(seed: int) -> None:
    """Whoever has taken a seat keeps it for the new deal."""
    seat = session.setting(SEAT_KEY)
    show_game(seed, None if seat is None else ())
    session.put(SEAT_KEY, seat)


def current_step(steps: int, *, default: int) -> int:
    """The step on show, from 0 to `steps`."""
    step = min(fields.current(STEP_KEY, default, _STEP.to_stored), steps)
    session.show_in_link(STEP_KEY, step)
    return step


def scrubber(step: int, steps: int, *, seed: int) -> None:
    """A slider between four buttons, for a horizontal container."""
    if not steps:
        return

    def go_to(target: int) -> None:
        session.put(SEED_KEY, seed)
        session.put(STEP_KEY, target)

    def jump(icon: str, name: str, target: int) -> None:
        st.button(
            f":material/{icon}:",
            key=f"replay-{icon}",
            help=name,
            disabled=target == step or not 0 <= target <= steps,
            on_click=go_to,
            args=(target,),
        )

    key = "replay-step"
    jump("first_page", "The start", 0)
    jump("chevron_left", "Previous step", step - 1)
    st.slider(
        "Step",
        0,
        steps,
        label_visibility="collapsed",
        on_change=lambda: go_to(st.session_state[key]),
        **held(key, step),
    )
    jump("chevron_right", "Next step", step + 1)
    jump("last_page", "The end", steps)
