"""The merge game's rules. An action is SPAWN, or `merge_action(source, target)`.

Every action takes one step, a refused one too. A slot holds a tier, or 0 when it is empty.
"""

import numpy as np

from ashdeck.machine.buffers import Array, array
from ashdeck.machine.driver import LOSS, PLAYING, TIMEOUT, WIN
from ashdeck.machine.jit import compiled, inlined
from ashdeck.machine.rng import BaseState, at, begin, remainder

MAX_SLOTS = 36
MAX_TIER = 20
MAX_STEPS = 20_000
SPAWN = 0
LCG_MULTIPLIER = 1_664_525
LCG_INCREMENT = 1_013_904_223
LCG_MODULUS = 1 << 32

ALLOWED, SAME_SLOT, EMPTY, MISMATCH, TOP_TIER, FULL = range(6)
REFUSALS = ("", "sameSlot", "empty", "mismatch", "maxTier", "full")


class Rules:
    slots: int
    steps: int
    max_spawn_tier: int
    max_tier: int
    target_gold: int
    payouts: Array = array(MAX_TIER + 1)
    """The gold for making an item, by its tier."""


class State(BaseState):
    step: int
    gold: int
    merges: int
    spawns: int
    refused: int
    refusal: int
    """Why the last action was refused, or ALLOWED."""
    highest_tier: int
    spawned_worth: int
    """All that was spawned, counted in items of tier 1."""
    board: Array = array(MAX_SLOTS, dtype=np.uint8)
    made: Array = array(MAX_TIER + 1, dtype=np.int32)
    """How many items of each tier merges have made."""
    plan: Array = array(MAX_TIER + 1, dtype=np.int8)
    """Scratch space for the bots."""


@compiled
def reset(state: State, rules: Rules, seed: int) -> None:
    begin(state, seed)
    state.step = state.gold = state.merges = state.spawns = state.refused = 0
    state.highest_tier = state.spawned_worth = 0
    state.refusal = ALLOWED
    for slot in range(MAX_SLOTS):
        state.board[slot] = 0
    for tier in range(MAX_TIER + 1):
        state.made[tier] = state.plan[tier] = 0


@compiled
def step(state: State, rules: Rules, action: int) -> None:
    if state.result != PLAYING:
        return
    if action == SPAWN:
        state.refusal = _spawn(state, rules)
    else:
        source, target = merge_slots(rules, action)
        state.refusal = merge_refusal(state, rules, source, target)
        if state.refusal == ALLOWED:
            _merge(state, rules, source, target)
    state.refused += state.refusal != ALLOWED
    state.step += 1
    jammed = is_jammed(state, rules)
    if jammed or state.step == rules.steps:
        short = LOSS if jammed else TIMEOUT
        state.result = WIN if state.gold >= rules.target_gold else short


@inlined
def measure(state: State, rules: Rules) -> tuple[int, ...]:
    return (
        state.gold,
        state.gold - rules.target_gold,
        state.step,
        state.merges,
        state.spawns,
        state.highest_tier,
        free_slots(state, rules),
        int(is_jammed(state, rules)),
    )


@inlined
def merge_action(rules: Rules, source: int, target: int) -> int:
    return 1 + source * rules.slots + target


@inlined
def merge_slots(rules: Rules, action: int) -> tuple[int, int]:
    """The source and the target of a merge action."""
    source = np.uint32(action - 1) // np.uint32(rules.slots)
    return remainder(source, MAX_SLOTS), remainder(action - 1, rules.slots)


@inlined
def merge_refusal(state: State, rules: Rules, source: int, target: int) -> int:
    moved, kept = state.board[at(source)], state.board[at(target)]
    if source == target:
        return SAME_SLOT
    if moved == 0 or kept == 0:
        return EMPTY
    if moved != kept:
        return MISMATCH
    return TOP_TIER if kept >= rules.max_tier else ALLOWED


@inlined
def free_slots(state: State, rules: Rules) -> int:
    return rules.slots - state.spawns + state.merges


@inlined
def paired_tiers(state: State, rules: Rules) -> int:
    """A bit for each tier at which two items can be merged."""
    seen = paired = 0
    for slot in range(rules.slots):
        bit = 1 << int(state.board[at(slot)])
        paired |= seen & bit
        seen |= bit
    return paired & ((1 << rules.max_tier) - 2)


@inlined
def is_jammed(state: State, rules: Rules) -> bool:
    return free_slots(state, rules) == 0 and paired_tiers(state, rules) == 0


@inlined
def next_draw(value: int) -> int:
    """The generator's value after `value`."""
    return (int(np.uint32(value)) * LCG_MULTIPLIER + LCG_INCREMENT) & (LCG_MODULUS - 1)


@inlined
def _spawn(state: State, rules: Rules) -> int:
    state.rng = next_draw(state.rng)
    tier = remainder(state.rng, rules.max_spawn_tier) + 1
    for slot in range(rules.slots):
        if state.board[at(slot)] == 0:
            state.board[at(slot)] = tier
            state.spawns += 1
            state.spawned_worth += 1 << (tier - 1)
            state.highest_tier = max(state.highest_tier, tier)
            return ALLOWED
    return FULL


@inlined
def _merge(state: State, rules: Rules, source: int, target: int) -> None:
    tier = state.board[at(target)] + 1
    state.board[at(source)] = 0
    state.board[at(target)] = tier
    state.made[at(tier)] += 1
    state.merges += 1
    state.gold += rules.payouts[at(tier)]
    state.highest_tier = max(state.highest_tier, tier)
