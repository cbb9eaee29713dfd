"""The tally of two games' metrics, seed by seed."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ashdeck.core.outcomes import Outcomes
from ashdeck.engine.distribution import Distribution
from ashdeck.engine.tallies import PairedCounts, Summed

_SAFE_TO_SUBTRACT = 2**62


@dataclass(frozen=True)
class PairedSummary(Summed):
    """Who won each seed, and each metric in A, in B and as B minus A, on seeds that have both."""

    counts: PairedCounts
    a: dict[str, Distribution]
    b: dict[str, Distribution]
    differences: dict[str, Distribution]

    @classmethod
    def of(cls, a: Outcomes, b: Outcomes) -> "PairedSummary":
        summary = cls(PairedCounts.of(a, b), {}, {}, {})
        finished = a.finished & b.finished if summary.counts.errors else slice(None)
        for name in filter(b.metrics.__contains__, a.metrics):
            columns = with_difference(a.metrics[name][finished], b.metrics[name][finished])
            summary.a[name], summary.b[name], summary.differences[name] = map(
                Distribution.of, columns
            )
        return summary


def with_difference(a: NDArray[Any], b: NDArray[Any]) -> tuple[NDArray[Any], ...]:
    """A, B and B minus A, on the seeds that have a number in both."""
    if a.dtype.kind == b.dtype.kind == "i":
        ends = [int(end(side, initial=0)) for side in (a, b) for end in (np.min, np.max)]
        if max(map(abs, ends)) < _SAFE_TO_SUBTRACT:
            return a, b, b - a
        return a, b, (b.astype(object) - a.astype(object)).astype(float)
    with np.errstate(over="ignore", invalid="ignore"):
        difference = b - a
    kept = np.isfinite(difference)
    return a[kept], b[kept], difference[kept]
