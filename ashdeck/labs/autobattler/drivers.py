"""Compiled loops over the auto-battler's own rules, for what a batch does not report."""

from ashdeck.genres.autobattler.bots import choose
from ashdeck.genres.autobattler.kernel import interest_on, muster, reset, step
from ashdeck.genres.autobattler.layout import STARS, Rules, State
from ashdeck.machine.buffers import Array
from ashdeck.machine.jit import compiled


@compiled
def sum_rounds(state: State, rules: Rules, bot: int, seeds: Array, totals: Array) -> None:
    """Add to each round's row of `totals`: a game, the gold kept, the power and the HP after."""
    for seed in seeds:
        reset(state, rules, seed)
        while not state.result:
            row, earned = state.round_number - 1, state.earned
            step(state, rules, choose(state, rules, bot))
            if state.result or state.round_number - 1 != row:
                totals[row, 0] += 1
                totals[row, 1] += state.gold - (state.earned - earned)
                totals[row, 2] += state.power
                totals[row, 3] += state.hp


@compiled
def fill_interest(rules: Rules, interest: Array) -> None:
    """Write the interest on each amount of gold, from 0 up."""
    for gold in range(len(interest)):
        interest[gold] = interest_on(rules, gold)


@compiled
def fill_powers(
    state: State, rules: Rules, picks: Array, ways: Array, indices: Array, powers: Array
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
        muster(state, rules)
        powers[number] = state.power
