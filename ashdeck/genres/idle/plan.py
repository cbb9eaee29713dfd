"""The plan: a run's purchases, if each is the one with the quickest payback.

The skilled bot keeps to it whenever it can afford to, so a tick's purchases can be made at once.
Each of the plan's arrays holds the totals after as many purchases as the index says.
"""

from ashdeck.genres.idle.kernel import (
    CEILING,
    MAX_BUYS,
    MAX_GENERATORS,
    MAX_PLANNED,
    State,
    Values,
    pay,
)
from ashdeck.machine.jit import inlined
from ashdeck.machine.rng import at

OFF_PLAN = -1


@inlined
def make_plan(values: Values) -> None:
    """It ends with the listed prices, which are too small for any of its totals to overflow."""
    costs, outputs, levels = values.plan_costs, values.plan_outputs, values.plan_levels
    costs[0], outputs[0], count = 0, values.base_income, 0
    while count < MAX_PLANNED:
        target, best = 0, CEILING
        for row in range(values.generators_rows):
            levels[count + 1, row] = level = levels[count, row]
            if values.listed_paybacks[row, level] < best:
                target, best = row, values.listed_paybacks[row, level]
        level = levels[count, target]
        if level + 1 >= values.listed:
            break
        levels[count + 1, target] = level + 1
        costs[count + 1] = costs[count] + values.listed_costs[target, level]
        outputs[count + 1] = outputs[count] + values.generators_output[target]
        count += 1
    values.planned = count
    for place in range(count + 1, count + MAX_BUYS):
        costs[place] = CEILING


@inlined
def place_in_plan(state: State, values: Values) -> int:
    """How many of its purchases the player holds, with no others and with more to come."""
    place = state.upgrades - state.forfeited_upgrades
    if place >= values.planned or state.output != values.plan_outputs[at(place)]:
        return OFF_PLAN
    differences = 0
    for generator in range(MAX_GENERATORS):
        if is_past_the_rows(values, generator):
            break
        differences |= state.levels[generator] ^ values.plan_levels[at(place), generator]
    return OFF_PLAN if differences else place


@inlined
def cost_of(values: Values, place: int, purchases: int) -> int:
    return values.plan_costs[at(place + purchases)] - values.plan_costs[at(place)]


@inlined
def buy_as_planned(state: State, values: Values, place: int) -> int:
    """As many purchases as the gold and the tick allow. Returns their number."""
    count = 0
    for ahead in range(1, MAX_BUYS + 1):
        count += cost_of(values, place, ahead) <= state.gold
    count = min(count, state.buys_left, values.planned - place)
    stop = at(place + count)
    pay(state, cost_of(values, place, count), values.plan_outputs[stop], count)
    for generator in range(MAX_GENERATORS):
        if is_past_the_rows(values, generator):
            break
        state.levels[generator] = level = values.plan_levels[stop, generator]
        state.costs[generator] = values.listed_costs[generator, level]
        state.paybacks[generator] = values.listed_paybacks[generator, level]
    return count


@inlined
def is_past_the_rows(values: Values, generator: int) -> bool:
    """Ends a loop over all generators at a multiple of four. One of a fixed length is unrolled."""
    return generator > 0 and generator % 4 == 0 and generator >= values.generators_rows
