"""The one kind of result that variants, typed counts and playtests all give."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from ashdeck.core.errors import InputError, unknown_name
from ashdeck.core.findings import Findings
from ashdeck.core.frames import DataFrame
from ashdeck.core.wording import counted
from ashdeck.stats.arms import ArmSizes
from ashdeck.stats.comparison import compare
from ashdeck.stats.differences import Difference
from ashdeck.stats.hypothesis import Hypothesis
from ashdeck.stats.verdicts import OUTCOMES
from ashdeck.studies.decisions import decision_findings as told
from ashdeck.studies.decisions.contrasts import Arm, Contrast, Flips, MetricChange, in_words
from ashdeck.studies.decisions.seat_changes import SeatChange, other_endings_sentence

if TYPE_CHECKING:
    from ashdeck.core.outcomes import Failure
    from ashdeck.engine.tallies import PairedCounts
    from ashdeck.studies.measures.measure import Measure
    from ashdeck.studies.measures.measured import MeasuredChange

_LISTED_SIZES = 4
MAX_ADVISED_ARMS = 40
"""Beyond this many, an arm's missing games are worked out only when its contrast is asked for."""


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
    seats: tuple[SeatChange, ...] = ()
    """In a game of several seats: each one's wins, then the draws."""
    counts: "PairedCounts | None" = None
    measure: "Measure | None" = None
    score_change: "MeasuredChange | None" = None
    """The change in the game's score, if it is clear and the win rate does not show it."""
    fallback: "Decision | None" = None
    """Where both win rates are stuck, the answer by the score, which the findings then give."""

    @property
    def is_ending(self) -> bool:
        """True if the rate is a share of endings, and not of wins."""
        return bool(self.measure and self.measure.is_share and not self.measure.is_win_rate)

    @property
    def errors(self) -> int:
        """Seeds left out because a game failed to run."""
        return self.counts.errors if self.counts else 0

    @property
    def failures(self) -> tuple["Failure", ...]:
        """The first few of those games, each with its seed and message."""
        return self.counts.failures if self.counts else ()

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

    @property
    def small_change_advice(self) -> str | None:
        """What "fail" means for a change that is real, but smaller than Δ."""
        if not any(contrast.is_real_but_small for contrast in self.contrasts):
            return None
        return (
            "Fail does not mean that nothing changed. The change is real, but short of the "
            f"{self.hypothesis.delta_text} set as Δ, the smallest change that matters. "
            "If a smaller one matters to you, lower Δ."
        )

    def contrast(self, arm: str | None = None) -> Contrast:
        """The named arm against the control; by default, the first."""
        found = self._contrast(arm)
        if len(self.contrasts) <= MAX_ADVISED_ARMS:
            return found
        advised = compare(
            found.result.evidence,
            hypothesis=self.hypothesis,
            confidence=self.confidence,
            comparisons=len(self.contrasts),
        )
        return replace(found, result=advised)

    def _contrast(self, arm: str | None) -> Contrast:
        by_arm = {contrast.b: contrast for contrast in self.contrasts}
        if not by_arm:
            raise InputError("The arms were judged against a target, not a control. Use `arms`.")
        if arm is not None and arm not in by_arm:
            raise unknown_name("compared arm", arm, by_arm)
        return self.contrasts[0] if arm is None else by_arm[arm]

    @property
    def difference(self) -> Difference:
        """B minus A; with many arms, that of the first."""
        return self.contrast().result.difference

    @property
    def verdict(self) -> str:
        """The interval rule's pass, fail or insufficient; with many arms, that of the first."""
        return self.contrast().verdict.outcome

    def __str__(self) -> str:
        if self.fallback:
            return str(self.fallback)
        if self.target is not None:
            return self._against_target(self.target)
        if len(self.contrasts) == 1:
            [only] = self.contrasts
            first = only.sentence(names_metric=True) if self.score_change else only
            return f"{first}{other_endings_sentence(self.seats)}{self._by_score()}"
        outcomes = Counter(found.verdict.outcome for found in self.contrasts)
        real = sum(found.is_real for found in self.contrasts)
        control = in_words(self.contrasts[0].a)
        tally = ", ".join(f"{outcomes[word]} {word}" for word in OUTCOMES if outcomes[word])
        return (
            f"{real} of {len(self.contrasts)} arms clearly differ{'s' * (real == 1)} from "
            f"{control}. At Δ = {self.hypothesis.delta_text}: {tally}."
        )

    def __repr__(self) -> str:
        return f"<Decision: {self}>"

    def to_frame(self) -> DataFrame:
        """One row an arm, with its difference from the control and the verdicts."""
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

    def to_document(self) -> dict[str, Any]:
        claim = self.hypothesis
        document: dict[str, Any] = {
            "sentence": str(self),
            "metric": claim.metric,
            "delta": claim.delta,
            "direction": claim.direction,
            "confidence": self.confidence,
            "target": self.target,
            "arms": [arm.to_row() for arm in self.arms],
            "comparisons": self.contrasts,
        } | {key: getattr(self, key) for key in ("arm_sizes", "reading", "warnings", "notes")}
        document |= {"measure": self.measure.text} if self.measure else {}
        document |= {key: getattr(self, key) for key in ("seats", "fallback") if getattr(self, key)}
        if self.flips is None:
            return document
        looks = self.contrast().looks
        return document | {
            "metrics": self.metrics,
            "flips": self.flips,
            "looks": looks and [rung.to_row() for rung in looks.rungs],
            "errors": self.errors,
        }

    def findings(self, arm: str | None = None) -> Findings:
        """The sentence, figures, plots and table; with many arms, the figures are `arm`'s."""
        if self.fallback:
            return self.fallback.findings()
        claim, has_target = self.hypothesis, self.target is not None
        plots = [told.arms_plot(self.arms, claim.metric, self.target)]
        if has_target:
            figures = told.target_figures(self.arms, claim.unit)
        else:
            figures = told.contrast_figures(self.contrast(arm))
            plots.append(told.difference_plot(self.contrasts, claim))
        return Findings(
            sentence=str(self),
            figures=figures,
            plots=tuple(plots),
            table=told.arms_table(self.arms, self.contrasts, claim.unit, is_ending=self.is_ending),
            warnings=self.warnings,
            notes=self.remarks,
            method=told.TARGET_METHOD if has_target else told.METHOD,
            games=sum(found.rate.games for found in self.arms if found.rate),
        )

    def _by_score(self) -> str:
        if not (change := self.score_change):
            return ""
        more, side = ("more", "higher") if change.estimate > 0 else ("less", "lower")
        size, measure = change.written(abs(change.estimate)).removeprefix("+"), change.measure
        return (
            f" But B scores {more}: {measure.name} is {size} {side} than in A. To judge by that, "
            f"make it the measure ({measure.text})."
        )

    def _against_target(self, target: float) -> str:
        places = Counter(arm.position for arm in self.arms if arm.position)
        goal = f"the target of {self.hypothesis.value_text(target)}"
        if places.total() == 1:
            [place] = places
            where = "too close to call against" if place == "unclear" else f"clearly {place}"
            return f"The {self.hypothesis.metric} is {where} {goal}."
        return (
            f"Of {counted(places.total(), 'arm')}, {places['above']} "
            f"{'is' if places['above'] == 1 else 'are'} clearly above {goal}, "
            f"{places['below']} clearly below it, and {places['unclear']} too close to call."
        )
