"""Finds the seed of a `SuchGame`, by playing its sample again and keeping only the best so far."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.outcomes import Outcomes
from ashdeck.core.such_games import AnyGame, Between, Differs, SuchGame, Telling, Wanted
from ashdeck.core.wording import counted
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tasks import Task
from ashdeck.replays.words import metric_term

_GROWTH = 8


@dataclass(frozen=True)
class Found:
    game: Game
    against: Game | None
    seed: int
    step: int | None
    reason: str
    """Why this game, in a sentence or two."""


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
    runner, played = runner or Runner(), such.vary(game) if such.vary else game
    against, wanted = such.against(game) if such.against else None, such.wanted.played_as(played)
    if against and against.cache_key == played.cache_key and isinstance(wanted, Differs):
        against, wanted = None, AnyGame()
    games = (against, played) if against else (played,)
    sample: Any = such.sample
    seeds, looking = Seeds.of(sample, 1), _Looking(wanted)
    size = seeds.count if wanted.enough is None else 1
    while True:  # most conditions are met early, and search is slow
        task: Any = Task(games, seeds.head(size), looking)  # type: ignore[arg-type]
        [best] = runner.run([task])
        if size >= seeds.count or best.rank == wanted.enough:
            break
        size *= _GROWTH
    among = counted(seeds.count, "game")
    if not best.sides:
        raise InputError(
            f"“{such.label}” fits none of {among}. Choose another, or play more games."
        )
    seed, say = (
        int(best.sides[0].seeds[0]),
        Telling(played.info, among, partial(metric_term, played)),
    )
    is_known = seeds.count == 1 and isinstance(wanted, AnyGame)
    reasons = [such.label] if such.label and (is_known or _adds_to_the_reason(such, played)) else []
    reasons += [] if is_known else [wanted.told(say, *best.sides)]
    step = runner.call(partial(wanted.step, seed), 0, 0) if such.step is None else such.step
    return Found(played, against, seed, step, " ".join(f"{reason}." for reason in reasons))


def _adds_to_the_reason(such: SuchGame, game: Game) -> bool:
    """True if the label says who plays, or what a metric's value stands for."""
    if such.vary or such.against:
        return True
    metric = such.wanted.metric if isinstance(such.wanted, Between) else ""
    return not such.label.startswith((metric, game.info.metric_label(metric)))


def _one_row(side: Outcomes, at: int) -> Outcomes:
    def cell(column: Any) -> Any:
        return None if column is None else column[[at]]

    metrics = {name: cell(column) for name, column in side.metrics.items()}
    return Outcomes(
        cell(side.seeds), cell(side.results), metrics, (), cell(side.endings), cell(side.winners)
    )
