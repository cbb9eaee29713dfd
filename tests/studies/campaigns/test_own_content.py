"""Levels with boards, goals, waves and maps of their own, read from a file and written back."""

import io
import json
from dataclasses import replace

import openpyxl
import pytest

import ashdeck
from ashdeck.exports.content_tables import levels_workbook
from ashdeck.genres.match3.layout import codes_of
from ashdeck.genres.tower_defense.maps import paths_of
from ashdeck.genres.tower_defense.rosters import wave_hp
from ashdeck.studies.campaigns import editing
from ashdeck.studies.campaigns.level_file import LevelFile
from ashdeck.studies.campaigns.levels import read_levels
from ashdeck.studies.campaigns.own_saving import with_level_as
from ashdeck.studies.campaigns.players import scope
from ashdeck.workspace.content import board_strokes, map_strokes
from tests.tables.files import workbook

pytestmark = pytest.mark.slow
GAME = ashdeck.load("match3")
LEVELS = [["level", "moveCount"], ["One", 10], ["Two", 12], ["Plain", 14]]
ONE = [["x", ".", "."], [".", "j", "."], [".", ".", "."]]
TWO = [[".", ".", ".", "c2"], [".", ".", ".", "."], ["j", "j", "j", "."]]
GOALS = [["level", "goal", "count"], ["One", "Jelly", "all"], ["Two", "crate"], [None, "red", 9]]
HEAD = ["level", *"ABCD"]


def named(name, rows, *, each=True):
    return [[name if each or not at else None, *row] for at, row in enumerate(rows)]


FORMS = {
    "named rows": {"layout": [HEAD, *named("one", ONE), *named("Two", TWO)]},
    "named once": {
        "Sheet2": [HEAD, *named("One", ONE, each=False), [], *named("Two", TWO, each=False)]
    },
    "titles": {"Boards": [["One"], *ONE, [], ["Two"], *TWO]},
    "a sheet each": {"One": [[None, *"ABC"], *([n, *r] for n, r in enumerate(ONE, 1))], "two": TWO},
}


def file_of(form):
    return LevelFile("mine.xlsx", workbook(levels=LEVELS, **FORMS[form], goals=GOALS))


def tidy(rows):
    return [[cell.upper().strip(".") for cell in row] for row in rows]


def prints(levels):
    assert not levels.warnings
    return [game.fingerprint for game in levels.games]


@pytest.mark.parametrize("form", FORMS)
def test_each_level_has_its_board_and_goals_through_edits_renames_and_pins(form):
    levels = read_levels(GAME, file := file_of(form))
    one, two, plain = levels.games
    assert [codes_of(one.spec), codes_of(two.spec)] == [tidy(ONE), tidy(TWO)]
    assert [game.spec.names("goals") for game in (one, two)] == [["jelly"], ["crates", "red"]]
    assert (one.value("targetScore"), plain.spec) == (0, GAME.with_values(moveCount=14).spec)

    solved = read_levels(GAME, editing.with_values(levels, {(1, "moveCount"): 30}))
    assert solved.games[1].spec == two.with_values(moveCount=30).spec
    renamed = editing.with_grid(file, [["First", "10"], *editing.grid_of(file)[1:]])
    suffix, text = editing.as_text(levels)
    for same in renamed, LevelFile(f"pin{suffix}", text.encode()):
        assert prints(read_levels(GAME, same)) == prints(levels)


@pytest.mark.parametrize("form", FORMS)
def test_a_painted_level_is_written_back_and_the_others_stay(form):
    file = file_of(form)
    games = list(read_levels(GAME, file).games)
    for place, name, size in (0, "One", (6, 5)), (2, "Plain", (4, 4)), (0, "One", (3, 4)):
        game = board_strokes.resized(games[place], width=size[0], height=size[1]).game
        game = board_strokes.with_stroke(game, "L", [(2, 3)]).game
        game = board_strokes.with_goal(game, 9, kind="locks").game.with_values(moveCount=size[0])
        file = with_level_as(GAME, file, name, game, since=games[place])
        games[place] = game
        assert prints(read_levels(GAME, file)) == [each.fingerprint for each in games]
    assert openpyxl.load_workbook(io.BytesIO(file.data))["levels"]["B2"].value == 3


