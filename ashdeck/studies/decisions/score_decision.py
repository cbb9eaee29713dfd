"""A decision on a number: a metric's mean or percentile in two variants, or a playtest's column."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, cast

from ashdeck.core.findings import Figure, Findings, Marker, Plot, Scale, intervals_plot
from ashdeck.core.frames import DataFrame
from ashdeck.core.wording import short_percent
from ashdeck.stats.means import Mean, MeanDifference
from ashdeck.studies.decisions import decision_findings as told
from ashdeck.studies.decisions.contrasts import in_words, threshold_markers
from ashdeck.studies.decisions.decision import Decision
from ashdeck.studies.decisions.number_contrasts import NumberArm, NumberContrast, finite_or_none
from ashdeck.studies.decisions.variant_tally import Widest
from ashdeck.studies.measure_names import capitalised
from ashdeck.studies.measures.measured import Measured

_INTERVAL = "An interval is the range in which the true value very probably lies."
_SKEW = """\
It is widened on the side of any long tail, such as that of jackpots or big spenders. No interval \
can allow for a jackpot too rare to have come up at all."""
_PAIRED = f"""\
Both variants play the same seeds, and B's number minus A's is taken seed by seed, which cancels \
much of the luck. {_INTERVAL} For a mean it is Student's t interval. {_SKEW}

A percentile's interval runs between two values that occurred. Its change is judged as if the \
seeds were not shared, which errs on the safe side."""
_WELCH = f"""\
{_INTERVAL} Each arm has Student's t interval, and a difference has Welch's. {_SKEW} With a player \
column, all intervals allow for one player's rows being alike."""
_RULE = """\
Δ is the smallest change that would matter to you, in the measure's own units. The verdict is fail \
if the interval rules out a change of Δ. Otherwise it is pass if the interval rules out no change. \
Otherwise the sample is insufficient. None of them says whether the change is good."""
_OTHERS = """\
A run until decided stops early only if a much wider interval lies wholly on one side of Δ, and \
never while a few games sway the mean. The other metrics' intervals are each taken alone: among \
many, expect one to look changed by luck."""
_TARGET = """\
An arm passes if its whole interval is on the wanted side of the target, and fails if all of it is \
on the other side. If the interval holds the target, the sample is insufficient."""


