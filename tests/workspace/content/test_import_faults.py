"""Files that engines and spreadsheets really save, and imports that are valid but not meant."""

import pytest

from ashdeck import InputError, Source, import_table, load, read_table, simulate
from ashdeck.workspace.content.importing import import_tables
from ashdeck.workspace.content.mapping import offered_sources
from ashdeck.workspace.content.rows import table_rows
from tests.reading import about, numbers
from tests.tables.files import workbook

ENERGY = b"Name,Energy,Damage,Copies\nStrike,1,6,5\nBash,2,8,3\nHeavy,3,14,2\n"
BAD_CARDS = workbook(
    Deck=[
        ["Card", "Cost", "Damage"],
        ["Strike", 1, 6],
        ["Whirlwind", "X", 5],
        ["Bash", 2, "8o"],
        ["Strike", 1, 9],
    ]
)


def cards(file, **options):
    return import_table(load("deckbuilder"), "cards", file, **options)


def values(imported, column):
    return [row[column] for row in table_rows(imported.game, imported.table)]


def test_excels_percent_cells_fill_a_column_in_percent():
    rows = [["name", "hpPercent"], ["rat", 1], ["ogre", 2], ["bat", 0.07]]
    file = workbook(s=rows, formats={"B2": "0%", "B3": "0%", "B4": "0.0%"})
    assert values(import_table(load("deckbuilder"), "enemies", file), "hpPercent") == [100, 200, 7]


@pytest.mark.parametrize(
    "file",
    [
        b"##var,name,cost,stats,\n##var,,,damage,block\n##type,string,int,S,\n,a,1,6,0\n,b,1,0,5\n",
        b'[null, {"name": "a", "cost": 1, "stats": {"damage": 6}},'
        b' {"name": "b", "cost": 1, "stats": {"block": 5}}]',
        b'---,Cost,Stats\na,1,"(Damage=6.000000,Tag=""x,y"")"\nb,1,"(Block=5,Damage=0)"\n',
        b"name,cost,stats\na,1,damage:6;block:0\nb,1,block:5\n",
    ],
    ids=["luban", "json", "unreal", "pairs"],
)
def test_values_within_a_group_find_their_columns(file):
    imported = cards(file)
    assert values(imported, "name") == ["a", "b"]
    assert (values(imported, "damage"), values(imported, "block")) == ([6, 0], [0, 5])


def test_a_value_within_a_group_never_outranks_a_column_of_its_own():
    file = b'[{"name": "a", "cost": 1, "dmg": 6, "upgrade": {"damage": 2}}]'
    assert values(cards(file), "damage") == [6]


@pytest.mark.parametrize("part", [1, "hits"])
def test_a_named_part_by_its_place_or_its_name(part):
    file = b'---,Cost,Stats\na,1,"(Hits=2,Once=True)"\nb,2,"(Once=False,Hits=1)"\n'
    columns = {"draw": Source("Stats", part=part), "exhaust": Source("Stats", part="Once")}
    imported = cards(file, columns=columns)
    assert (values(imported, "draw"), values(imported, "exhaust")) == ([2, 1], [1, 0])
    with pytest.raises(InputError, match="Did you mean Hits"):
        cards(file, columns={"draw": Source("Stats", part="Hit")})


@pytest.mark.parametrize("cell", ['"""%s"""', '"%s"', '"[%s]"'])
def test_a_list_splits_however_it_is_quoted(cell):
    file = f"#\tWaves\t\n#\tId\tPair\n#\tint\tint[]\n\t1\t{cell % '5,2'}\n\t2\t{cell % '8,0'}\n"
    columns = {"count": Source("Pair", part=1), "gap": Source("Pair", part=2)}
    imported = import_table(load("tower-defense"), "waves", file.encode(), columns=columns)
    assert (values(imported, "count"), values(imported, "gap")) == ([5, 8], [2, 0])
    assert columns["count"] in offered_sources(read_table(file.encode()))


@pytest.mark.parametrize("cell", ["A3", "B3", "C3", "D3"])
@pytest.mark.parametrize(("held", "cause"), [("=C2*2", "no saved value"), ("#REF!", "#REF!")])
def test_a_formula_without_a_value_is_a_fault_wherever_it_is_used(cell, held, cause):
    row = ["bash", "2/1", 8, "attack", "=A2"]
    row["ABCD".index(cell[0])] = held
    file = workbook(s=[["name", "pack", "damage", "kind", "art"], ["zap", "1/1", 6, "attack"], row])
    columns = {"cost": Source("pack", part=1), "damage": Source("damage", where=("kind", "attack"))}
    (problem,) = cards(file, columns=columns).problems
    assert f"(s!{cell})" in problem.place
    assert cause in problem.message


@pytest.mark.parametrize("columns", [None, {"cost": "Energy"}])
def test_a_column_called_energy_fills_the_cost_alone(columns):
    imported = import_table(load("deckbuilder", preset="boss"), "cards", ENERGY, columns=columns)
    assert (values(imported, "cost"), values(imported, "energy")) == ([1, 2, 3], [0, 0, 0])
    assert not imported.warnings
    assert simulate(imported.game, games=200).win_rate.wins == 0


