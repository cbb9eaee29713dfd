"""What a live report asks of a game, and the dashboard's answer, as its page draws it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.lineup import PERFECT
from ashdeck.engine.ranks import EXACT_VALUES
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.exports.live.sliders import checked_paths, usual_paths
from ashdeck.exports.wasm.sending import can_be_sent
from ashdeck.studies.following import thinks
from ashdeck.studies.measures.measure import Measure
from ashdeck.studies.tuning.points import doubts, threshold_of
from ashdeck.studies.tuning.simulation import failure_notice, simulate
from ashdeck.studies.tuning.sizes import default_curve_games
from ashdeck.studies.tuning.skill_axes import is_skill
from ashdeck.studies.tuning.sweep import sweep
from ashdeck.studies.tuning.sweep_result import Method

FEWEST_GAMES, MOST_GAMES = 2, 100_000


def why_not_sent(game: Game) -> str | None:
    if not can_be_sent(game):
        return (
            f"{game.info.title} is a plug-in, whose code a browser cannot run, so it cannot be "
            "sent as a live report. Send the ordinary report, or write the game as a rule sheet."
        )
    if PERFECT in game.lineup.ready_made:
        return (
            f"The bot {PERFECT} must solve each tuning first, so it cannot be sent in a live "
            "report. Choose search, or one of the game's own bots."
        )
    return None


@dataclass(frozen=True)
class Question:
    game: Game
    paths: tuple[str, ...]
    """The sliders. The curve opens along the first."""
    seeds: Seeds
    metric: str | None
    """None for the usual measure, from which a stuck win rate falls back on the score."""
    threshold: float | None
    method: Method

    @classmethod
    def of(
        cls,
        game: Game,
        sliders: Sequence[str] | None = None,
        *,
        games: int | Seeds | None = None,
        metric: str | None = None,
        threshold: float | None = None,
        full_grid: bool = False,
    ) -> "Question":
        """With Tune's defaults."""
        if reason := why_not_sent(game):
            raise InputError(reason)
        paths = checked_paths(game, usual_paths(game) if sliders is None else sliders)
        # A seat's own value would follow the first seat's slider until the reader had moved it.
        game = game.with_values({path: game.value(path) for path in paths if is_skill(game, path)})
        seeds, measure = (
            Seeds.of(games, default_curve_games(game, paths[0])),
            Measure.of(game, metric),
        )
        most = EXACT_VALUES if measure.kind == "percentile" else MOST_GAMES
        if not FEWEST_GAMES <= seeds.count <= most:
            raise InputError(
                f"Games a point is {seeds.count:,}. For a live report of the {measure.name}, "
                f"use {FEWEST_GAMES} to {most:,}."
            )
        threshold = threshold_of(measure, threshold)
        may_stop = game.is_slow and threshold is not None and not thinks(game) and not full_grid
        return cls(game, paths, seeds, metric, threshold, "bisect" if may_stop else "grid")

    @property
    def measure(self) -> Measure:
        return Measure.of(self.game, self.metric)

    def answer(self, runner: Runner | None = None) -> dict[str, Any]:
        """`answer.js` gives the same for any setting. Values along the axis are as stored."""
        game, seeds, path = self.game, self.seeds, self.paths[0]
        # First, so that a sheet which fails as it stands blames no value along the curve.
        sample = simulate(game, games=seeds, metric=self.metric, runner=runner)
        result = sweep(
            game, path, games=seeds, metric=self.metric, threshold=self.threshold,
            method=self.method, runner=runner,
        )  # fmt: skip
        curve, param = result.shown, game.param(path)
        if result.fallback:
            sample = simulate(game, games=seeds, metric=curve.measure.text, runner=runner)
        left_out = curve.notes[0] if curve.forbidden else None
        failed = failure_notice(replace(curve.counts, failures=()))

        def stored(value: Any) -> Any:
            return None if value is None else param.to_stored(value)

        return {
            "sentence": str(result),
            "figures": [vars(figure) for figure in (sample.figure, *result.findings().figures)],
            "seats": sample.other_seats.strip() if curve.measure.is_win_rate else "",
            "notes": [*filter(None, (left_out, failed, *doubts(curve.points)))],
            "isByScore": bool(result.fallback),
            "games": seeds.count,
            "height": sample.height,
            "ends": [stored(curve.grid[0]), stored(curve.grid[-1])],
            "points": [
                {"value": stored(point.value), "estimate": point.estimate}
                | {"low": _bounded(point.low), "high": _bounded(point.high)}
                for point in curve.points
            ],
            "draws": list(curve.draws),
            "boundaries": [
                {name: stored(getattr(found, name)) for name in ("value", "low", "high")}
                | {"certain": found.certain, "before": stored(curve.played_before(found))}
                for found in curve.boundaries
            ],
        }


def _bounded(end: float) -> float | None:
    return end if math.isfinite(end) else None
