"""The idle game's bots. They see prices, income and the clock, never the coming bonuses."""

from ashdeck.genres.idle.kernel import (
    BUY,
    CEILING,
    LARGE,
    MAX_BUYS,
    MAX_GENERATORS,
    PRESTIGE,
    WAIT,
    State,
    Values,
    boost_with,
    can_buy,
    may_prestige,
    pass_tick,
    plus,
    points_on_offer,
    scaled,
)
from ashdeck.genres.idle.plan import (
    OFF_PLAN,
    buy_as_planned,
    cost_of,
    is_past_the_rows,
    place_in_plan,
)
from ashdeck.machine.driver import Bot
from ashdeck.machine.jit import compiled, inlined, subroutine
from ashdeck.machine.rng import BaseMemory, at, bot_roll

RANDOM, CASUAL, SKILLED, EXPERT = range(4)
_PATIENCE = 4
"""The ticks for which the skilled bot will save up."""
_ATTENTION = 8
"""The casual bot lets the tick pass on one decision in this many."""
_PRESTIGE_GAIN = 3
"""The factor by which a prestige must raise income."""


@compiled
def choose(state: State, values: Values, bot: Bot, memory: BaseMemory) -> int:
    style = bot.style
    if style == RANDOM:
        return _any_action(state, values, memory)
    is_returning = state.session_left == values.session_ticks
    if is_returning and _prestige_pays(state, values):
        return PRESTIGE
    if style == SKILLED:
        target = _best_value(state, values, _savings(state))
    elif style == EXPERT:
        target = _soonest_repaid(state, values)
        if target < 0:
            return WAIT
    elif bot_roll(memory, _ATTENTION) == 0:
        return WAIT
    else:
        target = _best_value(state, values, 0)
    return BUY + target if state.costs[at(target)] <= state.gold else WAIT


@inlined
def hurry(state: State, values: Values, bot: Bot, memory: BaseMemory, most: int) -> int:
    """The skilled bot's tick, as far as it keeps to the plan."""
    if bot.style != SKILLED or most < MAX_BUYS:
        return 0
    # It may prestige on its return. If it buys instead, more income only confirms that choice.
    if state.session_left == values.session_ticks and state.buys_left == values.buys_per_tick:
        return 0
    place = place_in_plan(state, values)
    if place == OFF_PLAN:
        return 0
    bought = 0
    if cost_of(values, place, 1) <= state.gold:
        bought = buy_as_planned(state, values, place)
    if state.buys_left:
        is_over = place + bought == values.planned
        if is_over or cost_of(values, place + bought, 1) - state.gold > _savings(state):
            return bought
    actions = bought + (state.buys_left > 0)  # one more to wait
    pass_tick(state, values)
    return actions


@inlined
def _savings(state: State) -> int:
    return min(state.income, LARGE) * min(_PATIENCE, state.session_left - 1)


@inlined
def _any_action(state: State, values: Values, memory: BaseMemory) -> int:
    has_points = may_prestige(state, values)
    action, seen = WAIT, 1
    for other in range(PRESTIGE, BUY + values.generators_rows):
        if has_points if other == PRESTIGE else can_buy(state, values, other - BUY):
            seen += 1
            if bot_roll(memory, seen) == 0:
                action = other
    return action


@inlined
def _best_value(state: State, values: Values, savings: int) -> int:
    """The generator with the most output for its price of those within reach, else the first."""
    reach = at(state.gold) + at(savings)
    target, best = 0, CEILING
    for index in range(MAX_GENERATORS):
        if is_past_the_rows(values, index):
            break
        if at(state.costs[index]) <= reach and state.paybacks[index] < best:
            target, best = index, state.paybacks[index]
    return target


@inlined
def _soonest_repaid(state: State, values: Values) -> int:
    """The generator with the least time to save up for it plus time to earn its price back."""
    target, best = -1, CEILING
    for index in range(values.generators_rows):
        missing = max(0, state.costs[at(index)] - state.gold)
        wait = missing // state.income + (missing > 0)
        if wait < state.session_left:
            # Both are in thousandths of a tick, times the boost.
            time = plus(scaled(state.boost, wait * 1000), scaled(state.paybacks[at(index)], 10**6))
            if time < best:
                target, best = index, time
    return target


@subroutine
def _prestige_pays(state: State, values: Values) -> bool:
    """Never with the goal in sight, or too little time left to build up again."""
    left, cycle = values.ticks - state.tick, values.session_ticks + values.away_ticks
    if left * 3 < values.ticks:
        return False
    if boost_with(state, values, points_on_offer(state, values)) < _PRESTIGE_GAIN * state.boost:
        return False
    sure_ticks = left // cycle * values.session_ticks + min(left % cycle, values.session_ticks)
    return scaled(state.income, 1000 * sure_ticks) < values.goal - state.earned
