"""Decimals, text and rules in a rule sheet's tables."""

import json

import pytest

from ashdeck.cli.main import main
from ashdeck.exports.content_tables import table_csv, tables_xlsx
from ashdeck.workspace.content.editing import edit_table
from ashdeck.workspace.content.importing import import_table, import_tables
from ashdeck.workspace.content.rows import table_rows
from tests.sheets.market import MARKET
from tests.sheets.rule_sheets import loaded
from tests.tables.files import workbook

HEADINGS = ["Name", "Price", "Gain", "Copies", "Sort", "Use"]
ROWS = [
    ["Oat", 1.4e6, 0.006, 3, "grain", "gold += min(times, 2)"],
    ["Owl", 7.1e19, 1.15, 1, "fruit", None],
]
FILES = {
    "csv": b'Name,Price,Gain,Copies,Sort,Use\nOat,1.4e6,0.6%,3,grain,"gold += min(times, 2)"\n'
    b"Owl,7.1e19,1.15,1,fruit,\n",
    "xlsx": workbook(goods=[HEADINGS, *ROWS]),
    "json": json.dumps([dict(zip(HEADINGS, row, strict=True)) for row in ROWS]).encode(),
}


@pytest.fixture(scope="module")
def game():
    return loaded(MARKET)


def cells(game):
    return [list(row.values()) for row in table_rows(game, "goods")]


@pytest.mark.parametrize("kind", FILES)
def test_a_file_brings_its_decimals_text_and_rules(game, kind):
    after = import_table(game, "goods", FILES[kind]).game
    assert cells(after) == ROWS
    assert loaded(after.to_document()).fingerprint == after.fingerprint


def test_an_export_imports_again_unchanged(game):
    assert import_table(game, "goods", table_csv(game, "goods")).game == game
    assert import_tables(game, tables_xlsx(game)).game.value("goods.Yak.cost") == 5.4e26


@pytest.mark.slow
def test_an_imported_rule_is_played(game):
    file = b"name,use\nYak,gold += 1000 * times\n"
    after = import_table(game, "goods", file, merge=True).game.with_values(rounds=1)
    assert json.loads(after.digest())["gold"] == 3000.5


def test_a_mistake_in_a_rule_is_told_at_its_cell_of_the_file_and_mended_there(game):
    file = b"name,use\n\nElm,glod += 1\n"
    (faulty,) = import_table(game, "goods", file, merge=True).faulty_cells
    assert (faulty.cell, "Did you mean gold?" in faulty.message) == ("B3", True)
    mended = import_table(game, "goods", file, merge=True, mend={"B3": "gold += 1"})
    assert cells(mended.game)[2][-1] == "gold += 1"


def test_a_decimal_among_whole_numbers_is_a_warning_unless_it_is_rounded():
    rules = [{"trigger": "turn", "effect": "gold += loot.gold[0] / 2; win"}]
    game = loaded({"spec_version": 1, "game": "rules", "state": {"gold": 0}, "rules": rules}
                  | {"tables": {"loot": [{"name": "rat", "gold": 1}]}})  # fmt: skip
    file = b"name,gold\nrat,2.5\nyak,5.4e26\n"
    imported = import_table(game, "loot", file)
    assert [row["gold"] for row in table_rows(imported.game, "loot")] == [2.5, 5.4e26]
    assert "/ no longer rounds down" in imported.warnings[0]
    rounded = import_table(game, "loot", file, rounded=True, skip=[3])
    assert (rounded.game.value("loot.rat.gold"), rounded.game.info) == (3, game.info)


def test_a_file_that_lacks_columns_is_warned_of(game):
    imported = import_table(game, "goods", b"name,cost,copies,sort\nOat,1,1,fruit\n")
    assert any("fills gain" in told and "use(times)" in told for told in imported.warnings)
    assert cells(loaded(imported.game.to_document())) == cells(imported.game)


def test_a_row_that_a_rule_names_cannot_be_removed():
    start = {"trigger": "start", "effect": 'add(stall, "Elm")'}
    game = loaded(MARKET | {"rules": [start, *MARKET["rules"]]})
    (problem,) = edit_table(game, "goods", table_rows(game, "goods")[:2]).problems
    assert "rules!C2" in str(problem)
    assert "Elm" in problem.message


def test_a_row_with_a_known_rule_is_only_a_tuning(game):
    rows = table_rows(game, "goods")
    after = edit_table(game, "goods", [*rows, rows[0] | {"name": "Oat", "copies": None}]).game
    assert [str(change) for change in after.changes()] == ["goods.Oat added"]
    assert after.value("goods.Oat.copies") == 0


def test_the_command_writes_a_spec_with_the_imported_rows(tmp_path):
    spec, file, output = (tmp_path / name for name in ("a.json", "goods.csv", "b.json"))
    spec.write_text(json.dumps(MARKET))
    file.write_bytes(FILES["csv"])
    with pytest.raises(SystemExit, match="0"):
        main(["import-table", str(spec), "goods", str(file), "--output", str(output)])
    assert cells(loaded(json.loads(output.read_text()))) == ROWS
