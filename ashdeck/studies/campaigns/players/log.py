"""A players' file, as totals or as a log of attempts, added up by level."""

import csv
import io
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np

from ashdeck.core.errors import InputError, shown
from ashdeck.core.wording import listed
from ashdeck.stats.clusters import ClusteredWins, player_totals
from ashdeck.studies.campaigns.cells import level_key
from ashdeck.studies.campaigns.level_file import NAME_HEADINGS, level_column
from ashdeck.tables import playtest_names
from ashdeck.tables.cells import Indices, Mask
from ashdeck.tables.column import Column
from ashdeck.tables.numerals import Floats
from ashdeck.tables.playtest import MAX_TRIALS, player_numbers, rows_note, with_rows
from ashdeck.tables.playtest_columns import guess_columns
from ashdeck.tables.playtest_outcomes import row_results
from ashdeck.tables.playtest_roles import PlaytestColumns, Question
from ashdeck.tables.playtest_sums import without_totals
from ashdeck.tables.table import Table

_LEVELS, _TIMES = "level stage 关卡", "date day dt time timestamp 日期"
_REMEDY = (
    "Call its columns level, attempts and passes, or level and passed with a row an attempt. "
    "A column called player is optional."
)


@dataclass(frozen=True)
class Total:
    """One level's attempts, under the name that its file gives it."""

    name: str
    attempts: int
    passes: int
    by_player: ClusteredWins | None = None


@dataclass(frozen=True, eq=False)
class Visits:
    """The rows that were counted, as aligned arrays."""

    levels: Indices
    """Positions among the log's totals."""
    players: Indices
    attempts: Floats
    passes: Floats
    times: Floats | None


@dataclass(frozen=True, eq=False)
class Log:
    totals: tuple[Total, ...]
    reading: str = ""
    """How the columns were understood."""
    warnings: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    visits: Visits | None = field(default=None, repr=False)
    """Only if the file says who played."""


@lru_cache(maxsize=2)  # a page reruns with the same table
def read_log(whole: Table) -> Log:
    try:
        return _read(whole)
    except Question as question:
        choices = listed([shown(answer) for answer in question.answers], most=5)
        problem = f"{question.text} It could be {choices}. {_REMEDY}"
    except InputError as error:
        problem = str(error)
    raise InputError(f"The players' file {shown(whole.name or '')}: {problem}")


def totals_text(table: Table) -> str | None:
    """A CSV file that gives the same answer. None if that depends on who played."""
    if (log := read_log(table)).visits is not None:
        return None
    text = io.StringIO()
    rows = [(total.name, total.attempts, total.passes) for total in log.totals]
    csv.writer(text, lineterminator="\n").writerows([("level", "attempts", "passes"), *rows])
    return text.getvalue()


def _read(whole: Table) -> Log:
    table = without_totals(with_rows(whole))
    naming = _naming_column(table)
    columns = guess_columns(table, PlaytestColumns(arm=naming.name, metric=""))
    if not (columns.outcome or columns.successes):
        raise InputError(f"No column holds passes. It has {listed(table.columns)}. {_REMEDY}")
    results = row_results(table, columns)
    names, levels, respelt = _levels(naming)
    is_blank = np.isnan(results.successes) | np.isnan(results.trials)
    used = (levels >= 0) & ~is_blank
    if not used.any():
        raise InputError(f"No row has both a level and a result. {_REMEDY}")
    kept = np.isin(whole.data[0].row_numbers, table.data[0].row_numbers)
    warnings = rows_note(whole, ~kept, "of totals or headings", "left out")
    for what, rows in {**results.set_aside, "without a level": levels < 0}.items():
        warnings += rows_note(table, rows, what, "left out")
        is_blank &= ~rows
    warnings += rows_note(table, is_blank, "without a result", "left out, not counted as failed")
    notes = [*whole.notes, *respelt]
    if columns.player and not results.spans_rows:  # an attempt may end on the day after it began
        excess = used & (results.successes > results.trials)
        notes += rows_note(table, excess, "with more passes than attempts", "kept")
        notes += rows_note(table, used & (results.trials == 0), "with no attempt", "kept")
    levels, passes, attempts = levels[used], results.successes[used], results.trials[used]
    if max(attempts.sum(), passes.sum()) > MAX_TRIALS:
        raise InputError(f"It adds up to over {MAX_TRIALS:,} attempts. Check that they are counts.")
    sums = (
        np.bincount(levels, each, len(names)).astype(int).tolist() for each in (attempts, passes)
    )
    totals, visits = list(map(Total, names, *sums)), None
    reading = f"the level is {naming.name}; {results.rule}"
    if columns.player:
        players = np.unique(player_numbers(table.column(columns.player))[0], return_inverse=True)[1]
        timing, times = _times(table, columns, used)
        visits = Visits(levels, players[used], attempts, passes, times)
        totals = clustered(totals, visits)
        reading += f"; the player is {columns.player}" + (timing and f"; the time is {timing}")
    told = f"Read {shown(whole.name or 'the file')} so: {reading}."
    return Log(tuple(totals), told, (*warnings, *results.warnings), tuple(notes), visits)


