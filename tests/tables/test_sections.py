import pytest

from tests.reading import numbers
from tests.tables.files import contents, read

BANNER = "# ------\n# Report export\n# ------\n# Start date: 20260301\n"
FIRST = "Variant,Users,Conversions\nBaseline,5000,400\nVariant A,5020,470\n"
SECOND = "Variant,Users,Conversions\nBaseline,4000,300\nVariant A,4010,390\n"


@pytest.mark.parametrize(
    "between", ["\n# Start date: 20260308\n", "\n", ",,\nWeek two,,\n", "\nWeek two\n\n"]
)
def test_each_table_of_a_text_file_is_a_sheet(between):
    text = BANNER + FIRST + between + SECOND
    table = read(text)
    assert (table.sheet, table.sheets) == ("Table 1", ("Table 1", "Table 2"))
    assert table.rows() == [["Baseline", 5000, 400], ["Variant A", 5020, 470]]
    assert numbers(table.notes[0].partition("Table 1")[2])[:2] == [1, 7]
    assert "Table 2" in table.notes[0]
    second = read(text, sheet="table2")
    assert second.whole_numbers("Conversions") == [300, 390]
    assert second.location(1, "Users").row == text.count("\n")
    assert read(text, header_row=second.header_row).rows() == second.rows()
    assert table.sheets == ("Table 1", "Table 2")


def test_the_widest_table_is_read_first():
    text = BANNER + "Variant,Users\nBaseline,5000\nVariant A,5020\n\n# Again\n" + FIRST
    assert read(text).whole_numbers("Conversions") == [400, 470]
    assert read(text, sheet="Table 1").columns == ("Variant", "Users")


def test_tables_that_share_no_name():
    text = "card,cost,damage\nJab,1,6\n\nenemy,hp,attack\nRat,4,1\n"
    assert contents(read(text, sheet="Table 2")) == [["enemy", "hp", "attack"], ["Rat", 4, 1]]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("name,cost\nJab,1\n\nWhirl,X\nBash,2\n", 3),
        ("name,cost,note\nJab,1,\n\nWhirl,X,rare\nBash,2,\n", 3),
        ("arm,won\nA,lost\n\nB,won\nB,lost\n", 3),
        ("arm,wins,games\nA,1,2\n\nB,n/a,n/a\nC,3,4\n", 3),
        ("arm,wins,games\nA,1,2\n\n# week two\nB,2,3\nC,3,4\n", 4),
        ("Owner,Design\n\narm,wins,games\n\nA,1,2\n\nB,3,4\n", 2),
    ],
)
def test_a_blank_row_alone_starts_no_table(text, rows):
    table = read(text)
    assert (table.sheets, len(table)) == ((), rows)
