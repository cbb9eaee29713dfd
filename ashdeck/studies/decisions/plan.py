"""How many games a test needs, from a typed baseline or from a pilot simulation."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from ashdeck.core.errors import InputError
from ashdeck.core.findings import Figure, Findings, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.wording import in_points, short_percent
from ashdeck.stats import checks
from ashdeck.stats.chances import MAX_GAMES, VerdictChances, verdict_chances
from ashdeck.stats.hypothesis import Direction, Hypothesis
from ashdeck.stats.planning import (
    Detectable,
    SamplePlan,
    detectable_effect,
    plan_sample,
    power_curve,
)
from ashdeck.stats.power import days_needed
from ashdeck.studies.decisions.contrasts import threshold_markers
from ashdeck.studies.decisions.number_delta import Delta
from ashdeck.studies.decisions.number_plan import NumberPlan, plan_number
from ashdeck.studies.decisions.pilot import NumberPilot, Pilot
from ashdeck.studies.decisions.plan_findings import design_figures, power_plot, with_days
from ashdeck.studies.flags import CONFIDENCE, DELTA, Flag

if TYPE_CHECKING:
    from ashdeck.engine.tallies import Counts

METHOD = """\
Power is the chance that the test shows a real change, if the true change is exactly Δ. The sizes \
come from the normal approximation, for a two-sided interval.

Separate groups suit a playtest, in which each player meets one version. A paired design suits a \
simulation, or players who try both: luck cancels, and only the seeds whose outcome flips count. \
The fewer flip, the fewer are needed. Its days assume that each player tries both.

The width rule climbs 8, 16, 32 ... games an arm, until the two arms' margins add up to Δ or less. \
It takes no account of power or confidence.

The chance of each verdict is summed over every result that separate groups could give. The width \
rule passes about half the time at a true change of Δ, however many games are played. The interval \
rule passes more often, also for some real changes below Δ."""

POWER = Flag("power", "rate", "The chance of showing that change, if it is there.", default=0.8)
RATIO = Flag("ratio", "number", "B's games for each of A's.", default=1)
# In this order they take the palette's blue, orange and green.
_VERDICTS = ("insufficient", "fail", "pass")


@dataclass(frozen=True, kw_only=True, repr=False)
class Plan:
    """The games that a test needs, and what `detectable.n_a` games in A can do."""

    sample: SamplePlan
    detectable: Detectable
    hypothesis: Hypothesis
    paired_days: int | None
    notes: tuple[str, ...]
    counts: "Counts | None" = None
    """The pilot's games, if there was one."""

    def __str__(self) -> str:
        return self.sample.sentence

    def __repr__(self) -> str:
        return f"<Plan: {self}>"

    def to_frame(self) -> DataFrame:
        """One row a design."""
        sample = self.sample
        rows = [
            ("independent", sample.n_a, sample.n_b, sample.days),
            ("paired", sample.n_paired, sample.n_paired, self.paired_days),
            ("width rule", sample.width_rung, sample.width_rung, sample.width_rung_days),
        ]
        return DataFrame(rows, columns=["design", "n_a", "n_b", "days"])

    def to_document(self) -> dict[str, Any]:
        keys = "paired_days", "detectable", "notes"
        return vars(self.sample) | {key: getattr(self, key) for key in keys}

    def at(self, *, games: int, either_way: bool = False) -> "Plan":
        """The same plan, asking what `games` in A can detect, and which verdicts they would give.

        With `either_way`, those verdicts count a change in either direction.
        """
        sample = self.sample
        hypothesis = _hypothesis(sample.delta, either_way)
        return replace(self, detectable=detectable_effect(sample, games), hypothesis=hypothesis)

    @property
    def settings(self) -> str:
        """What was asked for, for the footer of a picture."""
        sample = self.sample
        return (
            f"baseline {short_percent(sample.baseline)} · Δ = {in_points(sample.delta)} · "
            f"confidence {short_percent(sample.confidence)}"
        )

    def chances(self) -> VerdictChances:
        """Each verdict's chance against the true difference, at the sizes of `detectable`."""
        return verdict_chances(
            baseline=self.sample.baseline,
            games_a=self.detectable.n_a,
            games_b=self.detectable.n_b,
            hypothesis=self.hypothesis,
            confidence=self.sample.confidence,
        )

    def figures(self) -> tuple[Figure, ...]:
        sample, rung = self.sample, self.sample.width_rung
        in_all = with_days(f"{2 * rung:,} in all", sample.width_rung_days)
        return (
            *design_figures(
                sample, f"if {short_percent(sample.flip_share)} flip", self.paired_days
            ),
            Figure(f"Width rule: {sample.unit}s an arm", f"{rung:,}", in_all),
        )

    def findings(self) -> Findings:
        """Its plots are power against n, then the chances of each rule's verdicts."""
        curve, notes = power_curve(self.sample), self.notes
        plots = [power_plot(self.sample, curve.games, curve.independent, curve.paired)]
        if max(self.detectable.n_a, self.detectable.n_b) <= MAX_GAMES:
            chances = self.chances()
            plots += [self._chance_plot(chances, rule) for rule in ("interval", "width")]
            notes += () if chances.exact else (f"The verdicts' chances. {chances.note}",)
        else:
            notes += (f"The verdicts' chances are not worked out beyond {MAX_GAMES:,} games.",)
        return Findings(
            sentence=str(self),
            figures=self.figures(),
            plots=tuple(plots),
            notes=notes,
            method=METHOD,
        )

    def _chance_plot(self, chances: VerdictChances, rule: str) -> Plot:
        table = chances.interval_rule if rule == "interval" else chances.width_rule
        rows = [
            (difference, chance, verdict.title())
            for verdict in sorted(table, key=_VERDICTS.index)
            for difference, chance in zip(chances.differences, table[verdict], strict=True)
        ]
        ends = chances.differences[0], chances.differences[-1]
        lines = [m for m in threshold_markers(self.hypothesis) if ends[0] <= m.value <= ends[1]]
        return Plot(
            "line",
            f"{rule.title()} rule: chance of each verdict",
            DataFrame(rows, columns=["x", "y", "series"]),
            x=Scale("True difference (points)", "points", ends),
            y=Scale("Chance", "percent", (0, 1)),
            markers=tuple(line for line in lines if line.value),
        )


