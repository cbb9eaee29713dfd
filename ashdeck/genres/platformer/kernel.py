"""The platformer's kernel. An action is one frame: RUN, or JUMP to press the button.

Lengths are in thousandths of a cell, and y points up. Platform 0 is the runway and platform n is
row n of the table. Each is a solid pillar from its left edge up to, but not including, its right.
"""

import numpy as np

from ashdeck.machine.bits import bit
from ashdeck.machine.buffers import Array, BaseValues, array
from ashdeck.machine.driver import LOSS, TIMEOUT, WIN, fill_column
from ashdeck.machine.jit import compiled, inlined
from ashdeck.machine.rng import BaseState, at, begin

RUN, JUMP = 0, 1
MAX_PLATFORMS = 32
MAX_FRAMES = 6000
MAX_SPEED = 500
"""Also the least width of a platform, so that no frame can carry the runner through one."""
NEVER = 1 << 40
_SLOTS = MAX_PLATFORMS + 2
_HISTORY_WORDS = MAX_FRAMES // 64 + 1
buffers_apart = True  # a field of `Kernel`, found by its name as the functions are


class Values(BaseValues):
    launch_speed: int
    apex: int
    """How high a jump really rises: the first height at or above jumpHeight that frames allow."""
    floor: int
    left: Array = array(_SLOTS)
    right: Array = array(_SLOTS)
    top: Array = array(_SLOTS)
    # The rest is for bots, by the platform jumped at. `plan.py` fills all but `shift`.
    shift: Array = array(_SLOTS)
    aim: Array = array(_SLOTS)
    """The frame of an unbroken run on which to press, or NEVER if no jump is needed."""
    window: Array = array(_SLOTS)
    """How many frames in a row a press works on; 0 if none does."""
    latest: Array = array(_SLOTS)
    lands_on: Array = array(_SLOTS)


class State(BaseState):
    frame: int
    x: int
    y: int
    rise: int
    knock: int
    grounded: int
    blocked: int
    column: int
    """The last platform whose left edge is not ahead of the runner."""
    platform: int
    """The platform last stood on."""
    furthest: int
    coyote: int
    buffer: int
    """Coming frames on which the waiting press can still start a jump."""
    presses: int
    jumps: int
    dropped: int
    bumps: int
    closest: int
    cues_raised: int
    cues_shown: int
    cues_waiting: int
    """Bit n is a cue that shows n + 1 frames from now."""
    shake: int
    landings: Array = array(_SLOTS, dtype=np.int32)
    history: Array = array(_HISTORY_WORDS)
    """A bit for each frame with a press, from which the picture redraws the path."""


@compiled
def reset(state: State, values: Values, seed: int) -> None:
    begin(state, seed)
    stand(state, values, 0, 0)
    state.furthest = state.presses = state.dropped = 0
    state.cues_raised = state.cues_shown = state.cues_waiting = state.shake = 0
    state.closest = values.right[at(values.platforms_rows)] - values.left[at(values.platforms_rows)]
    for index in range(_SLOTS):
        state.landings[at(index)] = 0
    for index in range(_HISTORY_WORDS):
        state.history[at(index)] = 0


@inlined
def stand(state: State, values: Values, platform: int, x: int) -> None:
    """Put the runner on a platform, with the clock at zero."""
    state.result = state.frame = state.rise = state.knock = state.blocked = 0
    state.coyote = state.buffer = state.jumps = state.bumps = 0
    state.column = state.platform = platform
    state.x = x
    state.y = values.top[at(platform)]
    state.grounded = 1


@compiled
def step(state: State, values: Values, action: int) -> None:
    if state.result:
        return
    if action == JUMP:
        _sample_press(state, values)
    jumped = _serve_buffer(state, values)
    bumped = _advance_across(state, values)
    landed = _advance_up(state, values)
    _feedback(state, values, jumped | bumped | landed)
    state.frame += 1
    if state.platform == values.platforms_rows:
        state.result = WIN
    elif state.y == values.floor:
        state.result = LOSS
    elif state.frame == values.frame_limit:
        state.result = TIMEOUT


