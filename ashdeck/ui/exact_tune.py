"""Tune's exact curve, for a sheet that is solved quickly."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.lineup import PERFECT
from ashdeck.core.wording import counted
from ashdeck.engine.runner import Runner
from ashdeck.engine.tallies import Counts
from ashdeck.exports.images import footer
from ashdeck.sheets.solving.refusals import TooLarge
from ashdeck.sheets.solving.solver import QUICK
from ashdeck.studies.measures.fallback import fallback_notice, score_measure
from ashdeck.studies.play.exact import EXACT
from ashdeck.studies.play.exact_curve import ExactCurve, exact_curve
from ashdeck.studies.play.exact_result import NO_TRAPS
from ashdeck.studies.tuning.levels import level_name, opponents_notice, other_levels
from ashdeck.studies.tuning.skill_axes import is_searching, is_skill, starting_point
from ashdeck.ui import cards, session, text
from ashdeck.ui.curve_view import CurveView
from ashdeck.ui.faults import show_notes
from ashdeck.ui.shown_measure import retitle
from ashdeck.ui.tune import View
from ashdeck.workspace.commands import of_study

_CERTAIN_DIGITS = 12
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
    asked: dict[str, Any] = {"axis": path, "metric": view.metric, "threshold": view.threshold}
    solve = partial(exact_curve, budget=QUICK, runner=runner)
    session.end_run()
    others = {level_name(each, path): each for each in _levels(game, path) if view.all_bots}
    own_name = level_name(game, path) if others else "Your values"
    is_comparable = path in start.paths() or is_skill(start, path)
    beside, missing, before = dict[str, ExactCurve](), list[str](), None
    with area.empty(), st.spinner(_SOLVING, show_time=True):
        try:
            curve = solve(game, **asked)
        except InputError as refusal:
            curve, reason = None, _TOO_SLOW if isinstance(refusal, TooLarge) else refusal
        notice = ""
        if curve and not (view.metric or others) and (stuck := _by_score(curve, solve)):
            curve, notice = stuck
            asked |= {"metric": curve.measure.text, "threshold": None}
        for name, other in others.items() if curve else ():
            try:
                beside[name] = solve(other, **asked)
            except InputError as refusal:
                missing.append(f"Left out the curve of the {name}. {refusal}")
        if curve and is_comparable:
            with contextlib.suppress(InputError):
                before = solve(start, path, metric=curve.measure.text, threshold=curve.threshold)
    if curve is None:
        text.warning(reason, area)
        return False
    retitle(game, card.key, curve.measure)
    answer = f"{notice} {curve}".lstrip()
    if before and not _is_same_curve(game, start, path):
        beside[start_name.capitalize()] = before
    plot, figures = curve.plot(own_name, beside), curve.figures(before, start_name)
    opponents = opponents_notice([game, *others.values()])
    traps = [NO_TRAPS for each in beside.values() if NO_TRAPS in each.notes]
    told = tuple(dict.fromkeys([*curve.notes, *missing, *filter(None, [opponents]), *traps]))
    shown = CurveView(game, path, is_whole=view.is_whole)
    chart = shown.exact_chart(plot, curve.measure, height=370)
    card.draw(chart)
    text.answer(answer, sentence)
    for tile, figure in zip(tiles, figures, strict=False):
        cards.figure(figure, tile)
    first, *rest = (
        partial(of_study, EXACT, each.game, **asked) for each in (curve, *beside.values())
    )
    card.offer_downloads(
        chart,
        subtitle=answer,
        footer=shown.with_its_range(footer(game, "exact")),
        command=lambda: sum((line() for line in rest), first()),
        findings=replace(
            curve.findings(), sentence=answer, figures=figures, notes=told, table=None
        ),
        summary=True,
    )
    sampled = f"The curve is exact. The charts below are from {counted(view.games, 'game')}."
    shown.explain(area)
    show_notes((*told, sampled), area, key="curve")
    return True


def _by_score(curve: ExactCurve, solve: Any) -> tuple[ExactCurve, str] | None:
    """The score's curve and the notice before it, if the game is always won or never."""
    rates = {round(height, _CERTAIN_DIGITS) for height in curve.heights().values()}
    if rates not in ({0}, {1}) or not (score := score_measure(curve.game)):
        return None
    try:
        by_score = solve(curve.game, curve.path, metric=score.text, threshold=None)
    except InputError:
        return None
    return by_score, fallback_notice(Counts(wins=1) if 1 in rates else Counts(losses=1), score)


def _levels(game: Game, path: str) -> list[Game]:
    """Best play takes the place of search."""
    levels = other_levels(game, path, up_to_search=True)
    exact = (level.with_bot(PERFECT) if is_searching(level) else level for level in levels)
    return [level for level in exact if level_name(level, path) != level_name(game, path)]


def _is_same_curve(game: Game, start: Game, path: str) -> bool:
    is_alike = (start.info.version, start.bot) == (game.info.version, game.bot)
    return is_alike and all(change.path == path for change in game.changes(since=start))
