"""How many games or players a test of a number needs, such as revenue or session length."""

import math
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from ashdeck.core.errors import InputError
from ashdeck.core.findings import Figure, Findings, Marker, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.wording import Unit, counted, number, short_number, short_percent
from ashdeck.stats import checks
from ashdeck.stats.hypothesis import Direction, NumberHypothesis
from ashdeck.stats.mean_power import MeanDesign
from ashdeck.stats.planning import sample_text
from ashdeck.stats.power import checked_ratio, days_needed, whole_games
from ashdeck.studies.decisions.number_delta import Delta, settled_delta
from ashdeck.studies.decisions.pilot import NumberPilot
from ashdeck.studies.decisions.plan_findings import design_figures, power_plot

if TYPE_CHECKING:
    from ashdeck.engine.tallies import Counts

METHOD = """\
Power is the chance that the test shows a real change, if the true change is exactly Δ. The sizes \
are those of a two-sided t test, by the noncentral t distribution.

The standard deviation says how much the number varies from one player or game to the next. Take \
it from past data, with STDEV in a spreadsheet, zeros included. Twice as much needs four times the \
sample. For a number with a long tail, such as revenue, a small sample usually understates it.

Separate groups suit a playtest, in which each player meets one version. A paired design suits a \
simulation, or players who try both: luck cancels, and only the spread of the differences counts. \
Its days assume that each player tries both."""

_UNPAIRED = (
    "The paired size assumes that pairing cancels no luck. Give the standard deviation of the "
    "differences, or run a pilot of a changed game, to see what it saves."
)
_CURVE_POINTS = 60
_SMALLEST_SPREAD, _LARGEST_SPREAD = 1e-100, 1e300


@dataclass(frozen=True)
class NumberSample:
    """`n_a` and `n_b` are for unrelated arms, and `n_paired` is the number of shared seeds."""

    metric: str
    baseline: float | None
    sd: float
    paired_sd: float
    delta: float
    power: float
    confidence: float
    ratio: float
    n_a: int
    n_b: int
    n_total: int
    n_paired: int
    days: int | None

    @property
    def unit(self) -> Unit:
        return "game" if self.days is None else "player"

    @property
    def designs(self) -> tuple[MeanDesign, MeanDesign]:
        """Separate groups, then paired."""
        return MeanDesign(self.sd, self.ratio), MeanDesign(self.paired_sd)

    @property
    def sentence(self) -> str:
        change = f"a {'rise' if self.delta > 0 else 'fall'} of {number(abs(self.delta))}"
        days = "" if self.days is None else f" That takes {counted(self.days, 'day')}."
        return (
            f"To detect {change} in {self.metric} with {short_percent(self.power)} power, you need "
            f"{sample_text(self.n_a, self.n_b, self.unit)}.{days}"
        )


@dataclass(frozen=True)
class DetectableAmount:
    """The smallest change that a sample detects, in the number's units; None if none is."""

    n_a: int
    n_b: int
    rise: float | None
    fall: float | None
    paired: float | None
    sentence: str

    @classmethod
    def of(cls, sample: NumberSample, games: int) -> "DetectableAmount":
        games = checks.whole("games", games, low=1)
        n_b, asked = whole_games(games * sample.ratio), (sample.power, sample.confidence)
        apart, paired = (design.detectable(games, *asked) for design in sample.designs)
        size = sample_text(games, n_b, sample.unit)
        sentence = f"With {size}, nothing shows the spread, so no change can be detected."
        if apart and paired:
            sentence = (
                f"With {short_percent(sample.power)} power, {size} can detect a change of "
                f"{short_number(apart)}. Paired, {games:,} can detect {short_number(paired)}."
            )
        return cls(games, n_b, apart, apart, paired, sentence)


