"""The tallies of any measure, for one game or for two on the same seeds."""

import math
from dataclasses import dataclass, field
from typing import Any

from numpy.typing import NDArray

from ashdeck.core.errors import InputError
from ashdeck.core.outcomes import Outcomes
from ashdeck.engine.distribution import Distribution
from ashdeck.engine.paired_summary import with_difference
from ashdeck.engine.ranks import Ranks
from ashdeck.engine.tallies import Counts, PairedCounts
from ashdeck.stats.differences import paired_difference
from ashdeck.stats.means import MeanDifference, paired_t
from ashdeck.stats.percentiles import percentile_gap, percentile_rank, rank_limits
from ashdeck.stats.rates import wilson
from ashdeck.studies.mean_scores import moments_of, shape_of
from ashdeck.studies.measures.measure import Measure
from ashdeck.studies.measures.measured import Measured, MeasuredChange


class NotReported(InputError):
    """No game of a sample has a value of the measure."""

    def __init__(self, measure: Measure) -> None:
        super().__init__(
            f"There is no metric {measure.metric!r} in any game played. Check its name, or have "
            "the game report it."
        )


@dataclass(frozen=True)
class Sampled:
    """One game's sample. Of `hits`, `spread` and `ranks`, only the measure's own is kept."""

    measure: Measure
    counts: Counts = field(default_factory=Counts)
    """How the games really ended, whatever is measured."""
    hits: int = 0
    spread: Distribution = field(default_factory=Distribution)
    ranks: Ranks = field(default_factory=Ranks)

    @classmethod
    def of_values(cls, measure: Measure, counts: Counts, values: NDArray[Any]) -> "Sampled":
        if measure.kind == "mean":
            return cls(measure, counts, spread=Distribution.of(values))
        return cls(measure, counts, ranks=Ranks.of(values))

    def __add__(self, other: "Sampled") -> "Sampled":
        return Sampled(
            self.measure,
            self.counts + other.counts,
            self.hits + other.hits,
            self.spread + other.spread,
            self.ranks + other.ranks,
        )

    @property
    def games(self) -> int:
        """Those that have a value of the measure."""
        return self.counts.games if self.measure.is_share else self.spread.count + self.ranks.count

    @property
    def nbytes(self) -> int:
        """About, for the cache, which a search fills with thousands of these."""
        ranks = len(self.ranks.bins.packed) if self.ranks.bins else 0
        ratios = len(self.spread.by_ratio.packed) if self.spread.by_ratio else 0
        return 600 + 160 * len(self.spread.bins) + ranks + ratios

    def measured(self, confidence: float = 0.95) -> Measured:
        """Wilson's interval for a share, Student's for a mean, and two ranks for a percentile."""
        measure, games = self.measure, self.games
        if not games:
            raise NotReported(measure)
        if measure.is_share:
            rate = wilson(self.hits, games, confidence=confidence)
            return Measured(measure, games, rate.rate, rate.low, rate.high, confidence)
        if measure.kind == "mean":
            mean = mean_of_spread(self.spread, confidence)
            return Measured(measure, games, mean.estimate, *_ends(mean), confidence, mean.warning)
        first, last = rank_limits(measure.rank, games, confidence)
        estimate = self.ranks.around(percentile_rank(measure.rank, games))[1]
        low = -math.inf if first is None else self.ranks.around(first)[0]
        high = math.inf if last is None else self.ranks.around(last)[1]
        return Measured(measure, games, estimate, low, high, confidence)


@dataclass(frozen=True)
class Sampling:
    """In a task of one game, it stands for the class `Sampled`."""

    measure: Measure

    def of(self, outcomes: Outcomes) -> Sampled:
        measure, counts = self.measure, Counts.of(outcomes)
        if not measure.is_share:
            return Sampled.of_values(measure, counts, measure.values(outcomes))
        hits = counts.wins if measure.is_win_rate else int(measure.as_wins(outcomes).won.sum())
        return Sampled(measure, counts, hits)


@dataclass(frozen=True)
class PairSampled:
    """Games A and B, on the seeds that have a value of the measure in both."""

    a: Sampled
    b: Sampled
    pairs: PairedCounts
    """Who won each seed. For a share, who met it."""
    gaps: Distribution = field(default_factory=Distribution)
    """B minus A, seed by seed. Empty for a share."""

    def __add__(self, other: "PairSampled") -> "PairSampled":
        return PairSampled(
            self.a + other.a, self.b + other.b, self.pairs + other.pairs, self.gaps + other.gaps
        )

    @property
    def games(self) -> int:
        return self.pairs.games if self.a.measure.is_share else self.gaps.count

    def change(self, confidence: float = 0.95) -> MeasuredChange:
        """Tango's interval for a share, and the paired t for a mean."""
        measure, games, pairs = self.a.measure, self.games, self.pairs
        if not games:
            raise NotReported(measure)
        if measure.is_share:
            cells = {key: getattr(pairs, key) for key in ("both", "a_only", "b_only", "neither")}
            gap = paired_difference(**cells, confidence=confidence)
            ends = gap.estimate, gap.low, gap.high
            return MeasuredChange(measure, games, *ends, confidence, p_value=gap.p_value)
        if measure.kind == "mean":
            mean = mean_of_spread(self.gaps, confidence)
            ends = mean.estimate, *_ends(mean)
            return MeasuredChange(measure, games, *ends, confidence, mean.warning, mean.p_value)
        a, b = (side.measured(confidence) for side in (self.a, self.b))
        if a.is_bounded and self.gaps.low == self.gaps.high:  # then every percentile moves alike
            shift = self.gaps.low
            return MeasuredChange(measure, games, shift, shift, shift, confidence)
        ends = percentile_gap((a.estimate, a.low, a.high), (b.estimate, b.low, b.high))
        return MeasuredChange(measure, games, *ends, confidence)


@dataclass(frozen=True)
class PairSampling:
    """In a task of two games, it stands for the class `PairSampled`."""

    measure: Measure

    def of(self, a: Outcomes, b: Outcomes) -> PairSampled:
        measure = self.measure
        if measure.is_share:
            alone = Sampling(measure)
            pairs = PairedCounts.of(measure.as_wins(a), measure.as_wins(b))
            return PairSampled(alone.of(a), alone.of(b), pairs)
        in_a, in_b, gaps = with_difference(measure.values(a), measure.values(b))
        return PairSampled(
            Sampled.of_values(measure, Counts.of(a), in_a),
            Sampled.of_values(measure, Counts.of(b), in_b),
            PairedCounts.of(a, b),
            Distribution.of(gaps),
        )


def mean_of_spread(spread: Distribution, confidence: float) -> MeanDifference:
    """The interval of the mean of some values, or of some paired differences, skew allowed for."""
    return paired_t(moments_of(spread), confidence=confidence, shape=shape_of(spread))


def _ends(mean: MeanDifference) -> tuple[float, float]:
    return -math.inf if mean.low is None else mean.low, math.inf if mean.high is None else mean.high
