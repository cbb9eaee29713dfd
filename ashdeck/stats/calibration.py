"""Players' pass rates from bots' results: a regression of log-odds, judged on held-out levels.

Every choice, of the bots and of what to read from them, is made again without the level that is
then predicted. Results are rounded, so that the last bits of a machine's arithmetic decide nothing.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ashdeck.stats.means import t_margin

Floats = NDArray[np.float64]

FEWEST_LEVELS = 8
LEVELS_A_NUMBER = 10
"""A fit has two numbers, and one more for every ten levels beyond the first ten."""
RATE, LENGTH, SCORE = 0, 1, 2
"""The last axis of the bots' results."""
_READINGS = ((RATE,), (LENGTH,), (SCORE,), (RATE, LENGTH), (RATE, SCORE), (RATE, LENGTH, SCORE))
_BLENDS = (0.25, 0.5, 0.75)
_MOST_LEFT_OUT_SINGLY, _FOLDS = 200, 20
_HALF_WEIGHT_ATTEMPTS = 20
_LEAST_RATE = 0.002
_LEAST_GAIN, _SURE = 0.05, 0.9
"""The interval is two-sided, so a gain is tested at 5%."""
_RIDGE, _RULED_OUT = 1e-9, 1e6
_DIGITS = 6


class Recipe(NamedTuple):
    """What a fit reads: a blend of bots, each as its position and share, and which results."""

    blend: tuple[tuple[int, float], ...]
    readings: tuple[int, ...]

    @property
    def numbers(self) -> int:
        """How many it fits, counting a blend's share."""
        return len(self.blend) + len(self.readings)

    def read(self, results: Floats) -> Floats:
        """From bots x levels x 3, levels x readings."""
        mixed = np.sum([share * results[bot] for bot, share in self.blend], axis=0)
        return mixed[:, self.readings]

    def features(self, results: Floats, floor: float) -> Floats:
        """As `read`, with the rate as log-odds, held `floor` from 0 and 1."""
        features = self.read(results)
        if RATE in self.readings:
            at = self.readings.index(RATE)
            features[:, at] = log_odds(features[:, at], floor)
        return features


@dataclass(frozen=True, eq=False)
class Line:
    """A fitted regression on features that are centred and scaled."""

    centres: Floats
    scales: Floats
    slopes: Floats
    """The intercept comes first."""
    spread: Floats
    """The inverse of the weighted cross-products, which widens intervals far from the centre."""
    margin: float
    """Half the width of an interval at the centre, in log-odds."""

    def predict(self, features: Floats) -> tuple[Floats, Floats, Floats]:
        """The rates, and the low and high ends of their prediction intervals."""
        middle, stretch = self.locate(features)
        half = self.margin * stretch
        low, high = _rates(middle - half), _rates(middle + half)
        low[low < _LEAST_RATE], high[high > 1 - _LEAST_RATE] = 0, 1  # the fit sees none beyond
        return _rates(middle), low, high

    def locate(self, features: Floats) -> tuple[Floats, Floats]:
        """The log-odds, and how many times wider than at the centre each interval is."""
        rows = _with_ones((features - self.centres) / self.scales)
        leverage = np.einsum("np,pq,nq->n", rows, self.spread, rows)
        return rows @ self.slopes, np.sqrt(1 + leverage.clip(0))


@dataclass(frozen=True, eq=False)
class HeldOut:
    """The fit to all levels, and what the same procedure said of each level without seeing it."""

    recipe: Recipe
    line: Line
    actual: Floats
    predicted: Floats
    low: Floats
    high: Floats
    baseline: Floats
    """The mean of the other levels."""
    median: Floats
    is_better: bool
    """Whether it clearly beats guessing the other levels' mean, and their median too."""

    @property
    def error(self) -> float:
        return mean_error(self.predicted, self.actual)

    @property
    def baseline_error(self) -> float:
        return mean_error(self.baseline, self.actual)

    @property
    def covered(self) -> int:
        """The levels inside an interval whose centre and width both came from other levels."""
        return int(np.count_nonzero((self.low <= self.actual) & (self.actual <= self.high)))


def log_odds(rates: Floats, floor: "float | Floats") -> Floats:
    held = np.clip(rates, floor, 1 - floor)
    return np.log(held / (1 - held))


