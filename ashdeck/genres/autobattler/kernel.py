"""The auto-battler's rules. `layout` says how pieces and actions are coded."""

from numba import int64

from ashdeck.genres.autobattler.layout import (
    BENCH,
    BUY,
    FIELD,
    FIGHT,
    LEVEL,
    REROLL,
    SELL,
    STARS,
    Rules,
    State,
)
from ashdeck.machine.driver import LOSS, WIN
from ashdeck.machine.jit import compiled, inlined, subroutine
from ashdeck.machine.rng import at, begin, minstd, remainder, roll


@compiled
def reset(state: State, rules: Rules, seed: int) -> None:
    begin(state, seed)
    state.round_number = 1
    state.actions_left = rules.action_limit
    state.hp = rules.player_hp
    state.gold = state.earned = rules.start_gold
    state.level = rules.start_level
    state.spent = state.streak = state.rounds_won = state.interest = state.last_enemy = 0
    state.rerolls = state.bought = state.combined = 0
    state.in_pool = state.in_shop = state.in_bench = state.in_field = 0
    for kind in range(rules.units_rows):
        state.owned[at(kind)] = 0
        if rules.units_level[at(kind)] <= state.level:
            _add_to_pool(state, kind, rules.units_copies[at(kind)])
    muster(state, rules)
    _refresh_shop(state, rules)


@compiled
def step(state: State, rules: Rules, action: int) -> None:
    if state.result:
        return
    refresh = False
    if action != FIGHT and is_legal(state, rules, action):
        if action == REROLL:
            _pay(state, rules.reroll_cost)
            state.rerolls += 1
            refresh = True
        elif action == LEVEL:
            _level_up(state, rules)
        elif action < FIELD:
            _buy(state, rules, action - BUY)
        elif action < BENCH:
            _send_to_field(state, rules, action - FIELD)
        elif action < SELL:
            _send_to_bench(state, rules, action - BENCH)
        else:
            _sell(state, rules, action - SELL)
    state.actions_left -= 1
    if action == FIGHT or state.actions_left == 0:
        _fight(state, rules)
        refresh = state.result == 0
    if refresh:
        _refresh_shop(state, rules)


@inlined
def measure(state: State, rules: Rules) -> tuple[int, ...]:
    margin = state.hp if state.result == WIN else state.round_number - rules.rounds - 1
    return (
        state.round_number, margin, state.hp, state.rounds_won, state.power, state.level,
        state.earned, state.interest, state.rerolls, state.combined,
    )  # fmt: skip


@inlined
def is_legal(state: State, rules: Rules, action: int) -> bool:
    if action < BUY:
        if action == LEVEL:
            return state.level < rules.top_level and level_price(state, rules) <= state.gold
        return action == FIGHT or (action == REROLL and rules.reroll_cost <= state.gold)
    if action < FIELD:
        if action - BUY >= state.in_shop:
            return False
        kind = state.shop[at(action - BUY)]
        return rules.units_cost[kind] <= state.gold and has_room(state, rules, kind)
    if action < BENCH:
        return action - FIELD < state.in_bench
    if action < SELL:
        return action - BENCH < state.in_field and state.in_bench < rules.bench_size
    return action - SELL < state.in_bench


@inlined
def has_room(state: State, rules: Rules, kind: int) -> bool:
    """A third copy needs no room, as it combines at once."""
    free = state.in_field < state.level or state.in_bench < rules.bench_size
    return free or remainder(state.owned[at(kind)], 3) == 2


@inlined
def level_price(state: State, rules: Rules) -> int:
    return rules.level_cost + rules.level_cost_step * (state.level - rules.start_level)


