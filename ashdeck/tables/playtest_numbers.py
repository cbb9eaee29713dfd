"""A playtest's table as one number a row, such as revenue, by arm and by player."""

from dataclasses import dataclass

import numpy as np

from ashdeck.core.errors import InputError, shown, unknown_name
from ashdeck.core.wording import counted
from ashdeck.tables import playtest_names as names
from ashdeck.tables.amounts import read_amounts
from ashdeck.tables.cells import Indices, Mask
from ashdeck.tables.column import Column
from ashdeck.tables.numerals import Floats
from ashdeck.tables.playtest import player_numbers, rows_note, with_rows
from ashdeck.tables.playtest_arms import read_arms
from ashdeck.tables.playtest_columns import guess_columns
from ashdeck.tables.playtest_roles import PlaytestColumns, Question
from ashdeck.tables.playtest_sums import repeated_headings, without_totals
from ashdeck.tables.table import Table

NUMBER_BLANKS = {"zero": "Blanks are 0", "skip": "Skip them"}
LARGEST_AMOUNT = 1e100
_MANY_BLANKS = 0.1
_FOR_RATES = ("outcome", "success", "successes", "trials", "losses", "draws")


@dataclass(frozen=True, eq=False)
class PlaytestNumbers:
    """The rows that count, as aligned arrays, and what was odd about the others."""

    columns: PlaytestColumns
    arm_names: list[str]
    arms: Indices
    players: Indices
    """A number for each row's player, the same in every arm. Without a column, one a row."""
    values: Floats
    extreme: str
    """The value that lies farthest from the mean, and its cell."""
    warnings: tuple[str, ...]
    notes: tuple[str, ...]

    @property
    def rows(self) -> int:
        return len(self.values)


def read_numbers(whole: Table, named: PlaytestColumns) -> PlaytestNumbers:
    """The column `named.metric`. The arm and the player are guessed unless they are named."""
    for role in _FOR_RATES:
        if getattr(named, role):
            raise InputError(
                f"metric compares a number, and {role} is for a rate. Give only one of the two."
            )
    if named.blank and named.blank not in NUMBER_BLANKS:
        raise unknown_name("meaning of a blank number called", named.blank, NUMBER_BLANKS)
    table = without_totals(with_rows(whole))
    columns = guess_columns(table, named)
    column = table.column(columns.metric or "")
    amounts = read_amounts(column)
    read = read_arms(table.column(columns.arm) if columns.arm else None, len(table))
    values, has_arm = amounts.values, read.of_rows >= 0
    if np.isnan(values[has_arm]).all():
        raise InputError(
            f"Column {shown(column.name)} holds no numbers. Choose a column such as revenue or "
            "session length; for wins and losses, make it the outcome."
        )
    for row in np.flatnonzero(np.abs(values) > LARGEST_AMOUNT)[:1].tolist():
        raise InputError(column.complaint(row, f"which is beyond {LARGEST_AMOUNT:g}. Correct it."))
    headings, blank = repeated_headings(whole), np.isnan(values) & ~amounts.worded & has_arm
    totals = ~np.isin(whole.data[0].row_numbers, table.data[0].row_numbers, assume_unique=True)
    warnings = rows_note(whole, headings, "repeating the header", "left out")
    warnings += rows_note(whole, totals & ~headings, "of totals", "left out, not counted twice")
    warnings += rows_note(table, ~has_arm, "without an arm", "left out")
    for row in np.flatnonzero(amounts.worded & has_arm)[:1].tolist():
        what = f"with words for {column.name}, such as {shown(column.cells[row].as_py())}"
        warnings += rows_note(table, amounts.worded & has_arm, what, "left out")
    if _are_zeros(column, values, blank, columns.blank):
        values = np.where(blank, 0, values)
        warnings += rows_note(table, blank, f"with no {column.name}", "counted as 0")
    else:
        warnings += rows_note(table, blank, f"with no {column.name}", "left out, not counted as 0")
    used, notes, players = has_arm & ~np.isnan(values), [], np.arange(len(table))
    if columns.player:
        players, unnamed = player_numbers(table.column(columns.player))
        notes = rows_note(table, unnamed & used, "without a player", "each is a player of its own")
    warnings += [*amounts.guesses, *read.warnings]
    if names.says(column, "avg average mean median 平均"):
        warnings.append(
            f"Column {shown(column.name)} may hold averages, yet every row counts alike, however "
            "many players it stands for."
        )
    farthest = int(np.flatnonzero(used)[np.argmax(np.abs(values[used] - values[used].mean()))])
    return PlaytestNumbers(
        columns=columns,
        arm_names=read.names,
        arms=read.of_rows[used],
        players=players[used],
        values=values[used],
        extreme=f"{column.cells[farthest].as_py()}, in cell {column.location(farthest)}",
        warnings=tuple(warnings),
        notes=tuple(notes),
    )


def _are_zeros(column: Column, values: Floats, blank: Mask, said: str | None) -> bool:
    """Revenue is often left blank for those who paid nothing, and to skip them would inflate it."""
    if said or (values == 0).any() or blank.mean() <= _MANY_BLANKS:
        return said == "zero"
    raise Question(
        f"Column {shown(column.name)} has {counted(int(blank.sum()), 'blank cell')}, and never a "
        "0. What does a blank mean?",
        {label: {"blank": word} for word, label in NUMBER_BLANKS.items()},
    )
