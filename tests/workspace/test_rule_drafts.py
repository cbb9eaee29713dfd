import json

import pytest
from pandas import DataFrame

from ashdeck import InputError
from ashdeck.exports.spreadsheets import xlsx_bytes
from ashdeck.sheets.examples import example
from ashdeck.sheets.linting import lint_sheet
from ashdeck.sheets.loading import game_from_sheet, sheet_from_upload
from ashdeck.sheets.walkthrough import MAX_KEPT_STEPS, walk_through
from ashdeck.workspace import rule_drafts as drafts
from ashdeck.workspace.store import save_in_group
from tests.reading import numbers
from tests.released.test_formats import SAMPLES
from tests.sheets.rule_sheets import with_cells


def counter(*rules):
    sheet = with_cells(drafts.empty_sheet(), "state", [["n", "0", None, None]])
    return with_cells(sheet, "rules", [["turn", *rule, None] for rule in rules])


def test_a_workbook_with_errors_is_saved_with_its_addresses_and_findings():
    rows = [["", "", ""], ["trigger", "effect", "author"], ["turn", "wni", "me"]]
    workbook = xlsx_bytes({"Rules": DataFrame(rows, columns=["My game", "", " "])})
    sheet = sheet_from_upload(workbook, name="mine.xlsx")
    again = drafts.open_sheet(drafts.save_sheet(sheet))
    assert again == sheet
    assert [finding.cell for finding in lint_sheet(again).findings][-2:] == ["B4", "C3"]


def version_1(rules, *notes):
    """A draft as the first release saved it. `rules` replaces parts of that tab."""
    [path] = (SAMPLES / "workspace" / "rule-sheets").glob("*/*.json")
    document = json.loads(path.read_text(encoding="utf-8"))
    document["tabs"]["rules"] |= rules
    keys = "severity", "sheet", "cell", "message", "remedy"
    document["notes"] = [dict(zip(keys, ("error", *note, ""), strict=True)) for note in notes]
    return document, drafts.open_sheet(save_in_group("rule-sheets", "old", document))


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"letters": ["D", "B", "C", "F"]},
        {
            "rows": [
                [1, "action:roll", "", "square += 1", "no headings"],
                [4, "turn", "", "win", ""],
            ]
        },
        {"title": "规则", "header_row": 3, "rows": [[5, "action:roll", "", "win", ""]]},
    ],
)
def test_a_draft_of_version_1_reads_as_it_did(rules):
    document, sheet = version_1(rules)
    assert sheet.rows() == {
        key: [dict(zip(tab["columns"], row[1:], strict=True)) for row in tab["rows"]]
        for key, tab in document["tabs"].items()
    }
    assert not sheet.notes
    assert drafts.open_sheet(drafts.save_sheet(sheet)) == sheet


def test_a_draft_of_version_1_does_not_run_without_the_cells_that_it_lacks():
    _, sheet = version_1({}, ("rules", "E1", "There is no column 'Conditon'."))
    assert [error.cell for error in lint_sheet(sheet, trial=False).errors] == ["B2"]
    _, sheet = version_1({}, ("Rule", "A1", "'Rule' and 'rules' are both the rules sheet."))
    assert [error.sheet for error in lint_sheet(sheet, trial=False).errors] == ["Rule"]


def test_a_file_of_another_shape_is_refused():
    with pytest.raises(InputError, match="not a saved rule sheet"):
        drafts.open_sheet(save_in_group("rule-sheets", "x", {"sheet_version": 1, "tabs": [1]}))


def test_a_walk_ends_as_the_batch_does():
    game = example("boss-fight").game()
    walk = walk_through(game, seed=5)
    assert f'"turns":{len(walk.steps) - 1}' in game.digest(5).replace(" ", "")
    assert walk.ending in ("Won", "Lost")


@pytest.mark.slow
def test_a_walk_keeps_the_turns_before_an_error_and_stops_at_its_limit():
    def walked(*rules):
        return walk_through(game_from_sheet(counter(["", "n += 1"], *rules), source="test"))

    broken = walked(["9 / (3 - n) > 99", "win"])
    assert "divides by zero" in str(broken.error)
    assert broken.to_frame().iloc[2].tolist() == [2, 2, "", "2", "n 1 → 2"]
    assert (broken.at(2).before["n"], broken.at(2).state["n"]) == (1, 2)
    endless = walked(["n > 5000", "win"])
    assert (endless.error, numbers(endless)) == (None, [MAX_KEPT_STEPS])
