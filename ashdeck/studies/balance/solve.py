"""The value of a parameter that brings the win rate, or another measure, to a target."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from ashdeck.core.errors import InputError, shown
from ashdeck.core.game import Game
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds, fresh_seeds
from ashdeck.sheets.language.rulebook import TURN_LIMIT
from ashdeck.stats.rates import z_value
from ashdeck.studies.balance.solution import Solution
from ashdeck.studies.balance.target_search import TargetSearch
from ashdeck.studies.flags import CONFIDENCE, GAME, METRIC, Flag
from ashdeck.studies.following import thinks
from ashdeck.studies.measures.fallback import is_stuck, score_measure
from ashdeck.studies.measures.measure import Measure
from ashdeck.studies.study import Study
from ashdeck.studies.tuning.allowed import left_out
from ashdeck.studies.tuning.axis import AXIS_FORM, Axis, path_alone
from ashdeck.studies.tuning.sizes import default_curve_games, usual_games
from ashdeck.studies.tuning.skill_axes import is_searching
from ashdeck.studies.tuning.sweep import play_curve

_SCANNED_VALUES = 129
_SCANNED_VALUES_WHEN_SLOW = 5
_SCORED_VALUES = 17
_USUAL_TOLERANCE = 0.02
_CLOSER_LOOKS = 3
"""How often a gap between two decimals is searched again, in steps a hundred times finer."""


def solve(
    game: Game,
    axis: Axis | str | None = None,
    *,
    target: float,
    metric: str | None = None,
    tolerance: float | None = None,
    games: int | Seeds | None = None,
    confidence: float = CONFIDENCE.default,
    runner: Runner | None = None,
) -> Solution:
    """Find the value whose win rate, or other measure, is nearest to a target.

    If the win rate is stuck at 0% or 100% throughout, `fallback` is the curve of the score.

    Args:
        game: The game, as tuned.
        axis: The values to search, as for `sweep`.
        target: A rate from 0 to 1, or for a metric a level in its own units.
        metric: What to aim in place of the win rate: "turns", "turns:p90" or "ending:timeout".
        tolerance: By default 0.02, less near 0 and 1. For a metric, 2% of the target.
        games: A number of games at each likely value, or `Seeds`. The check takes fresh seeds.
        confidence: The level of the intervals.
        runner: How the games are played.

    >>> import ashdeck
    >>> boss = ashdeck.load("deckbuilder", preset="boss")
    >>> ashdeck.solve(boss, "enemyHp=80:120", target=0.75, games=500).value
    100
    """
    measure, whole_slider = Measure.of(game, metric), path_alone(game, axis) is not None
    z_value(confidence)
    tolerance = _checked_tolerance(target, tolerance, measure)
    axis = Axis.of(game, axis, points=None)
    seeds = Seeds.of(games, usual_games(game, axis.path))

    def along(axis: Axis) -> Solution:
        search = TargetSearch(game, axis, measure, target, confidence, runner or Runner())
        return _solved(search, seeds, tolerance)

    found = along(axis)
    for _ in range(_CLOSER_LOOKS if game.param(axis.path).is_real and axis.step is None else 0):
        if not found.jump or math.isclose(*(at.value for at in found.jump), rel_tol=1e-7):
            break
        closer = along(Axis(axis.path, *(at.value for at in found.jump)))
        searched = {at.value: at for at in (*found.searched, *closer.searched)}
        found = replace(
            closer,
            searched=tuple(at for _, at in sorted(searched.items())),
            counts=found.counts + closer.counts,
            left_out=found.left_out or closer.left_out,
        )
    found = replace(found, has_own_step=axis.step is not None)
    if metric or not (score := score_measure(game)) or not _has_no_slope(found):
        return found
    points = _SCANNED_VALUES_WHEN_SLOW if game.is_slow or thinks(game) else _SCORED_VALUES
    curve = play_curve(
        game, axis.thinned(game, points=points), whole_slider=whole_slider or axis.step is None,
        games=seeds.head(default_curve_games(game, axis.path)), measure=score, threshold=None,
        confidence=confidence, method="grid", runner=runner,
    )  # fmt: skip
    return replace(found, fallback=curve)


def _has_no_slope(found: Solution) -> bool:
    """The target is out of reach, and no value clearly moves a win rate that is stuck."""
    is_flat = max(at.low for at in found.searched) <= min(at.high for at in found.searched)
    return is_stuck(found.counts) and is_flat and not found.fits and not found.may_fit


def _solved(search: TargetSearch, seeds: Seeds, tolerance: float) -> Solution:
    slow = search.game.is_slow or is_searching(search.game)
    points, last = _SCANNED_VALUES_WHEN_SLOW if slow else _SCANNED_VALUES, len(search.stored) - 1
    spread = {round(last * index / (points - 1)) for index in range(points)}
    search.games_to_come = 3 * seeds.count  # the confirmation, which a time estimate must include
    found = search.narrow(spread, seeds if slow else seeds.head(max(seeds.count // 10, 200)))
    finalists = search.narrow(search.likely(found), seeds)
    best = search.ranked(finalists)[0]
    search.games_to_come = 0
    unseen = fresh_seeds(seeds)
    fresh = search.play([best - 1, best, best + 1], unseen)
    if not fresh:
        raise search.failure()
    best = search.ranked(fresh)[0]  # a close neighbour may turn out nearer
    fresh = search.play([best - 1, best, best + 1], unseen)
    searched = [at for _, at in sorted((found | finalists).items())]
    return Solution(
        game=search.game,
        path=search.path,
        measure=search.measure,
        target=search.target,
        tolerance=tolerance,
        nearest=fresh.pop(best),
        neighbours=tuple(fresh.values()),
        searched=tuple(at for at in searched if (at.value,) not in search.refusals),
        counts=search.total,
        left_out=tuple(left_out((search.path,), search.refusals)),
    )


def default_tolerance(target: float, measure: Measure) -> float:
    if not measure.is_share:
        return _USUAL_TOLERANCE * abs(target)
    # Two points is close to 50%, but it is half as much again as 4%.
    return round(min(_USUAL_TOLERANCE, target / 5, (1 - target) / 5), 6)


def _checked_tolerance(target: float, tolerance: float | None, measure: Measure) -> float:
    if not math.isfinite(target) or (measure.is_share and not 0 <= target <= 1):
        remedy = "a rate from 0 to 1, such as 0.6" if measure.is_share else "a number"
        raise InputError(f"target is {shown(target)}. Give {remedy}.")
    if tolerance is None:
        return default_tolerance(target, measure)
    if not 0 <= tolerance < math.inf:
        raise InputError(f"tolerance is {shown(tolerance)}. Give 0 or more, such as 0.02.")
    return tolerance


def _review(typed: Mapping[str, Any]) -> Iterator[str]:
    if (seeds := typed["seeds"]) is not None:
        yield f"--seeds {seeds} is used for the search only. The answer is checked on fresh seeds."


def _finest_axis(game: Game) -> str | None:
    """Of the game's main sliders, the one whose single step is likely to be the smallest change."""

    def steps_from_zero(path: str) -> float:
        return math.inf if game.param(path).is_real else abs(game.origin.params.get(path, 0))

    # A rule sheet's turn limit is only a guard against games that never end.
    axes = [path for path in game.info.axes if path not in (TURN_LIMIT, *game.info.seat_params)]
    return max(axes, key=steps_from_zero, default=None)


def _games_on_page(game: Game) -> int:
    return default_curve_games(game) if is_searching(game) else game.default_games


_WITHIN = "Default: 0.02, less near 0% and 100%; 2% of a metric's target."
SOLVE = Study(
    "solve",
    "Solve: hit a target",
    "Which value hits this target?",
    solve,
    about=GAME,
    flags=(
        Flag("target", "measure", "The rate to reach, or a level of --metric.", required=True),
        Flag("axis", "text", "Default: the main slider.", metavar=AXIS_FORM),
        Flag("tolerance", "measure", _WITHIN),
        METRIC,
    ),
    review=_review,
    on_page={"target": 0.55, "axis": _finest_axis, "games": _games_on_page},
)
