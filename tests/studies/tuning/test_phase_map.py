import pytest

import ashdeck
from ashdeck import InputError, Runner, Seeds
from ashdeck.charts.phase_map import phase_chart
from ashdeck.studies.tuning import phase_map as maps
from ashdeck.studies.tuning.axis import Axis
from ashdeck.workspace.loading import load
from tests.fakes import curve_game
from tests.reading import numbers

GAME = curve_game([70, 50, 30])
EXACT = Seeds.between(1, 1000)


def test_cells_boundaries_and_edges():
    grid = ashdeck.phase_map(GAME, "x", "y=-10:10:20", games=EXACT)
    assert grid.to_frame()["wins"].tolist() == [600, 400, 200, 800, 600, 400]
    assert {y: row[0].value for y, row in grid.boundaries.items()} == {-10: 1, 10: 2}
    assert set(grid.edges()) == {(0.5, -0.5, 0.5, 0.5), (1.5, 0.5, 1.5, 1.5), (0.5, 0.5, 1.5, 0.5)}
    assert str(grid) == "Win rate falls with x and rises with y; it reaches 50% in 50% of this map."
    assert (grid.sampled, numbers(grid.coverage)) == (False, [6, 1000])


def test_beyond_the_budget_the_same_cells_are_sampled_every_time():
    first, second = (
        ashdeck.phase_map(GAME, "x", "y=-20:20", games=100, budget=4000, runner=Runner(workers=n))
        for n in (1, 3)
    )
    assert first == second
    assert (first.sampled, first.cells_played, numbers(first.coverage)) == (
        True,
        40,
        [40, 123, 100],
    )
    assert first.edges()


@pytest.mark.parametrize(
    ("axes", "options", "message"),
    [
        (("enemyHp", "enemyHp"), {}, "two different"),
        (("enemyHp=1:1000", "playerHp=1:1000"), {}, "limit is 250,000"),
        (("enemyHp", "playerHp"), {"budget": 5}, "Raise the budget"),
    ],
)
def test_an_impossible_map_is_explained(axes, options, message):
    with pytest.raises(InputError, match=message):
        ashdeck.phase_map(ashdeck.load("deckbuilder"), *axes, **options)


def rate_under_you(grid):
    data = phase_chart(grid).data
    [you] = data[data["kind"] == "here"].itertuples()
    cells = data[data["kind"] == "cell"]
    across = cells["x1"].lt(you.x1) & cells["x2"].gt(you.x1)
    [rate] = cells[across & cells["y1"].lt(you.y1) & cells["y2"].gt(you.y1)]["rate"]
    return rate


@pytest.mark.parametrize(
    ("name", "preset"), [("deckbuilder", "boss"), ("merge", "base"), ("platformer", "base")]
)
def test_you_stand_on_a_cell_with_your_own_win_rate(name, preset):
    game = ashdeck.load(name, preset=preset)
    grid = ashdeck.phase_map(game, *game.info.axes, games=30, budget=600)
    assert grid.cells_played == 20
    assert rate_under_you(grid) == ashdeck.simulate(game, games=30).win_rate.rate


def test_a_grid_of_ones_own_claims_no_side_and_no_boundary_that_it_did_not_play():
    game = curve_game([100] * 13 + [0] * 8)
    near, far = (
        ashdeck.phase_map(game.with_values(x=x), "x=0:20:10", "y=0:1", games=EXACT) for x in (14, 4)
    )
    assert near.x_values == (0, 10, 20)
    assert (near.boundaries[0][0].low, near.boundaries[0][0].high) == (11, 20)
    assert "here" not in phase_chart(near).data["kind"].tolist()
    assert rate_under_you(far) == 1


def test_a_rough_map_plays_the_cells_that_the_full_one_samples(monkeypatch):
    monkeypatch.setattr(maps, "default_budget", lambda game: 500)
    game, x, y = load("deckbuilder"), Axis("energyMax", 1, 5), Axis("enemyHp", 40, 49)
    rough, full = (maps.rough_map(game, x, y, games=40, at_most=most) for most in (8, None))
    assert (rough.seeds.count, full.seeds.count, full.cells_played) == (8, 40, 12)
    assert rough.to_frame()[["x", "y"]].equals(full.to_frame()[["x", "y"]])
