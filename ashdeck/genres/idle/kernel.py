"""The idle game's kernel. An action is WAIT, PRESTIGE, or BUY plus the index of a generator.

Amounts never wrap around: arithmetic stops at CEILING. A cost that reaches it is unaffordable,
and earnings that reach it end the game with ERROR.
"""

import math
from typing import Any

import numpy as np

from ashdeck.machine.buffers import Array, BaseValues, array
from ashdeck.machine.driver import ERROR, TIMEOUT, WIN, fill_column
from ashdeck.machine.jit import compiled, inlined, subroutine
from ashdeck.machine.rng import BaseState, at, begin, roll

MAX_GENERATORS = 12
MAX_MILESTONES = 8
MAX_BUYS = 10
LISTED_LEVELS = 96
MAX_PLANNED = 384
CEILING = 2**63 - 1
LARGE = 1 << 58
"""Bots tell no greater amounts apart."""
WAIT, PRESTIGE, BUY = range(3)


class Values(BaseValues):
    goal: int
    thresholds: Array = array(MAX_MILESTONES + 1)
    """The milestones from lowest to highest, then CEILING."""
    rewards: Array = array(MAX_MILESTONES + 1)
    """Income in permille, once as many milestones are reached as the index says."""
    listed: int
    """How many levels the next two hold, so that a purchase seldom has to divide."""
    listed_costs: Array = array(MAX_GENERATORS, LISTED_LEVELS)
    listed_paybacks: Array = array(MAX_GENERATORS, LISTED_LEVELS)
    planned: int
    """How many purchases the next three hold: see `plan.py`."""
    plan_costs: Array = array(MAX_PLANNED + MAX_BUYS)
    plan_outputs: Array = array(MAX_PLANNED + 1)
    plan_levels: Array = array(MAX_PLANNED + 1, MAX_GENERATORS, dtype=np.uint8)


class State(BaseState):
    tick: int
    session_left: int
    buys_left: int
    gold: int
    earned: int
    spent: int
    forfeited: int
    """Gold given up by prestige."""
    offline_gold: int
    away_income: int
    """The highest income with which the player has left."""
    output: int
    """Gold a tick before milestones and prestige."""
    boost: int
    income: int
    points: int
    prestiges: int
    reached: int
    upgrades: int
    forfeited_upgrades: int
    bonuses: int
    waited: int
    """Ticks of play since the last upgrade."""
    longest_wait: int
    levels: Array = array(MAX_GENERATORS)
    costs: Array = array(MAX_GENERATORS)
    paybacks: Array = array(MAX_GENERATORS)
    """For bots: each cost over its generator's output, up to LARGE. CEILING for a missing one."""
    reached_at: Array = array(MAX_MILESTONES)


@compiled
def reset(state: State, values: Values, seed: int) -> None:
    begin(state, seed)
    state.tick = state.earned = state.spent = state.forfeited = state.offline_gold = 0
    state.points = state.prestiges = state.reached = state.upgrades = state.bonuses = 0
    state.waited = state.longest_wait = state.away_income = 0
    state.session_left = values.session_ticks
    state.buys_left = values.buys_per_tick
    for milestone in range(MAX_MILESTONES):
        state.reached_at[at(milestone)] = values.ticks + 1
    _start_run(state, values)


@compiled
def step(state: State, values: Values, action: int) -> None:
    if action >= BUY and can_buy(state, values, action - BUY):
        _buy(state, values, action - BUY)
        if state.buys_left:
            return
    elif action == PRESTIGE and may_prestige(state, values):
        state.points = points_on_offer(state, values)
        state.prestiges += 1
        state.forfeited += state.gold
        _start_run(state, values)
    pass_tick(state, values)


@compiled
def legal(state: State, values: Values, moves: Array) -> int:
    moves[0], moves[1] = WAIT, PRESTIGE
    count = 2 if may_prestige(state, values) else 1
    for generator in range(values.generators_rows):
        moves[count] = BUY + generator
        count += can_buy(state, values, generator)
    return count


@inlined
def measure(state: State, values: Values, table: Array, column: int) -> None:
    margin = values.ticks - state.tick
    if state.result != WIN:
        is_small = values.goal < CEILING // 100
        done = (
            state.earned * 100 // values.goal if is_small else state.earned // (values.goal // 100)
        )
        margin = min(done - 100, -1)
    when = state.reached_at
    metrics = (
        state.tick, margin, state.earned, state.reached, state.upgrades, state.prestiges,
        state.longest_wait, when[0], when[1], when[2], when[3], when[4], when[5], when[6], when[7],
    )  # fmt: skip
    fill_column(table, column, metrics)


@inlined
def can_buy(state: State, values: Values, generator: int) -> bool:
    return 0 <= generator < values.generators_rows and state.costs[at(generator)] <= state.gold


