"""Reading a table of levels, and writing it back with only some cells changed."""

import io
import json
import zipfile

import openpyxl
import pytest
from openpyxl.styles import Font, PatternFill

import ashdeck
from ashdeck.studies.campaigns import editing
from ashdeck.studies.campaigns.level_file import LevelFile
from ashdeck.studies.campaigns.levels import level_key, read_levels
from tests.fakes import curve_game
from tests.tables.files import book_of

GAME = curve_game(range(101))


def read(content, game=GAME, name="levels.csv"):
    data = content.encode() if isinstance(content, str) else content
    return read_levels(game, LevelFile(name, data))


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_a_blank_cell_keeps_the_games_value():
    levels = read("Level;X;y;Target\na;10;;60\nb;;2;45,5\n", GAME.with_values(x=7))
    assert [(g.value("x"), g.value("y")) for g in levels.games] == [(10, 0), (7, 2)]
    assert ([level.target for level in levels.levels], levels.warnings) == ([0.6, 0.455], ())


def test_each_fault_is_named_and_the_rest_goes_on():
    levels = read(
        "level,x,xx,target\n a ,1,0,50%\nA,2,0,\nb,500,0,\nc,lots,0,\n,3,0,\nd,4,0,150%\ne,5,0,\n"
    )
    assert [level.name for level in levels.levels] == ["a", "d", "e"]
    assert levels.left_out == ("b", "c")
    wanted = [
        "row 3: its name 'A' repeats 'a' of row 2",
        "row 6, which has no level's name",
        "column 'xx', which is no value of Curve. Did you mean x?",
        "level 'b'. x is 500, which is out of range",
        "level 'c'. Row 5, column 'x' (B5) holds 'lots'",
        "(D7) holds '150%', which is not a rate",
    ]
    assert all(part in told for part, told in zip(wanted, levels.warnings, strict=True))


