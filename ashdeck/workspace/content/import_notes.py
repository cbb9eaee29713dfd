"""What an import says besides its faults: how it read the file, and what looks wrong."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import Any

from ashdeck.core.errors import shown
from ashdeck.core.game import Game
from ashdeck.core.wording import counted, listed
from ashdeck.genres.typed_tables import has_levels
from ashdeck.tables.cell_words import folded, name_key
from ashdeck.tables.table import Table
from ashdeck.workspace.content.mapping import Source, same_values
from ashdeck.workspace.content.open_columns import open_schema, sheet_book
from ashdeck.workspace.content.packed_cells import packed_parts
from ashdeck.workspace.content.rows import NAME, table_rows

LISTED_COLUMNS = 30
LISTED_ROWS = 10


def mapping_notes(
    file: Table, mapping: Mapping[str, Source], unused: Sequence[str], *, is_numbered: bool
) -> list[str]:
    notes = []
    if matched := [
        f"{name} from {s}" for name, s in mapping.items() if name_key(str(s)) != name_key(name)
    ]:
        notes.append(f"Filled {'; '.join(matched)}.")
    if NAME not in mapping:
        named = "numbered" if is_numbered else "given short ones"
        notes.append(f"No column gives the rows' names, so they are {named}.")
    if unused:
        notes.append(f"Columns not used: {listed(unused, most=LISTED_COLUMNS)}.")
    notes += [
        f"{shown(name)} packs up to {len(parts)} numbers in a cell. Each part can fill a column."
        for name in unused[:LISTED_COLUMNS]
        if (parts := packed_parts(file, name))
    ]
    return notes


def gap_notes(mapping: Mapping[str, Source], rows: Sequence[Mapping[str, Any]]) -> list[str]:
    """Gaps that the designer asked for, with a part or a filter, go without saying."""
    whole = [name for name, s in mapping.items() if s.column and not s.part and not s.where]
    gaps = {name: sum(name not in row for row in rows) for name in whole}
    told = [f"{name} in {counted(count, 'row')}" for name, count in gaps.items() if count]
    return [f"Empty cells take the default: {', '.join(told)}."] if told else []


def shared_column_warnings(file: Table, mapping: Mapping[str, Source]) -> list[str]:
    """One value that lands in two fields of a row is seldom meant."""
    fields = [(name, source) for name, source in mapping.items() if name != NAME]
    return [
        f"{shown(str(Source(a.column, part=a.part)))} fills both {first} and {second}. If it means "
        "only one, leave the other unfilled, or say which rows each is for."
        for (first, a), (second, b) in combinations(fields, 2)
        if same_values(file, a, b) and _share_a_row(file, a, b)
    ]


def idle_row_warnings(game: Game, table: str, imported: Iterable[str]) -> list[str]:
    """Names the imported rows that have 0 in every column that would make them do something."""
    effects, names = game.schema(table).effects, set(imported)
    idle = [
        row[NAME]
        for row in table_rows(game, table)
        if effects and row[NAME] in names and not any(row[column] for column in effects)
    ]
    if not idle:
        return []
    return [
        f"{len(idle):,} of {counted(len(names), 'imported row')} "
        f"{'has' if len(idle) == 1 else 'have'} no effect at all: "
        f"{listed(idle, most=LISTED_ROWS)}. Each has 0 for {', '.join(effects)}. "
        "Match more columns, fill them in afterwards, or leave those rows out."
    ]


def emptied_column_warnings(game: Game, table: str, mapping: Mapping[str, Source]) -> list[str]:
    """A file that replaces a sheet's table takes away what it has no column for."""
    if not sheet_book(game):
        return []
    lost = [
        column.name
        for column in open_schema(game, table).columns
        if column.default is not None
        and column.name not in mapping
        and any(row.get(column.name) for row in game.spec.rows(table))
    ]
    remedy = "Match a column, or merge by name to keep what is there."
    told = f"No column of the file fills {listed(lost)}, so every row is empty or 0 there."
    return [f"{told} {remedy}"] if lost else []


def wave_notes(before: Game, after: Game) -> list[str]:
    """The HP of written waves, for the designer to hold against their own figures."""
    if not has_levels(after) or not after.spec.rows("groups") or after.spec == before.spec:
        return []
    from ashdeck.genres.tower_defense.rosters import wave_hp

    each = [f"{round(hp):,}" for hp in wave_hp(after.spec)]
    total = round(sum(wave_hp(after.spec)))
    return [
        f"HP by wave: {listed(each, most=LISTED_ROWS)}; {total:,} in {counted(len(each), 'wave')}."
    ]


def new_game_warnings(before: Game, after: Game) -> list[str]:
    known = before.warnings()
    return [warning for warning in after.warnings() if warning not in known]


def _share_a_row(file: Table, *sources: Source) -> bool:
    passing = [
        [folded(text or "") == folded(str(where[1])) for text in file.text(where[0])]
        for source in sources
        if (where := source.where)
    ]
    return not passing or any(map(all, zip(*passing, strict=True)))
