"""The rows that a file gives one of a game's tables, and where in the file each cell came from."""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ashdeck.core.game import Game
from ashdeck.core.params import Choice, Param
from ashdeck.core.wording import counted, listed
from ashdeck.genres.typed_tables import has_levels, names_itself
from ashdeck.tables.cell_words import folded
from ashdeck.tables.grid import listed_rows
from ashdeck.tables.table import Table
from ashdeck.workspace.content.column_values import read_column
from ashdeck.workspace.content.edited import Edited, Problem, Unreadable
from ashdeck.workspace.content.editing import size_fault
from ashdeck.workspace.content.import_notes import (
    LISTED_COLUMNS,
    LISTED_ROWS,
    emptied_column_warnings,
    idle_row_warnings,
    shared_column_warnings,
)
from ashdeck.workspace.content.leaves import leaves_columns
from ashdeck.workspace.content.mapping import Source, guess_table
from ashdeck.workspace.content.mending import FaultyCell, address, typed_text
from ashdeck.workspace.content.open_columns import open_schema
from ashdeck.workspace.content.rows import NAME, column_names, table_rows


@dataclass(frozen=True, eq=False)
class ImportPlan:
    """An index counts the rows of the game's table, and a position those of the file."""

    game: Game
    table: str
    file: Table
    mapping: Mapping[str, Source]
    merge: bool = False
    rounded: bool = False
    skipped: Set[int] = frozenset()
    """Positions."""

    @property
    def rows(self) -> list[dict[str, Any]]:
        return self._filled[0]

    @property
    def skipped_rows(self) -> tuple[int, ...]:
        return tuple(map(self._number, sorted(self.skipped)))

    @cached_property
    def unused(self) -> tuple[str, ...]:
        named = [name for s in self.mapping.values() for name in (s.column, s.where and s.where[0])]
        used = {self.file.column(name).name for name in named if name} | self._leaves_headings
        return tuple(name for name in self.file.columns if name not in used)

    @cached_property
    def leaves(self) -> dict[str, str | None]:
        """The file's columns that say what each enemy leaves, with those that say how many."""
        if self.table != "enemies" or not has_levels(self.game):
            return {}
        matched = {source.column for source in self.mapping.values()}
        return leaves_columns(name for name in self.file.columns if name not in matched)

    @property
    def _leaves_headings(self) -> set[str]:
        return {*self.leaves, *filter(None, self.leaves.values())}

    @property
    def has_numbered_rows(self) -> bool:
        return NAME not in self.mapping and not names_itself(self.game, self.table)

    def touches(self, index: int) -> bool:
        return index in self._filled[1]

    def typed(self, index: int, column: str) -> str:
        """The file's text for a cell."""
        heading, position = self.heading(column), self._filled[1].get(index)
        is_there = heading and position is not None
        return typed_text(self.file.column(str(heading)), position or 0) if is_there else ""

    def faults_of_whole(self) -> list[str]:
        schema = open_schema(self.game, self.table)
        headings = listed(self.file.columns, most=LISTED_COLUMNS)
        if self._is_too_long:
            fault = size_fault(schema, len(self.file) - len(self.skipped))
            return [" ".join([str(fault), *self._misplaced])]
        if not self.mapping.keys() - {NAME}:
            wanted = listed(column_names(schema), most=LISTED_COLUMNS)
            return [
                f"No column of the file ({headings}) fills one of {self.table} ({wanted}). "
                "Match them."
            ]
        if self.skipped and len(self.skipped) == len(self.file):
            return ["Every row of the file is skipped. Mend one, or match the columns anew."]
        needed = [NAME] if self.merge else [c.name for c in schema.columns if c.default is None]
        return [
            f"No column of the file fills {name}, which every row needs. "
            f"Match one to it, or rename one to {name}. The file has: {headings}."
            for name in needed
            if name not in self.mapping
        ]

    def heading(self, column: str) -> str | None:
        """The file's column that fills one of the game's."""
        if column in self._leaves_headings:
            return column
        source = self.mapping.get(column)
        return self.file.column(source.column).name if source and source.column else None

    def place(self, index: int, column: str) -> str | None:
        """Where a cell came from, in words. None for a row that the file does not touch."""
        if (position := self._filled[1].get(index)) is None:
            return None
        if heading := self._heading_at_fault(index, column):
            return self.file.location(position, heading).describe()
        return f"Row {self._number(position)} of the file"

    def faulty_cell(self, problem: Problem) -> FaultyCell | None:
        if problem.row is None or problem.column is None or problem.row - 1 not in self._filled[1]:
            return None
        position = self._filled[1][problem.row - 1]
        row, name = self._number(position), self._name(position)
        if heading := self._heading_at_fault(problem.row - 1, problem.column):
            column = self.file.column(heading)
            cell, text = address(column, position), typed_text(column, position)
            return FaultyCell(cell, row, name, column.name, text, problem.message)
        return FaultyCell(None, row, name, problem.column, "", problem.message)

    def respelling_notes(self) -> list[str]:
        pairs = [(self._name(at), self.rows[i].get(NAME)) for i, at in self._filled[1].items()]
        told = [
            f"{typed} with {kept}"
            for typed, kept in pairs
            if self.merge and typed and typed != kept
        ]
        return [f"Merged {listed(told, most=LISTED_ROWS)}, ignoring letter case."] if told else []

    def warnings(self, edited: Edited) -> list[str]:
        found = [] if self._is_too_long else self._misplaced
        if self.skipped:
            rows = [
                f"row {self._number(at)}" + (f" ({name})" if (name := self._name(at)) else "")
                for at in sorted(self.skipped)
            ]
            share = f"{len(rows):,} of the file's {counted(len(self.file), 'row')}"
            found.append(f"Skipped {share}: {listed(rows, most=LISTED_ROWS)}.")
        if empty := [self._number(at) for i, at in self._filled[1].items() if not self.rows[i]]:
            found.append(f"Left out, since every matched cell is empty: {listed_rows(empty)}.")
        found += shared_column_warnings(self.file, self.mapping)
        if not self.merge:
            found += emptied_column_warnings(self.game, self.table, self.mapping)
        if edited.after:
            imported = [self.rows[index].get(NAME) for index in self._filled[1]]
            found += idle_row_warnings(edited.after, self.table, filter(None, imported))
        return found

    @property
    def _misplaced(self) -> list[str]:
        """A designer's waves and slots may be what the game calls groups and spots."""
        other = {"waves": "groups", "slots": "spots"}.get(self.table)
        if (
            has_levels(self.game)
            and guess_table(self.game, self.file, among_equals=other or "") == other
        ):
            return [f"This looks like a file of {other}: import it into that table instead."]
        return []

    @property
    def _is_too_long(self) -> bool:
        return len(self.file) - len(self.skipped) > self.game.schema(self.table).max_rows

    @cached_property
    def _filled(self) -> tuple[list[dict[str, Any]], dict[int, int]]:
        """The table's new rows, and by index the position of each that the file touches."""
        if self._is_too_long:
            return [], {}
        declared: dict[str, Param | Choice] = {NAME: Choice(NAME, NAME)}
        declared |= {column.name: column for column in open_schema(self.game, self.table).columns}
        numbers = range(1, len(self.file) + 1)
        cells: dict[str, list[Any]] = {
            NAME: [f"row{number}" if self.has_numbered_rows else None for number in numbers]
        }
        for key, source in self.mapping.items():
            cells[key] = read_column(self.file, source, declared[key], rounded=self.rounded)
        rows = table_rows(self.game, self.table) if self.merge else []
        waiting, origins = {row[NAME]: index for index, row in enumerate(rows)}, {}
        spellings = {folded(name): name for name in reversed(waiting)}
        names = set(waiting)
        for position, name in enumerate(cells[NAME]):
            if position in self.skipped:
                continue
            if isinstance(name, str) and name not in names:
                name = spellings.get(folded(name), name)
            index = waiting.pop(name, len(rows))
            if index == len(rows):
                rows.append({})
            given = {key: column[position] for key, column in cells.items()} | {NAME: name}
            rows[index] |= {key: value for key, value in given.items() if value is not None}
            origins[index] = position
        return rows, origins

    def _heading_at_fault(self, index: int, column: str) -> str | None:
        value = self.rows[index].get(column)
        return (isinstance(value, Unreadable) and value.heading) or self.heading(column)

    def _number(self, position: int) -> int:
        return int(self.file.data[0].row_numbers[position])

    def _name(self, position: int) -> str:
        heading = self.heading(NAME)
        return typed_text(self.file.column(heading), position) if heading else ""
