"""A designer's own file into a game's table."""

import contextlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ashdeck.core.errors import InputError, unknown_name
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.wording import and_list, counted, listed
from ashdeck.genres.match3.codes import COLUMNS
from ashdeck.genres.match3.layout import layout_rows
from ashdeck.genres.typed_layouts import LAYOUT, PLAIN, is_layout
from ashdeck.genres.typed_tables import has_levels
from ashdeck.tables.addresses import column_letter
from ashdeck.tables.cell_words import name_key
from ashdeck.tables.pages import table_pages
from ashdeck.tables.reader import loaded, read_table
from ashdeck.tables.rewriting import is_workbook
from ashdeck.tables.table import Table
from ashdeck.workspace.content.completing import applied
from ashdeck.workspace.content.edited import Edited, Problem, Unreadable
from ashdeck.workspace.content.import_notes import (
    LISTED_ROWS,
    gap_notes,
    mapping_notes,
    new_game_warnings,
    wave_notes,
)
from ashdeck.workspace.content.import_plan import ImportPlan
from ashdeck.workspace.content.layout_import import LayoutPlan, board_page
from ashdeck.workspace.content.mapping import Source, displaced, guess_mapping
from ashdeck.workspace.content.mending import FaultyCell, mended, positions_of
from ashdeck.workspace.content.references import Redirect
from ashdeck.workspace.content.rows import NAME, column_names, table_rows
from ashdeck.workspace.content.sheet_names import matching_sheets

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
        } | super().to_document()

    def preview(self) -> DataFrame:
        """The columns that the file fills, as they would be. A faulty cell shows a mark."""

        def text(value: Any) -> str:
            if isinstance(value, Unreadable):
                return "✗"
            return (
                "" if value is None else f"{value:.15g}" if isinstance(value, float) else str(value)
            )

        is_stored = self.after and not is_layout(self.before, self.table)
        rows = table_rows(self.game, self.table) if is_stored else self.rows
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
    area: str | None = None,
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
        skip_faulty: Also leave out every row that has a faulty cell. Of a layout, only the cell.
        area: The cells that hold a match-3 layout, such as "B2:J10". By default they are found.
        reading: Options of `read_table`.

    >>> import ashdeck
    >>> game, file = ashdeck.load("deckbuilder"), b"Title,Dmg\nstrike,9\n"
    >>> ashdeck.import_table(game, "cards", file, merge=True).game.value("cards.strike.damage")
    9
    """
    if is_layout(game, table):
        reading |= {"columns": columns or None, "merge": merge, "skip": list(skip) or None}
        return _imported_layout(
            game, source, reading, area=area, mend=mend, skip_faulty=skip_faulty
        )
    if area:
        raise InputError(f"An area is for a match-3 layout, not for {table}. Leave it out.")
    file = read_for(game, table, source, **reading)
    mapping = _mapping(game, table, file, columns or {}, merge)
    plan = ImportPlan(game, table, file, mapping, merge, rounded)
    changes: list[str] = []
    if len(file):
        file, changes = mended(file, mend or {})
        plan = replace(plan, file=file, skipped=positions_of(file, skip))
    notes = [f"Mended {listed(changes, most=LISTED_ROWS)}."] if changes else []
    plan, left_out = _within_limits(plan)
    imported = _imported(plan, redirect, notes)
    while skip_faulty and imported.faulty_cells:
        # A name that repeats may be free once the row that had it first is gone.
        in_values = [f.row for f in imported.faulty_cells if f.column != plan.heading(NAME)]
        rows = in_values or [faulty.row for faulty in imported.faulty_cells]
        plan = replace(plan, skipped=plan.skipped | positions_of(file, rows))
        imported = _imported(plan, redirect, notes)
    return replace(imported, warnings=(*left_out, *imported.warnings))


def import_tables(
    game: Game, source: str | Path | bytes, *, rounded: bool = False, redirect: Redirect = None
) -> Edited:
    r"""Replace, in one step, every table that has a sheet in a workbook.

    Args:
        game: The game to change.
        source: A path or bytes. A sheet is named after its table. Those of a match-3 or tower
            defense level are also known by what they hold.
        rounded: As for `import_table`.
        redirect: As for `edit_table`.

    >>> import ashdeck
    >>> file = b"round,enemy,count\n1,red,20\n\nname,hp,speed\nred,3,2\n"
    >>> ashdeck.import_tables(ashdeck.load("tower-defense"), file).game.value("enemies.red.hp")
    3
    """
    data = loaded(source, None)[0]
    if not (sheets := matching_sheets(game, data)):
        names = ", ".join(schema.name for schema in game.info.tables) or "it has none"
        raise InputError(f"No sheet is named after a table of the game ({names}). Rename one.")
    plans, board, problems, notes, warnings = {}, {}, list[Problem](), [], []
    for table, sheet in sheets.items():
        if is_layout(game, table):
            layout = LayoutPlan.of(game, board_page(game, data, sheet=sheet))
            board, remarks, doubts = layout.stored(game), layout.notes, layout.warnings
            problems += layout.problems
        else:
            file = read_table(data, sheet=sheet)
            mapping = guess_mapping(game, table, file)
            plan, doubts = _within_limits(ImportPlan(game, table, file, mapping, rounded=rounded))
            plans[table], remarks = plan, _reading_notes(plan)
            problems += [Problem(table, None, None, sheet, f) for f in plan.faults_of_whole()]
        if name_key(sheet) != name_key(table):
            notes.append(f"{sheet} is read as {table}.")
        notes += [f"{sheet}: {note}" for note in remarks]
        warnings += [f"{sheet}: {doubt}" for doubt in doubts]
    if problems:
        return Edited(before=game, problems=tuple(problems))
    edited = applied(game, plans, redirect=redirect, **board)
    warnings += [f"{sheets[t]}: {w}" for t, plan in plans.items() for w in plan.warnings(edited)]
    warnings += new_game_warnings(game, edited.after or game)
    if others := [str(sheet) for sheet in table_pages(data) if sheet not in sheets.values()]:
        notes.append(f"Sheets not used: {listed(others, most=LISTED_ROWS)}.")
    notes += [*edited.notes, *wave_notes(game, edited.after or game)]
    return replace(edited, notes=tuple(notes), warnings=(*edited.warnings, *warnings))


def read_for(game: Game, table: str, source: File, **reading: Any) -> Table:
    """The file; of a workbook, the sheet that holds the table, if one does."""
    if isinstance(source, Table):
        return source
    data, reading["name"] = loaded(source, reading.get("name"))
    if not reading.get("sheet"):
        with contextlib.suppress(InputError):  # the reader says what is wrong, given its options
            reading["sheet"] = matching_sheets(game, data).get(table)
    return read_table(data, **reading)


def _imported_layout(game: Game, source: File, reading: dict[str, Any], **options: Any) -> Imported:
    known = {key: reading.pop(key, None) for key in ("sheet", "delimiter", "encoding")}
    if spare := [
        key for key, value in reading.items() if value not in (None, False) and key != "name"
    ]:
        raise InputError(
            f"A layout is a grid of codes, so {spare[0].replace('_', ' ')} does not apply to it. "
            "To say where the board is, give its area, such as B2:J10."
        )
    source = source if isinstance(source, Table) else loaded(source, None)[0]
    plan = LayoutPlan.of(game, board_page(game, source, **known), **options)
    edited = Edited(before=game, problems=plan.problems)
    if not plan.problems:
        edited = applied(game, {}, **plan.stored(game))
    warnings = [*plan.warnings, *new_game_warnings(game, edited.after or game)]
    sheets = (
        matching_sheets(game, source) if isinstance(source, bytes) and is_workbook(source) else {}
    )
    if others := [table for table in sheets if table != LAYOUT]:
        warnings.append(f"The file also has {and_list(others)}. To take them too, import all.")
    rows = layout_rows(plan.typed.grid)
    shown_rows = [{key: text or PLAIN for key, text in row.items()} for row in rows]
    for problem in plan.problems:
        shown_rows[(problem.row or 1) - 1][str(problem.column)] = Unreadable(problem.message)
    return Imported(
        **vars(replace(edited, notes=(*plan.notes, *edited.notes), warnings=tuple(warnings))),
        table=LAYOUT,
        mapping={
            letter: Source(column_letter(at))
            for letter, at in zip(COLUMNS, plan.typed.found.area.columns, strict=False)
        },
        unused=(),
        rows=tuple(shown_rows),
        faulty_cells=plan.faulty_cells,
    )


def _within_limits(plan: ImportPlan) -> tuple[ImportPlan, tuple[str, ...]]:
    """A shipped game may have more rounds than can be played here. Its first ones still count."""
    if plan.table != "groups" or not has_levels(plan.game) or not (heading := plan.heading("wave")):
        return plan, ()
    waves, most = (
        plan.file.column(heading).parsed.values,
        plan.game.schema("groups").numbers["wave"].high,
    )
    late = (waves * plan.mapping["wave"].scale > most).nonzero()[0]
    if not 0 < len(late) < len(plan.file):
        return plan, ()
    first, last = (plan.file.location(int(at), heading).row for at in late[[0, -1]])
    told = (
        f"A game has at most {most} waves, so later ones are left out: "
        f"{counted(len(late), 'row')}, from row {first} to row {last} of the file."
    )
    return replace(plan, skipped=plan.skipped | {*late.tolist()}), (told,)


def _reading_notes(plan: ImportPlan) -> tuple[str, ...]:
    matched = mapping_notes(
        plan.file, plan.mapping, plan.unused, is_numbered=plan.has_numbered_rows
    )
    return *plan.file.notes, *matched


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
        edited = applied(game, {table: plan}, redirect=redirect)
    notes = [*_reading_notes(plan), *notes]
    if edited.after:
        notes += [*plan.respelling_notes(), *gap_notes(plan.mapping, plan.rows), *edited.notes]
        notes += wave_notes(game, edited.after)
    warnings = *edited.warnings, *plan.warnings(edited)
    warnings += tuple(new_game_warnings(game, edited.after or game))
    return Imported(
        **vars(replace(edited, notes=tuple(notes), warnings=warnings)),
        table=table,
        mapping=plan.mapping,
        unused=plan.unused,
        rows=tuple(plan.rows),
        faulty_cells=tuple(
            filter(None, (plan.faulty_cell(p) for p in edited.problems if p.table == table))
        ),
        skipped=plan.skipped_rows,
    )
