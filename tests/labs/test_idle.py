import math
import threading
from dataclasses import replace
from fractions import Fraction

import pytest

from ashdeck.charts.plots import plot_chart
from ashdeck.core.errors import Cancelled, InputError
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.genres.presets import builtin
from ashdeck.labs.declaring import Sample
from ashdeck.labs.idle.costs import cost_curves
from ashdeck.labs.idle.motivation import motivation_proxies
from ashdeck.labs.idle.pacing import milestone_pacing
from ashdeck.studies.tuning.simulation import NoGameFinished
from tests.labs.lab_studies import own_studies
from tests.reading import numbers

BASE = builtin("idle")
MARKS = [
    {"name": name, "amount": amount, "zeros": 0, "bonusPermille": 0}
    for name, amount in (("a", 100), ("b", 600), ("c", 700), ("d", 9000))
]
WAITER = (
    BASE.with_spec(replace(BASE.spec, strategy=("wait",)))
    .with_tables({"milestones": MARKS})
    .with_values(bonusChancePermille=0, awayTicks=0, ticks=20)
    .with_bot("script")
)
"""Earns 50 a tick for 20 ticks, and buys nothing."""


def priced(cost, growth):
    return cost_curves.run(
        BASE.with_values({"generators.stall.cost": cost}, costGrowthPermille=growth)
    )


def test_doubling_from_one_reaches_each_power_at_its_exponent():
    found = priced(1, 2000)
    assert (found.chosen.recurrence_53, found.chosen.closed_form_53) == (53, 53)
    assert (found.chosen.recurrence_63, found.chosen.closed_form_63) == (63, 63)
    assert {price.drift for price in found.prices} == {0}


@pytest.mark.parametrize(("cost", "growth"), [(100, 1040), (15, 1150), (10**15, 10_000)])
def test_both_curves_match_unbounded_arithmetic(cost, growth):
    rounded, exact = [cost], [Fraction(cost)]
    while rounded[-1] < 2**63:
        rounded.append(rounded[-1] * growth // 1000)
        exact.append(exact[-1] * Fraction(growth, 1000))
    found = priced(cost, growth)
    for price in found.prices:
        assert price.recurrence == rounded[price.level]
        assert price.closed_form == math.floor(exact[price.level])
    for power in 53, 63:
        for form, curve in ("recurrence", rounded), ("closed_form", exact):
            assert getattr(found.chosen, f"{form}_{power}") == sum(p < 2**power for p in curve)


def test_prices_that_never_rise_are_explained():
    assert "stuck at 10" in priced(10, 1040).findings().sentence
    assert "costs do not grow" in priced(10, 1000).findings().sentence


def test_an_unknown_generator_suggests_the_nearest():
    with pytest.raises(InputError, match="Did you mean mill"):
        cost_curves.run(BASE, generator="mil")


def test_milestones_of_a_steady_income_arrive_on_time():
    found = milestone_pacing.run(WAITER, games=5)
    times = [(row.reached, row.median, row.wait) for row in found.arrivals]
    assert times == [(5, 2, 2), (5, 12, 10), (5, 14, 2), (0, None, None)]
    assert (found.longest.milestone, found.upgrade_wait) == ("b", 20)


def test_proxies_of_a_steady_income():
    # The first stall is affordable from the third tick on, and nothing else ever is.
    found = motivation_proxies.run(WAITER, games=3).now
    assert (found.autonomy, found.competence, found.relatedness) == (18 / 20, None, 20 / 3)


def test_proxies_match_a_game_stepped_by_hand():
    match, choices = BASE.with_values(costGrowthPermille=1080).start(301), []
    while not match.result:
        if match.state()["buysLeft"] == 10:
            choices.append(sum(action.startswith("buy") for action in match.legal_actions()))
        match.step(match.bot_action())
    end, curve = match.state(), motivation_proxies.run(BASE, games=Seeds.between(301, 301)).curve
    [found] = [row for row in curve if row.growth_permille == 1080]
    assert found.autonomy == sum(choices) / len(choices)
    assert found.competence == len(choices) / end["upgrades"]
    assert found.relatedness == end["tick"] / end["milestones"]


@pytest.mark.parametrize("study", [milestone_pacing, motivation_proxies])
def test_overflow_progress_and_cancelling_reach_the_caller(study):
    huge = {"milestones.d.zeros": 15, "baseIncome": 10**15, "offlinePermille": 10_000}
    with pytest.raises(NoGameFinished, match="Income overflowed"):
        study.run(WAITER.with_values(huge, ticks=2000, awayTicks=1000, offlineCap=1000), games=2)
    reports, stop = [], threading.Event()
    study.run(BASE, games=4, runner=Runner(progress=lambda *report: reports.append(report)))
    assert reports[-1][0] == reports[-1][1] > 0
    stop.set()
    with pytest.raises(Cancelled):
        study.run(BASE, runner=Runner(cancel=stop))


def test_a_sample_over_budget_is_cut_and_says_so():
    sample = Sample(Seeds.sample(5000), Runner()).at_most(100)
    [note] = sample.notes
    assert sample.seeds.count == 100
    assert numbers(note)[:2] == [100, 5000]


@pytest.mark.parametrize("study", own_studies("idle"), ids=lambda study: study.name)
def test_every_study_draws_even_when_nothing_happens_and_refuses_another_genre(study):
    for game in BASE, WAITER.with_values(ticks=1):
        defaults = {option.name: option.default for option in study.options(game)}
        result = study.run(game, games=20, **defaults)
        assert result == study.run(game, games=20)
        assert len(result.to_frame())
        assert len(plot_chart(result.findings().plots[0]).data)
    with pytest.raises(InputError, match="belongs to the game idle"):
        study.run(builtin("autobattler"))
