"""The auto-battler's kernel. `layout` says how pieces and actions are coded."""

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
from ashdeck.machine.buffers import Array
from ashdeck.machine.driver import LOSS, WIN, fill_column
from ashdeck.machine.jit import compiled, inlined, subroutine
from ashdeck.machine.rng import at, begin, minstd, remainder, reseed, roll


@compiled
def reset(state: State, values: Values, seed: int) -> None:
    begin(state, seed)
    state.round_number = 1
    state.actions_left = values.action_limit
    state.hp = values.player_hp
    state.gold = state.earned = values.start_gold
    state.level = values.start_level
    state.spent = state.streak = state.rounds_won = state.interest = state.last_enemy = 0
    state.rerolls = state.bought = state.combined = 0
    state.in_pool = state.in_shop = state.in_bench = state.in_field = 0
    for kind in range(values.units_rows):
        state.owned[at(kind)] = 0
        if values.units_level[at(kind)] <= state.level:
            _add_to_pool(state, kind, values.units_copies[at(kind)])
    for gift in range(values.gifts):
        _take_gift(state, values.gift_kind[at(gift)])
    muster(state, values)
    _refresh_shop(state, values)


@compiled
def step(state: State, values: Values, action: int) -> None:
    if state.result:
        return
    refresh = False
    if action != FIGHT and is_legal(state, values, action):
        if action == REROLL:
            _pay(state, values.reroll_cost)
            state.rerolls += 1
            refresh = True
        elif action == LEVEL:
            _level_up(state, values)
        elif action < FIELD:
            _buy(state, values, action - BUY)
        elif action < BENCH:
            _send_to_field(state, values, action - FIELD)
        elif action < SELL:
            _send_to_bench(state, values, action - BENCH)
        else:
            _sell(state, values, action - SELL)
    state.actions_left -= 1
    if action == FIGHT or state.actions_left == 0:
        _fight(state, values)
        refresh = state.result == 0
    if refresh:
        _refresh_shop(state, values)


@compiled
def legal(state: State, values: Values, moves: Array) -> int:
    count = 0
    for action in range(SELL + state.in_bench):
        moves[count] = action
        count += is_legal(state, values, action)
    return count


@compiled
def resample(state: State, values: Values, seat: int, seed: int) -> None:
    """The pool is refilled kind by kind, so that nothing of its true order survives."""
    reseed(state, seed)
    state.in_pool = 0
    for kind in range(values.units_rows):
        copies = values.units_copies[kind] - state.owned[kind]
        for slot in range(state.in_shop):
            copies -= state.shop[slot] == kind
        for gift in range(values.gifts):
            copies += values.gift_kind[gift] == kind
        if values.units_level[kind] <= state.level:
            _add_to_pool(state, kind, copies)


@inlined
def measure(state: State, values: Values, table: Array, column: int) -> None:
    margin = state.hp if state.result == WIN else state.round_number - values.rounds - 1
    metrics = (
        state.round_number, margin, state.hp, state.rounds_won, state.power, state.level,
        state.earned, state.interest, state.rerolls, state.combined,
    )  # fmt: skip
    fill_column(table, column, metrics)


@inlined
def is_legal(state: State, values: Values, action: int) -> bool:
    if action < BUY:
        if action == LEVEL:
            return state.level < values.top_level and level_price(state, values) <= state.gold
        return action == FIGHT or (action == REROLL and values.reroll_cost <= state.gold)
    if action < FIELD:
        if action - BUY >= state.in_shop:
            return False
        kind = state.shop[at(action - BUY)]
        return values.units_cost[kind] <= state.gold and has_room(state, values, kind)
    if action < BENCH:
        return action - FIELD < state.in_bench
    if action < SELL:
        return action - BENCH < state.in_field and state.in_bench < values.bench_size
    return action - SELL < state.in_bench


@inlined
def has_room(state: State, values: Values, kind: int) -> bool:
    """A third copy needs no room, as it combines at once."""
    free = state.in_field < state.level or state.in_bench < values.bench_size
    return free or remainder(state.owned[at(kind)], 3) == 2


@inlined
def level_price(state: State, values: Values) -> int:
    return values.level_cost + values.level_cost_step * (state.level - values.start_level)


