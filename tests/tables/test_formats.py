import json

import pandas as pd
import pytest

from ashdeck.core.errors import InputError
from ashdeck.tables.reader import read_table
from tests.reading import about, numbers
from tests.tables.files import contents, read, workbook

CARDS = [["name", "cost"], ["Jab", 1], ["Ward", 2]]


@pytest.mark.parametrize(
    "text",
    [
        "name,cost\nJab,1\nWard,2",
        "name;cost\r\nJab;1\r\nWard;2\r\n",
        "name\tcost\rJab\t1\rWard\t2\r",
        "sep=|\nname|cost\nJab|1\nWard|2\n",
        '"name", "cost"\n"Jab", 1\n"Ward", 2\n',
        "name ,cost,\n Jab ,1,\n   \nWard,2.0\n,,\n,,\n",
        '[{"name": "Jab", "cost": 1}, {"cost": "2", "name": "Ward"}]',
        '{"name": "Jab", "cost": 1}\n\n{"name": "Ward", "cost": 2}\n',
        '{"exported": "today", "cards": [{"name": "Jab", "cost": 1}, {"name": "Ward", "cost": 2}]}',
        '{"name": ["Jab", "Ward"], "cost": [1, 2]}',
        json.dumps(CARDS),
        json.dumps({"columns": CARDS[0], "rows": CARDS[1:]}),
        pd.DataFrame(CARDS[1:], columns=CARDS[0]).to_json(),
    ],
)
def test_the_same_table_in_another_form(text):
    assert contents(read(text)) == CARDS


@pytest.mark.parametrize(
    ("encoding", "word"),
    [
        *((codec, "火球é") for codec in ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]),
        *(("gbk", word) for word in ["火球术", "A组", "是", "戰鬥開始", "魑魅"]),
        *(("cp1252", word) for word in ["Épée", "Größe", "Poção", "café", "Rogue’s", "5 €", "Ñu"]),
    ],
)
def test_encodings(encoding, word):
    table = read_table(f"name,cost\n{word},1\n".encode(encoding))
    assert contents(table) == [["name", "cost"], [word, 1]]
    assert bool(table.notes) == (encoding in ("gbk", "cp1252"))


@pytest.mark.parametrize(
    ("encoding", "called", "names"),
    [
        ("cp932", "Shift JIS", ["こうげき", "防御", "ファイア"]),
        ("euc_kr", "EUC-KR", ["타격", "수비", "강타"]),
        ("big5", "Big5", ["火球術", "打擊", "防禦", "治療", "冰霜新星", "毒刃", "弓箭手", "金幣"]),
        ("cp1251", "Windows-1251", ["Удар", "Защита", "Огонь"]),
        ("gbk", "GBK", ["打击", "防御", "重击"]),
        ("cp1252", "Windows-1252", ["Épée", "Flèche", "Éclair"]),
    ],
)
@pytest.mark.parametrize("plain_rows", [0, 500])
def test_excels_csv_in_other_languages(encoding, called, names, plain_rows):
    names = ["Jab"] * plain_rows + names
    text = "name,cost,damage\r\n" + "".join(f"{name},1,6\r\n" for name in names)
    table = read_table(text.encode(encoding))
    assert table.text("name") == names
    assert called in table.notes[0]


@pytest.mark.parametrize("shape", ["[\n%s]", '{"enemies": [%s]}'])
def test_null_records_are_skipped_and_reported(shape):
    table = read(shape % 'null,\n{"name": "Jab", "cost": 1}, null, {"name": "Ward", "cost": 2}')
    assert contents(table) == CARDS
    assert table.location(1, "cost").row == 4
    [note] = table.notes
    assert ("null" in note, numbers(note)) == (True, [1, 3])


def test_options_settle_the_encoding_and_the_delimiter():
    data = "名前|値\n火|1\n".encode("shift_jis")
    table = read_table(data, encoding="shift_jis", delimiter="|")
    assert contents(table) == [["名前", "値"], ["火", 1]]


@pytest.mark.parametrize("cell", ["gold += 1; win", "min(a, b) > 0", "0,5"])
def test_a_single_column_is_not_split(cell):
    assert contents(read(f"rule\n{cell}\n{cell}\n", plain=True)) == [["rule"], [cell], [cell]]


def test_locations_survive_titles_blank_rows_short_rows_and_line_breaks():
    table = read('Deck list\n\nname,text,cost\nJab,"two\nlines",1\n\nWard\nHex,x,3\n')
    assert table.rows() == [["Jab", "two\nlines", 1], ["Ward", None, None], ["Hex", "x", 3]]
    assert [str(table.location(row, "cost")) for row in range(3)] == ["C4", "C6", "C7"]
    assert [numbers(about(cause, table.notes)) for cause in ("header", "blank")] == [[1], [5]]
    assert len(table.notes) == 2