@dataclass(frozen=True, kw_only=True, repr=False)
class ScoreDecision(Decision):
    """Its Δ, target and differences are in the number's own units."""

    arms: tuple[NumberArm, ...]
    contrasts: tuple[NumberContrast, ...] = ()  # type: ignore[assignment]
    metric: str
    """As it is typed, such as "turns:p90", or the playtest's column."""
    widest: Widest | None = None
    """This field and those below are for simulated variants."""
    looks: tuple[NumberContrast, ...] = ()
    """Every look of a run until decided."""
    preface: str = ""
    """Why the answer is by this number, where another measure was asked for."""

    @property
    def scores(self) -> tuple[Mean, ...]:
        """The value of each arm that has one: A's, then B's."""
        return tuple(
            Mean(found.games, found.estimate, *_ends(found), found.confidence, found.warning)
            for arm in self.arms
            if (found := arm.measured)
        )

    @property
    def change(self) -> MeanDifference:
        """B minus A; with many arms, that of the first."""
        gap, mean = self.contrast().gap, self.contrast().mean
        t = mean.estimate / mean.error if mean and mean.error else None
        low, high = _ends(gap)
        return MeanDifference(gap.estimate, low, high, gap.p_value, gap.confidence, t, gap.warning)

    @property
    def difference(self) -> MeanDifference:  # type: ignore[override]
        return self.change

    def contrast(self, arm: str | None = None) -> NumberContrast:  # type: ignore[override]
        return cast(NumberContrast, self._contrast(arm))

    def __str__(self) -> str:
        return f"{self.preface} {super().__str__()}".lstrip()

    def to_frame(self) -> DataFrame:
        """One row an arm. For variants, a last row is B minus A."""
        if self.counts is None:
            return super().to_frame()
        gap = NumberArm("B minus A", None, measured=self.contrast().gap)
        return DataFrame(arm.to_row() for arm in (*self.arms, gap))

    def to_document(self) -> dict[str, Any]:
        document = super().to_document() | {"metric": self.metric}
        document["delta"] = (self.target is None and self.hypothesis.delta) or None
        if self.counts is None:
            return document
        looks = [{"games": look.gap.games} | look.to_row() for look in self.looks]
        rest = {key: getattr(self, key) for key in ("metrics", "widest", "errors")}
        return document | rest | {"looks": looks or None}

    def findings(self, arm: str | None = None) -> Findings:
        plots, method = [self._arms_plot()], [_WELCH, _TARGET]
        if self.target is None:
            plots.append(self._difference_plot())
            method = [_PAIRED, _RULE, _OTHERS] if self.counts else [_WELCH, _RULE]
        return Findings(
            sentence=str(self),
            figures=self._figures(arm),
            plots=tuple(plots),
            table=DataFrame(map(self._table_row, self.arms)).fillna(""),
            warnings=self.warnings,
            notes=self.remarks,
            method="\n\n".join(method),
            games=sum(score.games for score in self.scores),
        )

    def _figures(self, name: str | None) -> tuple[Figure, ...]:
        arms = {arm.name: arm.measured for arm in self.arms if arm.measured}
        if self.target is not None:
            judged = [arm for arm in self.arms if arm.verdict]
            if len(judged) > 1 or not (verdict := judged[0].verdict):
                return told.position_figures(self.arms)
            only = arms[judged[0].name].figure(judged[0].name)
            return only, Figure("Verdict", verdict.outcome.title())
        contrast = self.contrast(name)
        a, b = told.side_labels(contrast)
        return (
            arms[contrast.a].figure(a),
            arms[contrast.b].figure(b),
            contrast.gap.figure("B minus A"),
        )

    def _arms_plot(self) -> Plot:
        claim, arms = self.hypothesis, [(a.name, a.measured) for a in self.arms if a.measured]
        noun = "variant" if self.counts else "arm"
        title = f"Each {noun}, with its {short_percent(arms[0][1].confidence)} interval"
        markers = []
        if self.target is not None:
            markers.append(Marker("x", self.target, f"Target {claim.value_text(self.target)}"))
        return intervals_plot(title, _drawn(arms), Scale(capitalised(claim.metric)), *markers)

    def _difference_plot(self) -> Plot:
        claim, rows = self.hypothesis, _drawn([(found.b, found.gap) for found in self.contrasts])
        scale = Scale(f"{capitalised(claim.metric)} above {in_words(self.contrasts[0].a)}")
        if not claim.delta:
            return intervals_plot("The difference, against 0", rows, scale, Marker("x", 0, "0"))
        title = "The difference, against 0 and Δ"
        return intervals_plot(title, rows, scale, *threshold_markers(claim))

    def _table_row(self, arm: NumberArm) -> dict[str, str]:
        found, claim = arm.measured, self.hypothesis
        row = {
            "Variant" if self.counts else "Arm": arm.name,
            f"{claim.unit.title()}s": f"{found.games if found else 0:,}",
            capitalised(claim.metric): found.text if found else "",
            "Interval": found.range_text if found else f"no {claim.unit}s",
        }
        if arm.median is not None:
            row["Median"] = claim.value_text(arm.median)
        if arm.verdict and arm.place:
            row |= told.target_cells(arm.place, arm.verdict, claim.unit)
        for contrast in self.contrasts:
            if contrast.b == arm.name:
                row["Difference"] = str(contrast.gap)
                row["Verdict"] = contrast.verdict.outcome
        return row


def _ends(found: Measured) -> tuple[float | None, float | None]:
    return finite_or_none(found.low), finite_or_none(found.high)


def _drawn(rows: Sequence[tuple[str, Measured]]) -> list[tuple[Any, ...]]:
    return [
        (name, found.estimate, *(float("nan") if end is None else end for end in _ends(found)))
        for name, found in rows
    ]
