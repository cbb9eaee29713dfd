"""Counts and numbers the line-ups within a player's reach, without listing them.

A line-up fills the field at one level. It is built one kind of unit at a time, so a table of the
ways to finish from each point both counts the line-ups and turns an index into one.
"""

from dataclasses import dataclass
from itertools import product

import numpy as np

from ashdeck.genres.autobattler.kernel import interest_on, level_price, wages
from ashdeck.genres.autobattler.layout import COPIES, State, Values
from ashdeck.labs.autobattler.drivers import fill_powers
from ashdeck.machine.buffers import Array, new_buffer


@dataclass(frozen=True, eq=False)
class LevelSpace:
    level: int
    picks: Array
    """The ways to field each kind, in order. A row is kind, pieces, price, then pieces by star."""
    ways: Array
    """[kind, places, gold]: the ways to fill those places from this kind on, within that gold."""

    @property
    def count(self) -> int:
        return int(self.ways[0, -1, -1])

    def powers(self, values: Values, indices: Array) -> Array:
        powers = np.empty(len(indices), np.int64)
        fill_powers(new_buffer(State), values, self.picks, self.ways, indices, powers)
        return powers


def most_gold(values: Values) -> int:
    """No player earns more before the last fight: the best streak, and interest on everything."""
    gold = values.start_gold
    for fights in range(1, values.rounds):
        gold += interest_on(values, gold) + max(wages(values, fights), wages(values, -fights))
    return int(gold)


def level_spaces(values: Values) -> list[LevelSpace]:
    """One for each level that the most gold could pay for."""
    spaces, gold, state = [], most_gold(values), new_buffer(State)
    for level in range(values.start_level, values.top_level + 1):
        if gold >= 0:
            spaces.append(_space(values, level, gold))
        state.level = level
        gold -= level_price(state, values)
    return spaces


def _space(values: Values, level: int, gold: int) -> LevelSpace:
    gold = min(gold, level * COPIES[-1] * int(values.units_cost.max()))
    picks = []
    for kind in range(values.units_rows):
        stock = int(values.units_copies[kind]) if values.units_level[kind] <= level else 0
        # Three equal pieces would combine, except at the top rank.
        for by_star in product(range(3), range(3), range(stock // COPIES[-1] + 1)):
            copies = sum(count * each for count, each in zip(by_star, COPIES, strict=True))
            price = copies * int(values.units_cost[kind])
            if copies <= stock and sum(by_star) <= level and price <= gold:
                picks.append((kind, sum(by_star), price, *by_star))
    ways = np.zeros((values.units_rows + 1, level + 1, gold + 1), np.int64)
    ways[-1, 0] = 1
    for kind, pieces, price, *_ in reversed(picks):
        ways[kind, pieces:, price:] += ways[kind + 1, : level + 1 - pieces, : gold + 1 - price]
    return LevelSpace(level, np.array(picks, np.int64), ways)
