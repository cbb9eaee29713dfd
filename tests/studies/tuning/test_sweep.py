import numpy as np
import pytest

import ashdeck
from ashdeck import AshdeckError, Axis, InputError, Seeds
from ashdeck.charts.curves import curve_chart
from ashdeck.studies.tuning.curve_search import MAX_EXTRA_VALUES
from ashdeck.studies.tuning.curves import curves
from ashdeck.studies.tuning.refining import if_cached
from ashdeck.studies.tuning.simulation import change_from_preset
from tests.fakes import curve_game
from tests.reading import numbers

EXACT = Seeds.between(1, 1000)
FALLING = [100, 100, 95, 85, 70, 60, 40, 20, 5, 0, 0, 0, 0]


def test_a_curve_gives_its_rates_boundary_band_and_sentence():
    curve = ashdeck.sweep(curve_game(FALLING).with_values(x=3), "x", games=EXACT)
    assert curve.to_frame()["wins"].tolist() == [10 * percent for percent in FALLING]
    assert [(b.value, b.direction) for b in curve.boundaries] == [(6, "down")]
    assert curve.transition_band == ((3, 7),)
    assert str(curve) == "Win rate falls below 50% at x 6; you are 3 steps under it."


def test_no_boundary_is_said_plainly():
    curve = ashdeck.sweep(curve_game(FALLING), "x=0:4", games=EXACT)
    assert str(curve).startswith("No boundary in this range: win rate stays at or above 50%")


def test_bisection_finds_the_same_boundary_and_reports_what_it_saved():
    curve = ashdeck.sweep(curve_game(FALLING), "x", games=EXACT, method="bisect")
    assert [point.value for point in curve.points] == [0, 4, 5, 6, 8]
    assert curve.boundaries[0].value == 6
    assert numbers(curve.notes[0]) == [5, 13, 5000, 13_000]


def test_bisection_misses_a_dip_that_the_grid_finds():
    game = curve_game([90, 90, 10, 90, 90, 90])
    assert ashdeck.sweep(game, "x", games=EXACT, method="bisect").boundaries == ()
    assert [b.value for b in ashdeck.sweep(game, "x", games=EXACT).boundaries] == [2, 3]


def test_failed_games_are_reported_and_never_lost():
    game = curve_game([100, 100], failing=[7])
    assert ashdeck.simulate(game, games=EXACT).win_rate.rate == 1
    assert "Seed 7: boom" in ashdeck.sweep(game, "x", games=EXACT).notes[0]
    with pytest.raises(AshdeckError, match=r"No game ran to its end\. Seed 7: boom"):
        ashdeck.simulate(game, games=Seeds.between(7, 7))


def test_values_that_the_game_forbids_are_left_out_with_the_reason():
    curve = ashdeck.sweep(ashdeck.load("deckbuilder"), "cards.junk.count=240:250", games=10)
    assert curve.grid == (240, 241, 242, 243, 244)
    assert (curve.forbidden, numbers(curve.notes[0])[0]) == (set(range(245, 251)), 6)


@pytest.mark.parametrize(
    ("axis", "message"),
    [
        ("energyMax=5:1", "smaller value first"),
        ("energyMax=0:5:0", "step above 0"),
        ("energyMax=-1:5", "out of range"),
        ("energyMax=3", "PATH=LOW:HIGH"),
        ("enemyHp=1:1000000", "limit is 10,001"),
        ("energy=0:5", "Did you mean energyMax"),
    ],
)
def test_a_bad_axis_is_explained(axis, message):
    with pytest.raises(InputError, match=message):
        ashdeck.sweep(ashdeck.load("deckbuilder"), axis)


@pytest.mark.parametrize("threshold", [0, 1, 50, float("nan")])
def test_a_threshold_must_be_a_rate(threshold):
    with pytest.raises(InputError, match="threshold"):
        ashdeck.sweep(curve_game(FALLING), threshold=threshold)


def test_an_axis_with_no_step_holds_both_ends_whatever_the_sliders_step():
    game = ashdeck.load("tower-defense")
    assert game.param("startGold").step > 1
    assert Axis("startGold", 100, 103).values(game) == [100, 101, 102, 103]


def test_a_slider_axis_stretches_to_the_current_value():
    game = ashdeck.load("deckbuilder", values={"enemyHp": 900})
    values = Axis.over_slider(game, "enemyHp").values(game)
    assert len(values) <= 65
    assert values[0] == 10
    assert values[-1] >= 900


def test_the_change_from_the_preset_is_paired():
    game = curve_game([40, 43])
    assert change_from_preset(game) is None
    change = change_from_preset(game.with_values(x=1), games=EXACT)
    assert change.estimate == pytest.approx(0.03)
    assert change.low > 0.02  # independent samples of this size could not exclude 0


def test_the_preset_curve_appears_only_when_it_differs():
    game = curve_game(FALLING)
    assert curves(game.with_values(x=5), "x", games=EXACT).preset is None
    both = curves(game.with_values(y=-15), "x", games=EXACT)
    assert (both.tuned.boundaries[0].value, both.preset.boundaries[0].value) == (5, 6)