def test_a_board_never_grows_over_the_designers_own_cells():
    for sheets, size, words in (
        ({"One": [[*ONE[0], None, "my note"], *ONE[1:]]}, {"width": 6}, "One!E1"),
        (
            {"layout": [["One"], *ONE, [], ["Two"], *TWO], "merged": ["F1:G1"]},
            {"height": 6},
            "move",
        ),
    ):
        file = LevelFile("mine.xlsx", workbook(levels=LEVELS, **sheets))
        start = read_levels(GAME, file).games[0]
        with pytest.raises(ashdeck.InputError, match=words):
            with_level_as(GAME, file, "One", board_strokes.resized(start, **size).game, since=start)


def test_a_level_can_do_without_the_games_board_and_goals():
    game = ashdeck.load("match3", preset="jelly")
    file = LevelFile("mine.xlsx", workbook(levels=LEVELS))
    start = read_levels(game, file).games[0]
    blank = board_strokes.blank(start).game
    levels = read_levels(game, with_level_as(game, file, "One", blank, since=start))
    assert [bool(each.spec.rows("goals")) for each in levels.games] == [False, True, True]
    assert codes_of(levels.games[0].spec) == codes_of(blank.spec)


def test_a_wrong_code_leaves_only_its_level_out_and_blank_edges_take_the_levels_width():
    sparse = [["Two", None, "x"], ["Two"], ["Two"]]
    layout = [["level", *"ABCDEFGHIJ"], *named("One", [[".", "q", "."]] * 3), *sparse, ["Six", "."]]
    sizes = [["level", "width"], ["One"], ["Two", 5]]
    levels = read_levels(GAME, LevelFile("mine.xlsx", workbook(levels=sizes, layout=layout)))
    assert codes_of(levels.games[0].spec) == [["", "X", "", "", ""], [""] * 5, [""] * 5]
    assert "belong to no level: 'Six'" in levels.warnings[0]
    assert "Cell layout!C2: 'q' is not a code" in levels.warnings[1]


def test_a_tower_defense_level_has_its_own_waves_and_is_given_a_map():
    game = ashdeck.load("tower-defense", preset="crossroads")
    rounds = [
        {"level": "a", "round": 1, "enemy": "Grunt", "count": 3},
        {"round": 2, "enemy": "grunt", "count": 5},
    ]
    document = {"levels": [{"level": name, "waveHpStep": 0} for name in "ab"], "waves": rounds}
    levels = read_levels(game, LevelFile("mine.json", json.dumps(document).encode()))
    start, grunt = levels.games[0], game.value("enemies.grunt.hp")
    assert wave_hp(start.spec) == [3 * grunt, 5 * grunt]

    drawn = (
        map_strokes.Drawing.blank().applied_to(start).game.with_values({"groups.2-grunt.count": 7})
    )
    saved = read_levels(game, with_level_as(game, levels_workbook(levels), "a", drawn, since=start))
    assert prints(saved) == [drawn.fingerprint, levels.games[1].fingerprint]
    assert paths_of(saved.games[0].spec) != paths_of(game.spec)


def test_a_calibration_from_before_a_table_gained_columns_still_knows_that_table():
    game = ashdeck.load("tower-defense")
    enemies = game.schema("enemies")
    older = replace(enemies, columns=enemies.columns[:-2])
    saved = scope.Scope(rules="1", values={}, tables={"enemies": scope._hash(game, older, ())})
    flying = [{**row, "flying": "yes"} for row in game.spec.rows("enemies")]
    assert not saved.strays(game)
    assert saved.strays(game.with_tables({"enemies": flying}))
