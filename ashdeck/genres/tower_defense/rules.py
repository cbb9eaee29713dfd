"""The rules between waves, for both kernels. An action is NEXT_WAVE, or a `purchase` at a slot."""

from ashdeck.genres.tower_defense.layout import Defense, Values
from ashdeck.machine.buffers import Array
from ashdeck.machine.driver import LOSS, WIN, fill_column
from ashdeck.machine.jit import inlined
from ashdeck.machine.rng import at, begin, remainder

NEXT_WAVE = 0


@inlined
def begin_game(state: Defense, values: Values, seed: int) -> None:
    begin(state, seed)
    state.lives = values.start_lives
    state.gold = values.start_gold
    state.wave = state.earned = state.purchases = 0
    state.spawned = state.kills = state.leaks = state.leak_damage = 0
    state.spawned_hp = state.leaked_hp = state.dealt = 0
    for slot in range(len(state.tower_kind)):
        state.tower_kind[slot] = values.gift_kind[slot]
        state.tower_level[slot] = values.gift_level[slot]
        state.tower_dealt[slot] = 0


@inlined
def buy(state: Defense, values: Values, action: int) -> None:
    slot, option = slot_and_option(values, action)
    if 0 <= slot < values.slot_count and can_buy(state, values, slot, option):
        state.gold -= price_of(state, values, slot, option)
        state.tower_kind[at(slot)] = kind_of(state, values, slot, option)
        state.tower_level[at(slot)] += 1
        state.purchases += 1


@inlined
def list_moves(state: Defense, values: Values, moves: Array) -> int:
    moves[0], count = NEXT_WAVE, 1
    for slot in range(values.slot_count):
        for option in range(values.towers_rows + 1):
            moves[count] = purchase(values, slot, option)
            count += can_buy(state, values, slot, option)
    return count


@inlined
def end_wave(state: Defense, values: Values, bounty: int) -> None:
    state.lives = max(0, values.start_lives - state.leak_damage)
    income = bounty * values.bounty_percent // 100 + (values.wave_reward if state.lives else 0)
    state.gold += income
    state.earned += income
    state.wave += 1
    if state.lives == 0:
        state.result = LOSS
    elif state.wave == values.wave_count:
        state.result = WIN


@inlined
def write_metrics(state: Defense, values: Values, table: Array, column: int) -> None:
    margin = lives_margin(state, values)
    metrics = state.wave, margin, state.lives, state.leaks, state.kills, state.earned
    fill_column(table, column, metrics)


@inlined
def lives_margin(state: Defense, values: Values) -> int:
    margin = values.start_lives - state.leak_damage
    for wave in range(state.wave, values.wave_count):
        margin -= values.wave_size[at(remainder(wave, values.wave_cycle))]
    return margin


@inlined
def purchase(values: Values, slot: int, option: int) -> int:
    """An option is a kind of tower to build; the one after the last kind is the upgrade."""
    return 1 + slot * (values.towers_rows + 1) + option


@inlined
def slot_and_option(values: Values, action: int) -> tuple[int, int]:
    return divmod(action - 1, values.towers_rows + 1)


@inlined
def kind_of(state: Defense, values: Values, slot: int, option: int) -> int:
    return state.tower_kind[at(slot)] if option == values.towers_rows else option


@inlined
def price_of(state: Defense, values: Values, slot: int, option: int) -> int:
    return values.price[at(kind_of(state, values, slot, option)), at(state.tower_level[at(slot)])]


@inlined
def can_buy(state: Defense, values: Values, slot: int, option: int) -> bool:
    level, top = state.tower_level[at(slot)], values.top_level[at(state.tower_kind[at(slot)])]
    fits = 0 < level < top if option == values.towers_rows else level == 0
    return fits and price_of(state, values, slot, option) <= state.gold
