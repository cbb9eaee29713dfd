"""Who stands on the ladder of skill, and what each of them made of each seed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ashdeck.core.errors import InputError, unknown_name
from ashdeck.core.game import Game
from ashdeck.core.info import GameInfo
from ashdeck.core.lineup import PERFECT, PLAYOUTS, SEARCH, seat_path
from ashdeck.core.outcomes import Outcomes, Result
from ashdeck.core.wording import counted
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tallies import Counts
from ashdeck.engine.tasks import Task
from ashdeck.studies.measure_names import seat_scores
from ashdeck.studies.play.budgets import played_by
from ashdeck.studies.tuning.simulation import failure_notice

RANDOM = "random"
FEWEST_PLAYOUTS, _MOST_BUDGETS = 4, 6


class Entrant(NamedTuple):
    kind: Literal["random", "own", "search", "perfect"]
    bot: str
    playouts: int | None = None

    @property
    def name(self) -> str:
        return f"{SEARCH}, {counted(self.playouts, 'playout')}" if self.playouts else self.bot

    @property
    def told(self) -> str:
        """To go inside a sentence."""
        if self.playouts:
            return f"search at {counted(self.playouts, 'playout')}"
        return f"the bot {self.bot}" if self.kind == "own" else f"{self.bot} play"


def entrants_of(game: Game, playouts: int, *, is_solved: bool) -> list[Entrant]:
    budgets = [playouts >> halvings for halvings in reversed(range(_MOST_BUDGETS))]
    return [
        Entrant("random", RANDOM),
        *(Entrant("own", bot) for bot in game.info.bots if bot != RANDOM),
        *(Entrant("search", SEARCH, budget) for budget in budgets if budget >= FEWEST_PLAYOUTS),
        *([Entrant("perfect", PERFECT)] if is_solved else []),
    ]


def has_rivals(info: GameInfo) -> bool:
    """False for one seat, and for several that only share a score."""
    return info.seats > 1 and not (info.has_only_score and not seat_scores(info))


def opponent_among(entrants: Sequence[Entrant], bot: str) -> Entrant:
    """Search is taken from the middle of its budgets, so that there is room above and below it."""
    alike = [entrant for entrant in entrants if entrant.bot == bot]
    if not alike:
        raise unknown_name("opponent", bot, dict.fromkeys(entrant.bot for entrant in entrants))
    return alike[(len(alike) - 1) // 2]


def score_names(info: GameInfo) -> tuple[str, ...]:
    """For each seat that a rung takes, the metric by which search breaks ties. Empty if none."""
    if has_rivals(info):
        return seat_scores(info)
    return (name,) if (name := info.margin or info.score) else ()


@dataclass(frozen=True, eq=False)
class Results:
    """Arrays by game, and then by seed. It grows with the sample, which the study bounds."""

    points: NDArray[np.float64]
    scores: NDArray[np.float64]
    counts: Counts

    def __add__(self, other: "Results") -> "Results":
        points, scores = (
            np.hstack([self.points, other.points]),
            np.hstack([self.scores, other.scores]),
        )
        return Results(points, scores, self.counts + other.counts)


@dataclass(frozen=True)
class Scoring:
    """The tally of a task whose games seat the rung in each of the first `orders` seats in turn."""

    orders: int
    scores: tuple[str, ...]

    def of(self, *played: Outcomes) -> Results:
        is_sound = np.all([outcomes.finished for outcomes in played], axis=0)
        points, scores = np.zeros((2, len(played), len(is_sound)))
        for place, outcomes in enumerate(played):
            seat = place % self.orders
            points[place] = _points(outcomes, seat)
            scores[place] = outcomes.metric(self.scores[seat]) if self.scores else 0
        # Only the first failure is told, since it is the same however the seeds are cut.
        counts = sum(map(Counts.of, played), Counts())
        first = {f.seed: f for outcomes in reversed(played) for f in outcomes.failures}
        failed = played[0].seeds[~is_sound][:1].tolist()
        counts = replace(counts, failures=tuple(first[seed] for seed in failed))
        return Results(points[:, is_sound], scores[:, is_sound], counts)


def _points(outcomes: Outcomes, seat: int) -> NDArray[Any]:
    """A draw is half a win. So is running out of time, where there is another seat."""
    if outcomes.winners is None:
        return outcomes.won + (outcomes.results == Result.DRAW.value) / 2
    is_decided = np.isin(outcomes.results, (Result.WIN.value, Result.LOSS.value))
    return np.where(is_decided, outcomes.winners >> seat & 1, 0.5)


def play_ladder(
    game: Game, entrants: Sequence[Entrant], opponent: Entrant | None, seeds: Seeds, runner: Runner
) -> Results:
    """Arrays by entrant, seat and seed. A seed on which any game failed is left out for all."""
    orders = game.info.seats if opponent else 1
    games = [seated(game, each, opponent, seat) for each in entrants for seat in range(orders)]
    # One task has one pace, so that the time left is true. The runner files that pace under the
    # first game, which had better not be a plain bot's.
    first = orders * next(n for n, each in enumerate(entrants) if each.kind == "search")
    tally: Any = Scoring(orders, score_names(game.info))
    (found,) = runner.run([Task((*games[first:], *games[:first]), seeds, tally)])
    counts = replace(found.counts, failures=found.counts.failures[:1])
    if not found.points.size:
        raise InputError(f"No seed was played to its end by every bot. {failure_notice(counts)}")
    points, scores = (
        np.roll(rows, first, axis=0).reshape(len(entrants), orders, -1)
        for rows in (found.points, found.scores)
    )
    return Results(points, scores, counts)


def seated(game: Game, entrant: Entrant, opponent: Entrant | None, seat: int) -> Game:
    if opponent is None:
        return played_by(game, entrant.bot, entrant.playouts)
    first, *others = (entrant if at == seat else opponent for at in range(game.info.seats))
    values: dict[str, object] = {}
    for at, each in enumerate(others, 1):
        values[seat_path(at)] = each.bot
        values |= {seat_path(at, PLAYOUTS): each.playouts} if each.playouts else {}
    return played_by(game, first.bot, first.playouts).with_values(values)
