"""Compiled loops over the idle game's own kernel, for what a batch does not report."""

from ashdeck.genres.idle.bots import choose
from ashdeck.genres.idle.kernel import State, Values, can_buy, next_cost, reset, step
from ashdeck.machine.buffers import Array
from ashdeck.machine.driver import ERROR, WIN, Bot, next_action
from ashdeck.machine.jit import compiled
from ashdeck.machine.rng import BaseMemory


@compiled
def fill_costs(values: Values, first: int, costs: Array) -> None:
    """Write the price at each level, from `first` at level 0."""
    cost = first
    for level in range(len(costs)):
        costs[level] = cost
        cost = next_cost(values, cost)


@compiled
def sum_pacing(
    state: State, values: Values, memory: BaseMemory, bot: Bot, seeds: Array, totals: Array
) -> None:
    """Add to `totals`: games, wins, ticks, ticks of play, choices, upgrades and milestones.

    A game that overflows adds nothing.
    """
    for seed in seeds:
        reset(state, values, seed)
        memory.rng = seed
        steps = played = choices = 0
        while not state.result:
            if state.buys_left == values.buys_per_tick:
                played += 1
                for generator in range(values.generators_rows):
                    choices += can_buy(state, values, generator)
            action = next_action(choose, state, values, bot, memory, steps)
            step(state, values, action)
            steps += 1
        if state.result != ERROR:
            won = int(state.result == WIN)
            row = 1, won, state.tick, played, choices, state.upgrades, state.reached
            for column in range(len(row)):
                totals[column] += row[column]
