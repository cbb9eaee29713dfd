"""The parts of a decision on a number: its arms, and how one differs from another."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ashdeck.core.wording import counted, short_percent
from ashdeck.stats.hypothesis import NumberHypothesis
from ashdeck.stats.shortfall import with_more_games
from ashdeck.stats.skew import SampleMean
from ashdeck.stats.targets import Position
from ashdeck.stats.verdicts import Outcome, Verdict, interval_outcome, interval_rule
from ashdeck.studies.decisions.contrasts import Arm, Judged, in_words
from ashdeck.studies.measures.measured import Measured, MeasuredChange

_Limits = Callable[[float, float], bool]


@dataclass(frozen=True)
class NumberArm(Arm):
    """It has no `rate`. `measured` is None without games, and `verdict` without a target."""

    measured: Measured | None = None
    verdict: Verdict | None = None
    median: float | None = None
    """Of a playtest's arm."""
    place: Position | None = None

    @property
    def position(self) -> Position | None:
        return self.place

    def to_row(self) -> dict[str, Any]:
        found, verdict = self.measured, self.verdict
        row: dict[str, Any] = {"name": self.name, "games": found.games if found else 0}
        ends = (found.estimate, found.low, found.high) if found else (None,) * 3
        row |= zip(("mean", "low", "high"), map(finite_or_none, ends), strict=True)
        if self.median is not None:
            row["median"] = self.median
        if verdict:
            row |= {"verdict": verdict.outcome, "more_games": verdict.more_games}
        return row


@dataclass(frozen=True)
class NumberContrast(Judged):
    """The arm named `b` against the control, named `a`, by the interval rule."""

    a: str
    b: str
    claim: NumberHypothesis
    gap: MeasuredChange
    sizes: tuple[int, int]
    verdict: Verdict
    mean: SampleMean | None = None
    """None for a percentile."""

    @classmethod
    def judged(
        cls,
        names: tuple[str, str],
        claim: NumberHypothesis,
        gap: MeasuredChange,
        sizes: tuple[int, int],
        mean: SampleMean | None,
        doubt: str | None = None,
    ) -> "NumberContrast":
        """`doubt` is a reason why there can be no verdict, whatever the interval says."""
        if not gap.is_bounded and not doubt:
            lacks = f"one {claim.unit} shows no spread"
            doubt = lacks if mean else f"{counted(gap.games, claim.unit)} cannot pin it down"
        if doubt:
            verdict = Verdict("interval", "insufficient", f"Too early to tell: {doubt}.")
            return cls(*names, claim, gap, sizes, verdict, mean)

        def decides(low: float, high: float) -> bool:
            return interval_outcome(low, high, claim.direction, claim.delta) != "insufficient"

        verdict = (
            interval_rule(gap, claim, span=gap.range_text) if claim.delta else _any(gap, claim)
        )
        if mean or 0 not in (gap.low, gap.high):  # such an end moves by a whole step, or not at all
            verdict = with_more_games(verdict, sizes, _if_grown(gap, mean, decides), claim.unit)
        return cls(*names, claim, gap, sizes, verdict, mean)

    @property
    def rules(self) -> tuple[Verdict, ...]:
        return (self.verdict,)

    @property
    def size_text(self) -> str:
        return self.gap.written(abs(self.gap.estimate)).removeprefix("+")

    def __str__(self) -> str:
        gap, claim, a, b = self.gap, self.claim, in_words(self.a), in_words(self.b)
        if self.verdict.outcome == "insufficient" and (not gap.is_bounded or gap.low == gap.high):
            return self.verdict.sentence.replace(":", f" whether {b} differs from {a}:", 1)
        if gap.low == gap.high == 0 and self.mean:
            seeds = counted(gap.games, "seed")
            return f"No change: {a} and {b} score the same on each of {seeds}."
        if not claim.delta and not self.is_real:
            return (
                f"No clear change from {a} to {b}: the difference in {claim.metric} could be "
                f"anything from {gap.range_text}. More games would narrow that."
            )
        return super().__str__()

    def to_row(self) -> dict[str, Any]:
        gap = self.gap
        return {
            "a": self.a,
            "b": self.b,
            "difference": gap.estimate,
            "low": finite_or_none(gap.low),
            "high": finite_or_none(gap.high),
            "confidence": gap.confidence,
            "p_value": gap.p_value,
            "interval_rule": self.verdict.outcome,
            "more_games": self.verdict.more_games,
        }

    def to_document(self) -> dict[str, Any]:
        document = self.to_row() | {"interval_sentence": self.verdict.sentence}
        if self.mean and self.gap.is_bounded:
            plain = SampleMean(self.mean.estimate, self.mean.error, self.mean.freedom)
            document |= zip(("t_low", "t_high"), plain.limits(self.gap.confidence), strict=True)
        return document


def against_target(
    found: Measured, mean: SampleMean, claim: NumberHypothesis, target: float
) -> tuple[Position, Verdict]:
    """Pass if clearly above the target (below it, for down); fail on the other side."""
    goal, level = f"the target of {claim.value_text(target)}", short_percent(found.confidence)
    told = f"{claim.metric} is {found.text} ({level} interval: {found.range_text})"
    if not mean.error:  # rare values, such as a first purchase, may not have come up
        sentence = f"Too early to tell: {claim.metric} is {found.text}, and shows no spread yet."
        return "unclear", Verdict("target", "insufficient", sentence)
    if found.low <= target <= found.high:
        sentence = f"Too early to tell: {told}, too close to call against {goal}."
        grown = _if_grown(found, mean, lambda low, high: not low <= target <= high)
        verdict = Verdict("target", "insufficient", sentence)
        return "unclear", with_more_games(verdict, (found.games,), grown, claim.unit)
    place: Position = "above" if found.low > target else "below"
    outcome: Outcome = "pass" if (place == "below") == (claim.direction == "down") else "fail"
    return place, Verdict("target", outcome, f"The {told}, clearly {place} {goal}.")


def finite_or_none(value: float | None) -> float | None:
    return value if value is not None and math.isfinite(value) else None


def _if_grown(
    found: Measured, mean: SampleMean | None, decides: _Limits
) -> Callable[[Fraction], bool]:
    """Whether the same results from so many times the games would decide."""

    def decided(factor: Fraction) -> bool:
        if mean:
            return decides(*mean.scaled(float(factor)).limits(found.confidence))
        middle, root = found.estimate, math.sqrt(factor)
        return decides(*(middle + (end - middle) / root for end in (found.low, found.high)))

    return decided


def _any(gap: MeasuredChange, claim: NumberHypothesis) -> Verdict:
    """With no Δ, any real change in the direction asked passes."""
    if gap.low == gap.high == 0:
        return Verdict("interval", "fail", "Nothing changed on any seed.")
    outcome = interval_outcome(gap.low, gap.high, claim.direction, 0)
    finding = {
        "pass": "The change is real",
        "fail": "The change is real, in the opposite direction",
        "insufficient": "Too early to tell: there may be no change",
    }[outcome]
    level = short_percent(gap.confidence)
    return Verdict("interval", outcome, f"{finding} ({level} interval: {gap.range_text}).")
