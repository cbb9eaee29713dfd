from dataclasses import replace

import pytest

from ashdeck import InputError, load
from ashdeck.workspace.content.editing import edit_table, edit_tables
from ashdeck.workspace.content.rows import table_changes, table_frame, table_rows
from tests.reading import about


def led_by_ogre():
    game = load("tower-defense")
    waves = table_rows(game, "waves")
    waves[1]["leader"] = "ogre"
    return edit_table(game, "waves", waves).game


def without(game, table, name):
    return [row for row in table_rows(game, table) if row["name"] != name]


def test_a_frame_is_in_designer_units_and_stored_rows_leave_defaults_out():
    game = load("tower-defense")
    frame = table_frame(game, "enemies")
    assert frame["speed"][0] == game.stored("enemies.runner.speed") / 100
    assert edit_table(game, "enemies", frame).game.spec == game.spec
    frame.loc[len(frame)] = {"name": " bat ", "hp": 3, "speed": 1.07, "bounty": 5}
    frame.loc[len(frame)] = None
    edited = edit_table(game, "enemies", frame)
    assert edited.game.spec.rows("enemies")[-1] == {"name": "bat", "hp": 3, "speed": 107}
    assert str(edited) == "1 row added."


def test_every_faulty_cell_is_listed():
    rows = [
        {"name": "a", "cost": 2.5, "damage": 1},
        {"name": "a", "cost": 5, "damage": 0, "targeting": "strongset"},
        {"name": None, "cost": "free", "damage": None},
        {"name": "x" * 81, "cost": float("inf"), "damage": 1, "targeting": "Nearest"},
    ]
    edited = edit_table(load("tower-defense"), "towers", rows)
    assert [(problem.row, problem.column) for problem in edited.problems] == [
        (1, "cost"),
        *[(2, column) for column in ("name", "damage", "targeting")],
        *[(3, column) for column in ("name", "cost", "damage")],
        *[(4, column) for column in ("name", "cost")],
    ]
    assert edited.after is None
    assert len(edited.to_frame()) == 9
    with pytest.raises(InputError, match=r"(?s)9 problems.*Row 2 \('a'\).*mean strongest"):
        _ = edited.game


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([], "would have 0 rows"),
        ([{"name": str(n), "hp": 1} for n in range(101)], "would have 101 rows"),
        ([{"name": "ghost", "hp": 1, "weight": 0}], "Every weight in enemies is 0"),
    ],
)
def test_faults_of_the_whole_table(rows, message):
    [problem] = edit_table(load("tower-defense"), "enemies", rows).problems
    assert message in str(problem)


def test_an_unknown_column_is_refused():
    with pytest.raises(InputError, match="Did you mean cost"):
        edit_table(load("deckbuilder"), "cards", [{"name": "a", "cots": 1}])


def test_a_removed_row_that_is_still_named_needs_a_decision():
    game = led_by_ogre()
    rows = without(game, "enemies", "ogre")
    [orphan] = edit_table(game, "enemies", rows).orphans
    assert (orphan.name, orphan.user, orphan.rows) == ("ogre", "waves", ("wave2",))
    assert "leave leader empty" in str(orphan)
    assert edit_table(game, "enemies", rows, redirect={"ogre": "nobody"}).orphans
    dropped = edit_table(game, "enemies", rows, redirect="drop").game
    assert "leader" not in dropped.spec.rows("waves")[1]
    moved = edit_table(game, "enemies", rows, redirect={"ogre": "knight"})
    assert moved.game.spec.rows("waves")[1]["leader"] == "knight"
    assert "is now 'knight'" in moved.notes[0]


def test_other_tables_follow_a_renamed_row():
    game = led_by_ogre()
    rows = table_rows(game, "enemies")
    rows[3]["name"] = "troll"
    assert edit_table(game, "enemies", rows).game.spec.rows("waves")[1]["leader"] == "troll"


def test_optional_tables_fill_together_and_required_references_go_with_their_row():
    base = load("deckbuilder")
    tables = {"enemies": [{"name": "rat", "hp": 9}], "intents": [{"name": "bite", "enemy": "rat"}]}
    game = edit_tables(base, tables).game
    [orphan] = edit_table(game, "enemies", []).orphans
    assert (orphan.name, orphan.user, orphan.rows, orphan.optional) == (
        "rat",
        "intents",
        ("bite",),
        False,
    )
    assert edit_table(game, "enemies", [], redirect="drop").game.spec == base.spec


def test_a_script_that_names_a_removed_row_gives_way_to_a_bot():
    game = load("tower-defense")
    game = game.with_spec(replace(game.spec, strategy=("build 0 sniper", "wave")))
    edited = edit_table(game, "towers", without(game, "towers", "sniper"))
    assert edited.game.spec.strategy == game.info.default_bot
    assert about("script", edited.notes)


def test_differences_name_cells_rows_and_order():
    game = load("deckbuilder")
    first, second, *_ = table_rows(game, "cards")
    rows = [second, first | {"cost": 9}, {"name": "new", "cost": 0, "draw": 2}]
    found = table_changes(edit_table(game, "cards", rows).game)
    removed = len(game.spec.rows("cards")) - 2
    assert str(found) == f"1 cell changed, 1 row added, {removed} rows removed, 1 table reordered"
    assert found.to_frame()["after"].tolist()[:2] == ["9", "cost 0, draw 2"]
    assert not table_changes(game.with_values(energyMax=1))
