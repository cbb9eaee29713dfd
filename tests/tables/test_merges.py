import pytest

from ashdeck.tables.reader import read_table
from tests.reading import numbers
from tests.tables.files import contents, edited, workbook


def merged(rows, *ranges, **options):
    return read_table(workbook(s=rows, merged=ranges), **options)


def test_a_merged_cell_gives_its_value_to_every_row():
    rows = [["arm", "size", "won"], ["old", 1.234, "yes"], [None, None, "no"], ["new", 2, "no"]]
    table = merged([*rows, [None, 3, "yes"], [None, 4, "yes"]], "A2:A3", "B2:B3", "A4:A5")
    assert table.text("arm") == ["old", "old", "new", "new", None]
    assert table.numbers("size") == [1.234, 1.234, 2, 3, 4]
    assert "A2:A3, B2:B3, A4:A5" in table.notes[0]


@pytest.mark.parametrize("title", ["A1:C1", "A1:C2", "A1:F2"])
def test_a_merged_title_is_neither_names_nor_data(title):
    table = merged([["Week one"], [], ["arm", "wins", "games"], ["A", 1, 2]], title)
    assert contents(table) == [["arm", "wins", "games"], ["A", 1, 2]]


def test_a_title_between_rows_is_skipped_and_reported():
    table = merged(
        [["name", "hp"], ["Act 1"], ["Rat", 4], ["Act 2"], ["Ogre", 9]], "A2:B2", "A4:B4"
    )
    assert table.rows() == [["Rat", 4], ["Ogre", 9]]
    [note] = table.notes
    assert ("titles" in note, numbers(note)) == (True, [2, 4])


def test_tall_records_and_headings_are_not_repeated():
    rows = [["arm", "wins"], [], ["A", 3], [], ["B", 5]]
    table = merged(rows, "A1:A2", "B1:B2", "A3:A4", "B3:B4", "A5:A900")
    assert contents(table) == [["arm", "wins"], ["A", 3], ["B", 5]]


def test_headings_of_two_rows_give_one_name_a_column():
    rows = [["id", "name", "cost", "Stats"], [None, None, None, "hp", "atk"], [1, "Rat", 2, 4, 5]]
    table = merged(rows, "A1:A2", "B1:B2", "C1:C2", "D1:E1")
    assert contents(table) == [["id", "name", "cost", "hp", "atk"], [1, "Rat", 2, 4, 5]]
    rows = [["name", "Easy", None, "Hard"], [None, "hp", "atk", "hp", "atk"], ["Rat", 1, 2, 3, 4]]
    table = merged(rows, "A1:A2", "B1:C1", "D1:E1")
    assert table.columns == ("name", "Easy.hp", "Easy.atk", "Hard.hp", "Hard.atk")
    assert table.rows() == [["Rat", 1, 2, 3, 4]]


def test_a_label_merged_down_the_side_swallows_no_row():
    table = merged([["Act 1", "name", "hp"], [None, "Rat", 4], [None, "Ogre", 9]], "A1:A3")
    assert table.whole_numbers("hp") == [4, 9]


def test_a_value_hidden_under_a_merge_does_not_count():
    data = workbook(s=[["arm", "won"], ["A", 1], ["stale", 0]])
    ranges = b'</sheetData><mergeCells><mergeCell ref="A2:A3"/></mergeCells>'
    data = edited(data, "xl/worksheets/sheet1.xml", b"</sheetData>", ranges)
    assert read_table(data).text("arm") == ["A", "A"]
