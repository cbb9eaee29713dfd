import numpy as np
import pytest
from scipy import stats

from ashdeck.core.errors import InputError
from ashdeck.stats.means import Moments, mean_interval, paired_t

A = np.array([3, 9, 4, 7, 12, 5, 6])
B = np.array([5, 9, 8, 6, 19, 9, 7])


def test_t_intervals_agree_with_scipy():
    found, expected = paired_t(Moments.of(B - A), confidence=0.9), stats.ttest_rel(B, A)
    assert (found.low, found.high) == pytest.approx(expected.confidence_interval(0.9))
    assert (found.t, found.p_value) == pytest.approx((expected.statistic, expected.pvalue))
    assert "too narrow" in found.warning
    mean = mean_interval(Moments.of(A))
    assert (mean.low, mean.high) == pytest.approx(stats.ttest_1samp(A, 0).confidence_interval())


def test_a_huge_mean_does_not_hide_the_spread():
    assert Moments.of(A + 10**17).variance == Moments.of(A).variance


def test_a_billion_games_in_numpy_integers():
    mean = mean_interval(Moments(*np.array([10**9, 5 * 10**9, 26 * 10**9])))
    assert mean.high - 5 == pytest.approx(1.959964 / 10**4.5)
    assert mean.warning is None


def test_no_spread_gives_a_point():
    same, moved = Moments.of([0] * 40), Moments.of([2] * 40)
    assert (paired_t(same).p_value, paired_t(moved).p_value) == (1, 0)
    found = paired_t(moved)
    assert (found.low, found.high, found.t) == (2, 2, None)
    assert "never varied" in found.warning


def test_one_game_gives_no_interval():
    one = Moments.of([4])
    for found in (mean_interval(one), paired_t(one)):
        assert (found.low, found.high) == (None, None)


@pytest.mark.parametrize("sums", [(0, 0, 0), (2, 10, 49), (2, float("nan"), 1), (2, "1", 1)])
def test_impossible_sums_are_refused(sums):
    with pytest.raises(InputError):
        Moments(*sums)
