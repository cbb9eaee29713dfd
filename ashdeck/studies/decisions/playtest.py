"""A verdict on a playtest's table."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from ashdeck.core.errors import InputError, shown
from ashdeck.core.frames import DataFrame
from ashdeck.core.locations import DATA
from ashdeck.core.wording import counted
from ashdeck.replays.returns.parcel import Paths, names_games
from ashdeck.replays.returns.sifting import read_returns
from ashdeck.stats.clusters import Clustered, PlayerTotals, player_totals
from ashdeck.stats.evidence import Wins
from ashdeck.stats.hypothesis import Direction
from ashdeck.studies.decisions.counts import judge
from ashdeck.studies.decisions.decision import Decision
from ashdeck.studies.decisions.number_delta import Delta
from ashdeck.studies.decisions.playtest_means import arm_means, few_players_warning, mean_totals
from ashdeck.studies.decisions.returned import Sorted, rows_of, sort_games
from ashdeck.studies.decisions.totals import ArmTotals, Split, Totals
from ashdeck.studies.flags import CONFIDENCE, DELTA, DIRECTION
from ashdeck.tables.cell_words import folded
from ashdeck.tables.playtest import ArmCounts, Playtest, count_playtest
from ashdeck.tables.playtest_arms import find_control
from ashdeck.tables.playtest_columns import counted_unit
from ashdeck.tables.playtest_names import is_rate
from ashdeck.tables.playtest_numbers import PlaytestNumbers, read_numbers
from ashdeck.tables.playtest_roles import PlaytestColumns
from ashdeck.tables.playtest_sheets import read_playtest
from ashdeck.tables.reader import read_table
from ashdeck.tables.table import Table, find_name

COOKIE_CATS = DATA / "cookie_cats.csv"
COOKIE_CATS_CREDIT = (
    "Cookie Cats moved its first gate from level 30 to level 40 for half of 90,189 players. "
    "The data are Tactile Entertainment's, published by DataCamp."
)
_PLAIN_OUTCOMES = ("success", "successes", "result", "outcome", "status", "event")
_LEFT_OUT_BY_THE_READER = re.compile("The file also has|Skipped as a total")


def compare_playtest(
    source: "Paths | Table | DataFrame",
    *,
    arm: str | None = None,
    outcome: str | None = None,
    success: str | None = None,
    successes: str | None = None,
    trials: str | None = None,
    losses: str | None = None,
    draws: str | None = None,
    metric: str | None = None,
    per_player: bool = False,
    blank: str | None = None,
    player: str | None = None,
    control: str | None = None,
    target: float | None = None,
    together: bool = False,
    delta: Delta = DELTA.default,
    direction: Direction = DIRECTION.default,
    confidence: float = CONFIDENCE.default,
    split: Split = None,
) -> Decision:
    """Judge a playtest's arms against a control, or against a target.

    A column that is not named is guessed, and "" means that there is none: `arm=""` pools all rows.
    The result's `reading` says what was read. A choice left open raises an `InputError` that asks.

    Args:
        source: A file, a `Table` or a DataFrame. Or games saved from prototypes: a file, a
            folder, a zip, or a list of them. Each tuning among those is an arm.
        arm: The column of each row's arm.
        outcome: The column of each row's result, such as win or loss.
        success: The outcome that counts as a success.
        successes: The column of each row's number of successes.
        trials: The column of each row's number of tries.
        losses: The column of losses, in place of `trials`.
        draws: The column of draws, beside `losses`.
        metric: A column of numbers, such as revenue, whose mean is compared in place of a rate.
        per_player: With `metric`, add up each player's rows first.
        blank: What an empty result means: "loss", "win" or "skip"; for a number, "zero" or "skip".
        player: The column of who played.
        control: The arm that the others are compared with.
        target: Judge each arm against this rate or mean instead.
        together: With `target`, share the error rate among the arms.
        delta: The smallest change that matters: 0.05 is 5 points. For a number it is in its own
            units, or a share of the control's mean such as "10%"; by default, 5% of that.
        direction: "up", "down" or "either".
        confidence: The level of the intervals.
        split: The planned shares, as "90:10" or [90, 10]. By default, equal.

    >>> import ashdeck
    >>> from pandas import DataFrame
    >>> played = DataFrame({"arm": ["old", "new"], "wins": [96, 192], "games": [256, 256]})
    >>> ashdeck.compare_playtest(played, control="old").verdict
    'pass'
    """
    named = PlaytestColumns(
        arm=arm,
        outcome=outcome,
        success=None if success is None else str(success),
        successes=successes,
        trials=trials,
        losses=losses,
        draws=draws,
        metric=metric,
        player=player,
        blank=blank,
    )
    if names_games(source):
        _refuse_columns(named, per_player)
        found = sort_games(read_returns(cast(Paths, source), are_records_unrelated=player == ""))
        totals = returned_totals(found, metric=metric, blank=blank, control=control)
        if target is None and len(totals.played) == 1:
            alone = "The games that count are all of one tuning. Add another's, or give a target."
            raise InputError(" ".join([alone, *totals.warnings]))
    else:
        totals = playtest_totals(_as_table(source), named, control=control, per_player=per_player)
    return judge(
        totals,
        delta=delta,
        direction=direction,
        confidence=confidence,
        split=split,
        target=target,
        together=together,
    )


def playtest_totals(
    table: Table,
    named: PlaytestColumns | None = None,
    *,
    control: str | None = None,
    per_player: bool = False,
) -> Totals:
    """Add up the rows. The control defaults to the arm that the names point to, or the first."""
    if named and named.metric:
        return _number_totals(table, read_numbers(table, named), control, per_player)
    if per_player:
        raise InputError(
            "Adding up each player's rows (--per-player) needs a number. Name its column as the "
            "metric, or do not add them up."
        )
    playtest = count_playtest(table, named)
    columns, played = playtest.columns, [arm.name for arm in playtest.arms if arm.trials]
    totals = _without_arms(table, playtest, playtest.rule, played, control)
    players = {arm.name: _by_player(arm) for arm in playtest.arms}
    arms = []
    for arm in playtest.arms:
        if (own := players[arm.name]) and (base := players[totals.control]):
            pair = Clustered.of(base, own)
            arms.append(ArmTotals(arm.name, own.counts, pair.covariance, pair.shared_players))
        else:
            counts = Wins(arm.successes, arm.trials) if arm.trials else None
            arms.append(ArmTotals(arm.name, counts))
    return replace(totals, metric=_metric(table, columns), arms=tuple(arms))


def returned_totals(
    found: Sorted, *, metric: str | None, blank: str | None, control: str | None
) -> Totals:
    """Of games that were saved from prototypes. `blank` is what a game given up means."""
    rows = rows_of(found, metric=metric, blank=blank)
    totals = playtest_totals(rows.table, rows.columns, control=control or rows.control)
    return replace(
        totals,
        title=found.returns.name,
        unit="game",
        reading=rows.reading,
        warnings=rows.warnings,
        notes=(),
        has_players=True,
        control_assumed=not (control or found.is_a_evident),
    )


def _refuse_columns(named: PlaytestColumns, per_player: bool) -> None:
    given = vars(named) | {"per_player": per_player}
    if name := next((n for n, v in given.items() if v and n not in ("metric", "blank")), None):
        raise InputError(
            f"{name} is for a table's columns, and these are saved games. Leave it out."
        )


def _number_totals(
    table: Table, read: PlaytestNumbers, control: str | None, per_player: bool
) -> Totals:
    column, means = table.column(read.columns.metric or ""), arm_means(read, per_player=per_player)
    metric = f"{column.name} per player" if per_player else f"mean {column.name}"
    totals = _without_arms(table, read, metric, list(means), control)
    notes = [note for note in totals.notes if note != column.note()]  # it was read afresh
    if not per_player and any(arm.summary.games > arm.summary.players for arm in means.values()):
        notes.append(
            "Some players have several rows, and this is the mean of a row. For a total such as "
            "revenue, compare it per player."
        )
    return replace(
        totals,
        metric=metric,
        arms=tuple(mean_totals(name, means, totals.control) for name in read.arm_names),
        warnings=(*totals.warnings, *few_players_warning(read, means, totals.unit)),
        notes=tuple(notes),
        unit="player" if per_player else totals.unit,
        column=column.name,
        has_players=read.columns.player is not None,
    )


def _without_arms(
    table: Table,
    read: Playtest | PlaytestNumbers,
    rule: str,
    played: list[str],
    control: str | None,
) -> Totals:
    """The control, what was read, and what was left out."""
    columns, rows = read.columns, counted(len(table), "row")
    evident = find_control(played, columns.arm or "") if control is None else str(control)
    if read.rows < len(table):
        rows = f"{read.rows:,} of {rows}"
    if table.sheet and len(table.sheets) > 1:
        rows += f" in {table.sheet}"
    arm = f"arm {table.column(columns.arm).name}" if columns.arm else "no arm column"
    player = [f"player {table.column(columns.player).name}"] if columns.player else []
    left_out = [note for note in table.notes if _LEFT_OUT_BY_THE_READER.search(note)]
    return Totals(
        title=table.name or "Playtest",
        metric=rule,
        arms=(),
        control=find_name(evident or played[0], played, kind="arm with games called"),
        control_assumed=not evident,
        reading=(f"{rows}; {arm}", rule, *player),
        warnings=(*left_out, *read.warnings),
        notes=(*(note for note in table.notes if note not in left_out), *read.notes),
        unit=counted_unit(table, columns),
    )


def _as_table(source: Any) -> Table:
    if isinstance(source, Table):
        return source
    if isinstance(source, str | Path):
        return read_playtest(source)
    if not hasattr(source, "to_csv"):
        raise InputError(f"source is {shown(source)}. Give a path, a Table or a DataFrame.")
    content = source.to_csv(index=any(source.index.names)).encode()
    return read_table(content, header_row=1, first_row=2, delimiter="comma", decimal="point")


def _by_player(arm: ArmCounts) -> PlayerTotals | None:
    sums = arm.by_player
    if sums is None or not arm.trials:
        return None
    return player_totals(players=sums.players, successes=sums.successes, trials=sums.trials)


def _metric(table: Table, columns: PlaytestColumns) -> str:
    column = table.column(columns.outcome or columns.successes or "")
    name = column.name
    if is_rate(column):
        return name
    if columns.outcome and columns.success:
        return f"rate of {name} = {columns.success}"
    word = re.sub("^(num|n|is|total)[ _]", "", folded(name))
    if word in ("win", "wins", "won"):
        return "win rate"
    return "success rate" if word in _PLAIN_OUTCOMES else f"{name} rate"
