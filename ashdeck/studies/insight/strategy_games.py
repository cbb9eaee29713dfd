"""The games behind the strategies study's table and charts."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ashdeck.core.game import Game
from ashdeck.core.outcomes import Outcomes, Result
from ashdeck.core.such_games import (
    AnyGame,
    Ended,
    Extreme,
    SuchGame,
    Telling,
    Wanted,
    where,
    with_bot,
)
from ashdeck.engine.seeds import Seeds
from ashdeck.studies.insight.scores import NO_SCORE, has_score, places, scores_of
from ashdeck.studies.insight.strategies import ScoreMatrix


@dataclass(frozen=True)
class _Beats(Wanted):
    """B is ahead of A, as the study counts it."""

    score: str | None = None

    def played_as(self, game: Game) -> Wanted:
        return replace(self, score=game.info.score)

    def ranks(self, *sides: Outcomes) -> NDArray[Any]:
        scores = np.array([scores_of(side, self.score) for side in sides])
        a, b = places(np.array([side.won for side in sides]), scores)
        return where((b > a) & has_score(sides[0], self.score) & has_score(sides[1], self.score))

    def told(self, say: Telling, *sides: Outcomes) -> str:
        a, b = sides
        how = f"“{say.ending(a)}” in A, “{say.ending(b)}” in B"
        if a.won[0] == b.won[0] and self.score:
            how = say.amounts(self.score, a, b)
        return f"Of {say.among}, the first such seed: {how}"


def of_bots(matrix: ScoreMatrix) -> tuple[SuchGame, ...]:
    """A row a bot."""
    return tuple(
        SuchGame(f"{bot.bot}: {what}", wanted, _sample(matrix), row=row, vary=with_bot(bot.bot))
        for row, bot in enumerate(matrix.strategies)
        for what, wanted in _kinds(matrix, bot.win_rate.rate)
    )


def _kinds(matrix: ScoreMatrix, win_rate: float) -> Iterator[tuple[str, Wanted]]:
    if win_rate > 0:
        yield "a win", Ended(Result.WIN)
    if win_rate < 1 and not matrix.has_only_score:
        yield "a game not won", Ended(Result.WIN, is_other=True)
    if matrix.score != NO_SCORE:
        yield "its highest score", Extreme()
        yield "its lowest score", Extreme(is_greatest=False)


def _ahead(matrix: ScoreMatrix, bot: str, other: str, row: int) -> SuchGame:
    sides: dict[str, Any] = {"vary": with_bot(bot), "against": with_bot(other)}
    return SuchGame(f"{bot} beats {other}", _Beats(), _sample(matrix), row=row, **sides)


def of_gaps(matrix: ScoreMatrix, bots: list[str]) -> tuple[SuchGame, ...]:
    """A row for each of `bots`, of which the first leads."""
    places_of = {each.bot: place for place, each in enumerate(matrix.strategies)}
    beats = matrix.strategies[places_of[bots[0]]].beats
    return tuple(
        _ahead(matrix, bots[0], bot, row) for row, bot in enumerate(bots) if beats[places_of[bot]]
    )


def of_pairs(matrix: ScoreMatrix) -> tuple[SuchGame, ...]:
    """A row for each bot against each."""
    pairs = product(matrix.strategies, enumerate(matrix.strategies))
    return tuple(
        _ahead(matrix, bot.bot, other.bot, row)
        for row, (bot, (place, other)) in enumerate(pairs)
        if bot.beats[place]
    )


def of_seeds(matrix: ScoreMatrix, most: int) -> tuple[SuchGame, ...]:
    """A row for each bot on each of the first seeds."""
    cells = product(matrix.strategies, enumerate(matrix.seeds[:most], 1))
    return tuple(
        SuchGame(
            f"{bot.bot}: game {place} of the sample",
            AnyGame(),
            Seeds.between(seed, seed),
            row=row,
            vary=with_bot(bot.bot),
        )
        for row, (bot, (place, seed)) in enumerate(cells)
    )


def of_endings(matrix: ScoreMatrix) -> tuple[SuchGame, ...]:
    """A row for each ending that each bot met."""
    met = [(bot.bot, end) for bot in matrix.strategies for end in bot.endings if end.games]
    return tuple(
        SuchGame(
            f"{bot}: {end.label}",
            Ended(end.result, end.name or ""),
            _sample(matrix),
            row=row,
            vary=with_bot(bot),
        )
        for row, (bot, end) in enumerate(met)
    )


def _sample(matrix: ScoreMatrix) -> int:
    """Every seed that was played, including any that the matrix leaves out."""
    return (matrix.counts.games + matrix.counts.errors) // len(matrix.strategies)
