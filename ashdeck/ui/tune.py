"""The Tune page's settings, and its first look at the curve after a slider has moved."""

import contextlib
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from ashdeck.charts.chart import Chart
from ashdeck.core.errors import AshdeckError
from ashdeck.core.game import Game
from ashdeck.engine.compiling import compile_elsewhere, is_compiling
from ashdeck.engine.runner import Runner
from ashdeck.machine import uncompiled
from ashdeck.sheets.simulator import rulebook_of
from ashdeck.studies.following import thinks
from ashdeck.studies.play.exact_solving import may_be_solved
from ashdeck.studies.tuning.axis import Axis, amount_paths, main_paths
from ashdeck.studies.tuning.curves import Curves, curves, level_games
from ashdeck.studies.tuning.levels import has_levels, other_levels
from ashdeck.studies.tuning.refining import glimpse_size, uncompiled_sizes
from ashdeck.studies.tuning.simulation import simulate
from ashdeck.studies.tuning.sizes import default_curve_games
from ashdeck.studies.tuning.skill_axes import is_searching, is_skill, skill_paths
from ashdeck.studies.tuning.sweep_study import SWEEP
from ashdeck.ui import fields, session
from ashdeck.ui.bot_readying import prepare_axes, prepare_bots
from ashdeck.ui.campaign.players_on_tune import last_drawn
from ashdeck.ui.curve_view import CurveView, whole_range
from ashdeck.ui.measure_chooser import chosen_measure, chosen_metric
from ashdeck.ui.running import refined, running, wait_until_compiled
from ashdeck.ui.text import escape
from ashdeck.workspace.catalog import is_local_file

_GLIMPSE_POINTS = 21
_TRIAL_GAMES, _TRIAL_GAMES_OF_SEARCH = 8, 2
_PAINT_SECONDS, _FIRST_PAINT_SECONDS = 0.09, 0.7
_OPENING_PATHS = {"deckbuilder": "enemyHp"}
"""Its first slider, energy, has so few values that its curve is a bare step."""
_EXACT = "Works out the true curve, with no luck of the sample. For small games."


@dataclass(frozen=True)
class View:
    axis: Axis | None
    """None for a game with no number to tune."""
    games: int
    metric: str | None
    threshold: float | None
    all_bots: bool
    full_grid: bool
    baseline: Game | None
    is_exact: bool
    is_whole: bool

    def curves(
        self,
        game: Game,
        at_most: int | None,
        runner: Runner | None = None,
        *,
        only: Axis | None = None,
        is_waiting: bool = False,
    ) -> Curves:
        """With `only`, just its values are played, and none of those that it skips.

        While `is_waiting` for search at the top of a sheet's levels, the others are played.
        """
        return curves(
            game,
            only or (self.axis and self.axis.path),
            games=self.games,
            metric=self.metric,
            threshold=self.threshold,
            all_bots=self.all_bots,
            up_to_search=not is_waiting,
            method="grid" if self.full_grid else "bisect",
            at_most=at_most,
            baseline=self.baseline,
            runner=runner,
        )


def start_compiling(game: Game) -> None:
    """On a game's first visit, the page plays it uncompiled until `passes` has waited for it."""
    uncompiled.THREAD.is_allowed = game.lineup.is_plain and compile_elsewhere(game)


def find_the_pace(game: Game) -> None:
    """The controls' defaults depend on it, and a slow game would leave the page blank."""
    if is_local_file(game) or (rulebook_of(game) and not game.simulator.ready):
        with st.spinner("Trying a few games…"):
            SWEEP.page_default("games", game)


def controls(game: Game) -> View:
    slow = "This game is slow, so the curve stops at its first boundary."
    path = _path(game)
    games_label = "Games a point" if path else "Games"
    games = fields.games(games_label, default=default_curve_games(game, path or ""), width=150)
    threshold = fields.threshold(chosen_measure(game), blank="None", width=140) if path else None
    with fields.stacked():
        is_whole = bool(path) and whole_range()
        all_bots = bool(path) and has_levels(game) and fields.toggle("All skill levels", "bots")
    return View(
        axis=Axis.of(game, path) if path else None,
        games=games,
        metric=chosen_metric(game),
        threshold=threshold,
        all_bots=all_bots,
        is_whole=is_whole,
        full_grid=not (game.is_slow and threshold is not None and not thinks(game))
        or fields.toggle("Full grid", "grid", help=slow),
        baseline=session.own_baseline(),
        is_exact=bool(path)
        and may_be_solved(game)
        and fields.toggle("Exact", "exact", help=_EXACT),
    )


