"""A playtest's table as counts of successes and trials, by arm and by player."""

from dataclasses import dataclass, field

import numpy as np

from ashdeck.core.errors import InputError, shown
from ashdeck.core.wording import counted, listed
from ashdeck.tables.cells import Indices, Mask, is_filled
from ashdeck.tables.column import Column
from ashdeck.tables.grid import listed_rows
from ashdeck.tables.numerals import Floats
from ashdeck.tables.playtest_arms import read_arms
from ashdeck.tables.playtest_columns import guess_columns
from ashdeck.tables.playtest_outcomes import row_results
from ashdeck.tables.playtest_roles import PlaytestColumns
from ashdeck.tables.playtest_sheets import StackedColumn
from ashdeck.tables.playtest_sums import (
    arm_sums,
    repeated_headings,
    running_totals,
    sums_of_others,
    without_totals,
)
from ashdeck.tables.table import Table

MAX_TRIALS = 10**15


@dataclass(frozen=True, eq=False)
class PlayerSums:
    """One arm's totals for each player who played in it: three read-only arrays, aligned."""

    players: Indices
    """A number for each player, the same in every arm."""
    successes: Indices
    trials: Indices


@dataclass(frozen=True)
class ArmCounts:
    """One arm's totals. An arm whose outcomes are all missing is kept, with no trials."""

    name: str
    successes: int
    trials: int
    by_player: PlayerSums | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Playtest:
    """The arms in natural order (level 2 before level 10), and what was odd about the rows."""

    columns: PlaytestColumns
    arms: tuple[ArmCounts, ...]
    rows: int
    """How many rows were counted."""
    rule: str
    """What was taken as a success."""
    warnings: tuple[str, ...]
    """The rows left out, and each assumption that could change the verdict."""
    notes: tuple[str, ...]
    """Odd rows that were kept. The table's own notes are not repeated."""


def count_playtest(whole: Table, named: PlaytestColumns | None = None) -> Playtest:
    """Add up a playtest by arm, guessing the columns that are not named."""
    table = without_totals(with_rows(whole))
    columns = guess_columns(table, named)
    results = row_results(table, columns)
    read = read_arms(table.column(columns.arm) if columns.arm else None, len(table))
    names, arms, counts = read.names, read.of_rows, np.stack([results.successes, results.trials])
    used = (arms >= 0) & ~np.isnan(counts).any(axis=0)
    totals = ~np.isin(whole.data[0].row_numbers, table.data[0].row_numbers, assume_unique=True)
    doubts: list[str] = []
    if columns.successes and used.any():
        sums, doubts = _sums(table, columns, arms, np.where(used, counts, 0), bool(totals.any()))
        totals[~totals], used = sums, used & ~sums
        doubts += running_totals(table.column(columns.successes), arms[used], counts[:, used])
        real = np.unique(arms[(arms >= 0) & ~sums])  # "All players" is no arm, not an empty one
        names, arms = [names[at] for at in real], np.where(arms < 0, -1, real.searchsorted(arms))
    headings = repeated_headings(whole)
    warnings = rows_note(whole, headings, "repeating the header", "left out")
    warnings += rows_note(whole, totals & ~headings, "of totals", "left out, not counted twice")
    for what, rows in {**results.set_aside, "without an arm": arms < 0}.items():
        warnings += rows_note(table, rows, what, "left out")
    no_result = np.isnan(counts).any(axis=0) & (arms >= 0)
    for rows in results.set_aside.values():
        no_result &= ~rows
    warnings += rows_note(table, no_result, "without an outcome", "left out, not counted as lost")
    notes = []
    if not results.spans_rows:
        excess, no_trials = used & (counts[0] > counts[1]), used & (counts[1] == 0)
        notes += rows_note(table, excess, "with more successes than trials", "kept")
        notes += rows_note(table, no_trials, "with no trials", "kept")

    arms, (successes, trials) = arms[used], counts[:, used]
    wins, games = (np.bincount(arms, weights, len(names)) for weights in (successes, trials))
    _check_totals(names, wins, games)
    if len(names) > 1 and games.max() == 1:
        doubts.append("No arm has more than one result. Check the arm column, and the file.")
    by_player: list[PlayerSums | None] = [None] * len(names)
    if columns.player:
        players, unnamed = player_numbers(table.column(columns.player))
        notes += rows_note(table, unnamed & used, "without a player", "each is a player of its own")
        by_player = list(_player_sums(arms, players[used], successes, trials, len(names)))
    return Playtest(
        columns=columns,
        arms=tuple(map(ArmCounts, names, map(int, wins), map(int, games), by_player)),
        rows=len(arms),
        rule=results.rule,
        warnings=(*warnings, *results.warnings, *read.warnings, *doubts),
        notes=tuple(notes),
    )