def test_short_rows_keep_their_places_in_a_file_of_several_blocks():
    lines = [f"{n},{'x' * 100}" if n % 7000 else str(n) for n in range(1, 45_000)]
    table = read("n,text\n" + "\n".join(lines))
    assert table.whole_numbers("n") == list(range(1, 45_000))
    assert table.text("text")[41_999] is None
    assert table.location(41_999, "n").row == 42_001


def test_a_workbook_gives_every_filled_sheet_and_names_cells():
    rules = [[], [None, "trigger", "effect"], [None, "turn", "win"], [None, "start", "x = 1"]]
    data = workbook(help=[["Fill in the rules"]], empty=[], rules=rules, cards=CARDS)
    tables = {name: read_table(data, sheet=name, plain=True) for name in read_table(data).sheets}
    assert list(tables) == ["help", "rules", "cards"]
    assert str(tables["rules"].location(1, "effect")) == "rules!C4"
    assert tables["cards"].rows() == [["Jab", "1"], ["Ward", "2"]]
    assert read_table(data).sheet == "rules"
    assert "'help', 'cards'" in read_table(data).notes[0]
    assert contents(read_table(data, sheet="Cards")) == CARDS
    with pytest.raises(InputError, match="Did you mean cards"):
        read_table(data, sheet="card")


def test_an_error_cell_is_not_taken_for_an_empty_one():
    table = read_table(workbook(s=[["name", "cost"], ["Jab", 1], ["Ward", "#DIV/0!"]]))
    with pytest.raises(InputError, match=r"Row 3, column 'cost' \(s!B3\) holds '#DIV/0!'"):
        table.numbers("cost")


def test_nested_json_is_flattened():
    table = read('{"jab": {"stats": {"cost": 1}, "tags": ["a", 2]}, "ward": {"rare": true}}')
    assert contents(table) == [
        ["key", "stats.cost", "tags", "rare"],
        ["jab", 1, '["a", 2]', None],
        ["ward", None, None, True],
    ]


def test_a_path_is_read_and_names_its_table(tmp_path):
    path = tmp_path / "卡牌 list.CSV"
    path.write_text("[level],wins\n1,2\n")
    assert (read_table(path).name, read_table(path).columns) == (path.name, ("[level]", "wins"))
    for wrong in (tmp_path, tmp_path / "absent.csv"):
        with pytest.raises(InputError, match="Cannot read"):
            read_table(wrong)


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (b"", {}, "empty"),
        (b",,\n,,\n", {}, "empty"),
        (b"[]", {}, "empty"),
        (b"[null, null]", {}, "empty"),
        (b"##column,\nhp,\n", {}, "no values"),
        (b'a,b\n1,2\n3,"x\n5,6\n', {}, "Row 3 opens a quotation mark"),
        (b'a,b\n1,2\n"x,4\n5,6\n', {}, "Row 3 opens a quotation mark"),
        (b'a, "b"\n1, "2\n3, 4\n', {}, "Row 2 opens a quotation mark"),
        (b"a,b\n1,2\n3,4,5\n6,7\n", {}, "Row 3, column C holds '5', beyond the last column"),
        (b"a,b\n1,\0\n", {}, "line 2 holds a NUL"),
        ("名称,费用\n火球术,1\n".encode() + b"\xff,2\n", {}, "Line 3 is not valid utf-8"),
        (b"\xd0\xcf\x11\xe0....", {}, "old .xls"),
        (b"PK\x03\x04....", {}, "damaged"),
        (b'[{"a": 1},\n,]', {}, "Line 2, column 1 is not valid JSON"),
        (b'[{"a": 1}, 2]', {}, "Row 2 is 2, not a record"),
        (b'[{"a": 1, "a": 2}]', {}, "key 'a' twice"),
        (b'[{"a": "\\ud800"}]', {}, "escape pair"),
        (b'[{"a": ' + b"9" * 5000 + b"}]", {}, "thousands of digits"),
        (b"a\n1\n", {"sheet": "x"}, "no sheets"),
        (b"a\n1\n", {"encoding": "klingon"}, "encoding 'klingon'"),
        (b"a\n1\n", {"delimiter": "ab"}, "delimiter 'ab'"),
        (b"a\n1\n", {"decimal": "dot"}, "point, comma"),
        (b"a\n1\n", {"header_row": 9}, "fills rows 1 to 2"),
        (b"a\n1\n", {"first_row": 1}, "after the header"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_explained(data, options, message):
    with pytest.raises(InputError, match=message):
        read_table(data, **options)
