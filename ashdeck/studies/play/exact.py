"""Exact answers: a small sheet's chances, for best play or for any bot that does not search."""

from collections.abc import Iterator, Mapping
from typing import Any, overload

from ashdeck.core.game import Game
from ashdeck.engine.runner import Runner
from ashdeck.sheets.solving.solver import FULL
from ashdeck.studies.flags import GAME, MEASURED_THRESHOLD, METRIC, THRESHOLD, Flag
from ashdeck.studies.play.exact_curve import ExactCurve, exact_curve
from ashdeck.studies.play.exact_result import Exact
from ashdeck.studies.play.exact_solving import at_its_best, solvable_book, solved
from ashdeck.studies.study import Study
from ashdeck.studies.tuning.axis import AXIS_FORM, Axis


@overload
def exact(game: Game, *, runner: Runner | None = None) -> Exact: ...
@overload
def exact(
    game: Game,
    axis: Axis | str,
    *,
    metric: str | None = None,
    threshold: float = ...,
    runner: Runner | None = None,
) -> ExactCurve: ...
def exact(
    game: Game,
    axis: Axis | str | None = None,
    *,
    metric: str | None = None,
    threshold: float = THRESHOLD.default,
    runner: Runner | None = None,
) -> Exact | ExactCurve:
    """Work out a small rule sheet's chances and means, without sampling a game.

    The result has `rate`, `draws`, `means` and `states`. They are for best play, unless the game's
    bot was chosen by name. A game that is too large, or has hidden hands, raises `InputError`.

    Args:
        game: A sheet of one or two seats, as tuned.
        axis: Such as "goal=10:30", or a path alone for its slider. The result then has `points`.
        metric: With an axis, a mean or a share of endings to follow, as for `sweep`.
        threshold: With an axis, the rate or the metric's level at which a boundary lies.
        runner: For progress and cancelling. The work is done in this process.

    >>> import ashdeck
    >>> round(ashdeck.exact(ashdeck.load("shut-the-box")).rate, 7)
    0.0714316
    """
    game, runner = at_its_best(game), runner or Runner()
    solvable_book(game)
    if axis is None:
        return solved(game, FULL, runner)
    return exact_curve(game, axis, metric=metric, threshold=threshold, budget=FULL, runner=runner)


def _review(typed: Mapping[str, Any]) -> Iterator[str]:
    if typed["axis"] is None and typed["threshold"] is not None:
        yield "--threshold is ignored: it places the boundary of a curve. Give an --axis."
    if typed["axis"] is None and typed["metric"]:
        yield "--metric is ignored: it chooses what a curve follows. Give an --axis."


EXACT = Study(
    "exact",
    "Exact answers",
    "What are the true chances?",
    exact,
    samples=False,
    about=GAME,
    flags=(
        Flag("axis", "text", "Solve each value along it.", metavar=AXIS_FORM),
        METRIC,
        MEASURED_THRESHOLD,
    ),
    review=_review,
)
