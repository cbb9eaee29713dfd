"""Which numbers may move, when the designer names none: those that pull the goals most."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.round_numbers import exact, power_of_ten
from ashdeck.core.seats import PLAYERS
from ashdeck.studies.patches.dials import Floats
from ashdeck.studies.patches.trials import Depth, Trials
from ashdeck.studies.tuning.axis import Axis, main_paths, slider_range
from ashdeck.studies.tuning.notches import as_value, step_size

_MOST_CHOSEN = 6
"""Of the parameters, and as many again of the cells."""
_MOST_CELLS = 150
_NUDGE, _REACH, _FEWEST_STEPS = Fraction(1, 5), Fraction(1, 2), 2
_NOTICEABLE = 1.0
"""The least effect that counts, in half-widths of a band."""
_ALIKE_WORTH = 0.2


def usual_axis(game: Game, path: str) -> Axis:
    """Half of the value each way, and at least two steps, within its slider."""
    param, here = game.param(path), exact(game.value(path))
    low, high = (exact(param.to_shown(end)) for end in slider_range(game, path))
    step = step_size(param)
    reach = max(abs(here) * _REACH, _FEWEST_STEPS * step) if here else high - low
    if param.is_real:
        step = min(step, power_of_ten(reach / 10))
    first = here - min(reach, here - low) // step * step
    last = here + min(reach, high - here) // step * step
    return Axis(path, *(as_value(param, amount) for amount in (first, last, step)))


def movable_paths(game: Game) -> list[str]:
    """The parameters, then the cells. What is only for show, or cannot move, is left out."""
    paths = [path for path in main_paths(game) if not game.param(path).cosmetic]
    return [path for path in paths if (axis := usual_axis(game, path)).low != axis.high]


def chosen_axes(trials: Trials) -> Iterator[list[Axis]]:
    """The parameters that matter most, and then, if those are not enough, table cells too.

    A 0 stays as it is, and so does a switch: to change one is to change the design.
    """
    game, declared = trials.game, {param.name for param in trials.game.info.params}
    paths = [p for p in movable_paths(game) if game.value(p) and slider_range(game, p) != (0, 1)]
    has_classes = any(goal.class_share for goal in trials.goals.goals)
    first = [p for p in paths if p in declared or (has_classes and p.startswith(f"{PLAYERS}."))]
    chosen: list[str] = []
    for more in first, [path for path in paths if path not in first][:_MOST_CELLS]:
        if effects := _effects(trials, more):
            chosen += _varied(effects)
            yield [usual_axis(game, path) for path in chosen]
    if not chosen:
        raise InputError(
            f"No number of {game.info.title} moves these targets when it is nudged. "
            "Name the numbers that may move, with wide ranges (--axis PATH=LOW:HIGH)."
        )


def _effects(trials: Trials, paths: list[str]) -> dict[str, Floats]:
    """For each path that matters, what raising it does to each goal."""
    game, nudges = trials.game, []
    for path in paths:
        values = usual_axis(game, path).values(game)
        here, steps = values.index(game.value(path)), max(round(len(values) * _NUDGE), 1)
        nudges += [
            {path: values[at]} for at in (max(here - steps, 0), min(here + steps, len(values) - 1))
        ]
    own, *played = trials.play_values([{}, *nudges], Depth.ROUGH)
    effects = {}
    for path, down, up in zip(paths, played[::2], played[1::2], strict=True):
        if own and (down or up):
            effect = (up or own).heights - (down or own).heights
            luck = np.minimum(own.below, own.above)
            if (np.abs(effect) > np.minimum(_NOTICEABLE, 2 * luck)).any():
                effects[path] = effect
    return effects


def _varied(effects: dict[str, Floats]) -> list[str]:
    """The strongest first, but one that pulls as those before it do counts for less."""
    unmatched = dict(effects)
    chosen: list[str] = []

    def worth(path: str) -> float:
        whole, rest = np.linalg.norm(effects[path]), np.linalg.norm(unmatched[path])
        return round(float(rest + _ALIKE_WORTH * whole), 6)

    while unmatched and len(chosen) < _MOST_CHOSEN:
        chosen.append(max(unmatched, key=worth))
        pull = unmatched.pop(chosen[-1])
        if (length := pull @ pull) > 1e-9:
            unmatched = {p: e - pull * (e @ pull) / length for p, e in unmatched.items()}
    return chosen
