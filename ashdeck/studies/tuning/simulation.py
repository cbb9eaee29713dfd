"""The win rate of one tuning, how its games end, and how it differs from its preset."""

import time
from dataclasses import dataclass, field
from typing import Any

from ashdeck.core.errors import AshdeckError
from ashdeck.core.findings import Figure, Findings
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.wording import counted, percent, round_percent
from ashdeck.engine.distribution import Distribution
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tallies import Counts, PairedCounts, Summary
from ashdeck.engine.tasks import Task
from ashdeck.stats.differences import Difference
from ashdeck.stats.evidence import Paired
from ashdeck.stats.rates import Rate, wilson, z_value
from ashdeck.studies.flags import CONFIDENCE, GAME
from ashdeck.studies.study import Study


class NoGameFinished(AshdeckError):
    """Every game of a sample failed, so there is no rate to give."""

    def __init__(self, counts: Counts | PairedCounts) -> None:
        super().__init__(failure_notice(counts))


@dataclass(frozen=True)
class Simulation:
    game: Game
    seeds: Seeds
    win_rate: Rate
    """Over the games that finished, with its Wilson interval."""
    counts: Counts
    metrics: dict[str, Distribution] = field(repr=False)
    seconds: float = field(compare=False)
    """Spent playing, after compiling."""

    @property
    def telling_metrics(self) -> list[str]:
        """The length and the margin; for a game that names neither, its first two metrics."""
        reported = [name for name, found in self.metrics.items() if found.count]
        info = self.game.info
        named = [name for name in (info.length, info.margin or info.score) if name in reported]
        return list(dict.fromkeys([*filter(None, named), *reported]))[:2]

    def __str__(self) -> str:
        rate = self.win_rate
        return (
            f"The {self.game.bot} bot wins {percent(rate.rate)} of {counted(rate.games, 'game')} "
            f"({round_percent(rate.confidence)} interval {percent(rate.low)} to "
            f"{percent(rate.high)})."
        )

    def to_frame(self) -> DataFrame:
        """One row a metric."""
        rows = [
            (name, found.mean, found.deviation, found.low, found.quantile(0.5), found.high)
            for name, found in self.metrics.items()
            if found.count
        ]
        return DataFrame(rows, columns=["metric", "mean", "deviation", "min", "median", "max"])

    def findings(self) -> Findings:
        warnings = (*self.game.warnings(), *filter(None, [failure_notice(self.counts)]))
        figures = (win_rate_figure(self.win_rate),)
        return Findings(sentence=str(self), figures=figures, warnings=warnings)

    def to_document(self) -> dict[str, Any]:
        means = {name: metric.mean for name, metric in self.metrics.items()}
        return vars(self.win_rate) | vars(self.counts) | {"means": means, "seconds": self.seconds}

    def endings_frame(self) -> DataFrame:
        """One row for each way that this game can end, or did."""
        rows = [
            (result.name.lower(), self.game.info.ending(result), games, games / self.seeds.count)
            for result, games in self.counts.by_result().items()
            if games or result in self.game.info.endings
        ]
        return DataFrame(rows, columns=["result", "ending", "games", "share"])

    def spread_frame(self, metric: str, *, max_bins: int = 40) -> DataFrame:
        """A metric's histogram. A bin holds the values from `start` up to `start` + `width`."""
        found = self.metrics[metric]
        rows = [(*row, row[2] / found.count) for row in found.histogram(max_bins)]
        return DataFrame(rows, columns=["start", "width", "games", "share"])


def simulate(
    game: Game,
    *,
    games: int | Seeds | None = None,
    confidence: float = CONFIDENCE.default,
    runner: Runner | None = None,
) -> Simulation:
    """Play many games, for the win rate, the endings and the metrics.

    Args:
        game: The game, as tuned.
        games: A number of games (10,000 for a compiled game), or `Seeds`.
        confidence: The level of the intervals.
        runner: How the games are played.

    >>> import ashdeck
    >>> ashdeck.simulate(ashdeck.load("deckbuilder", preset="boss"), games=1000).win_rate.wins
    578
    """
    z_value(confidence)
    seeds = Seeds.of(games, game.simulator.default_games)
    runner = runner or Runner()
    if runner.executor is None and not game.simulator.ready:
        game.simulator.prepare(game.spec)
    # These load their compiled code on first use, which is no part of playing.
    Distribution.of(seeds.array(0, 1))
    started = time.perf_counter()
    [summary] = runner.run([Task((game,), seeds, Summary)])
    seconds = time.perf_counter() - started
    counts = summary.counts
    if not counts.games:
        raise NoGameFinished(counts)
    rate = wilson(counts.wins, counts.games, confidence=confidence)
    return Simulation(game, seeds, rate, counts, summary.metrics, seconds)


def win_rate_figure(rate: Rate) -> Figure:
    interval = f"{percent(rate.low)} to {percent(rate.high)}"
    return Figure("Win rate", percent(rate.rate), f"{interval}, {counted(rate.games, 'game')}")


def change_from_preset(
    game: Game,
    *,
    baseline: Game | None = None,
    games: int | Seeds | None = None,
    confidence: float = CONFIDENCE.default,
    runner: Runner | None = None,
) -> Difference | None:
    """The win rate minus the preset's, or `baseline`'s, on the same seeds. None if they are one."""
    preset = baseline or game.reset()
    if preset.fingerprint == game.fingerprint:
        return None
    seeds = Seeds.of(games, game.simulator.default_games)
    [pairs] = (runner or Runner()).run([Task((preset, game), seeds, PairedCounts)])
    return paired_evidence(pairs).difference(confidence)


def paired_evidence(pairs: PairedCounts) -> Paired:
    if not pairs.games:
        raise NoGameFinished(pairs)
    return Paired(both=pairs.both, a_only=pairs.a_only, b_only=pairs.b_only, neither=pairs.neither)


def failure_notice(counts: Counts | PairedCounts) -> str | None:
    """What to tell the designer about games that failed to run, if any did."""
    if not counts.errors:
        return None
    first = "".join(f" Seed {failure.seed}: {failure.message}" for failure in counts.failures[:1])
    if not counts.games:
        return f"No game ran to its end.{first}"
    return f"Left out of the rate: {counted(counts.errors, 'game')} that failed to run.{first}"


SIMULATE = Study(
    "simulate", "Win rate", "What is the win rate?", simulate, about=GAME, judging=(CONFIDENCE,)
)
