import json
from pathlib import Path

import pytest

from ashdeck import load
from ashdeck.cli.main import main
from tests.reading import about, numbers
from tests.tables.files import workbook

CARDS = "Title,Energy,Kind,Values\nzap,1,hit,9/2\nwall,X,guard,5\nhex,2,curse,0\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("cards.csv").write_text(CARDS)

    def command(flags, file="cards.csv"):
        with pytest.raises(SystemExit) as stop:
            main(["import-table", "deckbuilder", "cards", file, *flags.split()])
        return stop.value.code or 0, *capsys.readouterr()

    return command


def test_an_import_becomes_a_spec(run):
    damage = "--column damage=Values --part damage=1 --times damage=2 --where damage=Kind=hit"
    block = "--column block=Values --where block=Kind=guard --if-empty count=3"
    code, out, err = run(f"{damage} {block} --mend B3=2 -o deck.json")
    assert (code, "Wrote deck.json" in out) == (0, True)
    assert load("deck.json").spec.rows("cards") == (
        {"name": "zap", "cost": 1, "damage": 18, "count": 3},
        {"name": "wall", "cost": 2, "block": 5, "count": 3},
        {"name": "hex", "cost": 2, "count": 3},
    )
    assert numbers(about("hex", err.splitlines()))[:2] == [1, 3]


def test_a_faulty_cell_writes_nothing_until_it_is_settled(run):
    code, _, err = run("-o deck.json")
    assert (code, "(B3)" in err, "--mend" in err) == (2, True, True)
    assert not Path("deck.json").exists()
    code, out, err = run("--skip-faulty --column draw=Energy --json")
    document = json.loads(out)
    assert (code, document["skipped"], [r["draw"] for r in document["rows"]]) == (0, [3], [1, 2])
    assert "row 3 (wall)" in err
    assert "cost and draw" in document["warnings"][1]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--column dmage=Values", "Did you mean damage"),
        ("--column damage", "with = between"),
        ("--part damage=1", "--column damage=HEADING"),
        ("--times cost=twice", "such as 10"),
        ("-o cards.csv", "suffix .json"),
    ],
)
def test_a_bad_flag_is_explained(run, flags, message):
    code, _, err = run(flags)
    assert (code, message in err) == (2, True)


def test_the_output_never_replaces_the_file(run):
    Path("mine.json").write_text(records := '[{"name": "a", "cost": 1}]')
    assert run("-o mine.json", "mine.json")[0] == 2
    assert Path("mine.json").read_text() == records


def test_a_board_by_its_area_and_all_of_a_workbook(ashdeck, tmp_path):
    file, spec = tmp_path / "level.xlsx", tmp_path / "level.json"
    file.write_bytes(workbook(Sheet1=[[*"x.j"], [*"..."], [*"..q"]], Goals=[["goal"], ["jelly"]]))
    refused = ashdeck("import-table", "match3", "all", file, "--output", spec)
    assert (refused.status, spec.exists()) == (2, False)
    assert "Sheet1!C3" in refused.err
    assert "--merge" in ashdeck("import-table", "match3", "all", file, "--merge").err
    options = "--area", "A1:D3", "--mend", "C3=c2", "--json"
    rows = ashdeck("import-table", "match3", "layout", file, *options).json["rows"]
    assert (rows[0]["A"], rows[2]["C"]) == ("X", "C2")

    file.write_bytes(workbook(Sheet1=[[*"x.j"], [*"..."], [*"..."]], Goals=[["goal"], ["jelly"]]))
    assert ashdeck("import-table", "match3", "all", file, "--output", spec).status == 0
    assert [*json.loads(spec.read_text())["rules"]] == ["layout", "goals"]
