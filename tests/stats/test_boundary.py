import numpy as np
import pytest
from scipy.stats import binom, binomtest

from ashdeck.stats.boundary import Crossing, find_crossings, upper_tail


def crossings(wins, games=1000, **options):
    return find_crossings(wins, [games] * len(wins), **options)


def test_a_boundary_is_the_first_point_on_the_far_side_in_either_direction():
    assert crossings([1000, 900, 100, 0, 800]) == [
        Crossing(2, "down", 2, 2, True),
        Crossing(4, "up", 4, 4, True),
    ]


def test_the_threshold_itself_counts_as_above():
    assert [c.index for c in crossings([900, 500, 100])] == [2]
    assert [c.index for c in crossings([100, 500, 900])] == [1]
    assert [c.index for c in crossings([900, 700, 100], threshold=0.8)] == [1]


@pytest.mark.parametrize("wins", [[], [0], [900, 600, 700], [0, 0]])
def test_no_crossing(wins):
    assert crossings(wins) == []


def test_wobbles_around_the_threshold_are_one_boundary_with_a_range():
    assert crossings([900, 510, 495, 505, 490, 100]) == [Crossing(2, "down", 1, 5, True)]


def test_a_dip_that_noise_could_explain_is_marked_and_its_range_is_open():
    assert crossings([900, 495, 900]) == [Crossing(1, "down", 1, None, False)]


def test_six_clear_crossings_are_all_reported():
    found = crossings([480_000, 510_000] * 3 + [480_000], games=10**6)
    assert [(c.index, c.direction) for c in found] == list(enumerate(["up", "down"] * 3, 1))


def test_the_range_follows_exact_binomial_tests():
    wins = [127, 128, 126, 122, 118, 116, 100, 92, 76, 66, 63, 48, 44, 27, 33, 27, 31, 15, 17]
    p_values = [
        [binomtest(k, 128, alternative=a).pvalue for k in wins] for a in ("greater", "less")
    ]
    low = next(i for i, p in enumerate(p_values[0]) if p > 0.025)
    high = next(i for i, p in enumerate(p_values[1]) if p <= 0.025 / len(wins))
    assert crossings(wins, games=128) == [Crossing(10, "down", low, high, True)]


def test_the_range_covers_the_true_boundary():
    rates, generator = 1 / (1 + np.exp((np.arange(21) - 9.9) / 4)), np.random.default_rng(1)
    firsts = [crossings(generator.binomial(128, rates), games=128)[0] for _ in range(500)]
    assert np.mean([c.low <= 10 <= (c.high or 21) for c in firsts]) >= 0.95


@pytest.mark.parametrize("trials", [1, 7, 200, 20_000, 10**8])
@pytest.mark.parametrize("chance", [0, 0.0001, 0.05, 0.5, 0.93, 1])
def test_the_binomial_tail_is_scipys(trials, chance):
    mean, deviation = trials * chance, (trials * chance * (1 - chance)) ** 0.5
    for deviations in 0, 1, 2, 4, 8:
        count = min(trials, np.ceil(mean + deviations * (deviation + 1)))
        expected = binom.sf(count - 1, trials, chance)
        assert upper_tail(count, trials, chance) == pytest.approx(expected, rel=1e-5)
