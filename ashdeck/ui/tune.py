"""The Tune page's settings, and its first look at the curve after a slider has moved."""

import contextlib
import time
from dataclasses import dataclass

import streamlit as st

from ashdeck.charts.chart import Chart
from ashdeck.charts.curves import curve_chart
from ashdeck.core.errors import AshdeckError
from ashdeck.core.game import Game
from ashdeck.engine.runner import Runner
from ashdeck.sheets.simulator import rulebook_of
from ashdeck.studies.flags import THRESHOLD
from ashdeck.studies.tuning.axis import Axis, amount_paths, main_paths
from ashdeck.studies.tuning.curves import Curves, curves
from ashdeck.studies.tuning.refining import glimpse_size
from ashdeck.studies.tuning.simulation import simulate
from ashdeck.studies.tuning.sweep_study import SWEEP
from ashdeck.ui import fields, session
from ashdeck.workspace.catalog import is_local_file

_GLIMPSE_POINTS = 21
_TRIAL_GAMES = 8
_PAINT_SECONDS = 0.09


@dataclass(frozen=True)
class View:
    axis: Axis | None
    """None for a game with no number to tune."""
    games: int
    threshold: float
    all_bots: bool
    full_grid: bool
    baseline: Game | None

    def curves(
        self,
        game: Game,
        at_most: int | None,
        runner: Runner | None = None,
        *,
        only: Axis | None = None,
    ) -> Curves:
        """With `only`, just its values are played, and none of those that it skips."""
        return curves(
            game,
            only or (self.axis and self.axis.path),
            games=self.games,
            threshold=self.threshold,
            all_bots=self.all_bots,
            method="grid" if self.full_grid else "bisect",
            at_most=at_most,
            baseline=self.baseline,
            runner=runner,
        )


def find_the_pace(game: Game) -> None:
    """The controls' defaults depend on it, and a slow game would leave the page blank."""
    if is_local_file(game) or (rulebook_of(game) and not game.simulator.ready):
        with st.spinner("Trying a few games…"):
            SWEEP.page_default("games", game)


def controls(game: Game) -> View:
    slow = "This game is slow, so the curve stops at its first boundary."
    has_curve = main_paths(game) or session.setting("axis") in amount_paths(game)
    path = fields.path("Curve along", "axis", game) if has_curve else None
    has_boundary = bool(path) and not game.info.has_only_score
    games_label = "Games a point" if path else "Games"
    return View(
        axis=Axis.over_slider(game, path) if path else None,
        games=fields.games(games_label, default=SWEEP.page_default("games", game), width=150),
        threshold=fields.threshold(width=140) if has_boundary else THRESHOLD.default,
        all_bots=bool(path) and len(game.bots) > 1 and fields.toggle("All skill levels", "bots"),
        full_grid=not (game.is_slow and has_boundary)
        or fields.toggle("Full grid", "grid", help=slow),
        baseline=session.own_baseline(),
    )


def glimpse(game: Game, view: View) -> Chart | None:
    """The curves from about a frame's worth of games, if this game is known to be that quick."""
    if view.axis is None or not game.simulator.ready:
        return None
    with contextlib.suppress(AshdeckError):  # the full run reports it, under the controls
        coarse = view.axis.thinned(game, points=_GLIMPSE_POINTS)
        if size := glimpse_size(game, axes=[coarse]):
            rough = view.curves(game, size, only=coarse)
            is_cached = rough.tuned.seeds.count == view.games and coarse != view.axis
            return curve_chart(view.curves(game, size) if is_cached else rough)
    return None


def try_own_values(game: Game, view: View) -> None:
    """A sheet that fails as it stands says so at once, and blames no value along the curve."""
    if rulebook_of(game):
        simulate(game, games=min(view.games, _TRIAL_GAMES))


def let_the_browser_paint() -> None:
    """The browser draws all that has arrived in one go, so what follows at once would delay it."""
    time.sleep(_PAINT_SECONDS)
