"""The controls and answer of Solve."""

from functools import partial

import streamlit as st

from ashdeck.core.game import Game
from ashdeck.core.round_numbers import nearest_float
from ashdeck.core.wording import number
from ashdeck.sheets.faults import RuleError
from ashdeck.studies.balance.solve import SOLVE, default_tolerance
from ashdeck.studies.only_score import leading_metric
from ashdeck.studies.tuning.simulation import simulate
from ashdeck.studies.tuning.sizes import default_curve_games
from ashdeck.studies.tuning.skill_axes import starting_point
from ashdeck.ui import fields, session
from ashdeck.ui.balance.answers import show
from ashdeck.ui.running import running
from ashdeck.ui.sidebar import set_values
from ashdeck.ui.text import escape

_WIN_RATE = "win rate"
_WITHIN = "How far from the target is still close enough. It starts smaller near 0% and 100%."
_ROUNDED_FROM = 10**8
_FRESH_SEEDS = "The answer is checked on fresh seeds, so it may differ a little on other pages."


def show_solve(game: Game) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        path = fields.path("Change", "solve.axis", game, default=SOLVE.page_default("axis", game))
        metrics = {leading_metric(game.info) or _WIN_RATE: "Win rate"}
        metrics |= {m.name: m.label for m in game.info.metrics}
        chosen = fields.choice("To bring", "solve.metric", metrics, width=160)
        metric = None if chosen == _WIN_RATE else chosen
        target, tolerance = _metric_target(game, metric) if metric else _rate_target()
        games = fields.games(
            key="solve.games", default=SOLVE.page_default("games", game), width=105
        )
    with running("Searching") as runner:
        answer = SOLVE.ask(
            game, axis=path, target=target, tolerance=tolerance, metric=metric, games=games,
            runner=runner,
        )  # fmt: skip
    found = answer.result
    is_set = game.value(path) == found.value
    label = f"{path} is {number(found.value)}" if is_set else f"Set {path} to {number(found.value)}"
    show(
        answer,
        note=_FRESH_SEEDS,
        action=lambda: st.button(
            escape(label),
            icon=":material/check:",
            type="primary" if found.fits else "secondary",
            disabled=is_set,
            on_click=set_values,
            args=({path: found.value},),
            key="apply",
        ),
    )


def _rate_target() -> tuple[float, float]:
    target = fields.percentage(
        "To (%)", "solve.rate", default=SOLVE.page_default("target"), width=95
    )
    usual = default_tolerance(target)
    chosen = fields.percentage("± points", "solve.points", default=usual, help=_WITHIN, width=95)
    _follow_the_target("solve.points", is_usual=chosen == usual)
    return target, chosen


def _follow_the_target(key: str, *, is_usual: bool) -> None:
    """A link spells out the usual tolerance too, which must not stay put when the target moves."""
    if is_usual and session.setting(key) is not None:
        session.put(key, None)


def _metric_target(game: Game, metric: str) -> tuple[float, float]:
    with running() as runner:
        play = partial(simulate, games=default_curve_games(game), runner=runner)
        try:
            sample = play(starting_point(game))
        except RuleError:
            sample = play(game)
    mean = (sample.metrics[metric].mean or 0) if metric in sample.metrics else 0
    usual = round(mean) if 1 <= abs(mean) < _ROUNDED_FROM else nearest_float(float(f"{mean:.2g}"))
    target = fields.any_number("To", f"solve.to.{metric}", default=usual, width=105)
    key, slack = f"solve.by.{metric}", float(f"{default_tolerance(target, metric):.10g}")
    chosen = fields.any_number("±", key, default=slack, low=0.0, width=105)
    _follow_the_target(key, is_usual=chosen == slack)
    return target, chosen
