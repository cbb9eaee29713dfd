"""Tower defense's bots. They see the map, the tables and their gold, never the coming spawns."""

from ashdeck.genres.tower_defense.kernel import NEXT_WAVE, can_buy, kind_of, price_of, purchase
from ashdeck.genres.tower_defense.layout import TENTH_OF_CELL, Rules, State
from ashdeck.machine.jit import compiled, inlined, subroutine
from ashdeck.machine.rng import at, bot_roll, remainder

RANDOM, CASUAL, SKILLED, EXPERT, BUILDER, UPGRADER = range(6)
_PREFERRED = 1 << 60


@compiled
def choose(state: State, rules: Rules, bot: int) -> int:
    return _any_purchase(state, rules, bot) if bot <= CASUAL else _best_purchase(state, rules, bot)


@subroutine
def _any_purchase(state: State, rules: Rules, bot: int) -> int:
    action, seen = NEXT_WAVE, int(bot == RANDOM)
    for slot in range(rules.slots_rows):
        for option in range(rules.towers_rows + 1):
            if can_buy(state, rules, slot, option):
                in_range = rules.coverage[at(slot), at(kind_of(state, rules, slot, option))] > 0
                if in_range or bot == RANDOM:
                    seen += 1
                    if bot_roll(state, seen) == 0:
                        action = purchase(rules, slot, option)
    return action


@subroutine
def _best_purchase(state: State, rules: Rules, bot: int) -> int:
    """The affordable purchase that adds the most damage to a passing enemy for its gold."""
    action, best_value = NEXT_WAVE, 0
    for slot in range(rules.slots_rows):
        level = state.tower_level[at(slot)]
        first = rules.towers_rows if level else 0
        for option in range(first, rules.towers_rows + (level > 0)):
            if not can_buy(state, rules, slot, option):
                continue
            kind = at(kind_of(state, rules, slot, option))
            before, after = rules.power[kind, at(level)], rules.power[kind, at(level + 1)]
            gain = after - before
            if bot == EXPERT:
                gain = _useful(state, rules, kind, after) - _useful(state, rules, kind, before)
            price = price_of(state, rules, slot, option)
            # Rounded up, so that no price makes a real gain look like none.
            value = (gain * rules.coverage[at(slot), kind] * 100 + price) // (price + 1)
            if value > 0 and bot == (UPGRADER if level else BUILDER):
                value += _PREFERRED
            if value > best_value:
                action, best_value = purchase(rules, slot, option), value
    return action


@inlined
def _useful(state: State, rules: Rules, kind: int, power: int) -> int:
    """Sixteen times what a shot takes off a wave, after armor, overkill and splash.

    The wave is the one halfway from the next to the last, since a tower has to serve in them all.
    """
    wave = (state.wave + rules.wave_count - 1) // 2
    row = at(remainder(wave, rules.waves_rows))
    hp = rules.wave_mean_hp[row] + wave * rules.wave_hp_step
    damage = max(min(power, 1), power - rules.wave_mean_armor[row])
    # On average half of the last hit on an enemy is wasted.
    landed = min(16 * hp, 32 * damage * hp // (2 * hp + damage))
    # A splash spans twice its radius, and about a quarter of those it would catch are dead.
    bystanders = 24 * rules.towers_splash[kind] * TENTH_OF_CELL // rules.wave_mean_spacing[row]
    return landed * min(16 + bystanders, 64) // 16
