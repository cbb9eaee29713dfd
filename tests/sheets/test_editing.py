"""No edit, save or export of a rule sheet loses a cell."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ashdeck import InputError
from ashdeck.exports.rule_workbook import rule_workbook
from ashdeck.sheets.linting import lint_sheet
from ashdeck.sheets.loading import game_from_sheet, sheet_from_upload
from ashdeck.sheets.workbook import editing
from ashdeck.sheets.workbook.sheet import RuleSheet, worksheet
from ashdeck.workspace.rule_drafts import empty_sheet, open_sheet, save_sheet
from tests.sheets.rule_workbooks import FAULTY, PARAMS, contents, dice_sheet, dice_workbook
from tests.tables.files import edited

PINNED = {"rules!B3": "Was 12.\n太难了", "state!AB40": "By itself"}


def typed(sheet, title, row, column, text):
    cells = [[*cells, *[""] * 9] for cells in [*editing.cells_of(sheet, title), ()]]
    cells[row][column] = text
    return editing.with_worksheet(sheet, title, cells)


@pytest.mark.parametrize("name", sorted(FAULTY.keys() - {"unsaved"}))
def test_an_edit_a_save_and_an_export_change_one_cell(name):
    content = dice_workbook(**FAULTY[name], pinned=PINNED)
    sheet = typed(sheet_from_upload(content, name="dice.xlsx"), "rules", 3, 0, "0.25")
    assert open_sheet(save_sheet(sheet)) == sheet
    assert contents(rule_workbook(sheet)) == contents(content) | {"rules!A4": (0.25, None)}


WORDS = "name value trigger condition effect conditon turn win x 1 007 1.50 0.1 100% =x #REF!"
CELLS = st.lists(st.lists(st.sampled_from(["", "", "# a", *WORDS.split()]), max_size=5), max_size=4)
TITLES = st.sampled_from(["rules", "Rule", "params", "parms", "state", "invariant", "bots", "t"])


@pytest.mark.slow
@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.dictionaries(TITLES, CELLS, min_size=1, max_size=3))
def test_any_cells_are_linted_listed_and_exported_whole(cells):
    sheet = RuleSheet("any", {title: worksheet(title, rows) for title, rows in cells.items()})
    for finding in lint_sheet(sheet, trial=False).findings:
        editing.typed_in(sheet, finding)
    assert set(editing.titles(sheet).values()) >= cells.keys()
    filled = {title: rows for title, rows in sheet.worksheets.items() if rows}
    assert sheet_from_upload(rule_workbook(sheet), name="any.xlsx").worksheets == filled


def test_a_column_that_the_sheet_lacks_gets_its_heading_when_typed_in():
    sheet = typed(dice_sheet(**FAULTY["comments"]), "params", 3, 3, "30")
    assert sheet.worksheets["params"][2:4] == (
        ("name", "value", "", "high"),
        ("target", "10", "", "30"),
    )
    sheet = typed(sheet, "invariant", 1, 0, "total >= 0")
    game = game_from_sheet(sheet, source="")
    assert (game.param("target").slider[1], game.spec.invariants) == (30, ("total >= 0",))


def test_added_headings_change_addresses_and_nothing_else():
    sheet = dice_sheet(**FAULTY["no_headings"], pinned=PINNED)
    headed = editing.with_headings(sheet, "rules")
    assert headed.rows() == sheet.rows()
    [error] = lint_sheet(headed).errors
    assert (error.cell, editing.typed_in(headed, error)) == ("B4", "totl >= target")
    assert headed.comments[0].address == "B4"


@pytest.mark.parametrize(
    ("order", "addresses"),
    [
        ("0123", ["B3"]),
        ("023", ["B2"]),
        ("013", []),
        ("01", []),
        ("0213", ["B2"]),
        ("01132", ["B5"]),
    ],
)
def test_a_comment_follows_its_row(order, addresses):
    sheet = dice_sheet(pinned={"rules!B3": "why"})
    moved = editing.with_worksheet(
        sheet, "rules", [sheet.worksheets["rules"][int(n)] for n in order]
    )
    assert [comment.address for comment in moved.comments] == addresses


def test_a_comment_outlives_its_cell_s_text_and_damage_does_not_stop_the_game():
    content = dice_workbook(t=[["a"], [1]], pinned={"t!A2": "why"})
    sheet = sheet_from_upload(content, name="dice.xlsx")
    assert typed(sheet, "t", 1, 0, "").comments == sheet.comments != ()
    damaged = edited(content, "xl/comments/comment1.xml", b'ref="A2"', b'ref="?"')
    assert sheet_from_upload(damaged, name="dice.xlsx").worksheets == sheet.worksheets


def test_sheets_are_renamed_added_and_removed():
    sheet = dice_sheet(params=None, parms=PARAMS, Rule=[["old"]], pinned={"parms!A2": "why"})
    sheet = editing.removed(editing.renamed(sheet, "parms", " Params "), "Rule")
    sheet = editing.added(sheet, "loot", ["gold", " weight"])
    assert list(sheet.worksheets) == ["state", "rules", "Params", "loot"]
    assert (sheet.tabs["loot"].columns, sheet.comments[0].sheet) == (("gold", "weight"), "Params")
    assert lint_sheet(sheet, trial=False).passed


def test_a_renamed_sheet_replaces_only_a_standard_one_that_is_untouched():
    sheet = editing.added(empty_sheet(), "parms", ["name", "value"])
    assert editing.renamed(sheet, "parms", "params").worksheets["params"] == (("name", "value"),)
    with pytest.raises(InputError, match="taken by the sheet 'about'"):
        editing.renamed(sheet, "parms", "about")


@pytest.mark.parametrize("title", ["", "RULES", "parameters", "a/b", "History", "x" * 32])
def test_a_name_that_is_taken_or_unfit_for_excel_is_refused(title):
    with pytest.raises(InputError, match=title or "empty"):
        editing.renamed(dice_sheet(), "state", title)
    with pytest.raises(InputError, match=title or "empty"):
        editing.added(dice_sheet(), title)
