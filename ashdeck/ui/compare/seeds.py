"""The seeds on which two variants differ, each of which opens both games in Replay."""

from typing import Any

import streamlit as st

from ashdeck.core.game import Game
from ashdeck.core.wording import short_number
from ashdeck.studies.decisions.contrasts import flips_title
from ashdeck.studies.decisions.decision import Decision
from ashdeck.studies.decisions.score_decision import ScoreDecision
from ashdeck.ui.to_replay import tunings
from ashdeck.ui.to_replay.position import show_game

_OFFERED_SEEDS = 6
_PICK = "Pick one to watch both games."


def offer_seeds(decision: Decision, a: Game, b: Game) -> None:
    columns = st.columns(2)
    if flips := decision.flips:
        sides = (("A", flips.a_only, flips.a_only_seeds), ("B", flips.b_only, flips.b_only_seeds))
        for column, (winner, count, seeds) in zip(columns, sides, strict=True):
            title = flips_title(winner, has_seats=a.info.seats > 1, is_ending=decision.is_ending)
            card = column.card(f"{title}: {count:,}", key=f"flips-{winner}")
            card.caption(_PICK if seeds else "No seed flipped this way.")
            _buttons(card, {seed: str(seed) for seed in seeds[:_OFFERED_SEEDS]}, a, b)
    elif isinstance(decision, ScoreDecision) and decision.widest:
        for column, (side, (count, gaps)) in zip(
            columns, decision.widest.sides.items(), strict=True
        ):
            card = column.card(f"Seeds on which B is {side}: {count:,}", key=f"flips-{side}")
            card.caption(f"The widest gaps, from A to B. {_PICK}" if gaps else "There are none.")
            labels = {gap.seed: f"{short_number(gap.a)} → {short_number(gap.b)}" for gap in gaps}
            _buttons(card, {seed: told.replace("-", "−") for seed, told in labels.items()}, a, b)


def _buttons(card: Any, labels: dict[int, str], a: Game, b: Game) -> None:
    row = card.container(horizontal=True, gap="xsmall")
    for seed, label in labels.items():
        hint = None if label == str(seed) else f"Seed {seed}"
        if row.button(label, key=f"replay-{seed}", icon=":material/play_circle:", help=hint):
            show_game(seed)
            tunings.choose(b, a)
            st.switch_page("pages/replay.py")
