"""Playtests and plans of a number, such as revenue."""

import math

import numpy as np
import pytest
from pandas import DataFrame

import ashdeck
from ashdeck.studies.decisions.counts import judge
from ashdeck.studies.decisions.pilot import pilot
from ashdeck.studies.decisions.playtest import playtest_totals
from ashdeck.tables.playtest_roles import PlaytestColumns, Question
from ashdeck.workspace.comparisons import open_totals, totals_text
from tests.studies.decisions.test_compare_measures import GREEDY, SEEDS

RANDOM = np.random.default_rng(5)
OLD, NEW = RANDOM.normal(12, 3, 80), RANDOM.normal(14, 5, 50)


def playtest(more=None, **arms):
    labels = [name for name, values in arms.items() for _ in values]
    return DataFrame({"arm": labels, "minutes": np.concatenate([*arms.values()])} | (more or {}))


def row(frame, **options):
    decision = ashdeck.compare_playtest(frame, metric="minutes", **options)
    return decision.contrast().to_document()


def means(*cells, **options):
    lines = ["arm,revenue", *(f'A,"{cell}"' for cell in cells), "B,1", "B,2"]
    table = ashdeck.read_table("\n".join(lines).encode(), header_row=1, first_row=2)
    return ashdeck.compare_playtest(table, metric="revenue", **options)


@pytest.mark.slow
def test_a_difference_is_welchs_as_statsmodels_has_it():
    from statsmodels.stats.weightstats import CompareMeans

    peer = CompareMeans.from_data(NEW, OLD)
    found, wanted = row(playtest(old=OLD, new=NEW)), peer.tconfint_diff(usevar="unequal")
    assert (found["t_low"], found["t_high"]) == pytest.approx(wanted)
    assert (found["low"], found["high"]) == pytest.approx(wanted, abs=0.2)
    assert found["low"] <= found["t_low"] < found["t_high"] <= found["high"]
    even_old, even_new = (np.concatenate([x, 2 * x.mean() - x]) for x in (OLD, NEW))
    p_value = CompareMeans.from_data(even_new, even_old).ttest_ind(usevar="unequal")[1]
    assert row(playtest(old=even_old, new=even_new))["p_value"] == pytest.approx(p_value)
    third = row(playtest(old=OLD, new=NEW, other=NEW + 1), control="old")
    assert (third["t_low"], third["t_high"]) == pytest.approx(
        peer.tconfint_diff(0.025, usevar="unequal")
    )


@pytest.mark.slow
def test_repeat_players_are_clusters_as_in_statsmodels():
    from statsmodels.regression.linear_model import OLS
    from statsmodels.stats.weightstats import DescrStatsW

    players = np.repeat(np.arange(40), np.arange(40) % 4 + 1)
    minutes = OLD[players] + np.resize(NEW, len(players)) / 5
    table = ashdeck.read_table(playtest({"player": players}, a=minutes).to_csv().encode())
    [arm] = playtest_totals(table, PlaytestColumns(metric="minutes", arm="arm")).arms
    fit = OLS(minutes, np.ones(len(minutes))).fit(cov_type="cluster", cov_kwds={"groups": players})
    assert (arm.counts.players, arm.counts.error) == (40, pytest.approx(fit.bse[0]))
    after = OLD[:50] + NEW / 10
    found = row(playtest({"player": [*range(50)] * 2}, old=OLD[:50], new=after))
    wanted = DescrStatsW(after - OLD[:50]).tconfint_mean()
    assert (found["t_low"], found["t_high"]) == pytest.approx(wanted)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("delta", "power", "confidence", "ratio"),
    [(1, 0.8, 0.95, 1), (-6, 0.9, 0.99, 3), (0.05, 0.5, 0.9, 0.25)],
)
def test_a_plan_is_statsmodels(delta, power, confidence, ratio):
    from statsmodels.stats.power import TTestIndPower, TTestPower

    asked = {"alpha": 1 - confidence, "power": power}
    plan = ashdeck.plan_test(
        None, sd=8, paired_sd=5, delta=delta, power=power, confidence=confidence, ratio=ratio
    )
    apart = TTestIndPower().solve_power(abs(delta) / 8, ratio=ratio, **asked)
    paired = TTestPower().solve_power(abs(delta) / 5, **asked)
    assert (plan.sample.n_a, plan.sample.n_paired) == (math.ceil(apart), math.ceil(paired))
    seen = plan.at(games=200).detectable
    reached = TTestIndPower().power(seen.rise / 8, 200, asked["alpha"], ratio)
    assert reached == pytest.approx(power)
    assert TTestPower().power(seen.paired / 5, 200, asked["alpha"]) == pytest.approx(power)


