"""Is B different from A? One kind of result for every kind of evidence."""

from dataclasses import dataclass, replace
from fractions import Fraction

from ashdeck.core.frames import DataFrame
from ashdeck.stats.arms import shared_confidence
from ashdeck.stats.differences import Difference
from ashdeck.stats.evidence import Evidence, Paired
from ashdeck.stats.hypothesis import Hypothesis
from ashdeck.stats.margins import in_permille
from ashdeck.stats.rates import Rate
from ashdeck.stats.shortfall import with_more_games
from ashdeck.stats.verdicts import Verdict, disagreement, interval_rule, width_rule


@dataclass(frozen=True)
class Comparison:
    """Both arms, their difference, both rules' verdicts, and why those differ if they do."""

    hypothesis: Hypothesis
    evidence: Evidence
    a: Rate
    b: Rate
    difference: Difference
    width_rule: Verdict
    interval_rule: Verdict
    disagreement: str | None
    warnings: tuple[str, ...]

    def to_row(self) -> dict[str, object]:
        """The numbers and the two outcomes, flat."""
        return {
            "games_a": self.a.games,
            "a": self.a.rate,
            "a_low": self.a.low,
            "a_high": self.a.high,
            "games_b": self.b.games,
            "b": self.b.rate,
            "b_low": self.b.low,
            "b_high": self.b.high,
            "difference": self.difference.estimate,
            "low": self.difference.low,
            "high": self.difference.high,
            "p_value": self.difference.p_value,
            "width": self.evidence.margins().width / 1000,
            "width_rule": self.width_rule.outcome,
            "interval_rule": self.interval_rule.outcome,
        }

    def to_frame(self) -> DataFrame:
        return DataFrame([self.to_row()])


def compare(
    evidence: Evidence,
    *,
    hypothesis: Hypothesis | None = None,
    confidence: float = 0.95,
    comparisons: int = 1,
    advise: bool = True,
) -> Comparison:
    """Judge the hypothesis (default: a change of 15 points either way) by both rules.

    With m `comparisons` against one control, the difference's interval is at α/m and each arm's
    own stays at α. `advise=False` skips the search for how many more games are needed.
    """
    claim = hypothesis or Hypothesis()
    if claim.games is None:
        claim = replace(claim, games=evidence.sizes[0])
    level = shared_confidence(confidence, comparisons)
    difference = evidence.difference(level)
    by_interval = interval_rule(difference, claim)
    by_width = width_rule(evidence.margins(), claim, measured=difference.estimate)

    def interval_decides(factor: Fraction) -> bool:
        grown = evidence.scaled(factor).difference(level)
        return interval_rule(grown, claim).outcome != "insufficient"

    def width_decides(factor: Fraction) -> bool:
        return evidence.scaled(factor).margins().width <= in_permille(claim.delta)

    if advise:
        sizes, unit = evidence.sample(claim.unit)
        by_interval = with_more_games(by_interval, sizes, interval_decides, unit)
        by_width = with_more_games(by_width, sizes, width_decides, unit)
    paired = isinstance(evidence, Paired)
    why = disagreement(by_width.outcome, by_interval.outcome, claim, paired=paired)
    a, b = evidence.arms(confidence)
    return Comparison(
        claim, evidence, a, b, difference, by_width, by_interval, why, evidence.warnings
    )
