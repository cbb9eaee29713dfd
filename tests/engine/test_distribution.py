import statistics
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from ashdeck import InputError
from ashdeck.engine.distribution import MAX_BINS, Distribution, quantile

FLOATS = st.floats(allow_nan=False, allow_infinity=False)
WHOLE = st.lists(st.integers(-(2**63), 2**63 - 1) | st.integers(-200, 200), max_size=30)
DECIMAL = st.lists(FLOATS | st.floats(-1e3, 1e3) | st.integers(-9, 9).map(float), max_size=30)


@given(WHOLE.map(lambda v: np.array(v, np.int64)) | DECIMAL.map(np.array), st.integers(0, 30))
@example(np.array([1.0, 2.0, 1.25]), 2)
def test_any_split_adds_up_to_the_whole_exactly(values, cut):
    whole = Distribution.of(values)
    assert Distribution.of(values[:cut]) + Distribution.of(values[cut:]) == whole
    exact = [Fraction(value) for value in values.tolist()]
    assert (whole.total, whole.total_of_squares) == (sum(exact), sum(v * v for v in exact))
    assert len(whole.bins) <= MAX_BINS
    for start, width, games in whole.histogram(8):
        if abs(start) < 1e307 > width:  # or else the bin may be cut off at the largest float
            end = Fraction(start) + Fraction(width)
            assert games == sum(start <= value < end for value in exact)
    assert not exact or all(whole.quantile(share) in exact for share in (0, 0.1, 0.5, 0.9, 1))


@pytest.mark.parametrize("kind", [np.int64, float])
@pytest.mark.parametrize("span", [129, 300, 10**4, 10**9])
def test_a_quantile_of_many_values_occurs_and_is_near_however_they_are_split(span, kind):
    values = np.random.default_rng(span).integers(-span // 3, span, 1000).astype(kind)
    values = values / 8 if kind is float else values
    whole = Distribution.of(values)
    assert sum(map(Distribution.of, np.split(values, [1, 100, 400])), Distribution()) == whole
    assert MAX_BINS // 2 <= len(whole.bins) <= MAX_BINS
    for share in np.linspace(0, 1, 21):
        assert whole.quantile(share) in values
        assert abs(whole.quantile(share) - quantile(values, share)) < np.ptp(values) / 63


@pytest.mark.parametrize(
    ("values", "median"),
    [
        ([-200, -100, -100, 0, 0, 100, 150, 200], 0),
        ([1, 2, 3, 4, 5, 6, 1_000_000], 4),
        ([0.25, 0.1, 7.5, 900.0], 0.25),
    ],
    ids=["payouts", "a jackpot", "decimals"],
)
def test_the_median_of_few_values_is_exact_however_far_apart_they_lie(values, median):
    assert Distribution.of(np.array(values)).quantile(0.5) == quantile(values, 0.5) == median


@pytest.mark.parametrize(
    ("least", "most", "sign", "factor"),
    [(0, 308, 1, 4), (20, 30, -1, 1.2), (-307.5, -9, 1, 4), (-12.1, -12, 1, 1.01), (0, 15, 0, 1.2)],
    ids=["up to the largest", "debts", "tiny", "tiny and close", "whole"],
)
def test_a_quantile_has_the_right_size_across_many_powers_of_ten(least, most, sign, factor):
    values = 10 ** np.random.default_rng(1).uniform(least, most, 5000)
    values = sign * values if sign else np.floor(values)
    values[:40] = 0
    whole = Distribution.of(values)
    first, *others = np.split(values, [40, 41, 100, 3000])
    assert sum(map(Distribution.of, [first.astype(np.int64), *others]), Distribution()) == whole
    for share in 0.1, 0.5, 0.9:
        assert whole.quantile(share) in values
        assert 1 / factor < whole.quantile(share) / quantile(values, share) < factor
    assert whole.deviation == pytest.approx(statistics.stdev(values.tolist()), abs=0)
    assert whole.needs_log_scale == (sign >= 0 and most - least > 3)
    if whole.needs_log_scale:
        zeros, *bars = whole.log_histogram(40)
        assert (zeros, len(bars) <= 40) == ((0, 0, 40), True)
        for start, width, games in bars:
            assert games == np.count_nonzero((start <= values) & (values - start < width))


def test_a_share_is_taken_as_written():
    assert [quantile(range(1, 101), share) for share in (0, 0.07, 0.5, 1)] == [1, 7, 50, 100]
    assert quantile([], 0.5) is None
    with pytest.raises(InputError, match="share is 90"):
        Distribution.of(np.arange(5)).quantile(90)


def test_the_usual_statistics():
    values = [3, 1, 4, 1, 5, 9, 2]
    found = Distribution.of(np.array(values))
    assert (found.low, found.quantile(0.5), found.high) == (1, 3, 9)
    assert found.mean == pytest.approx(statistics.mean(values))
    assert found.deviation == pytest.approx(statistics.stdev(values))


def test_whole_ends_print_alike_whether_or_not_a_game_failed():
    plain, with_a_gap = Distribution.of(np.array([1, 3])), Distribution.of(np.array([1, np.nan, 3]))
    assert repr((plain.low, plain.high)) == repr((with_a_gap.low, with_a_gap.high))


def test_missing_values_are_left_out():
    assert Distribution.of(np.array([np.nan, 2.0, np.inf])).count == 1
    assert Distribution.of(np.array([np.nan])).mean is None


@given(st.lists(st.lists(st.sampled_from([0, 3, 90, 127, 128, 400]), min_size=1), min_size=1))
def test_a_few_values_far_apart_each_keep_one_bin_with_all_their_games(units):
    whole = sum((Distribution.of(np.array(unit)) for unit in units), Distribution())
    values, games = np.unique(np.concatenate(units), return_counts=True)
    assert whole.bins == tuple(zip(values, values, games, strict=True))
