"""Compiled loops over the auto-battler's own kernel, for what a batch does not report."""

from ashdeck.genres.autobattler.bots import choose
from ashdeck.genres.autobattler.kernel import interest_on, muster, reset, step
from ashdeck.genres.autobattler.layout import STARS, State, Values
from ashdeck.machine.buffers import Array
from ashdeck.machine.driver import Bot, next_action
from ashdeck.machine.jit import compiled
from ashdeck.machine.rng import BaseMemory


@compiled
def sum_rounds(
    state: State, values: Values, memory: BaseMemory, bot: Bot, seeds: Array, totals: Array
) -> None:
    """Add to each round's row of `totals`: a game, the gold kept, the power and the HP after."""
    for seed in seeds:
        reset(state, values, seed)
        memory.rng = seed
        steps = 0
        while not state.result:
            row, earned = state.round_number - 1, state.earned
            step(state, values, next_action(choose, state, values, bot, memory, steps))
            steps += 1
            if state.result or state.round_number - 1 != row:
                totals[row, 0] += 1
                totals[row, 1] += state.gold - (state.earned - earned)
                totals[row, 2] += state.power
                totals[row, 3] += state.hp


@compiled
def fill_interest(values: Values, interest: Array) -> None:
    """Write the interest on each amount of gold, from 0 up."""
    for gold in range(len(interest)):
        interest[gold] = interest_on(values, gold)


@compiled
def fill_powers(
    state: State, values: Values, picks: Array, ways: Array, indices: Array, powers: Array
) -> None:
    """Put the line-up at each index on the field, and write its power. See `lineup_space`."""
    for number in range(len(indices)):
        index, places, gold = indices[number], ways.shape[1] - 1, ways.shape[2] - 1
        state.in_field = next_kind = 0
        for row in range(len(picks)):
            kind, pieces, price = picks[row, 0], picks[row, 1], picks[row, 2]
            if kind != next_kind or pieces > places or price > gold:
                continue
            completions = ways[kind + 1, places - pieces, gold - price]
            if index >= completions:
                index -= completions
                continue
            places, gold, next_kind = places - pieces, gold - price, kind + 1
            for star in range(STARS):
                for _ in range(picks[row, 3 + star]):
                    state.field[state.in_field] = kind * STARS + star
                    state.in_field += 1
        muster(state, values)
        powers[number] = state.power
