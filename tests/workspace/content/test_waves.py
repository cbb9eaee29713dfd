"""Tower defense's waves, enemies and maps, from files of the shape that shipped games have."""

import pytest

import ashdeck
from ashdeck import InputError, import_table, import_tables
from ashdeck.genres.tower_defense.maps import is_mapped, paths_of, slot_points
from ashdeck.genres.tower_defense.rosters import wave_hp
from ashdeck.workspace.content.map_strokes import Drawing, with_stroke, without_map
from tests.tables.files import workbook

pytestmark = pytest.mark.slow
GAME = ashdeck.load("tower-defense")
ROUNDS = b"""round,enemy,count,start,end,round_hp
1,mite,12,0,9.25,12
2,mite,4,0,3.5,19
2,tick,5,4.17,6,19
3,moth,2,0,1.03,167
3,q.u.e.e.n,1,0.5,0.5,167
3,mite,88,2,30.4,167
"""
HP = [12, 19, 167]
ENEMIES = b"""Monster,Health,Speed,Leaves
Mite,1,2,
Tick,1,2.5,two mites
Moth,2,3,a tick and a mite
QUEEN,40,1,4 moths + mite x3
"""


def hp(game):
    return [int(each) for each in wave_hp(game.spec)]


def cells(text):
    return [line.split(",") for line in text.decode().splitlines()]


@pytest.mark.parametrize("preset", ["boss", "crossroads"])
def test_rounds_and_enemies_give_each_round_its_hp_in_either_order_or_together(preset):
    game, files = (
        ashdeck.load("tower-defense", preset=preset),
        {"groups": ROUNDS, "enemies": ENEMIES},
    )
    for first, second in ("groups", "enemies"), ("enemies", "groups"):
        half = import_table(game, first, files[first]).game
        assert hp(import_table(half, second, files[second]).game) == HP
    for file in workbook(Waves=cells(ROUNDS), Sheet2=cells(ENEMIES)), ROUNDS + b"\n" + ENEMIES:
        assert hp(import_tables(game, file).game) == HP


def test_every_guess_and_dropped_row_is_told():
    imported = import_table(GAME, "groups", ROUNDS + b"3,ogree,1,0,0,0\n101,mite,1,0,0,1\n")
    told = " ".join([*imported.notes, *imported.warnings])
    for words in (
        "wave from round",
        "not used: round_hp",
        "waveCount was 8 and is now 3",
        "waveHpStep was 13 and is now 0",
        "lacks mite, tick, moth, q.u.e.e.n, ogree (or is it ogre?)",
        "from row 9 to row 9",
    ):
        assert words in told
    assert imported.skipped == (9,)
    assert "file of groups" in import_table(GAME, "waves", ROUNDS).warnings[0]


def test_a_changed_file_leaves_the_designers_numbers_and_one_group_leaves_the_other_waves():
    game = import_table(GAME, "groups", ROUNDS).game.with_values(waveHpStep=2, waveCount=2)
    again = import_table(game, "groups", ROUNDS.replace(b",88,", b",90,")).game
    assert again.spec.params == game.spec.params
    assert (
        import_table(GAME, "groups", b"wave,type,count\n5,ogre,1\n").game.spec.params
        == GAME.spec.params
    )


def test_what_an_enemy_leaves_may_have_columns_of_its_own_and_a_slip_is_mended_by_its_cell():
    file = b"name,hp,child,child count\nmite,1,,\ntick,1,mtie,2\n"
    imported = import_table(GAME, "enemies", file)
    assert (imported.faulty_cells[0].cell, imported.unused) == ("C3", ())
    assert "mite" in imported.problems[0].message
    game = import_table(GAME, "enemies", file, mend={"C3": "mite"}).game
    assert game.value("splits.tick-mite.count") == 2


def test_a_map_is_typed_as_corners_and_slots():
    corners = [
        ["Lane", "X", "Y"],
        ["north", 0, 2],
        ["north", 9.5, 2],
        ["south", 0, 8],
        ["south", 9.5, 2],
    ]
    file = workbook(Path=corners, Slots=[["x", "y"], [3, 4], [6, 1]])
    spec = import_tables(GAME, file).game.spec
    assert paths_of(spec) == {"A": [(0, 2), (9.5, 2)], "B": [(0, 8), (9.5, 2)]}
    assert slot_points(spec) == [(3, 4), (6, 1)]


def drawn(game, *strokes):
    for tool, *points in strokes:
        game = with_stroke(game, tool, points).game
    return game


def test_strokes_draw_move_and_erase_corners_and_slots():
    blank = Drawing.blank().applied_to(GAME).game
    game = drawn(
        blank,
        ("A", (10, 12)),
        ("move", (3, 7), (3, 3)),
        ("move", (10, 7.5), (12, 7)),
        ("B", (20, 2)),
        ("B", (10.5, 12)),
        ("slot", (15, 5)),
        ("slot", (15, 5), (16, 6)),
        ("erase", (5, 5)),
    )
    assert paths_of(game.spec) == {
        "A": [(0, 7), (3, 3), (12, 7), (10, 12)],
        "B": [(20, 0), (20, 2), (10, 12)],
    }
    assert slot_points(game.spec) == [(16, 6)]
    assert with_stroke(game, "move", [(22, 14)]) is None
    assert [*paths_of(drawn(game, ("erase", (15, 7))).spec)] == ["A"]
    for tool, ends in ("move", [(9, 14), (9, 14)]), ("B", [(10, 12), (9, 14)]):
        moved = paths_of(drawn(game, (tool, (10, 12), (9, 14))).spec)
        assert [path[-1] for path in moved.values()] == ends
    with pytest.raises(InputError, match="needs a slot"):
        drawn(game, ("erase", (16, 6)))
    assert without_map(game).game.spec == GAME.spec


def test_the_first_stroke_makes_a_map_of_the_straight_path():
    game = drawn(GAME, ("slot", (1, 14)))
    assert is_mapped(game.spec)
    assert game.spec.names("spots")[:-1] == GAME.spec.names("slots")
    [[(_, middle), end]] = paths_of(game.spec).values()
    assert end[0] == GAME.value("pathLength")
    moved = [(x, pytest.approx(y - middle)) for x, y in slot_points(game.spec)[:-1]]
    assert moved == [(pytest.approx(x, abs=0.05), y) for x, y in slot_points(GAME.spec)]
