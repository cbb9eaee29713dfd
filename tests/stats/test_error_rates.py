"""A small seeded part of `benchmarks/error_rates.py`."""

import numpy as np
import pytest
from scipy import stats

from ashdeck.engine.distribution import Distribution
from ashdeck.stats.means import FEW_GAMES
from ashdeck.studies.measures.sampling import mean_of_spread
from benchmarks.error_rates import SOURCES, early_errors, mean_errors, percentile_errors


@pytest.mark.slow
@pytest.mark.parametrize("name", ["lognormal", "revenue"])
def test_a_skewed_mean_keeps_its_error_rates_where_plain_t_does_not(name):
    errors = mean_errors(SOURCES[name], 200, 200)
    assert errors["plain t misses"] > 0.06 > errors["misses"]
    assert max(errors["false passes"], errors["Welch's false passes"]) <= 0.06
    assert errors["false fails unwarned"] <= 0.04


@pytest.mark.slow
def test_a_percentile_of_few_different_values_keeps_its_error_rates():
    assert max(percentile_errors(SOURCES["discrete"], 200, 100).values()) <= 0.05


@pytest.mark.slow
def test_a_run_until_decided_waits_for_jackpots():
    assert max(early_errors(SOURCES["jackpots"], 25).values()) == 0


def test_only_the_long_side_is_widened_however_the_games_were_split():
    values = np.random.default_rng(1).lognormal(0, 1.5, 600)
    found = mean_of_spread(Distribution.of(values), 0.95)
    plain = stats.ttest_1samp(values, 0).confidence_interval()
    assert found.low == pytest.approx(plain.low)
    assert found.high - found.estimate > 1.5 * (plain.high - found.estimate)
    assert found.warning == FEW_GAMES
    assert mean_of_spread(Distribution.of(values[:7]) + Distribution.of(values[7:]), 0.95) == found
    mirrored = mean_of_spread(Distribution.of(-values), 0.95)
    assert (mirrored.low, mirrored.high) == pytest.approx((-found.high, -found.low))


@pytest.mark.parametrize("shift", [0, -3.5])
def test_the_p_value_is_the_level_at_which_the_interval_reaches_zero(shift):
    spread = Distribution.of(np.array([0] * 95 + [40] * 5) + shift)
    found = mean_of_spread(spread, 1 - mean_of_spread(spread, 0.95).p_value)
    assert min(abs(found.low), abs(found.high)) == pytest.approx(0, abs=1e-6)
