"""The idle game's bots. They see prices, income and the clock, never the coming bonuses."""

from ashdeck.genres.idle.kernel import (
    BUY,
    CEILING,
    PRESTIGE,
    WAIT,
    Rules,
    State,
    boost_with,
    can_buy,
    plus,
    points_on_offer,
    scaled,
)
from ashdeck.machine.jit import compiled, inlined, subroutine
from ashdeck.machine.rng import at, bot_roll

RANDOM, CASUAL, SKILLED, EXPERT = range(4)
_PATIENCE = 4
"""The ticks for which the skilled bot will save up."""
_ATTENTION = 8
"""The casual bot lets the tick pass on one decision in this many."""
_PRESTIGE_GAIN = 3
"""The factor by which a prestige must raise income."""
_LARGE = 1 << 58


@compiled
def choose(state: State, rules: Rules, bot: int) -> int:
    if bot == RANDOM:
        return _any_action(state, rules)
    is_returning = state.session_left == rules.session_ticks
    if is_returning and _prestige_pays(state, rules):
        return PRESTIGE
    if bot == EXPERT:
        target = _soonest_repaid(state, rules)
    elif bot == CASUAL and bot_roll(state, _ATTENTION) == 0:
        return WAIT
    else:
        target = _best_value(state, rules, _PATIENCE if bot == SKILLED else 0)
    return BUY + target if can_buy(state, rules, target) else WAIT


@inlined
def _any_action(state: State, rules: Rules) -> int:
    may_prestige = points_on_offer(state, rules) > state.points
    action, seen = WAIT, 1
    for other in range(PRESTIGE, BUY + rules.generators_rows):
        if may_prestige if other == PRESTIGE else can_buy(state, rules, other - BUY):
            seen += 1
            if bot_roll(state, seen) == 0:
                action = other
    return action


@inlined
def _best_value(state: State, rules: Rules, patience: int) -> int:
    """The generator with the most output for its price, of those within a short wait."""
    patience = min(patience, state.session_left - 1)
    reach = plus(state.gold, min(state.income, _LARGE) * patience)
    best = CEILING
    for index in range(rules.generators_rows):
        rank = min(state.paybacks[at(index)], _LARGE) << 4 | index
        best = min(best, rank if state.costs[at(index)] <= reach else CEILING)
    return best & 15 if best < CEILING else -1


@inlined
def _soonest_repaid(state: State, rules: Rules) -> int:
    """The generator with the least time to save up for it plus time to earn its price back."""
    target, best = -1, CEILING
    for index in range(rules.generators_rows):
        missing = max(0, state.costs[at(index)] - state.gold)
        wait = missing // state.income + (missing > 0)
        if wait < state.session_left:
            # Both are in thousandths of a tick, times the boost.
            time = plus(scaled(state.boost, wait * 1000), scaled(state.paybacks[at(index)], 10**6))
            if time < best:
                target, best = index, time
    return target


@subroutine
def _prestige_pays(state: State, rules: Rules) -> bool:
    """Never with the goal in sight, or too little time left to build up again."""
    left, cycle = rules.ticks - state.tick, rules.session_ticks + rules.away_ticks
    sure_ticks = left // cycle * rules.session_ticks + min(left % cycle, rules.session_ticks)
    if scaled(state.income, 1000 * sure_ticks) >= rules.goal - state.earned:
        return False
    if left * 3 < rules.ticks:
        return False
    return boost_with(state, rules, points_on_offer(state, rules)) >= _PRESTIGE_GAIN * state.boost
