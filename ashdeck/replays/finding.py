"""Finds the seed of a `SuchGame`, by playing its sample again and keeping only the best so far."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.outcomes import Outcomes
from ashdeck.core.such_games import AnyGame, Differs, SuchGame, Wanted
from ashdeck.core.wording import counted
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tasks import Task

_GROWTH = 8


@dataclass(frozen=True)
class Found:
    game: Game
    against: Game | None
    seed: int
    reason: str


@dataclass(frozen=True, eq=False)
class _Best:
    rank: Any = -np.inf
    sides: tuple[Outcomes, ...] = ()
    """That one game, for each tuning."""

    def __add__(self, later: "_Best") -> "_Best":
        return later if later.rank > self.rank else self


@dataclass(frozen=True)
class _Looking:
    """In a task, it stands for the class `_Best`."""

    wanted: Wanted

    def of(self, *sides: Outcomes) -> _Best:
        ranks = self.wanted.ranks(*sides)
        if np.isnan(ranks).all():
            return _Best()
        at = int(np.nanargmax(ranks))
        return _Best(ranks[at], tuple(_one_row(side, at) for side in sides))


def find_game(such: SuchGame, game: Game, *, runner: Runner | None = None) -> Found:
    """`game` is the one that the study was about."""
    played = such.vary(game) if such.vary else game
    against, wanted = such.against(game) if such.against else None, such.wanted
    if against and against.cache_key == played.cache_key and isinstance(wanted, Differs):
        against, wanted = None, AnyGame()
    games = (against, played) if against else (played,)
    sample: Any = such.sample
    seeds, looking = Seeds.of(sample, 1), _Looking(wanted)
    size = seeds.count if wanted.enough is None else 1
    while True:  # most conditions are met early, and search is slow
        task: Any = Task(games, seeds.head(size), looking)  # type: ignore[arg-type, var-annotated]
        [best] = (runner or Runner()).run([task])
        if size >= seeds.count or best.rank == wanted.enough:
            break
        size *= _GROWTH
    among = counted(seeds.count, "game")
    if not best.sides:
        raise InputError(
            f"“{such.label}” fits none of {among}. Choose another, or play more games."
        )
    reason = wanted.told(played.info, among, *best.sides)
    return Found(played, against, int(best.sides[0].seeds[0]), f"{reason}.")


def _one_row(side: Outcomes, at: int) -> Outcomes:
    def cell(column: Any) -> Any:
        return None if column is None else column[[at]]

    metrics = {name: cell(column) for name, column in side.metrics.items()}
    return Outcomes(
        cell(side.seeds), cell(side.results), metrics, (), cell(side.endings), cell(side.winners)
    )
