"""What Compare keeps of two variants' games."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ashdeck.core.outcomes import Outcomes
from ashdeck.engine.distribution import Distribution
from ashdeck.engine.paired_summary import PairedSummary
from ashdeck.engine.tallies import PairedCounts
from ashdeck.studies.decisions.seat_changes import ending_pairs
from ashdeck.studies.measures.measure import Measure
from ashdeck.studies.measures.sampling import PairSampled, PairSampling, Sampled

KEPT_SEEDS = 6


class SeedGap(NamedTuple):
    """One seed's number in A and in B."""

    seed: int
    a: float
    b: float


@dataclass(frozen=True)
class Widest:
    """On how many seeds B's number is the lower or the higher, and where it is most so."""

    lower: int = 0
    higher: int = 0
    lowest: tuple[SeedGap, ...] = ()
    highest: tuple[SeedGap, ...] = ()

    @classmethod
    def of(cls, seeds: NDArray[Any], a: NDArray[Any], b: NDArray[Any]) -> "Widest":
        a, b = a.astype(np.float64), b.astype(np.float64)
        with np.errstate(over="ignore", invalid="ignore"):
            gaps = b - a
        counts, kept = [], []
        for sizes in -gaps, gaps:
            at = np.flatnonzero(np.isfinite(sizes) & (sizes > 0))
            counts.append(len(at))
            if len(at) > KEPT_SEEDS:
                at = at[sizes[at] >= np.partition(sizes[at], -KEPT_SEEDS)[-KEPT_SEEDS]]
            at = at[np.argsort(-sizes[at], kind="stable")[:KEPT_SEEDS]]
            kept.append(tuple(map(SeedGap, *(column[at].tolist() for column in (seeds, a, b)))))
        return cls(counts[0], counts[1], kept[0], kept[1])

    def __add__(self, other: "Widest") -> "Widest":
        # The sort is stable, so of equal gaps the earlier seed stays, however they were split.
        lowest, highest = (
            tuple(sorted(gaps, key=lambda gap: -abs(gap.b - gap.a))[:KEPT_SEEDS])
            for gaps in (self.lowest + other.lowest, self.highest + other.highest)
        )
        return Widest(self.lower + other.lower, self.higher + other.higher, lowest, highest)

    @property
    def sides(self) -> dict[str, tuple[int, tuple[SeedGap, ...]]]:
        return {"lower": (self.lower, self.lowest), "higher": (self.higher, self.highest)}

    def to_document(self) -> dict[str, Any]:
        seeds = {
            key: [gap._asdict() for gap in getattr(self, key)] for key in ("lowest", "highest")
        }
        return {"lower": self.lower, "higher": self.higher} | seeds


@dataclass(frozen=True)
class Compared:
    summary: PairedSummary
    own: PairSampled | None
    """The measure's tally, where the summary does not hold it."""
    widest: Widest = field(default_factory=Widest)
    endings: tuple[PairedCounts, ...] = ()
    """With several seats, for each one's wins and last for draws: on which seeds A and B had it."""

    def __add__(self, other: "Compared") -> "Compared":
        return Compared(
            self.summary + other.summary,
            self.own + other.own if self.own and other.own else None,
            self.widest + other.widest,
            tuple(x + y for x, y in zip(self.endings, other.endings, strict=True)),
        )

    def sampled(self, measure: Measure) -> PairSampled:
        """Of the tally's own measure, or of any metric's mean."""
        if self.own and self.own.a.measure == measure:
            return self.own
        summary = self.summary
        a, b, gaps = (
            found.get(measure.metric, Distribution())
            for found in (summary.a, summary.b, summary.differences)
        )
        return PairSampled(
            Sampled(measure, spread=a), Sampled(measure, spread=b), summary.counts, gaps
        )


@dataclass(frozen=True)
class Comparing:
    """In a task of two games, it stands for the class `Compared`."""

    measure: Measure
    watched: Measure | None
    """The number whose widest gaps are kept: the measure, or the score that may take its place."""
    seats: int

    def of(self, a: Outcomes, b: Outcomes) -> Compared:
        measure, watched, widest = self.measure, self.watched, Widest()
        is_in_summary = measure.is_win_rate or measure.kind == "mean"
        if watched:
            widest = Widest.of(a.seeds, watched.values(a), watched.values(b))
        return Compared(
            PairedSummary.of(a, b),
            None if is_in_summary else PairSampling(measure).of(a, b),
            widest,
            ending_pairs(a, b, self.seats) if self.seats > 1 else (),
        )
