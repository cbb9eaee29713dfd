import contextlib
import json
from concurrent.futures import Future
from dataclasses import replace
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ashdeck
from ashdeck import InputError, Seeds
from ashdeck.engine.runner import Runner
from ashdeck.studies.balance.audit import audit
from ashdeck.studies.balance.sensitivity import sensitivity
from ashdeck.studies.balance.solve import solve
from ashdeck.studies.balance.target_report import judge_targets
from ashdeck.studies.balance.targets import (
    Target,
    Targets,
    read_targets,
    targets_from,
)
from ashdeck.studies.measures.measure import Measure
from ashdeck.workspace.loading import from_document
from tests.fakes import curve_game
from tests.reading import about, numbers
from tests.workspace.test_loading import JSON_VALUES

EXACT = Seeds.between(1, 1000)


def boss():
    return ashdeck.load("deckbuilder", preset="boss")


def sheet_game(sheet):
    document = {"spec_version": 1, "game": "rules", "id": "test", "turnLimit": 1, **sheet}
    return from_document(document, source="test")


def test_solve_finds_the_value_and_confirms_it_on_other_seeds():
    game = curve_game(range(100, -1, -5))
    found = solve(game, "x", target=0.6)
    assert (found.value, found.fits, found.solved.value("x")) == (8, True, 8)
    fresh = ashdeck.simulate(found.solved, games=Seeds.sample(10_000, stream=2)).win_rate
    assert (found.nearest.estimate, found.nearest.low) == (fresh.rate, fresh.low)
    assert fresh != ashdeck.simulate(found.solved).win_rate


def test_a_jump_over_the_target_is_no_fit_and_names_both_sides():
    found = solve(curve_game([100, 100, 0, 0]), "x", target=0.6)
    assert (found.value, found.fits) == (1, False)
    assert "jumps" in str(found)
    assert numbers(str(found).partition("jumps")[2])[:4] == [100, 1, 0, 2]


def test_a_jump_between_the_steps_of_an_axis_does_not_rule_out_the_values_between():
    found = solve(curve_game([100, 60, 0]), "x=0:2:2", target=0.6)
    assert str(found).startswith("No value on these steps fits")


def test_a_miss_that_luck_could_explain_is_not_called_a_jump():
    found = solve(curve_game([0, 50, 100]), "x", target=0.505, tolerance=0, games=100)
    assert (found.value, found.fits) == (1, False)
    assert "x 1 may" in str(found)
    assert found.findings().figures[2].value == "? Not sure"


def test_a_solution_is_told_in_numbers_that_can_be_compared():
    game = curve_game([50] * 1801).with_values(x=1800)
    found = solve(game, "x=1799:1800", target=0.5, tolerance=0.2, games=200)
    assert str(found).startswith("Keep x 1,800: win rate is ")
    assert found.findings().figures[0].detail == "now 1,800"
    small = replace(found.nearest, estimate=0.0321)
    left = Measure("mean", "left", "mean left", "left")
    found = replace(found, measure=left, target=0.03, tolerance=20_000, nearest=small)
    assert "is 0.0321, against a target of 0.03 ± 20,000" in str(found)


def test_the_searchs_progress_allows_for_the_confirmation():
    seen = []
    runner = Runner(cache=False, progress=lambda *progress: seen.append(progress))
    solve(curve_game([0, 50, 100]), "x", target=0.5, games=100, runner=runner)
    assert (seen[0][1], seen[-1]) == (600, (300, 300))


def test_a_target_out_of_reach_gives_the_nearest():
    found = solve(curve_game([10, 20, 30]), "x", target=0.9)
    assert (found.value, found.fits) == (2, False)
    assert str(found).startswith("No value in this range fits 90%")


def test_a_long_axis_is_searched_without_playing_all_of_it():
    found = solve(curve_game([0] * 3001 + [55] + [100] * 2000), "x=0:5001", target=0.55, games=4000)
    assert (found.value, found.fits) == (3001, True)
    assert len(found.searched) < 160


