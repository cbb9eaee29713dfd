"""The platformer's bots. All but `random` aim at the best frame, and differ in how they miss it."""

from ashdeck.genres.platformer.kernel import JUMP, NEVER, RUN, State, Values
from ashdeck.machine.driver import Bot
from ashdeck.machine.jit import compiled, inlined
from ashdeck.machine.rng import BaseMemory, at, bot_roll

RANDOM, CASUAL, SKILLED, EXPERT, PERFECT = range(5)
RANDOM_PRESS_ODDS = 20


class Memory(BaseMemory):
    target: int
    press_x: int
    pressed_for: int
    jumps: int
    bumps: int


@inlined
def reset_memory(memory: Memory, values: Values, seed: int) -> None:
    memory.rng = seed
    memory.target = memory.press_x = memory.pressed_for = memory.jumps = memory.bumps = 0


@compiled
def choose(state: State, values: Values, bot: Bot, memory: Memory) -> int:
    style = bot.style
    if style == RANDOM:
        return JUMP if bot_roll(memory, RANDOM_PRESS_ODDS) == 0 else RUN
    if state.knock:
        return RUN
    is_standing = state.grounded != 0 and state.buffer == 0
    if is_standing and _is_off_plan(state, memory):
        memory.bumps = state.bumps
        _aim_at(memory, values, style, state.platform + 1)
    if state.x < memory.press_x and not (is_standing and state.blocked):
        return RUN
    target = min(memory.target, values.platforms_rows)
    memory.pressed_for, memory.jumps = target, state.jumps
    _aim_at(memory, values, style, values.lands_on[at(target)] + 1)
    return JUMP


@inlined
def _is_off_plan(state: State, memory: Memory) -> bool:
    """A bot tries again after a bump or a stray landing, but never notices an ignored press."""
    if state.bumps != memory.bumps:
        return True
    ahead = state.platform + 1
    was_ignored = memory.pressed_for == ahead and memory.jumps == state.jumps
    return memory.target != ahead and not was_ignored


@inlined
def _aim_at(memory: Memory, values: Values, style: int, target: int) -> None:
    memory.target = target
    frame = values.aim[at(target)]
    if frame != NEVER:
        error = _error(values, style)
        frame += values.shift[at(target)] + bot_roll(memory, 2 * error + 1) - error
    memory.press_x = frame * values.run_speed


@inlined
def _error(values: Values, style: int) -> int:
    if style == CASUAL:
        return values.casual_error
    if style == SKILLED:
        return values.skilled_error
    return values.expert_error if style == EXPERT else 0