def with_rows(table: Table) -> Table:
    if not len(table):
        raise InputError("The table has a header but no rows. Add the playtest's results.")
    return table


def _sums(
    table: Table, columns: PlaytestColumns, arms: Indices, counts: Floats, has_totals: bool
) -> tuple[Mask, list[str]]:
    """The rows whose numbers give them away as totals, and doubts about others."""
    arm = table.column(columns.arm) if columns.arm else None
    labels = [c for c in table.data if c.kind == "text" or not is_filled(c.cells).all()]
    labels = [c for c in labels if c is arm or c.name not in vars(columns).values()]
    sums, doubts = sums_of_others(labels, arm, arms, counts)
    alike = arm_sums(arms, np.where(sums, 0, counts))
    if alike.sum() + (has_totals or sums.any()) >= max(2, (arms.max() + 1) // 2):
        return sums | alike, doubts  # one such row may be chance, but not one an arm
    fate = "counted, but remove it if it is a total"
    return sums, doubts + rows_note(table, alike, "equal to the sum of its arm's others", fate)


def rows_note(table: Table, rows: Mask, what: str, fate: str) -> list[str]:
    if not rows.any():
        return []
    column = table.data[0]
    where = listed_rows(column.row_numbers[rows])
    if isinstance(column, StackedColumn):
        first = [column.location(row) for row in np.flatnonzero(rows)[:3]]
        named = [f"{place.sheet} row {place.row}" for place in first]
        where = listed(named + [""] * (int(rows.sum()) - len(named)))
    return [f"{counted(int(rows.sum()), 'row')} {what} ({where}): {fate}."]


def _check_totals(names: list[str], wins: np.ndarray, games: np.ndarray) -> None:
    for name, successes, trials in zip(names, wins, games, strict=True):
        if successes > trials:
            raise InputError(
                f"Arm {shown(name)} adds up to {successes:,.0f} successes in {trials:,.0f} trials. "
                "Check that the two columns are not swapped."
            )
        if trials > MAX_TRIALS:
            raise InputError(
                f"Arm {shown(name)} adds up to {trials:,.0f} trials; the limit is {MAX_TRIALS:,}. "
                "Check that the column holds counts."
            )
    if not games.any():
        raise InputError("No row has both an arm and a trial. Check the chosen columns.")


def player_numbers(column: Column) -> tuple[Indices, Mask]:
    """A number for each row's player, and the rows that name nobody."""
    players = column.distinct[1].astype(np.int64)
    unnamed = ~is_filled(column.cells)
    players[unnamed] = len(players) + np.flatnonzero(unnamed)
    return players, unnamed


def _player_sums(
    arms: Indices, players: Indices, successes: Floats, trials: Floats, arm_count: int
) -> list[PlayerSums]:
    span = int(players.max()) + 1
    groups = arms * span + players
    if arm_count * span <= len(groups):  # a slot for every pair is cheaper than sorting
        pairs = np.arange(groups.max() + 1)
    else:
        pairs, groups = np.unique(groups, return_inverse=True)
    sums = np.stack([pairs % span, np.bincount(groups, successes), np.bincount(groups, trials)])
    active = sums[1:].any(axis=0)
    sums = sums[:, active].astype(np.int64)
    sums.flags.writeable = False
    starts = np.searchsorted(pairs[active], np.arange(1, arm_count) * span)
    return [PlayerSums(*part) for part in np.split(sums, starts, axis=1)]