def plan_test(
    baseline: float | Pilot | NumberPilot | None,
    *,
    delta: Delta = DELTA.default,
    power: float = POWER.default,
    confidence: float = CONFIDENCE.default,
    ratio: float = RATIO.default,
    flip_share: float | None = None,
    sd: float | None = None,
    paired_sd: float | None = None,
    players_per_day: float | None = None,
) -> Plan | NumberPlan:
    """Work out the games that a test needs. For the reverse question, use the result's `at`.

    With `sd`, the test is of a number's mean, such as revenue, and not of a rate.

    Args:
        baseline: A's rate today. With `sd`, its mean, or None.
        delta: The smallest change that matters; negative for a fall. With `sd` it is in the
            number's own units, or a share of the baseline such as "10%".
        power: The chance of showing that change, if it is there.
        confidence: The level of the intervals.
        ratio: B's games for each of A's.
        flip_share: For a rate, the share of shared seeds whose outcome differs.
        sd: The number's standard deviation, from one game or player to the next.
        paired_sd: The standard deviation of B minus A, on shared seeds or players.
        players_per_day: Over both arms, to give the days as well.

    >>> import ashdeck
    >>> ashdeck.plan_test(0.4, delta=0.15).sample.n_a
    173
    >>> ashdeck.plan_test(12, sd=8, delta=1).sample.n_a
    1006
    """
    if checks.share("power", power, ends=False) <= 1 - checks.share("confidence", confidence):
        raise InputError(
            f"power is {short_percent(power)}, which luck alone gives at a confidence of "
            f"{short_percent(confidence)}. Give a higher power, such as 80%."
        )
    if not isinstance(baseline, Pilot) and (sd is not None or isinstance(baseline, NumberPilot)):
        if flip_share is not None:
            raise InputError(
                "The share of seeds that flip is for a rate. For a number, give the paired "
                "deviation (--paired-sd) instead."
            )
        return plan_number(
            baseline,
            sd=sd,
            paired_sd=paired_sd,
            delta=delta,
            power=power,
            confidence=confidence,
            ratio=ratio,
            players_per_day=players_per_day,
        )
    if sd is not None or paired_sd is not None:
        raise InputError(
            "A standard deviation is for a number, and this plan is of a rate. Give the number's "
            "own deviation (--sd) and no pilot, or a pilot with a metric."
        )
    notes: tuple[str, ...] = ()
    counts, delta = None, checks.finite("delta", DELTA.read(delta))
    if isinstance(baseline, Pilot):
        flip_share = baseline.flip_share(delta) if flip_share is None else flip_share
        notes, counts, baseline = baseline.notes, baseline.counts, baseline.rate.rate
    sample = plan_sample(
        baseline=checks.share("baseline", baseline),
        delta=delta,
        power=power,
        confidence=confidence,
        ratio=ratio,
        flip_share=flip_share,
        players_per_day=players_per_day,
    )
    if flip_share is None:
        notes += (
            "The paired size assumes that pairing cancels no luck. Give the share of outcomes "
            "that flip, or run a pilot of a changed game, to see what it saves.",
        )
    per_day = players_per_day
    return Plan(
        sample=sample,
        detectable=detectable_effect(sample, sample.n_a),
        hypothesis=_hypothesis(delta, either_way=False),
        paired_days=None if per_day is None else days_needed(sample.n_paired, per_day=per_day),
        notes=notes,
        counts=counts,
    )


def ratio_of_split(share_of_b: float) -> float:
    """B's games for each of A's, if B gets this share of all players."""
    return checks.share("B's share", share_of_b, ends=False) / round(1 - share_of_b, 12)


def _hypothesis(delta: float, either_way: bool) -> Hypothesis:
    side: Direction = "up" if delta > 0 else "down"
    return Hypothesis(direction="either" if either_way else side, delta=abs(delta))
