"""The auto-battler's bots. They see the shop, their own army and the range of the next enemy.

All but `random` share one routine, and differ in the gold that they hold back from each use.
"""

from ashdeck.genres.autobattler.kernel import (
    appraise,
    damage_from,
    enemy_range,
    has_room,
    is_legal,
    level_price,
)
from ashdeck.genres.autobattler.layout import (
    BENCH,
    BUY,
    FIELD,
    FIGHT,
    LEVEL,
    REROLL,
    SELL,
    STARS,
    State,
    Values,
)
from ashdeck.machine.bits import int64
from ashdeck.machine.driver import Bot
from ashdeck.machine.jit import compiled, inlined, subroutine
from ashdeck.machine.rng import BaseMemory, at, bot_roll, remainder

RANDOM, CASUAL, SKILLED, EXPERT, SAVER, REROLLER, LEVELLER = range(7)
_NEVER = 1 << 40
_ATTENTION = 6
"""The casual bot stops shopping early on one decision in this many."""
_ROUNDS_A_LEVEL = 4
"""How seldom the reroller buys a level."""
_LEVEL_WORTH = 8000
"""Good bots prefer rerolls once a level costs over 8 of them, if a star doubles power."""


@compiled
def choose(state: State, values: Values, bot: Bot, memory: BaseMemory) -> int:
    style = bot.style
    if style == RANDOM:
        return _any_action(state, values, memory)
    promotion = _promotion(state, values, style == EXPERT)
    if promotion >= 0:
        return FIELD + promotion
    if style == CASUAL and bot_roll(memory, _ATTENTION) == 0:
        return FIGHT
    for_units, for_level, for_reroll = _reserves(state, values, style)
    can_level = state.level < values.top_level and state.in_bench >= min(1, values.bench_size)
    if can_level and state.gold - level_price(state, values) >= for_level:
        return LEVEL
    slot = _best_offer(state, values, style, state.gold - for_units)
    if slot >= 0:
        if has_room(state, values, state.shop[at(slot)]):
            return BUY + slot
        spare = _spare(state, values)
        if spare >= 0:
            return SELL + spare
    # A reroll is only worth its price with gold left to buy what it shows.
    if state.gold - values.reroll_cost >= max(for_reroll, for_units + 2):
        return REROLL
    return FIGHT


@inlined
def _reserves(state: State, values: Values, style: int) -> tuple[int, int, int]:
    """The gold to keep after buying a unit, a level and a reroll."""
    if style == CASUAL:
        return 0, values.income, _NEVER
    most = enemy_range(values, state.round_number)[1]
    rounds_left = values.rounds - state.round_number
    next_level = level_price(state, values) if state.level < values.top_level else 0
    is_dear = next_level * (values.star_permille - 1000) > _LEVEL_WORTH * (values.reroll_cost + 1)
    if state.power < most:
        at_stake = damage_from(values, state.power, most)
        if rounds_left == 0 or at_stake * (2 if style == EXPERT else 1) >= state.hp:
            return 0, _NEVER if style == REROLLER else 0, 0
    elif rounds_left == 0:
        return _NEVER, _NEVER, _NEVER
    savings = values.interest_step * values.interest_cap
    if style == SAVER:
        return 0, savings, savings + next_level
    if style == REROLLER:
        is_due = (state.level - values.start_level + 1) * _ROUNDS_A_LEVEL <= state.round_number
        return 0, 0 if is_due else _NEVER, next_level if is_due else 0
    if style == LEVELLER:
        return 0, 0, next_level
    # Savings are run down as the rounds in which they could earn run out.
    savings = min(savings, values.interest_step * (rounds_left - 1))
    if style == EXPERT:
        savings *= state.power >= most
        return 0, savings, savings + (0 if is_dear else next_level)
    return 0, 0, savings // 2 + (0 if is_dear else next_level)


@inlined
def _promotion(state: State, values: Values, sees_traits: bool) -> int:
    """The slot of the bench that should take the field, or -1."""
    best = -1
    for slot in range(state.in_bench):
        piece = state.bench[at(slot)]
        best = max(best, values.piece_power[piece, 0] << 4 | slot)
    if best >= 0 and (state.in_field < state.level or best >> 4 > state.weakest_power):
        # On a full field the expert keeps a piece that holds a trait together.
        is_free = state.in_field < state.level or not sees_traits
        if is_free or _power_with(state, values, int64(state.bench[at(best & 15)])) > state.power:
            return best & 15
    for slot in range(state.in_bench if sees_traits else 0):
        if _power_with(state, values, int64(state.bench[at(slot)])) > state.power:
            return slot
    return -1


@subroutine
def _power_with(state: State, values: Values, newcomer: int) -> int:
    """The power of the field if `newcomer` replaced its weakest piece."""
    return appraise(state, values, state.weakest, newcomer)[0]


@inlined
def _best_offer(state: State, values: Values, style: int, budget: int) -> int:
    """The slot of the shop most worth buying, or -1."""
    to_beat = 0 if state.in_field < state.level else state.weakest_power
    wants_spare = state.in_bench == 0 and state.level < values.top_level
    best = 0
    for slot in range(state.in_shop):
        kind = int64(state.shop[at(slot)])
        power = values.piece_power[at(kind * STARS), 0]
        fielded = state.fielded_kinds >> kind & 1
        singles = remainder(state.owned[at(kind)], 3)
        worth = max(power - to_beat, int64(wants_spare))
        # Copies of a fielded unit lead to a star, and a third copy makes one now.
        worth = max(worth, power * (singles + 1) * (fielded | singles >> 1) // 2)
        if style == EXPERT and not fielded and to_beat:
            worth = max(worth, _power_with(state, values, kind * STARS) - state.power)
        worth *= values.units_cost[at(kind)] <= budget
        best = max(best, worth << 4 | slot)
    return best & 15 if best >> 4 else -1


@inlined
def _spare(state: State, values: Values) -> int:
    """The slot of the weakest benched piece whose unit is not on the field, or -1."""
    least = _NEVER
    for slot in range(state.in_bench):
        piece = state.bench[at(slot)]
        fielded = state.fielded_kinds >> int64(values.piece_kind[piece]) & 1
        least = min(least, fielded * _NEVER + (values.piece_power[piece, 0] << 4 | slot))
    return least & 15 if least < _NEVER else -1


@inlined
def _any_action(state: State, values: Values, memory: BaseMemory) -> int:
    """Draws slots that hold something until one is legal. Fighting always is."""
    while True:
        action = bot_roll(memory, BUY + state.in_shop + 2 * state.in_bench + state.in_field)
        if action >= BUY + state.in_shop:
            action += FIELD - BUY - state.in_shop
            if action >= FIELD + state.in_bench:
                action += BENCH - FIELD - state.in_bench
                if action >= BENCH + state.in_field:
                    action += SELL - BENCH - state.in_field
        if is_legal(state, values, action):
            return action
