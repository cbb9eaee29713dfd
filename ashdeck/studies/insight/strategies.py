"""Strategies on the same seeds: which is best, and who dominates whom."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ashdeck.core.errors import InputError
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.lineup import seat_path
from ashdeck.core.outcomes import Outcomes
from ashdeck.core.params import Number
from ashdeck.core.wording import and_list, counted
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tallies import Counts, Endings, EveryRow
from ashdeck.engine.tasks import Task
from ashdeck.stats.dominance import dominance, entropy_millibits
from ashdeck.stats.means import Mean, Moments, mean_interval, plain_mean
from ashdeck.stats.rates import Rate, wilson, z_value
from ashdeck.studies.flags import CONFIDENCE
from ashdeck.studies.following import suited_games
from ashdeck.studies.insight.ranking import Ranking
from ashdeck.studies.insight.scores import has_score, places, score_label, scores_of
from ashdeck.studies.only_score import require_wins_or_score
from ashdeck.studies.tuning.endings import Ending, endings_of
from ashdeck.studies.tuning.simulation import NoGameFinished, failure_notice

MAX_SEEDS = 20_000
"""The most columns of a score matrix."""
SELF_PLAY = "Each bot meets only itself, so the first seat's results do not show who beats whom."
_GAMES, _SLOW_GAMES = 500, 100


@dataclass(frozen=True)
class Strategy:
    bot: str
    scores: tuple[Number, ...] = field(repr=False)
    """This bot's row of the matrix."""
    mean: float
    win_rate: Rate
    entropy: int
    """Of its outcomes, in thousandths of a bit. An outcome is an ending with its score."""
    beats: tuple[int, ...]
    """For each strategy of the matrix, the seeds on which this one does better."""
    dominated_by: tuple[str, ...]
    mean_range: Mean
    endings: tuple[Ending, ...] = field(default=(), repr=False)
    """In a game that names its endings."""


@dataclass(frozen=True)
class Dominance:
    """`better` never does worse than `worse`, and at least once better: if `strict`, always."""

    better: str
    worse: str
    strict: bool


@dataclass(frozen=True)
class ScoreMatrix:
    score: str
    """The label of what is compared."""
    seeds: tuple[int, ...] = field(repr=False)
    strategies: tuple[Strategy, ...]
    pairs: tuple[Dominance, ...]
    non_dominated: tuple[str, ...]
    dominant: str | None
    """The strategy that dominates every other, if there is one."""
    entropy: int
    """Of all the outcomes in the matrix, in thousandths of a bit."""
    counts: Counts = field(repr=False)
    notes: tuple[str, ...]
    ranking: Ranking
    has_only_score: bool = False

    @property
    def non_dominated_share(self) -> float:
        return len(self.non_dominated) / len(self.strategies)

    def __str__(self) -> str:
        total, seeds = len(self.strategies), counted(len(self.seeds), "seed")
        if total == 1:
            only = self.strategies[0].bot
            return f"There is only one bot, {only}. Give the game a second to compare them."
        if not any(sum(row.beats) for row in self.strategies):
            return f"No bot is best: all {total} do alike throughout the {seeds} played."
        if self.dominant and self.dominant == self.ranking.best:
            return f"{self.ranking} It dominates: no other beats it on any seed."
        if self.dominant:
            return f"{self.ranking} On these {seeds}, no other beats {self.dominant}."
        return str(self.ranking)

    def to_frame(self) -> DataFrame:
        """The matrix: a row a seed, and a column a bot."""
        rows = zip(self.seeds, *(row.scores for row in self.strategies), strict=True)
        return DataFrame(rows, columns=["seed", *(row.bot for row in self.strategies)])


def slowest(game: Game, bots: Sequence[str]) -> Game:
    """The game with the one of these bots that sets a study's size, whichever bot it had."""
    return min(map(game.with_bot, bots), key=lambda each: each.default_games)


def default_seeds(game: Game, runs: int = 1) -> int:
    usual = min(game.default_games, _SLOW_GAMES if game.is_slow else _GAMES)
    return suited_games(game, usual, runs)