def mean_error(guesses: Floats, actual: Floats) -> float:
    return round(float(np.mean(np.abs(guesses - actual))), _DIGITS)


def rate_floor(games: "float | Floats") -> Floats:
    """Half a game: no passes in 50 attempts is read as 1%."""
    return np.clip(0.5 / np.asarray(games, float), _LEAST_RATE, 0.25)


def hold_out(
    results: Floats,
    actual: Floats,
    attempts: Floats,
    *,
    floor: float,
    confidence: float = 0.95,
    folds: Sequence[int] | None = None,
) -> HeldOut | None:
    """Fit the players' rates, and test the fit. None if no result of any bot varies by level.

    `results` is bots x levels x 3, with NaN for what a game does not report; ties go to the first
    bot. `attempts` counts independent ones. Without `folds`, each level is left out on its own.
    """
    count = len(actual)
    recipes = _recipes(results, count, floor)
    if not recipes:
        return None
    target = log_odds(actual, rate_floor(attempts))
    # Levels differ from any fit by far more than luck, so only the barely played count for less.
    weights = attempts / (attempts + _HALF_WEIGHT_ATTEMPTS)
    rivals = _Rivals(recipes, results, floor, target, weights / weights.mean())
    fold_of = np.arange(count) % (count if count <= _MOST_LEFT_OUT_SINGLY else _FOLDS)
    fold_of = fold_of if folds is None else np.asarray(folds)
    predicted, low, high, mean, median, misses = np.zeros((6, count))
    for fold in np.unique(fold_of):
        unseen = fold_of == fold
        best, line = rivals.fit(~unseen, confidence)
        features = rivals.features[best][unseen]
        predicted[unseen], low[unseen], high[unseen] = line.predict(features)
        middle, stretch = line.locate(features)
        misses[unseen] = (target[unseen] - middle) / stretch
        mean[unseen], median[unseen] = actual[~unseen].mean(), np.median(actual[~unseen])
    best, line = rivals.fit(np.ones(count, bool), confidence, misses)
    # Where most levels are hard and a few easy, the median beats the mean with no bot's help.
    is_better = all(_beats(predicted, guess, actual) for guess in (mean, median))
    return HeldOut(recipes[best], line, actual, predicted, low, high, mean, median, is_better)


