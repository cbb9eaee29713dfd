"""Piles, named formulas and decimals as cells, and workbooks that use those titles otherwise."""

import io

import openpyxl
import pytest

from ashdeck.core.errors import InputError
from ashdeck.exports.rule_workbook import rule_workbook
from ashdeck.sheets.documents import sheet_from_document
from ashdeck.sheets.loading import game_from_sheet, sheet_from_upload
from ashdeck.sheets.workbook import editing
from ashdeck.sheets.workbook.headings import COLUMNS
from ashdeck.sheets.workbook.sheet import RuleSheet, sheet_from_rows
from ashdeck.workspace.rule_drafts import empty_sheet
from tests.sheets.market import MARKET
from tests.sheets.rule_sheets import RUIN
from tests.sheets.rule_workbooks import HEADINGS, LOSE, ROLL, WIN, dice_workbook


def dice(**tabs):
    return sheet_from_upload(dice_workbook(**tabs), name="dice.xlsx")


def exported(sheet):
    content = rule_workbook(sheet)
    return sheet_from_upload(content, name="a.xlsx"), openpyxl.load_workbook(io.BytesIO(content))


def test_every_key_of_a_spec_has_its_cell():
    seated = {"players": 2, "seats": [None, "Mage"], "clock": "t (days)", "length": "gold"}
    rows = sheet_from_document(MARKET | seated).rows()
    about = {row["name"]: row["value"] for row in rows["about"]}
    assert about == {"id": "market", "kind": "Trading", "score": "gold", "spec_version": "2"} | {
        "players": "2", "seat 2": "Mage", "clock": "t (days)", "length": "gold"
    }  # fmt: skip
    assert [(row["show"], row["track"]) for row in rows["state"]] == [("", "yes"), ("no", "")]
    assert (rows["piles"][0]["of"], rows["formulas"][0]["note"]) == ("goods", "A use")
    assert rows["bots"][0]["prefer"] == "good.gain"
    assert [row["cost"] for row in rows["goods"]] == ["15.0", "5.4e+26", "2.1e+15"]
    assert list(rows["goods"][0])[-1] == "use(times)"


@pytest.mark.parametrize(("version", "text"), [(1, "2"), (2, "2.0")])
def test_a_whole_float_keeps_its_point_from_version_2(version, text):
    sheet = sheet_from_document(RUIN | {"spec_version": version, "params": {"stake": 2.0}})
    assert sheet.tabs["params"].texts("value") == [text]


@pytest.mark.parametrize(
    ("changed", "message"),
    [
        ({"piles": {"deck": {"refil": "x"}}}, "piles.deck: .* Did you mean refill"),
        ({"piles": {"deck": "cards"}}, "piles.deck"),
        ({"state": {"gold": {"strat": 0}}}, "state.gold: .* Did you mean start"),
        ({"formulas": {"f": {"notes": ""}}}, "formulas.f: .* Did you mean note"),
        ({"spec_version": "1"}, "Write 1, without quotes"),
    ],
)
def test_a_misspelt_key_is_named(changed, message):
    with pytest.raises(InputError, match=message):
        sheet_from_document(MARKET | changed)


def test_a_sheet_that_needs_none_has_no_optional_tab_or_column():
    sheet = sheet_from_document(RUIN)
    for copy in sheet, sheet_from_rows(sheet.rows()):
        assert list(copy.worksheets) == ["params", "state", "rules", "invariant", "bots", "about"]
        assert copy.worksheets["state"][0] == ("name", "start", "label", "help")
    assert sheet.tabs["state"].cells()[0]["track"].text == ""
    assert list(exported(empty_sheet())[0].worksheets) == list(COLUMNS)


@pytest.mark.parametrize("headings", [["name", "height"], ["name", "of"]])
def test_a_look_up_table_may_be_called_piles(headings):
    rule = ["turn", None, f"total += piles.{headings[1]}[0]"]
    sheet = dice(rules=[HEADINGS, rule, WIN, LOSE], piles=[headings, ["tall", 5]])
    assert '"total":10' in game_from_sheet(sheet, source="").digest()
    assert list(editing.titles(sheet).values()).count("piles") == 1
    sheet = editing.with_cell(sheet, editing.titles(sheet)["piles"], "A2", "deck")
    assert (sheet.tabs["piles"].texts("name"), list(sheet.tables)) == (["deck"], ["piles"])
    assert sheet_from_rows(sheet.rows()).rows() == sheet.rows()


def test_a_sheet_of_formulas_is_notes_until_a_rule_uses_one():
    prose = [["Name", "Formula"], ["total", "the dice so far"], ["bonus", "one, for now"]]
    game = game_from_sheet(dice(Formulas=prose), source="")
    assert game.fingerprint == game_from_sheet(dice(), source="").fingerprint
    assert "'Formulas' is ignored" in game.warnings()[0]
    used = dice(Formulas=prose, rules=[HEADINGS, [*ROLL[:2], "total += bonus"], WIN, LOSE])
    assert used.tabs["formulas"].texts("name") == ["total", "bonus"]


def test_a_variable_called_track_is_no_heading():
    assert dice(state=[["track", "tries"]]).tabs["state"].texts("name") == ["track"]


def test_a_cell_under_an_offered_column_brings_its_heading():
    sheet = editing.with_cell(sheet_from_document(RUIN), "state", "F2", "yes")
    assert sheet.tabs["state"].texts("track") == ["yes"]
    with pytest.raises(InputError, match="no cell 'B0'"):
        editing.with_cell(sheet, "state", "B0", "yes")


@pytest.mark.parametrize(
    ("text", "stored"),
    [
        *(("1.15", 1.15), ("0.6%", 0.006), ("200%", 2), ("5.4e+26", 5.4e26), ("1e-07", 1e-7)),
        *((text, text) for text in ("1.0", "1e3", "0.30000000000000004", "1e999", "=hp + 1")),
    ],
)
def test_a_cell_is_a_number_in_excel_where_it_reads_back_the_same(text, stored):
    copy, book = exported(RuleSheet("a", {"params": (("name", "value"), ("x", text))}))
    assert (copy.tabs["params"].texts("value"), book["params"]["B2"].value) == ([text], stored)


def test_a_column_of_decimals_is_numbers_in_excel_and_a_long_formula_wraps():
    long = "=" + " + ".join(["gold"] * 30)
    copy, book = exported(sheet_from_document(MARKET | {"formulas": {"f": long}}))
    assert [cell.value for cell in book["goods"]["B"][1:]] == [15, 5.4e26, 2.1e15]
    cell = book["formulas"]["B2"]
    assert (cell.value, cell.data_type, cell.alignment.wrap_text) == (long, "s", True)
    assert (cell.quotePrefix, book["formulas"].row_dimensions[2].height) == (True, 4 * 15)
    assert copy.tabs["formulas"].texts("formula") == [long]