def _path(game: Game) -> str | None:
    """A game with no number to tune has the bot's, once the viewer has changed how it plays."""
    skills, has_own = skill_paths(game), main_paths(game)
    is_chosen = session.setting("axis") in (*amount_paths(game), *skills)
    if not (has_own or is_chosen or (skills and not game.lineup.is_plain)):
        return None
    default = None if has_own else next(iter(skills), None)
    first = session.opening("axis", _OPENING_PATHS.get(game.source), in_links=None)
    if first and not session.setting("axis"):
        session.put("axis", first)  # so that the sidebar and the live report follow it
    return fields.path("Curve along", "axis", game, default=default, with_skill=True)


def passes(game: Game, view: View, slot: Any) -> Iterator[Curves]:
    """Rough curves, then the full ones. Search beside a quick bot comes after the rest."""
    assert view.axis
    axis, path = view.axis, view.axis.path
    levels = other_levels(game, path, up_to_search=True) if view.all_bots else []
    top = None if is_searching(game) else next(filter(is_searching, levels), None)
    if uncompiled.THREAD.is_allowed:
        yield from _while_compiling(game, view, axis, slot)
    prepare_axes(game, [axis], slot)
    first = partial(view.curves, game, is_waiting=bool(top))
    yield from refined(first, game, axes=[axis], games=view.games, slot=slot)
    if top:
        prepare_bots(top, slot)
        coarse = Axis.of(top, path)
        games, study = level_games(top, game, path, view.games), partial(view.curves, game)
        yield from refined(study, top, axes=[coarse], games=games, slot=slot, label="Searching")


def _while_compiling(game: Game, view: View, axis: Axis, slot: Any) -> Iterator[Curves]:
    told = f"{game.info.title} is being compiled, which is needed only once."
    curve_count = len(game.info.bots) if view.all_bots else 2 if game.changes() else 1
    sizes = [] if is_skill(game, axis.path) else uncompiled_sizes(game, view.games, curve_count)
    shown = 0
    for points, size in sizes:
        # The full run reports a refusal.
        with contextlib.suppress(AshdeckError):
            with running(f"{told} Playing a rough sample", slot) as runner:
                coarse = axis.thinned(game, points=points)
                rough = view.curves(game, size, runner, only=coarse, is_waiting=True)
            yield rough
            shown = size
        if not is_compiling(game):
            break
    uncompiled.THREAD.is_allowed = False
    if shown:
        told += f" Until then the curve is rough: {shown:,} of {view.games:,} games a point."
    slot.progress(shown / view.games, escape(told))
    wait_until_compiled(game)
    slot.empty()


def glimpse(game: Game, view: View, shown: CurveView) -> Chart | None:
    """The curves from about a frame's worth of games, if this game is known to be that quick."""
    if view.axis is None or view.is_exact or not game.simulator.ready or thinks(game):
        return None
    if is_skill(game, view.axis.path):  # its pace is not that of the game as it stands
        return None
    with contextlib.suppress(AshdeckError):  # the full run reports it, under the controls
        coarse = view.axis.thinned(game, points=_GLIMPSE_POINTS)
        if size := glimpse_size(game, axes=[coarse]):
            quick = partial(view.curves, game, size, is_waiting=True)
            rough = quick(only=coarse)
            is_cached = rough.tuned.shown.seeds.count == view.games and coarse != view.axis
            drawn = quick() if is_cached else rough
            return shown.chart(drawn, is_rough=True, players=last_drawn(drawn.tuned.shown))
    return None


def try_own_values(game: Game, view: View, slot: Any) -> None:
    """A sheet that fails as it stands says so at once, and blames no value along the curve."""
    if rulebook_of(game):
        games = _TRIAL_GAMES_OF_SEARCH if is_searching(game) else _TRIAL_GAMES
        with running(slot=slot) as runner:
            simulate(game, games=min(view.games, games), runner=runner)


def let_the_browser_paint() -> None:
    """The browser draws all that has arrived in one go, so what follows at once would delay it."""
    time.sleep(_PAINT_SECONDS)


def let_the_first_answer_show() -> None:
    """Once in a tab, which is slow at first, and would draw the small charts before the curve."""
    if st.context.url and not st.session_state.get("has_answered"):
        st.session_state.has_answered = True
        time.sleep(_FIRST_PAINT_SECONDS)
