"""Tower defense's rules. An action is NEXT_WAVE, or a `purchase` at one slot."""

from ashdeck.genres.tower_defense.battle import fight, spawn_wave
from ashdeck.genres.tower_defense.layout import MAX_SLOTS, Rules, State
from ashdeck.machine.driver import LOSS, PLAYING, WIN
from ashdeck.machine.jit import compiled, inlined, subroutine
from ashdeck.machine.rng import at, begin, remainder

NEXT_WAVE = 0


@compiled
def reset(state: State, rules: Rules, seed: int) -> None:
    begin(state, seed)
    state.lives = rules.start_lives
    state.gold = rules.start_gold
    state.wave = state.wave_size = state.earned = state.purchases = 0
    state.spawned = state.kills = state.leaks = state.leak_damage = 0
    state.spawned_hp = state.leaked_hp = state.dealt = 0
    for slot in range(MAX_SLOTS):
        state.tower_kind[slot] = state.tower_level[slot] = state.tower_dealt[slot] = 0


@compiled
def step(state: State, rules: Rules, action: int) -> None:
    if state.result != PLAYING:
        return
    if action == NEXT_WAVE:
        _play_wave(state, rules)
        return
    slot, option = slot_and_option(rules, action)
    if 0 <= slot < rules.slots_rows and can_buy(state, rules, slot, option):
        state.gold -= price_of(state, rules, slot, option)
        state.tower_kind[at(slot)] = kind_of(state, rules, slot, option)
        state.tower_level[at(slot)] += 1
        state.purchases += 1


@inlined
def measure(state: State, rules: Rules) -> tuple[int, ...]:
    margin = rules.start_lives - state.leak_damage
    for wave in range(state.wave, rules.wave_count):
        margin -= rules.waves_count[at(remainder(wave, rules.waves_rows))]
    return state.wave, margin, state.lives, state.leaks, state.kills, state.earned


@inlined
def purchase(rules: Rules, slot: int, option: int) -> int:
    """An option is a kind of tower to build; the one after the last kind is the upgrade."""
    return 1 + slot * (rules.towers_rows + 1) + option


@inlined
def slot_and_option(rules: Rules, action: int) -> tuple[int, int]:
    return divmod(action - 1, rules.towers_rows + 1)


@inlined
def kind_of(state: State, rules: Rules, slot: int, option: int) -> int:
    return state.tower_kind[at(slot)] if option == rules.towers_rows else option


@inlined
def price_of(state: State, rules: Rules, slot: int, option: int) -> int:
    return rules.price[at(kind_of(state, rules, slot, option)), at(state.tower_level[at(slot)])]


@inlined
def can_buy(state: State, rules: Rules, slot: int, option: int) -> bool:
    level = state.tower_level[at(slot)]
    fits = 0 < level < rules.max_level if option == rules.towers_rows else level == 0
    return fits and price_of(state, rules, slot, option) <= state.gold


@subroutine
def _play_wave(state: State, rules: Rules) -> None:
    spawn_wave(state, rules)
    fight(state, rules)
    bounty = 0
    for enemy in range(state.wave_size):
        kind, hp = at(state.enemy_kind[at(enemy)]), state.enemy_hp[at(enemy)]
        state.kills += hp == 0
        state.leaks += hp > 0
        state.leaked_hp += hp
        state.leak_damage += rules.enemies_damage[kind] * (hp > 0)
        bounty += rules.enemies_bounty[kind] * (hp == 0)
    state.lives = max(0, rules.start_lives - state.leak_damage)
    income = bounty * rules.bounty_percent // 100 + (rules.wave_reward if state.lives else 0)
    state.gold += income
    state.earned += income
    state.wave += 1
    if state.lives == 0:
        state.result = LOSS
    elif state.wave == rules.wave_count:
        state.result = WIN
