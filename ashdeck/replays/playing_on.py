"""Plays one move out many times, on luck that any other move can be given too."""

import math
from typing import NamedTuple

from ashdeck.bots.imagining import (
    POINTS,
    SCORE,
    SCORE_SCALE,
    branch,
    copy_position,
    is_hopeless,
    play_out,
    redraw_world,
    step_in_time,
)
from ashdeck.bots.mind import Mind
from ashdeck.machine import native
from ashdeck.machine.buffers import Array
from ashdeck.machine.driver import LENIENT, PLAYING
from ashdeck.machine.jit import compiled_bare
from ashdeck.machine.native import Values


class Trial(NamedTuple):
    seat: int
    move: int
    luck: int
    styles: Array
    """By seat, the bot that plays on."""
    keeps_hands: bool
    """True to leave what the seat cannot see as it really is, and draw only the luck to come."""


@compiled_bare
def play_on(state: Array, values: Values, mind: Mind, trial: Trial, ends: Array) -> None:
    """Fill each row of `ends` with the seat's points and score, or NaN if the rules failed."""
    seat, move, luck, styles, keeps_hands = trial
    failures, limit = 0, mind.plan[0].step_limit
    for world in range(len(ends)):
        ends[world, POINTS] = ends[world, SCORE] = math.nan
        if is_hopeless(mind, failures, world):
            continue
        shared = branch(luck, world)
        copy_position(state, values, mind)
        redraw_world(values, mind, seat, shared)
        if keeps_hands:
            copy_position(state, values, mind)
            mind.probes.redraw(mind.world.ctypes, values.numbers.ctypes, shared)
        step_in_time(values, mind, move, shared)
        steps = 1
        while len(styles) > 1 and native.result(mind.world, values) == PLAYING and steps < limit:
            style = styles[native.seat(mind.world, values)] | LENIENT
            reply = native.choose_as(mind.world, values, style, mind.world_memory)
            step_in_time(values, mind, reply, shared)
            steps += 1
        if play_out(values, mind, shared, steps, 0):
            failures += 1
        else:
            ends[world, POINTS] = mind.outcomes[0, seat, POINTS]
            ends[world, SCORE] = mind.outcomes[0, seat, SCORE] / SCORE_SCALE
