"""The fit of players to bots, on made-up campaigns. benchmarks/calibration.py runs more."""

import numpy as np
import pytest

from ashdeck.stats.calibration import LENGTH, RATE, hold_out
from benchmarks.calibration import FLOOR, NEW_LEVELS, false_acceptance, made_up


def with_actual(one, level, rate):
    actual = one.actual.copy()
    actual[level] = rate
    return one._replace(actual=actual)


def test_a_known_mix_is_recovered():
    one = made_up(np.random.default_rng(1), 40, quirk=0)
    test = one.fit()
    assert test.recipe == (((0, 0.25), (2, 0.75)), (RATE,))
    predicted, _, _ = test.line.predict(test.recipe.features(one.results, FLOOR))
    assert np.abs(predicted - one.actual)[-NEW_LEVELS:].mean() < 0.02 < test.baseline_error / 5


def test_a_levels_own_result_has_no_part_in_its_prediction_or_its_interval():
    one = made_up(np.random.default_rng(2), 20)
    before, after = one.fit(), with_actual(one, 3, 0.99).fit()
    for part in "predicted", "low", "high", "baseline":
        assert getattr(before, part)[3] == getattr(after, part)[3]
        assert getattr(before, part)[4] != getattr(after, part)[4]
    assert after.high[3] < 0.99
    assert after.line.margin > 1.5 * before.line.margin


def test_the_error_is_that_of_a_plain_line_left_out_level_by_level():
    one = made_up(np.random.default_rng(3), 12)
    results, actual = one.results[:1, :12], one.actual[:12]
    x, y = (np.log(rates / (1 - rates)) for rates in (results[0, :, RATE], actual))
    odds = [np.polyval(np.polyfit(np.delete(x, n), np.delete(y, n), 1), x[n]) for n in range(12)]
    test = hold_out(results, actual, np.full(12, 500.0), floor=FLOOR)
    assert test.predicted == pytest.approx(1 / (1 + np.exp(-np.array(odds))), abs=2e-6)


def test_under_twenty_levels_two_numbers_are_fitted():
    one = made_up(np.random.default_rng(4), 19, quirk=0)
    assert one.fit().recipe.numbers == 2


def test_one_much_played_level_does_not_rule_the_fit():
    one = with_actual(made_up(np.random.default_rng(5), 12), 0, 0.9)
    results, actual, attempts = one.results[:1, :12], one.actual[:12], np.full(12, 1000.0)
    even = hold_out(results, actual, attempts, floor=FLOOR)
    attempts[0] = 1e8
    uneven = hold_out(results, actual, attempts, floor=FLOOR)
    assert uneven.predicted == pytest.approx(even.predicted, abs=0.005)


def test_length_stands_in_where_the_bots_always_win():
    one = made_up(np.random.default_rng(6), 15, quirk=0)
    results = np.ones((1, 15, 3))
    results[0, :, LENGTH] = 30 - 10 * one.actual[:15]
    test = hold_out(results, one.actual[:15], np.full(15, 500.0), floor=FLOOR)
    assert (test.recipe.readings, test.is_better) == ((LENGTH,), True)
    assert hold_out(np.ones((1, 15, 3)), one.actual[:15], np.full(15, 500.0), floor=FLOOR) is None


def test_a_long_campaign_is_left_out_in_parts():
    one = made_up(np.random.default_rng(7), 400)
    test = one._replace(results=one.results[:1]).fit()
    assert len(np.unique(test.baseline)) == 20
    assert 0.92 < test.covered / 400 < 0.98


@pytest.mark.slow
def test_shuffled_results_are_declined_and_intervals_hold_new_levels():
    luck = np.random.default_rng(8)
    assert false_acceptance(luck, 10, 120) <= 0.05
    real = [made_up(luck, 12) for _ in range(30)]
    tests = [one.fit() for one in real]
    assert sum(test.is_better for test in tests) > 20
    assert 0.9 < np.mean([one.new_coverage(t) for one, t in zip(real, tests, strict=True)]) < 0.99
