"""Mistakes in a workbook's headings, sheet names and kinds of cell."""

import pytest

import ashdeck
from ashdeck.sheets.linting import lint_sheet
from ashdeck.sheets.loading import game_from_sheet
from tests.sheets.rule_workbooks import (
    DICE,
    FAULTY,
    HEADINGS,
    LOSE,
    PARAMS,
    ROLL,
    WIN,
    dice_sheet,
    dice_workbook,
)
from tests.sheets.test_files import run

RULES = ROLL, WIN, LOSE


def findings(**changed):
    return lint_sheet(dice_sheet(**changed), trial=False)


def game(**changed):
    return game_from_sheet(dice_sheet(**changed), source="")


def numbered(*headings):
    return [["No.", *headings], *([number, *rule] for number, rule in enumerate(RULES))]


def with_target(value, code="General"):
    return {"params": [PARAMS[0], ["target", value], PARAMS[2]], "formats": {"B2": code}}


@pytest.mark.parametrize(
    ("changed", "errors"),
    [
        (FAULTY["misspelt_heading"],
         {"rules!C1": "condition?", "params!B2": "'ten'", "rules!D2": "roll?"}),
        (FAULTY["no_headings"], {"rules!B3": "total?"}),
        (FAULTY["dupe"], {"Rule!A1": "both the rules sheet"}),
        ({"rules": [["old"]], "Rule": DICE["rules"]}, {"rules!A1": "both the rules sheet"}),
        ({"rules": numbered("Triger", "Condition", "Effect")}, {"rules!B1": "trigger?"}),
        ({"rules": numbered("Trigger", "Only when", "Effect")}, {"rules!C1": "condition?"}),
        ({"rules": numbered("Trigger", None, "Effect")}, {"rules!C1": "Head it condition"}),
        ({"rules": [["trigger", "owner", "effect", "condtion"], ["turn", None, "win", "TRUE"]]},
         {"rules!D1": "condition?"}),
        (FAULTY["sheetname"], {"parms!A1": "to params"}),
        ({"params": None, "parms": PARAMS[1:]}, {"parms!A1": "to params"}),
        ({"params": PARAMS[:1], "Tuning": PARAMS}, {"Tuning!A1": "to params"}),
        ({"rules": None, "Sheet1": DICE["rules"]}, {"Sheet1!A1": "to rules"}),
        ({"params": None, "state": None, "rules": None, "parms": PARAMS, "sate": DICE["state"],
          "rulse": [HEADINGS, ROLL, ["turn", "totl >= target", "win"], LOSE]},
         {"parms!A1": "to params", "sate!A1": "to state", "rulse!A1": "to rules",
          "rulse!B3": "total?"}),
        # Naming this one params would not help, so it is not blamed.
        ({"params": None, "Prices": [["name", "value"], ["sword", 5]]},
         {"rules!B3": "'target'", "rules!B4": "'tries'"}),
        (FAULTY["unsaved"], {"rules!B3": "no saved value"}),
        ({"bots": [["bot", "action", "condition"], ["a", "go", "=Z1"]],
          "rules": [*DICE["rules"], ["action:go"]], "invariant": [["condition"], ["=Z1"]]},
         {"bots!C2": "no saved value", "invariant!A2": "no saved value"}),
        ({"rules": [HEADINGS, ROLL, ["turn", "#NAME?", "win"]]}, {"rules!B3": "error #NAME?"}),
        (with_target(1, "0%") | {"state": [["total", 0]],
                                 "rules": [HEADINGS, ["turn", "chance(target, 100)", "win"]]},
         {"rules!B2": "write chance(p)"}),
    ],
)  # fmt: skip
def test_the_mistake_itself_is_named_and_not_what_follows_from_it(changed, errors):
    found = {f"{error.sheet}!{error.cell}": str(error) for error in findings(**changed).errors}
    assert found.keys() == errors.keys()
    assert all(words in found[cell] for cell, words in errors.items())


@pytest.mark.parametrize(
    ("changed", "cell", "words"),
    [
        ({"rules": [["trigger", "conditon", "effect"], *RULES]}, "rules!B1", "read as condition"),
        ({"params": [["name", "value", "hihg"], ["target", 10, 30], PARAMS[2]]},
         "params!C1", "high?"),
        ({"params": [["name", "base", "valid"], ["target", 10, 1], PARAMS[2]]},
         "params!C1", "ignored"),
        ({"rules": [["start", None, "total = 9"], *DICE["rules"]]}, "rules!A1", "above the head"),
        ({"invarients": [["total >= 0"]]}, "invarients!A1", "to invariant"),
        ({"botts": [["bot", "action"], ["a", "go"]]}, "botts!A1", "to bots"),
        ({"rules": [[*HEADINGS, "note"], [*ROLL, "=Z1"], WIN, LOSE]}, "rules!D2", "no saved value"),
    ],
)  # fmt: skip
def test_a_doubt_that_leaves_the_game_as_it_is_is_a_warning(changed, cell, words):
    told = [str(found) for found in findings(**changed).warnings]
    assert [words in text for text in told if text.startswith(cell)] == [True]
    assert game(**changed).digest(3) == game().digest(3)


def test_a_table_with_a_name_like_a_standard_sheet_stays_a_table():
    rules = [HEADINGS, ["turn", "roll(6) > parms.value[1]", "win"]]
    assert not findings(params=None, state=None, parms=PARAMS, rules=rules).findings
    [unused] = findings(boots=[["name", "speed"], ["old", 1]]).findings
    assert "never used" in unused.message


def test_whole_percentages_count_as_the_spreadsheet_stores_them():
    changed = with_target(2, "0%")  # the state's 0 in B2 is shown as 0% too
    [doubt] = findings(**changed).findings
    assert (doubt.cell, "counts as 2" in doubt.message) == ("B2", True)
    assert game(**changed).fingerprint == game(**with_target(2)).fingerprint


def test_a_merged_cell_counts_in_each_row_and_a_merged_title_once():
    rules = [
        ["Dice"],
        HEADINGS,
        ROLL,
        ["turn", "total >= target", "total += 0"],
        [None, None, "win"],
    ]
    sheet = dice_sheet(
        params=None,
        state=None,
        rules=[*rules, LOSE],
        merged=["A1:C1", "A4:A5", "B4:B5"],
    )
    assert [list(row.values())[:3] for row in sheet.rows()["rules"]][2:] == [WIN, LOSE]
    assert not sheet.notes


def test_a_misspelt_sheet_name_stops_the_commands_and_the_library(tmp_path, capsys):
    path = tmp_path / "dice.xlsx"
    path.write_bytes(dice_workbook(**FAULTY["sheetname"]))
    assert [error.sheet for error in ashdeck.lint(path).errors] == ["parms"]
    with pytest.raises(ashdeck.InputError, match=r"'parms' .* Rename it to params"):
        ashdeck.load(path)
    for command, status in ("lint", 1), ("convert", 2), ("simulate", 2):
        code, *printed = run(capsys, command, path)
        assert (code, "Rename it to params" in "".join(printed)) == (status, True)
