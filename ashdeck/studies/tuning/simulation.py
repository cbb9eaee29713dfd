"""The measure of one tuning, how its games end, and its change from the preset."""

import time
from dataclasses import dataclass, field, replace
from typing import Any

from ashdeck.core.errors import AshdeckError, InputError
from ashdeck.core.findings import Figure, Findings
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.outcomes import Outcomes
from ashdeck.core.wording import and_list, counted, percent, round_percent
from ashdeck.engine.distribution import Distribution, prepare_bins
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tallies import Counts, PairedCounts, Summary, Summed
from ashdeck.engine.tasks import Task
from ashdeck.stats.differences import Difference
from ashdeck.stats.evidence import Paired
from ashdeck.stats.means import Mean
from ashdeck.stats.rates import Rate, interval_text, wilson, z_value
from ashdeck.studies.flags import CONFIDENCE, GAME, METRIC
from ashdeck.studies.mean_scores import jackpot_notice, mean_figure, mean_of, mean_text, range_text
from ashdeck.studies.measure_names import capitalised, mean_name, measure_title, seat_scores
from ashdeck.studies.measures.measure import Measure
from ashdeck.studies.measures.measured import Measured
from ashdeck.studies.measures.sampling import Sampled, Sampling
from ashdeck.studies.only_score import leading_metric, stand_in_notice
from ashdeck.studies.study import Study
from ashdeck.studies.tuning.endings import Ending, Seat, endings_of, seats_of, seats_table
from ashdeck.studies.tuning.skill_axes import starting_point

