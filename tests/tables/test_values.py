import dataclasses
import inspect

import pytest

from ashdeck.core.errors import InputError
from ashdeck.tables.column import Column
from ashdeck.tables.reader import read_table
from tests.reading import about, numbers
from tests.tables.files import read, workbook


def column(*cells, delimiter=";", **options):
    lines = [f'r{number}{delimiter}"{cell}"' for number, cell in enumerate(cells)]
    return read("\n".join([f"name{delimiter}x", *lines]), **options)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,5", "1.234,5", "1.234", "2"], [1.5, 1234.5, 1234, 2]),
        (["1.5", "1,234.5", "1,234", ".5"], [1.5, 1234.5, 1234, 0.5]),
        (["1,234,567", "1,234"], [1234567, 1234]),
        (["1\u00a0234,5", "1 000", "1'000"], [1234.5, 1000, 1000]),
        (["0,123", "1,234"], [0.123, 1.234]),
        (["49.97%", "7 %", "-0.1%"], [0.4997, 0.07, -0.001]),
        (["12,5%", "５０％"], [0.125, 0.5]),
        (["−3", "+4", "1E3", "2.5e-1"], [-3, 4, 1000, 0.25]),
        (["1", "", "N/A", "nan", "-"], [1, None, None, None, None]),
    ],
)
def test_numbers(cells, expected):
    assert column(*cells).numbers("x") == expected


@pytest.mark.parametrize(
    ("cell", "delimiter", "point", "comma"),
    [("1,234", ";", 1234, 1.234), ("1.234", ";", 1.234, 1234), ("1,234", "\t", 1234, 1.234)],
)
def test_an_ambiguous_number_is_named_and_an_option_settles_it(cell, delimiter, point, comma):
    table = column("5", cell, delimiter=delimiter)
    with pytest.raises(InputError, match=r"Row 3, column 'x' \(B3\).*1234 or 1.234.*decimal mark"):
        table.numbers("x")
    assert table.kinds["x"] == "text"
    assert "(B3)" in table.notes[0]
    assert column("5", cell, delimiter=delimiter, decimal="point").numbers("x") == [5, point]
    assert column("5", cell, delimiter=delimiter, decimal="comma").numbers("x") == [5, comma]


def test_the_rest_of_the_file_can_settle_the_decimal_mark():
    table = read("games;speed\n1.234;0,5\n")
    assert table.rows() == [[1234, 0.5]]
    assert numbers(table.notes[0])[:2] == [1.234, 1234]
    assert read('games,speed\n"1,234",1.234\n').rows() == [[1234, 1.234]]


def test_a_stored_number_has_no_locale():
    data = workbook(s=[["x", "y"], [1.234, "1,5"], ["2,5", 0.125]])
    assert read_table(data, decimal="comma").rows() == [[1.234, 1.5], [2.5, 0.125]]


@pytest.mark.parametrize("cell", ["about 3", "inf", "1e999", "1,2,3", "0x1F", "10²", "5%3", "2,5"])
@pytest.mark.parametrize("before", [2, 300])
def test_a_cell_that_is_not_a_number_is_named(cell, before):
    with pytest.raises(InputError, match=rf"Row {before + 2}, column 'x'"):
        column(*["0.5"] * before, cell).numbers("x")


def test_a_column_of_numbers_that_is_left_as_text_gets_a_note():
    assert "'(2)'" in about("(B3)", column("1", "(2)").notes)


def test_whole_numbers():
    assert column("10101.0", "7", "").whole_numbers("x") == [10101, 7, None]
    table = column("1", "2.5", "x", "9007199254740993")
    problems = table.number_problems("x", whole=True)
    assert list(problems) == [1, 2, 3]
    assert "too large" in problems[3]
    with pytest.raises(InputError, match=r"Row 3.*not a whole number"):
        table.whole_numbers("x")


def test_kinds_and_frame():
    table = read(
        "n,x,ok,code,id,word,blank\n1,0.5,TRUE,007,76561198000000001,None,\n,2,false,1,2,win,\n"
    )
    assert " ".join(table.kinds.values()) == "whole number boolean text text text empty"
    assert table.rows()[0] == [1, 0.5, True, "007", "76561198000000001", "None", None]
    frame = table.to_frame()
    assert [str(kind) for kind in frame.dtypes[:4]] == ["Int64", "Float64", "boolean", "string"]
    assert frame["n"].isna().tolist() == [False, True]
    with pytest.raises(dataclasses.FrozenInstanceError):
        table.sheet = "other"


@pytest.mark.parametrize(
    "pair", ["True/FALSE", "1/0", "1.0/0.0", "YES/no", "Win/LOSS", "是/否", "胜/负", "ｗｉｎ/lose"]
)
def test_outcomes(pair):
    assert column(*pair.split("/"), "", "n/a").outcomes("x") == [True, False, None, None]


def test_a_named_success():
    table = column("win", "Draw", "loss", "", "pass")
    with pytest.raises(InputError, match=r"Row 3, column 'x'.*'Draw'.*counts as a success"):
        table.outcomes("x")
    assert table.outcomes("x", success="draw") == [False, True, False, None, False]
    assert table.outcomes("x", success="win") == [True, False, False, None, False]
    assert column("0", "1", "no").outcomes("x", success="false") == [True, False, True]
    with pytest.raises(InputError, match="Did you mean Draw"):
        table.outcomes("x", success="drew")


def test_columns_are_found_in_any_spelling():
    table = read("MaxHP,name\n4,Rat\n")
    assert table.whole_numbers("max hp") == [4]
    with pytest.raises(InputError, match="Did you mean name"):
        table.text("nane")


def test_a_columns_members_can_be_listed():
    assert "outcome_array" in dict(inspect.getmembers(Column))


@pytest.mark.parametrize("above", ["", "Title\n\n"])
def test_a_text_column_with_a_blank_cell_keeps_its_texts(above):
    """pyarrow 21 to 23 gave other bytes here, for any column that starts below a header."""
    text = above + "name,kind,cost\nJab,attack,1\nWard,,2\nHex,curse,\nZap,spell,3\n"
    table = read(text)
    assert [row[1] for row in table.rows()] == ["attack", None, "curse", "spell"]
    assert table.to_frame()["kind"].dropna().tolist() == ["attack", "curse", "spell"]
    assert table.whole_numbers("cost") == [1, 2, None, 3]