@inlined
def interest_on(rules: Rules, gold: int) -> int:
    return min(gold // rules.interest_step, rules.interest_cap)


@inlined
def wages(rules: Rules, streak: int) -> int:
    """What a round pays besides interest, when it leaves the player on `streak`."""
    if streak > 0:
        return rules.income + rules.win_gold + min(streak - 1, rules.win_streak_cap)
    return rules.income + min(-streak - 1, rules.loss_streak_cap)


@inlined
def enemy_range(rules: Rules, round_number: int) -> tuple[int, int]:
    """The least and the most power that a round's enemy can have."""
    usual = rules.enemy_power + rules.enemy_step * (round_number - 1)
    swing = usual * rules.luck_permille // 1000
    return usual - swing, usual + swing


@inlined
def damage_from(rules: Rules, power: int, enemy: int) -> int:
    """The HP that a fight costs. A tie goes to the player."""
    if power >= enemy:
        return 0
    return rules.loss_damage + rules.rout_damage * (enemy - power) // enemy


@inlined
def appraise(state: State, rules: Rules, swapped: int, newcomer: int) -> tuple[int, int, int]:
    """The field's power, kinds (a bit each) and weakest piece (power * 16 + slot).

    The piece `newcomer` stands in for the one in slot `swapped`, unless that is -1.
    """
    kinds = counts = 0  # `counts` holds each trait's different units, in four bits a trait
    for slot in range(state.in_field):
        piece = at(newcomer if slot == swapped else int64(state.field[at(slot)]))
        kind = int64(rules.piece_kind[piece])
        counts += (~kinds >> kind & 1) << 4 * int64(rules.piece_trait[piece])
        kinds |= 1 << kind
    power, least = 0, 1 << 60
    for slot in range(state.in_field):
        piece = at(newcomer if slot == swapped else int64(state.field[at(slot)]))
        trait = int64(rules.piece_trait[piece])
        active = counts >> 4 * trait & 15 >= rules.traits_size[at(trait)]
        own = rules.piece_power[piece, at(active)]
        power += own
        least = min(least, own << 4 | slot)
    return power, kinds, least


@subroutine
def muster(state: State, rules: Rules) -> None:
    """Take stock of the field after it changes."""
    state.power, state.fielded_kinds, least = appraise(state, rules, -1, 0)
    state.weakest, state.weakest_power = least & 15, least >> 4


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
def _refresh_shop(state: State, rules: Rules) -> None:
    size, rng = state.in_pool, state.rng
    for slot in range(state.in_shop):
        state.pool[at(size + slot)] = state.shop[at(slot)]
    size += state.in_shop
    state.in_shop = min(rules.shop_size, size)
    for slot in range(state.in_shop):
        rng = minstd(rng)
        drawn = at(remainder(rng, size))
        size -= 1
        state.shop[at(slot)] = state.pool[drawn]
        state.pool[drawn] = state.pool[at(size)]
    state.in_pool, state.rng = size, rng


@inlined
def _level_up(state: State, rules: Rules) -> None:
    _pay(state, level_price(state, rules))
    state.level += 1
    for kind in range(rules.units_rows):
        if rules.units_level[at(kind)] == state.level:
            _add_to_pool(state, kind, rules.units_copies[at(kind)])


@inlined
def _buy(state: State, rules: Rules, slot: int) -> None:
    kind = int64(state.shop[at(slot)])
    state.in_shop -= 1
    state.shop[at(slot)] = state.shop[at(state.in_shop)]
    _pay(state, rules.units_cost[at(kind)])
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
        muster(state, rules)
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
def _send_to_field(state: State, rules: Rules, slot: int) -> None:
    if state.in_field < state.level:
        state.field[at(state.in_field)] = _take_from_bench(state, slot)
        state.in_field += 1
    else:
        here, there = at(slot), at(state.weakest)
        state.bench[here], state.field[there] = state.field[there], state.bench[here]
    muster(state, rules)


@inlined
def _send_to_bench(state: State, rules: Rules, slot: int) -> None:
    state.bench[at(state.in_bench)] = state.field[at(slot)]
    state.in_bench += 1
    state.in_field -= 1
    state.field[at(slot)] = state.field[at(state.in_field)]
    muster(state, rules)


@inlined
def _sell(state: State, rules: Rules, slot: int) -> None:
    piece = _take_from_bench(state, slot)
    kind, copies = rules.piece_kind[piece], rules.piece_copies[piece]
    state.owned[kind] -= copies
    _add_to_pool(state, int64(kind), int64(copies))
    _pay(state, -rules.units_cost[kind] * copies)


@inlined
def _fight(state: State, rules: Rules) -> None:
    least, most = enemy_range(rules, state.round_number)
    state.last_enemy = least + roll(state, most - least + 1)
    if state.power >= state.last_enemy:
        state.rounds_won += 1
        state.streak = max(state.streak, 0) + 1
    else:
        state.streak = min(state.streak, 0) - 1
        state.hp = max(0, state.hp - damage_from(rules, state.power, state.last_enemy))
    if state.hp == 0:
        state.result = LOSS
    elif state.round_number == rules.rounds:
        state.result = WIN
    else:
        interest = interest_on(rules, state.gold)
        paid = interest + wages(rules, state.streak)
        state.interest += interest
        state.gold += paid
        state.earned += paid
        state.round_number += 1
        state.actions_left = rules.action_limit