METRIC_COLUMNS = "metric", "mean", "deviation", "min", "median", "max"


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
    endings: tuple[Ending, ...] = field(default=(), repr=False)
    seats: tuple[Seat, ...] = field(default=(), repr=False)
    """Empty for a game of one seat. In any other, `win_rate` and `score` are the first seat's."""
    score: Mean | None = None
    """In a game with only a score, its mean, which takes the win rate's place."""
    measured: Measured | None = None
    """What `metric` asked for, if that is neither of those. It then leads."""

    @property
    def height(self) -> float:
        """The number that the results lead with."""
        lead = self.measured or self.score
        return lead.estimate if lead else self.win_rate.rate

    @property
    def figure(self) -> Figure:
        """The number that the game's results lead with."""
        if self.measured:
            return self.measured.figure()
        label = measure_title(self.game.info)
        if self.score:
            return mean_figure(label, self.score)
        figure = win_rate_figure(self.win_rate, label)
        if self.seats and self.counts.draws:
            return replace(figure, detail=f"{figure.detail}, {self._drawn} drawn")
        return figure

    @property
    def _drawn(self) -> str:
        return percent(self.counts.draws / self.counts.games)

    @property
    def other_seats(self) -> str:
        """To follow the first seat's sentence."""
        players = self.game.lineup.players
        parts = [
            f"seat {seat.seat}{f' ({player.bot})' if player.bot != self.game.bot else ''} "
            f"wins {percent(seat.win_rate.rate)}"
            for seat, player in zip(self.seats[1:], players[1:], strict=False)
            if seat.win_rate
        ]
        if parts and self.counts.draws:
            parts.append(f"{self._drawn} are drawn")
        return f" {capitalised(and_list(parts))}." if parts else ""

    @property
    def feat(self) -> str:
        """What the bot does, to go after its name: "wins 57.8%" or "has a mean gold of 9"."""
        info = self.game.info
        if self.score and (metric := leading_metric(info)):
            told = f"has a {mean_name(info, metric)} of {mean_text(self.score)}"
            return f"in the first seat {told}" if metric in seat_scores(info) else told
        told = f"wins {percent(self.win_rate.rate)}"
        return f"in the first seat {told}" if self.seats else told

    @property
    def telling_metrics(self) -> list[str]:
        """The length and the margin; for a game that names neither, its first two metrics."""
        reported = [name for name, found in self.metrics.items() if found.count]
        info = self.game.info
        chosen = self.measured.measure.metric if self.measured else None
        wanted = chosen, leading_metric(info), info.length, info.margin or info.score
        named = [name for name in wanted if name in reported]
        return list(dict.fromkeys([*filter(None, named), *reported]))[:2]

    def __str__(self) -> str:
        rate, mean = self.win_rate, self.score
        start, level = f"The {self.game.bot} bot {self.feat}", round_percent(rate.confidence)
        if found := self.measured:
            is_range = found.is_bounded and found.low != found.high
            spread = f"{level} interval {found.range_text}" if is_range else found.range_text
            return (
                f"With the {self.game.bot} bot, the {found.measure.name} is {found.text} over "
                f"{counted(found.games, 'game')} ({spread})."
            )
        if mean is None:
            games = counted(rate.games, "game")
            return f"{start} of {games} ({level} interval {interval_text(rate)}).{self.other_seats}"
        spread = (
            range_text(mean) if mean.low == mean.high else f"{level} interval {range_text(mean)}"
        )
        return f"{start} over {counted(mean.games, 'game')} ({spread})."

    def to_frame(self) -> DataFrame:
        """One row a metric."""
        return DataFrame(metric_rows(self), columns=list(METRIC_COLUMNS))

    def findings(self) -> Findings:
        warnings = (*self.game.warnings(), *filter(None, [failure_notice(self.counts)]))
        return Findings(
            sentence=str(self),
            figures=(self.figure,),
            table=seats_table(self.game.info, self.seats),
            warnings=warnings,
            notes=self.notes,
        )

    @property
    def notes(self) -> tuple[str, ...]:
        measure = self.measured.measure if self.measured else Measure.of(self.game)
        notes: list[str | None] = [*stand_in_notes(self.game, measure)]
        if (mean := self.measured or self.score) and measure.kind == "mean":
            notes.append(jackpot_notice(self.metrics[measure.metric]) or mean.warning)
        return tuple(filter(None, notes))

    def to_document(self) -> dict[str, Any]:
        means = {name: metric.mean for name, metric in self.metrics.items()}
        info, lead = self.game.info, vars(self.win_rate)
        if self.score:
            lead = {"metric": leading_metric(info), "score": self.score, "games": self.counts.games}
        document = lead | vars(self.counts) | {"means": means, "seconds": self.seconds}
        if found := self.measured:
            document["measured"] = {"metric": found.measure.text} | found.to_document()
        document |= {"endings": self.endings} if info.ending_names else {}
        return document | {"seats": self.seats} if self.seats else document

    def endings_frame(self) -> DataFrame:
        """One row for each way that this game can end, or did; with intervals if any has a name."""
        rows = [
            (e.result.name.lower() if e.result else "", e.label, e.games, e.share, e.low, e.high)
            for e in self.endings
        ]
        frame = DataFrame(rows, columns=["result", "ending", "games", "share", "low", "high"])
        return frame if self.game.info.ending_names else frame.drop(columns=["low", "high"])

    def spread_frame(self, metric: str, *, max_bins: int = 40) -> DataFrame:
        """A metric's histogram. A bin holds the values from `start` up to `start` + `width`.

        On a log scale, a first bin of no width holds all that are not above zero.
        """
        found = self.metrics[metric]
        histogram = found.log_histogram if found.needs_log_scale else found.histogram
        rows = [(*row, row[2] / found.count) for row in histogram(max_bins)]
        return DataFrame(rows, columns=["start", "width", "games", "share"])


def metric_rows(result: Simulation) -> list[tuple[Any, ...]]:
    return [
        (name, found.mean, found.deviation, found.low, found.quantile(0.5), found.high)
        for name, found in result.metrics.items()
        if found.count
    ]


@dataclass(frozen=True)
class _Both(Summed):
    summary: Summary
    sample: Sampled


@dataclass(frozen=True)
class _SummaryAnd:
    """A tally of a summary and a measure, from one playing of the games."""

    measure: Measure

    def of(self, outcomes: Outcomes) -> _Both:
        return _Both(Summary.of(outcomes), Sampling(self.measure).of(outcomes))


