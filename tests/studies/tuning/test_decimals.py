import re
from dataclasses import replace

import pytest
from pandas import DataFrame

import ashdeck
from ashdeck import Axis, InputError
from ashdeck.charts.curves import curve_chart
from ashdeck.charts.plots import plot_chart
from ashdeck.charts.spread import spread_chart
from ashdeck.core.findings import Plot, Scale
from ashdeck.engine.cache import RESULTS
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.studies.tuning.axis import main_paths
from tests.mine_game import Mine, mine_game

GAME = mine_game()
SEEDS = Seeds.between(1, 1000)


@pytest.mark.parametrize(
    ("axis", "values"),
    [
        ("growth=0.1:0.35:0.1", [0.1, 0.2, 0.3]),
        ("luck=1%:2%:0.5%", [0.01, 0.015, 0.02]),
        ("bank=1e300:3e300:1e300", [1e300, 2e300, 3e300]),
        ("growth=2:2", [2.0]),
    ],
)
def test_an_axis_of_decimals_has_no_rounding_dust(axis, values):
    assert Axis.of(GAME, axis).values(GAME) == values


@pytest.mark.parametrize(("low", "high"), [(1.1, 1.2), (0, 1e-9), (15, 5.4e26), (-1e308, 1e308)])
def test_an_axis_without_a_step_reaches_its_end_in_a_few_dozen(low, high):
    values = Axis("growth", low, high).values(GAME)
    assert (values[0], values[-1]) == (low, high)
    assert 11 <= len(set(values)) == len(values) <= 101


@pytest.mark.parametrize(
    ("axis", "problem"),
    [
        ("bank=0:1e30:1", "more than 1,000,000,000,000 values"),
        ("bank=0:1:0", "Use a step above 0"),
        ("bank=1e16:1.00000000000001e16:1", "steps too small"),
    ],
)
def test_an_axis_that_cannot_be_played_is_refused(axis, problem):
    with pytest.raises(InputError, match=problem):
        ashdeck.sweep(GAME, axis)


@pytest.mark.parametrize(
    ("axis", "place"),
    [
        (None, "reaches 50% at luck 0.5%; you are 10 steps over it"),
        ("growth", "reaches 50% at growth 1.11; you are 4 steps over it"),
        ("shafts.deep.cost", "falls below 50% at shafts.deep.cost 7.1e26; you are 17 steps under"),
        ("growth=1:2:0.25", "between growth 1 and 1.25; your 1.15 is inside that gap"),
        ("growth=1.099:1.102:0.001", "reaches 50% at growth 1.101"),
    ],
)
def test_a_boundary_is_found_to_the_step_at_any_size(axis, place):
    curve = ashdeck.sweep(GAME, axis, games=SEEDS)
    assert place in str(curve)
    [boundary] = curve.boundaries
    assert boundary.low <= boundary.value
    assert curve_chart(curve).data.query("kind == 'boundary'")["value"].item() == boundary.value


def test_a_map_of_decimals_passes_through_the_designers_own_values():
    game = GAME.with_values(growth=1.123456789, bank=6.283185307179586e26)
    grid = ashdeck.phase_map(game, "growth", "bank", games=Seeds.between(1, 10), budget=200)
    assert game.value("growth") in [point.value for point in grid.rows[game.value("bank")]]


@pytest.mark.slow
def test_solve_looks_between_two_steps_and_says_so_if_the_game_jumps_there():
    steep = ashdeck.solve(GAME, "growth=1.2:10", target=1e100, metric="gold", games=2000)
    assert steep.value == pytest.approx(3.35, abs=0.02)
    assert not re.search(r"[\d,]{20}", str(steep) + str(steep.findings().figures))
    cliff = ashdeck.solve(GAME, "growth", target=0.3, games=500)
    assert "jumps from 0.0% at growth 1.1 to" in str(cliff)
    assert "at 1.10000001. Try another parameter." in str(cliff)


def test_a_tiny_target_is_not_met_by_any_tiny_mean():
    assert not ashdeck.solve(GAME, "luck", target=1e-13, metric="dust", games=200).fits


def test_sensitivity_nudges_each_decimal_by_its_share_and_leaves_the_seats_alone():
    moves = {(n.path, n.after) for n in ashdeck.sensitivity(GAME, games=SEEDS).nudges}
    assert {("luck", 0.0066), ("growth", 1.035), ("shafts.deep.cost", 4.86e26)} <= moves
    assert "seat_1" not in {path for path, _ in moves} | set(main_paths(GAME))


def test_a_duel_along_a_decimal_closes_in_on_its_crossing():
    found = ashdeck.duel(GAME, "bold", "meek", "growth", games=SEEDS, threshold=0.2)
    assert found.boundary.value == 1.11


@pytest.mark.slow
def test_scores_near_the_largest_number_are_compared_and_ranked():
    rich = GAME.with_values(growth=10, luck=0.01)
    [gold] = [m for m in ashdeck.compare(GAME, rich, games=SEEDS).metrics if m.name == "gold"]
    assert gold.difference.low < gold.difference.estimate < gold.difference.high < 1e308
    assert gold.b == pytest.approx(1e305 / (10**0.3 - 1))
    matrix = ashdeck.score_matrix(rich, games=Seeds.between(1, 20_000))
    assert matrix.strategies[0].mean == pytest.approx(gold.b)
    assert not re.search(r"[\d,]{20}", str(matrix))


def test_a_mean_score_that_rests_on_a_few_games_is_told_with_its_median():
    simulator = Mine()
    simulator.info = replace(simulator.info, has_only_score=True)
    calm = replace(GAME, simulator=simulator).with_values(luck=0.01, growth=1.101)
    wild = calm.with_values(growth=10)
    [note] = ashdeck.simulate(wild, games=Seeds.between(500, 600)).notes[-1:]
    assert note.endswith("The median game scores 1e173.")
    assert "1e173 in B" in " ".join(
        ashdeck.compare(calm, wild, games=Seeds.between(500, 600)).notes
    )
    assert not ashdeck.simulate(calm, games=SEEDS).notes


@pytest.mark.slow
def test_a_spread_over_many_powers_of_ten_is_drawn_by_them_whatever_the_workers():
    def played(workers):
        RESULTS.clear()
        return ashdeck.simulate(game, games=Seeds.between(1, 5000), runner=Runner(workers=workers))

    game = GAME.with_values(growth=10)
    sample = played(1)
    assert sample.metrics == played(3).metrics
    chart = spread_chart(sample, "gold")
    zero, *bars = chart.data.itertuples()
    assert (zero.note, zero.share) == ("0", 0.4)
    assert (round(bars[0].left), sum(bar.games for bar in bars)) == (8, 3000)
    assert max(bar.games for bar in bars) < 100
    assert "log scale" in str(chart.spec)
    assert "log scale" not in str(spread_chart(sample, "hoard").spec)


def test_a_log_chart_leaves_out_what_it_cannot_place_and_says_so():
    means = [0, 5e-324, 1e-3, 1e5, 1e307]
    data = DataFrame({"x": range(5), "y": means, "low": -1.0, "high": [*means[:4], 1.7e308]})
    scale = Scale.suiting("Gold", means)
    drawn = plot_chart(Plot("line", "", data, x=Scale("x"), y=scale)).data.dropna()
    assert scale == Scale("Gold (log scale, 0 not drawn)", "log")
    assert (list(drawn["x"]), drawn["low"].min(), drawn["high"].max()) == ([2, 3, 4], 1e-4, 1e308)
    assert Scale.suiting("Gold", [0, 1e-3, 5, 10]) == Scale("Gold")
