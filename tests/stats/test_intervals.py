import itertools
import math
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom, multinomial
from statsmodels.stats import proportion

from ashdeck.core.errors import InputError
from ashdeck.stats.differences import (
    independent_difference,
    independent_variance,
    independent_variances,
    paired_difference,
)
from ashdeck.stats.margins import rate_margins
from ashdeck.stats.rates import wilson, z_value

BILLION = 10**9
EDGES = [(0, 1), (1, 1), (0, 16), (16, 16), (5, 16)] + [
    (k, BILLION) for k in (0, 1, BILLION // 2, BILLION - 1, BILLION)
]
Z = z_value(0.95)
arms = st.integers(1, 5000).flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n)))


def independent(a, b, confidence=0.95):
    return independent_difference(
        wins_a=a[0], games_a=a[1], wins_b=b[0], games_b=b[1], confidence=confidence
    )


@given(arms | st.sampled_from(EDGES), st.sampled_from([0.5, 0.95, 0.999]))
def test_wilson_agrees_with_statsmodels(arm, confidence):
    expected = proportion.proportion_confint(*arm, 1 - confidence, "wilson")
    rate = wilson(*arm, confidence=confidence)
    assert (rate.low, rate.high) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("games", [1, 7, 1000, BILLION])
def test_wilson_is_exactly_0_and_1_at_the_ends(games):
    assert (wilson(0, games).low, wilson(games, games).high) == (0, 1)


@pytest.mark.slow
def test_independent_edges_stay_in_range_and_mirror_each_other():
    for a, b in itertools.combinations_with_replacement(EDGES, 2):
        found, swapped = independent(a, b), independent(b, a)
        assert -1 <= found.low <= found.estimate <= found.high <= 1
        assert found.low < found.high
        assert (found.low, found.high) == pytest.approx((-swapped.high, -swapped.low), abs=1e-10)
        assert 0 <= found.p_value <= 1
        assert found.p_value == 1 or a != b


@pytest.mark.parametrize(
    ("games_a", "games_b"), [(1, 1), (16, 16), (1, BILLION), (BILLION, BILLION)]
)
def test_arms_that_never_or_always_win_have_a_closed_form(games_a, games_b):
    z2 = Z**2 * (games_a + games_b) / (games_a + games_b - 1)
    low, high = -z2 / (games_a + z2), z2 / (games_b + z2)
    never = independent((0, games_a), (0, games_b))
    always = independent((games_a, games_a), (games_b, games_b))
    assert (never.low, never.high) == pytest.approx((low, high), rel=1e-6)
    assert (always.low, always.high) == pytest.approx((-high, -low), rel=1e-6)


@given(arms, arms, st.floats(-0.99, 0.99))
def test_the_cubic_agrees_with_bisection(a, b, d):
    assert independent_variances(*a, *b, d) == pytest.approx(
        independent_variance(*a, *b, d), abs=1e-7
    )


def test_the_score_test_agrees_with_statsmodels():
    expected = proportion.test_proportions_2indep(56, 70, 48, 80, method="score").pvalue
    assert independent((48, 80), (56, 70)).p_value == pytest.approx(expected)


@pytest.mark.parametrize("games", [1, 16, BILLION])
def test_paired_edges_have_a_closed_form(games):
    reach = Z**2 / (games + Z**2)
    same = paired_difference(both=games, a_only=0, b_only=0, neither=0)
    assert (same.low, same.high, same.p_value) == pytest.approx((-reach, reach, 1), rel=1e-6)
    gained = paired_difference(both=0, a_only=0, b_only=games, neither=0)
    lost = paired_difference(both=0, a_only=games, b_only=0, neither=0)
    assert (gained.high, lost.low) == (1, -1)
    assert (gained.low, -lost.high) == pytest.approx([1 - 2 * reach] * 2, abs=1e-12)


def test_wilson_coverage_by_enumeration():
    truths = np.linspace(0.01, 0.99, 99)[:, None]
    for games in (16, 64, 256):
        wins = np.arange(games + 1)
        low, high = np.array([(r.low, r.high) for r in (wilson(k, games) for k in wins)]).T
        coverage = (binom.pmf(wins, games, truths) * ((low <= truths) & (truths <= high))).sum(1)
        assert coverage.mean() == pytest.approx(0.95, abs=0.005)
        assert coverage[9:-9].min() > 0.92


@pytest.mark.slow
def test_independent_coverage_by_enumeration():
    wins = np.arange(17)
    bounds = np.array(
        [[(d.low, d.high) for d in (independent((a, 16), (b, 16)) for b in wins)] for a in wins]
    )
    coverage = [
        binom.pmf(wins, 16, a)
        @ ((bounds[..., 0] <= b - a) & (b - a <= bounds[..., 1]))
        @ binom.pmf(wins, 16, b)
        for a, b in itertools.product(np.linspace(0.05, 0.95, 13), repeat=2)
    ]
    assert np.mean(coverage) == pytest.approx(0.95, abs=0.01)
    assert min(coverage) > 0.92


def test_paired_coverage_by_enumeration():
    tables = [(a, b, 30 - a - b) for a in range(31) for b in range(31 - a)]
    found = [paired_difference(both=same, a_only=a, b_only=b, neither=0) for a, b, same in tables]
    coverage = [
        multinomial.pmf(tables, 30, [a, b, 1 - a - b]) @ [d.low <= b - a <= d.high for d in found]
        for a, b in itertools.product([0.02, 0.1, 0.2, 0.3, 0.45], repeat=2)
    ]
    assert np.mean(coverage) == pytest.approx(0.955, abs=0.01)
    assert min(coverage) > 0.93


def test_integer_wilson_sums_as_the_sample_doubles():
    sums = [rate_margins(3 * k, 8 * k, 6 * k, 8 * k).width for k in (1, 2, 4, 8, 16, 32)]
    assert sums == [545, 417, 307, 223, 159, 113]


@given(arms | st.sampled_from(EDGES))
def test_integer_wilson_is_wilson_at_z_2_floored(arm):
    found = rate_margins(*map(np.int64, arm * 2))
    real = wilson(*arm, confidence=math.erf(math.sqrt(2)))
    assert -1e-6 <= 500 * (real.high - real.low) - found.width / 2 < 1 + 1e-6
    assert found.gap == 0


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: wilson(9, 8), "more than the 8 games"),
        (lambda: wilson(0, 0), "games is 0"),
        (lambda: wilson(-1, 8), "wins is -1"),
        (lambda: wilson(1.5, 8), "whole number"),
        (lambda: wilson(1, 10**5000), "a huge number"),
        (lambda: wilson(1, 8, confidence=95), "confidence is 95"),
        (lambda: wilson(1, 8, confidence=math.nan), "finite"),
        (lambda: independent((1, 2), (3, 2)), "wins of B"),
        (lambda: paired_difference(both=0, a_only=0, b_only=0, neither=0), "at least one game"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(InputError, match=message):
        call()


@pytest.mark.slow
def test_comparing_counts_imports_neither_scipy_nor_pandas():
    script = (
        "import sys; from ashdeck.stats import comparison, evidence, planning, targets;"
        "comparison.compare(evidence.Paired(both=1, a_only=2, b_only=3, neither=4));"
        "sys.exit('scipy' in sys.modules or 'pandas' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
