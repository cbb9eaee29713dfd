"""A designer's own file into a game's table."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ashdeck.core.errors import InputError, unknown_name
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.wording import listed
from ashdeck.tables.cell_words import name_key
from ashdeck.tables.reader import read_table
from ashdeck.tables.table import Table
from ashdeck.workspace.content.edited import Edited, Problem, Unreadable
from ashdeck.workspace.content.editing import edit_tables
from ashdeck.workspace.content.import_notes import (
    LISTED_ROWS,
    gap_notes,
    mapping_notes,
    new_game_warnings,
)
from ashdeck.workspace.content.import_plan import ImportPlan
from ashdeck.workspace.content.mapping import Source, displaced, guess_mapping
from ashdeck.workspace.content.mending import FaultyCell, mended, positions_of
from ashdeck.workspace.content.references import Redirect
from ashdeck.workspace.content.rows import NAME, column_names, table_rows

File = str | Path | bytes | Table


@dataclass(frozen=True, kw_only=True, eq=False)
class Imported(Edited):
    """`notes` says what the reader assumed, what was matched, and what was not used."""

    table: str
    mapping: Mapping[str, Source]
    unused: tuple[str, ...]
    """The file's columns that fill nothing."""
    rows: tuple[dict[str, Any], ...] = field(repr=False)
    faulty_cells: tuple[FaultyCell, ...] = ()
    """The problems that `mend` or `skip` can settle."""
    skipped: tuple[int, ...] = ()
    """The numbers of the file's rows that were left out."""

    def to_document(self) -> dict[str, Any]:
        return {
            "rows": self.after and table_rows(self.after, self.table),
            "mapping": {field: str(source) for field, source in self.mapping.items()},
            "unused": self.unused,
            "skipped": self.skipped,
            "problems": [str(fault) for fault in (*self.orphans, *self.problems)],
            "warnings": self.warnings,
            "notes": self.notes,
        }

    def preview(self) -> DataFrame:
        """The columns that the file fills, as they would be. A faulty cell shows a mark."""

        def text(value: Any) -> str:
            if isinstance(value, Unreadable):
                return "✗"
            return (
                "" if value is None else f"{value:.15g}" if isinstance(value, float) else str(value)
            )

        rows = table_rows(self.after, self.table) if self.after else self.rows
        columns = list(dict.fromkeys([NAME, *self.mapping]))
        return DataFrame([[text(row.get(key)) for key in columns] for row in rows], columns=columns)


def import_table(
    game: Game,
    table: str,
    source: File,
    *,
    columns: Mapping[str, Source | str | None] | None = None,
    merge: bool = False,
    rounded: bool = False,
    redirect: Redirect = None,
    mend: Mapping[str, object] | None = None,
    skip: Iterable[int] = (),
    skip_faulty: bool = False,
    **reading: Any,
) -> Imported:
    r"""Read a file into one table. Faults of cells are listed in the result, whose `.game` raises.

    Args:
        game: The game to change.
        table: The table's name.
        source: A path, bytes, or a `Table` already read. A sheet named after the table comes first.
        columns: Corrections to the guessed matches, by the game's column; None leaves one unfilled.
        merge: Update the rows of the same name and add the rest, instead of replacing the table.
        rounded: Round values that have too many decimals, instead of refusing them.
        redirect: As for `edit_table`.
        mend: What to read in place of the file's cells, by address: `{"B3": 2}`.
        skip: Rows to leave out, by their numbers in the file.
        skip_faulty: Also leave out every row that has a faulty cell.
        reading: Options of `read_table`.

    >>> import ashdeck
    >>> game, file = ashdeck.load("deckbuilder"), b"Title,Dmg\nstrike,9\n"
    >>> ashdeck.import_table(game, "cards", file, merge=True).game.value("cards.strike.damage")
    9
    """
    file = read_for(table, source, **reading)
    mapping = _mapping(game, table, file, columns or {}, merge)
    plan = ImportPlan(game, table, file, mapping, merge, rounded)
    changes: list[str] = []
    if len(file):
        file, changes = mended(file, mend or {})
        plan = replace(plan, file=file, skipped=positions_of(file, skip))
    notes = [f"Mended {listed(changes, most=LISTED_ROWS)}."] if changes else []
    imported = _imported(plan, redirect, notes)
    while skip_faulty and imported.faulty_cells:
        # A name that repeats may be free once the row that had it first is gone.
        in_values = [f.row for f in imported.faulty_cells if f.column != plan.heading(NAME)]
        rows = in_values or [faulty.row for faulty in imported.faulty_cells]
        plan = replace(plan, skipped=plan.skipped | positions_of(file, rows))
        imported = _imported(plan, redirect, notes)
    return imported


