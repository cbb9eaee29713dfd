"""One game: watched as the bot plays it, or played by hand."""

from typing import Any

import streamlit as st

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.wording import counted
from ashdeck.replays.moments import Moment
from ashdeck.replays.picks import Picks, pick_games, usual_sample
from ashdeck.replays.replay import Replay, replay_until_stuck
from ashdeck.sheets.simulator import rulebook_of
from ashdeck.studies.tuning.refining import if_cached
from ashdeck.studies.tuning.skill_axes import is_searching
from ashdeck.ui import session, text
from ashdeck.ui.bot_readying import prepare_bots
from ashdeck.ui.faults import offer_its_step
from ashdeck.ui.guarded import action_menu
from ashdeck.ui.replay import advice, playback, sheet_game, side_by_side
from ashdeck.ui.replay import moment as shown
from ashdeck.ui.replay.thinking import played_by
from ashdeck.ui.running import running
from ashdeck.ui.slot import Slot
from ashdeck.ui.text import escape
from ashdeck.ui.to_replay import tunings
from ashdeck.ui.to_replay.position import (
    current_step,
    given_actions,
    offer_undo,
    scrubber,
    seed_chooser,
    show_game,
)


def show_one_game(game: Game) -> Replay:
    sentence, reason = Slot(st.container()), st.container()
    tunings.show_variant_notice(game)
    controls = st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall")
    notices = st.container()
    prepare_bots(game, notices)
    picks = refusal = None
    try:
        picks = _picks_if_asked(game, controls) if is_searching(game) else picks_of(game)
    except InputError as error:  # a faulty rule sheet is just the one to step through
        refusal = error
    with controls:
        seed = seed_chooser(game, picks)
        side_by_side.offer_the_baseline(game, seed)
    is_sheet = rulebook_of(game) is not None
    actions, seat = given_actions(), sheet_game.seat_taken(game) if is_sheet else None
    played = session.kept(
        "replay:kept:replay",
        (game.fingerprint, game.spec, seed, actions, seat),
        lambda: played_by([game], lambda: replay_until_stuck(game, seed, actions, seat)),
    )
    by_hand = game.info.playable and not played.by_bot
    is_your_move = by_hand and not played.result and not played.is_faulty
    where = "" if seat is None or game.info.seats == 1 else f" in seat {seat + 1}"
    text.answer(f"Your move{where}, on seed {seed}." if is_your_move else played, sentence)
    if played.by_bot:
        tunings.show_reason(seed, game, None, reason)
    if played.problem:
        text.warning(f"The replay stops early. {played.problem}", notices)
    if played.is_faulty:
        sheet_game.offer_the_error(played, notices)
    elif refusal:
        text.warning(refusal, notices)
        offer_its_step(refusal, notices, key="picks")

    step = current_step(played.last_step, default=0 if played.by_bot else played.last_step)
    stage, viewer = sheet_game.stage if is_sheet else _stage, sheet_game.viewer_of(played)
    if playback.is_playing(played):
        playback.play(played, lambda at: stage(played, played.at(at, viewer)))
        return played
    moment = played.at(step, viewer)
    is_seated = by_hand and is_sheet
    with sheet_game.stage(played, moment, takes_moves=True) if is_seated else stage(played, moment):
        if by_hand and not is_sheet:
            _hand_play(played, moment)
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
            playback.start_button(played, step, seed=seed)
            scrubber(step, played.last_step, seed=seed)
        line = st.container(horizontal=True, vertical_alignment="center", gap="small")
        with line:
            is_advised = advice.is_asked(played)
        answer = st.container()
    chances = st.container()
    with controls:
        (sheet_game.offer_seats if is_sheet else _player_switch)(played, moment)
    is_partial = viewer is not None and moment.has_secrets
    title = "All that you can see at this step" if is_partial else "The full state at this step"
    with st.expander(title, icon=":material/data_table:"):
        shown.show_state(played, moment)
    if is_advised:
        advice.show_advice(played, step, viewer, line=line, answer=answer, area=chances)
    return played


def _stage(played: Replay, moment: Moment) -> Any:
    """Draw one step, and return the area under its picture."""
    left, right = st.columns([9, 4])
    with right.container(height="stretch"):
        shown.show_invariants(played, moment)
        shown.show_changes(played, moment)
    stage = left.container(border=True, gap="xsmall", height="stretch")
    shown.show_scene(played, moment, stage)
    shown.show_action(played, moment, stage)
    return stage


def picks_of(game: Game) -> Picks:
    with running("Finding games to watch") as runner:
        return pick_games(game, runner=runner)


def _picks_if_asked(game: Game, area: Any) -> Picks | None:
    """A sample of search's games takes far longer than the one on show, so it waits for a click."""
    if picks := if_cached(lambda runner: pick_games(game, runner=runner)):
        return picks
    slot, games = area.empty(), counted(usual_sample(game), "game")
    if not slot.button(
        "Find typical games", key="replay-find", help=f"Search first plays {games}."
    ):
        return None
    with running("Finding games to watch", is_asked=True) as runner:
        picks = pick_games(game, runner=runner)
    slot.empty()
    return picks


def _player_switch(played: Replay, moment: Moment) -> None:
    if not played.by_bot:
        label, icon, actions = "Watch the bot", "smart_toy", None
    elif played.game.info.playable:
        actions = () if moment.result else played.actions[: moment.step]
        label, icon = "Take over here" if actions else "Play by hand", "touch_app"
    else:
        return
    st.space("stretch")
    st.button(
        label,
        key="replay-player",
        icon=f":material/{icon}:",
        on_click=show_game,
        args=(played.seed, actions),
    )


def _hand_play(played: Replay, moment: Moment) -> None:
    """Acting from an earlier step drops the later ones."""
    so_far = played.actions[: moment.step]

    def act(action: str) -> None:
        show_game(played.seed, (*so_far, action))

    buttons = moment.distinct_choices
    with st.container(horizontal=True, gap="xsmall"):
        for action, words in buttons.items():
            key = f"replay-act-{action}"
            st.button(escape(words), key=key, type="primary", on_click=act, args=(action,))
    with st.container(horizontal=True, gap="small", vertical_alignment="center"):
        offer_undo(played.seed, so_far)
        if len(buttons) < len(moment.choices):
            action_menu(
                "Any action",
                moment.choices,
                act,
                key="replay-any",
                placeholder=f"Or choose from all {len(moment.choices):,} actions",
                label_visibility="collapsed",
            )