def test_a_rough_curve_is_the_start_of_the_full_one():
    game = curve_game([81, 19])
    assert curves(game, "x", games=EXACT, at_most=100).tuned.points[0].games == 100
    assert if_cached(lambda runner: curves(game, "x", games=EXACT, runner=runner)) is None
    full = curves(game, "x", games=EXACT)
    assert game.simulator.played == 2000
    assert if_cached(lambda runner: curves(game, "x", games=EXACT, runner=runner)) == full


def ramp(middle, length=1001):
    """Loses a point of win rate a value, and is under 50% from `middle` on."""
    return np.clip(middle + 49 - np.arange(length), 0, 100).tolist()


def told(curve):
    return [(b.value, b.direction) for b in curve.boundaries], curve.transition_band


@pytest.mark.parametrize("enemy_hp", [117, 5000])
def test_a_long_slider_gives_the_true_boundary_wherever_it_stands(enemy_hp):
    game = ashdeck.load("deckbuilder", values={"enemyHp": enemy_hp})
    curve = ashdeck.sweep(game, "enemyHp", games=500)
    assert told(curve) == told(ashdeck.sweep(game, "enemyHp=100:130", games=500))
    assert (curve.boundaries[0].value, curve.boundaries[0].range_text) == (117, "exact to the step")
    assert enemy_hp in [point.value for point in curve.points]
    assert ("that is your value" in str(curve)) == (enemy_hp == 117)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "path"),
    [("tower-defense", "waveReward"), ("merge", "goldNum"), ("idle", "baseIncome")],
)
def test_a_slider_with_a_step_agrees_with_playing_every_value(name, path):
    game = ashdeck.load(name)
    coarse = Axis.over_slider(game, path)
    curve = ashdeck.sweep(game, path, games=40)
    every = ashdeck.sweep(game, Axis(path, coarse.low, coarse.high, 1), games=40)
    assert told(curve)[0] == told(every)[0] != []
    assert len(curve.points) < len(every.points)


@pytest.mark.parametrize("method", ["grid", "bisect"])
@pytest.mark.parametrize("middle", [1, 333, 340, 341, 1001, 1004])
def test_the_skipped_values_are_played_at_the_crossing_and_the_band(middle, method):
    curve = ashdeck.sweep(curve_game(ramp(middle, 1005)), "x", games=EXACT, method=method)
    assert [b.value for b in curve.boundaries] == [middle]
    assert len(curve.points) < 80
    if method == "grid":
        assert curve.transition_band == ((max(middle - 41, 0), min(middle + 39, 1004)),)
        assert "about" not in curve.band_text


def test_a_step_of_ones_own_is_kept_and_claims_only_what_was_played():
    game = curve_game([100] * 13 + [0] * 8).with_values(x=15)
    curve = ashdeck.sweep(game, "x=0:20:10", games=EXACT)
    assert [point.value for point in curve.points] == [0, 10, 20]
    assert curve.boundaries[0].range_text == "could be 11 to 20"
    assert "between x 10 and 20; your 15 is inside" in str(curve)
    assert (curve.findings().figures[0].value, curve.band_text) == ("About 20", "none seen")
    assert "boundary about 20" in curve_chart(curve).data["label"].tolist()
    assert "at every value played" in str(ashdeck.sweep(game, "x=0:10:5", games=EXACT))


def test_a_band_that_a_scan_did_not_finish_is_told_as_rough_and_open():
    curve = ashdeck.sweep(curve_game([*FALLING[:8], 20, 20]), "x", games=EXACT, method="bisect")
    assert curve.band_text == "about 4 to 8 or more"


def test_stretches_of_the_band_that_only_luck_parts_are_told_as_one():
    curve = ashdeck.sweep(curve_game([100, 89, 91, 88, 0, 30]), "x", games=EXACT)
    assert (curve.transition_band, curve.band_text) == (((1, 1), (3, 3), (5, 5)), "1 to 3, 5")


def test_a_dip_between_the_steps_is_found_if_the_designer_stands_in_it():
    game = curve_game([100] * 503 + [0] * 4 + [100] * 494)
    assert "at every value played" in str(ashdeck.sweep(game, "x", games=EXACT))
    curve = ashdeck.sweep(game.with_values(x=505), "x", games=EXACT)
    assert told(curve)[0] == [(503, "down"), (507, "up")]


def test_a_distance_that_is_no_whole_number_of_steps_is_told_in_the_parameters_units():
    game = ashdeck.load("merge", values={"targetGold": 150})
    told = str(ashdeck.sweep(game, "targetGold", games=200))
    assert (numbers(told)[-2:], "under" in told, "step" in told) == ([153, 3], True, False)


def test_a_curve_that_hovers_at_the_threshold_plays_a_limited_number_of_values():
    game = curve_game(np.random.default_rng(1).choice([49, 51], 6401).tolist())
    curve = ashdeck.sweep(game, "x", games=Seeds.between(1, 100))
    assert len(curve.points) == 65 + MAX_EXTRA_VALUES
    assert not any("exact" in boundary.range_text for boundary in curve.boundaries)


def test_moving_the_curves_own_slider_redraws_it_in_full_without_a_game():
    game = curve_game(ramp(777))
    full = curves(game, "x", games=EXACT).tuned
    played, moved = game.simulator.played, game.with_values(x=123)
    assert curves(moved, "x", games=EXACT, at_most=8).tuned.points == full.points
    assert game.simulator.played == played
    assert told(curves(moved, "x", games=EXACT).tuned) == told(full)
    assert game.simulator.played == played + EXACT.count
