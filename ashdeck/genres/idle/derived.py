"""Puts the milestones in order, adds up their bonuses, and lists the generators' first prices."""

from ashdeck.genres.idle.kernel import CEILING, LISTED_LEVELS, MAX_GENERATORS, Values
from ashdeck.genres.idle.plan import make_plan
from ashdeck.machine.jit import compiled, inlined

_SAFE_COST = 1 << 49
"""Up to this, a cost times its growth fits 64 bits."""


@compiled
def derive(values: Values) -> None:
    _order_milestones(values)
    _list_prices(values)
    make_plan(values)


@inlined
def _order_milestones(values: Values) -> None:
    count, thresholds, rewards = values.milestones_rows, values.thresholds, values.rewards
    for row in range(count):
        gold, place = values.milestones_amount[row], row
        for _ in range(values.milestones_zeros[row]):
            gold *= 10
        while place and thresholds[place - 1] > gold:  # equal ones keep their rows' order
            thresholds[place], rewards[place + 1] = thresholds[place - 1], rewards[place]
            place -= 1
        thresholds[place], rewards[place + 1] = gold, values.milestones_bonus_permille[row]
    values.goal, thresholds[count], rewards[0] = thresholds[count - 1], CEILING, 1000
    for place in range(count):
        rewards[place + 1] += rewards[place]


@inlined
def _list_prices(values: Values) -> None:
    costs, paybacks, growth = (
        values.listed_costs,
        values.listed_paybacks,
        values.cost_growth_permille,
    )
    listed = LISTED_LEVELS
    for row in range(values.generators_rows):
        cost, output = values.generators_cost[row], values.generators_output[row]
        for level in range(LISTED_LEVELS):
            costs[row, level], paybacks[row, level] = cost, cost // output
            if cost > _SAFE_COST:
                cost, listed = 0, min(listed, level + 1)
            cost = cost * growth // 1000
    for row in range(values.generators_rows, MAX_GENERATORS):
        paybacks[row, 0] = CEILING
    values.listed = listed
