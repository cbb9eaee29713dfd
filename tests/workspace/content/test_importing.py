import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ashdeck import InputError, load
from ashdeck.exports.content_tables import table_csv, tables_xlsx
from ashdeck.genres.presets import presets
from ashdeck.genres.registry import GENRES
from ashdeck.sheets.examples import example
from ashdeck.tables.reader import read_table
from ashdeck.workspace.content.editing import edit_table
from ashdeck.workspace.content.importing import import_table, import_tables
from ashdeck.workspace.content.mapping import Source, guess_table, offered_sources
from ashdeck.workspace.content.rows import table_rows
from tests.reading import about, numbers

CARDS = """Key,Title,Kind,Mana,Values,Once
7,火球,attack,2,9/2,TRUE
8,Wall,guard,1,5,FALSE
9,Sting,attack,0,1/4/1,FALSE
""".encode()
ENEMIES = b"Id\tUnitName\tMax HP\tSpeed (m/s)\n1\tMoth\t7.5\t3.25\n2\tSlug\t12.25\t0.5\n"


def test_columns_are_guessed_and_the_rest_are_named():
    imported = import_table(load("deckbuilder"), "cards", CARDS)
    assert imported.mapping == {"name": Source("Title"), "cost": Source("Mana")}
    assert imported.unused == ("Key", "Kind", "Values", "Once")
    assert about(", ".join(imported.unused), imported.notes)
    assert numbers(about("'Values' packs", imported.notes))[0] == 3
    assert Source("Values", part=3) in offered_sources(read_table(CARDS))
    assert guess_table(load("tower-defense"), read_table(ENEMIES)) == "enemies"


def test_parts_filters_constants_and_truth_values():
    columns = {
        "damage": Source("Values", part=1, where=("Kind", "attack")),
        "block": Source("Values", part=1, where=("Kind", "Guard")),
        "poison": Source("Values", part=2),
        "count": Source(None, otherwise=3),
        "exhaust": "once",
    }
    imported = import_table(load("deckbuilder"), "cards", CARDS, columns=columns)
    assert imported.game.spec.rows("cards") == (
        {"name": "火球", "cost": 2, "damage": 9, "count": 3, "poison": 2, "exhaust": 1},
        {"name": "Wall", "cost": 1, "block": 5, "count": 3},
        {"name": "Sting", "cost": 0, "damage": 1, "count": 3, "poison": 4},
    )
    assert imported.unused == ("Key",)
    whole = import_table(load("deckbuilder"), "cards", CARDS, columns={"damage": "Values"})
    assert [problem.row for problem in whole.problems] == [1, 3]
    assert "Pick a part of Values" in whole.problems[0].message


def test_decimals_are_scaled_or_rounded_but_never_cut():
    game = load("tower-defense")
    refused = import_table(game, "enemies", ENEMIES)
    assert [problem.place[-4:] for problem in refused.problems] == ["(C2)", "(C3)"]
    assert numbers(refused.problems[1].message.partition("Scale")[2])[0] == 100
    assert refused.preview()["hp"].tolist() == ["✗", "✗"]
    scaled = import_table(game, "enemies", ENEMIES, columns={"hp": Source("Max HP", scale=100)})
    assert scaled.game.spec.rows("enemies")[1] == {"name": "Slug", "hp": 1225, "speed": 50}
    rounded = import_table(game, "enemies", ENEMIES, rounded=True)
    assert rounded.preview()["hp"].tolist() == ["8", "12"]


def test_an_empty_cell_takes_the_default_with_a_note():
    imported = import_table(load("tower-defense"), "enemies", b"name,hp,speed\na,1,3\nb,2,n/a\n")
    assert imported.game.spec.rows("enemies")[1] == {"name": "b", "hp": 2}
    assert "speed in 1" in about("default", imported.notes)


def test_a_percent_sign_suits_a_column_in_percent():
    game = import_table(load("tower-defense"), "slots", b"position,offset\n15%,1\n80%,2\n").game
    assert [game.value(f"slots.row{n}.position") for n in (1, 2)] == [15, 80]