def _naming_column(table: Table) -> Column:
    """`level_number` will do, and `player_level` will not."""
    if name := level_column(table, NAME_HEADINGS[:4]):
        return table.column(name)
    vocabulary = f"{_LEVELS} id name index"
    named = [
        column
        for column in table.data
        if playtest_names.says(column, _LEVELS)
        and playtest_names.says_only(column, vocabulary)
        and not playtest_names.says(column, playtest_names.PLAYER)
    ]
    if len(named) == 1:
        return named[0]
    if not named and (name := level_column(table)):
        return table.column(name)
    raise InputError(
        f"No column is called level. It has {listed(table.columns, most=8)}. {_REMEDY}"
    )


def _levels(column: Column) -> tuple[list[str], Indices, list[str]]:
    """The names, each row's position among them or -1, and a note on those that were joined."""
    texts = column.distinct[0].to_pylist()
    if column.kind == "whole":  # level 1,000 may have been saved as 1.0e+3
        values = np.empty(len(texts))
        values[column.distinct[1]] = column.parsed.values
        texts = ["" if np.isnan(value) else str(int(value)) for value in values]
    first: dict[str, str] = {}
    for text in filter(None, texts):
        first.setdefault(level_key(text), text)
    places = {key: place for place, key in enumerate(first)}
    of_rows = np.array([places.get(level_key(text), -1) for text in texts]).take(column.distinct[1])
    usual = {text: first[level_key(text)] for text in filter(None, texts)}
    pairs = [f"{shown(text)} as {shown(name)}" for text, name in usual.items() if text != name]
    notes = [f"Levels that are spelt almost alike count as one: {listed(pairs)}."] if pairs else []
    return list(first.values()), of_rows, notes


def clustered(totals: list[Total], visits: Visits) -> list[Total]:
    order = np.argsort(visits.levels, kind="stable")
    starts = np.searchsorted(visits.levels[order], np.arange(1, len(totals)))
    found = []
    for total, rows in zip(totals, np.split(order, starts), strict=True):
        if total.attempts and total.passes <= total.attempts:
            who, won, tried = visits.players[rows], visits.passes[rows], visits.attempts[rows]
            counts = player_totals(players=who, successes=won, trials=tried).counts
            total = replace(total, by_player=counts)
        found.append(total)
    return found


def _times(table: Table, columns: PlaytestColumns, used: Mask) -> tuple[str, Floats | None]:
    """The first column of dates that can be read in only one way, as 2026-01-31 can."""
    import pandas as pd

    for column in table.data:
        is_free = column.name not in vars(columns).values()
        if not (is_free and playtest_names.says(column, _TIMES)):
            continue
        if column.kind == "text":
            texts, codes = column.distinct
            dates = pd.to_datetime(texts.to_pylist(), format="ISO8601", errors="coerce", utc=True)
            times = (dates - dates.min()).total_seconds().to_numpy()[codes][used]
        elif column.kind == "whole" and playtest_names.says_only(column, "date day dt timestamp"):
            times = column.parsed.values[used]  # a bare `time` may be how long it took
        else:
            continue
        if not np.isnan(times).any() and times.min() < times.max():
            return column.name, times
    return "", None
