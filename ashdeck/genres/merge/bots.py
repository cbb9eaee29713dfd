"""The merge game's bots. They see the board and the odds of a spawn, never the next draw."""

import numpy as np

from ashdeck.genres.merge.kernel import (
    MAX_TIER,
    SPAWN,
    State,
    Values,
    free_slots,
    merge_action,
    paired_tiers,
)
from ashdeck.machine.buffers import Array, array
from ashdeck.machine.driver import Bot
from ashdeck.machine.jit import compiled, inlined, subroutine
from ashdeck.machine.rng import BaseMemory, at, bot_roll

RANDOM, CASUAL, SKILLED, EXPERT, AUTO = range(5)
_CASUAL_MISSES_ONE_IN = 3
_SKILLED_HORIZON = 4
_EXPERT_HORIZON = 24
_DECISIVE = 1 << 48


class Memory(BaseMemory):
    counts: Array = array(MAX_TIER + 1, dtype=np.int8)


@compiled
def choose(state: State, values: Values, bot: Bot, memory: Memory) -> int:
    style = bot.style
    if style == AUTO:
        return _first_pair(state, values)
    paired = paired_tiers(state, values)
    if paired == 0:
        return SPAWN
    best, has_room = _highest(paired), free_slots(state, values) > 0
    if style in (RANDOM, CASUAL):
        if (
            style == CASUAL
            and state.gold < values.target_gold <= state.gold + values.payouts[best + 1]
        ):
            return _pair_of(state, values, best)
        if has_room and bot_roll(memory, 2 if style == RANDOM else _CASUAL_MISSES_ONE_IN) == 0:
            return SPAWN
        return _pair_of(state, values, _any_tier(memory, paired))
    horizon = _SKILLED_HORIZON if style == SKILLED else _EXPERT_HORIZON
    left = values.steps - state.step
    if has_room and left <= horizon and _should_spawn(state, values, memory, left, style == EXPERT):
        return SPAWN
    return _pair_of(state, values, best)


@inlined
def _first_pair(state: State, values: Values) -> int:
    """Auto-play: the first item whose tier was already seen takes in the earlier one."""
    seen = 0
    for target in range(values.slots):
        tier = int(state.board[at(target)])
        if 0 < tier < values.max_tier and seen >> tier & 1:
            return merge_action(values, _slot_of(state, values, tier, 0), target)
        seen |= 1 << tier
    return SPAWN


@inlined
def _should_spawn(
    state: State, values: Values, memory: Memory, left: int, weighs_odds: bool
) -> bool:
    """Near the end a merge can wait while steps are to spare: a spawn may bring a better one."""
    gold, merges = _cash_in(state, values, memory, left, 0)
    if merges < left:
        return True
    if not weighs_odds:
        return False
    after_spawning = 0
    for tier in range(1, values.max_spawn_tier + 1):
        after_spawning += _value(state, values, _cash_in(state, values, memory, left - 1, tier)[0])
    return after_spawning > _value(state, values, gold) * values.max_spawn_tier


@inlined
def _value(state: State, values: Values, gold: int) -> int:
    return gold + (_DECISIVE if state.gold + gold >= values.target_gold else 0)


@subroutine
def _cash_in(
    state: State, values: Values, memory: Memory, steps: int, extra_tier: int
) -> tuple[int, int]:
    """The gold and the merges from taking the highest pair up to `steps` times."""
    counts = memory.counts
    for tier in range(MAX_TIER + 1):
        counts[tier] = 0
    for slot in range(values.slots):
        counts[state.board[at(slot)]] += 1
    counts[at(extra_tier)] += 1
    gold = merges = 0
    tier = values.max_tier - 1
    while tier > 0 and merges < steps:
        if counts[at(tier)] < 2:
            tier -= 1
            continue
        counts[at(tier)] -= 2
        counts[at(tier + 1)] += 1
        gold += values.payouts[at(tier + 1)]
        merges += 1
        tier = min(tier + 1, values.max_tier - 1)
    return gold, merges


@inlined
def _highest(paired: int) -> int:
    tier = 0
    while paired >> (tier + 1):
        tier += 1
    return tier


@inlined
def _any_tier(memory: Memory, paired: int) -> int:
    chosen = seen = 0
    for tier in range(1, _highest(paired) + 1):
        if paired >> tier & 1:
            seen += 1
            if bot_roll(memory, seen) == 0:
                chosen = tier
    return chosen


@inlined
def _pair_of(state: State, values: Values, tier: int) -> int:
    """The later of the first two items moves, which keeps the board packed."""
    target = _slot_of(state, values, tier, 0)
    return merge_action(values, _slot_of(state, values, tier, target + 1), target)


@inlined
def _slot_of(state: State, values: Values, tier: int, start: int) -> int:
    for slot in range(start, values.slots):
        if state.board[at(slot)] == tier:
            return slot
    return 0
