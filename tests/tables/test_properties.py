import contextlib
import csv
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ashdeck.core.errors import InputError
from ashdeck.tables.playtest import count_playtest
from ashdeck.tables.reader import read_table
from tests.tables.files import contents, edited, workbook

NAMES = ["名称", "games", "speed", "won"]
words = st.text('abz火球,;"\n 1', max_size=6).map(lambda text: f"卡{text}x")
quarters = st.integers(-(10**7), 10**7).map(lambda n: n / 2 + 0.25)
rows = st.lists(
    st.tuples(words, st.none() | st.integers(-(10**7), 10**7), quarters, st.booleans()).map(list),
    min_size=1,
    max_size=6,
)


@given(
    rows=rows,
    delimiter=st.sampled_from(",;\t"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "gbk"]),
    ending=st.sampled_from(["\n", "\r\n"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    above=st.sampled_from([[], [[]], [["Report"], []]]),
    grouping=st.sampled_from(["", ","]),
    european=st.booleans(),
)
def test_any_way_of_saving_text_reads_back(
    rows, delimiter, encoding, ending, quoting, above, grouping, european
):
    def spelt(value):
        if type(value) not in (int, float):
            return value
        text = format(value, grouping)
        return text.translate(str.maketrans(",.", ".,")) if european else text

    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator=ending, quoting=quoting)
    writer.writerows([*above, NAMES, *([spelt(value) for value in row] for row in rows)])
    decimal = "comma" if european and delimiter == "," and grouping else None
    table = read_table(text.getvalue().encode(encoding), decimal=decimal)
    assert contents(table) == [NAMES, *rows]
    assert table.location(len(rows) - 1, "won").row == len(above) + 1 + len(rows)


@pytest.mark.slow
@settings(max_examples=20)
@given(rows=rows)
def test_json_and_xlsx_read_back(rows):
    records = [dict(zip(NAMES, row, strict=True)) for row in rows]
    lines = "\n".join(map(json.dumps, records))
    for data in (json.dumps(records).encode(), lines.encode(), workbook(s=[NAMES, *rows])):
        assert contents(read_table(data)) == [NAMES, *rows]


def use_fully(data, **options):
    """Anything but an InputError fails the test."""
    try:
        table = read_table(data, **options)
    except InputError:
        return
    assert table.to_frame().shape == (len(table.rows()), len(set(table.columns)))
    assert all(table.notes)
    for name in table.columns:
        assert len(table.text(name)) == len(table)
        for accessor in (table.numbers, table.whole_numbers, table.outcomes):
            with contextlib.suppress(InputError):
                assert len(accessor(name)) == len(table)
    with contextlib.suppress(InputError):
        assert all(0 <= arm.successes <= arm.trials for arm in count_playtest(table).arms)


PIECES = [
    *',,,;\t\n\n\n\r"" #%\'-.1019e[]{}:是\ufeff',
    *["##", "##var", "int", "win", "wins", "games", "arm", "user", "Total", "1,234", "n/a", "e999"],
]
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(PIECES),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["", "0", "a", "key", "columns", "rows"]), inner)
    ),
    max_leaves=10,
)


@pytest.mark.slow
@settings(max_examples=250)
@given(
    data=st.binary(max_size=60)
    | st.lists(st.sampled_from(PIECES), min_size=5, max_size=40).map(lambda p: "".join(p).encode())
    | json_values.map(lambda value: json.dumps(value).encode()),
    options=st.sampled_from([{}, {}, {"plain": True}, {"header_row": 2}, {"first_row": 2}]),
)
def test_any_bytes_give_a_table_or_an_input_error(data, options):
    use_fully(data, **options)


BOOK = workbook(s=[["arm", "won"], ["A", 1], ["B", 0]])


@settings(max_examples=40)
@given(
    old=st.sampled_from([b'"B2"', b'"n"', b"<v>1", b"</row>", b'"2"', b"<c ", b"<sheetData>"]),
    new=st.sampled_from([b"", b'"A0"', b'"s"', b'"e"', b"<v>1e999", b"<v>nan", b'"-1"', b"<"]),
    cut=st.integers(0, len(BOOK)),
)
def test_a_damaged_workbook_gives_a_table_or_an_input_error(old, new, cut):
    use_fully(edited(BOOK, "xl/worksheets/sheet1.xml", old, new))
    use_fully(BOOK[:cut] + b"\xff" + BOOK[cut + 1 :])


@pytest.mark.parametrize("last_row", ["7,end\n", "7\n", '7,"two\nlines"\n'])
def test_a_file_large_enough_for_several_threads_keeps_its_rows_in_order(last_row):
    rows = "".join(f"{number},some words of text\n" for number in range(200_000))
    frame = read_table(f"id,note\n{rows}{last_row}".encode(), name="large.csv").to_frame()
    assert frame["id"].tolist() == [*range(200_000), 7]
