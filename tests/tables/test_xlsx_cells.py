import io

import pytest
import xlsxwriter

from ashdeck import load
from ashdeck.core.errors import InputError
from ashdeck.sheets.workbook.sheet import sheet_from_workbook
from ashdeck.tables.reader import read_table
from tests.reading import about
from tests.tables.files import edited, read, workbook

SHEET = "xl/worksheets/sheet1.xml"
CARDS = [["name", "cost", "damage"], ["zap", 1, 6], ["bash", 2, "=C2*2"]]


@pytest.mark.parametrize("code", ["0%", "0.00%", "0.0%", "0\\ %", "[Red]+0%;-0%"])
def test_percent_cells_read_as_their_csv_does(code):
    rows = [["name", "share"], ["a", 1], ["b", 0.07], ["c", 0.01234], ["d", 20], ["e", None]]
    table = read_table(workbook(s=rows, formats={f"B{row}": code for row in range(1, 9)}))
    csv = read("name,share\na,100%\nb,7%\nc,1.234%\nd,2000%\ne,\n")
    assert (table.text("share"), table.kinds) == (csv.text("share"), csv.kinds)
    assert table.numbers("share") == [1, 0.07, 0.01234, 20, None]


def test_a_stored_percent_ignores_the_decimal_mark():
    data = workbook(s=[["name", "share"], ["a", 0.01234], ["b", "2,5%"]], formats={"B2": "0%"})
    assert read_table(data, decimal="comma").numbers("share") == [0.01234, 0.025]


@pytest.mark.parametrize("code", ['0"%"', "0\\%", "0_%"])
def test_a_sign_that_is_only_a_label_changes_nothing(code):
    data = workbook(s=[["name", "share"], ["a", 15]], formats={"B2": code})
    assert read_table(data).text("share") == ["15"]


def test_cells_without_addresses_are_found_too():
    data = workbook(s=[["name", "share", "next"], ["a", 0.5, "=B2"]], formats={"B2": "0%"})
    for cell in b' r="B2"', b' r="C2"':
        data = edited(data, SHEET, cell, b"")
    table = read_table(data)
    assert table.text("share") == ["50%"]
    assert "s!C2" in about("formula", table.notes)


def written_with_a_stand_in(value):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet("s")
        for number, row in enumerate(CARDS):
            sheet.write_row(number, 0, row)
        sheet.write_formula("C3", "=C2*2", None, value)
    return file.getvalue()


@pytest.mark.parametrize("data", [workbook(s=CARDS), written_with_a_stand_in(0)], ids=["no", "0"])
def test_a_formula_with_no_saved_value_is_named(data):
    table = read_table(data)
    assert "s!C3" in about("no saved value", table.notes)
    assert table.whole_numbers("cost") == [1, 2]
    with pytest.raises(InputError, match=r"\(s!C3\) holds a formula with no saved value"):
        table.numbers("damage")
    with pytest.raises(InputError, match=r"\(s!C3\) holds a formula"):
        table.outcomes("damage", success="6")


def test_a_saved_value_counts_even_if_it_is_zero_or_empty_text():
    assert read_table(written_with_a_stand_in(12)).numbers("damage") == [6, 12]
    calculated = edited(written_with_a_stand_in(0), "xl/workbook.xml", b' fullCalcOnLoad="1"', b"")
    assert read_table(calculated).numbers("damage") == [6, 0]
    blank = edited(calculated, SHEET, b"><f>C2*2</f><v>0</v>", b' t="str"><f>""</f><v></v>')
    assert read_table(blank).numbers("damage") == [6, None]


def test_a_last_row_and_column_of_unsaved_formulas_are_not_lost():
    table = read_table(workbook(s=[["name", "cost"], ["zap", 1, "=B2"], ["=A2", "=B2"]]))
    assert len(table) == 2
    assert "s!C2, s!A3, s!B3" in about("formulas", table.notes)


def test_a_rule_workbook_with_an_unsaved_condition_is_refused(tmp_path):
    rules = [["trigger", "condition", "effect"], ["turn", "=D1", "win"]]
    (tmp_path / "game.xlsx").write_bytes(workbook(rules=rules))
    with pytest.raises(InputError, match=r"rules!B2.*no saved value"):
        load(tmp_path / "game.xlsx")


def test_a_merged_condition_guards_every_rule_that_it_covers():
    rules = [["trigger", "condition", "effect"], ["turn", "x > 3", "x = 0"], [None, None, "win"]]
    sheet = sheet_from_workbook(workbook(rules=rules, merged=["A2:A3", "B2:B3"]), name="game.xlsx")
    assert [row["condition"] for row in sheet.rows()["rules"]] == ["x > 3", "x > 3"]