@dataclass(frozen=True, kw_only=True, repr=False)
class NumberPlan:
    """As `Plan`, in the number's own units."""

    sample: NumberSample
    detectable: DetectableAmount
    paired_days: int | None
    notes: tuple[str, ...]
    counts: "Counts | None" = None
    either_way: bool = False

    def __str__(self) -> str:
        return self.sample.sentence

    def __repr__(self) -> str:
        return f"<Plan: {self}>"

    @property
    def hypothesis(self) -> NumberHypothesis:
        delta = self.sample.delta
        side: Direction = "either" if self.either_way else "up" if delta > 0 else "down"
        return NumberHypothesis(metric=self.sample.metric, direction=side, delta=abs(delta))

    @property
    def settings(self) -> str:
        sample = self.sample
        return (
            f"standard deviation {short_number(sample.sd)} · Δ = {number(sample.delta)} · "
            f"confidence {short_percent(sample.confidence)}"
        )

    def at(self, *, games: int, either_way: bool = False) -> "NumberPlan":
        """The same plan, asking what `games` in A can detect."""
        detectable = DetectableAmount.of(self.sample, games)
        return replace(self, detectable=detectable, either_way=either_way)

    def to_frame(self) -> DataFrame:
        """One row a design."""
        found = self.sample
        apart = "independent", found.n_a, found.n_b, found.days
        paired = "paired", found.n_paired, found.n_paired, self.paired_days
        return DataFrame([apart, paired], columns=["design", "n_a", "n_b", "days"])

    def to_document(self) -> dict[str, Any]:
        rest = {key: getattr(self, key) for key in ("paired_days", "detectable", "notes")}
        return asdict(self.sample) | {"sentence": str(self)} | rest

    def figures(self) -> tuple[Figure, ...]:
        paired_if = f"if differences vary by {short_number(self.sample.paired_sd)}"
        return design_figures(self.sample, paired_if, self.paired_days)

    def findings(self) -> Findings:
        """Its plots are power against n, then the change that can be detected against n."""
        sample, least = self.sample, max(design.fewest for design in self.sample.designs)
        longest = max(16 * least, 3 * sample.n_a, 3 * sample.n_paired)
        spaced = map(round, np.linspace(least, longest, _CURVE_POINTS))
        sizes = sorted({sample.n_a, max(least, sample.n_paired), *spaced})
        apart, paired = (
            [design.power(sample.delta, games, sample.confidence) for games in sizes]
            for design in sample.designs
        )
        return Findings(
            sentence=str(self),
            figures=self.figures(),
            plots=(power_plot(sample, sizes, apart, paired), self._detectable_plot(least)),
            notes=self.notes,
            method=METHOD,
        )

    def _detectable_plot(self, least: int) -> Plot:
        sample, have = self.sample, max(least, self.detectable.n_a)
        sizes = sorted({have, *map(round, np.geomspace(max(least, have / 8), 3 * have, 24))})
        rows = [
            (games, design.detectable(games, sample.power, sample.confidence), name)
            for name, design in zip(("Separate groups", "Paired"), sample.designs, strict=True)
            for games in sizes
        ]
        return Plot(
            "line",
            "The smallest change that can be detected",
            DataFrame(rows, columns=["x", "y", "series"]),
            x=Scale(f"{sample.unit.title()}s in A"),
            y=Scale(f"Change in {sample.metric}"),
            markers=(
                Marker("y", abs(sample.delta), "Δ"),
                Marker("x", have, counted(have, sample.unit)),
            ),
        )


def plan_number(
    baseline: float | NumberPilot | None,
    *,
    sd: float | None,
    paired_sd: float | None,
    delta: Delta,
    power: float,
    confidence: float,
    ratio: float,
    players_per_day: float | None,
) -> NumberPlan:
    """A standard deviation that is given takes the place of a pilot's."""
    value: float | None
    metric, notes, counts = "the mean", list[str](), None
    if isinstance(pilot := baseline, NumberPilot):
        metric, counts, value = pilot.measured.measure.name, pilot.counts, pilot.measured.estimate
        sd = pilot.spread() if sd is None else sd
        paired_sd = pilot.paired_sd if paired_sd is None else paired_sd
        notes += pilot.notes
    else:
        value = None if pilot is None else checks.finite("baseline", pilot)
    sd = _spread("sd", sd)
    size, why = settled_delta(delta, value=value, spread=sd, may_fall=True)
    notes += filter(None, [why, _UNPAIRED if paired_sd is None else None])
    paired_sd = math.sqrt(2) * sd if paired_sd is None else _spread("paired_sd", paired_sd)
    n_a = MeanDesign(sd, checked_ratio(ratio)).games(size, power, confidence)
    n_b, n_paired = whole_games(n_a * ratio), MeanDesign(paired_sd).games(size, power, confidence)
    days, paired_days = (
        None if players_per_day is None else days_needed(players, per_day=players_per_day)
        for players in (n_a + n_b, n_paired)
    )
    asked = size, power, confidence, ratio
    sample = NumberSample(metric, value, sd, paired_sd, *asked, n_a, n_b, n_a + n_b, n_paired, days)
    return NumberPlan(
        sample=sample,
        detectable=DetectableAmount.of(sample, n_a),
        paired_days=paired_days,
        notes=tuple(notes),
        counts=counts,
    )


def _spread(name: str, given: float | None) -> float:
    if not _SMALLEST_SPREAD <= (spread := checks.positive(name, given)) <= _LARGEST_SPREAD:
        raise InputError(
            f"{name} is {spread:g}. Give a standard deviation from {_SMALLEST_SPREAD:g} to "
            f"{_LARGEST_SPREAD:g}."
        )
    return spread
