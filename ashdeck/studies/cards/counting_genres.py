"""Counts a genre's cards, towers or units as they come within reach, and as moves take them."""

from collections.abc import Iterable
from typing import Any, ClassVar

import numpy as np

from ashdeck.core.game import Game
from ashdeck.genres.autobattler.layout import REROLL
from ashdeck.machine.buffers import Array, Readable
from ashdeck.machine.driver import PLAYING, Bot
from ashdeck.studies.cards.counting import BUYING, PLAYING_CARDS, TAKING, Counted, Way
from ashdeck.studies.play.moves_counting import naming_of


class GenreCounter:
    actions: ClassVar[dict[str, Way]]
    """By the names that the study of moves gives them."""

    def __init__(self, game: Game, table: str) -> None:
        self.game, (self.naming, self.memory) = game, naming_of(game)
        self.rows = {name: row for row, name in enumerate(game.spec.names(table))}
        known = {name.action for name in self.naming.every_name()}
        self._places = {a: way for way, a in enumerate(a for a in self.actions if a in known)}
        self.ways = tuple(self.actions[action] for action in self._places)

    def arrivals(self, state: Any, legal: list[int], last: int | None) -> tuple[int, Iterable[int]]:
        """A way, and the rows that are newly within reach. `last` is None when a turn begins."""
        raise NotImplementedError

    def count(self, bot: Bot, seeds: Array, counted: Counted) -> None:
        for game, seed in enumerate(seeds.tolist()):
            self._follow(bot, seed, counted.came, counted.used[game], counted.first[game])

    def _follow(self, bot: Bot, seed: int, came: Array, used: Array, first: Array) -> None:
        simulator: Any = self.game.simulator
        naming, kernel, script = self.naming, simulator.kernel, bot.script
        state, values, moves = naming.state, naming.values, np.empty(naming.most_moves, np.int64)
        kernel.reset(state, values, seed)
        kernel.reset_memory(self.memory, values, seed)
        turn, move, is_legal = None, 0, True
        for step in range(simulator.step_limit(self.game.spec)):
            if state["result"] != PLAYING:
                return
            legal = moves[: kernel.legal(state, values, moves)].tolist()
            before, turn = turn, naming.turn(state)
            if is_legal or turn != before:
                way, rows = self.arrivals(Readable(state), legal, move if turn == before else None)
                for row in rows:
                    came[way, row] += 1
            if len(script):
                move = int(script[step % len(script)])
            else:
                move = kernel.choose(state, values, bot, self.memory)
            is_legal = move in legal
            if is_legal and (name := naming.names([move])[0]).action in self._places:
                place = self._places[name.action], self.rows[name.thing]
                used[place] += 1
                first[place] = first[place] or step + 1
            kernel.step(state, values, move)


class _Deckbuilder(GenreCounter):
    actions: ClassVar = {"play": PLAYING_CARDS, "take": TAKING}
    _held = 0

    def arrivals(self, state: Any, legal: list[int], last: int | None) -> tuple[int, Iterable[int]]:
        if state.in_offer:
            return 1, state.offer[: state.in_offer]
        kept, self._held = 0 if last is None else self._held - 1, state.in_hand
        return 0, state.hand[kept : state.in_hand]


class _TowerDefense(GenreCounter):
    actions: ClassVar = {"build": Way("Chances", "Built", "Passed over")}

    def arrivals(self, state: Any, legal: list[int], last: int | None) -> tuple[int, Iterable[int]]:
        names = self.naming.names(legal)
        return 0, {self.rows[name.thing] for name in names if name.action == "build"}


class _AutoBattler(GenreCounter):
    actions: ClassVar = {"buy": BUYING}

    def arrivals(self, state: Any, legal: list[int], last: int | None) -> tuple[int, Iterable[int]]:
        return 0, state.shop[: state.in_shop] if last in (None, REROLL) else ()


COUNTERS: dict[str, type[GenreCounter]] = {
    "deckbuilder": _Deckbuilder,
    "tower-defense": _TowerDefense,
    "autobattler": _AutoBattler,
}