@compiled
def legal(state: State, values: Values, moves: Array) -> int:
    moves[0], moves[1] = RUN, JUMP
    return 2


@inlined
def measure(state: State, values: Values, table: Array, column: int) -> None:
    goal = at(values.platforms_rows)
    missed_by = max(values.left[goal] - state.x, state.x - values.right[goal], 1)
    margin = state.closest if state.result == WIN else -missed_by
    metrics = state.frame, margin, state.furthest, state.presses, state.jumps, state.bumps
    fill_column(table, column, metrics)


@inlined
def _sample_press(state: State, values: Values) -> None:
    if state.buffer:
        state.dropped += 1
    state.presses += 1
    state.buffer = values.buffer_frames + 1
    state.history[at(state.frame >> 6)] |= bit(state.frame & 63)


@inlined
def _serve_buffer(state: State, values: Values) -> bool:
    if not state.buffer:
        return False
    if state.grounded or state.coyote:
        state.buffer = state.grounded = state.coyote = 0
        state.rise = values.launch_speed
        state.jumps += 1
        return True
    state.buffer -= 1
    if not state.buffer:
        state.dropped += 1
    return False


@inlined
def _advance_across(state: State, values: Values) -> bool:
    """Run on, or slide back while knocked. True if the runner has just hit a wall."""
    column = state.column
    if state.knock:
        x = max(0, state.x - state.knock)
        state.knock = state.knock * values.knockback_keep_permille // 1000
        if x < values.left[at(column)]:
            column -= 1
    else:
        x = state.x + values.run_speed
        if x >= values.left[at(column + 1)]:
            column += 1
    if x >= values.right[at(column)] or state.y >= values.top[at(column)]:
        state.x, state.column, state.blocked = x, column, 0
        return False
    if x < state.x or state.blocked:
        state.knock = 0
        return False
    state.blocked = 1
    state.knock = values.knockback
    state.bumps += 1
    return True


@inlined
def _advance_up(state: State, values: Values) -> bool:
    """Stand, rise or fall. True if the runner has just landed."""
    column = state.column
    top = values.top[at(column)]
    is_over = state.x < values.right[at(column)]
    if state.grounded:
        if is_over and state.y == top:
            if column != state.platform:
                _arrive(state)
            return False
        state.grounded = 0
        state.coyote = values.coyote_frames
        state.rise = -values.gravity
    elif state.coyote:
        state.coyote -= 1
    state.y = max(state.y + state.rise, values.floor)
    state.rise -= values.gravity
    if not is_over or state.y > top:
        return False
    state.y, state.grounded = top, 1
    state.rise = state.coyote = 0
    spare = min(state.x - values.left[at(column)], values.right[at(column)] - state.x)
    state.closest = min(state.closest, spare)
    _arrive(state)
    return True


@inlined
def _arrive(state: State) -> None:
    state.platform = state.column
    if state.platform > state.furthest:
        state.furthest = state.platform
        state.landings[at(state.platform)] = state.x


@inlined
def _feedback(state: State, values: Values, happened: bool) -> None:
    """Queue a cue for this frame's jump, landing or bump, and show the one that is due."""
    if happened:
        state.cues_raised += 1
        state.cues_waiting |= 1 << values.feedback_delay
    if state.cues_waiting & 1:
        state.cues_shown += 1
        state.shake = values.shake_frames
    elif state.shake:
        state.shake -= 1
    state.cues_waiting >>= 1


@inlined
def shake_offset(state: State, values: Values) -> int:
    """How far the camera is displaced: to alternate sides, and less each frame."""
    size = values.shake_size * state.shake // max(values.shake_frames, 1)
    return size if state.shake & 1 else -size
