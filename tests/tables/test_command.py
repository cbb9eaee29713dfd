import json

import pytest
from typer.testing import CliRunner

from ashdeck.cli.main import app
from tests.reading import about, numbers
from tests.tables.files import workbook


@pytest.fixture
def run(tmp_path):
    def run(data, *options):
        (tmp_path / "file").write_bytes(data)
        arguments = ["table", str(tmp_path / "file"), *options]
        return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout

    return run


def test_json_gives_every_row_of_the_chosen_sheet(run):
    data = workbook(first=[["a", "b"]], cards=[["名称", "cost"], *[["火球", 2.0]] * 30, ["Ward"]])
    document = json.loads(run(data, "--sheet", "cards", "--json"))
    assert document["columns"] == ["名称", "cost"]
    assert document["rows"] == [["火球", 2]] * 30 + [["Ward", None]]
    assert document["sheets"] == ["first", "cards"]


def test_an_option_settles_what_a_note_reports(run):
    assert "Row 2, column 'n'" in json.loads(run(b"a;n\nx;1.234\n", "--json"))["notes"][0]
    settled = json.loads(run(b"a;n\nx;1.234\n", "--json", "--decimal", "comma"))
    assert (settled["rows"], settled["notes"]) == ([["x", 1234]], [])


def test_the_preview_shows_every_column_and_keeps_text_as_text(run):
    names = [f"[b]column_{number}" for number in range(12)]
    row = ["[/x] :smile:\x1b[2J", *map(str, range(11))]
    output = run("\n".join(["Title", ",".join(names), *[",".join(row)] * 25]).encode())
    assert all(name in output for name in names)
    assert "[/x] :smile:" in output
    assert "\x1b[2J" not in output
    assert numbers(about("columns", output.splitlines())) == [25, 12, 20]
    assert numbers(about("header", output.splitlines())) == [1]
