"""A verdict on a playtest's number, such as revenue, from its arms' totals."""

import math
from dataclasses import replace
from typing import Any

from ashdeck.core.errors import InputError, shown
from ashdeck.core.wording import counted
from ashdeck.stats import checks
from ashdeck.stats.arms import check_arm_sizes, shared_confidence
from ashdeck.stats.group_means import GroupMean, welch
from ashdeck.stats.hypothesis import Direction, NumberHypothesis
from ashdeck.stats.means import SMALL_SAMPLE
from ashdeck.stats.skew import SampleMean
from ashdeck.studies.decisions import many_arms
from ashdeck.studies.decisions.number_contrasts import NumberArm, NumberContrast, against_target
from ashdeck.studies.decisions.number_delta import Delta, settled_delta
from ashdeck.studies.decisions.score_decision import ScoreDecision
from ashdeck.studies.decisions.totals import Split, Totals, parse_split
from ashdeck.studies.measures.measure import Measure
from ashdeck.studies.measures.measured import Measured, MeasuredChange


def judge_number(
    totals: Totals,
    *,
    delta: Delta,
    direction: Direction,
    confidence: float,
    split: Split,
    target: float | None,
    together: bool,
) -> ScoreDecision:
    """As `counts.judge`, for totals that hold means."""
    groups = {arm.name: arm.counts for arm in totals.arms if isinstance(arm.counts, GroupMean)}
    if all(group.players < 2 for group in groups.values()):
        who = "player" if totals.by_player else "row"
        raise InputError(
            f"No arm has more than one {who}, so nothing shows how much {totals.column} varies. "
            "Give a row for each player or session, not the arms' averages."
        )
    claim = NumberHypothesis(metric=totals.metric, direction=direction, delta=0, unit=totals.unit)
    measure, shares = Measure("mean", totals.column, totals.metric), parse_split(split)
    doubts = (*totals.warnings, *many_arms.empty_arms(totals), *_small_arms(totals, groups))
    level = shared_confidence(confidence, len(groups) if together and target is not None else 1)
    words: dict[str, Any] = {"unit": totals.unit, "lacking": "no spread yet"}
    arms = []
    for name in (arm.name for arm in totals.arms):
        if not (group := groups.get(name)):
            arms.append(NumberArm(name, None))
            continue
        found = Measured(measure, group.games, *_bounded(group.sample_mean, level), level, **words)
        arm = NumberArm(name, None, measured=found, median=group.median)
        if target is not None:
            goal = checks.finite("target", target)
            place, verdict = against_target(found, group.sample_mean, claim, goal)
            arm = replace(arm, place=place, verdict=verdict)
        arms.append(arm)
    decision = ScoreDecision(
        hypothesis=claim,
        confidence=confidence,
        arms=tuple(arms),
        target=target,
        reading=totals.told(with_control=target is None),
        notes=(*doubts, *totals.notes),
        doubts=doubts,
        metric=totals.column,
    )
    if target is not None:
        sizes = check_arm_sizes(totals.sizes, weights=shares) if shares else None
        alone = many_arms.judged_alone(len(groups), confidence, together=together)
        return replace(decision, arm_sizes=sizes, notes=(*decision.notes, *alone))

    many_arms.check_control(totals, direction, shares)
    control = groups.pop(totals.control)
    spread = max(g.error * math.sqrt(g.players) for g in [control, *groups.values()])
    size, why = settled_delta(delta, value=control.mean, spread=spread)
    claim, level = replace(claim, delta=size), shared_confidence(confidence, len(groups))
    overlaps, contrasts = {arm.name: arm.gap for arm in totals.arms}, []
    for name, group in groups.items():
        mean, doubt = overlaps[name] or welch(control, group), None
        ends, p_value = _bounded(mean, level), mean.p_value if mean.freedom > 0 else None
        if mean.freedom <= 0 or not mean.error:
            doubt = "the results show no spread yet"
        gap = MeasuredChange(measure, group.games, *ends, level, p_value=p_value, **words)
        names, games = (totals.control, name), (control.games, group.games)
        contrasts.append(NumberContrast.judged(names, claim, gap, games, mean, doubt))
    shared = many_arms.shared_risk(len(groups), confidence)
    return replace(
        decision,
        hypothesis=claim,
        contrasts=tuple(contrasts),
        arm_sizes=check_arm_sizes(totals.sizes, weights=shares),
        notes=(*filter(None, [why]), *decision.notes, *shared),
    )


def _bounded(mean: SampleMean, confidence: float) -> tuple[float, float, float]:
    """Unbounded with no spread: rare values, such as a purchase, may be yet to come."""
    if mean.freedom <= 0 or not mean.error:
        return mean.estimate, -math.inf, math.inf
    return mean.estimate, *mean.limits(confidence)


def _small_arms(totals: Totals, groups: dict[str, GroupMean]) -> list[str]:
    name, smallest = min(groups.items(), key=lambda item: item[1].players)
    if smallest.players >= SMALL_SAMPLE:
        return []
    size = counted(smallest.players, "player" if totals.by_player else totals.unit)
    return [f"Arm {shown(name)} has only {size}, so a skewed number's interval may be too narrow."]
