"""Verdicts on games that were counted elsewhere: typed in, or added up from a playtest."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from ashdeck.core.errors import InputError, shown
from ashdeck.stats import checks, comparison
from ashdeck.stats.arms import check_arm_sizes
from ashdeck.stats.clusters import ByPlayer, Clustered, ClusteredWins
from ashdeck.stats.evidence import Independent, Paired, Wins
from ashdeck.stats.hypothesis import Direction, Hypothesis
from ashdeck.stats.targets import judge_target
from ashdeck.studies.decisions import many_arms
from ashdeck.studies.decisions.contrasts import Arm, Contrast
from ashdeck.studies.decisions.decision import MAX_ADVISED_ARMS, Decision
from ashdeck.studies.decisions.judge_number import judge_number
from ashdeck.studies.decisions.number_delta import Delta
from ashdeck.studies.decisions.totals import ArmTotals, Split, Totals, parse_split
from ashdeck.studies.flags import CONFIDENCE, DELTA, DIRECTION

EXAMPLES = {
    "pass": ((96, 256), (192, 256)),
    "fail": ((128, 256), (128, 256)),
    "insufficient": ((3, 8), (6, 8)),
}
"""Wins and games of A and B on which both rules give each verdict, at the default settings."""


def compare_counts(
    a: tuple[int, int],
    b: tuple[int, int],
    *more: tuple[int, int],
    names: Sequence[str] | None = None,
    metric: str = "win rate",
    delta: float = DELTA.default,
    direction: Direction = DIRECTION.default,
    confidence: float = CONFIDENCE.default,
    split: Split = None,
) -> Decision:
    """Judge unrelated arms against the first.

    Args:
        a: The control, as (wins, games).
        b: The arm to judge.
        more: Further arms.
        names: By default A, B, C and so on.
        metric: What the sentences call the rate.
        delta: The smallest change that matters: 0.05 is 5 points.
        direction: "up", "down" or "either".
        confidence: The level of the intervals.
        split: The planned shares, as "90:10" or [90, 10]. Only then are the sizes checked.

    >>> import ashdeck
    >>> ashdeck.compare_counts((96, 256), (192, 256)).verdict
    'pass'
    """
    given = (a, b, *more)
    if names is None:
        names = [chr(ord("A") + at) if at < 26 else f"Arm {at + 1}" for at in range(len(given))]
    if len(set(names)) != len(given) or len(names) != len(given):
        raise InputError(f"names is {shown(list(names))}. Give {len(given)} different names.")
    arms = tuple(map(_typed_arm, names, given))
    totals = Totals(title="Typed counts", metric=metric, arms=arms, control=names[0])
    judged = judge(totals, delta=delta, direction=direction, confidence=confidence, split=split)
    return judged if parse_split(split) else replace(judged, arm_sizes=None)


def compare_paired_counts(
    *,
    both: int,
    a_only: int,
    b_only: int,
    neither: int,
    metric: str = "win rate",
    delta: float = DELTA.default,
    direction: Direction = DIRECTION.default,
    confidence: float = CONFIDENCE.default,
) -> Decision:
    """Judge two arms that met the same seeds or players.

    Args:
        both: How many won in A and in B.
        a_only: How many won in A alone.
        b_only: How many won in B alone.
        neither: How many won in neither.
        metric: What the sentences call the rate.
        delta: The smallest change that matters: 0.05 is 5 points.
        direction: "up", "down" or "either".
        confidence: The level of the intervals.

    >>> import ashdeck
    >>> ashdeck.compare_paired_counts(both=40, a_only=5, b_only=20, neither=35).verdict
    'pass'
    """
    result = comparison.compare(
        Paired(both=both, a_only=a_only, b_only=b_only, neither=neither),
        hypothesis=Hypothesis(metric=metric, direction=direction, delta=delta),
        confidence=confidence,
    )
    return Decision(
        hypothesis=result.hypothesis,
        confidence=confidence,
        arms=(Arm("A", result.a), Arm("B", result.b)),
        contrasts=(Contrast("A", "B", result),),
    )


def judge(
    totals: Totals,
    *,
    delta: Delta = DELTA.default,
    direction: Direction = DIRECTION.default,
    confidence: float = CONFIDENCE.default,
    split: Split = None,
    target: float | None = None,
    together: bool = False,
) -> Decision:
    """Judge each arm against the control or, if there is one, against the `target`.

    `split` is the planned share of each arm; equal by default. Against a target, an arm passes
    above it (below it, for "down"), and `together` shares the error rate among the arms.
    """
    if totals.column:
        return judge_number(
            totals,
            delta=delta,
            direction=direction,
            confidence=confidence,
            split=split,
            target=target,
            together=together,
        )
    hypothesis = Hypothesis(
        metric=totals.metric, direction=direction, delta=DELTA.read(delta), unit=totals.unit
    )
    arms = tuple(
        Arm(arm.name, wins.interval(confidence) if (wins := _wins(arm)) else None)
        for arm in totals.arms
    )
    doubts, shares = (*totals.warnings, *many_arms.empty_arms(totals)), parse_split(split)
    unjudged = Decision(
        hypothesis=hypothesis,
        confidence=confidence,
        arms=arms,
        reading=totals.told(with_control=target is None),
        notes=(*doubts, *totals.notes),
        doubts=doubts,
    )
    if target is None:
        return _against_control(unjudged, totals, shares)
    sizes = check_arm_sizes(totals.sizes, weights=shares) if shares else None
    return replace(_against_target(unjudged, totals, target, together), arm_sizes=sizes)


def _wins(arm: ArmTotals) -> Wins | ClusteredWins | None:
    return arm.counts if isinstance(arm.counts, Wins | ClusteredWins) else None


def _typed_arm(name: str, given: tuple[int, int]) -> ArmTotals:
    if not isinstance(given, tuple | list) or len(given) != 2:
        raise InputError(f"Arm {name} is {shown(given)}. Give (wins, games), such as (3, 8).")
    return ArmTotals(name, Wins(*checks.counts(given[0], given[1], arm=name)))


def _against_control(unjudged: Decision, totals: Totals, split: Sequence[float] | None) -> Decision:
    control = next(_wins(arm) for arm in totals.arms if arm.name == totals.control)
    others = [arm for arm in totals.arms if arm.counts and arm.name != totals.control]
    many_arms.check_control(totals, unjudged.hypothesis.direction, split)
    contrasts = []
    for arm in others:
        result = comparison.compare(
            _evidence(control, arm, counts_players=totals.has_players),
            hypothesis=unjudged.hypothesis,
            confidence=unjudged.confidence,
            comparisons=len(others),
            advise=len(others) <= MAX_ADVISED_ARMS,
        )
        contrasts.append(Contrast(totals.control, arm.name, result))
    notes = [*unjudged.notes, *(text for found in contrasts for text in found.result.warnings)]
    notes += many_arms.shared_risk(len(others), unjudged.confidence)
    return replace(
        unjudged,
        contrasts=tuple(contrasts),
        arm_sizes=check_arm_sizes(totals.sizes, weights=split),
        notes=tuple(dict.fromkeys(notes)),
    )


def _evidence(
    control: Wins | ClusteredWins | None, arm: ArmTotals, *, counts_players: bool
) -> Independent | Clustered:
    if isinstance(control, ClusteredWins) and isinstance(arm.counts, ClusteredWins):
        kind = ByPlayer if counts_players else Clustered
        return kind(control, arm.counts, arm.covariance, arm.shared_players)
    if isinstance(control, Wins) and isinstance(arm.counts, Wins):
        return Independent(control, arm.counts)
    raise InputError(f"Arm {shown(arm.name)} is not counted as the control is. Count both alike.")


def _against_target(unjudged: Decision, totals: Totals, target: float, together: bool) -> Decision:
    side: Literal["up", "down"] = "down" if unjudged.hypothesis.direction == "down" else "up"
    arms, notes, judged = [], list(unjudged.notes), len(totals.played)
    for arm in totals.arms:
        if not (wins := _wins(arm)):
            arms.append(Arm(arm.name, None))
            continue
        judgement = judge_target(
            wins,
            target=target,
            direction=side,
            confidence=unjudged.confidence,
            comparisons=judged if together else 1,
            unit=totals.unit,
        )
        arms.append(Arm(arm.name, judgement.rate, judgement))
        notes += wins.warnings if isinstance(wins, ClusteredWins) else ()
    notes += many_arms.judged_alone(judged, unjudged.confidence, together=together)
    return replace(unjudged, arms=tuple(arms), target=target, notes=tuple(dict.fromkeys(notes)))
