"""One arm's rate, judged against a target or a band."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from ashdeck.core.errors import InputError, unknown_name
from ashdeck.core.wording import Unit, short_percent
from ashdeck.stats import checks
from ashdeck.stats.arms import shared_confidence
from ashdeck.stats.clusters import ClusteredWins
from ashdeck.stats.evidence import Wins
from ashdeck.stats.one_row import OneRow
from ashdeck.stats.rates import Rate
from ashdeck.stats.shortfall import with_more_games
from ashdeck.stats.verdicts import Outcome, Verdict

Position = Literal["above", "below", "inside", "unclear"]


@dataclass(frozen=True)
class Judgement(OneRow):
    """A rate, where its whole interval lies against the goal, and the verdict that follows."""

    rate: Rate
    position: Position
    verdict: Verdict


def judge_target(
    arm: Wins | ClusteredWins,
    *,
    target: float,
    direction: Literal["up", "down"] = "up",
    confidence: float = 0.95,
    comparisons: int = 1,
    unit: Unit = "game",
) -> Judgement:
    """Pass if the rate is clearly above the target (below it, for down); fail on the other side.

    With m `comparisons`, such as levels judged together, the interval is at α/m.
    """
    checks.share("target", target, ends=False)
    if direction not in ("up", "down"):
        raise unknown_name("direction for a target", direction, ["up", "down"])

    def locate(rate: Rate) -> Position:
        return "above" if rate.low > target else "below" if rate.high < target else "unclear"

    wanted: Position = "above" if direction == "up" else "below"
    goal = f"the target of {short_percent(target)}"
    level = shared_confidence(confidence, comparisons)
    return _judge(arm, "target", goal, locate, wanted, level, unit)


def judge_band(
    arm: Wins | ClusteredWins,
    *,
    low: float,
    high: float,
    confidence: float = 0.95,
    comparisons: int = 1,
) -> Judgement:
    """Pass if the whole interval lies from `low` to `high`; fail if all of it lies outside."""
    if checks.share("low", low) >= checks.share("high", high):
        raise InputError(f"The band runs from {low:g} to {high:g}. Give a low end below the high.")
    if (low, high) == (0, 1):
        raise InputError("The band runs from 0% to 100%, which no result could fail. Narrow it.")

    def locate(rate: Rate) -> Position:
        if low <= rate.low and rate.high <= high:
            return "inside"
        return "above" if rate.low > high else "below" if rate.high < low else "unclear"

    goal = f"the band of {short_percent(low)} to {short_percent(high)}"
    return _judge(arm, "band", goal, locate, "inside", shared_confidence(confidence, comparisons))


def _judge(
    arm: Wins | ClusteredWins,
    rule: str,
    goal: str,
    locate: Callable[[Rate], Position],
    wanted: Position,
    confidence: float,
    unit: Unit = "game",
) -> Judgement:
    rate = arm.interval(confidence)
    position = locate(rate)
    measured = (
        f"{short_percent(rate.rate)} ({short_percent(confidence)} interval: "
        f"{short_percent(rate.low)} to {short_percent(rate.high)})"
    )
    outcome: Outcome = "pass" if position == wanted else "fail"
    sentence = f"The rate is {measured}, clearly {position} {goal}."
    if position == "unclear":
        outcome = "insufficient"
        sentence = f"Too early to tell: the rate is {measured}, too close to call against {goal}."
    verdict = with_more_games(
        Verdict(rule, outcome, sentence),
        (arm.games,),
        lambda factor: locate(arm.scaled(factor).interval(confidence)) != "unclear",
        unit,
    )
    return Judgement(rate, position, verdict)