def _recipes(results: Floats, levels: int, floor: float) -> list[Recipe]:
    bots = range(len(results))
    blends: list[tuple[tuple[int, float], ...]] = [((bot, 1.0),) for bot in bots]
    blends += [((a, s), (b, 1 - s)) for a, b in combinations(bots, 2) for s in _BLENDS]
    most = max(2, 1 + levels // LEVELS_A_NUMBER)
    # Length or score stands in for the pass rate only where that is mostly 0% or 100%.
    is_stuck = (np.abs(results[:, :, RATE] - 0.5) >= 0.5 - floor).mean(axis=1) > 0.5
    recipes = [
        recipe
        for readings in _READINGS
        for blend in blends
        if (recipe := Recipe(blend, readings)).numbers <= most
        and (RATE in readings or (len(blend) == 1 and is_stuck[blend[0][0]]))
    ]
    return [r for r in recipes if _is_usable(r.features(results, floor))]


def _is_usable(features: Floats) -> bool:
    is_tame = bool((np.abs(features) < 1e100).all())  # NaN is not
    return is_tame and bool((np.ptp(features, axis=0) > 1e-9 * np.abs(features).max(axis=0)).all())


class _Rivals:
    """Every recipe's features, stacked by their number so that one call fits many."""

    def __init__(
        self,
        recipes: list[Recipe],
        results: Floats,
        floor: float,
        target: Floats,
        weights: Floats,
    ) -> None:
        self.recipes, self.target, self.weights = recipes, target, weights
        self.features = [recipe.features(results, floor) for recipe in recipes]
        widths = np.array([len(recipe.readings) for recipe in recipes])
        self.groups = [np.flatnonzero(widths == width) for width in np.unique(widths)]
        self.stacks = [np.stack([self.features[at] for at in group]) for group in self.groups]
        self.reads_rate = np.array([RATE in recipe.readings for recipe in recipes])
        self.extras = np.array([recipe.numbers - 2 for recipe in recipes]) + ~self.reads_rate

    def fit(
        self, seen: NDArray[np.bool_], confidence: float, misses: Floats | None = None
    ) -> tuple[int, Line]:
        """The recipe that best predicts each `seen` level from the others, and its line.

        The margin comes from `misses`, or else from those same errors.
        """
        target, weights, count = self.target[seen], self.weights[seen], int(seen.sum())
        losses, fits = np.zeros((len(self.recipes), count)), dict[int, tuple[_Fitted, int]]()
        for group, stack in zip(self.groups, self.stacks, strict=True):
            fitted = _least_squares(stack[:, seen], target, weights)
            # A level that the bots pass more often must not be predicted to be harder for it.
            is_backwards = self.reads_rate[group] & (fitted.slopes[:, 1] < 0)
            losses[group] = weights * fitted.left_out**2 + _RULED_OUT * is_backwards[:, None]
            fits |= {int(at): (fitted, row) for row, at in enumerate(group)}
        best = self._plainest(losses)
        fitted, row = fits[best]
        misses = fitted.misses[row] if misses is None else misses
        deviation = float(np.sqrt(weights @ misses**2 / weights.sum()))
        margin, _ = t_margin(0.0, deviation, count - self.recipes[best].numbers, confidence)
        parts = fitted.centres[row, 0], fitted.scales[row, 0], fitted.slopes[row]
        centres, scales, slopes, spread = map(_rounded, (*parts, fitted.spread[row]))
        return best, Line(centres, scales, slopes, spread, round(margin, _DIGITS))

    def _plainest(self, losses: Floats) -> int:
        """A further number, or doing without the pass rate, must gain two standard errors.

        Among recipes that are about as good, the best by chance predicts worse than the plainest.
        """
        means = losses.mean(axis=1).round(_DIGITS)
        tiers = [np.flatnonzero(self.extras == extra) for extra in np.unique(self.extras)]
        best, *others = (int(tier[np.argmin(means[tier])]) for tier in tiers)
        for other in others:
            gains = losses[best] - losses[other]
            if round(gains.mean() - 2 * gains.std(ddof=1) / len(gains) ** 0.5, _DIGITS) > 0:
                best = other
        return best


class _Fitted(NamedTuple):
    """The first axis of each is the recipe."""

    centres: Floats
    scales: Floats
    slopes: Floats
    spread: Floats
    left_out: Floats
    """Each level's error when it is left out."""
    misses: Floats
    """The same, as it would be for a level at the centre."""


def _least_squares(features: Floats, target: Floats, weights: Floats) -> _Fitted:
    centres = features.mean(axis=1, keepdims=True)
    scales = features.std(axis=1, keepdims=True)
    scales = np.where(scales > 1e-9 * np.abs(centres), scales, 1.0)
    rows = _with_ones((features - centres) / scales)
    weighted = (rows * weights[:, None]).transpose(0, 2, 1)
    spread = np.asarray(np.linalg.inv(weighted @ rows + _RIDGE * np.eye(rows.shape[-1])), float)
    slopes = (spread @ (weighted @ target)[..., None])[..., 0]
    others = (1 - weights * ((rows @ spread) * rows).sum(axis=-1)).clip(1e-6)
    left_out = (target - (rows @ slopes[..., None])[..., 0]) / others
    return _Fitted(centres, scales, slopes, spread, left_out, left_out * np.sqrt(others))


def _beats(predicted: Floats, guess: Floats, actual: Floats) -> bool:
    """By a twentieth at least, and by more than the levels' luck could explain."""
    plain = np.abs(guess - actual)
    gains = plain - np.abs(predicted - actual)
    gain, error = float(gains.mean()), float(gains.std(ddof=1)) / len(gains) ** 0.5
    margin, _ = t_margin(gain, error, len(gains) - 1, _SURE)
    return round(gain - max(margin, _LEAST_GAIN * float(plain.mean())), _DIGITS) > 0


def _with_ones(features: Floats) -> Floats:
    return np.concatenate([np.ones((*features.shape[:-1], 1)), features], axis=-1)


def _rates(odds: Floats) -> Floats:
    return (1 / (1 + np.exp(-odds.clip(-30, 30)))).round(_DIGITS)


def _rounded(values: Floats) -> Floats:
    return np.array([float(f"{value:.9g}") for value in values.flat]).reshape(values.shape)
