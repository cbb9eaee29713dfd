"""A measure over two parameters at once."""

from bisect import bisect_left
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.params import Number
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import GAMES, Seeds
from ashdeck.engine.tallies import Counts
from ashdeck.stats.boundary import BAND
from ashdeck.stats.rates import z_value
from ashdeck.studies.flags import CONFIDENCE, THRESHOLD
from ashdeck.studies.following import thinks
from ashdeck.studies.measures.fallback import score_measure
from ashdeck.studies.measures.measure import Measure
from ashdeck.studies.measures.sampling import NotReported
from ashdeck.studies.tuning.allowed import left_out, nothing_allowed
from ashdeck.studies.tuning.axis import Axis, path_alone
from ashdeck.studies.tuning.map_result import PhaseMap, Source
from ashdeck.studies.tuning.points import AnyPoint, doubts, point_of, sample_at, threshold_of
from ashdeck.studies.tuning.simulation import NoGameFinished, failure_notice, stand_in_notes
from ashdeck.studies.tuning.sizes import default_cell_games
from ashdeck.studies.tuning.skill_axes import (
    is_searching,
    is_skill,
    require_effect,
    shared_skill_notice,
)
from ashdeck.studies.tuning.stuck import is_flat, stuck_notes

MAX_CELLS = 250_000
_CELL_STREAM = 7
_FEWEST_COSTLY_CELLS = 100
_POINTS, _SLOW_POINTS, _COSTLY_POINTS = 33, 9, 7


