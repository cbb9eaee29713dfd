"""The work of `blunders`, as tasks for the runner: finding suspect moves, then weighing them."""

import hashlib
import heapq
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from ashdeck.core.game import Game
from ashdeck.core.lineup import FOR_SCORE, FOR_WINS
from ashdeck.core.outcomes import Failure, Result
from ashdeck.engine.tasks import Task
from ashdeck.machine.buffers import Array
from ashdeck.machine.driver import ERROR, PLAYING
from ashdeck.replays.adviser import Adviser
from ashdeck.replays.leads import Sums, lead
from ashdeck.studies.play.blunders_lines import Kinds, Line, Lines

Item = TypeVar("Item")
_WORLDS_IN_HINDSIGHT = 16
_WORTH_PLAYING_ON = 0.15
"""Where search itself must play on, which is dear: the lead in its tree that makes a suspect."""


class Suspect(NamedTuple):
    """A decision at which search would have moved otherwise."""

    seed: int
    step: int
    seat: int
    moves: tuple[int, int]
    names: tuple[str, str]
    kinds: tuple[str, str]
    """Each pair is the bot's move, then search's."""
    line: Line | None
    sight: int
    rough: dict[str, float]
    """By aim, a first cost. It only ranks the suspects, and so is never reported."""

    @property
    def key(self) -> tuple[int, int]:
        return self.seed, self.step

    @property
    def habit(self) -> Hashable:
        return self.line, self.kinds[0]


@dataclass(frozen=True)
class Reviewed:
    """One game of the bot's."""

    seed: int
    result: Result
    moves: Array
    decisions: int = 0
    """Those of the judged seats, with more than one move to choose from."""
    examined: int = 0
    suspects: tuple[Suspect, ...] = ()
    failure: Failure | None = None

    @property
    def weight(self) -> float:
        """How many of its decisions each examined one stands for."""
        return self.decisions / max(self.examined, 1)


@dataclass(frozen=True)
class Found(Generic[Item]):
    items: tuple[Item, ...]

    def __add__(self, other: "Found[Item]") -> "Found[Item]":
        return Found(self.items + other.items)


@dataclass(frozen=True)
class _Judging(Task[Any]):
    """`games` holds search's game alone, so that this work does not set the pace of the bot's."""

    game: Game
    playouts: int
    aim: str

    @property
    def key(self) -> Hashable:
        return super().key, type(self).__name__, self.game.cache_key, self.playouts, self.aim

    def _adviser(self, seed: int) -> Adviser:
        return Adviser(self.game, seed, self.playouts, self.aim)


