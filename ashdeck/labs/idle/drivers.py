"""Compiled loops over the idle game's own rules, for what a batch does not report."""

from ashdeck.genres.idle.bots import choose
from ashdeck.genres.idle.kernel import Rules, State, can_buy, next_cost, reset, step
from ashdeck.machine.buffers import Array
from ashdeck.machine.driver import ERROR, WIN
from ashdeck.machine.jit import compiled


@compiled
def fill_costs(rules: Rules, first: int, costs: Array) -> None:
    """Write the price at each level, from `first` at level 0."""
    cost = first
    for level in range(len(costs)):
        costs[level] = cost
        cost = next_cost(rules, cost)


@compiled
def sum_pacing(
    state: State, rules: Rules, bot: int, script: Array, seeds: Array, totals: Array
) -> None:
    """Add to `totals`: games, wins, ticks, ticks of play, choices, upgrades and milestones.

    A game that overflows adds nothing. A `script` that is not empty replaces the bot.
    """
    for seed in seeds:
        reset(state, rules, seed)
        steps = played = choices = 0
        while not state.result:
            if state.buys_left == rules.buys_per_tick:
                played += 1
                for generator in range(rules.generators_rows):
                    choices += can_buy(state, rules, generator)
            action = script[steps % len(script)] if len(script) else choose(state, rules, bot)
            step(state, rules, action)
            steps += 1
        if state.result != ERROR:
            won = int(state.result == WIN)
            row = 1, won, state.tick, played, choices, state.upgrades, state.reached
            for column in range(len(row)):
                totals[column] += row[column]
