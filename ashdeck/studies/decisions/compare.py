"""Two variants of a game, played on the same seeds."""

from dataclasses import replace
from typing import Any

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.wording import abridged
from ashdeck.engine.paired_summary import PairedSummary
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tasks import Task
from ashdeck.stats import comparison
from ashdeck.stats.evidence import Paired
from ashdeck.stats.hypothesis import Direction, Hypothesis
from ashdeck.stats.ladder import plan_rungs, run_until_decided
from ashdeck.stats.means import SMALL_SAMPLE, Moments, paired_t
from ashdeck.stats.rates import z_value
from ashdeck.studies.decisions.contrasts import Arm, Contrast, Flips, MetricChange
from ashdeck.studies.decisions.decision import Decision
from ashdeck.studies.decisions.score_decision import ScoreDecision
from ashdeck.studies.decisions.seat_changes import SeatedSummary, SeatedTally, seat_changes
from ashdeck.studies.flags import CONFIDENCE, DELTA, DIRECTION, GAME, Flag
from ashdeck.studies.mean_scores import jackpot_notice, mean_of
from ashdeck.studies.measure_names import measure_name
from ashdeck.studies.only_score import leading_metric, require_wins, stand_in_notice
from ashdeck.studies.study import Study
from ashdeck.studies.tuning.simulation import NoGameFinished, failure_notice, paired_evidence

_LISTED_DIFFERENCES = 6
_SAME = "A and B are the same tuning, played by the same bot, so they cannot differ."
_NO_DELTA = "Δ is not used: it is in points of win rate, and this game has only a score."


def compare(
    a: Game,
    b: Game,
    *,
    games: int | Seeds | None = None,
    delta: float = DELTA.default,
    direction: Direction = DIRECTION.default,
    confidence: float = CONFIDENCE.default,
    until_decided: bool = False,
    runner: Runner | None = None,
) -> Decision:
    """Play two variants on the same seeds, and judge whether their win rates differ.

    A game with only a score is judged by its mean, with neither `delta` nor `until_decided`.

    Args:
        a: The game as it was.
        b: The changed game.
        games: A number of games for each, or `Seeds`.
        delta: The smallest change that matters: 0.05 is 5 points.
        direction: "up", "down" or "either".
        confidence: The level of the intervals.
        until_decided: Double the games from 32 until the verdict is clear, with `games` as a cap.
        runner: How the games are played.

    >>> import ashdeck
    >>> boss = ashdeck.load("deckbuilder", preset="boss")
    >>> ashdeck.compare(boss, boss.with_values(energyMax=2), games=500).verdict
    'pass'
    """
    hypothesis = Hypothesis(metric=measure_name(b.info), direction=direction, delta=delta)
    z_value(confidence)
    seeds = Seeds.of(games, min(a.default_games, b.default_games))
    if until_decided:
        require_wins(b, "A run until decided", "Leave out --until-decided, and set the games (-n).")
    if metric := leading_metric(b.info):
        [summary] = (runner or Runner()).run([Task((a, b), seeds, PairedSummary)])
        return _by_score(a, b, metric, summary, hypothesis, confidence)
    played: list[PairedSummary] = []
    seated: list[SeatedSummary] = []
    has_seats = a.info.seats == b.info.seats > 1
    tally: Any = SeatedTally(b.info.seats) if has_seats else PairedSummary

    def measure(count: int) -> Paired:
        [found] = (runner or Runner()).run([Task((a, b), seeds.head(count), tally)])
        played.append(found.summary if has_seats else found)
        if has_seats:
            seated.append(found)
        return paired_evidence(played[-1].counts)

    looks = None
    if until_decided:
        plan = plan_rungs(cap=seeds.count, confidence=confidence)
        looks = run_until_decided(measure, plan=plan, hypothesis=hypothesis)
        result = looks.last
    else:
        result = comparison.compare(
            measure(seeds.count), hypothesis=hypothesis, confidence=confidence
        )
    counts = played[-1].counts
    metrics, metric_notes = _metric_changes(played[-1], b, result.difference.confidence)
    notes = (
        _SAME if a.fingerprint == b.fingerprint else None,
        looks.sentence if looks else None,
        failure_notice(counts),
        *metric_notes,
    )
    return Decision(
        hypothesis=result.hypothesis,
        confidence=confidence,
        arms=(Arm("A", result.a), Arm("B", result.b)),
        contrasts=(Contrast("A", "B", result, looks),),
        notes=tuple(filter(None, notes)),
        doubts=tuple(filter(None, [failure_notice(counts)])),
        metrics=metrics,
        flips=Flips(counts.a_only, counts.b_only, counts.a_only_seeds, counts.b_only_seeds),
        seats=seat_changes(seated[-1], result.difference.confidence) if seated else (),
        counts=counts,
    )


