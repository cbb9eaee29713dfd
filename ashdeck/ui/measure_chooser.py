"""The sidebar's choice of what the pages measure. It follows the viewer from page to page."""

from functools import partial

import streamlit as st

from ashdeck.core.game import Game
from ashdeck.core.wording import number
from ashdeck.studies.measures.measure import Measure, shares_of
from ashdeck.ui import session
from ashdeck.ui.fields import held_choice

_STATISTICS = {"": "Mean", ":p10": "Low 10%", ":p50": "Median", ":p90": "High 10%"}
_STATISTICS |= {":p99": "High 1%"}
_HELP = "Tune, Phase map, Balance and Compare all answer in this measure."
_STATISTIC_HELP = """\
- **Mean**: the average of all games
- **Median**: half of the games are at or under it
- **Low 10%**: the 10th percentile. One game in ten is at or under it
- **High 10%** and **High 1%**: the 90th and 99th. Only so many games are over it"""


def chosen_measure(game: Game) -> Measure:
    return session.opened(session.MEASURE, partial(Measure.of, game)) or Measure.of(game)


def chosen_metric(game: Game) -> str | None:
    """A study's `metric` argument. None for the usual one, from which a study may fall back."""
    chosen = chosen_measure(game)
    return None if chosen == Measure.of(game) else chosen.text


def measure_chooser(game: Game) -> None:
    chosen = chosen_measure(game)
    if metric := chosen_metric(game):
        session.show_in_link(session.MEASURE, metric)
    subject, statistic = chosen.metric or chosen.text, chosen.text.removeprefix(chosen.metric)
    subjects = {share.text: share.title for share in shares_of(game.info)}
    for name in [*(metric.name for metric in game.info.metrics), subject]:
        label = game.info.metric_label(name) if chosen.metric or name != subject else chosen.title
        subjects.setdefault(name, f"{label} · {name}" if label in subjects.values() else label)
    keys = f"measure:{game.source}", f"statistic:{game.source}"

    def store() -> None:
        text = st.session_state[keys[0]]
        if chosen.metric and not Measure.of(game, text).is_share:
            text += st.session_state[keys[1]]
        is_usual = Measure.of(game, text) == Measure.of(game)
        session.put(session.MEASURE, None if is_usual else text)

    left, right = st.columns([5, 4], gap="xsmall") if chosen.metric else (st, None)
    options = held_choice(keys[0], subject, subjects)
    left.selectbox("Measure", on_change=session.guarded, args=(store,), help=_HELP, **options)
    if right:
        own = {statistic: _STATISTICS.get(statistic) or f"Percentile {number(100 * chosen.rank)}"}
        options = held_choice(keys[1], statistic, _STATISTICS | own)
        right.selectbox(
            "Taken as", on_change=session.guarded, args=(store,), help=_STATISTIC_HELP, **options
        )
