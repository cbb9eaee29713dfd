import pytest

from ashdeck.core.errors import InputError
from ashdeck.stats.evidence import Paired
from ashdeck.stats.rates import wilson
from ashdeck.studies.decisions.pilot import Pilot
from ashdeck.studies.decisions.plan import plan_test, ratio_of_split


def test_each_design_has_its_size_and_days():
    frame = plan_test(0.5, flip_share=0.25, players_per_day=50).to_frame()
    assert frame.values.tolist() == [
        ["independent", 170, 170, 7],
        ["paired", 85, 85, 2],
        ["width rule", 256, 256, 11],
    ]


def test_the_plots_hold_the_exact_chances_at_the_size_asked_for():
    _, interval, width = plan_test(0.5).at(games=256).findings().plots
    for plot, chance in (interval, 0.933), (width, 0.497):
        [found] = plot.data.query("series == 'Pass' and x == 0.15")["y"]
        assert found == pytest.approx(chance, abs=0.0005)


def test_a_fall_is_judged_downwards_unless_either_way_is_asked_for():
    plan = plan_test(0.95, delta=-0.15)
    assert plan.hypothesis.direction == "down"
    assert plan.at(games=10, either_way=True).hypothesis.direction == "either"


def test_a_huge_sample_skips_the_chances_and_says_so():
    findings = plan_test(0.5).at(games=10**12).findings()
    assert len(findings.plots) == 1
    assert "not worked out beyond" in findings.notes[-1]


@pytest.mark.parametrize(
    ("a_only", "b_only", "expected"), [(2, 4, 0.19), (0, 30, 0.30), (45, 45, 0.85)]
)
def test_a_pilots_flips_are_adjusted_to_the_planned_change(a_only, b_only, expected):
    pairs = Paired(both=0, a_only=a_only, b_only=b_only, neither=100 - a_only - b_only)
    plan = plan_test(Pilot(wilson(50, 100), pairs, ()))
    assert plan.sample.flip_share == pytest.approx(expected)


@pytest.mark.parametrize("share_of_b", [0.01, 0.1, 0.99])
def test_any_split_on_offer_can_be_planned(share_of_b):
    sample = plan_test(0.5, ratio=ratio_of_split(share_of_b)).sample
    assert sample.n_b / sample.n_total == pytest.approx(share_of_b, abs=0.001)


def test_a_power_that_luck_gives_is_refused():
    with pytest.raises(InputError, match="luck alone"):
        plan_test(0.5, power=0.01)
