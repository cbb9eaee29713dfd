"""Skill as an axis, a sheet's ladder of levels, and what search plays unasked."""

import json

import numpy as np
import pytest

import ashdeck
from ashdeck.charts.curves import curve_chart
from ashdeck.charts.phase_map import phase_chart
from ashdeck.cli.main import main
from ashdeck.core.wording import percent
from ashdeck.studies.play.caveats import NO_BLUFF, caveats_of
from ashdeck.studies.tuning.axis import Axis
from ashdeck.studies.tuning.curves import curves
from ashdeck.studies.tuning.levels import level_name, other_levels
from ashdeck.studies.tuning.phase_map import map_axes
from ashdeck.studies.tuning.refining import rough_sizes
from ashdeck.studies.tuning.simulation import change_from_preset
from ashdeck.studies.tuning.sizes import default_curve_games
from ashdeck.studies.tuning.skill_axes import seats_moved, shared_skill_notice, skill_paths
from ashdeck.workspace.commands import of_curves
from tests.sheets.rule_sheets import document

PLAYOUTS, MISTAKES = "bot.playouts", "bot.mistakes"
FIRST_WINS_AT_RANDOM, DRAWN_AT_RANDOM = 737 / 1260, 160 / 1260


@pytest.fixture(scope="module")
def noughts():
    return ashdeck.load("tic-tac-toe")


@pytest.mark.parametrize(
    ("axis", "values"),
    [
        (PLAYOUTS, [20, 50, 100, 200, 500, 1000, 2000]),
        (f"{PLAYOUTS}=3:70", [3, 5, 10, 20, 50, 70]),
        (f"{PLAYOUTS}=10:30:10", [10, 20, 30]),
        (MISTAKES, [n / 8 for n in range(9)]),
    ],
)
def test_the_values_of_an_axis_of_skill(axis, values):
    game = ashdeck.load("tower-defense", bot="search")
    assert Axis.of(game, axis).values(game) == values


def test_search_plays_few_values_few_games_and_a_map_around_its_own():
    plain = ashdeck.load("tower-defense")
    game = plain.with_bot("search")
    axis = Axis.of(game, "waveHpStep")
    assert len(axis.values(game)) <= 9 < len(Axis.of(plain, "waveHpStep").values(plain))
    assert default_curve_games(game) <= game.default_games < default_curve_games(plain)
    assert rough_sizes(game, axes=[axis], games=50)[0] == 2
    x, y = map_axes(game, "waveHpStep", PLAYOUTS)
    assert x.values(game)[3] == game.value("waveHpStep")
    assert len(x.values(game)) == len(y.values(game)) == 7


def test_perfect_is_solved_at_few_values_and_only_once_at_each():
    game = ashdeck.load("pig", bot="perfect")
    axis = Axis.of(game, "goal")
    assert len(axis.values(game)) <= 9 < len(Axis.of(game, "goal", points=65).values(game))
    assert [len(each.values(game)) for each in map_axes(game, "goal", "rivalHoldsAt")] == [7, 7]
    assert rough_sizes(game, axes=[axis], games=2000) == []


def test_a_low_slider_does_not_raise_the_games_of_a_curve_that_runs_to_many_playouts():
    game = ashdeck.load("tower-defense", bot="search")
    hasty = game.with_values({PLAYOUTS: 20})
    assert default_curve_games(hasty) > default_curve_games(game)
    assert default_curve_games(hasty, PLAYOUTS) == default_curve_games(game)


def test_an_axis_that_changes_nothing_is_refused(noughts):
    plain = ashdeck.load("deckbuilder")
    for study in (
        lambda: ashdeck.sweep(plain, PLAYOUTS),
        lambda: ashdeck.sweep(plain, Axis(PLAYOUTS, 1, 5)),
        lambda: ashdeck.phase_map(plain, "enemyHp", PLAYOUTS),
        lambda: ashdeck.sweep(noughts.with_seats("search", "random"), "bot.seat2.playouts"),
    ):
        with pytest.raises(ashdeck.InputError, match="playouts changes nothing"):
            study()
    with pytest.raises(ashdeck.InputError, match="no choices"):
        ashdeck.sweep(ashdeck.load("gacha"), MISTAKES)


