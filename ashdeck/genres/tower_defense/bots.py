"""Tower defense's bots. They see the map, the tables and their gold, never the coming spawns."""

from ashdeck.genres.tower_defense.layout import Defense, Values
from ashdeck.genres.tower_defense.limits import TENTH_OF_CELL
from ashdeck.genres.tower_defense.rules import NEXT_WAVE, can_buy, kind_of, price_of, purchase
from ashdeck.machine.driver import Bot
from ashdeck.machine.jit import compiled, inlined
from ashdeck.machine.rng import BaseMemory, at, bot_roll, remainder

RANDOM, CASUAL, SKILLED, EXPERT, BUILDER, UPGRADER = range(6)
_PREFERRED = 1 << 60


@compiled
def choose(state: Defense, values: Values, bot: Bot, memory: BaseMemory) -> int:
    if bot.style <= CASUAL:
        return any_purchase(state, values, memory, bot.style)
    return best_purchase(state, values, bot.style)


@inlined
def any_purchase(state: Defense, values: Values, memory: BaseMemory, style: int) -> int:
    action, seen = NEXT_WAVE, int(style == RANDOM)
    for slot in range(values.slot_count):
        for option in range(values.towers_rows + 1):
            if can_buy(state, values, slot, option):
                in_range = values.coverage[at(slot), at(kind_of(state, values, slot, option))] > 0
                if in_range or style == RANDOM:
                    seen += 1
                    if bot_roll(memory, seen) == 0:
                        action = purchase(values, slot, option)
    return action


@inlined
def best_purchase(state: Defense, values: Values, style: int) -> int:
    """The affordable purchase that adds the most damage to a passing enemy for its gold."""
    action, best_value = NEXT_WAVE, 0
    for slot in range(values.slot_count):
        level = state.tower_level[at(slot)]
        first = values.towers_rows if level else 0
        for option in range(first, values.towers_rows + (level > 0)):
            if not can_buy(state, values, slot, option):
                continue
            kind = at(kind_of(state, values, slot, option))
            before, after = values.power[kind, at(level)], values.power[kind, at(level + 1)]
            gain = after - before
            if style == EXPERT:
                gain = _useful(state, values, kind, after) - _useful(state, values, kind, before)
            price = price_of(state, values, slot, option)
            # Rounded up, so that no price makes a real gain look like none.
            value = (gain * values.coverage[at(slot), kind] * 100 + price) // (price + 1)
            if value > 0 and style == (UPGRADER if level else BUILDER):
                value += _PREFERRED
            if value > best_value:
                action, best_value = purchase(values, slot, option), value
    return action


@inlined
def _useful(state: Defense, values: Values, kind: int, power: int) -> int:
    """Sixteen times what a shot takes off a wave, after armor, overkill and splash.

    The wave is the one halfway from the next to the last, since a tower has to serve in them all.
    """
    wave = (state.wave + values.wave_count - 1) // 2
    row = at(remainder(wave, values.waves_rows))
    hp = values.wave_mean_hp[row] + wave * values.wave_hp_step
    damage = max(min(power, 1), power - values.wave_mean_armor[row])
    # On average half of the last hit on an enemy is wasted.
    landed = min(16 * hp, 32 * damage * hp // (2 * hp + damage))
    # A splash spans twice its radius, and about a quarter of those it would catch are dead.
    bystanders = 24 * values.towers_splash[kind] * TENTH_OF_CELL // values.wave_mean_spacing[row]
    return landed * min(16 + bystanders, 64) // 16
