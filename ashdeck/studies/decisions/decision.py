"""The one kind of result that variants, typed counts and playtests all give."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from ashdeck.core.errors import InputError, unknown_name
from ashdeck.core.findings import Findings, Marker
from ashdeck.core.outcomes import Failure
from ashdeck.core.wording import counted, in_points, round_percent
from ashdeck.stats.arms import ArmSizes
from ashdeck.stats.comparison import Comparison, compare
from ashdeck.stats.differences import Difference
from ashdeck.stats.hypothesis import Hypothesis
from ashdeck.stats.ladder import Ladder, projected_ladder
from ashdeck.stats.means import MeanDifference
from ashdeck.stats.rates import Rate
from ashdeck.stats.shortfall import lacking
from ashdeck.stats.targets import Judgement
from ashdeck.stats.verdicts import CHANGES, OUTCOMES

if TYPE_CHECKING:
    from pandas import DataFrame

_LISTED_SIZES = 4
MAX_ADVISED_ARMS = 40
"""Beyond this many, an arm's missing games are worked out only when its contrast is asked for."""


@dataclass(frozen=True)
class Arm:
    """One side of a test. `rate` is None without games, and `judgement` without a target."""

    name: str
    rate: Rate | None
    judgement: Judgement | None = None

    def to_row(self) -> dict[str, Any]:
        rate, verdict = self.rate, self.judgement and self.judgement.verdict
        row: dict[str, Any] = {"name": self.name}
        row |= {key: getattr(rate, key, 0) for key in ("games", "wins")}
        row |= {key: getattr(rate, key, None) for key in ("rate", "low", "high")}
        if verdict:
            row |= {"verdict": verdict.outcome, "more_games": verdict.more_games}
        return row


@dataclass(frozen=True)
class Contrast:
    """The arm named `b` against the control, named `a`."""

    a: str
    b: str
    result: Comparison
    looks: Ladder | None = field(default=None, repr=False)
    """Every look of a run until decided."""

    @property
    def is_real(self) -> bool:
        """Whether the interval rules out "no change"."""
        return not self.result.difference.low <= 0 <= self.result.difference.high

    @property
    def is_opposite(self) -> bool:
        unwanted = "down" if self.result.difference.estimate > 0 else "up"
        return self.is_real and self.result.hypothesis.direction == unwanted

    @property
    def is_real_but_small(self) -> bool:
        """A fail that a smaller Δ would turn into a pass."""
        return self.result.interval_rule.outcome == "fail" and self.is_real and not self.is_opposite

    def ladder(self) -> Ladder:
        """Both verdicts as the games double: the looks taken, or else a projection."""
        return self.looks or projected_ladder(self.result)

    def __str__(self) -> str:
        claim, verdict = self.result.hypothesis, self.result.interval_rule
        gap, delta = self.result.difference.estimate, in_points(claim.delta)
        change, a, b = CHANGES[claim.direction], in_words(self.a), in_words(self.b)
        if verdict.outcome == "insufficient":
            start = f"Too early to tell whether {b} differs from {a}"
            if verdict.more_games is None:
                return f"{start}."
            more = lacking(verdict.more_games, self.result.evidence.sizes, claim.unit, a=a, b=b)
            return f"{start}. If these rates hold, it takes about {more}."
        if not self.is_real:
            return f"No clear change from {a} to {b}, and a {change} of {delta} is ruled out."
        but = f", but smaller than Δ = {delta}" if self.is_real_but_small else ""
        but = f", but it is no {change}" if self.is_opposite else but
        side = "higher" if gap > 0 else "lower"
        return (
            f"The change is real{but}: {claim.metric} is {in_points(abs(gap))} {side} in "
            f"{b} than in {a}."
        )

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


@dataclass(frozen=True)
class MetricChange:
    """A metric's means in A and in B, over the `games` seeds on which both reported it."""

    name: str
    label: str
    games: int
    a: float
    b: float
    difference: MeanDifference


@dataclass(frozen=True)
class Flips:
    """How many seeds one variant alone won, and the first few of each kind."""

    a_only: int
    b_only: int
    a_only_seeds: tuple[int, ...]
    b_only_seeds: tuple[int, ...]