def test_a_number_of_skill_moves_the_seats_that_have_none_of_their_own(noughts):
    game = noughts.with_seats("random", "search")
    assert (seats_moved(game, PLAYOUTS), seats_moved(game, MISTAKES)) == ([1], [0, 1])
    apart = game.with_values({"bot.seat2.playouts": 9, "bot.seat2.mistakes": 0})
    assert skill_paths(apart) == [MISTAKES, "bot.seat2.playouts", "bot.seat2.mistakes"]
    assert seats_moved(apart, MISTAKES) == [0]


def test_only_hidden_hands_are_warned_of_bluffing(noughts):
    assert caveats_of(noughts) == ()
    assert NO_BLUFF not in caveats_of(noughts.with_bot("search"))[0]
    assert NO_BLUFF in caveats_of(ashdeck.load("kuhn-poker", bot="search"))[0]


def test_a_sheets_ladder_runs_from_random_to_search_against_the_same_opponent(noughts):
    levels = other_levels(noughts, "firstSlips", up_to_search=True)
    assert [level.lineup.players[0][::2] for level in levels] == [
        ("random", 0), ("fallible", 250), ("flawless", 0), ("search", 0),
    ]  # fmt: skip
    assert {level.lineup.players[1] for level in levels} == {noughts.lineup.players[1]}
    assert len({level_name(level, "firstSlips") for level in (noughts, *levels)}) == 5
    assert all(g.lineup.is_plain for g in other_levels(noughts, "firstSlips", up_to_search=False))


@pytest.mark.slow
def test_mistakes_run_from_best_play_to_the_known_chances_of_random_play(noughts):
    curve = ashdeck.sweep(noughts.with_bot("flawless"), f"{MISTAKES}=0:1:0.5", games=2000)
    first, _, last = curve.points
    assert (first.rate, curve.draws[0]) == (0, 1)
    assert last.low < FIRST_WINS_AT_RANDOM < last.high
    assert curve.draws[-1] == pytest.approx(DRAWN_AT_RANDOM, abs=0.025)
    assert f"rises from 0% with no mistakes to {percent(last.rate, 0)} with 100%" in str(curve)
    assert f"{percent(min(curve.draws), 0)} to 100%" in str(curve)
    assert "bot.seat2.mistakes" in curve.notes[0]
    assert curve_chart(curve).data.query("kind == 'draws'")["rate"].tolist() == [*curve.draws]


@pytest.mark.slow
def test_the_command_sweeps_playouts_and_more_of_them_win_more(capsys, tmp_path):
    """One key in twelve opens the door, and only trying it shows which."""
    keys = [(f"action:key{n}", "", "win" if n == 7 else "lose") for n in range(12)]
    (file := tmp_path / "door.json").write_text(json.dumps(document(*keys)))
    options = f"--bot search --axis {PLAYOUTS}=1:100 -n 60 --json"
    with pytest.raises(SystemExit):
        main(["sweep", str(file), *options.split()])
    points = json.loads(capsys.readouterr().out)["points"]
    assert [point["value"] for point in points] == [1, 2, 5, 10, 20, 50, 100]
    assert points[0]["high"] < points[-1]["low"]
    assert points[-1]["rate"] == 1


@pytest.mark.slow
def test_a_headline_claims_no_trend_that_luck_could_explain(noughts):
    curve = ashdeck.sweep(noughts.with_seats("search", "random"), f"{PLAYOUTS}=50:100", games=6)
    assert "no clear difference" in str(curve)


@pytest.mark.slow
def test_a_flat_curve_of_skill_tells_of_no_crossing_by_luck():
    boss, axis = ashdeck.load("deckbuilder", preset="boss"), f"{MISTAKES}=0:0.1:0.05"
    rates = [point.rate for point in ashdeck.sweep(boss, axis, games=30).points]
    curve = ashdeck.sweep(boss, axis, games=30, threshold=max(rates))
    assert curve.boundaries
    assert str(curve).endswith("no clear difference.")