@pytest.mark.parametrize("target", [0.1, 0.3, 0.5, 0.7, 0.9])
def test_a_fine_axis_is_solved_on_the_whole_sample_and_between_the_sliders_steps(target):
    sheet = {
        "params": {"k": 0},
        "ranges": {"k": [0, 5000]},
        "rules": [{"trigger": "turn", "condition": "chance(k, 5000)", "effect": "win"}],
    }
    found = solve(sheet_game(sheet), "k", target=target)
    assert found.fits
    assert found.value / 5000 == pytest.approx(target, abs=found.tolerance)


def test_a_nudge_that_breaks_a_rule_is_left_out_with_its_reason():
    sheet = {
        "params": {"armor": 1},
        "ranges": {"armor": [0, 5]},
        "rules": [{"trigger": "turn", "condition": "roll(6) / armor > 3", "effect": "win"}],
    }
    found = sensitivity(sheet_game(sheet), games=100)
    assert [nudge.after for nudge in found.nudges if nudge.path == "armor"] == [2]
    assert numbers(about("armor", found.left_out))[:2] == [1, 0]


@pytest.mark.parametrize(
    ("target", "percent", "fits"),
    [(0.038, 5, False), (0.038, 4, True), (0.962, 95, False), (0.488, 50, True), (0, 0, True)],
)
def test_the_default_tolerance_shrinks_near_0_and_100_percent(target, percent, fits):
    game = curve_game([percent])
    assert solve(game, "x", target=target).fits == fits
    assert solve(game, "x", target=target, tolerance=0.02).fits


def test_solve_aims_a_metric():
    found = solve(ashdeck.load("deckbuilder"), "rewardGold", metric="gold", target=37, games=200)
    assert (found.value, found.fits) == (37, True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"target": 60}, "target is 60"),
        ({"target": 0.5, "tolerance": -1}, "tolerance is -1"),
        ({"target": 5, "metric": "turn"}, "Did you mean turns"),
    ],
)
def test_a_bad_request_is_explained(options, message):
    with pytest.raises(InputError, match=message):
        solve(boss(), games=10, **options)


def test_sensitivity_measures_each_nudge_exactly_and_ranks_them():
    found = sensitivity(curve_game([20, 50, 60]).with_values(x=1), games=EXACT)
    changes = [(n.path, n.after, round(n.change, 9)) for n in found.nudges]
    assert changes == [("x", 0, -0.3), ("x", 2, 0.1), ("y", -1, -0.01), ("y", 1, 0.01)]
    assert all(n.low < n.change < n.high for n in found.nudges)
    assert (str(found).split()[0], numbers(found)) == ("x", [1, 0, -30])


@pytest.mark.slow
def test_raised_keeps_its_colour_when_the_top_row_cannot_be_lowered():
    found = sensitivity(curve_game([20, 50, 60]).with_values(x=0), games=EXACT)
    assert '"domain": ["Lowered", "Raised"]' in json.dumps(ashdeck.chart(found).to_dict())


@pytest.mark.slow
def test_sensitivity_covers_every_cell_and_clears_what_cannot_matter():
    found = sensitivity(boss(), games=500)
    assert {nudge.path for nudge in found.nudges} == set(boss().paths())
    matters = {nudge.path for nudge in found.nudges if nudge.beyond_chance}
    assert {"energyMax", "cards.heavy.damage"} <= matters
    assert not {"rewardGold", "cards.junk.damage"} & matters


@pytest.mark.slow
def test_an_audit_equals_separate_simulations_with_wider_intervals():
    found = audit(boss(), games=2000)
    by_name = {removal.name: removal for removal in found.ranking}
    without = boss().with_values({"cards.guard.count": 0})
    plain = ashdeck.simulate(without, games=2000).win_rate.rate - found.win_rate.rate
    assert by_name["guard"].change == pytest.approx(plain)
    assert (found.ranking[0].conclusion, by_name["junk"].conclusion) == ("helps", "no clear effect")
    assert by_name["junk"].high > 1.5 * ashdeck.wilson(0, 2000).high


