"""The full kernel's bots. They read the tables of the waves to come, but never the seed's luck."""

from ashdeck.genres.tower_defense.bots import (
    BUILDER,
    CASUAL,
    EXPERT,
    RANDOM,
    UPGRADER,
    any_purchase,
    best_purchase,
)
from ashdeck.genres.tower_defense.full.forecast import (
    RAW,
    SIGHT,
    WITH_SLOW,
    Forecast,
    estimate,
    front_hp,
)
from ashdeck.genres.tower_defense.full.layout import SORTS, State, Values
from ashdeck.genres.tower_defense.rules import NEXT_WAVE, kind_of, price_of, purchase
from ashdeck.machine.driver import Bot
from ashdeck.machine.jit import compiled, inlined, subroutine
from ashdeck.machine.rng import at, bot_roll

Memory = Forecast
_SAFE_SHARE = 0.25
"""The share of the next wave at risk below which a bot dares to save."""
_WORTH_WAITING = 1.1
_SHORT_SIGHT, _SHORT_GAME = 2, 10
_CASUAL_DOUBLINGS = 12
"""The casual bot doubles each purchase's worth a random number of times, below this."""
_TOWERS_HELPED = 0.6
"""How many of the other towers fire longer at an enemy because one has slowed it."""


@compiled
def choose(state: State, values: Values, bot: Bot, memory: Memory) -> int:
    return _decide(state, values, bot.style, memory)


@subroutine
def _decide(state: State, values: Values, style: int, memory: Memory) -> int:
    if style == RANDOM or (style == CASUAL and values.is_plain):
        return any_purchase(state, values, memory, style)
    if values.is_plain:
        return best_purchase(state, values, style)
    sight = min(SIGHT if style == EXPERT else _SHORT_SIGHT, values.wave_count - state.wave)
    sight = 1 if style == CASUAL else sight
    income = max(state.last_income, values.wave_reward) * (sight > 1)
    care = WITH_SLOW if style == EXPERT else RAW
    # No tower can be sold, so in a long game a slot is worth a part of the gold still to come.
    to_come = income * max(0, values.wave_count - state.wave - _SHORT_GAME)
    rent = to_come * (4 if style == EXPERT else 1) // max(1, values.slot_count)
    income += to_come if style == EXPERT else to_come * 3 // 10
    return planned_purchase(state, values, memory, (style, care, sight), (income, rent))


@subroutine
def planned_purchase(
    state: State, values: Values, memory: Memory, way: tuple[int, int, int], gold: tuple[int, int]
) -> int:
    """What takes most HP out of risk for its gold, or none if waiting would buy a better one.

    `way` is the bot's style, its care, and the waves that it looks ahead. `gold` is the income
    that it would wait for, and what it adds to the price of a new tower for using up a slot.
    """
    (style, care, sight), (income, rent) = way, gold
    action, best, awaited, risk = NEXT_WAVE, 0.0, 0.0, -1.0
    for is_awaited in range(2):
        for slot in range(values.slot_count):
            level, kinds = state.tower_level[at(slot)], values.towers_rows
            can_rise = 0 < level < values.top_level[at(state.tower_kind[at(slot)])]
            for option in range(kinds if level else 0, kinds + can_rise):
                price = price_of(state, values, slot, option)
                if price > state.gold + income or (price > state.gold) != is_awaited:
                    continue
                if risk < 0:
                    risk = survey(state, values, memory, care, sight)
                tower = slot, kind_of(state, values, slot, option), level
                cost = price + 1 + (0 if level else rent)
                value = _relief(state, values, memory, tower, care, sight) / cost
                value *= 1e9 if style == (UPGRADER if level else BUILDER) else 1
                if style == CASUAL:
                    value *= 1 << bot_roll(memory, _CASUAL_DOUBLINGS)
                if is_awaited:
                    awaited = max(awaited, value)
                elif value > best:
                    action, best = purchase(values, slot, option), value
        if action == NEXT_WAVE or risk > _SAFE_SHARE:
            return action
    return NEXT_WAVE if awaited > _WORTH_WAITING * best else action


@inlined
def _at_risk(memory: Memory, hp: float, damage: float, slowed: float) -> float:
    """The HP that may get through. It falls smoothly, so that spare damage is still worth a bit."""
    longer = slowed * _TOWERS_HELPED / max(memory.towers, 3)
    return hp * hp / (hp + 2.5 * damage * (1 + longer / (1 + longer)))


@subroutine
def survey(state: State, values: Values, memory: Memory, care: int, sight: int) -> float:
    """Fill the memory, and return the share of the next wave's HP that is at risk."""
    fronts, total, at_risk = values.path_count * SORTS, 1.0, 0.0
    for ahead in range(sight):
        memory.towers = 0
        for front in range(fronts):
            memory.hp[ahead, front] = front_hp(values, state.wave + ahead, front)
            memory.damage[ahead, front] = memory.slowed[ahead, front] = 0
        for slot in range(values.slot_count):
            if state.tower_level[at(slot)]:
                tower = slot, state.tower_kind[at(slot)], state.tower_level[at(slot)]
                estimate(values, state.wave + ahead, tower, care, memory)
                memory.towers += 1
                for front in range(fronts):
                    memory.damage[at(ahead), at(front)] += memory.dealt[at(front)]
                    memory.slowed[at(ahead), at(front)] += memory.slowing[at(front)]
    for front in range(fronts):
        hp = memory.hp[0, front]
        if hp:
            total += hp
            at_risk += _at_risk(memory, hp, memory.damage[0, front], memory.slowed[0, front])
    return at_risk / total


@inlined
def _relief(
    state: State, values: Values, memory: Memory, tower: tuple[int, int, int], care: int, sight: int
) -> float:
    """How much less HP is at risk once a slot, kind and level has risen by one level."""
    (slot, kind, level), fronts, relief = tower, values.path_count * SORTS, 0.0
    for ahead in range(sight):
        if level:
            estimate(values, state.wave + ahead, tower, care, memory)
        for front in range(fronts):
            memory.before[0, at(front)] = memory.dealt[at(front)] if level else 0
            memory.before[1, at(front)] = memory.slowing[at(front)] if level else 0
        estimate(values, state.wave + ahead, (slot, kind, level + 1), care, memory)
        for front in range(fronts):
            w, f = at(ahead), at(front)
            dealt = memory.dealt[f] - memory.before[0, f]
            slowing = memory.slowing[f] - memory.before[1, f]
            if dealt or slowing:
                hp, damage, slowed = memory.hp[w, f], memory.damage[w, f], memory.slowed[w, f]
                after = _at_risk(memory, hp, damage + dealt, slowed + slowing)
                relief += (_at_risk(memory, hp, damage, slowed) - after) / (1 + ahead)
    return relief
