import numpy as np
import pytest
from scipy import stats

from ashdeck.stats.clusters import ClusterSums, player_totals
from ashdeck.stats.rates import wilson
from ashdeck.stats.seed_means import (
    share_interval,
    slope_weights,
    swing_interval,
    weighed_interval,
)


@pytest.mark.parametrize("wins", [0, 1, 13, 40])
def test_wins_and_losses_alone_get_wilsons_interval(wins):
    found, known = (
        share_interval((np.arange(40) < wins) * 1.0, 0.9),
        wilson(wins, 40, confidence=0.9),
    )
    assert (found.low, found.high) == pytest.approx((known.low, known.high))


def test_a_run_of_draws_is_narrower_than_coin_tosses_but_not_certain():
    found = share_interval(np.full(20, 0.5), 0.95)
    assert wilson(10, 20).low < found.low < 0.45 < 0.55 < found.high


def test_a_difference_of_scores_is_the_paired_t_interval_at_any_size():
    a, b = np.random.default_rng(1).normal(size=(2, 25))
    known = stats.ttest_rel(b, a).confidence_interval()
    for size in 1, 1e300:
        found = weighed_interval([a * size, b * size], [-1, 1], 0.95, bounded=False)
        assert (found.low / size, found.high / size) == pytest.approx(known)


def test_equal_results_on_every_seed_leave_room_for_a_rare_difference():
    found = weighed_interval([np.ones(100)] * 2, [-1, 1], 0.95, bounded=True)
    assert found.high == -found.low == pytest.approx(3 / 100, rel=0.1)  # the rule of three


def test_the_weights_give_the_least_squares_slope():
    heights = [3, 1, 4, 1, 5, 9]
    assert np.dot(slope_weights(range(6)), heights) == pytest.approx(
        np.polyfit(range(6), heights, 1)[0]
    )


def test_equal_scores_have_no_slope_at_all():
    scores = np.random.default_rng(1).integers(300, 900, 200) * 1.0
    found = weighed_interval([scores] * 6, slope_weights(range(6)), 0.95, bounded=False)
    assert (found.low, found.estimate, found.high) == (0, 0, 0)


@pytest.mark.parametrize("rates", [(0.2, 0.35, 0.5, 0.55), (0.9, 0.95, 0.97, 0.99)])
def test_the_intervals_cover_the_truth_with_twenty_seeds(rates):
    rng, weights, covered = np.random.default_rng(2), slope_weights(range(4)), np.zeros(2)
    truths = np.dot(weights, rates), np.sqrt(rates[0] * (1 - rates[0]))
    for _ in range(400):
        luck = np.where(rng.random((4, 20)) < 0.7, rng.random(20), rng.random((4, 20)))
        columns = list((luck < np.array(rates)[:, None]) * 1.0)
        found = (
            weighed_interval(columns, weights, 0.95, bounded=True),
            swing_interval(columns[:1], 0.95, bounded=True),
        )
        covered += [f.low <= truth <= f.high for f, truth in zip(found, truths, strict=True)]
    assert covered.min() >= 0.93 * 400


def test_a_seats_advantage_is_no_swing():
    luck = np.random.default_rng(3).normal(size=50)
    found = swing_interval([luck + 100, luck - 100], 0.95, bounded=False)
    assert found.low < found.estimate == pytest.approx(luck.std(ddof=1))


def test_sums_over_players_give_what_their_rows_give():
    rng = np.random.default_rng(4)
    tries = rng.integers(0, 9, 40)
    wins = rng.binomial(tries, rng.random(40))
    sums = sum(map(ClusterSums.of, wins.tolist(), tries.tolist()), ClusterSums())
    known = player_totals(players=range(40), successes=wins, trials=tries).counts
    assert vars(sums.summary()) == pytest.approx(vars(known))
