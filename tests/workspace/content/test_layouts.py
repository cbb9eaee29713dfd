"""A match-3 board as designers type it, and as it is exported."""

import io

import openpyxl
import pytest
from openpyxl.styles import Border, Side

import ashdeck
from ashdeck import InputError, import_table, import_tables
from ashdeck.exports.content_tables import table_csv, tables_xlsx
from ashdeck.genres.match3.layout import codes_of
from ashdeck.workspace.content import board_strokes
from ashdeck.workspace.content.rows import table_changes
from ashdeck.workspace.my_games.describing import described
from ashdeck.workspace.my_games.work import Work
from tests.tables.files import book_of, workbook

GAME = ashdeck.load("match3").with_values(width=8, height=8)
BOARD = [["X", "", "", "X"], ["", "J2", "J L", ""], ["yellow", "C2", "", ""]]
DOTTED = [["x", ".", ".", "X"], [".", " j2", "l j ", "."], [3.0, "c2", ".", "-"]]
SPARSE = [["x", None, None, "X"], [None, "j2", "jl", None], ["3", "C2", None, None]]
LEGEND = [["Code", "Meaning"], ["X", "a hole"], ["J", "jelly"]]


def board(source, game=GAME, **options):
    return codes_of(import_table(game, "layout", source, **options).game.spec)


def shifted(rows, down=1, across=1):
    return [[]] * down + [[None] * across + row for row in rows]


def ruled(rows, corner=None):
    return [[corner, *"ABCD"], *([n, *row] for n, row in enumerate(rows, 1))]


def csv(rows, mark=","):
    lines = (mark.join("" if cell is None else str(cell) for cell in row) for row in rows)
    return "\r\n".join(lines).encode()