@inlined
def interest_on(values: Values, gold: int) -> int:
    return min(gold // values.interest_step, values.interest_cap)


@inlined
def wages(values: Values, streak: int) -> int:
    """What a round pays besides interest, when it leaves the player on `streak`."""
    if streak > 0:
        return values.income + values.win_gold + min(streak - 1, values.win_streak_cap)
    return values.income + min(-streak - 1, values.loss_streak_cap)


@inlined
def enemy_range(values: Values, round_number: int) -> tuple[int, int]:
    """The least and the most power that a round's enemy can have."""
    usual = values.enemy_power + values.enemy_step * (round_number - 1)
    swing = usual * values.luck_permille // 1000
    return usual - swing, usual + swing


@inlined
def damage_from(values: Values, power: int, enemy: int) -> int:
    """The HP that a fight costs. A tie goes to the player."""
    if power >= enemy:
        return 0
    return values.loss_damage + values.rout_damage * (enemy - power) // enemy


@inlined
def appraise(state: State, values: Values, swapped: int, newcomer: int) -> tuple[int, int, int]:
    """The field's power, kinds (a bit each) and weakest piece (power * 16 + slot).

    The piece `newcomer` stands in for the one in slot `swapped`, unless that is -1.
    """
    kinds = counts = 0  # `counts` holds each trait's different units, in four bits a trait
    for slot in range(state.in_field):
        piece = at(newcomer if slot == swapped else int64(state.field[at(slot)]))
        kind = int64(values.piece_kind[piece])
        counts += (~kinds >> kind & 1) << 4 * int64(values.piece_trait[piece])
        kinds |= 1 << kind
    power, least = 0, 1 << 60
    for slot in range(state.in_field):
        piece = at(newcomer if slot == swapped else int64(state.field[at(slot)]))
        trait = int64(values.piece_trait[piece])
        active = counts >> 4 * trait & 15 >= values.traits_size[at(trait)]
        own = values.piece_power[piece, at(active)]
        power += own
        least = min(least, own << 4 | slot)
    return power, kinds, least


@subroutine
def muster(state: State, values: Values) -> None:
    """Take stock of the field after it changes."""
    state.power, state.fielded_kinds, least = appraise(state, values, -1, 0)
    state.weakest, state.weakest_power = least & 15, least >> 4


@inlined
def _take_gift(state: State, kind: int) -> None:
    state.owned[at(kind)] += 1
    if state.in_field < state.level:
        state.field[at(state.in_field)] = kind * STARS
        state.in_field += 1
    else:
        state.bench[at(state.in_bench)] = kind * STARS
        state.in_bench += 1


@inlined
def _pay(state: State, price: int) -> None:
    state.gold -= price
    state.spent += price


@inlined
def _add_to_pool(state: State, kind: int, copies: int) -> None:
    first = state.in_pool
    for index in range(copies):
        state.pool[at(first + index)] = kind
    state.in_pool = first + copies


@subroutine
def _refresh_shop(state: State, values: Values) -> None:
    size, rng = state.in_pool, state.rng
    for slot in range(state.in_shop):
        state.pool[at(size + slot)] = state.shop[at(slot)]
    size += state.in_shop
    state.in_shop = min(values.shop_size, size)
    for slot in range(state.in_shop):
        rng = minstd(rng)
        drawn = at(remainder(rng, size))
        size -= 1
        state.shop[at(slot)] = state.pool[drawn]
        state.pool[drawn] = state.pool[at(size)]
    state.in_pool, state.rng = size, rng


@inlined
def _level_up(state: State, values: Values) -> None:
    _pay(state, level_price(state, values))
    state.level += 1
    for kind in range(values.units_rows):
        if values.units_level[at(kind)] == state.level:
            _add_to_pool(state, kind, values.units_copies[at(kind)])


@inlined
def _buy(state: State, values: Values, slot: int) -> None:
    kind = int64(state.shop[at(slot)])
    state.in_shop -= 1
    state.shop[at(slot)] = state.shop[at(state.in_shop)]
    _pay(state, values.units_cost[at(kind)])
    state.bought += 1
    owned = int64(state.owned[at(kind)]) + 1
    state.owned[at(kind)] = owned
    piece = kind * STARS
    while piece < kind * STARS + STARS - 1 and remainder(owned, 3) == 0:
        owned //= 3
        _remove_all(state, piece)
        state.combined += 1
        piece += 1
    if state.in_field < state.level:
        state.field[at(state.in_field)] = piece
        state.in_field += 1
        muster(state, values)
    else:
        state.bench[at(state.in_bench)] = piece
        state.in_bench += 1


@inlined
def _remove_all(state: State, piece: int) -> None:
    kept = 0
    for slot in range(state.in_field):
        state.field[at(kept)] = state.field[at(slot)]
        kept += state.field[at(slot)] != piece
    state.in_field, kept = kept, 0
    for slot in range(state.in_bench):
        state.bench[at(kept)] = state.bench[at(slot)]
        kept += state.bench[at(slot)] != piece
    state.in_bench = kept


@inlined
def _take_from_bench(state: State, slot: int) -> int:
    piece = state.bench[at(slot)]
    state.in_bench -= 1
    state.bench[at(slot)] = state.bench[at(state.in_bench)]
    return piece


@inlined
def _send_to_field(state: State, values: Values, slot: int) -> None:
    if state.in_field < state.level:
        state.field[at(state.in_field)] = _take_from_bench(state, slot)
        state.in_field += 1
    else:
        here, there = at(slot), at(state.weakest)
        state.bench[here], state.field[there] = state.field[there], state.bench[here]
    muster(state, values)


@inlined
def _send_to_bench(state: State, values: Values, slot: int) -> None:
    state.bench[at(state.in_bench)] = state.field[at(slot)]
    state.in_bench += 1
    state.in_field -= 1
    state.field[at(slot)] = state.field[at(state.in_field)]
    muster(state, values)


@inlined
def _sell(state: State, values: Values, slot: int) -> None:
    piece = _take_from_bench(state, slot)
    kind, copies = values.piece_kind[piece], values.piece_copies[piece]
    state.owned[kind] -= copies
    _add_to_pool(state, int64(kind), int64(copies))
    _pay(state, -values.units_cost[kind] * copies)


@inlined
def _fight(state: State, values: Values) -> None:
    least, most = enemy_range(values, state.round_number)
    state.last_enemy = least + roll(state, most - least + 1)
    if state.power >= state.last_enemy:
        state.rounds_won += 1
        state.streak = max(state.streak, 0) + 1
    else:
        state.streak = min(state.streak, 0) - 1
        state.hp = max(0, state.hp - damage_from(values, state.power, state.last_enemy))
    if state.hp == 0:
        state.result = LOSS
    elif state.round_number == values.rounds:
        state.result = WIN
    else:
        interest = interest_on(values, state.gold)
        paid = interest + wages(values, state.streak)
        state.interest += interest
        state.gold += paid
        state.earned += paid
        state.round_number += 1
        state.actions_left = values.action_limit
