import numpy as np
import pytest
from scipy import stats
from statsmodels.regression.linear_model import OLS

from ashdeck.core.errors import InputError
from ashdeck.stats.clusters import Clustered, player_totals
from ashdeck.stats.comparison import compare
from ashdeck.stats.evidence import Independent, Wins
from ashdeck.stats.ladder import projected_ladder
from ashdeck.stats.rates import wilson

PLAYERS = np.repeat(np.arange(80), 10)


def tries(rng, skill):
    return (rng.random(len(PLAYERS)) < skill[PLAYERS]).astype(int)


def test_the_rate_agrees_with_statsmodels():
    rng = np.random.default_rng(1)
    won = tries(rng, rng.beta(2, 2, 80))
    fit = OLS(won, np.ones(len(won))).fit(
        cov_type="cluster", cov_kwds={"groups": PLAYERS}, use_t=True
    )
    rate = player_totals(players=PLAYERS, successes=won).counts.interval()
    assert (rate.low, rate.high) == pytest.approx(fit.conf_int()[0])


def test_players_in_both_arms_give_the_paired_t_interval():
    rng = np.random.default_rng(2)
    skill = rng.beta(2, 2, 80)
    a, b = tries(rng, skill), tries(rng, skill + 0.1)
    found = Clustered.of(
        player_totals(players=PLAYERS, successes=a),
        player_totals(players=PLAYERS[::-1], successes=b[::-1]),
    ).difference()
    expected = stats.ttest_rel(b.reshape(80, 10).mean(1), a.reshape(80, 10).mean(1))
    assert (found.low, found.high) == pytest.approx(expected.confidence_interval())
    assert found.p_value == pytest.approx(expected.pvalue)


def test_clustering_restores_the_coverage_that_wilson_loses():
    rng = np.random.default_rng(3)
    arms = [
        player_totals(players=PLAYERS, successes=tries(rng, rng.beta(1, 1, 80))).counts
        for _ in range(600)
    ]
    assert 0.93 < np.mean([r.low <= 0.5 <= r.high for r in (arm.interval() for arm in arms)]) < 0.97
    assert np.mean([r.low <= 0.5 <= r.high for r in (wilson(a.wins, a.games) for a in arms)]) < 0.8


def test_one_try_a_player_needs_no_clustering():
    a = player_totals(players=list("abcde"), successes=[1, 0, 0, 0, 1])
    b = player_totals(players=[None] * 4, successes=[1, 1, 1, 0])
    plain = Independent(Wins(2, 5), Wins(3, 4))
    assert Clustered.of(a, b).difference() == plain.difference()
    assert Clustered.of(a, b).arms(0.9) == plain.arms(0.9)


def test_odd_rows_are_kept():
    arm = player_totals(players=list("aabc"), successes=[2, 0, 1, 0], trials=[1, 4, 0, 5]).counts
    assert (arm.wins, arm.games, arm.players) == (3, 10, 2)
    assert 0 <= arm.interval().low < 0.3 < arm.interval().high <= 1


@pytest.mark.parametrize(("players", "wins"), [(50, 0), (50, 4), (50, 2), (1, 1)])
def test_no_spread_between_players_is_not_taken_for_certainty(players, wins):
    arm = player_totals(players=range(players), successes=[wins] * players, trials=[4] * players)
    rate = arm.counts.interval()
    assert rate.high - rate.low > 0.05
    found = compare(Clustered.of(arm, arm))
    assert found.difference.low < -0.05 < 0.05 < found.difference.high
    assert found.difference.p_value == 1
    assert projected_ladder(found).last.interval_rule.outcome == "fail"


@pytest.mark.parametrize(
    ("successes", "trials", "message"),
    [
        ([3, 3], [1, 1], "more than the 2 games"),
        ([0, 0], [0, 0], "games is 0"),
    ],
)
def test_bad_rows_are_explained(successes, trials, message):
    with pytest.raises(InputError, match=message):
        player_totals(players=["a", "b"], successes=successes, trials=trials)
