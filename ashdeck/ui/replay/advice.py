"""Asks what search would do at the step on show."""

from typing import Any

import streamlit as st
from cachetools import LRUCache

from ashdeck.charts.plots import plot_chart
from ashdeck.core.errors import InputError
from ashdeck.core.lineup import FOR_SCORE, FOR_WINS, PLAYOUTS
from ashdeck.core.wording import counted
from ashdeck.replays.adviser import aims_of, why_no_advice
from ashdeck.replays.opinions import (
    ADVICE_KEY,
    AIM_KEY,
    PLAYOUTS_KEY,
    Opinion,
    opinion_at,
    usual_playouts,
)
from ashdeck.replays.replay import Replay
from ashdeck.studies.play.caveats import search_caveat
from ashdeck.ui import cards, fields, text
from ashdeck.ui.replay.thinking import waited_for
from ashdeck.ui.text import escape

_KEPT, _KEPT_OPINIONS = "replay:kept:opinions", 200
_LONGER = 1, 5, 25
_AIMS = {FOR_WINS: "By wins", FOR_SCORE: "By score"}
_WAITING = "Search is thinking. The first time, it is compiled, which can take a minute."


def is_asked(played: Replay) -> bool:
    """Draws the switch, if the game has moves to judge."""
    if why_no_advice(played.game):
        return False
    return fields.toggle("What would search do here?", ADVICE_KEY)


def show_advice(
    played: Replay, step: int, viewer: int | None, *, line: Any, answer: Any, area: Any
) -> None:
    """Its settings go in `line`, and its chart in `area`. Call it last: it may take long."""
    with line:
        playouts, aim = _settings(played)
    key = (
        played.game.cache_key,
        played.seed,
        played.actions[: step + 1],
        step,
        viewer,
        playouts,
        aim,
    )
    kept = st.session_state.setdefault(_KEPT, LRUCache(_KEPT_OPINIONS))
    if key not in kept:
        try:
            with answer:
                kept[key] = waited_for(
                    lambda: opinion_at(played, step, viewer=viewer, playouts=playouts, aim=aim),
                    _WAITING,
                )
        except InputError as refusal:
            text.caption(refusal, answer)
            return
    opinion: Opinion = kept[key]
    answer.info(escape(opinion), icon=":material/psychology:")
    if opinion.moves > 1:
        with area:
            _show_chances(opinion, search_caveat(played.game))


def _settings(played: Replay) -> tuple[int, str]:
    usual, aims = usual_playouts(played.game), aims_of(played.game)
    linked = fields.current(PLAYOUTS_KEY, usual, PLAYOUTS.to_stored)
    budgets = sorted({linked, *(min(usual * times, PLAYOUTS.high) for times in _LONGER)})
    titles = {str(budget): counted(budget, "playout") for budget in budgets}
    plain: dict[str, Any] = {"label_visibility": "collapsed", "width": 150}
    playouts = int(fields.choice("Playouts", PLAYOUTS_KEY, titles, default=str(linked), **plain))
    if len(aims) == 1:
        return playouts, aims[0]
    plain["width"] = 115
    return playouts, fields.choice("Judge by", AIM_KEY, {aim: _AIMS[aim] for aim in aims}, **plain)


def _show_chances(opinion: Opinion, caveat: str) -> None:
    chart = plot_chart(opinion.plot())
    card = cards.ChartCard(chart.title, key="replay-advice")
    card.draw(chart)
    with card.card:
        text.notes([f"{opinion.meaning} {caveat}"])
        with st.expander("The numbers", icon=":material/table:"):
            cards.table(opinion.to_frame(), key="replay-advice", name="What each move leads to")
