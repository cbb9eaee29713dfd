"""The one guess at how to read a playtest, for the page, the command and the library."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ashdeck.core.errors import InputError, shown
from ashdeck.core.wording import Unit
from ashdeck.tables import playtest_names as names
from ashdeck.tables.column import Column
from ashdeck.tables.playtest_arms import looks_like_arms
from ashdeck.tables.playtest_names import is_rate, says
from ashdeck.tables.playtest_outcomes import endings, has_few_values, holds_outcomes, says_wins
from ashdeck.tables.playtest_results import guess_result, guess_sizes
from ashdeck.tables.playtest_roles import (
    COLUMN_ROLES,
    SHEET_COLUMN,
    PlaytestColumns,
    Question,
    the_one,
)
from ashdeck.tables.playtest_sums import without_totals
from ashdeck.tables.table import Table

_MAX_GUESSED_ARMS = 200
_FEW_PLAYERS, _MANY_ROWS = 4, 20
_ARM_NAMES = (names.EXPERIMENT, names.GROUP, names.CONTENT, names.LABEL)
_NO_ARM = f"{names.OUTCOME} {names.LOSSES} {names.DRAWS} {names.TRIALS} {names.MEASURE} sum total"
_TRAITS = "player user age os device sdk engine"
"""`player_level` and `os_version` describe who played, and are no likelier than any label."""
_TIMES = "date day dt week month time timestamp 日期"
_ID = "id uuid guid key hash name number no pseudo code"
_OWNED_ID = re.compile(
    rf"\b({names.PLAYER.replace(' ', '|')}|account|device|client|distinct|steam)( pseudo)? "
    r"(id|uuid|guid)$"
)


def guess_columns(table: Table, named: PlaytestColumns | None = None) -> PlaytestColumns:
    """`named` with guesses in its gaps, and None for each role that no column has.

    Raises `Question` where the names and values leave a choice open.
    """
    table, found = without_totals(table), named or PlaytestColumns()
    try:
        if not found.metric:
            found = guess_result(found, _free(table, found))
            found = guess_sizes(table, found, _free(table, found))
        if found.arm is None:
            arm = _guess_arm(_free(table, found), one_a_row=not found.successes)
            found = replace(found, arm=arm.name if arm else None)
        if found.player is None:
            found = replace(found, player=_guess_player(table, found))
    except Question as question:
        question.so_far = found
        raise
    _free(table, found)
    return PlaytestColumns(**{role: value or None for role, value in vars(found).items()})


def counted_unit(table: Table, columns: PlaytestColumns) -> Unit:
    """What the playtest's sample sizes count, as far as the columns tell."""
    if columns.metric:
        player = table.column(columns.player) if columns.player else _player_column(table.data)
        return "player" if player and not _repeats(player) else "row"
    are_wins = says_wins(table.column(columns.outcome or columns.successes or ""))
    if not (size := columns.trials or columns.losses):
        if "start" in endings(table.column(columns.outcome or "")).values():
            return "attempt"
        player = table.column(columns.player) if columns.player else _player_column(table.data)
        return "player" if player and not _repeats(player) else "game" if are_wins else "row"
    trials = table.column(size)
    if says(trials, f"{names.GAMES} game match played run battle 场 局"):
        return "game"
    if says(trials, names.ATTEMPTS):
        return "attempt"
    if says(trials, f"{names.PEOPLE} 玩家 用户"):
        return "player"
    return "game" if are_wins else "trial"


def _free(table: Table, columns: PlaytestColumns) -> list[Column]:
    """The columns without a role. One with two roles is refused."""
    roles: dict[str, str] = {}
    for role in COLUMN_ROLES:
        if chosen := getattr(columns, role):
            name = table.column(chosen).name
            if name in roles:
                raise InputError(
                    f"Column {shown(name)} is chosen as both the {roles[name]} and the {role}. "
                    "Choose a different column for each."
                )
            roles[name] = role
    return [column for column in table.data if column.name not in roles]


def _guess_arm(free: Sequence[Column], *, one_a_row: bool) -> Column | None:
    doubts = {
        column: doubt
        for column in free
        if column.kind != "empty" and not is_rate(column) and not _player_column([column])
        if (doubt := _doubt_as_arm(column, one_a_row)) is not None
    }
    for column, doubt in doubts.items():
        if column.name == SHEET_COLUMN and doubt > 0:  # they may be days or levels, and no arms
            doubts[column] = min([4.5, *(d for c, d in doubts.items() if c is not column)])
    best = [column for column in doubts if doubts[column] == min(doubts.values())]
    if len(best) > 1:  # `variant` and `variant_id` make the same groups
        best.sort(key=lambda column: column.kind != "text")
        groups = {c.distinct[1].astype(np.int64).tobytes(): c for c in reversed(best)}
        best = [column for column in best if column in groups.values()]
    return the_one(best, "arm", "Which column names the versions or groups to compare?")


def _doubt_as_arm(column: Column, one_a_row: bool) -> float | None:
    """The lower, the surer. None if it cannot be the arm."""
    tier = next((at for at, words in enumerate(_ARM_NAMES) if says(column, words)), None)
    is_few = has_few_values(column, _MAX_GUESSED_ARMS)
    if tier is None and not is_few:
        return None
    count = len(column.distinct[0])
    if count == 1:  # the other arms may be missing, which the split's check should get to see
        return None if tier is None else {0: 1.5, 1: 2.5}.get(tier, 8)
    if one_a_row and count == len(column.cells) and tier not in (0, 1):
        return 7 if tier is not None or column.kind == "text" else None
    if is_few and looks_like_arms(column):
        return 0 if tier in (0, 1) else 1.2
    if tier is not None:
        return 4 if tier and says(column, _TRAITS) else tier
    if column.kind == "number" or says(column, _NO_ARM):
        return None
    if says(column, _TIMES):
        return 6
    return 4 if column.kind == "text" and not holds_outcomes(column) else 5


def _guess_player(table: Table, found: PlaytestColumns) -> str | None:
    """A player matters only if some have several tries, and an arm has several players."""
    player = _player_column(_free(table, found))
    if player is None or not (found.successes or _repeats(player)):
        return None
    count = len(player.distinct[0])
    if count <= (len(table.column(found.arm).distinct[0]) if found.arm else 1):
        return None
    is_bare = not says(player, f"{_ID} playerid userid uid tester participant subject")
    if is_bare and count <= _FEW_PLAYERS and len(table) >= _MANY_ROWS:
        raise Question(
            f"Column {shown(player.name)} has only {count} values. Does it name who played, so "
            "that the intervals must allow for so few people?",
            {"Yes, they are people": {"player": player.name}, "No": {"player": ""}},
        )
    return player.name


def _player_column(columns: Sequence[Column]) -> Column | None:
    """`user_id` names a player. `player_level` and `device` only describe one."""

    def is_id(column: Column) -> bool:
        words = names.name_words(column.name)
        if not column.name.isascii():
            return re.sub(r"(?i)\W|_|id$|名$|编号$", "", column.name) in names.PLAYER.split()
        is_plain = set(words) <= {*names.PLAYER.split(), *_ID.split()}
        return (is_plain and says(column, names.PLAYER)) or bool(_OWNED_ID.search(" ".join(words)))

    found = [column for column in columns if column.kind != "empty" and is_id(column)]
    return min(found, key=lambda column: not says(column, names.PLAYER), default=None)


def _repeats(column: Column) -> bool:
    if column.kind == "whole":  # sorting numbers is quicker than hashing their text
        return bool((np.diff(np.sort(column.parsed.values)) == 0).any())
    return len(column.distinct[0]) < len(column.cells)