FORMS = {
    "dots": workbook(Sheet1=DOTTED),
    "at B2": workbook(Sheet1=shifted(DOTTED)),
    "rulers": workbook(Sheet1=shifted(ruled(SPARSE, "row"), 2)),
    "numbers both ways": workbook(Sheet1=[[None, 1, 2, 3, 4], *ruled(SPARSE)[1:]]),
    "letters alone": workbook(Sheet1=[[*"abcd"], *SPARSE]),
    "title and legend below": workbook(Sheet1=[["Level", 3], [], *DOTTED, [], *LEGEND]),
    "legend beside": workbook(Sheet1=[[*a, None, *b] for a, b in zip(DOTTED, LEGEND, strict=True)]),
    "rulers and a remark": workbook(Sheet1=[[*row, None, "20"] for row in ruled(SPARSE)]),
    "after a page of notes": workbook(Notes=[["Read me first"]], Mine=DOTTED),
    "commas": csv(SPARSE),
    "semicolons from B2": b";;;;\r\n" + csv(shifted(DOTTED, 0), ";").replace(b"3.0", b"3,0"),
    "a title in text": b"```\nMeadow one,,,\n,,,\n" + csv(DOTTED) + b"\n```",
    "pasted": csv(SPARSE, "\t") + b"\r\n",
    "utf-16": csv(ruled(SPARSE), "\t").decode().encode("utf-16"),
    "spaces": b"  A B C D\n1 x . . x\n2 . j2 jl .\n3 3 c2 . .\n",
    "json": b'[["X","","","X"],["","J2","J L",""],[3,"C2","",""]]',
    "a table": ashdeck.read_table(csv(DOTTED)),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_board_is_read_however_it_is_typed(form):
    imported = import_table(GAME, "layout", FORMS[form])
    assert codes_of(imported.game.spec) == BOARD
    assert not any("Blank cells" in warning for warning in imported.warnings)


def test_letters_need_nothing_between_them_and_a_row_of_colours_is_no_ruler():
    assert board(b"x.x\n.j.\nccc\n") == [["X", "", "X"], ["", "J", ""], ["C"] * 3]
    assert board(b"1,2,3\n2,3,1\n3,1,2\n")[0] == ["red", "blue", "yellow"]


def test_blank_edges_count_where_the_file_shows_them():
    middle = [[""] * 5, [""] * 5, ["", "", "J", "", ""], [""] * 5]
    assert board(csv(middle)) == middle
    book, thin = book_of(Sheet1=[]), Side(style="thin")
    for row in book.active["C3:G6"]:
        for cell in row:
            cell.border = Border(left=thin)
    book.active["E5"] = "j"
    book.save(file := io.BytesIO())
    assert board(file.getvalue()) == middle


def test_blank_edges_that_nothing_shows_are_the_games_and_a_guess_that_can_be_set_right():
    file = workbook(Sheet1=shifted([["j"] * 4] * 4, 2, 2))
    imported = import_table(GAME, "layout", file)
    grid = codes_of(imported.game.spec)
    assert (len(grid), grid[2]) == (8, ["", "", "J", "J", "J", "J", "", ""])
    assert "A1:H8" in imported.warnings[0]
    assert board(file, area="b3:g6") == [["", "J", "J", "J", "J", ""]] * 4


def test_a_wrong_code_is_named_by_its_cell_with_the_codes_that_exist():
    file = workbook(Mine=shifted([["x", ".", "."], [".", "jely", "."], [".", ".", "j7"]]))
    imported = import_table(GAME, "layout", file)
    first, second = map(str, imported.problems)
    assert first.startswith("Cell Mine!C3: 'jely' is not a code")
    assert "J to J3 jelly" in first
    assert second.startswith("Cell Mine!D4")
    assert imported.preview()["B"].tolist() == [".", "✗", "."]
    assert board(file, mend={"C3": "j"}, skip_faulty=True)[1:] == [["", "J", ""], ["", "", ""]]


@pytest.mark.parametrize(
    ("file", "words"),
    [
        (b"", "no board"),
        (csv([["."] * 11] * 3), "11 wide"),
        (b"x . .\n. j2 l .\n. . .\n", "Line 2 has 4 cells"),
        (b"level,A,B,C\n1,.,.,.\n2,.,.,.\n", "several levels"),
        (b"%PDF-1.4", "a PDF"),
    ],
)
def test_what_is_no_board_is_refused(file, words):
    with pytest.raises(InputError, match=words):
        import_table(GAME, "layout", file)


def test_goals_and_weights_come_with_the_board():
    goals = [["Goal", "Amount"], ["Jelly", "all"], ["crate", 1], ["RED", 20]]
    file = workbook(Sheet1=DOTTED, Objectives=goals, Sheet3=[["Color", "Weight"], ["Blue", "50%"]])
    game = import_tables(GAME, file).game
    assert codes_of(game.spec) == BOARD
    assert [game.value(f"goals.{kind}.count") for kind in ("jelly", "crates", "red")] == [0, 1, 20]
    assert (game.value("weights.blue.weight"), game.value("targetScore")) == (50, 0)
    assert "goals and weights" in import_table(GAME, "layout", file).warnings[-1]
    assert import_table(GAME, "goals", file).game.spec.names("goals") == game.spec.names("goals")


def test_an_export_reads_as_a_board_and_comes_back_even_with_its_dots_cleared():
    game = board_strokes.with_stroke(GAME.with_values(width=10, height=5), "J2", [(4, 2)]).game
    book = openpyxl.load_workbook(io.BytesIO(tables_xlsx(game)))
    sheet = book["layout"]
    assert [sheet[cell].value for cell in ("F1", "A4", "F4", "B2")] == ["E", 3, "J2", "."]
    assert ("X", "Hole") in [row[-2:] for row in sheet.values]
    for row in sheet["B2:K6"]:
        for cell in row:
            cell.value = None if cell.value == "." else cell.value
    book.save(cleared := io.BytesIO())
    for file in tables_xlsx(game), table_csv(game, "layout"), cleared.getvalue():
        assert import_table(GAME, "layout", file).game.spec == game.spec


def test_sixty_painted_cells_are_one_change():
    game = GAME.with_values(width=10, height=10)
    cells = [(x, y) for x in range(10) for y in range(6)]
    jellied = board_strokes.with_stroke(game, "J", cells).game
    painted = board_strokes.with_stroke(jellied, "C2", [(0, 0), (2, 0), (40, 0)]).game
    assert [*map(str, painted.changes(since=game))] == ["layout 60 empty → 58 J, 2 J C2"]
    assert described(Work(game), Work(jellied)) == "layout 60 empty → 60 J"
    listed = table_changes(jellied, since=game)
    assert (str(listed), listed.to_frame()["row"].tolist()) == ("60 cells changed", ["a1:j6"])
    assert board_strokes.with_stroke(jellied, "", cells).game.spec == game.spec


def test_resizing_crops_and_goals_take_over_from_the_score_and_give_it_back():
    game = import_table(GAME, "layout", FORMS["dots"]).game
    grid = codes_of(
        board_strokes.resized(board_strokes.resized(game, width=3).game, width=4).game.spec
    )
    assert grid[0] == ["X", "", "", ""]
    aimed = board_strokes.with_goal(game, 0, kind="jelly").game
    assert (aimed.spec.names("goals"), aimed.value("targetScore")) == (["jelly"], 0)
    assert board_strokes.with_goal(aimed, 0, kind=None).game.spec == game.spec
