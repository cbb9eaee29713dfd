from dataclasses import replace

import pytest

from ashdeck.sheets.loading import game_from_sheet
from ashdeck.sheets.workbook import editing
from ashdeck.sheets.workbook.sheet import RuleSheet, worksheet
from ashdeck.workspace.my_games.desk import Desk
from ashdeck.workspace.my_games.sheets import sheet_of, with_sheet
from ashdeck.workspace.my_games.work import Work
from ashdeck.workspace.rule_drafts import empty_sheet
from tests.workspace.my_games.desks import names, reopened, summaries, tune

CELLS = {
    "params": [["My numbers"], ["value", "name", "owner"], [4, "goal", "design"]],
    "rules": [
        ["trigger", "condition", "effect"],
        ["turn", "loot.gold[roll(2) - 1] >= goal", "win"],
        ["turn", "", "lose"],
    ],
    "loot": [["name", "gold", "why"], ["rat", 1, "cheap"], ["# rare"], ["ogre", 9, "big"]],
}


def dice(**cells):
    return RuleSheet("dice", {t: worksheet(t, rows) for t, rows in (CELLS | cells).items()})


@pytest.fixture
def desk():
    return Desk.start(with_sheet(Work(None), dice()))


def type_in(desk, title, row, column, text):
    sheet = sheet_of(desk.work)
    rows = [[*cells, "", "", ""] for cells in editing.cells_of(sheet, title)]
    rows[row][column] = text
    desk.change(with_sheet(desk.work, editing.with_worksheet(sheet, title, rows)))


def with_loot(desk, rows):
    desk.change(replace(desk.work, game=desk.work.game.with_tables({"loot": rows})))
    return sheet_of(desk.work)


def test_tuned_values_stand_in_their_cells_and_outlast_an_edit_of_the_rules(desk):
    tune(desk, goal=7, loot__ogre__gold=8, turnLimit=5)
    cells = sheet_of(desk.work).worksheets
    assert cells["params"][2:] == (("7", "goal", "design"), ("5", "turnLimit"))
    assert cells["loot"][2:] == (("# rare",), ("ogre", "8", "big"))
    type_in(desk, "rules", 2, 2, "draw")
    game = reopened(desk).work.game
    assert [game.value(path) for path in ("goal", "loot.ogre.gold", "turnLimit")] == [7, 8, 5]
    assert summaries(desk)[-1] == "rules!C3: lose → draw"


@pytest.mark.parametrize("order", ["ogre rat", "rat", "rat bat ogre", "elf imp ogre bat"])
def test_rows_changed_on_content_give_the_same_game_from_the_sheet(desk, order):
    sheet = with_loot(desk, [{"name": name, "gold": len(name)} for name in order.split()])
    assert game_from_sheet(sheet, source="").spec.tables == desk.work.game.spec.tables
    assert ("# rare",) in sheet.worksheets["loot"]
    assert (("ogre", "4", "big") in sheet.worksheets["loot"]) == ("ogre" in order)


def test_a_named_row_in_a_table_without_names_keeps_its_name():
    desk = Desk.start(with_sheet(Work(None), dice(loot=[["gold"], [1], [9]])))
    sheet = with_loot(desk, [*desk.work.game.spec.rows("loot"), {"name": "imp", "gold": 2}])
    assert game_from_sheet(sheet, source="").spec.names("loot") == ["0", "1", "imp"]


def test_a_broken_sheet_keeps_what_is_typed_and_what_is_tuned_meanwhile(desk):
    type_in(tune(desk, goal=7), "rules", 1, 1, "glod > 1")
    assert (desk.work.sheet_runs, desk.work.game.value("goal")) == (False, 7)
    type_in(desk, "params", 2, 0, "5")
    tune(desk := reopened(desk), loot__rat__gold=2)
    type_in(desk, "rules", 1, 1, CELLS["rules"][1][1])
    assert desk.work.sheet_runs
    assert [desk.work.game.value(path) for path in ("goal", "loot.rat.gold")] == [5, 2]


def test_a_slider_in_one_tab_and_a_rule_in_another_both_stay(desk):
    other = reopened(desk)
    tune(other, goal=7)
    type_in(desk, "rules", 2, 2, "draw")
    assert desk.work.game.value("goal") == 7
    assert reopened(other).work.game.to_document()["rules"][1]["effect"] == "draw"


def test_a_busy_game_hides_no_other_and_an_unnamed_one_follows_its_title(desk):
    second = Desk.start(with_sheet(Work(None), empty_sheet()))
    for count in range(20):
        type_in(second, "about", 2, 1, f"Title {count}")
    assert (names(), len(second.history.ids())) == (["Title 19", "dice"], 21)
    second.rename("Mine")
    type_in(second, "about", 2, 1, "Another")
    assert second.name == "Mine"


def test_two_tabs_that_each_delete_a_row_lose_neither_deletion():
    rules = [CELLS["rules"][0], *(["turn", f"turn = {n}", "win"] for n in range(1, 5))]
    first = Desk.start(with_sheet(Work(None), dice(rules=rules)))
    second = reopened(first)
    for tab, row in (first, 1), (second, 2):
        tab.change(with_sheet(tab.work, dice(rules=rules[:row] + rules[row + 1 :])))
    kept = [
        [row[1][-1] for row in reopened(t).work.sheet.worksheets["rules"][1:]]
        for t in (first, second)
    ]
    assert kept == [["2", "3", "4"], ["1", "3", "4"]]


def test_a_rule_typed_on_a_full_disk_plays_and_is_saved_later(desk, full_disk):
    with full_disk():
        type_in(desk, "rules", 2, 2, "draw")
    assert desk.work.sheet_runs
    game = reopened(tune(desk, goal=7)).work.game
    assert (game.to_document()["rules"][1]["effect"], game.value("goal")) == ("draw", 7)
