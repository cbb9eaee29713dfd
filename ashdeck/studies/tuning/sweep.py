"""A measure along one parameter, and the boundaries at which the game tips over."""

from dataclasses import replace
from functools import partial

from ashdeck.core.errors import unknown_name
from ashdeck.core.game import Game
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tallies import Counts
from ashdeck.stats.rates import z_value
from ashdeck.studies.flags import CONFIDENCE, THRESHOLD
from ashdeck.studies.following import thinks
from ashdeck.studies.measures.fallback import score_measure
from ashdeck.studies.measures.measure import Measure
from ashdeck.studies.measures.sampling import NotReported
from ashdeck.studies.tuning.allowed import left_out, nothing_allowed
from ashdeck.studies.tuning.axis import Axis, path_alone
from ashdeck.studies.tuning.curve_search import CurveSearch
from ashdeck.studies.tuning.points import boundaries_of, doubts, threshold_of
from ashdeck.studies.tuning.simulation import NoGameFinished, failure_notice, stand_in_notes
from ashdeck.studies.tuning.sizes import usual_games
from ashdeck.studies.tuning.skill_axes import is_searching, shared_skill_notice
from ashdeck.studies.tuning.stuck import is_flat, stuck_notes
from ashdeck.studies.tuning.sweep_result import Method, Sweep


def sweep(
    game: Game,
    axis: Axis | str | None = None,
    *,
    games: int | Seeds | None = None,
    metric: str | None = None,
    threshold: float | None = THRESHOLD.default,
    confidence: float = CONFIDENCE.default,
    method: Method | None = None,
    runner: Runner | None = None,
) -> Sweep:
    """Play the same seeds at each value of an axis, and find where the game tips over.

    A long slider is played in coarse steps, then at the current value and around each crossing.
    "bisect" stops at the first crossing, and can miss a dip. Where the win rate is stuck at 0% or
    100%, the result's `fallback` is the curve of the score.

    Args:
        game: The game, as tuned.
        axis: Such as "energyMax=0:5", or a path alone for its slider. By default, the main one.
            "bot.playouts" and "bot.mistakes" vary the bot's skill.
        games: A number of games at each value, or `Seeds`.
        metric: What to measure in place of the win rate: "turns", "turns:p90" or "ending:timeout".
            The points of a metric have a `mean`, and `score` has its lowest and highest.
        threshold: The rate at which a boundary lies. For a metric, a level in its own units,
            without which it has no boundary.
        confidence: The level of the intervals.
        method: "grid" or "bisect", which is the default for a slow game if `games` is not given.
        runner: How the games are played.

    >>> import ashdeck
    >>> curve = ashdeck.sweep(ashdeck.load("deckbuilder"), "energyMax=0:5", games=200)
    >>> curve.boundaries[0].value
    2
    """
    play = partial(
        play_curve, game, Axis.of(game, axis), whole_slider=path_alone(game, axis) is not None,
        games=games, confidence=confidence, runner=runner,
    )  # fmt: skip
    curve = play(measure=Measure.of(game, metric), threshold=threshold, method=method)
    if metric or not (score := score_measure(game)):
        return curve
    if is_flat(curve.counts, curve.points, curve.threshold):
        return replace(curve, fallback=play(measure=score, threshold=None, method=curve.method))
    return replace(curve, notes=curve.notes + stuck_notes(game, curve.counts))


def play_curve(
    game: Game,
    axis: Axis,
    *,
    whole_slider: bool,
    with_own_value: bool = True,
    games: int | Seeds | None,
    measure: Measure,
    threshold: float | None,
    confidence: float = CONFIDENCE.default,
    method: Method | None,
    runner: Runner | None,
) -> Sweep:
    """`sweep`, for callers that lay several curves along one axis.

    Without `with_own_value`, a quick bot plays the same games wherever the axis's slider stands.
    """
    z_value(confidence)
    threshold = threshold_of(measure, threshold)
    is_coarse = axis.is_by_doublings(game) or (whole_slider and thinks(game))
    may_stop = game.is_slow and games is None and not is_coarse and threshold is not None
    method = method or ("bisect" if may_stop else "grid")
    if method not in ("grid", "bisect"):
        raise unknown_name("method", method, ("grid", "bisect"))
    seeds, values = Seeds.of(games, usual_games(game, axis.path)), axis.values(game)
    if whole_slider:  # its step may miss its top
        param = game.param(axis.path)
        values = sorted({*values, param.to_shown(param.to_stored(axis.high))})
    search = CurveSearch(game, axis.path, seeds, measure, threshold, confidence, runner)
    if method == "grid":
        search.play(values)
    else:
        search.scan(values)
    band = method == "grid" and measure.is_share and not thinks(game)
    # A rough curve's crossings are not the last one's, and costly ones are not worth playing twice.
    if whole_slider and (with_own_value or not thinks(game)):
        search.close_gaps(band=band)
    # Last, so that it moves no boundary unless it shows a dip that the steps missed.
    here = game.value(axis.path)
    if whole_slider and values[0] <= here <= max(search.played, default=here):
        if with_own_value:
            search.play([here])
            search.close_gaps(band=band)
        elif is_searching(game):  # its points are so far apart that "you" would be off the line
            search.play([here])
    if not search.played:
        raise nothing_allowed(search.refusals)

    in_order = [search.played[value] for value in sorted(search.played)]
    total = sum((sample.counts for sample in in_order), Counts())
    if not search.points:
        raise NotReported(measure) if total.games else NoGameFinished(total)
    points = tuple(search.points[value] for value in sorted(search.points))
    forbidden = frozenset(value for (value,) in search.refusals)
    grid = tuple(sorted({*values, *search.played} - forbidden))
    notes = left_out((axis.path,), search.refusals)
    if method == "bisect":
        risk = "It stops at the first crossing and can miss a dip; the full grid checks it."
        if threshold is None:
            risk = "With no threshold to cross it only scans; the full grid plays every value."
        notes.append(
            f"Scan-and-bisect played {len(in_order)} of {len(grid)} values: "
            f"{len(in_order) * seeds.count:,} games in place of {len(grid) * seeds.count:,}. "
            f"{risk}"
        )
    has_draws = game.info.seats > 1 and measure.is_win_rate
    notices = (
        failure_notice(total),
        *stand_in_notes(game, measure),
        *doubts(points),
        shared_skill_notice(game, axis.path),
    )
    return Sweep(
        game=game,
        path=axis.path,
        seeds=seeds,
        measure=measure,
        threshold=threshold,
        confidence=confidence,
        method=method,
        grid=grid,
        points=points,
        boundaries=boundaries_of(
            points,
            threshold=threshold,
            confidence=confidence,
            param=search.param,
            forbidden=forbidden,
        ),
        counts=total,
        notes=(*notes, *filter(None, notices)),
        forbidden=forbidden,
        whole_slider=whole_slider,
        draws=tuple(at.counts.draws / at.games for at in in_order if at.games and has_draws),
    )