def import_tables(game: Game, source: str | Path | bytes) -> Edited:
    """Replace, in one step, every table that has a sheet of its name in a workbook."""
    sheets = matching_sheets(game, read_table(source))
    if not sheets:
        names = ", ".join(schema.name for schema in game.info.tables) or "it has none"
        raise InputError(f"No sheet is named after a table of the game ({names}). Rename one.")
    plans, problems, notes = {}, [], []
    for table, sheet in sheets.items():
        file = read_table(source, sheet=sheet)
        plans[table] = plan = ImportPlan(game, table, file, guess_mapping(game, table, file))
        problems += [Problem(table, None, None, sheet, fault) for fault in plan.faults_of_whole()]
        remarks = *file.notes, *mapping_notes(file, plan.mapping, plan.unused)
        notes += [f"{sheet}: {note}" for note in remarks]
    if problems:
        return Edited(before=game, problems=tuple(problems))
    edited = edit_tables(
        game,
        {table: plan.rows for table, plan in plans.items()},
        locate=lambda table, index, column: plans[table].place(index, column),
    )
    warnings = [f"{sheets[t]}: {w}" for t, plan in plans.items() for w in plan.warnings(edited)]
    warnings += new_game_warnings(game, edited.after or game)
    return replace(edited, notes=(*notes, *edited.notes), warnings=(*edited.warnings, *warnings))


def matching_sheets(game: Game, file: Table) -> dict[str, str]:
    """By table, the sheet of the file that bears its name."""
    sheets = {name_key(sheet): sheet for sheet in file.sheets}
    names = [schema.name for schema in game.info.tables]
    return {name: sheets[name_key(name)] for name in names if name_key(name) in sheets}


def read_for(table: str, source: File, **reading: Any) -> Table:
    """The file; of a workbook, the sheet that is named after the table, if there is one."""
    if isinstance(source, Table):
        return source
    file = read_table(source, **reading)
    own = next((sheet for sheet in file.sheets if name_key(sheet) == name_key(table)), None)
    if own is None or reading.get("sheet"):
        return file
    reading["sheet"] = own
    return read_table(source, **reading)


def _mapping(
    game: Game, table: str, file: Table, given: Mapping[str, Source | str | None], merge: bool
) -> dict[str, Source]:
    schema = game.schema(table)
    known = column_names(schema)
    for name in given:
        if name not in known:
            raise unknown_name(f"{table} column", name, known)
    chosen = {name: Source(s) if isinstance(s, str) else s for name, s in given.items() if s}
    guesses = guess_mapping(game, table, file, merge=merge)
    dropped = {*given}
    for name in chosen.keys() - {NAME}:
        dropped.update(displaced(schema, file, guesses, chosen[name]))
    sources = {name: source for name, source in guesses.items() if name not in dropped} | chosen
    return {name: sources[name] for name in known if name in sources}


def _imported(plan: ImportPlan, redirect: Redirect, notes: list[str]) -> Imported:
    game, table = plan.game, plan.table
    if faults := plan.faults_of_whole():
        problems = tuple(Problem(table, None, None, "", fault) for fault in faults)
        edited = Edited(before=game, problems=problems)
    else:
        edited = edit_tables(
            game,
            {table: plan.rows},
            redirect=redirect,
            locate=lambda _, index, column: plan.place(index, column),
        )
    notes = [*plan.file.notes, *mapping_notes(plan.file, plan.mapping, plan.unused), *notes]
    if edited.after:
        notes += [*plan.respelling_notes(), *gap_notes(plan.mapping, plan.rows), *edited.notes]
    warnings = *edited.warnings, *plan.warnings(edited)
    warnings += tuple(new_game_warnings(game, edited.after or game))
    return Imported(
        **vars(replace(edited, notes=tuple(notes), warnings=warnings)),
        table=table,
        mapping=plan.mapping,
        unused=plan.unused,
        rows=tuple(plan.rows),
        faulty_cells=tuple(filter(None, map(plan.faulty_cell, edited.problems))),
        skipped=plan.skipped_rows,
    )
