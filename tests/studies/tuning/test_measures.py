"""Curves, maps and Solve for a mean, a percentile or a share of endings, and for a stuck rate."""

import json

import numpy as np
import pytest

import ashdeck
from ashdeck.charts.curves import curve_chart
from ashdeck.charts.phase_map import phase_chart
from ashdeck.cli.layouts import print_answer
from ashdeck.core.info import Metric
from ashdeck.core.outcomes import Result
from ashdeck.studies.tuning import headlines
from ashdeck.studies.tuning.curves import curves
from ashdeck.studies.tuning.sweep_study import SWEEP
from tests.fakes import formula_game

SEEDS = ashdeck.Seeds.between(1, 100)


def game_of(is_won, gold=lambda seeds, x: seeds % 10 + 10 * x):
    """By default the mean gold is 10 x + 4.5, and its 90th percentile 10 x + 8."""

    def rows(seeds, x, bot):
        ending = np.where(seeds % 10 < x, Result.TIMEOUT, Result.LOSS)
        results = np.where(is_won(seeds, x, bot), Result.WIN, ending).astype(np.int8)
        return {"results": results, "metrics": {"gold": gold(seeds, x)}}

    return formula_game(rows, score="gold", metrics=(Metric("gold", "Gold"),))


LOST = game_of(lambda seeds, x, bot: seeds < 0)


@pytest.mark.parametrize(
    ("metric", "key", "heights"),
    [
        ("gold", "mean", [14.5, 24.5]),
        ("gold:p90", "mean", [18, 28]),
        ("ending:timeout", "rate", [0.1, 0.2]),
    ],
)
def test_each_measure_has_its_numbers_in_json_frames_and_charts(metric, key, heights, capsys):
    for axes in ["x=1:2"], ["x=1:2", "y=0:0"]:
        answer = SWEEP.ask(LOST, axis=axes, metric=metric, games=SEEDS)
        print_answer(answer, as_json=True)
        points = json.loads(capsys.readouterr().out)["points"]
        assert [point[key] for point in points] == heights == [*answer.result.to_frame()[key]]
        assert all(p["low"] <= p[key] <= p["high"] and "wins" not in p for p in points)
        drawn = (curve_chart if len(axes) == 1 else phase_chart)(answer.result).data
        assert [*drawn.query("kind in ('curve', 'cell')")["rate"]] == heights
        print_answer(answer, as_json=False)
        assert "Win" not in capsys.readouterr().out
    here = ashdeck.simulate(LOST, games=SEEDS, metric=metric).to_document()
    assert (here["measured"][key], here["rate"]) == (heights[1], 0)


@pytest.mark.parametrize("method", ["grid", "bisect"])
@pytest.mark.parametrize(
    ("metric", "threshold", "found"),
    [
        ("gold", 60, (6, "up", 6, 6, True)),
        ("gold", 54.6, (6, "up", 5, 6, True)),  # 54.5 may really be over it
        ("gold:p90", 56, (5, "up", 5, 5, True)),
        ("gold", 104.4, (10, "up", 10, None, False)),
    ],
)
def test_a_metric_crosses_a_threshold_in_its_own_units(metric, threshold, found, method):
    curve = ashdeck.sweep(LOST, "x", games=SEEDS, metric=metric, threshold=threshold, method=method)
    assert [tuple(vars(each).values()) for each in curve.boundaries] == [found]
    assert f"reaches {threshold} at x {found[0]}" in str(curve)
    assert (len(curve.points) < 11) == (method == "bisect")


def test_a_mean_of_few_games_comes_with_its_warning():
    asked = {"metric": "gold", "games": 5}
    for result in ashdeck.sweep(LOST, "x", **asked), ashdeck.phase_map(LOST, "x", "y", **asked):
        assert ["too narrow" in note for note in result.notes] == [True]


def test_a_threshold_of_a_half_is_not_taken_for_the_default():
    game = game_of(lambda seeds, x, bot: seeds < 0, lambda seeds, x: seeds * 0 + x / 5)
    assert ashdeck.sweep(game, "x", games=SEEDS, metric="gold").boundaries == ()
    given = ashdeck.sweep(game, "x", games=SEEDS, metric="gold", threshold=0.5)
    assert given.nearest_boundary.value == 3
    with pytest.raises(ashdeck.InputError, match=r"threshold is .*metric's units"):
        ashdeck.sweep(game, "x", metric="gold", threshold=float("nan"))


@pytest.mark.slow
@pytest.mark.parametrize("metric", ["gold", "gold:p50"])
def test_luck_alone_rarely_makes_a_certain_boundary_or_a_clear_gap(metric):
    def skewed(seeds, x):
        return np.array([np.random.default_rng([seed, x]).exponential() for seed in seeds])

    game, level = game_of(lambda s, x, bot: s < 0, skewed), 1 if metric == "gold" else np.log(2)
    certain = apart = 0
    for first in range(1, 1600, 40):
        asked = {"games": ashdeck.Seeds.between(first, first + 39), "metric": metric}
        curve = ashdeck.sweep(game, "x", threshold=level, **asked)
        certain += any(each.certain for each in curve.boundaries)
        apart += "may be chance" not in str(curve.score)
    assert max(certain, apart) <= 4