def test_a_costly_set_up_does_not_make_an_audit_play_one_seed_at_a_time():
    units = []

    def submit(play, *arguments):
        units.append(Future())
        set_ups = sum(len(piece.task.games) for piece in arguments[-1])
        units[-1].set_result((play(*arguments)[0], 0.004 * set_ups))
        return units[-1]

    runner = Runner(workers=1, cache=False, executor=SimpleNamespace(submit=submit))
    audit(boss(), games=300, all_bots=False, runner=runner)
    assert len(units) < 20


@pytest.mark.slow
def test_an_audit_warns_when_the_bots_disagree():
    # Junk hurts a bot that plays whatever it holds; one that always wins anyway cannot tell.
    game = ashdeck.load("deckbuilder", bot="casual", values={"cards.junk.count": 8})
    found = audit(game, games=2000)
    junk = {r.bot: r.conclusion for r in (*found.ranking, *found.other_bots) if r.name == "junk"}
    assert (junk["casual"], junk["skilled"]) == ("hurts", "no clear effect")
    assert all(word in found.warning for word in ("junk", "casual", "skilled"))
    assert audit(game, games=2000, all_bots=False).warning is None


def test_an_audit_keeps_the_rows_that_formulas_index():
    rows = [{"name": "weak", "hit": 1}, {"name": "strong", "hit": 5}]
    rule = {"trigger": "turn", "condition": "roll(6) <= heroes.hit[0]", "effect": "win"}
    game = sheet_game({"tables": {"heroes": rows, "unused": rows}, "rules": [rule]})
    for table in "heroes", None:
        with pytest.raises(InputError, match="rows of heroes are not removed: formulas look"):
            audit(game, table)
    assert [removal.change for removal in audit(game, "unused", games=50).ranking] == [0, 0]


def test_an_audit_of_a_script_warns_that_its_actions_may_shift():
    game = ashdeck.load("deckbuilder", bot="script")
    assert "script" in audit(game, games=10, all_bots=False).findings().warnings[0]


def test_a_game_without_options_cannot_be_audited():
    with pytest.raises(InputError, match="sensitivity"):
        audit(curve_game([50]))


def test_targets_pass_fail_or_need_more_games(tmp_path):
    bands = Target(0.4, 0.6), Target(0.4, 0.6, values={"x": 1}), Target(0.5, 0.7, name="edge")
    (tmp_path / "t.json").write_text(Targets(bands, games=2000).to_json())
    report = judge_targets(curve_game([50, 90]), read_targets(tmp_path / "t.json"))
    assert (report.outcomes, report.passed) == (["pass", "fail", "insufficient"], False)
    assert ("Fail" in str(report), "x 1" in str(report)) == (True, True)
    assert judge_targets(curve_game([50]), Targets(bands[:1])).passed


def test_failed_games_are_a_warning_and_not_a_footnote():
    game = curve_game([40, 60], failing=Seeds.sample(1).array().tolist())
    for found in solve(game, "x", target=0.6, games=50), sensitivity(game, games=50):
        assert "failed to run" in found.findings().warnings[0]


def test_failed_games_keep_targets_from_passing():
    game = curve_game([50], failing=Seeds.sample(1).array().tolist())
    assert not judge_targets(game, Targets((Target(0.4, 0.6),))).passed


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ({"low": 40, "high": 60}, "low of target 1 is 40"),
        ({"low": "60%", "high": "40%"}, "low end first"),
        ({}, "Give a band"),
        ({"low": 0.4, "bot": "casul"}, "Target 1: .*Did you mean casual"),
    ],
)
def test_a_bad_target_is_named(target, message):
    with pytest.raises(InputError, match=message):
        judge_targets(boss(), targets_from({"targets_version": 1, "targets": [target]}))


@given(st.sampled_from(["low", "high", "bot", "values", "name"]), JSON_VALUES)
def test_any_target_reads_back_or_is_refused(key, value):
    with contextlib.suppress(InputError):
        read = targets_from({"targets_version": 1, "targets": [{"low": 0.1, key: value}]})
        assert targets_from(read.to_document()).targets[0].band == read.targets[0].band
