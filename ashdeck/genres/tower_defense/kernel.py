"""Tower defense's kernel. An action is NEXT_WAVE, or a `purchase` at one slot."""

from ashdeck.genres.tower_defense.battle import fight, spawn_wave
from ashdeck.genres.tower_defense.layout import MAX_SLOTS, State, Values
from ashdeck.machine.buffers import Array
from ashdeck.machine.driver import LOSS, PLAYING, WIN, fill_column
from ashdeck.machine.jit import compiled, inlined, subroutine
from ashdeck.machine.rng import at, begin, remainder

NEXT_WAVE = 0


@compiled
def reset(state: State, values: Values, seed: int) -> None:
    begin(state, seed)
    state.lives = values.start_lives
    state.gold = values.start_gold
    state.wave = state.wave_size = state.earned = state.purchases = 0
    state.spawned = state.kills = state.leaks = state.leak_damage = 0
    state.spawned_hp = state.leaked_hp = state.dealt = 0
    for slot in range(MAX_SLOTS):
        state.tower_kind[slot] = values.gift_kind[slot]
        state.tower_level[slot] = values.gift_level[slot]
        state.tower_dealt[slot] = 0


@compiled
def step(state: State, values: Values, action: int) -> None:
    if state.result != PLAYING:
        return
    if action == NEXT_WAVE:
        _play_wave(state, values)
        return
    slot, option = slot_and_option(values, action)
    if 0 <= slot < values.slots_rows and can_buy(state, values, slot, option):
        state.gold -= price_of(state, values, slot, option)
        state.tower_kind[at(slot)] = kind_of(state, values, slot, option)
        state.tower_level[at(slot)] += 1
        state.purchases += 1


@compiled
def legal(state: State, values: Values, moves: Array) -> int:
    moves[0], count = NEXT_WAVE, 1
    for slot in range(values.slots_rows):
        for option in range(values.towers_rows + 1):
            moves[count] = purchase(values, slot, option)
            count += can_buy(state, values, slot, option)
    return count


@inlined
def measure(state: State, values: Values, table: Array, column: int) -> None:
    margin = lives_margin(state, values)
    metrics = state.wave, margin, state.lives, state.leaks, state.kills, state.earned
    fill_column(table, column, metrics)


@inlined
def lives_margin(state: State, values: Values) -> int:
    margin = values.start_lives - state.leak_damage
    for wave in range(state.wave, values.wave_count):
        margin -= values.waves_count[at(remainder(wave, values.waves_rows))]
    return margin


@inlined
def purchase(values: Values, slot: int, option: int) -> int:
    """An option is a kind of tower to build; the one after the last kind is the upgrade."""
    return 1 + slot * (values.towers_rows + 1) + option


@inlined
def slot_and_option(values: Values, action: int) -> tuple[int, int]:
    return divmod(action - 1, values.towers_rows + 1)


@inlined
def kind_of(state: State, values: Values, slot: int, option: int) -> int:
    return state.tower_kind[at(slot)] if option == values.towers_rows else option


@inlined
def price_of(state: State, values: Values, slot: int, option: int) -> int:
    return values.price[at(kind_of(state, values, slot, option)), at(state.tower_level[at(slot)])]


@inlined
def can_buy(state: State, values: Values, slot: int, option: int) -> bool:
    level = state.tower_level[at(slot)]
    fits = 0 < level < values.max_level if option == values.towers_rows else level == 0
    return fits and price_of(state, values, slot, option) <= state.gold


@subroutine
def _play_wave(state: State, values: Values) -> None:
    spawn_wave(state, values)
    fight(state, values)
    bounty = 0
    for enemy in range(state.wave_size):
        kind, hp = at(state.enemy_kind[at(enemy)]), state.enemy_hp[at(enemy)]
        state.kills += hp == 0
        state.leaks += hp > 0
        state.leaked_hp += hp
        state.leak_damage += values.enemies_damage[kind] * (hp > 0)
        bounty += values.enemies_bounty[kind] * (hp == 0)
    state.lives = max(0, values.start_lives - state.leak_damage)
    income = bounty * values.bounty_percent // 100 + (values.wave_reward if state.lives else 0)
    state.gold += income
    state.earned += income
    state.wave += 1
    if state.lives == 0:
        state.result = LOSS
    elif state.wave == values.wave_count:
        state.result = WIN
