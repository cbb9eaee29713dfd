"""Where one goal's measure stands against its band: pass, fail or insufficient."""

from dataclasses import dataclass

from ashdeck.core.frames import DataFrame
from ashdeck.core.wording import short_percent
from ashdeck.stats import evidence
from ashdeck.stats.arms import shared_confidence
from ashdeck.stats.rates import Rate
from ashdeck.stats.targets import Position, judge_band
from ashdeck.stats.verdicts import Outcome, Verdict
from ashdeck.studies.balance.class_shares import SampledShare
from ashdeck.studies.balance.goals import Goal
from ashdeck.studies.measures.measured import Measured
from ashdeck.studies.measures.sampling import Sampled

WORDS = {"pass": "✓ Pass", "fail": "✗ Fail", "insufficient": "? Insufficient"}


@dataclass(frozen=True)
class Standing:
    goal: Goal
    measured: Measured
    position: Position
    verdict: Verdict
    rate: Rate | None = None
    """For a win rate or a share of endings."""

    @classmethod
    def of(
        cls, goal: Goal, part: Sampled | SampledShare, confidence: float, goals: int
    ) -> "Standing":
        """The interval is widened so that those of all the `goals` hold together."""
        found = part.measured(shared_confidence(confidence, goals))
        if isinstance(part, Sampled) and goal.measure.is_share:
            wins = evidence.Wins(part.hits, part.games)
            judged = judge_band(
                wins, low=goal.low, high=goal.high, confidence=confidence, comparisons=goals
            )
            return cls(goal, found, judged.position, judged.verdict, judged.rate)
        position = _position(goal, found)
        interval = f"{short_percent(found.confidence)} interval: {found.range_text}"
        band = f"the band ({goal.band})"
        told = f"It is {found.text} ({interval}), clearly {position} {band}."
        outcome: Outcome = "pass" if position == "inside" else "fail"
        if position == "unclear":
            outcome = "insufficient"
            told = (
                f"Too early to tell: it is {found.text} ({interval}), too close to call against "
                f"{band}."
            )
        return cls(goal, found, position, Verdict("band", outcome, told))

    @property
    def is_inside(self) -> bool:
        """By the estimate alone, which may lie too near an edge to pass."""
        return self.goal.holds(self.measured.estimate)

    def to_document(self) -> dict[str, object]:
        goal, found = self.goal, self.measured
        row = {"target": goal.title, "band_low": goal.low, "band_high": goal.high}
        row |= {"games": found.games} | ({"wins": self.rate.wins} if self.rate else {})
        row |= {goal.measure.key: found.estimate, "low": found.low, "high": found.high}
        metric = {} if goal.measure.is_win_rate else {"metric": goal.measure.text}
        return row | {"outcome": self.verdict.outcome} | metric

    def to_frame(self) -> DataFrame:
        return DataFrame([self.to_document()])


def _position(goal: Goal, found: Measured) -> Position:
    if goal.holds(found.low) and goal.holds(found.high):
        return "inside"
    return "above" if found.low > goal.high else "below" if found.high < goal.low else "unclear"