def score_matrix(
    game: Game,
    bots: Sequence[str] | None = None,
    *,
    games: int | Seeds | None = None,
    confidence: float = CONFIDENCE.default,
    runner: Runner | None = None,
) -> ScoreMatrix:
    """Play several bots on the same seeds, and compare their scores.

    On a seed, a win beats any other ending, and otherwise the higher score is better.
    A seed on which any of them fails, or reports no score, is left out for all.

    Args:
        game: The game, as tuned.
        bots: By default, all of the game's own. Name "search" to add it.
        games: A number of games for each bot (500 for a compiled game), or `Seeds`.
        confidence: The level of the intervals.
        runner: How the games are played.

    >>> import ashdeck
    >>> boss = ashdeck.load("deckbuilder", preset="boss")
    >>> ashdeck.score_matrix(boss, ["random", "skilled"], games=100).ranking.best
    'skilled'
    """
    require_wins_or_score(game)
    z_value(confidence)
    names = list(dict.fromkeys(game.bots if bots is None else bots))
    if not names:
        raise InputError(f"bots is empty. Name at least one of: {', '.join(game.bots)}.")
    asked = Seeds.of(games, default_seeds(slowest(game, names)))
    seeds, score = asked.head(MAX_SEEDS), game.info.score
    tasks = [Task((game.with_bot(bot),), seeds, EveryRow) for bot in names]
    played = [tally.outcomes for tally in (runner or Runner()).run(tasks)]
    counts = sum(map(Counts.of, played), Counts())
    kept = np.all([has_score(outcomes, score) for outcomes in played], axis=0)
    if not kept.any():
        raise nothing_to_compare(game, counts)

    scores = np.array([scores_of(outcomes, score)[kept] for outcomes in played])
    endings = [
        Counter(zip(outcomes.results[kept].tolist(), row.tolist(), strict=True))
        for outcomes, row in zip(played, scores, strict=True)
    ]
    won = np.array([outcomes.won[kept] for outcomes in played])
    ranks = places(won, scores)
    strict, weak = dominance(ranks)
    strategies = tuple(
        Strategy(
            bot=bot,
            scores=tuple(row.tolist()),
            mean=plain_mean(row.tolist()),
            win_rate=wilson(int(won[index].sum()), len(row), confidence=confidence),
            entropy=entropy_millibits(endings[index].values()),
            beats=tuple((ranks[index] > ranks).sum(axis=1).tolist()),
            dominated_by=tuple(names[other] for other in np.flatnonzero(weak[:, index])),
            mean_range=mean_interval(Moments.of(row.tolist()), confidence=confidence),
            endings=_named_endings(game, played[index], confidence),
        )
        for index, (bot, row) in enumerate(zip(names, scores, strict=True))
    )
    notes = [own_seats_notice(game), failure_notice(counts)]
    if seeds != asked:
        notes.append(f"The matrix holds the first {seeds.count:,} of {asked.count:,} seeds.")
    if not kept.all():
        left_out = counted(int((~kept).sum()), "seed")
        notes.append(f"The matrix leaves out {left_out} on which some bot has no score.")
    rivals = len(names) - 1
    return ScoreMatrix(
        score=score_label(game.info),
        seeds=tuple(played[0].seeds[kept].tolist()),
        strategies=strategies,
        pairs=tuple(
            Dominance(names[x], names[y], bool(strict[x, y])) for x, y in np.argwhere(weak)
        ),
        non_dominated=tuple(row.bot for row in strategies if not row.dominated_by),
        dominant=next(
            (b for b, row in zip(names, weak, strict=True) if 0 < row.sum() == rivals), None
        ),
        entropy=entropy_millibits(sum(endings, Counter()).values()),
        counts=counts,
        notes=tuple(filter(None, notes)),
        ranking=Ranking.of(names, won, scores, confidence),
        has_only_score=game.info.has_only_score,
    )


def own_seats_notice(game: Game) -> str | None:
    others = [game.spec.bot_values.get(seat_path(seat)) for seat in range(1, game.info.seats)]
    if kept := [f"{bot} in seat {seat}" for seat, bot in enumerate(others, 2) if bot]:
        return f"The bots take turns in the first seat, against {and_list(kept)}."
    return SELF_PLAY if others else None


def _named_endings(game: Game, played: Outcomes, confidence: float) -> tuple[Ending, ...]:
    if not game.info.ending_names:
        return ()
    return endings_of(game.info, Counts.of(played), Endings.of(played), confidence)


def nothing_to_compare(game: Game, counts: Counts) -> Exception:
    if counts.errors:
        return NoGameFinished(Counts(errors=counts.errors, failures=counts.failures))
    return InputError(
        f"The score is {game.info.score}, but on no seed did every bot report it. "
        "Report it from every game, or name another metric as the score."
    )