@pytest.mark.slow
def test_the_cells_of_a_map_over_playouts_touch_and_hold_their_values(noughts):
    game = noughts.with_seats("search", "fallible")
    grid = ashdeck.phase_map(game, f"{PLAYOUTS}=1:20", "secondSlips=0:1:0.5", games=10)
    cells = phase_chart(grid).data.query("kind == 'cell' and y == 0")
    assert cells["x"].tolist() == [1, 2, 5, 10, 20]
    assert cells["x2"].tolist()[:-1] == cells["x1"].tolist()[1:]
    assert cells["x2"].tolist()[:2] == pytest.approx(np.sqrt([2, 10]))


@pytest.mark.slow
def test_the_preset_is_played_by_the_same_bots_and_each_curve_has_its_command(noughts):
    game = noughts.with_seats("search", "fallible").with_values({PLAYOUTS: 5})
    assert change_from_preset(game) is None
    axis = Axis(PLAYOUTS, 1, 5)
    tuned = game.with_values(secondSlips=0)
    found = curves(tuned, axis, games=10, all_bots=True, up_to_search=True)
    assert found.preset.game.lineup == game.lineup
    flat = found.named()["random bot"]
    assert (len({point.wins for point in flat.points}), flat.seeds.count) == (1, 2000)
    lines = [line for line in of_curves(found, axis).lines if "--bot random" in line]
    assert [(line.split()[1], line.split()[-1]) for line in lines] == [("simulate", "2000")]


@pytest.mark.slow
def test_the_command_names_no_one_level_of_skill_when_it_played_several(capsys):
    seats = ["tic-tac-toe", "--seat", "random", "--seat", "fallible", "-n", "5"]
    for command in (["sweep", "--axis", f"{MISTAKES}=0:1:1"], ["compare", "--b", f"{MISTAKES}=1"]):
        with pytest.raises(SystemExit):
            main([*command, *seats])
        assert "Results are the first seat's.\n" in capsys.readouterr().out


def test_a_seat_that_has_its_own_bot_is_not_told_to_get_one(noughts):
    assert "give it a bot" in shared_skill_notice(noughts, MISTAKES)
    seated = noughts.with_seats("random", "fallible")
    assert shared_skill_notice(seated, MISTAKES).endswith("still, set bot.seat2.mistakes.")


@pytest.mark.slow
def test_balance_studies_of_several_seats_speak_of_the_first():
    found = ashdeck.audit(ashdeck.load("class-duel"), games=100, all_bots=False).findings()
    assert "first seat" in found.sentence
    assert "player" not in " ".join([found.sentence, *(figure.label for figure in found.figures)])
    assert "the first seat's win rate" in str(
        ashdeck.sensitivity(ashdeck.load("pig-duel"), games=9)
    )


@pytest.mark.slow
def test_a_rough_curve_of_search_passes_through_your_value():
    game = ashdeck.load("deckbuilder", bot="search", values={PLAYOUTS: 5, "enemyHp": 104})
    assert 104 in [point.value for point in curves(game, "enemyHp", at_most=2).tuned.points]


@pytest.mark.slow
def test_a_map_of_search_mixes_cheap_and_costly_cells_and_lists_them_in_order(noughts):
    played = []

    class Watching(ashdeck.Runner):
        def run(self, tasks):
            played.extend(task.games[0].value(PLAYOUTS) for task in tasks)
            return super().run(tasks)

    axes = "firstSlips=0:1:0.5", f"{PLAYOUTS}=1:10"
    grid = ashdeck.phase_map(noughts.with_bot("search"), *axes, games=1, runner=Watching())
    assert played != sorted(played)
    assert list(grid.rows) == [1, 2, 5, 10]
    assert [point.value for point in grid.rows[5]] == [0, 0.5, 1]
