"""The parts of a decision: its arms, and how one differs from another."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ashdeck.core.findings import Marker
from ashdeck.core.wording import Unit, in_points
from ashdeck.stats.comparison import Comparison
from ashdeck.stats.hypothesis import Hypothesis, NumberHypothesis
from ashdeck.stats.ladder import Ladder, projected_ladder
from ashdeck.stats.means import MeanDifference
from ashdeck.stats.rates import Rate
from ashdeck.stats.shortfall import lacking
from ashdeck.stats.targets import Judgement, Position
from ashdeck.stats.verdicts import CHANGES, Gap, Verdict


@dataclass(frozen=True)
class Arm:
    """One side of a test. `rate` is None without games, and `judgement` without a target."""

    name: str
    rate: Rate | None
    judgement: Judgement | None = None

    @property
    def position(self) -> Position | None:
        """Where it lies against the target."""
        return self.judgement.position if self.judgement else None

    def to_row(self) -> dict[str, Any]:
        rate, verdict = self.rate, self.judgement and self.judgement.verdict
        row: dict[str, Any] = {"name": self.name}
        row |= {key: getattr(rate, key, 0) for key in ("games", "wins")}
        row |= {key: getattr(rate, key, None) for key in ("rate", "low", "high")}
        if verdict:
            row |= {"verdict": verdict.outcome, "more_games": verdict.more_games}
        return row


class Judged:
    """What is said of one arm against the control, whether of a rate or of a number."""

    a: str
    b: str
    if TYPE_CHECKING:  # a rate's are properties, and a number's are fields

        @property
        def claim(self) -> Hypothesis: ...
        @property
        def gap(self) -> Gap: ...
        @property
        def sizes(self) -> tuple[int, ...]: ...
        @property
        def verdict(self) -> Verdict: ...
        @property
        def rules(self) -> tuple[Verdict, ...]: ...
        @property
        def size_text(self) -> str: ...

    @property
    def disagreement(self) -> str | None:
        """Why its rules give different verdicts, if they do."""
        return None

    @property
    def sample(self) -> tuple[tuple[int, ...], Unit]:
        """The arms' sizes, in what `more_games` counts."""
        return self.sizes, self.claim.unit

    @property
    def is_real(self) -> bool:
        """Whether the interval rules out "no change"."""
        return not self.gap.low <= 0 <= self.gap.high

    @property
    def is_opposite(self) -> bool:
        return self.is_real and self.claim.direction == ("down" if self.gap.estimate > 0 else "up")

    @property
    def is_real_but_small(self) -> bool:
        """A fail that a smaller Δ would turn into a pass."""
        return self.verdict.outcome == "fail" and self.is_real and not self.is_opposite

    def __str__(self) -> str:
        return self.sentence(names_metric=isinstance(self.claim, NumberHypothesis))

    def sentence(self, *, names_metric: bool) -> str:
        """A real change always names its metric."""
        claim, verdict, delta = self.claim, self.verdict, self.claim.delta_text
        change, a, b = CHANGES[claim.direction], in_words(self.a), in_words(self.b)
        within = f" in {claim.metric}" if names_metric else ""
        if verdict.outcome == "insufficient":
            start = f"Too early to tell whether {b} differs from {a}{within}"
            if verdict.more_games is None:
                return f"{start}."
            more = lacking(verdict.more_games, *self.sample, a=a, b=b)
            results = "results" if isinstance(claim, NumberHypothesis) else "rates"
            return f"{start}. If these {results} hold, it takes about {more}."
        if not self.is_real:
            return (
                f"No clear change{within} from {a} to {b}, and a {change} of {delta} is ruled out."
            )
        but = f", but smaller than Δ = {delta}" if self.is_real_but_small else ""
        but = f", but it is no {change}" if self.is_opposite else but
        side = "higher" if self.gap.estimate > 0 else "lower"
        return (
            f"The change is real{but}: {claim.metric} is {self.size_text} {side} in "
            f"{b} than in {a}."
        )


@dataclass(frozen=True)
class Contrast(Judged):
    """The arm named `b` against the control, named `a`."""

    a: str
    b: str
    result: Comparison
    looks: Ladder | None = field(default=None, repr=False)
    """Every look of a run until decided."""

    @property
    def claim(self) -> Hypothesis:
        return self.result.hypothesis

    @property
    def gap(self) -> Gap:
        return self.result.difference

    @property
    def sizes(self) -> tuple[int, ...]:
        return self.result.evidence.sizes

    @property
    def sample(self) -> tuple[tuple[int, ...], Unit]:
        return self.result.evidence.sample(self.claim.unit)

    @property
    def verdict(self) -> Verdict:
        return self.result.interval_rule

    @property
    def rules(self) -> tuple[Verdict, ...]:
        return self.result.interval_rule, self.result.width_rule

    @property
    def size_text(self) -> str:
        return in_points(abs(self.gap.estimate))

    @property
    def disagreement(self) -> str | None:
        return self.result.disagreement

    def ladder(self) -> Ladder:
        """Both verdicts as the games double: the looks taken, or else a projection."""
        return self.looks or projected_ladder(self.result)

    def to_row(self) -> dict[str, Any]:
        result, gap = self.result, self.result.difference
        return {
            "a": self.a,
            "b": self.b,
            "difference": gap.estimate,
            "low": gap.low,
            "high": gap.high,
            "confidence": gap.confidence,
            "p_value": gap.p_value,
            "width_rule": result.width_rule.outcome,
            "interval_rule": result.interval_rule.outcome,
            "more_games": result.interval_rule.more_games,
        }

    def to_document(self) -> dict[str, Any]:
        return self.to_row() | {
            "interval_sentence": self.result.interval_rule.sentence,
            "width_sentence": self.result.width_rule.sentence,
            "disagreement": self.result.disagreement,
        }


@dataclass(frozen=True)
class MetricChange:
    """A metric's means in A and in B, over the `games` seeds on which both reported it."""

    name: str
    label: str
    games: int
    a: float
    b: float
    difference: MeanDifference

    def to_document(self) -> dict[str, Any]:
        gap, means = (
            self.difference,
            {"name": self.name, "games": self.games, "a": self.a, "b": self.b},
        )
        return means | {"difference": gap.estimate, "low": gap.low, "high": gap.high}


@dataclass(frozen=True)
class Flips:
    """How many seeds one variant alone won, and the first few of each kind."""

    a_only: int
    b_only: int
    a_only_seeds: tuple[int, ...]
    b_only_seeds: tuple[int, ...]


def flips_title(side: str, *, has_seats: bool, is_ending: bool = False) -> str:
    if is_ending:
        return f"Seeds that end so in {side} alone"
    return f"Seeds that seat 1 wins only in {side}" if has_seats else f"Seeds won by {side} alone"


def in_words(arm: str) -> str:
    """An arm's name in a sentence, where a bare 3 would read as an amount."""
    return f"arm {arm}" if arm[:1].isdigit() else arm


def threshold_markers(claim: Hypothesis) -> tuple[Marker, ...]:
    """The lines that a difference is read against: 0, and Δ on each side that counts."""
    fall = [Marker("x", -claim.delta, "−Δ")] * (claim.direction != "up")
    rise = [Marker("x", claim.delta, "+Δ")] * (claim.direction != "down")
    return (*fall, Marker("x", 0, "0"), *rise)
