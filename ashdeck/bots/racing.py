"""Improves on the game's own bot: its move races the others, each played out on the same luck.

The worse half of the challengers drops out in turn (sequential halving; Karnin, Koren and Somekh,
2013). The bot's move stands unless the last one left is clearly better.
"""

import math
from typing import Any

from ashdeck.bots.imagining import (
    POINTS,
    SCORE,
    SCORE_SCALE,
    below,
    branch,
    copy_position,
    is_hopeless,
    play_out,
    redraw_world,
    step_in_time,
)
from ashdeck.bots.mind import Mind
from ashdeck.machine.buffers import Array
from ashdeck.machine.jit import inlined, subroutine
from ashdeck.machine.native import Values

_CLEARLY = 2.0
"""Standard errors by which a challenger must lead."""
_SETTLED = 4.0
"""Standard errors beyond which more playouts would not change the order."""
_FEWEST_WORLDS = 8
_LARGEST_SCORE = 1e100
"""Against the first playout's, so that squares stay finite."""

Moments = tuple[float, float, float, float, float, float]
"""Over all playouts: how many; the sums of points and of scores, of their squares and product."""


@subroutine
def race(state: Array, values: Values, mind: Mind, seat: int, luck: int) -> int:
    """The place of the chosen move in `rivals`, whose first is the bot's own."""
    plan, rivals, budget = mind.plan[0], mind.rivals, mind.seats[seat].playouts
    alive = plan.rivals if plan.is_advising else _draw_field(mind, budget, luck)
    sums, first, unit, spent, failures, world = (0.0, 0.0, 0.0, 0.0, 0.0, 0.0), 0.0, 1.0, 0, 0, 0
    phase_end = _phase_end(alive, spent, budget)
    while (alive > 1 or plan.is_advising) and (spent + alive <= budget or not world):
        own_points, own_score, shared = 0.0, 0.0, branch(luck, world)
        for place in range(alive):
            rival = rivals[place]
            copy_position(state, values, mind)
            redraw_world(values, mind, seat, shared)
            step_in_time(values, mind, rival.move, shared)
            failures += play_out(values, mind, shared, 1, 0)
            points, score = mind.outcomes[0, seat, POINTS], mind.outcomes[0, seat, SCORE]
            if not spent:
                first, unit = (
                    score,
                    SCORE_SCALE if plan.is_advising else max(abs(score), SCORE_SCALE),
                )
            spent += 1
            if is_hopeless(mind, failures, spent):
                return 0
            rival.playouts += 1
            rival.points += points
            rival.draws += points == 0.5
            rival.score += score
            points = 0.0 if plan.is_for_score else points
            score = min(max((score - first) / unit, -_LARGEST_SCORE), _LARGEST_SCORE)
            if not place:
                own_points, own_score = points, score
            _add_difference(rival, points - own_points, score - own_score)
            sums = _with_playout(sums, points, score)
        world += 1
        is_phase_over = spent + alive > phase_end
        if not plan.is_advising and (is_phase_over or world % _FEWEST_WORLDS == 0):
            alive = _unsettled(rivals, alive, sums, max(2 * _FEWEST_WORLDS, budget // 16))
            if alive == 2 and _lead(rivals[1], sums, _score_weight(sums)) > _SETTLED:
                break
            if is_phase_over:
                alive = 1 + alive // 2
                phase_end = _phase_end(alive, spent, budget)
    if alive < 2 or plan.is_advising:
        return 0
    _unsettled(rivals, alive, sums, budget)
    lead = max(_lead(rivals[1], sums, _score_weight(sums)), _lead(rivals[1], sums, 0.0))
    return 1 if rivals[1].gain >= 0 and lead > _CLEARLY else 0


@inlined
def _draw_field(mind: Mind, budget: int, luck: int) -> int:
    """How many race. Of more moves than the budget can try, some are drawn at random."""
    count = mind.plan[0].rivals
    field = min(count, max(budget // 3, min(budget, 2)))
    for place in range(1, field if field < count else 0):
        _swap(mind.rivals, place, place + below(branch(luck, -2 - place), count - place))
    return field


@inlined
def _swap(rivals: Array, first: int, second: int) -> None:
    spare = len(rivals) - 1
    rivals[spare] = rivals[first]
    rivals[first] = rivals[second]
    rivals[second] = rivals[spare]


@inlined
def _phase_end(alive: int, spent: int, budget: int) -> int:
    phases = 1
    while alive > 2:
        alive, phases = 1 + alive // 2, phases + 1
    return spent + (budget - spent) // phases


@inlined
def _add_difference(rival: Any, gain: float, rise: float) -> None:
    rival.gain += gain
    rival.gain_squared += gain * gain
    rival.rise += rise
    rival.rise_squared += rise * rise
    rival.gain_by_rise += gain * rise


@inlined
def _with_playout(sums: Moments, w: float, s: float) -> Moments:
    return sums[0] + 1, sums[1] + w, sums[2] + s, sums[3] + w * w, sums[4] + s * s, sums[5] + w * s


@inlined
def _spreads(sums: Moments) -> tuple[float, float, float]:
    """The variances of points and of scores, and their covariance."""
    count, w, s, ww, ss, ws = sums
    return (ww - w * w / count) / count, (ss - s * s / count) / count, (ws - w * s / count) / count


@subroutine
def _score_weight(sums: Moments) -> float:
    """The points that a unit of score foretells here, since a near miss says more than a loss."""
    of_points, of_scores, of_both = _spreads(sums)
    if of_points <= 0:
        return 1.0
    return max(of_both / of_scores, 0.0) if of_scores > 0 else 0.0


@subroutine
def _lead(rival: Any, sums: Moments, weight: float) -> float:
    """Over the bot's move, in standard errors. A few equal playouts are not taken for certainty."""
    of_points, of_scores, of_both = _spreads(sums)
    total = rival.gain + weight * rival.rise
    squares = rival.gain_squared + weight * (2 * rival.gain_by_rise + weight * rival.rise_squared)
    doubt = 2 * (of_points + weight * (2 * of_both + weight * of_scores))
    spread = max(squares - total * total / rival.playouts, 0.0) + doubt
    return total / math.sqrt(spread) if spread > 0 else 0.0


@subroutine
def _unsettled(rivals: Array, alive: int, sums: Moments, enough_alike: int) -> int:
    """Sort the challengers, best first, and count the rivals that are still worth a playout."""
    weight, left = _score_weight(sums), 1
    for place in range(1, alive):
        rival = rivals[place]
        is_alike = rival.playouts >= enough_alike and rival.gain_squared + rival.rise_squared == 0
        is_out = is_alike or _lead(rival, sums, weight) < -_SETTLED
        rival.merit = -math.inf if is_out else rival.gain + weight * rival.rise
        left += not is_out
        while place > 1 and rivals[place - 1].merit < rivals[place].merit:
            _swap(rivals, place - 1, place)
            place -= 1
    return left
