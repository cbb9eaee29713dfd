"""Conditions on what happens in the course of a game. Replay opens at the step where it does."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ashdeck.core.game import Game
from ashdeck.core.outcomes import Outcomes
from ashdeck.core.such_games import AnyGame, Telling, Wanted, where
from ashdeck.replays.replay import replay
from ashdeck.sheets.matches import RuleMatch
from ashdeck.sheets.simulator import rule_simulator


@dataclass(frozen=True)
class _Occasion(Wanted):
    what: str
    """To follow "in which", such as "row 7 fires"."""
    game: Any = None

    def played_as(self, game: Game) -> Wanted:
        return replace(self, game=game)

    def told(self, say: Telling, *sides: Outcomes) -> str:
        return f"Of {say.among}, the first in which {self.what}"


@dataclass(frozen=True, kw_only=True)
class Fires(_Occasion):
    rules: tuple[int, ...]
    """Any of these rows of a sheet, from 0."""

    def ranks(self, *sides: Outcomes) -> NDArray[Any]:
        game = self.game
        counts = rule_simulator(game).firings(game.spec, game.bot, sides[-1].seeds)
        return where(counts[list(self.rules)].sum(axis=0) > 0)

    def step(self, seed: int) -> int | None:
        match = self.game.start(seed)
        assert isinstance(match, RuleMatch)
        rules = {match.book.rules[index] for index in self.rules}
        for step, action in enumerate((None, *replay(self.game, seed=seed).actions)):
            if action is not None:
                match.step(action)
            if rules.intersection(match.steps[-1].fired):
                return step
        return None


@dataclass(frozen=True, kw_only=True)
class Moves(_Occasion):
    """One step moves a number of the state."""

    field: str
    by: int | None = None
    leaving: tuple[tuple[str, int], ...] = ()
    """What other fields are after that step."""
    only_if: Wanted = AnyGame()  # noqa: RUF009
    """Stepping is slow, so it is spared the games whose outcome rules them out."""

    def ranks(self, *sides: Outcomes) -> NDArray[Any]:
        seeds = sides[-1].seeds
        likely = np.flatnonzero(~np.isnan(self.only_if.ranks(*sides)))
        first = next((at for at in likely if self.step(int(seeds[at]))), -1)
        return where(np.arange(len(seeds)) == first)

    def step(self, seed: int) -> int | None:
        states = replay(self.game, seed=seed).states()
        for step, (before, after) in enumerate(pairwise(states), 1):
            moved = after[self.field] - before[self.field]
            is_left = all(after[name] == value for name, value in self.leaving)
            if moved and self.by in (None, moved) and is_left:
                return step
        return None