def phase_map(
    game: Game,
    x: Axis | str,
    y: Axis | str,
    *,
    games: int | Seeds | None = None,
    metric: str | None = None,
    threshold: float | None = THRESHOLD.default,
    confidence: float = CONFIDENCE.default,
    budget: int | None = None,
    runner: Runner | None = None,
) -> PhaseMap:
    """Play the same seeds in each cell of a grid over two parameters.

    Where the win rate is stuck at 0% or 100%, the result's `fallback` is the map of the score.

    Args:
        game: The game, as tuned.
        x: An axis, as for `sweep`.
        y: The other axis.
        games: A number of games in each cell (1,000 for a compiled game), or `Seeds`.
        metric: What to measure in place of the win rate, as for `sweep`.
        threshold: The rate at which a boundary lies. For a metric, a level in its own units: by
            default, its level at the game's own values, or a middling one if that is extreme.
        confidence: The level of the intervals.
        budget: The most games in all. A larger grid is played on a seeded sample of its cells.
        runner: How the games are played.

    >>> import ashdeck
    >>> game = ashdeck.load("deckbuilder")
    >>> ashdeck.phase_map(game, "energyMax=1:3", "enemyHp=20:80:20", games=50).cells_played
    12
    """
    z_value(confidence)
    measure = Measure.of(game, metric)
    threshold = threshold_of(measure, threshold)
    x, y = map_axes(game, x, y)
    if x.path == y.path:
        raise InputError(f"Both axes are {x.path}. Choose two different parameters.")
    xs, ys = tuple(x.values(game)), tuple(y.values(game))
    if (size := len(xs) * len(ys)) > MAX_CELLS:
        raise InputError(
            f"The grid has {size:,} cells, and the limit is {MAX_CELLS:,}. "
            "Narrow an axis, or give it a larger step."
        )
    seeds = Seeds.of(games, default_cell_games(game, x.path, y.path))
    budget = _usual_budget(game, seeds.count) if budget is None else GAMES.scale(budget)
    if budget < seeds.count:
        raise InputError(
            f"The budget is {budget:,} games, but one cell takes {seeds.count:,}. "
            "Raise the budget, or play fewer games a cell."
        )
    shuffled = np.argsort(Seeds.sample(size, stream=_CELL_STREAM).array(), kind="stable")
    affordable, own = shuffled[: budget // seeds.count].tolist(), _own_cell(game, x, y)
    if own is not None and own not in affordable:
        affordable[-1] = own
    # Search's cells differ a hundredfold in cost: in order, they would flatter the time left.
    chosen, paths = affordable if is_searching(game) else sorted(affordable), (x.path, y.path)
    settings = ((xs[cell % len(xs)], ys[cell // len(xs)]) for cell in chosen)
    played, refusals = sample_at(game, paths, settings, seeds, measure, runner)
    if not played:
        raise nothing_allowed(refusals)

    total = sum((sample.counts for sample in played.values()), Counts())
    rows: dict[Number, list[AnyPoint]] = {}
    for (at_x, at_y), sample in sorted(played.items(), key=lambda cell: cell[0][::-1]):
        if sample.games:
            rows.setdefault(at_y, []).append(point_of(at_x, sample, confidence))
    if not rows:
        raise NotReported(measure) if total.games else NoGameFinished(total)
    source: Source = "given"
    if threshold is None:
        threshold, source = _usual_level(rows, game.value(x.path), game.value(y.path))
    notices = [failure_notice(total), *(shared_skill_notice(game, path) for path in paths)]
    notices += [*stand_in_notes(game, measure), *doubts([*chain(*rows.values())])]
    grid = PhaseMap(
        game=game,
        x_path=x.path,
        y_path=y.path,
        x_values=xs,
        y_values=ys,
        seeds=seeds,
        measure=measure,
        threshold=threshold,
        confidence=confidence,
        rows={at_y: tuple(points) for at_y, points in rows.items()},
        sampled=len(chosen) < size,
        counts=total,
        notes=(*left_out(paths, refusals), *filter(None, notices)),
        forbidden=frozenset(refusals),
        threshold_source=source,
    )
    if metric or not (score := score_measure(game)):
        return grid
    if not is_flat(total, grid.cells, threshold):
        return replace(grid, notes=grid.notes + stuck_notes(game, total))
    same: dict[str, Any] = {"games": seeds, "confidence": confidence, "budget": budget}
    return replace(grid, fallback=phase_map(game, x, y, metric=score.text, runner=runner, **same))


def _usual_level(rows: dict[Number, list[AnyPoint]], x: Number, y: Number) -> tuple[float, Source]:
    """That of the cell at `x` and `y`. Near the top or the bottom, its line would trace luck."""
    heights = sorted(point.estimate for points in rows.values() for point in points)
    for point in rows.get(y, ()):
        below = bisect_left(heights, point.estimate) / len(heights)
        if point.value == x and BAND[0] <= below <= BAND[1]:
            return point.estimate, "yours"
    upper_half = heights[len(heights) // 2 :]
    return next((height for height in upper_half if height > heights[0]), heights[0]), "middle"


def rough_map(
    game: Game, x: Axis, y: Axis, *, games: int, at_most: int | None, **options: Any
) -> PhaseMap:
    """The cells that a map of `games` games a cell would play, on only `at_most` of the seeds."""
    cells = _usual_budget(game, games) // games
    if at_most is None or not cells:
        return phase_map(game, x, y, games=games, **options)
    return phase_map(game, x, y, games=at_most, budget=cells * at_most, **options)


def map_axes(game: Game, x: Axis | str, y: Axis | str) -> tuple[Axis, Axis]:
    """A path alone stands for its slider's range, in steps that pass through the current value.

    Search and perfect play only the steps nearest to it: so few over the range would show nothing.
    """

    def along(axis: Axis | str) -> Axis:
        if (path := path_alone(game, axis)) is None:
            return Axis.of(game, axis)
        require_effect(game, path)
        if not thinks(game):
            return Axis.through_value(game, path, points=_SLOW_POINTS if game.is_slow else _POINTS)
        if is_skill(game, path):
            return Axis.through_value(game, path, points=_COSTLY_POINTS)
        return Axis.through_value(game, path, points=_POINTS).around_value(game, _COSTLY_POINTS)

    return along(x), along(y)


def _own_cell(game: Game, x: Axis, y: Axis) -> int | None:
    """The index of the cell at the game's current values, if the grid has one."""
    xs, ys = x.values(game), y.values(game)
    at_x, at_y = game.value(x.path), game.value(y.path)
    return ys.index(at_y) * len(xs) + xs.index(at_x) if at_x in xs and at_y in ys else None


def _usual_budget(game: Game, games: int) -> int:
    """A costly grid is coarse already, so more games a cell do not thin it further."""
    return max(default_budget(game), _FEWEST_COSTLY_CELLS * games if thinks(game) else 0)


def default_budget(game: Game) -> int:
    return game.default_games * (20 if game.is_slow else 10_000)
