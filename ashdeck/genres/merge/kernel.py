"""The merge game's kernel. An action is SPAWN, or `merge_action(source, target)`.

Every action takes one step, a refused one too. A slot holds a tier, or 0 when it is empty.
"""

import numpy as np

from ashdeck.machine.buffers import Array, BaseValues, array
from ashdeck.machine.driver import LOSS, PLAYING, TIMEOUT, WIN, fill_column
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


class Values(BaseValues):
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


@compiled
def reset(state: State, values: Values, seed: int) -> None:
    begin(state, seed)
    state.step = state.gold = state.merges = state.spawns = state.refused = 0
    state.highest_tier = state.spawned_worth = 0
    state.refusal = ALLOWED
    for slot in range(MAX_SLOTS):
        state.board[slot] = 0
    for tier in range(MAX_TIER + 1):
        state.made[tier] = 0


@compiled
def step(state: State, values: Values, action: int) -> None:
    if state.result != PLAYING:
        return
    if action == SPAWN:
        state.refusal = _spawn(state, values)
    else:
        source, target = merge_slots(values, action)
        state.refusal = merge_refusal(state, values, source, target)
        if state.refusal == ALLOWED:
            _merge(state, values, source, target)
    state.refused += state.refusal != ALLOWED
    state.step += 1
    jammed = is_jammed(state, values)
    if jammed or state.step == values.steps:
        short = LOSS if jammed else TIMEOUT
        state.result = WIN if state.gold >= values.target_gold else short


@compiled
def legal(state: State, values: Values, moves: Array) -> int:
    moves[0], count = SPAWN, int(free_slots(state, values) > 0)
    for source in range(values.slots):
        for target in range(values.slots):
            moves[count] = merge_action(values, source, target)
            count += merge_refusal(state, values, source, target) == ALLOWED
    return count


@inlined
def measure(state: State, values: Values, table: Array, column: int) -> None:
    metrics = (
        state.gold,
        state.gold - values.target_gold,
        state.step,
        state.merges,
        state.spawns,
        state.highest_tier,
        free_slots(state, values),
        int(is_jammed(state, values)),
    )
    fill_column(table, column, metrics)


@inlined
def merge_action(values: Values, source: int, target: int) -> int:
    return 1 + source * values.slots + target


@inlined
def merge_slots(values: Values, action: int) -> tuple[int, int]:
    """The source and the target of a merge action."""
    source = np.uint32(action - 1) // np.uint32(values.slots)
    return remainder(source, MAX_SLOTS), remainder(action - 1, values.slots)


@inlined
def merge_refusal(state: State, values: Values, source: int, target: int) -> int:
    moved, kept = state.board[at(source)], state.board[at(target)]
    if source == target:
        return SAME_SLOT
    if moved == 0 or kept == 0:
        return EMPTY
    if moved != kept:
        return MISMATCH
    return TOP_TIER if kept >= values.max_tier else ALLOWED


@inlined
def free_slots(state: State, values: Values) -> int:
    return values.slots - state.spawns + state.merges


@inlined
def paired_tiers(state: State, values: Values) -> int:
    """A bit for each tier at which two items can be merged."""
    seen = paired = 0
    for slot in range(values.slots):
        bit = 1 << int(state.board[at(slot)])
        paired |= seen & bit
        seen |= bit
    return paired & ((1 << values.max_tier) - 2)


@inlined
def is_jammed(state: State, values: Values) -> bool:
    return free_slots(state, values) == 0 and paired_tiers(state, values) == 0


@inlined
def next_draw(value: int) -> int:
    """The generator's value after `value`."""
    return (int(np.uint32(value)) * LCG_MULTIPLIER + LCG_INCREMENT) & (LCG_MODULUS - 1)


@inlined
def _spawn(state: State, values: Values) -> int:
    state.rng = next_draw(state.rng)
    tier = remainder(state.rng, values.max_spawn_tier) + 1
    for slot in range(values.slots):
        if state.board[at(slot)] == 0:
            state.board[at(slot)] = tier
            state.spawns += 1
            state.spawned_worth += 1 << (tier - 1)
            state.highest_tier = max(state.highest_tier, tier)
            return ALLOWED
    return FULL


@inlined
def _merge(state: State, values: Values, source: int, target: int) -> None:
    tier = state.board[at(target)] + 1
    state.board[at(source)] = 0
    state.board[at(target)] = tier
    state.made[at(tier)] += 1
    state.merges += 1
    state.gold += values.payouts[at(tier)]
    state.highest_tier = max(state.highest_tier, tier)
