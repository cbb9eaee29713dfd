"""A game that is neither won nor lost leads with its score."""

import json

import numpy as np
import pytest
from scipy import stats

import ashdeck
from ashdeck.charts.curves import curve_chart
from ashdeck.cli.layouts import print_answer
from ashdeck.core.info import Metric
from ashdeck.core.outcomes import Result
from ashdeck.replays.picks import pick_games
from ashdeck.stats.means import Mean
from ashdeck.studies.decisions.compare import COMPARE
from ashdeck.studies.mean_scores import mean_text, range_text
from ashdeck.studies.measure_names import mean_name
from ashdeck.studies.tuning import headlines
from ashdeck.studies.tuning.curves import curves
from ashdeck.studies.tuning.sweep_study import SWEEP
from tests.fakes import curve_game, formula_game

SEEDS = ashdeck.Seeds.between(1, 100)


def scored(gold, **declared):
    def rows(seeds, x, bot):
        metrics = {"turns": seeds % 3, "gold": gold(seeds, x) - (bot == "bad")}
        return {"results": np.full(len(seeds), Result.DRAW, np.int8), "metrics": metrics}

    metrics = Metric("turns", "Turns"), Metric("gold", "Gold")
    declared = {"score": "gold", "length": "turns", "metrics": metrics} | declared
    return formula_game(rows, has_only_score=True, **declared)


def gold(seeds, x):
    """Its mean is 4.5 x + 24.5."""
    return seeds % 10 * x + seeds % 50


GAME = scored(gold)


def test_a_simulation_leads_with_the_mean_and_its_t_interval():
    result = ashdeck.simulate(GAME, games=SEEDS)
    wanted = stats.ttest_1samp(gold(SEEDS.array(), 2), 0).confidence_interval()
    assert (result.score.low, result.score.high) == pytest.approx(tuple(wanted))
    assert str(result) == (
        "The good bot has a mean gold of 33.5 over 100 games (95% interval 30.2 to 36.8)."
    )
    assert (result.figure.label, result.figure.value) == ("Mean gold", "33.5")
    assert [ending.label for ending in result.endings] == ["Ended"]
    assert result.telling_metrics == ["gold", "turns"]
    assert "rate" not in result.to_document()


def test_a_sweep_is_the_curve_of_the_mean():
    curve = ashdeck.sweep(GAME, "x", games=SEEDS)
    means = [4.5 * x + 24.5 for x in range(11)]
    assert curve.to_frame()["mean"].tolist() == means
    assert str(curve) == (
        "Mean gold is 33.5 at your x 2. It is lowest at 0 (24.5) and highest at 10 (69.5)."
    )
    assert [figure.value for figure in curve.findings().figures] == ["24.5", "69.5"]
    chart = curve_chart(curve)
    drawn = dict(list(chart.data.groupby("kind")))
    assert (chart.title, drawn["curve"]["rate"].tolist()) == ("Mean gold along X · x", means)
    assert drawn["here"]["rate"].item() == 33.5
    assert "threshold" not in drawn


@pytest.mark.parametrize(
    ("axis", "sentence"),
    [
        ("y", "Mean gold is 33.5 at every value played, from y 0 to 10."),
        ("x=4:4", "Mean gold is 42.5 at x 4."),
        ("x=4:5", "lowest at x 4 (42.5) and highest at 5 (47.0). That gap may be chance"),
    ],
)
def test_a_sweep_claims_no_more_than_it_saw(axis, sentence):
    assert sentence in str(ashdeck.sweep(GAME, axis, games=SEEDS))


def test_skill_levels_and_the_preset_have_curves_of_their_own():
    found = curves(GAME.with_values(x=4), "y=0:1", games=SEEDS, all_bots=True)
    means = found.to_frame().groupby("curve")["mean"].first().to_dict()
    assert means == {"good bot": 42.5, "bad bot": 41.5, "Preset": 33.5}


def test_a_baseline_that_is_won_or_lost_is_not_drawn_beside_a_score():
    other = curve_game([10] * 11)
    found = curves(GAME, "x=0:1", games=SEEDS, baseline=other)
    assert found.preset is None
    assert "not told by the same number" in found.notes[0]
    assert headlines.played_change(GAME, other, games=100)[0].value == "Unknown"
    with pytest.raises(ashdeck.InputError, match="which A does not report"):
        ashdeck.compare(other, GAME, games=SEEDS)


def test_huge_means_are_drawn_on_a_log_scale():
    game = scored(lambda seeds, x: (2 + seeds % 2) * 10.0 ** (29 * x))
    curve = ashdeck.sweep(game, "x", games=SEEDS)
    assert str(curve).endswith("lowest at 0 (2.500) and highest at 10 (2.5e290).")
    assert "(log scale)" in json.dumps(curve_chart(curve).spec)
    assert ashdeck.compare(game, game.with_values(x=10), games=SEEDS).verdict == "pass"