def _by_score(
    a: Game, b: Game, metric: str, played: PairedSummary, claim: Hypothesis, confidence: float
) -> ScoreDecision:
    counts = played.counts
    if not counts.games:
        raise NoGameFinished(counts)
    changes, metric_notes = _metric_changes(played, b, confidence)
    change = next((found.difference for found in changes if found.name == metric), None)
    if change is None:
        raise InputError(
            f"B's score is {metric}, which A does not report. Choose an A with the same score."
        )
    mean_a, mean_b = (mean_of(side[metric], metric, confidence) for side in (played.a, played.b))
    notes = (
        _SAME if a.fingerprint == b.fingerprint else None,
        None if claim.delta == DELTA.default else _NO_DELTA,
        stand_in_notice(b.info),
        jackpot_notice({" in A": played.a[metric], " in B": played.b[metric]}),
        failure_notice(counts),
        *metric_notes,
    )
    return ScoreDecision(
        hypothesis=claim,
        confidence=confidence,
        arms=(Arm("A", None), Arm("B", None)),
        notes=tuple(filter(None, notes)),
        doubts=tuple(filter(None, [failure_notice(counts)])),
        metrics=tuple(found for found in changes if found.name != metric),
        counts=counts,
        metric=metric,
        scores=(mean_a, mean_b),
        change=change,
    )


def what_differs(a: Game, b: Game) -> str:
    """What changes from A to B, such as "energyMax 3 → 2, bot casual → skilled"."""
    if a.info.name != b.info.name:
        return f"{a.info.title} → {b.info.title}"
    parts = [f"bot {a.bot} → {b.bot}"] * (a.bot != b.bot) + [*map(str, b.changes(since=a))]
    parts = abridged(parts, _LISTED_DIFFERENCES)
    return ", ".join(parts) or ("nothing" if a.fingerprint == b.fingerprint else "order or script")


def _metric_changes(
    summary: PairedSummary, game: Game, confidence: float
) -> tuple[tuple[MetricChange, ...], list[str]]:
    """Each metric's paired difference, and the notes that go with them."""
    changes, notes = [], []
    for name, found in summary.differences.items():
        mean_a, mean_b = summary.a[name].mean, summary.b[name].mean
        if mean_a is None or mean_b is None:
            continue
        moments = Moments(found.count, found.total, found.total_of_squares)
        difference = paired_t(moments, confidence=confidence)
        label = game.info.metric_label(name)
        changes.append(MetricChange(name, label, found.count, mean_a, mean_b, difference))
    if any(1 < change.games < SMALL_SAMPLE for change in changes):
        notes.append(f"With under {SMALL_SAMPLE} games, a metric's interval may be too narrow.")
    return tuple(changes), notes


_UNTIL = Flag("until_decided", "switch", "Stop once clear of Δ; -n is the cap.", default=False)
COMPARE = Study(
    "compare",
    "Two variants",
    "Is the change real?",
    compare,
    about=replace(GAME, kind="variants"),
    judging=(_UNTIL, DELTA, DIRECTION, CONFIDENCE),
)
