"""Plays a timeline's games, as a task of the engine."""

from collections.abc import Hashable
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from ashdeck.core.game import Game
from ashdeck.core.outcomes import Outcomes
from ashdeck.engine.tasks import Task
from ashdeck.machine.buffers import Array
from ashdeck.machine.driver import ERROR, PLAYING, Bot
from ashdeck.sheets.chronicle import COURSE, KEPT_WAITS, WAIT, Dial, Job, compiled_loop
from ashdeck.sheets.compiler.buffers import PLAYED, Layout
from ashdeck.sheets.language.rulebook import Reading
from ashdeck.sheets.positions import Position
from ashdeck.sheets.simulator import rule_simulator
from ashdeck.studies.following import followed

_BY_GAME = "seeds", "courses", "waits", "values", "waiting"


@dataclass(frozen=True, eq=False)
class Courses:
    """As in `Job`."""

    seeds: Array
    courses: Array
    waits: Array
    values: Array
    waiting: Array
    firings: Array

    @property
    def outcomes(self) -> Outcomes:
        results = self.courses["result"].astype(np.int8)
        return Outcomes(self.seeds, results, {}, endings=self.courses["ending"])


class Played:
    """Unlike other tallies it has a row a game, so the study limits their number."""

    def __init__(self, *parts: Courses) -> None:
        self.parts = parts

    @classmethod
    def of(cls, *parts: Any, **unused: Any) -> "Played":
        return cls(*parts)

    def __add__(self, other: "Played") -> "Played":
        return Played(*self.parts, *other.parts)

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for part in self.parts for array in vars(part).values())

    def joined(self) -> Courses:
        def rows(name: str) -> Array:
            return np.concatenate([getattr(part, name) for part in self.parts])

        by_game = {name: rows(name) for name in _BY_GAME}
        return Courses(**by_game, firings=np.sum([part.firings for part in self.parts], axis=0))


@dataclass(frozen=True)
class Watch:
    """What to follow in each game."""

    clock: Reading | None
    """None for the turns."""
    direction: int = 1
    rules: tuple[int, ...] = ()
    readings: tuple[Reading, ...] = ()
    times: tuple[float, ...] = ()

    def play(self, game: Game, seeds: Array, steps: int | None = None) -> tuple[Courses, Position]:
        """With the last game's position, after at most `steps`. The first that fails raises."""
        simulator, games = rule_simulator(game), len(seeds)
        layout, rules = Layout(simulator.book.program), len(simulator.book.rules)
        job = Job(
            bot=Bot(0),
            seeds=seeds,
            most_steps=simulator.step_limit(game.spec) if steps is None else steps,
            dial=self._dial(layout),
            log=layout.log,
            fired=layout.fired,
            counted=np.isin(np.arange(rules), self.rules),
            slots=np.array([_slot(layout, each) for each in self.readings], np.int64),
            are_real=np.array([each.kind.is_real for each in self.readings], np.bool_),
            times=np.array(self.times, np.float64),
            courses=np.zeros(games, COURSE),
            waits=np.zeros((games, KEPT_WAITS), WAIT),
            values=np.zeros((games, len(self.readings), len(self.times))),
            waiting=np.zeros((games, len(self.times))),
            firings=np.zeros(rules, np.int64),
        )
        state, values, memory = simulator.buffers(game.spec)
        parts = followed(game, seeds) if games else [(job.bot, seeds)]
        for first, (bot, some) in enumerate(parts):  # all the games at once, or one at a time
            own = {name: getattr(job, name)[first : first + len(some)] for name in _BY_GAME}
            most = job.most_steps if game.lineup.is_plain else min(job.most_steps, len(bot.script))
            compiled_loop()(state, values, memory, job._replace(bot=bot, most_steps=most, **own))
        has_failed = job.courses["result"] == ERROR
        if steps is None and not game.lineup.is_plain:  # a script stops short where its bot failed
            has_failed |= job.courses["result"] == PLAYING
        for seed in seeds[has_failed]:
            simulator.failure(game.spec, game.bot, int(seed))
        played = Courses(*(getattr(job, field.name) for field in fields(Courses)))
        return played, simulator.position(state, game.spec)

    def _dial(self, layout: Layout) -> Dial:
        if (clock := self.clock) is None:
            return Dial(PLAYED, False, -1, 0, 1)
        owner = 0 if clock.seat is None else layout.first_seat + clock.seat
        return Dial(_slot(layout, clock), clock.kind.is_real, clock.variable, owner, self.direction)


@dataclass(frozen=True)
class Watching(Task[Played]):
    watch: Watch

    @property
    def key(self) -> Hashable:
        return super().key, self.watch

    def play(self, seeds: Array) -> Played:
        return Played(self.watch.play(self.games[0], seeds)[0])


def _slot(layout: Layout, reading: Reading) -> int:
    return layout.variables[reading.variable] + (reading.seat or 0)
