"""The platformer's bots. All but `random` aim at the best frame, and differ in how they miss it."""

from ashdeck.genres.platformer.kernel import JUMP, NEVER, RUN, Rules, State
from ashdeck.machine.jit import compiled, inlined
from ashdeck.machine.rng import at, bot_roll

RANDOM, CASUAL, SKILLED, EXPERT, PERFECT = range(5)
RANDOM_PRESS_ODDS = 20


@compiled
def choose(state: State, rules: Rules, bot: int) -> int:
    if bot == RANDOM:
        return JUMP if bot_roll(state, RANDOM_PRESS_ODDS) == 0 else RUN
    if state.knock:
        return RUN
    is_standing = state.grounded != 0 and state.buffer == 0
    if is_standing and _is_off_plan(state):
        state.bot_bumps = state.bumps
        _aim_at(state, rules, bot, state.platform + 1)
    if state.x < state.bot_press_x and not (is_standing and state.blocked):
        return RUN
    target = min(state.bot_target, rules.platforms_rows)
    state.bot_pressed_for, state.bot_jumps = target, state.jumps
    _aim_at(state, rules, bot, rules.lands_on[at(target)] + 1)
    return JUMP


@inlined
def _is_off_plan(state: State) -> bool:
    """A bot tries again after a bump or a stray landing, but never notices an ignored press."""
    if state.bumps != state.bot_bumps:
        return True
    ahead = state.platform + 1
    was_ignored = state.bot_pressed_for == ahead and state.bot_jumps == state.jumps
    return state.bot_target != ahead and not was_ignored


@inlined
def _aim_at(state: State, rules: Rules, bot: int, target: int) -> None:
    state.bot_target = target
    frame = rules.aim[at(target)]
    if frame != NEVER:
        error = _error(rules, bot)
        frame += rules.shift[at(target)] + bot_roll(state, 2 * error + 1) - error
    state.bot_press_x = frame * rules.run_speed


@inlined
def _error(rules: Rules, bot: int) -> int:
    if bot == CASUAL:
        return rules.casual_error
    if bot == SKILLED:
        return rules.skilled_error
    return rules.expert_error if bot == EXPERT else 0
