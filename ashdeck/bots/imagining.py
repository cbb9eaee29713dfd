"""One playout: a copy of the position, with all that the seat cannot see drawn afresh.

Nothing here or in its callers uses more than + - * / and square roots, so every machine agrees.
"""

from typing import Any

import numpy as np

from ashdeck.bots.mind import KINDS, NO_ROW, Mind
from ashdeck.machine import native
from ashdeck.machine.buffers import Array
from ashdeck.machine.driver import DRAW, ERROR, LENIENT, LOSS, PLAYING, WIN
from ashdeck.machine.jit import inlined, subroutine
from ashdeck.machine.native import Values
from ashdeck.machine.rng import GOLDEN_GAMMA, at, mix64

POINTS, SCORE = range(2)
SCORE_SCALE = 2.0**-24
"""Scores are held times this, so that sums of the largest stay finite."""


@inlined
def branch(luck: int, number: int) -> Any:
    """One of many unrelated streams that follow from `luck`."""
    return np.int64(mix64(np.uint64(luck) + np.uint64(number + 1) * np.uint64(GOLDEN_GAMMA)))


@inlined
def below(luck: int, bound: int) -> Any:
    return np.int64(((np.uint64(luck) >> np.uint64(32)) * np.uint64(bound)) >> np.uint64(32))


@inlined
def copy_position(state: Array, values: Values, mind: Mind) -> None:
    world = mind.world
    for word in range(mind.probes.extent(state.ctypes, values.numbers.ctypes)):
        world[at(word)] = state[at(word)]


@inlined
def redraw_world(values: Values, mind: Mind, seat: int, luck: int) -> None:
    native.resample(mind.world, values, seat, luck)
    for word in range(mind.plan[0].kept_memory):
        mind.world_memory[word] = mind.memory[word]
    mind.world_memory[0] = branch(luck, 0)
    for kind in range(len(mind.counts) if mind.plan[0].kind_mask else 0):
        mind.counts[kind] = 0


@inlined
def step_in_time(values: Values, mind: Mind, move: int, luck: int) -> None:
    """Rival moves draw different amounts of luck, and would soon have none in common.

    So each action draws by the number of beats (such as rounds) before it, and of its own kind
    since the last of those. Round 5 then has the same dice, whatever was done in round 4.
    """
    plan, counts = mind.plan[0], mind.counts
    if plan.kind_mask:
        kind = move & plan.kind_mask & (KINDS - 1)
        if kind == plan.beat:
            for other in range(min(plan.kind_mask + 1, KINDS)):
                counts[other] = 0
            counts[KINDS] += 1
        counts[at(kind)] += 1
        place = (counts[KINDS] << 36) + (counts[at(kind)] << 6) + kind
        mind.probes.redraw(mind.world.ctypes, values.numbers.ctypes, branch(luck, place))
    native.step(mind.world, values, move)


@subroutine
def play_out(values: Values, mind: Mind, luck: int, steps: int, outcome: int) -> bool:
    """Finish the imagined game, and fill that row of `outcomes`. True if it failed."""
    plan, world = mind.plan[0], mind.world
    style = plan.playout_style | LENIENT
    while native.result(world, values) == PLAYING and steps < plan.step_limit:
        move = native.choose_as(world, values, style, mind.world_memory)
        step_in_time(values, mind, move, luck)
        steps += 1
    plan.playouts += 1
    result = native.result(world, values)
    native.measure(world, values, mind.measured, 0)
    for seat in range(len(mind.seats)):
        points, row = _points(mind, result, seat), mind.seats[seat].score_row
        if row == NO_ROW:  # a win is better soon, and a loss late
            score = (1 - 2 * points) * steps
        else:
            bits = mind.measured[row, 0]
            score = np.int64(bits).view(np.float64) if plan.is_score_real else np.float64(bits)
        mind.outcomes[outcome, seat, POINTS] = points
        mind.outcomes[outcome, seat, SCORE] = score * SCORE_SCALE
    return result == ERROR


@inlined
def _points(mind: Mind, result: int, seat: int) -> float:
    """A draw is half a win. So is running out of time, where there is another seat."""
    if len(mind.seats) == 1:
        return 1.0 if result == WIN else 0.5 if result == DRAW else 0.0
    if result in (WIN, LOSS):
        return float(mind.measured[mind.plan[0].winners_row, 0] >> seat & 1)
    return 0.0 if result == ERROR else 0.5


@inlined
def is_hopeless(mind: Mind, failures: int, playouts: int) -> bool:
    """True once thinking is of no use: it was halted, or the rules mostly fail from here."""
    return mind.halt[0] != 0 or (failures >= 16 and 2 * failures > playouts)