def test_energy_is_the_energy_gained_where_the_cost_is_known():
    assert values(cards(b"name,mana,Energy\na,1,2\n"), "energy") == [2]
    first = table_rows(load("deckbuilder"), "cards")[0]
    merged = cards(f"name,energy\n{first['name']},2\n".encode(), merge=True)
    assert (values(merged, "cost")[0], values(merged, "energy")[0]) == (first["cost"], 2)
    assert values(cards(b"name,mana,energy\na,1,2\n", columns={"cost": "energy"}), "energy") == [0]


def test_one_column_in_two_fields_is_warned_of_unless_the_rows_differ():
    both = cards(ENERGY, columns={"cost": "Energy", "energy": "energy"})
    assert values(both, "energy") == [1, 2, 3]
    assert "cost and energy" in both.warnings[0]
    assert both.warnings[0] in str(both)
    file = b"name,cost,kind,value\na,1,hit,6\nb,1,guard,5\n"
    damage, block = (Source("value", where=("kind", kind)) for kind in ("hit", "guard"))
    assert not cards(file, columns={"damage": damage, "block": block}).warnings
    assert cards(file, columns={"damage": "value", "block": block}).warnings


def test_rows_with_no_effect_are_counted_and_named():
    rows = [["name", "cost", "damage", "draw", "exhaust"], ["a", 1, 6], ["b", 1, 0, 0, 1]]
    file = workbook(cards=[*rows, ["c", 0, None, 2], ["d", 3]])
    (warning,) = cards(file).warnings
    assert (numbers(warning)[:2], "no effect" in warning, "b, d." in warning) == (
        [2, 4],
        True,
        True,
    )
    assert warning in import_tables(load("deckbuilder"), file).warnings[0]
    deck = cards(file).game
    assert not import_table(deck, "cards", b"name,cost\na,2\n", merge=True).warnings


def test_the_games_own_new_warnings_come_with_the_import():
    assert "no fight can be won" in cards(b"name,cost,block\nwall,1,5\n").warnings[0]


def test_a_row_that_fills_nothing_is_reported():
    imported = cards(b"name,cost,damage,art\na,1,6,x\n,,,y\n")
    assert values(imported, "name") == ["a"]
    assert "row 3" in imported.warnings[0]


def test_merging_ignores_letter_case_and_keeps_the_games_spelling():
    game = load("tower-defense")
    merged = import_table(game, "enemies", b"name,bounty\nGRUNT,9\n", merge=True)
    assert [str(change) for change in merged.game.changes()] == ["enemies.grunt.bounty 5 → 9"]
    assert "grunt" in about("GRUNT", merged.notes)
    twice = import_table(game, "enemies", b"name,hp\nGrunt,1\ngrunt,2\n", merge=True)
    assert [(fault.cell, fault.column) for fault in twice.faulty_cells] == [("A3", "name")]
    deck = cards(b"name,cost,damage\nzap,1,1\nZap,1,2\n").game
    exact = import_table(deck, "cards", b"name,damage\nZap,9\n", merge=True)
    assert values(exact, "damage") == [1, 9]


def test_faulty_cells_are_mended_or_their_rows_skipped():
    faulty = cards(BAD_CARDS).faulty_cells
    assert [(f.cell, f.text) for f in faulty] == [("B3", "X"), ("C4", "8o"), ("A5", "Strike")]
    assert faulty[0].message.endswith("not a number. Use a whole number from 0 to 100.")
    imported = cards(BAD_CARDS, mend={"c4": 8, "Deck!A5": "Strike+"}, skip=[3])
    assert values(imported, "name") == ["Strike", "Bash", "Strike+"]
    assert values(imported, "damage") == [6, 8, 9]
    assert (imported.skipped, numbers(about("Whirlwind", imported.warnings))) == ((3,), [1, 4, 3])
    assert "Mended C4 '8o' → '8', A5 'Strike' → 'Strike+'." in imported.notes
    assert [f.cell for f in cards(BAD_CARDS, mend={"B3": 500}, skip=[4, 5]).faulty_cells] == ["B3"]


def test_skipping_faulty_rows_keeps_every_row_that_can_stay():
    assert cards(BAD_CARDS, skip_faulty=True).skipped == (3, 4, 5)
    imported = cards(b"name,cost,damage\nzap,X,1\nzap,1,2\n", skip_faulty=True)
    assert (imported.skipped, values(imported, "damage")) == ((2,), [2])
    with pytest.raises(InputError, match="Every row of the file is skipped"):
        _ = cards(b"name,cost\nzap,X\n", skip_faulty=True, merge=True).game


def test_a_sideways_table_is_mended_by_the_files_own_addresses():
    file = b"##column,,\nname,a,b\ncost,1,X\ndamage,6,7\n"
    assert cards(file).faulty_cells[0].cell == "C3"
    assert values(cards(file, mend={"C3": 2}), "cost") == [1, 2]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"mend": {"B1": 1}}, "A2 to C5"),
        ({"mend": {"x": 1}}, "A2 to C5"),
        ({"skip": [9]}, "2 to 5"),
    ],
)
def test_a_mend_outside_the_data_is_refused(options, message):
    with pytest.raises(InputError, match=message):
        cards(BAD_CARDS, **options)
