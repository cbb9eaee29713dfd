"""What must hold after every action of the idle game, in Python's unbounded integers."""

import functools

from ashdeck.genres.idle.kernel import CEILING, State, Values


def gold_conserved(state: State, values: Values) -> bool:
    parts = int(state.gold), int(state.spent), int(state.forfeited)
    return min(parts) >= 0 and sum(parts) == state.earned


def income_adds_up(state: State, values: Values) -> bool:
    pairs = zip(state.levels.tolist(), values.generators_output.tolist(), strict=True)
    output = int(values.base_income) + sum(level * each for level, each in pairs)
    prestige = 1000 + int(state.points) * int(values.prestige_permille)
    boost = int(values.rewards[state.reached]) * prestige // 1000
    return state.income == min(output * boost // 1000, CEILING)


def costs_follow_growth(state: State, values: Values) -> bool:
    growth = int(values.cost_growth_permille)
    return all(
        state.costs[index] == _cost_at(int(first), growth, int(state.levels[index]))
        for index, first in enumerate(values.generators_cost[: values.generators_rows])
    )


@functools.lru_cache(maxsize=256)
def _cost_at(cost: int, growth: int, level: int) -> int:
    for _ in range(level):
        cost, before = min(cost * growth // 1000, CEILING), cost
        if cost == before:
            break
    return cost


def offline_capped(state: State, values: Values) -> bool:
    cycle = int(values.session_ticks + values.away_ticks)
    absences = (int(state.tick) + cycle - int(values.session_ticks) - 1) // cycle
    paid_ticks = absences * int(min(values.offline_cap, values.away_ticks))
    most = paid_ticks * int(values.offline_permille) * int(state.away_income) // 1000
    return 0 <= state.offline_gold <= min(most, int(state.earned))


def milestones_in_order(state: State, values: Values) -> bool:
    earned = (values.thresholds[: values.milestones_rows] <= state.earned).sum()
    times = [*state.reached_at[: state.reached].tolist(), state.tick]
    return state.reached == earned and times == sorted(times)


def points_earned(state: State, values: Values) -> bool:
    return state.points >= 0 and int(state.points) ** 2 * int(values.prestige_gold) <= int(
        state.earned
    )


def tick_in_range(state: State, values: Values) -> bool:
    return (
        0 <= state.tick <= values.ticks
        and 0 <= state.session_left <= values.session_ticks
        and 1 <= state.buys_left <= values.buys_per_tick
    )