@dataclass(frozen=True, kw_only=True, repr=False)
class Decision:
    """Arms with their rates, judged against a control (`contrasts`) or else against a `target`."""

    hypothesis: Hypothesis
    confidence: float
    arms: tuple[Arm, ...]
    contrasts: tuple[Contrast, ...] = ()
    target: float | None = None
    arm_sizes: ArmSizes | None = None
    reading: str = ""
    """What was read from a playtest's table, in one line."""
    notes: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()
    """Those of the notes that could overturn the answer, such as rows left out."""
    metrics: tuple[MetricChange, ...] = ()
    """This field and those below are for simulated variants."""
    flips: Flips | None = None
    errors: int = 0
    """Seeds left out because a game failed to run."""
    failures: tuple[Failure, ...] = ()

    @property
    def alarm(self) -> str | None:
        """The sample-ratio alarm, if it is raised, with the sizes that raised it."""
        sizes = self.arm_sizes
        if sizes is None or not sizes.alarm:
            return None
        if len(sizes.counts) > _LISTED_SIZES:
            return sizes.sentence
        found = ", ".join(
            f"{in_words(arm.name)} has {count:,} (planned: {expected:,.0f})"
            for arm, count, expected in zip(self.arms, sizes.counts, sizes.expected, strict=False)
        )
        return sizes.sentence if 0 in sizes.counts else f"{sizes.sentence} Here {found}."

    @property
    def warnings(self) -> tuple[str, ...]:
        """All that must be shown wherever the answer is: the alarm, then the doubts."""
        return (*filter(None, [self.alarm]), *self.doubts)

    @property
    def remarks(self) -> tuple[str, ...]:
        """The notes that are no warnings, after a check of the arms' sizes that raised no alarm."""
        sizes = self.arm_sizes
        calm = [sizes.sentence] if sizes and not sizes.alarm else []
        return (*calm, *(note for note in self.notes if note not in self.doubts))

    def contrast(self, arm: str | None = None) -> Contrast:
        """The named arm against the control; by default, the first."""
        by_arm = {contrast.b: contrast for contrast in self.contrasts}
        if not by_arm:
            raise InputError("The arms were judged against a target, not a control. Use `arms`.")
        if arm is not None and arm not in by_arm:
            raise unknown_name("compared arm", arm, by_arm)
        found = self.contrasts[0] if arm is None else by_arm[arm]
        if len(by_arm) <= MAX_ADVISED_ARMS:
            return found
        advised = compare(
            found.result.evidence,
            hypothesis=self.hypothesis,
            confidence=self.confidence,
            comparisons=len(by_arm),
        )
        return replace(found, result=advised)

    @property
    def difference(self) -> Difference:
        """B minus A; with many arms, that of the first."""
        return self.contrast().result.difference

    @property
    def verdict(self) -> str:
        """The interval rule's pass, fail or insufficient; with many arms, that of the first."""
        return self.contrast().result.interval_rule.outcome

    def __str__(self) -> str:
        if self.target is not None:
            return self._against_target(self.target)
        if len(self.contrasts) == 1:
            return str(self.contrasts[0])
        outcomes = Counter(found.result.interval_rule.outcome for found in self.contrasts)
        real = sum(found.is_real for found in self.contrasts)
        control = in_words(self.contrasts[0].a)
        tally = ", ".join(f"{outcomes[word]} {word}" for word in OUTCOMES if outcomes[word])
        return (
            f"{real} of {len(self.contrasts)} arms clearly differ{'s' * (real == 1)} from "
            f"{control}. At Δ = {in_points(self.hypothesis.delta)}: {tally}."
        )

    def __repr__(self) -> str:
        return f"<Decision: {self}>"

    def to_frame(self) -> "DataFrame":
        """One row an arm, with its difference from the control and the verdicts."""
        from pandas import DataFrame

        against = {contrast.b: contrast.to_row() for contrast in self.contrasts}
        renamed = {"low": "difference_low", "high": "difference_high"}
        return DataFrame(
            arm.to_row()
            | {
                renamed.get(key, key): value
                for key, value in against.get(arm.name, {}).items()
                if key not in ("a", "b")
            }
            for arm in self.arms
        )

    def findings(self, arm: str | None = None) -> Findings:
        """The sentence, figures, plots and table; with many arms, the figures are `arm`'s."""
        from ashdeck.studies.decisions.decision_findings import findings_of

        return findings_of(self, arm)

    def _against_target(self, target: float) -> str:
        places = Counter(arm.judgement.position for arm in self.arms if arm.judgement)
        goal = f"the target of {round_percent(target)}"
        if places.total() == 1:
            [place] = places
            where = "too close to call against" if place == "unclear" else f"clearly {place}"
            return f"The {self.hypothesis.metric} is {where} {goal}."
        return (
            f"Of {counted(places.total(), 'arm')}, {places['above']} "
            f"{'is' if places['above'] == 1 else 'are'} clearly above {goal}, "
            f"{places['below']} clearly below it, and {places['unclear']} too close to call."
        )


def in_words(arm: str) -> str:
    """An arm's name in a sentence, where a bare 3 would read as an amount."""
    return f"arm {arm}" if arm[:1].isdigit() else arm


def threshold_markers(claim: Hypothesis) -> tuple[Marker, ...]:
    """The lines that a difference is read against: 0, and Δ on each side that counts."""
    fall = [Marker("x", -claim.delta, "−Δ")] * (claim.direction != "up")
    rise = [Marker("x", claim.delta, "+Δ")] * (claim.direction != "down")
    return (*fall, Marker("x", 0, "0"), *rise)
