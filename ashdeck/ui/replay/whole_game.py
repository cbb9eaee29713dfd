"""A plug-in plays whole games, so Replay gives a seed's result and its numbers."""

import streamlit as st

from ashdeck.core.findings import Figure
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.wording import number
from ashdeck.replays.replay import Ending, ending_of
from ashdeck.ui import cards, text
from ashdeck.ui.replay import side_by_side
from ashdeck.ui.replay.one_game import picks_of
from ashdeck.ui.slot import Slot
from ashdeck.ui.to_replay import tunings
from ashdeck.ui.to_replay.position import seed_chooser

_FIGURES_A_ROW = 4


def show_ending_only(a: Game | None, game: Game) -> None:
    sentence = Slot(st.container())
    text.caption(
        f"{game.info.title} plays whole games only, so it has no steps to watch. To step through "
        "a game of your own, write it as a rule sheet on the Rules page."
    )
    notices = st.container()
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        seed = seed_chooser(game, None if a else picks_of(game))
        if a:
            side_by_side.offer_pair_controls(a, game, seed)
        else:
            side_by_side.offer_the_baseline(game, seed)
    with notices:
        if a:
            text.caption(side_by_side.what_is_compared(a, game))
        else:
            tunings.show_variant_notice(game)
    tunings.show_reason(seed, game, a, notices)
    ending = ending_of(game, seed)
    if a:
        first = ending_of(a, seed)
        text.answer(f"Seed {seed} {first.verdict} in A, and {ending.verdict} in B.", sentence)
        _show_both(first, ending)
        return
    text.answer(ending, sentence)
    figures = [Figure(label, number(value)) for label, value in ending.metrics.items()]
    for start in range(0, len(figures), _FIGURES_A_ROW):
        row = figures[start : start + _FIGURES_A_ROW]
        for column, figure in zip(st.columns(_FIGURES_A_ROW), row, strict=False):
            cards.figure(figure, column)


def _show_both(a: Ending, b: Ending) -> None:
    rows = [
        (label, *(number(side.metrics[label]) if label in side.metrics else "" for side in (a, b)))
        for label in {**a.metrics, **b.metrics}
    ]
    if rows:
        frame = DataFrame(rows, columns=["What", "A", "B"])
        cards.table(frame, key="replay-differences", name="A and B")