def test_merging_keeps_what_the_file_does_not_give():
    game = load("tower-defense")
    file = b"name,bounty,hp\ngrunt,9,\nbat,,3\n"
    merged = import_table(game, "enemies", file, merge=True).game
    assert [str(change) for change in merged.changes()] == [
        "enemies.grunt.bounty 5 → 9",
        "enemies.bat added",
    ]
    twice = import_table(game, "enemies", b"name,hp\ngrunt,1\ngrunt,2\n", merge=True)
    assert [(fault.cell, fault.column) for fault in twice.faulty_cells] == [("A3", "name")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"name,damage\na,1\nb,2\n", "No column of the file fills cost"),
        (b"user,won\nann,yes\nbo,no\n", "No column of the file .* fills one of cards"),
        (b"name,cost\na,1\nb,X\nc,1e400\n", r"(?s)2 problems.*\(B3\): It holds 'X'.*\(B4\)"),
        (b"name;cost\na;1,000\nb;2,000\n", "decimal mark"),
        (b"name,cost\n", "would have 0 rows"),
        (b"name,cost\n" + b"a,1\n" * 5000, "would have 5,000 rows"),
    ],
    ids=["missing", "unrelated", "cells", "ambiguous", "empty", "long"],
)
def test_a_bad_file_says_what_to_do(content, message):
    with pytest.raises(InputError, match=message):
        _ = import_table(load("deckbuilder"), "cards", content).game


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"dmage": "Mana"}, "Did you mean damage"),
        ({"damage": "Manna"}, "Did you mean Mana"),
        ({"damage": Source("Mana", scale=0)}, "scale of damage is 0"),
        ({"damage": Source("Values", part=0)}, "Count from 1"),
    ],
)
def test_a_bad_mapping_is_refused(columns, message):
    with pytest.raises(InputError, match=message):
        import_table(load("deckbuilder"), "cards", CARDS, columns=columns)


@pytest.mark.slow
@pytest.mark.parametrize("name", [*GENRES, "rules"])
def test_every_export_imports_unchanged(name):
    is_sheet = name == "rules"
    games = [load(name, preset=preset.name) for preset in presets(name)] if not is_sheet else []
    games = games or [example("boss-fight").game()]
    if not games[0].info.tables:
        with pytest.raises(InputError, match="has no tables"):
            tables_xlsx(games[0])
        return
    for game in games:
        workbook = tables_xlsx(game)
        needed = ("waves", "groups", "slots", "paths", "spots")  # a game has one or the other
        spare = [s.name for s in game.info.tables if not s.min_rows and s.name not in needed]
        emptied = game.with_tables(dict.fromkeys(spare, ()))
        assert import_tables(emptied, workbook).game.spec == game.spec
        for schema in game.info.tables:
            for content in workbook, table_csv(game, schema.name):
                imported = import_table(game, schema.name, content)
                assert (imported.game.spec, imported.unused) == (game.spec, ())


AWKWARD = ["=1+1", "007", "1.50", "#", "## a", "Total", "NA", "int", "a;b", '"q"', "'x", "TRUE"]
NAMES = st.sampled_from(AWKWARD) | st.text(
    st.characters(categories=["L", "N", "P", "S"]), max_size=8
)
CELLS = st.tuples(st.integers(0, 500_000), st.integers(500, 500_000), st.integers(-20_000, 20_000))


@pytest.mark.slow
@settings(max_examples=40)
@given(st.dictionaries(NAMES.filter(bool), CELLS, min_size=1, max_size=4))
def test_any_names_and_decimals_survive_the_round_trip(platforms):
    base = load("platformer")
    rows = [
        {"name": name, "gap": gap / 1000, "width": width / 1000, "height": height / 1000}
        for name, (gap, width, height) in platforms.items()
    ]
    game = edit_table(base, "platforms", rows).game
    for content in table_csv(game, "platforms"), tables_xlsx(game):
        again = import_table(base, "platforms", content).game
        assert table_rows(again, "platforms") == table_rows(game, "platforms")
