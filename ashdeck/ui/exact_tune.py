"""Tune's exact curve, for a sheet that is solved quickly."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from ashdeck.charts.plots import plot_chart
from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.lineup import PERFECT
from ashdeck.core.wording import counted
from ashdeck.engine.runner import Runner
from ashdeck.exports.images import footer
from ashdeck.sheets.solving.refusals import TooLarge
from ashdeck.sheets.solving.solver import QUICK
from ashdeck.studies.only_score import leading_metric
from ashdeck.studies.play.exact import EXACT
from ashdeck.studies.play.exact_curve import ExactCurve, exact_curve
from ashdeck.studies.play.exact_result import NO_TRAPS
from ashdeck.studies.tuning.levels import level_name, opponents_notice, other_levels
from ashdeck.studies.tuning.skill_axes import is_searching, is_skill, starting_point
from ashdeck.ui import cards, session, text
from ashdeck.ui.faults import show_notes
from ashdeck.ui.tune import View
from ashdeck.workspace.commands import of_study

_SOLVING = "Working out the exact curve. The first time, the solver is compiled."
_TOO_SLOW = (
    "With these values the game is too large for a quick exact curve, so this one is sampled. "
    "The command ashdeck exact takes on larger games."
)


def show_exact(
    game: Game, view: View, card: cards.ChartCard, sentence: Any, tiles: Sequence[Any], area: Any
) -> bool:
    """False, with the reason in `area`, if the curve must be sampled after all."""
    assert view.axis
    path, start = view.axis.path, starting_point(game, view.baseline)
    start_name = "baseline" if view.baseline else "preset"
    # The spinner is the progress: reading the session state only lets Streamlit stop the run.
    runner = Runner(progress=lambda done, total: st.session_state.get("viewer"))
    solve = partial(exact_curve, axis=path, threshold=view.threshold, budget=QUICK, runner=runner)
    session.end_run()
    others = {level_name(each, path): each for each in _levels(game, path) if view.all_bots}
    own_name = level_name(game, path) if others else "Your values"
    is_comparable = leading_metric(start.info) == leading_metric(game.info)
    is_comparable &= path in start.paths() or is_skill(start, path)
    beside, missing, before = dict[str, ExactCurve](), list[str](), None
    with area.empty(), st.spinner(_SOLVING, show_time=True):
        try:
            curve = solve(game)
        except InputError as refusal:
            curve, reason = None, _TOO_SLOW if isinstance(refusal, TooLarge) else refusal
        for name, other in others.items() if curve else ():
            try:
                beside[name] = solve(other)
            except InputError as refusal:
                missing.append(f"Left out the curve of the {name}. {refusal}")
        if curve and is_comparable:
            with contextlib.suppress(InputError):
                before = solve(start)
    if curve is None:
        text.warning(reason, area)
        return False
    if before and not _is_same_curve(game, start, path):
        beside[start_name.capitalize()] = before
    plot, figures = curve.plot(own_name, beside), curve.figures(before, start_name)
    opponents = opponents_notice([game, *others.values()])
    traps = [NO_TRAPS for each in beside.values() if NO_TRAPS in each.notes]
    told = tuple(dict.fromkeys([*curve.notes, *missing, *filter(None, [opponents]), *traps]))
    chart = plot_chart(plot, height=370)
    card.draw(chart)
    text.answer(curve, sentence)
    for tile, figure in zip(tiles, figures, strict=False):
        cards.figure(figure, tile)
    first, *rest = (
        partial(of_study, EXACT, each.game, axis=path, threshold=view.threshold)
        for each in (curve, *beside.values())
    )
    card.offer_downloads(
        chart,
        subtitle=str(curve),
        footer=footer(game, "exact"),
        command=lambda: sum((line() for line in rest), first()),
        findings=replace(curve.findings(), figures=figures, notes=told, table=None),
        summary=True,
    )
    sampled = f"The curve is exact. The charts below are from {counted(view.games, 'game')}."
    show_notes((*told, sampled), area, key="curve")
    return True


def _levels(game: Game, path: str) -> list[Game]:
    """Best play takes the place of search."""
    levels = other_levels(game, path, up_to_search=True)
    exact = (level.with_bot(PERFECT) if is_searching(level) else level for level in levels)
    return [level for level in exact if level_name(level, path) != level_name(game, path)]


def _is_same_curve(game: Game, start: Game, path: str) -> bool:
    is_alike = (start.info.version, start.bot) == (game.info.version, game.bot)
    return is_alike and all(change.path == path for change in game.changes(since=start))
