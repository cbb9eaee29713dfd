import pytest
from pandas import DataFrame

from ashdeck import InputError
from ashdeck.exports.spreadsheets import xlsx_bytes
from ashdeck.plugins.rules.examples import example
from ashdeck.plugins.rules.lint import lint
from ashdeck.plugins.rules.loading import game_from_sheet, sheet_from_upload
from ashdeck.plugins.rules.walkthrough import MAX_KEPT_TURNS, walk_through
from ashdeck.workspace import rule_drafts as drafts
from ashdeck.workspace.shelves import shelve
from tests.plugins.rule_sheets import with_cells


def counter(*rules):
    sheet = with_cells(drafts.empty_sheet(), "state", [["n", "0", None, None]])
    return with_cells(sheet, "rules", [["turn", *rule, None] for rule in rules])


def test_a_workbook_with_errors_is_saved_with_its_addresses_and_findings():
    rows = [["", "", ""], ["trigger", "effect", "author"], ["turn", "wni", "me"]]
    workbook = xlsx_bytes({"Rules": DataFrame(rows, columns=["My game", "", " "])})
    sheet = sheet_from_upload(workbook, name="mine.xlsx")
    again = drafts.open_sheet(drafts.save_sheet(sheet))
    assert again == sheet
    assert [finding.cell for finding in lint(again).findings][-2:] == ["B4", "C3"]
    assert "mine" in [saved.title for saved in drafts.recent_sheets()]


def test_a_file_of_another_shape_is_refused():
    with pytest.raises(InputError, match="not a saved rule sheet"):
        drafts.open_sheet(shelve("rule-sheets", "x", {"sheet_version": 1, "tabs": [1]}))


def test_a_walk_ends_as_the_batch_does():
    game = example("boss-fight").game()
    walk = walk_through(game, seed=5)
    assert f'"turns":{len(walk.steps) - 1}' in game.digest(5).replace(" ", "")
    assert walk.ending in ("Won", "Lost")


def test_a_walk_keeps_the_turns_before_an_error_and_stops_at_its_limit():
    def walked(*rules):
        return walk_through(game_from_sheet(counter(["", "n += 1"], *rules), source="test"))

    broken = walked(["9 / (3 - n) > 99", "win"])
    assert "divides by zero" in broken.error
    assert broken.to_frame().iloc[2].tolist() == [2, "", "2", "n 1 → 2"]
    assert broken.state_frame(2).iloc[0].tolist() == ["n", 1, 2]
    assert str(walked(["n > 5000", "win"])) == f"Still going after {MAX_KEPT_TURNS:,} turns."
