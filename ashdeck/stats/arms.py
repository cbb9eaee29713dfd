"""Experiments with several arms: sharing out the error rate, and checking the arms' sizes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ashdeck.core.errors import InputError
from ashdeck.core.frames import DataFrame
from ashdeck.core.wording import short_number
from ashdeck.stats import checks

ALARM_BELOW = 0.001
_CHECK = "Check how players were assigned and logged before you trust the result."


@dataclass(frozen=True)
class ArmSizes:
    """Whether the arms' sizes fit the planned split. An alarm suggests a fault in the test."""

    counts: tuple[int, ...]
    expected: tuple[float, ...]
    chi_square: float
    p_value: float
    alarm: bool
    sentence: str

    def to_frame(self) -> DataFrame:
        """One row an arm."""
        return DataFrame({"count": self.counts, "expected": self.expected})


def shared_confidence(confidence: float, comparisons: int) -> float:
    """The confidence for each of m intervals so that all hold together: 1 - α/m (Bonferroni)."""
    alpha = 1 - checks.share("confidence", confidence, ends=False)
    if checks.whole("comparisons", comparisons, low=1, high=10**9) == 1:
        return confidence
    return 1 - alpha / comparisons


def check_arm_sizes(counts: Sequence[int], *, weights: Sequence[float] | None = None) -> ArmSizes:
    """Chi-square test of the sizes against `weights` (default: equal).

    Shares beyond the sizes are for arms that never turned up. Any empty arm raises the alarm.
    """
    from scipy.special import chdtrc

    sizes = tuple(checks.whole("An arm's size", count) for count in counts)
    sizes += (0,) * (len(weights or ()) - len(sizes))
    if len(sizes) < 2 or not any(sizes):
        raise InputError(f"The arm sizes are {list(sizes[:9])}. Give two or more, not all empty.")
    if weights is None:
        weights = [1] * len(sizes)
    if len(weights) != len(sizes):
        raise InputError(
            f"The planned split has {len(weights)} shares for {len(sizes)} arms. Give one an arm."
        )
    shares = [checks.positive("A share of the planned split", weight) for weight in weights]
    if max(shares) > checks.MAX_COUNT * min(shares):
        raise InputError(
            f"A share of the planned split is only {min(shares):g}. Give a larger one."
        )
    largest = max(shares)
    shares = [share / largest for share in shares]
    scale = sum(sizes) / math.fsum(shares)
    expected = tuple(share * scale for share in shares)
    chi_square = math.fsum((n - e) ** 2 / e for n, e in zip(sizes, expected, strict=True))
    p_value = float(chdtrc(len(sizes) - 1, chi_square))
    empty = sizes.count(0)
    alarm = p_value < ALARM_BELOW or empty > 0
    p_text = "p < 0.0001" if p_value < 0.0001 else f"p = {short_number(p_value)}"
    sentence = f"The arm sizes raise no alarm against the planned split ({p_text})."
    if empty:
        verb = "has" if empty == 1 else "have"
        sentence = f"{empty:,} of the {len(sizes):,} planned arms {verb} no results. {_CHECK}"
    elif alarm:
        sentence = (
            f"The arm sizes are too far from the planned split to be chance ({p_text}). {_CHECK}"
        )
    return ArmSizes(sizes, expected, chi_square, p_value, alarm, sentence)
