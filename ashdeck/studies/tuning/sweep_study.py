"""The sweep as one study: a curve along one axis, or a map over two."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.studies.flags import CONFIDENCE, GAME, MEASURED_THRESHOLD, METRIC, Flag
from ashdeck.studies.study import Study
from ashdeck.studies.tuning.axis import AXIS_FORM, Axis
from ashdeck.studies.tuning.map_result import PhaseMap
from ashdeck.studies.tuning.phase_map import phase_map
from ashdeck.studies.tuning.sizes import default_curve_games
from ashdeck.studies.tuning.sweep import sweep
from ashdeck.studies.tuning.sweep_result import Method, Sweep


def _curve_or_map(
    game: Game,
    *,
    axis: Sequence[Axis | str],
    method: Method | None = None,
    budget: int | None = None,
    **options: Any,
) -> Sweep | PhaseMap:
    if len(axis) == 2:
        return phase_map(game, axis[0], axis[1], budget=budget, **options)
    return sweep(game, axis[0] if axis else None, method=method, **options)


def _review(typed: Mapping[str, Any]) -> Iterator[str]:
    axes, method, budget = len(typed["axis"] or ()), typed["method"], typed["budget"]
    if axes > 2:
        raise InputError(f"--axis is given {axes} times. Give it once or twice.")
    if axes == 2 and method not in (None, "grid"):
        raise InputError(f"--method is {method}, but two axes use a grid. Use --budget instead.")
    if budget is not None and axes < 2:
        remedy = "For fewer games on one axis, use -n or --method bisect."
        yield f"--budget {budget} is ignored: it limits a map of two axes. {remedy}"


SWEEP = Study(
    "sweep",
    "Sweep",
    "Where does the game tip over?",
    _curve_or_map,
    about=GAME,
    flags=(
        Flag("axis", "texts", "Once for a curve, twice for a map.", metavar=AXIS_FORM),
        METRIC,
        MEASURED_THRESHOLD,
        Flag("method", "text", "Default: bisect for slow games.", metavar="grid|bisect"),
        Flag("budget", "whole", "Beyond it, a map samples its cells.", metavar="GAMES"),
    ),
    judging=(CONFIDENCE,),
    review=_review,
    cautions=lambda result: result.notes,
    on_page={"games": default_curve_games},
)
