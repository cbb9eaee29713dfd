import numpy as np
import pytest

from ashdeck.stats.comparison import compare
from ashdeck.stats.evidence import Independent, Paired, Wins
from ashdeck.stats.hypothesis import Hypothesis
from ashdeck.stats.ladder import plan_rungs, projected_ladder, run_until_decided
from tests.reading import numbers


def test_the_projected_ladder_narrows_until_both_rules_decide():
    frame = projected_ladder(compare(Independent(Wins(3, 8), Wins(6, 8)))).to_frame()
    assert list(frame.games_a) == [8, 16, 32, 64, 128, 256]
    assert list(frame.width) == [0.545, 0.417, 0.307, 0.223, 0.159, 0.113]
    assert list(frame.width_rule) == ["insufficient"] * 5 + ["pass"]
    assert list(frame.interval_rule) == ["insufficient"] + ["pass"] * 5
    assert (frame.high - frame.low).is_monotonic_decreasing


def test_the_ladder_reaches_past_the_actual_sample_and_keeps_its_confidence():
    found = compare(Paired(both=400, a_only=50, b_only=150, neither=400), comparisons=5)
    last = projected_ladder(found).last
    assert last.a.games == 1024
    assert (last.a.confidence, last.difference.confidence) == (0.95, found.difference.confidence)


def test_rungs_double_up_to_the_cap_and_the_early_ones_share_a_tenth_of_alpha():
    plan = plan_rungs(first=8, cap=100)
    assert plan.games == (8, 16, 32, 64, 100)
    assert plan.early_confidence == pytest.approx(1 - 0.005 / 4)
    assert plan_rungs(cap=5).games == (5,)


def test_a_run_stops_at_the_first_lasting_verdict_or_at_the_cap():
    asked = []

    def measure(games):
        asked.append(games)
        return Independent(Wins(3 * games // 8, games), Wins(6 * games // 8, games))

    run = run_until_decided(measure, plan=plan_rungs(first=8, cap=256))
    assert asked == [8, 16, 32, 64, 128]  # a fixed-n interval would have passed at 16
    assert run.last.difference.low >= 0.15
    assert run.last.interval_rule.outcome == "pass"
    capped = run_until_decided(measure, plan=plan_rungs(first=8, cap=8))
    assert capped.last.interval_rule.outcome == "insufficient"
    assert ("cap" in capped.sentence, numbers(capped.sentence)[0]) == (True, 8)


def shared_seeds(rng, gained, lost, cap):
    """A `measure` of seeds of which B alone wins the share `gained`, and A alone `lost`."""
    luck = rng.random(cap)

    def measure(games):
        b_only, a_only = (luck[:games] < gained).sum(), (luck[:games] > 1 - lost).sum()
        return Paired(both=games - a_only - b_only, a_only=a_only, b_only=b_only, neither=0)

    return measure


@pytest.mark.parametrize("direction", ["up", "either"])
@pytest.mark.parametrize(("gap", "hasty"), [(0.1, 20), (0.14, 5), (0.2, 0)])
def test_stopping_early_gives_the_whole_samples_verdict(direction, gap, hasty):
    rng, claim = np.random.default_rng(1), Hypothesis(direction=direction)
    plan, reversed_runs, hasty_runs = plan_rungs(cap=4096), 0, 0
    for _ in range(40):
        measure = shared_seeds(rng, gap + 0.02, 0.02, 4096)
        whole = compare(measure(4096), hypothesis=claim, advise=False).interval_rule.outcome
        run = run_until_decided(measure, plan=plan, hypothesis=claim)
        reversed_runs += run.last.interval_rule.outcome != whole
        hasty_runs += whole == "fail" and any(look.difference.low > 0 for look in run.rungs[:-1])
    assert reversed_runs == 0
    assert hasty_runs >= hasty  # these would have stopped at a real change


def test_the_last_look_is_the_ordinary_test():
    measure = shared_seeds(np.random.default_rng(2), 0.15, 0, 1000)
    assert run_until_decided(measure, plan=plan_rungs(cap=1000)).last == compare(measure(1000))
