import numpy as np
import pytest
from pandas import DataFrame
from scipy.stats import binom
from statsmodels.stats.proportion import power_proportions_2indep

from ashdeck.core.errors import InputError
from ashdeck.stats import chances, power
from ashdeck.stats.chances import verdict_chances
from ashdeck.stats.differences import independent_difference
from ashdeck.stats.hypothesis import DIRECTIONS, Hypothesis
from ashdeck.stats.margins import rate_margins
from ashdeck.stats.planning import detectable_effect, plan_sample, power_curve
from ashdeck.stats.verdicts import OUTCOMES, interval_rule, width_rule


def test_known_sample_sizes():
    plan = plan_sample(baseline=0.5, players_per_day=100)
    assert (plan.n_a, plan.n_b, plan.days, plan.width_rung) == (170, 170, 4, 256)
    assert [plan_sample(baseline=0.5, flip_share=s).n_paired for s in (0.15, 0.25, 0.5)] == [
        50,
        85,
        173,
    ]
    assert power.width_rule_rung(rate_a=3 / 8, rate_b=6 / 8, delta=0.15) == 256
    assert power.width_rule_rung(rate_a=0.5, rate_b=0.5, delta=1e-6) == 2**20


@pytest.mark.parametrize(
    ("baseline", "delta", "ratio"),
    [(0.5, 0.15, 1), (0.19, -0.01, 3), (0.85, 0.15, 0.5), (0, 0.1, 1)],
)
def test_size_power_and_detectable_effect_are_inverses(baseline, delta, ratio):
    plan = plan_sample(baseline=baseline, delta=delta, ratio=ratio)
    curve = DataFrame(vars(power_curve(plan))).set_index("games")
    expected = power_proportions_2indep(-delta, baseline + delta, plan.n_a, ratio=ratio).power
    assert curve.independent[plan.n_a] == pytest.approx(expected)
    assert 0.8 <= curve.independent[plan.n_a] < 0.81
    assert 0.8 <= curve.paired[plan.n_paired] < 0.81
    assert curve.independent.is_monotonic_increasing
    found = detectable_effect(plan, plan.n_a)
    assert 0.98 * abs(delta) < (found.rise if delta > 0 else found.fall) <= abs(delta)


def test_a_sample_may_detect_nothing():
    assert detectable_effect(plan_sample(baseline=0.95, delta=-0.1), 50).rise is None
    assert "no possible change" in detectable_effect(plan_sample(baseline=0.5), 1).sentence


def test_the_widest_change_can_be_planned():
    plan = plan_sample(baseline=0, delta=1)
    assert (plan.n_a, plan.n_paired, power_curve(plan).independent[-1]) == (2, 4, 1)


def test_the_table_of_error_rates():
    found = verdict_chances(
        baseline=0.5,
        games_a=256,
        hypothesis=Hypothesis(direction="up"),
        differences=[0, 0.1, 0.15, 0.2],
    )
    assert found.exact
    assert found.width_rule["pass"][0] == pytest.approx(0.0003, abs=0.00005)
    table = np.array([found.width_rule["pass"], *found.interval_rule.values()]).T
    assert (100 * table).round(1).tolist() == [
        [0.0, 2.3, 92.8, 4.9],
        [12.5, 61.8, 20.8, 17.4],
        [49.7, 93.3, 2.4, 4.3],
        [87.9, 99.7, 0.1, 0.2],
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("games_a", "games_b", "delta"), [(1, 1, 0.15), (12, 19, 0.4), (3, 30, 0.55)]
)
def test_chances_equal_judging_every_table(games_a, games_b, delta):
    tables = list(np.ndindex(games_a + 1, games_b + 1))
    gaps = [
        independent_difference(wins_a=a, games_a=games_a, wins_b=b, games_b=games_b)
        for a, b in tables
    ]
    wins_a, wins_b = np.array(tables).T
    truths = np.array([-0.3, -0.1, 0, 0.4, 0.7])
    mass = binom.pmf(wins_a, games_a, 0.3) * binom.pmf(wins_b, games_b, 0.3 + truths[:, None])
    for direction in DIRECTIONS:
        claim = Hypothesis(direction=direction, delta=delta)
        found = verdict_chances(
            baseline=0.3, games_a=games_a, games_b=games_b, hypothesis=claim, differences=truths
        )
        by_width = [
            width_rule(rate_margins(a, games_a, b, games_b), claim, measured=gap.estimate)
            for (a, b), gap in zip(tables, gaps, strict=True)
        ]
        by_interval = [interval_rule(gap, claim) for gap in gaps]
        for table, verdicts in ((found.width_rule, by_width), (found.interval_rule, by_interval)):
            for outcome in OUTCOMES:
                expected = mass @ [verdict.outcome == outcome for verdict in verdicts]
                assert table[outcome] == pytest.approx(expected, abs=1e-9)


def test_thinning_is_declared_and_close(monkeypatch):
    design = {"baseline": 0.5, "games_a": 10**6, "hypothesis": Hypothesis(delta=0.003)}
    exact = verdict_chances(**design)
    monkeypatch.setattr(chances, "_MOST_COUNTS", 3000)
    thinned = verdict_chances(**design)
    assert (exact.exact, thinned.exact) == (True, False)
    assert "Approximate" in thinned.note
    assert (exact.to_frame().chance - thinned.to_frame().chance).abs().max() < 0.001


def test_a_billion_games_keep_the_error_rate():
    found = verdict_chances(
        baseline=0.5, games_a=10**9, hypothesis=Hypothesis(direction="up"), differences=[0.15]
    )
    assert found.interval_rule["fail"] == pytest.approx([0.025], abs=1e-4)
    # A floors to 499 or 500 and B to 649 or 650: three of the four pairs are 150 or more apart.
    assert found.width_rule["pass"] == pytest.approx([0.75], abs=1e-3)


@pytest.mark.parametrize("baseline", [0, 0.95, 1])
def test_default_differences_stay_possible(baseline):
    frame = verdict_chances(baseline=baseline, games_a=50).to_frame()
    assert (frame.difference + baseline).between(0, 1).all()
    assert list(frame.groupby(["difference", "rule"]).chance.sum()) == pytest.approx(
        [1] * (len(frame) // 3)
    )


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"baseline": 0.95}, "95% plus a delta of 15 points is 110%.*at most 5 points"),
        ({"baseline": 0, "delta": -0.1}, "Plan for a rise"),
        ({"baseline": 50}, "baseline is 50"),
        ({"delta": 0}, "change of 0"),
        ({"delta": 15}, "0.15 for 15 points"),
        ({"delta": 1e-10}, "limit"),
        ({"power": 1}, "power is 1"),
        ({"ratio": 0}, "ratio is 0"),
        ({"flip_share": 0.1}, "at least 15%"),
        ({"flip_share": 0.9}, "at most 85%"),
        ({"players_per_day": 0}, "players a day is 0"),
        ({"players_per_day": 1e-320}, "never end"),
    ],
)
def test_impossible_requests_are_explained(given, message):
    with pytest.raises(InputError, match=message):
        plan_sample(**{"baseline": 0.5, **given})


def test_more_games_than_can_be_summed_are_refused():
    with pytest.raises(InputError, match="games_a"):
        verdict_chances(baseline=0.5, games_a=10**11)
