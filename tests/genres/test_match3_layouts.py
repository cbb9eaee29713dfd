"""A layout's codes, and the faults that are named in a level."""

import pytest

from ashdeck.core.errors import InputError
from ashdeck.engine.seeds import Seeds
from ashdeck.genres.match3.codes import BRUSHES, packed, painted, tidied
from ashdeck.genres.match3.faults import faults_of
from ashdeck.genres.match3.layout import cell_name
from ashdeck.genres.presets import builtin, presets
from ashdeck.studies.tuning.axis import live_paths
from tests.genres.match3_levels import generated, level

OPEN = ". . . . ."


@pytest.mark.parametrize(
    ("typed", "stored"),
    [(" . ", ""), ("red,lj2", "J2 L red"), ("c1", "C"), ("3", "yellow"), ("Sky+H", "H sky")],
)
def test_a_code_has_one_stored_form(typed, stored):
    assert level([[typed, "", ""]] * 3).spec.rows("layout")[0].get("A", "") == stored


@pytest.mark.parametrize(
    ("code", "told"),
    [
        ("Q", "'Q' is not a code. Leave it empty, or use X hole"),
        ("J 2", "is not a code"),
        ("J4", "has 4 layers of jelly. Use J to J3."),
        ("C0", "has 0 hits. Use C to C5."),
        ("C S", "two things in one place"),
        ("X J", "something in a hole"),
        ("I red", "gives the item a colour"),
        ("J" * 10**5, "is not a code"),
    ],
    ids=lambda value: value[:8],
)
def test_a_bad_code_is_refused_with_its_cell(code, told):
    with pytest.raises(InputError, match=r"^layout\.2\.B: ") as refusal:
        level([["", "", ""], ["", code, ""], ["", "", ""]])
    assert told in str(refusal.value)


def test_any_stroke_on_any_cell_leaves_a_code():
    brushes = [brush.code for brush in BRUSHES]
    assert len(set(map(packed, brushes))) == len(brushes)
    cells = {painted(painted(a, b), c) for a in brushes for b in brushes for c in ("J2", "L", "C")}
    assert all(tidied(code) == code for code in cells)
    assert (painted("J2 L red", "C3"), painted("L red", "H"), painted("X", "J")) == (
        *("J2 C3", "L H red", "J"),
    )


def test_only_a_goal_with_a_count_has_a_slider():
    paths = [path for path in live_paths(builtin("match3", "orchard")) if "goals" in path]
    assert paths == ["goals.items.count", "goals.yellow.count"]


def test_a_colour_has_one_weight():
    rows = [{"name": name, "colour": "red", "weight": 50} for name in "ab"]
    with pytest.raises(InputError, match="Two rows of weights are for red"):
        builtin("match3").with_tables({"weights": rows})


FAULTY = {
    "no swap could line up": (level([". X .", "X . X", ". X ."]), "a1 c1 b2 a3 c3"),
    "can reach the jelly at e4": (level([OPEN, OPEN, ". . . . X", ". . . X J"], "jelly"), "e4"),
    "can reach the crates at e4": (level([OPEN, OPEN, ". . . . X", ". . . X C"], "crates"), "e4"),
    "no item can get from e1": (level([". . . X I", ". . . X .", ". . . X X"], "items"), "e1"),
    "is 3, and the board has 2 layers": (level([OPEN, OPEN, "J2 . . . ."], ("jelly", 3)), ""),
    "no sky gem falls. Set colours to 7": (level([OPEN] * 3, ("sky", 5)), ""),
    "no red gem falls. Give it a weight": (level([OPEN] * 3, ("red", 5), weights={"red": 0}), ""),
    "jelly is met from the start": (level([OPEN] * 3, "jelly"), ""),
    "a1, b1, c1 are in line": (level(["red red red . .", OPEN, OPEN]), "a1 b1 c1"),
    "leave no swap at the start": (level(["1 2 3", "4 5 6", "1 2 3"]), ""),
    "leaves out e1 of the layout. Set width to 5": (level([". . . . J", OPEN, OPEN], width=4), ""),
    "needs 900 points": (level([OPEN] * 3, ("red", 5), targetScore=900), ""),
    "leave 2 colours to fall": (level([OPEN] * 3, weights={"red": 0}, colours=3), ""),
    "weight of sky does nothing": (level([OPEN] * 3, weights={"sky": 50}), ""),
    "cannot fill until a blocker": (level(["C C C", *[". . ."] * 2]), "a2 b2 c2 a3 b3 c3"),
    "cannot fill: no gem can fall to a3": (
        level(["C C C", "X X X", *[". . ."] * 2]),
        "a3 b3 c3 a4 b4 c4",
    ),
}  # fmt: skip


@pytest.mark.parametrize("told", FAULTY)
def test_a_fault_is_named_with_its_cells(told):
    game, cells = FAULTY[told]
    [fault] = faults_of(game.spec)
    assert told in fault.message
    assert {cell_name(place) for place in fault.cells} == set(cells.split())
    assert game.warnings() == [fault.message]


def test_a_sound_level_has_no_fault():
    corner = level([OPEN, OPEN, ". . . . X", ". . . X J"], "jelly", specials=1)
    for game in corner, *(builtin("match3", preset.name) for preset in presets("match3")):
        assert game.warnings() == []


@pytest.mark.slow
def test_no_level_that_is_called_hopeless_is_ever_won():
    seeds, alarms, wins = Seeds.sample(10).array(), set(), 0
    small = [generated(number, sides=(3, 6), crowding=0.45) for number in range(250)]
    for number, game in enumerate([*small, FAULTY["no item can get from e1"][0]]):
        game = game.with_values(moveCount=100, pity=1, targetScore=0, specials=int(number % 4 == 0))
        for goal in game.spec.rows("goals"):
            alone = game.with_tables({"goals": [goal]})
            played = alone.simulator.play(alone.spec, "skilled", seeds)
            wins += played.won.any()
            for message in alone.warnings():
                if "cannot be won" in message:
                    assert not played.won.any(), message
                    alarms.add(message.split()[6])
                if "cannot be played" in message:
                    assert not played.metric("cleared").any(), message
                    alarms.add("swap")
    assert alarms >= {"line", "item", "sky", "is", "swap"}
    assert wins > 200