def simulate(
    game: Game,
    *,
    games: int | Seeds | None = None,
    metric: str | None = None,
    confidence: float = CONFIDENCE.default,
    runner: Runner | None = None,
) -> Simulation:
    """Play many games, for the win rate, the endings and the metrics.

    A game of several seats also has `seats`. A game that is neither won nor lost has a `score`.

    Args:
        game: The game, as tuned.
        games: A number of games (10,000 for a compiled game), or `Seeds`.
        metric: A measure to lead with, such as "turns:p90", which the result has as `measured`.
        confidence: The level of the intervals.
        runner: How the games are played.

    >>> import ashdeck
    >>> ashdeck.simulate(ashdeck.load("deckbuilder", preset="boss"), games=1000).win_rate.wins
    578
    """
    z_value(confidence)
    seeds = Seeds.of(games, game.default_games)
    runner, measure = runner or Runner(), Measure.of(game, metric)
    tally: Any = Summary if measure == Measure.of(game) else _SummaryAnd(measure)
    if runner.executor is None and not game.simulator.ready:
        game.simulator.prepare(game.spec)
    # These load their compiled code on first use, which is no part of playing.
    seeds.array(0, 1)
    prepare_bins()
    _stop_if_hopeless(game, seeds, runner)
    started = time.perf_counter()
    [kept] = runner.run([Task((game,), seeds, tally)])
    seconds = time.perf_counter() - started
    summary, sample = (kept.summary, kept.sample) if isinstance(kept, _Both) else (kept, None)
    counts = summary.counts
    if not counts.games:
        raise NoGameFinished(counts)
    rate = wilson(counts.wins, counts.games, confidence=confidence)
    score = leading_metric(game.info)
    return Simulation(
        game,
        seeds,
        rate,
        counts,
        summary.metrics,
        seconds,
        endings_of(game.info, counts, summary.endings, confidence),
        seats_of(game, summary, confidence),
        mean_of(summary.metrics.get(score), score, confidence) if score else None,
        sample.measured(confidence) if sample else None,
    )


def _stop_if_hopeless(game: Game, seeds: Seeds, runner: Runner) -> None:
    if 0 < (first := getattr(game.simulator, "hopeless_after", 0)) < seeds.count:
        quiet = replace(runner, progress=lambda done, total: runner.report(0, seeds.count))
        [counts] = quiet.run([Task((game,), seeds.head(first), Counts)])
        if not counts.games:
            raise NoGameFinished(counts)


def stand_in_notes(game: Game, measure: Measure) -> tuple[str, ...]:
    """That the length stands in for a score, unless something else was asked for."""
    notice = stand_in_notice(game.info)
    return (notice,) if notice and measure == Measure.of(game) else ()


def same_measure(other: Game, measure: Measure) -> Measure:
    """`measure` as another version of the game has it, such as a baseline."""
    try:
        return Measure.of(other, measure.text)
    except InputError:
        raise InputError("Its results are not told by the same number.") from None


def win_rate_figure(rate: Rate, label: str = "Win rate") -> Figure:
    detail = f"{interval_text(rate)}, {counted(rate.games, 'game')}"
    return Figure(label, percent(rate.rate), detail)


def change_from_preset(
    game: Game,
    *,
    baseline: Game | None = None,
    games: int | Seeds | None = None,
    confidence: float = CONFIDENCE.default,
    runner: Runner | None = None,
) -> Difference | None:
    """The win rate minus the preset's, or `baseline`'s, on the same seeds. None if they are one."""
    preset = starting_point(game, baseline)
    if preset.fingerprint == game.fingerprint:
        return None
    seeds = Seeds.of(games, game.default_games)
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
    "simulate",
    "Win rate",
    "What is the win rate?",
    simulate,
    about=GAME,
    flags=(METRIC,),
    judging=(CONFIDENCE,),
)