@dataclass(frozen=True)
class Finding(_Judging):
    seats: tuple[int, ...]
    most: int
    """Decisions to examine in a game."""

    @property
    def key(self) -> Hashable:
        return super().key, self.seats, self.most

    def play(self, seeds: Array) -> Found[Reviewed]:
        game, adviser, lines = self.game, self._adviser(int(seeds[0])), Lines(self.game)
        bots = adviser.match.machine.thinker(game.spec, game.bot)
        return Found(tuple(self._review(adviser, lines, s, bots.moves(s)) for s in seeds.tolist()))

    def _review(self, adviser: Adviser, lines: Lines, seed: int, moves: Array) -> Reviewed:
        adviser.restart(seed)
        open_steps = []
        for step, move in enumerate(moves.tolist()):
            if adviser.seat in self.seats and adviser.has_choice():
                open_steps.append(step)
            adviser.take(move)
        if (result := adviser.result) in (PLAYING, ERROR):
            failure = adviser.match.machine.failure(self.game.spec, self.game.bot, seed)
            return Reviewed(seed, Result.ERROR, moves[:0], failure=failure)

        steps = set(heapq.nsmallest(self.most, open_steps, key=lambda step: _lot(seed, step)))
        adviser.restart(seed)
        suspects, kinds = [], Kinds(adviser)
        for step, move in enumerate(moves[: max(steps, default=-1) + 1].tolist()):
            if step in steps and (suspect := self._suspect(adviser, lines, kinds, move)):
                suspects.append(suspect)
            adviser.take(move)
        kept = moves[: suspects[-1].step if suspects else 0].copy()
        return Reviewed(seed, Result(result), kept, len(open_steps), len(steps), tuple(suspects))

    def _suspect(self, adviser: Adviser, lines: Lines, kinds: Kinds, made: int) -> Suspect | None:
        better, rough = (
            self._in_tree(adviser, made) if adviser.searches_on else self._raced(adviser, made)
        )
        if not rough:
            return None
        return Suspect(
            seed=adviser.match.seed,
            step=adviser.match.steps_taken,
            seat=adviser.seat,
            moves=(made, better),
            names=(adviser.name(made), adviser.name(better)),
            kinds=(kinds.of(made), kinds.of(better)),
            line=lines.chooser_of(adviser, made),
            sight=adviser.sight,
            rough=rough,
        )

    def _raced(self, adviser: Adviser, made: int) -> tuple[int, dict[str, float]]:
        better = adviser.choice()
        if adviser.likeness(better) == adviser.likeness(made):
            return better, {}
        worlds = max(self.playouts // 5, 8)
        ends, own_ends = (adviser.ends(move, worlds, "ranking") for move in (better, made))
        return better, {aim: lead(ends, own_ends, aim).mean for aim in (FOR_WINS, FOR_SCORE)}

    def _in_tree(self, adviser: Adviser, made: int) -> tuple[int, dict[str, float]]:
        advice = adviser.advice()
        tried = {adviser.likeness(prospect.move): prospect for prospect in advice.prospects}
        best, own = tried.get(adviser.likeness(advice.choice)), tried.get(adviser.likeness(made))
        if best is None or best is own:
            return advice.choice, {}
        if own is None or (best.is_proven and not own.is_proven):  # a proof ends the search early
            ends, own_ends = (adviser.ends(move, 1, "ranking") for move in (advice.choice, made))
            cost = lead(ends, own_ends, self.aim).mean
        elif self.aim == FOR_SCORE:
            cost = (best.score or 0) - (own.score or 0)
        else:
            cost = best.points - own.points
        least = 0 if self.aim == FOR_SCORE else _WORTH_PLAYING_ON
        return advice.choice, {self.aim: cost} if cost > least else {}


class Cost(NamedTuple):
    fair: Sums
    """With all that the seat cannot see dealt again."""
    in_hindsight: float | None
    """With the other seats' hands as they were, if they hide any."""


class Order(NamedTuple):
    """What to weigh in one game."""

    seed: int
    moves: Array
    steps: tuple[tuple[int, tuple[int, int], int], ...]
    """In order: the step, the bot's move and search's, and how often to play both out."""


@dataclass(frozen=True)
class Weighing(_Judging):
    """Its seeds are the places of its orders, from 1."""

    orders: tuple[Order, ...]
    measure: str
    has_hidden_hands: bool

    @property
    def key(self) -> Hashable:
        asked = ascii([(order.seed, order.steps) for order in self.orders]).encode()
        return super().key, self.measure, hashlib.blake2b(asked).digest()

    def play(self, seeds: Array) -> Found[tuple[tuple[int, int], Cost]]:
        adviser, costs = self._adviser(self.orders[0].seed), []
        for order in (self.orders[place - 1] for place in seeds.tolist()):
            adviser.restart(order.seed)
            for step, (made, better), worlds in order.steps:
                for move in order.moves[adviser.match.steps_taken : step].tolist():
                    adviser.take(move)
                ends, own_ends = (adviser.ends(m, worlds, "measuring") for m in (better, made))
                fair, in_hindsight = lead(ends, own_ends, self.measure), None
                if self.has_hidden_hands:
                    few = min(worlds, _WORLDS_IN_HINDSIGHT)
                    ends, own_ends = (
                        adviser.ends(m, few, "hindsight", keeps_hands=True) for m in (better, made)
                    )
                    in_hindsight = lead(ends, own_ends, self.measure).mean
                costs.append(((order.seed, step), Cost(fair, in_hindsight)))
        return Found(tuple(costs))


def _lot(seed: int, step: int) -> bytes:
    """The steps with the lowest are a fair sample of a game's, on every machine."""
    return hashlib.blake2b(b"%d %d" % (seed, step), digest_size=8).digest()
