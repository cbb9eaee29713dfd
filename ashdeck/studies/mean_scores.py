"""A metric's mean with its interval, written to as many digits as the sample can bear."""

import math
from fractions import Fraction

from ashdeck.core.errors import InputError
from ashdeck.core.findings import Figure
from ashdeck.core.wording import TINY, WRITTEN_OUT, counted, number, short_number
from ashdeck.engine.distribution import Distribution
from ashdeck.stats.means import Mean, MeanDifference, Moments, mean_interval
from ashdeck.stats.skew import Shape

Estimate = Mean | MeanDifference

_MOST_DIGITS, _USUAL_DIGITS, _TILE_LETTERS = 9, 4, 16
_WRITTEN_IN_FULL = TINY, WRITTEN_OUT
_FEW_GAMES = 20


def mean_of(found: Distribution | None, metric: str, confidence: float) -> Mean:
    if found is None or not found.count:
        raise InputError(f"No game reported {metric}, the score. Report it from every game.")
    return mean_interval(moments_of(found), confidence=confidence, shape=shape_of(found))


def moments_of(found: Distribution) -> Moments:
    return Moments(found.count, found.total, found.total_of_squares)


def shape_of(found: Distribution) -> Shape:
    """From the middles of the bins, which do not depend on how the games were split."""
    middles = [least / 2 + greatest / 2 for least, greatest, _ in found.bins]
    return Shape.of(middles, [games for _, _, games in found.bins])


def jackpot_notice(found: Distribution) -> str | None:
    """For a score whose mean rests on a few games."""
    if not _rests_on_few_games(found):
        return None
    return (
        "A few games make up most of the mean, so it and its interval may be far off. "
        f"The median game scores {short_number(found.quantile(0.5) or 0)}."
    )


def _rests_on_few_games(found: Distribution) -> bool:
    """By Kish's effective sample size, with each game weighed by its score."""
    counting = min(Fraction(_FEW_GAMES), Fraction(found.count, _FEW_GAMES))
    return found.needs_log_scale and found.total**2 < counting * found.total_of_squares


def mean_text(mean: Estimate, value: float | None = None, *, signed: bool = False) -> str:
    """The estimate, or a `value` beside it, to the second digit of the margin of error.

    Past four digits and two decimals, the margin's first one is enough: 5.871, and not 5.8711.
    """
    value = mean.estimate if value is None else value
    margin = min(_margins(mean))
    size = max(abs(mean.estimate), abs(value))
    if math.isfinite(size + margin):
        finest = max(margin or size / 10**4, size / 10 ** (_MOST_DIGITS - 2))
        digits = 1 - math.floor(math.log10(finest or 1))
        is_long = math.log10(abs(mean.estimate) or finest or 1) + digits >= _USUAL_DIGITS
        digits -= is_long and digits > 2 and finest == margin
        is_in_full = _WRITTEN_IN_FULL[0] < size < _WRITTEN_IN_FULL[1]
        digits = max(digits, 0) if is_in_full else digits
        value = round(value, digits) + 0.0  # no negative zero
        text = f"{value:,.{digits}f}" if is_in_full and margin else number(value)
    else:
        text = f"{value:.3g}"
    if value < 0:
        return f"−{text[1:]}"
    return f"+{text}" if signed and value > 0 else text


def range_text(mean: Estimate, *, signed: bool = False) -> str:
    if mean.low is None or mean.high is None:
        return "no interval"
    if mean.low == mean.high:
        return "no spread"
    return " to ".join(mean_text(mean, end, signed=signed) for end in (mean.low, mean.high))


def mean_with_range(mean: Estimate) -> str:
    return f"{mean_text(mean)} ({range_text(mean)})"


def mean_figure(label: str, mean: Mean, unit: str = "game") -> Figure:
    return Figure(label, mean_text(mean), f"{_short_range(mean)}, {counted(mean.games, unit)}")


def _short_range(mean: Estimate, *, signed: bool = False) -> str:
    """A tile has no room for two long numbers."""
    text = range_text(mean, signed=signed)
    if mean.high is None or len(text) <= _TILE_LETTERS:
        return text
    return f"±{mean_text(mean, max(_margins(mean)))}"


def _margins(mean: Estimate) -> tuple[float, float]:
    """Below the estimate, and above it. Skew makes one the longer."""
    if mean.low is None or mean.high is None:
        return 0, 0
    return mean.estimate - mean.low, mean.high - mean.estimate