@inlined
def plus(first: int, second: int) -> int:
    return min(first, CEILING - second) + second


@inlined
def scaled(amount: int, permille: int) -> int:
    """`amount * permille // 1000`, exactly, or CEILING. `permille` is below 2^53."""
    if amount | permille > 1 << 31:
        return _scaled_large(amount, permille)
    exact: Any = np.int64(np.uint64(amount * permille) // np.uint64(1000))  # quicker unsigned
    return exact


@subroutine
def _scaled_large(amount: int, permille: int) -> int:
    if permille == 0 or (amount < 1 << 40 and permille < 1 << 23):
        return amount * permille // 1000
    if amount == CEILING or amount // 1000 > CEILING // permille:
        return CEILING
    return plus(amount // 1000 * permille, amount % 1000 * permille // 1000)


@inlined
def next_cost(values: Values, cost: int) -> int:
    return scaled(cost, values.cost_growth_permille)


@inlined
def may_prestige(state: State, values: Values) -> bool:
    """`points_on_offer` is above the points held, found without its root."""
    more = at(state.points + 1)
    return at(state.earned) // at(values.prestige_gold) >= more * more


@subroutine
def points_on_offer(state: State, values: Values) -> int:
    """The prestige points that the player would hold after a prestige now."""
    square = np.int64(at(state.earned) // at(values.prestige_gold))
    # The float is only a first guess: it is within one of the whole root.
    root = int(math.sqrt(square))
    return root - 1 if root * root > square else root


@inlined
def boost_with(state: State, values: Values, points: int) -> int:
    return values.rewards[at(state.reached)] * (1000 + points * values.prestige_permille) // 1000


@subroutine
def _start_run(state: State, values: Values) -> None:
    state.gold, state.forfeited_upgrades = 0, state.upgrades
    state.output = values.base_income
    for generator in range(MAX_GENERATORS):
        state.levels[generator] = 0
        state.costs[generator] = values.listed_costs[generator, 0]
        state.paybacks[generator] = values.listed_paybacks[generator, 0]
    state.boost = boost_with(state, values, state.points)
    state.income = scaled(state.output, state.boost)


@inlined
def _buy(state: State, values: Values, index: int) -> None:
    generator = at(index)
    cost, output = state.costs[generator], values.generators_output[generator]
    pay(state, cost, plus(state.output, output), 1)
    state.levels[generator] = level = state.levels[generator] + 1
    if level < values.listed:
        state.costs[generator] = values.listed_costs[generator, at(level)]
        state.paybacks[generator] = values.listed_paybacks[generator, at(level)]
    else:
        state.costs[generator] = cost = next_cost(values, cost)
        state.paybacks[generator] = min(at(cost) // at(output), at(LARGE))


@inlined
def pay(state: State, cost: int, new_output: int, upgrades: int) -> None:
    state.gold -= cost
    state.spent += cost
    state.output = new_output
    state.income = scaled(new_output, state.boost)
    state.upgrades += upgrades
    state.buys_left -= upgrades
    state.waited = 0


@inlined
def pass_tick(state: State, values: Values) -> None:
    gain = state.income
    if roll(state, 1000) < values.bonus_chance_permille:
        state.bonuses += 1
        gain = scaled(gain, 1000 * (1 + values.bonus_ticks))
    state.buys_left = values.buys_per_tick
    state.session_left -= 1
    state.waited += 1
    state.longest_wait = max(state.longest_wait, state.waited)
    _earn(state, values, gain, 1)
    if state.session_left == 0 and not state.result:
        _go_away(state, values)


@subroutine
def _go_away(state: State, values: Values) -> None:
    away, before = min(values.away_ticks, values.ticks - state.tick), state.earned
    state.session_left = values.session_ticks
    state.away_income = max(state.away_income, state.income)
    gain = scaled(state.income, min(away, values.offline_cap) * values.offline_permille)
    _earn(state, values, gain, away)
    state.offline_gold += state.earned - before


@inlined
def _earn(state: State, values: Values, gain: int, ticks: int) -> None:
    if gain >= CEILING - state.earned:
        state.result = ERROR
        return
    state.tick += ticks
    state.gold += gain
    state.earned += gain
    if state.tick == values.ticks:
        state.result = TIMEOUT
    if state.earned >= values.thresholds[at(state.reached)]:
        _reach_milestones(state, values)


@subroutine
def _reach_milestones(state: State, values: Values) -> None:
    while state.earned >= values.thresholds[at(state.reached)]:
        state.reached_at[at(state.reached)] = state.tick
        state.reached += 1
    state.boost = boost_with(state, values, state.points)
    state.income = scaled(state.output, state.boost)
    if state.reached == values.milestones_rows:
        state.result = WIN