def test_a_pilot_gives_both_deviations():
    seeds = SEEDS.array()
    sample = ashdeck.plan_test(pilot(GREEDY.with_values(x=3), metric="gold", games=SEEDS)).sample
    assert sample.sd == pytest.approx(np.std(seeds % 5 + seeds % 3, ddof=1))
    assert sample.paired_sd == pytest.approx(np.std(seeds % 3, ddof=1))
    assert sample.sentence.startswith("To detect a rise of 0.65 in mean gold")


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        ({"sd": 0}, "sd is 0"),
        ({"sd": 1, "delta": "5%"}, "not given"),
        ({"sd": 1, "flip_share": 0.2}, "give the paired deviation"),
        ({"paired_sd": 1}, "this plan is of a rate"),
    ],
)
def test_a_bad_plan_is_refused(bad, words):
    with pytest.raises(ashdeck.InputError, match=words):
        ashdeck.plan_test(None, **bad)


def test_each_arm_is_judged_against_a_target():
    arms = playtest(a=OLD, b=NEW + 3, c=OLD - OLD.mean() + 14.2, d=np.zeros(40))
    decision = ashdeck.compare_playtest(arms, metric="minutes", target=14)
    outcomes = [arm.verdict.outcome for arm in decision.arms]
    assert outcomes == ["fail", "pass", "insufficient", "insufficient"]
    assert decision.arms[2].verdict.more_games > 100
    assert "1 is clearly above the target of 14" in str(decision)


def test_rows_can_be_added_up_for_each_player():
    frame = playtest({"user_id": [1, 1, 2, 3, 4, 4]}, old=[1, 2, 5], new=[1, 2, 3])
    assert row(frame)["difference"] == pytest.approx(2 - 8 / 3)
    assert row(frame, per_player=True)["difference"] == 3 - 4


@pytest.mark.parametrize(
    ("cells", "mean", "told"),
    [
        (["$1,200.50", "($0.50)", "$ -", "USD 4"], 301, "'$1,200.50' is read as 1200.5"),
        (["1:00:00", "2:30"], 1875, "is read as 3600 seconds"),
        (["3 min", "5 minutes"], 4, "'3 min' is read as 3"),
        (["0", "", "4"], 2, "1 row with no revenue (row 3): left out"),
        (["1", "#DIV/0!", "3"], 2, "such as '#DIV/0!' (row 3): left out"),
        (["1", "refunded", "4"], 2.5, "such as 'refunded' (row 3): left out"),
    ],
)
def test_what_was_guessed_or_dropped_is_a_warning(cells, mean, told):
    decision = means(*cells)
    assert decision.scores[0].estimate == mean
    assert told in decision.warnings[0]
    assert not [note for note in decision.notes if "is text" in note]


@pytest.mark.parametrize(
    ("cells", "words"), [(["$1", "€2"], "mixes units"), (["x", "900", "1.2k"], r"\(B4\).*'1.2k'")]
)
def test_an_amount_in_doubt_is_refused(cells, words):
    with pytest.raises(ashdeck.InputError, match=words):
        means(*cells)


def test_many_blanks_and_no_zero_raise_a_question():
    with pytest.raises(Question, match="blank='zero'"):
        means("", "", "6")
    assert [means("", "", "6", blank=b).scores[0].estimate for b in ("zero", "skip")] == [2, 6]


def test_a_link_gives_the_same_decision():
    frame = playtest({"player": [*range(80), *range(50)]}, old=OLD, new=NEW)
    table = ashdeck.read_table(frame.to_csv(index=False).encode())
    totals = playtest_totals(table, PlaytestColumns(metric="minutes"))
    assert judge(open_totals(totals_text(totals))) == judge(totals)
    with pytest.raises(ashdeck.InputError, match="mixes rates and numbers"):
        open_totals(totals_text(totals).replace('"column":"minutes"', '"column":""'))
