"""The idle game's bots. They see prices, income and the clock, never the coming bonuses."""

from ashdeck.genres.idle.kernel import (
    BUY,
    CEILING,
    PRESTIGE,
    WAIT,
    State,
    Values,
    boost_with,
    can_buy,
    plus,
    points_on_offer,
    scaled,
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
_LARGE = 1 << 58


@compiled
def choose(state: State, values: Values, bot: Bot, memory: BaseMemory) -> int:
    style = bot.style
    if style == RANDOM:
        return _any_action(state, values, memory)
    is_returning = state.session_left == values.session_ticks
    if is_returning and _prestige_pays(state, values):
        return PRESTIGE
    if style == EXPERT:
        target = _soonest_repaid(state, values)
    elif style == CASUAL and bot_roll(memory, _ATTENTION) == 0:
        return WAIT
    else:
        target = _best_value(state, values, _PATIENCE if style == SKILLED else 0)
    return BUY + target if can_buy(state, values, target) else WAIT


@inlined
def _any_action(state: State, values: Values, memory: BaseMemory) -> int:
    may_prestige = points_on_offer(state, values) > state.points
    action, seen = WAIT, 1
    for other in range(PRESTIGE, BUY + values.generators_rows):
        if may_prestige if other == PRESTIGE else can_buy(state, values, other - BUY):
            seen += 1
            if bot_roll(memory, seen) == 0:
                action = other
    return action


@inlined
def _best_value(state: State, values: Values, patience: int) -> int:
    """The generator with the most output for its price, of those within a short wait."""
    patience = min(patience, state.session_left - 1)
    reach = plus(state.gold, min(state.income, _LARGE) * patience)
    best = CEILING
    for index in range(values.generators_rows):
        rank = min(state.paybacks[at(index)], _LARGE) << 4 | index
        best = min(best, rank if state.costs[at(index)] <= reach else CEILING)
    return best & 15 if best < CEILING else -1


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
    sure_ticks = left // cycle * values.session_ticks + min(left % cycle, values.session_ticks)
    if scaled(state.income, 1000 * sure_ticks) >= values.goal - state.earned:
        return False
    if left * 3 < values.ticks:
        return False
    return boost_with(state, values, points_on_offer(state, values)) >= _PRESTIGE_GAIN * state.boost
