"""One game of a rule sheet: watched, or played from a seat against the bots."""

from typing import Any

import streamlit as st

from ashdeck.core.game import Game
from ashdeck.core.params import Param
from ashdeck.replays.moments import Moment
from ashdeck.replays.replay import Replay
from ashdeck.sheets.simulator import rule_simulator
from ashdeck.ui import fields, session, text
from ashdeck.ui.replay import moment as shown
from ashdeck.ui.replay.moves import offer_moves
from ashdeck.ui.story import show_picture, show_story
from ashdeck.ui.to_replay.position import ACTIONS_KEY, SEAT_KEY, STEP_KEY, offer_undo, show_game

_REVEAL = "replay:reveal"


def seat_taken(game: Game) -> int | None:
    """From 0. Without one, the given actions are those of every seat."""
    if session.setting(ACTIONS_KEY) is None:
        return None
    if game.info.seats == 1:
        return 0
    if session.setting(SEAT_KEY) is None:
        return None
    seat = fields.current(SEAT_KEY, 1, Param(SEAT_KEY, "Seat", 1, game.info.seats).to_stored)
    return int(seat) - 1


def viewer_of(played: Replay) -> int | None:
    """The seat whose sight the page keeps to."""
    return None if st.session_state.get(_REVEAL) else played.seat


def stage(played: Replay, moment: Moment, *, takes_moves: bool = False) -> Any:
    """Draw one step, and return the area above it: the table's height changes at every step."""
    above = st.container(gap="xsmall")
    left, right = st.columns([3, 2])
    with left.container(border=True, gap="xsmall", height="stretch"):
        shown.show_action(played, moment)
        assert moment.scene
        show_picture(moment.scene, moment.step)
    with right.container(height="stretch"):
        if takes_moves:
            with st.container(border=True, gap="xsmall", key="moving-rows-moves"):
                _hand_play(played, moment)
        if moment.invariants:
            shown.show_invariants(played, moment)
        is_partial = moment.has_secrets and viewer_of(played) is not None
        show_story(moment.story, step=moment.step, is_partial=is_partial)
    return above


def offer_seats(played: Replay, moment: Moment) -> None:
    """Taking a seat keeps the game so far."""
    seats = played.game.info.seats
    st.space("stretch")
    if not played.by_bot:
        if moment.has_secrets:
            st.toggle("Show what is hidden", key=_REVEAL)
        icon = ":material/smart_toy:"
        st.button(
            "Watch the bot", key="replay-player", icon=icon, on_click=show_game, args=(played.seed,)
        )
        return
    if not played.game.info.playable:
        return
    step = 0 if moment.result else moment.step
    label, icon = "Take over here" if step else "Play by hand", ":material/touch_app:"

    def take(seat: int) -> None:
        st.session_state[_REVEAL] = False
        show_game(played.seed, played.moves_of(seat, step), seat=seat if seats > 1 else None)

    if seats == 1:
        st.button(label, key="replay-player", icon=icon, on_click=take, args=(0,))
        return
    with st.popover("Take a seat", icon=icon):
        bots = [player.bot for player in played.game.lineup.players]
        others = (
            f"The {bots[0]} bot plays the others"
            if len({*bots}) == 1
            else "The others keep their bots"
        )
        text.caption(f"{others}, from step {step:,} on.")
        for seat, bot in enumerate(bots):
            label = f"Seat {seat + 1}" + (f", in place of {bot}" if len({*bots}) > 1 else "")
            st.button(
                text.escape(label), key=f"replay-seat-{seat + 1}", on_click=take, args=(seat,)
            )


def _hand_play(played: Replay, moment: Moment) -> None:
    """Acting from an earlier step drops the later ones. Undo also takes back the bots' replies."""
    so_far = played.moves_of(played.seat, moment.step)
    seat = played.seat if played.game.info.seats > 1 else None

    def act(move: str) -> None:
        show_game(played.seed, (*so_far, move), seat=seat)

    if replies := played.replies(moment.step, viewer_of(played)):
        text.caption(f"Since {'your last move' if so_far else 'the start'}: {replies}.")
    if moment.seat == played.seat or played.seat is None:
        book = rule_simulator(played.game).book
        arguments = dict(zip(book.actions, book.arguments, strict=True))
        offer_moves(moment.moves, arguments, moment.choices, act)
    elif not moment.result:
        text.caption(f"Seat {moment.seat + 1} acts here. Go on to the last step for your move.")
    with st.container(horizontal=True, gap="small"):
        offer_undo(played.seed, so_far, seat)


def offer_the_error(played: Replay, area: Any) -> None:
    area.button(
        "Show the step where it happened",
        key="replay-fault",
        icon=":material/troubleshoot:",
        on_click=session.put,
        args=(STEP_KEY, played.last_step),
    )
