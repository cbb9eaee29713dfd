"""How often a calibration is offered, rightly and wrongly, and what its intervals cover.

    python -m benchmarks.calibration [CAMPAIGNS]

The campaigns are made up: six bots of different skill, and players who are a mix of two of them,
with a quirk on every level. Shuffling the players' results leaves the bots nothing to predict.
"""

import sys
from typing import NamedTuple

import numpy as np

from ashdeck.stats.calibration import Floats, HeldOut, hold_out, log_odds, rate_floor

SKILLS = (1.0, -2.5, -0.6, 1.8, 0.5, -0.3)
GAMES, ATTEMPTS, NEW_LEVELS = 1000, 2000, 50
FLOOR = float(rate_floor(GAMES))


class MadeUp(NamedTuple):
    results: Floats
    actual: Floats
    """The last `NEW_LEVELS` of each are kept from the fit."""

    def fit(self) -> HeldOut:
        results, actual = self.results[:, :-NEW_LEVELS], self.actual[:-NEW_LEVELS]
        test = hold_out(results, actual, np.full(len(actual), float(ATTEMPTS)), floor=FLOOR)
        assert test
        return test

    def new_coverage(self, test: HeldOut) -> float:
        features = test.recipe.features(self.results[:, -NEW_LEVELS:], FLOOR)
        _, low, high = test.line.predict(features)
        return float(
            np.mean((low <= self.actual[-NEW_LEVELS:]) & (self.actual[-NEW_LEVELS:] <= high))
        )


def made_up(
    luck: np.random.Generator, levels: int, *, ease: float = 0, quirk: float = 0.3
) -> MadeUp:
    count = levels + NEW_LEVELS
    odds = luck.normal(ease, 1, count) + luck.normal(np.c_[list(SKILLS)], 0.3, (len(SKILLS), count))
    rates = 1 / (1 + np.exp(-odds))
    lengths, scores = luck.normal(20 - odds, 1), luck.normal(odds, 1)
    results = np.stack([luck.binomial(GAMES, rates) / GAMES, lengths, scores], axis=-1)
    players = log_odds(0.25 * rates[0] + 0.75 * rates[2], 1e-6) + luck.normal(0, quirk, count)
    return MadeUp(results, luck.binomial(ATTEMPTS, 1 / (1 + np.exp(-players))) / ATTEMPTS)


def false_acceptance(luck: np.random.Generator, levels: int, campaigns: int) -> float:
    """Every other campaign is hard, so that its rates are skewed."""
    accepted = 0
    for number in range(campaigns):
        one = made_up(luck, levels, ease=-2.5 * (number % 2))
        accepted += one._replace(actual=luck.permutation(one.actual)).fit().is_better
    return accepted / campaigns


def main(campaigns: int) -> None:
    print("| Live levels | Offered, shuffled | Offered, real | Coverage shown | On new levels |")
    for levels in 8, 10, 20, 30:
        luck = np.random.default_rng(levels)
        wrongly = false_acceptance(luck, levels, campaigns)
        real = [made_up(luck, levels) for _ in range(campaigns // 4)]
        offered = [(one, test) for one in real if (test := one.fit()).is_better]
        shown = np.mean([test.covered / levels for _, test in offered])
        share = len(offered) / len(real)
        new = np.mean([one.new_coverage(test) for one, test in offered])
        print(f"| {levels} | {wrongly:.1%} | {share:.0%} | {shown:.1%} | {new:.1%} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
