"""What must hold after every action of the merge game."""

from ashdeck.genres.merge.kernel import Rules, State


def tiers(state: State, rules: Rules) -> list[int]:
    """The tier in each slot, with 0 for an empty one."""
    return state.board[: rules.slots].tolist()


def items_conserved(state: State, rules: Rules) -> bool:
    return sum(tier > 0 for tier in tiers(state, rules)) == state.spawns - state.merges


def worth_conserved(state: State, rules: Rules) -> bool:
    return sum(1 << (tier - 1) for tier in tiers(state, rules) if tier) == state.spawned_worth


def gold_conserved(state: State, rules: Rules) -> bool:
    return state.gold == state.made @ rules.payouts and state.merges == state.made.sum()


def tiers_in_range(state: State, rules: Rules) -> bool:
    ceiling = max(rules.max_tier, rules.max_spawn_tier)
    return max(tiers(state, rules)) == state.highest_tier <= ceiling


def steps_accounted(state: State, rules: Rules) -> bool:
    return state.spawns + state.merges + state.refused == state.step <= rules.steps


CHECKS = {
    "itemsConserved": items_conserved,
    "worthConserved": worth_conserved,
    "goldConserved": gold_conserved,
    "tiersInRange": tiers_in_range,
    "stepsAccounted": steps_accounted,
}
