"""The controls and answer of Solve."""

from functools import partial

import streamlit as st

from ashdeck.core.game import Game
from ashdeck.core.round_numbers import nearest_float
from ashdeck.core.wording import number
from ashdeck.sheets.faults import RuleError
from ashdeck.studies.balance.solve import SOLVE, default_tolerance
from ashdeck.studies.measures.measure import Measure
from ashdeck.studies.measures.sampling import NotReported
from ashdeck.studies.tuning.simulation import simulate
from ashdeck.studies.tuning.sizes import default_curve_games
from ashdeck.studies.tuning.skill_axes import starting_point
from ashdeck.ui import fields, session
from ashdeck.ui.balance.answers import show
from ashdeck.ui.measure_chooser import chosen_measure, chosen_metric
from ashdeck.ui.running import running
from ashdeck.ui.sidebar import set_values
from ashdeck.ui.text import escape

_OLD_KEY = "solve.metric"
_WITHIN = "How far from the target is still close enough. It starts smaller near 0% and 100%."
_ROUNDED_FROM = 10**8
_FRESH_SEEDS = "The answer is checked on fresh seeds, so it may differ a little on other pages."


def show_solve(game: Game) -> None:
    _adopt_an_old_link(game)
    measure, metric = chosen_measure(game), chosen_metric(game)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        path = fields.path("Change", "solve.axis", game, default=SOLVE.page_default("axis", game))
        target, tolerance = (_rate_target if measure.is_share else _metric_target)(game, measure)
        games = fields.games(
            key="solve.games", default=SOLVE.page_default("games", game), width=105
        )
    with running("Searching") as runner:
        answer = SOLVE.ask(
            game, axis=path, target=target, tolerance=tolerance, metric=metric, games=games,
            runner=runner,
        )  # fmt: skip
    found = answer.result
    value = found.suggested
    is_set = game.value(path) == value
    label = f"{path} is {number(value)}" if is_set else f"Set {path} to {number(value)}"
    show(
        answer,
        note=None if found.fallback else _FRESH_SEEDS,
        action=lambda: st.button(
            escape(label),
            icon=":material/check:",
            type="primary" if found.fits else "secondary",
            disabled=is_set,
            on_click=set_values,
            args=({path: value},),
            key="apply",
        ),
    )


def _adopt_an_old_link(game: Game) -> None:
    """Solve once had a box of its own for the measure, which links still name."""
    if named := session.opened(_OLD_KEY, partial(Measure.of, game)):
        session.put(_OLD_KEY, None)
        session.put(session.MEASURE, None if named == Measure.of(game) else named.text)
        session.restart()  # the sidebar is already drawn


def _rate_target(game: Game, measure: Measure) -> tuple[float, float]:
    start, whose = SOLVE.page_default("target"), ""
    if not measure.is_win_rate:
        start, whose = min(max(round(_level(game, measure), 2), 0.01), 0.99), f".{measure.text}"
    target = fields.percentage("To (%)", f"solve.rate{whose}", default=start, width=95)
    key, usual = f"solve.points{whose}", default_tolerance(target, measure)
    chosen = fields.percentage("± points", key, default=usual, help=_WITHIN, width=95)
    _follow_the_target(key, is_usual=chosen == usual)
    return target, chosen


def _follow_the_target(key: str, *, is_usual: bool) -> None:
    """A link spells out the usual tolerance too, which must not stay put when the target moves."""
    if is_usual and session.setting(key) is not None:
        session.put(key, None)


def _level(game: Game, measure: Measure) -> float:
    """The preset's, so that a target starts within reach and stays put when a slider moves."""
    with running() as runner:
        games = default_curve_games(game)
        play = partial(simulate, games=games, metric=measure.text, runner=runner)
        try:
            return play(starting_point(game)).height
        except (RuleError, NotReported):
            return play(game).height


def _metric_target(game: Game, measure: Measure) -> tuple[float, float]:
    mean, name = _level(game, measure), measure.text
    usual = round(mean) if 1 <= abs(mean) < _ROUNDED_FROM else nearest_float(float(f"{mean:.2g}"))
    target = fields.any_number("To", f"solve.to.{name}", default=usual, width=105)
    key, slack = f"solve.by.{name}", float(f"{default_tolerance(target, measure):.10g}")
    chosen = fields.any_number("±", key, default=slack, low=0.0, width=105)
    _follow_the_target(key, is_usual=chosen == slack)
    return target, chosen
