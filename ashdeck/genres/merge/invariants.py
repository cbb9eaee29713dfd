"""What must hold after every action of the merge game."""

from ashdeck.genres.merge.kernel import State, Values


def tiers(state: State, values: Values) -> list[int]:
    """The tier in each slot, with 0 for an empty one."""
    return state.board[: values.slots].tolist()


def items_conserved(state: State, values: Values) -> bool:
    return sum(tier > 0 for tier in tiers(state, values)) == state.spawns - state.merges


def worth_conserved(state: State, values: Values) -> bool:
    return sum(1 << (tier - 1) for tier in tiers(state, values) if tier) == state.spawned_worth


def gold_conserved(state: State, values: Values) -> bool:
    return state.gold == state.made @ values.payouts and state.merges == state.made.sum()


def tiers_in_range(state: State, values: Values) -> bool:
    ceiling = max(values.max_tier, values.max_spawn_tier)
    return max(tiers(state, values)) == state.highest_tier <= ceiling


def steps_accounted(state: State, values: Values) -> bool:
    return state.spawns + state.merges + state.refused == state.step <= values.steps