@pytest.mark.slow
def test_one_game_a_point_has_no_interval_and_still_a_chart():
    asked = {"metric": "gold:p90", "games": 1}
    curve, grid = ashdeck.sweep(LOST, "x", **asked), ashdeck.phase_map(LOST, "x", "y", **asked)
    assert curve.rows()[0]["low"] is None
    for result in curve, grid, ashdeck.solve(LOST, "x", target=50, **asked):
        assert "inf" not in str(result)
    json.dumps(ashdeck.chart(grid).to_dict(), allow_nan=False)
    json.dumps(curve_chart(curve).to_dict(), allow_nan=False)


@pytest.mark.parametrize(
    ("x", "threshold", "words"),
    [
        (2, {}, "it reaches 24.50, its level where you are, in 82% of this map."),
        (0, {}, "it reaches 54.50, a middling level, in 55% of this map."),
        (2, {"threshold": 90}, "it reaches 90 in 18% of this map."),
    ],
)
def test_the_map_of_a_mean_says_where_its_line_is(x, threshold, words):
    game = LOST.with_values(x=x)
    grid = ashdeck.phase_map(game, "x", "y=0:1", games=SEEDS, metric="gold", **threshold)
    assert str(grid) == f"Mean gold rises with x; {words} It runs from 4.50 to 104.50."
    ramp = phase_chart(grid).spec["layer"][1]["encoding"]["color"]["scale"]
    assert ramp["domain"] == [4.5, grid.threshold, 104.5]


def test_a_stuck_rate_falls_back_on_the_score_and_keeps_its_own_keys():
    notice = "The win rate is stuck at 0%, so this goes by the score: mean gold."
    curve, grid = ashdeck.sweep(LOST, "x", games=SEEDS), ashdeck.phase_map(LOST, "x", "y", games=9)
    for result, drawn in (curve, curve_chart), (grid, phase_chart):
        assert str(result) == f"{notice} {result.fallback}"
        assert drawn(result).title.startswith("Mean gold")
        document = result.to_document()
        assert {point["rate"] for point in document["points"]} == {0}
        assert document["fallback"]["metric"] == "gold"
    assert curve.findings().figures[1].value == "104.50"
    assert ashdeck.sweep(LOST, "x", games=SEEDS, metric="win rate").fallback is None


def test_a_stuck_rate_that_something_moves_still_leads():
    game = game_of(lambda seeds, x, bot: (x == 10) & (seeds <= 10))
    curve = ashdeck.sweep(game, "x", games=SEEDS)
    assert curve.fallback is None
    assert "--metric gold" in curve.notes[-1]


def test_skill_levels_fall_back_only_if_all_are_stuck_alike():
    parted = game_of(lambda seeds, x, bot: (seeds > 0) & (bot == "bad"))
    for game, column in (LOST, "mean"), (parted, "rate"):
        table = curves(game.with_values(y=1), "x=0:1", games=SEEDS, all_bots=True).to_frame()
        assert table["curve"].nunique() == 3
        assert table[column].notna().all()


def test_a_rate_that_is_not_stuck_plays_each_value_once():
    game, totals = game_of(lambda seeds, x, bot: seeds % 10 < x), set()
    runner = ashdeck.Runner(cache=False, progress=lambda done, total: totals.add(total))
    curves(game, "x=0:10", games=SEEDS, runner=runner)
    assert totals == {1100}


@pytest.mark.parametrize(
    ("metric", "target", "change"),
    [("gold:p90", 68, "+40"), ("ending:timeout", 0.6, "+40.0 points")],
)
def test_solve_and_the_change_from_the_preset_follow_the_measure(metric, target, change):
    found = ashdeck.solve(
        LOST, "x", target=target, metric=metric, games=2000, tolerance=target / 20
    )
    assert (found.value, found.metric) == (6, metric)
    moved, _ = headlines.played_change(found.solved, None, games=SEEDS, metric=metric)
    assert moved.value == change


@pytest.mark.parametrize(("is_won", "way"), [(False, 10), (True, 0)])
def test_solve_says_which_way_the_score_points_where_the_rate_has_no_slope(is_won, way):
    game = game_of(lambda seeds, x, bot: (seeds > 0) == is_won)
    found = ashdeck.solve(game, "x", target=0.5, games=SEEDS)
    assert (found.fits, found.value, found.suggested) == (False, 2, way)
    assert f"highest at 10 (104.50). Start from {way}," in str(found)
    assert found.findings().plots[0].data["y"].max() == 104.5
    assert ashdeck.solve(game, "x", target=float(is_won), games=SEEDS).fallback is None
