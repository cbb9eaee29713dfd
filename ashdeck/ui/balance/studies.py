"""The controls and answers of Solve, Sensitivity and Audit."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from ashdeck.core.findings import Findings
from ashdeck.core.game import Game
from ashdeck.core.wording import number
from ashdeck.exports.images import footer
from ashdeck.sheets.language.rulebook import TURN_LIMIT
from ashdeck.sheets.match import RuleError
from ashdeck.studies.balance.audit import audit, auditable_tables, why_no_audit
from ashdeck.studies.balance.sensitivity import sensitivity
from ashdeck.studies.balance.solve import default_tolerance, solve
from ashdeck.studies.tuning.curves import default_curve_games
from ashdeck.studies.tuning.simulation import simulate
from ashdeck.ui import cards, fields, session
from ashdeck.ui.balance.trial import offer_trial
from ashdeck.ui.running import running
from ashdeck.ui.sidebar import set_values
from ashdeck.ui.text import escape
from ashdeck.workspace.commands import command

_WIN_RATE = "win rate"
_WITHIN = "How far from the target is still close enough. It starts smaller near 0% and 100%."
_LARGEST_TARGET = 10**11
_ALL_BOTS = "A row may be strong only in skilled hands. Checking takes several times as long."
_FRESH_SEEDS = "The answer is checked on fresh seeds, so it may differ a little on other pages."


def show_solve(game: Game) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        path = fields.path("Change", "solve.axis", game, default=_finest_axis(game))
        metrics = {_WIN_RATE: "Win rate"} | {m.name: m.label for m in game.info.metrics}
        metric = fields.choice("To bring", "solve.metric", metrics, width=160)
        if metric == _WIN_RATE:
            target = fields.percentage("To (%)", "solve.rate", default=0.55, width=95)
            tolerance = _rate_tolerance(target)
        else:
            target, tolerance = _metric_target(game, metric)
        games = fields.games(key="solve.games", default=game.simulator.default_games, width=105)
    with running("Searching") as runner:
        found = solve(
            game,
            path,
            target=target,
            metric=None if metric == _WIN_RATE else metric,
            tolerance=tolerance,
            games=games,
            runner=runner,
        )
    is_set = game.value(path) == found.value
    label = f"{path} is {number(found.value)}" if is_set else f"Set {path} to {number(found.value)}"
    findings = found.findings()
    show(
        replace(findings, notes=(*findings.notes, _FRESH_SEEDS)),
        game,
        "solve",
        command=partial(
            command,
            "solve",
            game,
            axis=path,
            target=target,
            tolerance=tolerance,
            metric=None if metric == _WIN_RATE else metric,
            games=games,
        ),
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


def _rate_tolerance(target: float) -> float:
    usual = default_tolerance(target)
    chosen = fields.percentage("± points", "solve.points", default=usual, help=_WITHIN, width=95)
    _follow_the_target("solve.points", is_usual=chosen == usual)
    return chosen


def _follow_the_target(key: str, *, is_usual: bool) -> None:
    """A link spells out the usual tolerance too, which must not stay put when the target moves."""
    if is_usual and session.setting(key) is not None:
        session.put(key, None)


def _finest_axis(game: Game) -> str | None:
    """Of the game's main sliders, the one whose single step is likely to be the smallest change."""
    # A rule sheet's turn limit is only a guard against games that never end.
    axes = [path for path in game.info.axes if path != TURN_LIMIT]
    return max(axes, key=lambda p: abs(game.origin.params.get(p, 0)), default=None)


def _metric_target(game: Game, metric: str) -> tuple[float, float]:
    with running() as runner:
        play = partial(simulate, games=default_curve_games(game), runner=runner)
        try:
            sample = play(game.reset())
        except RuleError:
            sample = play(game)
    mean = (sample.metrics[metric].mean or 0) if metric in sample.metrics else 0
    usual = round(mean) if abs(mean) >= 1 else float(f"{mean:.2g}")
    usual, top = max(-_LARGEST_TARGET, min(usual, _LARGEST_TARGET)), _LARGEST_TARGET
    target = fields.decimal("To", f"solve.to.{metric}", default=usual, low=-top, high=top, width=95)
    key, slack = f"solve.by.{metric}", round(abs(target) / 50, 4)
    chosen = fields.decimal("±", key, default=slack, low=0, high=top, width=95)
    _follow_the_target(key, is_usual=chosen == slack)
    return target, chosen


def show_sensitivity(game: Game) -> None:
    with st.container(horizontal=True):
        share = fields.percentage("Nudge each by (%)", "nudge", default=0.1, low=0.001, width=160)
        games = fields.games("Games a nudge", default=default_curve_games(game), width=160)
    with running("Nudging") as runner:
        found = sensitivity(game, share=share, games=games, runner=runner)
    line = partial(command, "sensitivity", game, share=share, games=games)
    show(found.findings(), game, "sensitivity", command=line)


def show_audit(game: Game) -> None:
    if reason := why_no_audit(game):
        st.info(escape(reason))
        return
    tables = auditable_tables(game)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        table = fields.choice("Remove each of the", "audit.table", tables, width=200)
        games = fields.games("Games a removal", default=default_curve_games(game), width=160)
        all_bots = fields.toggle("Other bots too", "audit.bots", default=True, help=_ALL_BOTS)
    with running("Removing") as runner:
        found = audit(game, table, games=games, all_bots=all_bots, runner=runner)
    line = partial(command, "audit", game, table, games=games)
    show(found.findings(), game, "audit", command=line, action=partial(offer_trial, found))


def show(findings: Findings, game: Game, key: str, **layout: Any) -> None:
    cards.show_findings(findings, key=key, footer=footer(game, findings.games), **layout)