def test_two_variants_are_compared_by_the_paired_difference():
    richer = GAME.with_values(x=3)
    decision = ashdeck.compare(GAME, richer, games=SEEDS)
    wanted = stats.ttest_rel(*(gold(SEEDS.array(), x) for x in (3, 2))).confidence_interval()
    assert (decision.difference.low, decision.difference.high) == pytest.approx(tuple(wanted))
    assert str(decision) == "The change is real: mean gold is 4.50 higher in B than in A."
    findings = decision.findings()
    assert [figure.value for figure in findings.figures] == ["33.5", "38.0", "+4.50"]
    assert findings.plots[1].data["x"].item() == 4.5
    assert [metric.name for metric in decision.metrics] == ["turns"]
    moved = headlines.measured_change(richer, None, games=SEEDS, runner=None)
    assert (moved.value, moved.detail) == ("+4.50", "+3.93 to +5.07")


@pytest.mark.parametrize(
    ("game", "values", "options", "verdict", "words"),
    [
        (GAME, {"x": 1}, {"direction": "down"}, "pass", "4.50 lower"),
        (GAME, {"x": 1}, {"direction": "up"}, "fail", "but it is no rise"),
        (GAME, {"y": 1}, {}, "fail", "the same on each of 100 seeds"),
        (GAME, {"x": 3}, {"games": 1}, "insufficient", "one game shows no spread"),
        (scored(lambda s, x: (s + x) % 2), {"x": 3}, {}, "insufficient", "No clear change"),
    ],
)
def test_each_verdict(game, values, options, verdict, words):
    decision = ashdeck.compare(game, game.with_values(values), **{"games": SEEDS} | options)
    assert decision.verdict == verdict
    assert words in decision.findings().sentence


def test_the_commands_print_means_and_no_win_rate(capsys):
    swept = SWEEP.ask(GAME, axis=["x=1:2"], games=SEEDS)
    compared = COMPARE.ask(GAME, GAME.with_values(x=3), games=SEEDS, delta=0.01)
    for answer in swept, compared:
        print_answer(answer, as_json=False)
    text = " ".join(capsys.readouterr().out.split())
    assert "2 100 33.5 30.2 to 36.8" in text
    assert "+4.50 (+3.93 to +5.07) pass" in text
    assert "higher than A's by at least 0.01" in text
    assert "Win" not in text
    for answer in swept, compared:
        print_answer(answer, as_json=True)
    curve, decision = map(json.loads, capsys.readouterr().out.splitlines())
    assert [point["mean"] for point in curve["points"]] == [29, 33.5]
    assert (decision["metric"], decision["comparisons"][0]["difference"]) == ("gold", 4.5)


def test_bots_are_ranked_by_the_score_alone():
    findings = ashdeck.lab(GAME, "strategies", games=SEEDS).findings()
    assert findings.sentence.startswith("The good bot scores most on average, 33.50 against 32.50")
    assert "Win rate" not in findings.table


def test_a_target_must_name_its_metric():
    with pytest.raises(ashdeck.InputError, match=r"Target 1: .*has no win rate\. Measure one of"):
        ashdeck.judge_targets(GAME, ashdeck.Targets((ashdeck.Target(0.4, 0.6),)))


def test_the_games_to_watch_are_picked_by_score():
    game = scored(lambda seeds, x: seeds * 3 % 7)
    picks = pick_games(game, games=ashdeck.Seeds.between(1, 7))
    assert picks.seeds == {"typical": 1, "highest": 2, "lowest": 7}


def test_without_a_score_the_length_stands_in_but_ranks_no_bot():
    game = scored(gold, score=None)
    findings = ashdeck.simulate(game, games=SEEDS).findings()
    assert findings.figures[0].label == "Mean turns"
    assert "names no score" in findings.notes[0]
    with pytest.raises(ashdeck.InputError, match="set score"):
        ashdeck.score_matrix(game)


@pytest.mark.parametrize(
    ("estimate", "margin", "text", "ends"),
    [
        (-0.0567463, 0.0019, "−0.0567", "−0.0586 to −0.0548"),
        (5.8711, 0.0097, "5.871", "5.861 to 5.881"),
        (104.5, 0.57, "104.50", "103.93 to 105.07"),
        (-0.00001, 0.5, "0.00", "−0.50 to 0.50"),
        (17614702.4, 3000, "17,614,702", "17,611,702 to 17,617,702"),
        (5.4321e26, 2e24, "5.432e26", "5.412e26 to 5.452e26"),
        (7, 0, "7", "no spread"),
        (123456789012, 0, "123,456,789,012", "no spread"),
    ],
)
def test_a_mean_has_the_digits_that_its_interval_bears(estimate, margin, text, ends):
    mean = Mean(100, estimate, estimate - margin, estimate + margin, 0.95, None)
    assert (mean_text(mean), range_text(mean)) == (text, ends)


def test_a_label_that_says_whose_it_is_still_reads_as_a_mean():
    assert mean_name(ashdeck.load("pig").info, "you") == "mean of your points"
