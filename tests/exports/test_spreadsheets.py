import csv
import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ashdeck.core.errors import InputError
from ashdeck.exports.spreadsheets import csv_bytes, xlsx_bytes
from ashdeck.tables.reader import read_table
from tests.tables.files import contents

TEXTS = [
    "=1+1",
    "@x",
    "+a",
    "-a",
    "'=b",
    "火球; 冰, 雷",
    "https://example.com",
    "<r>&</r>",
    "{=A1}",
]
FRAME = pd.DataFrame(
    {
        "=name": TEXTS,
        "cost": pd.array([-3, None, *range(7)], dtype="Int64"),
        "odds": [-0.125, 1.234, np.nan, *[1e-9] * 6],
        "rare": [True, False, True] * 3,
    }
)


def both(frame):
    return csv_bytes(frame), xlsx_bytes({"s": frame})


def test_csv_guards_text_and_leaves_numbers_alone():
    data = csv_bytes(FRAME)
    assert data.startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))
    assert [row[0] for row in rows[:6]] == ["'=name", "'=1+1", "'@x", "'+a", "'-a", "''=b"]
    assert rows[1][1:3] == ["-3", "-0.125"]


def test_xlsx_holds_text_as_text_under_a_bold_frozen_header():
    sheet = openpyxl.load_workbook(io.BytesIO(xlsx_bytes({"cards": FRAME})))["cards"]
    assert [(cell.value, cell.data_type, cell.hyperlink) for cell in sheet["A"]] == [
        (text, "s", None) for text in ["=name", *TEXTS]
    ]
    assert (sheet["B2"].value, sheet["B3"].value, sheet["D2"].value) == (-3, None, True)
    assert (sheet["A1"].font.bold, sheet["A2"].font.bold, sheet.freeze_panes) == (True, False, "A2")
    assert sheet.column_dimensions["A"].width > len("https://example.com")


def test_xlsx_does_not_depend_on_the_clock():
    data = xlsx_bytes({"cards": FRAME})
    assert data == xlsx_bytes({"cards": FRAME.copy()})
    archive = zipfile.ZipFile(io.BytesIO(data))
    assert {part.date_time[0] for part in archive.filelist} == {1980}
    assert archive.read("docProps/core.xml").count(b"2000-01-01T00:00:00Z") == 2


def test_sheet_names_are_made_valid():
    wanted = ["a/b?", "A_B_", "", "'x'", "History", "y" * 40, "y" * 41]
    names = list(read_table(xlsx_bytes(dict.fromkeys(wanted, FRAME))).sheets)
    assert names == ["a_b_", "A_B_ (2)", "Sheet", "x", "History (2)", "y" * 31, "y" * 27 + " (2)"]


def test_what_excel_cannot_hold_is_refused():
    with pytest.raises(InputError, match="Export it as CSV"):
        xlsx_bytes({"s": pd.DataFrame({"n": np.zeros(2**20)})})
    with pytest.raises(InputError, match="Row 2, column 1"):
        xlsx_bytes({"s": pd.DataFrame({"text": ["x" * 40_000]})})


@pytest.mark.parametrize(
    "frame",
    [
        FRAME,
        FRAME[:0],
        pd.DataFrame({"effect": ["gold += 1; win", "a, b; c", "x; y"]}),
        pd.DataFrame({"name": ["a", "b"], "text": ['say "hi", "bye"', "_x0041_"]}),
    ],
)
def test_files_read_back_unchanged(frame):
    rows = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    for data in both(frame):
        assert contents(read_table(data)) == [list(frame.columns), *rows]


def test_a_long_integer_keeps_every_digit():
    for data in both(pd.DataFrame({"seed": [2**63 - 1]})):
        assert read_table(data).text("seed") == [str(2**63 - 1)]


texts = st.text("=+-@' \t\n\",;#a1火<&", min_size=1, max_size=6).map(str.strip).filter(bool)


@pytest.mark.slow
@settings(max_examples=40)
@given(st.lists(st.tuples(texts, st.integers(-999, 999)).map(list), min_size=1, max_size=4))
def test_any_text_reads_back(rows):
    for data in both(pd.DataFrame(rows, columns=["name", "cost"])):
        table = read_table(data)
        assert table.text("name") == [name for name, _ in rows]
        assert table.whole_numbers("cost") == [cost for _, cost in rows]