@pytest.mark.parametrize(
    ("content", "told"),
    [
        ("x,y\n1,2\n", "no column called level"),
        ("level,x\n", "Add a row for each level"),
        ("level,x\n,1\n,2\n", "row 2, which has no level's name"),
        ("level,x\na,999\n", "x is 999"),
        ("level,x\n" + "a,1\n" * 10_001, "the limit is 10,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_table_with_nothing_to_play_is_refused(content, told):
    with pytest.raises(ashdeck.InputError, match=told):
        read(content)


def test_names_match_in_any_case_or_padding():
    assert level_key("  Cave   007 ") == level_key("cave 7")
    assert len({*map(level_key, ["1.05", "1.5", "10", "100", "0"])}) == 5


def test_a_further_sheet_gives_a_level_its_own_rows():
    game = ashdeck.load("tower-defense")
    book = book_of(
        waves=[
            ["level", "name", "count", "gap"],
            ["ONE", "wave1", 3, None],
            ["one", "rush", 9, 0.25],
            ["bad", "wave1", -1, 1],
            ["nine", "wave1", 1, 1],
        ],
        plan=[["level", "waves.rush.count"], ["one", 11], ["two", None], ["bad", None]],
        notes=[["Ask about the boss"]],
    )
    levels = read(saved(book), game, "levels.xlsx")
    one, two = levels.games
    assert one.spec.names("waves") == ["wave1", "rush"]
    paths = "waves.wave1.count", "waves.wave1.gap", "waves.rush.count", "waves.rush.gap"
    assert [one.value(path) for path in paths] == [3, game.value("waves.wave1.gap"), 11, 0.25]
    assert two.spec == game.spec
    assert "no level: 'nine'" in levels.warnings[0]
    assert "level 'bad'. Row 4, column 'count' (waves!C4) is -1" in levels.warnings[1]
    suffix, text = editing.as_text(levels)
    assert read(text, game, f"levels{suffix}").games == levels.games


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_csv_keeps_its_dialect(codec):
    before = 'sep=;\r\nlevel;x;note\r\n"Café; ""1""";"1";"two\nlines"\r\nb; 2;é\r\nc;3;'
    levels = read(before.encode(codec))
    file = editing.with_values(levels, {(0, "x"): 10, (1, "x"): 20})
    assert file.data == before.replace('"1";"two', '"10";"two').replace(" 2", " 20").encode(codec)


def test_a_csv_gains_and_loses_columns_and_rows():
    levels = read("level;x\r\na;1\r\nb;2")
    file = editing.with_targets(GAME, levels, {1: 0.625})
    assert file.data == b"level;x;target\r\na;1;\r\nb;2;62,5%"
    longer = editing.with_grid(file, [*editing.grid_of(file), ["=c", "3", None]])
    assert [level.name for level in read(longer.data).levels] == ["a", "b", "=c"]
    assert b"\r\n'=c;3;" in longer.data
    shorter = editing.with_grid(file, editing.grid_of(file)[1:])
    assert shorter.data == b"level;x;target\r\nb;2;62,5%\r\n"


@pytest.mark.parametrize(("typed", "drawn"), [("50%", "62%"), ("0.5", "0.62"), ("50", "62")])
def test_a_target_is_written_like_the_others(typed, drawn):
    file = editing.with_targets(GAME, read(f"level,target\na,{typed}\nb,\n"), {1: 0.62})
    assert file.data.decode() == f"level,target\na,{typed}\nb,{drawn}\n"


def test_json_keeps_its_other_keys():
    document = {"version": 3, "levels": [{"level": "a", "x": 1}, {"level": "b", "y": 2}]}
    levels = read(json.dumps(document, indent=2), name="levels.json")
    document["levels"][1]["x"] = 9
    assert editing.with_values(levels, {(1, "x"): 9}).data.decode() == json.dumps(
        document, indent=2
    )


def styled_workbook():
    book = book_of(
        levels=[["Act one"], [], ["level", "x", "target"], ["a", 1, 0.5], ["b", None, 0.4]],
        sums=[["total", "=SUM(levels!B4:B5)"]],
    )
    sheet = book["levels"]
    sheet["B4"].fill, sheet["C3"].font = PatternFill("solid", "FFFF00"), Font(bold=True)
    sheet["C4"].number_format = sheet["C5"].number_format = "0%"
    sheet.column_dimensions["A"].width, sheet.freeze_panes = 31, "B4"
    return saved(book)


def parts(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return {name: archive.read(name) for name in archive.namelist()}


def test_a_workbook_changes_only_in_those_cells():
    levels = read(data := styled_workbook(), name="levels.xlsx")
    file = editing.with_values(levels, {(0, "x"): 30, (1, "x"): 40, (1, "y"): -2})
    file = editing.with_targets(GAME, read_levels(GAME, file), {0: 0.75})
    before, after = parts(data), parts(file.data)
    changed = {name for name in before | after if before.get(name) != after.get(name)}
    assert changed <= {"xl/worksheets/sheet1.xml", "xl/workbook.xml"}
    book = openpyxl.load_workbook(io.BytesIO(file.data))
    sheet = book["levels"]
    assert list(sheet.values)[2:] == [
        ("level", "x", "target", "y"),
        ("a", 30, 0.75, None),
        ("b", 40, 0.4, -2),
    ]
    assert (sheet["B4"].fill.fgColor.rgb, sheet["C4"].number_format) == ("00FFFF00", "0%")
    assert (sheet["D3"].font.b, sheet["D5"].font.b, sheet.freeze_panes) == (True, False, "B4")
    assert (book["sums"]["B1"].value, book.calculation.fullCalcOnLoad) == (
        "=SUM(levels!B4:B5)",
        True,
    )


def test_cells_that_shared_a_replaced_formula_keep_it():
    content = parts(saved(book_of(levels=[["level", "y", "x"], ["a", 1, 71], ["b", 2, 72]])))
    sheet = "xl/worksheets/sheet1.xml"
    content[sheet] = (
        content[sheet]
        .replace(b"<v>71", b'<f t="shared" ref="C2:C3" si="0">B2+$B$2*LOG10(10)+69</f><v>71')
        .replace(b"<v>72", b'<f t="shared" si="0"/><v>72')
    )
    content["xl/calcChain.xml"] = b'<calcChain><c r="C2" i="1"/></calcChain>'
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, part in content.items():
            archive.writestr(name, part)
    file = editing.with_values(read(data.getvalue(), name="levels.xlsx"), {(0, "x"): 5})
    cells = openpyxl.load_workbook(io.BytesIO(file.data)).active["C"]
    assert [cell.value for cell in cells] == ["x", 5, "=B3+$B$2*LOG10(10)+69"]
    assert [level.values["x"] for level in read_levels(GAME, file).levels] == [5, 72]
    assert "xl/calcChain.xml" not in parts(file.data)
