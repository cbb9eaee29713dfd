"""The merge game's bots. They see the board and the odds of a spawn, never the next draw."""

from ashdeck.genres.merge.kernel import (
    MAX_TIER,
    SPAWN,
    Rules,
    State,
    free_slots,
    merge_action,
    paired_tiers,
)
from ashdeck.machine.jit import compiled, inlined, subroutine
from ashdeck.machine.rng import at, bot_roll

RANDOM, CASUAL, SKILLED, EXPERT, AUTO = range(5)
_CASUAL_MISSES_ONE_IN = 3
_SKILLED_HORIZON = 4
_EXPERT_HORIZON = 24
_DECISIVE = 1 << 48


@compiled
def choose(state: State, rules: Rules, bot: int) -> int:
    if bot == AUTO:
        return _first_pair(state, rules)
    paired = paired_tiers(state, rules)
    if paired == 0:
        return SPAWN
    best, has_room = _highest(paired), free_slots(state, rules) > 0
    if bot in (RANDOM, CASUAL):
        if bot == CASUAL and state.gold < rules.target_gold <= state.gold + rules.payouts[best + 1]:
            return _pair_of(state, rules, best)
        if has_room and bot_roll(state, 2 if bot == RANDOM else _CASUAL_MISSES_ONE_IN) == 0:
            return SPAWN
        return _pair_of(state, rules, _any_tier(state, paired))
    horizon = _SKILLED_HORIZON if bot == SKILLED else _EXPERT_HORIZON
    left = rules.steps - state.step
    if has_room and left <= horizon and _should_spawn(state, rules, left, bot == EXPERT):
        return SPAWN
    return _pair_of(state, rules, best)


@inlined
def _first_pair(state: State, rules: Rules) -> int:
    """Auto-play: the first item whose tier was already seen takes in the earlier one."""
    seen = 0
    for target in range(rules.slots):
        tier = int(state.board[at(target)])
        if 0 < tier < rules.max_tier and seen >> tier & 1:
            return merge_action(rules, _slot_of(state, rules, tier, 0), target)
        seen |= 1 << tier
    return SPAWN


@inlined
def _should_spawn(state: State, rules: Rules, left: int, weighs_odds: bool) -> bool:
    """Near the end a merge can wait while steps are to spare: a spawn may bring a better one."""
    gold, merges = _cash_in(state, rules, left, 0)
    if merges < left:
        return True
    if not weighs_odds:
        return False
    after_spawning = 0
    for tier in range(1, rules.max_spawn_tier + 1):
        after_spawning += _value(state, rules, _cash_in(state, rules, left - 1, tier)[0])
    return after_spawning > _value(state, rules, gold) * rules.max_spawn_tier


@inlined
def _value(state: State, rules: Rules, gold: int) -> int:
    return gold + (_DECISIVE if state.gold + gold >= rules.target_gold else 0)


@subroutine
def _cash_in(state: State, rules: Rules, steps: int, extra_tier: int) -> tuple[int, int]:
    """The gold and the merges from taking the highest pair up to `steps` times."""
    counts = state.plan
    for tier in range(MAX_TIER + 1):
        counts[tier] = 0
    for slot in range(rules.slots):
        counts[state.board[at(slot)]] += 1
    counts[at(extra_tier)] += 1
    gold = merges = 0
    tier = rules.max_tier - 1
    while tier > 0 and merges < steps:
        if counts[at(tier)] < 2:
            tier -= 1
            continue
        counts[at(tier)] -= 2
        counts[at(tier + 1)] += 1
        gold += rules.payouts[at(tier + 1)]
        merges += 1
        tier = min(tier + 1, rules.max_tier - 1)
    return gold, merges


@inlined
def _highest(paired: int) -> int:
    tier = 0
    while paired >> (tier + 1):
        tier += 1
    return tier


@inlined
def _any_tier(state: State, paired: int) -> int:
    chosen = seen = 0
    for tier in range(1, _highest(paired) + 1):
        if paired >> tier & 1:
            seen += 1
            if bot_roll(state, seen) == 0:
                chosen = tier
    return chosen


@inlined
def _pair_of(state: State, rules: Rules, tier: int) -> int:
    """The later of the first two items moves, which keeps the board packed."""
    target = _slot_of(state, rules, tier, 0)
    return merge_action(rules, _slot_of(state, rules, tier, target + 1), target)


@inlined
def _slot_of(state: State, rules: Rules, tier: int, start: int) -> int:
    for slot in range(start, rules.slots):
        if state.board[at(slot)] == tier:
            return slot
    return 0
