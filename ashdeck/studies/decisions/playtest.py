"""A verdict on a playtest's table."""

import re
from pathlib import Path

from ashdeck.core.errors import InputError, shown
from ashdeck.core.frames import DataFrame
from ashdeck.core.locations import DATA
from ashdeck.core.wording import counted
from ashdeck.stats.clusters import Clustered, PlayerTotals, player_totals
from ashdeck.stats.evidence import Wins
from ashdeck.stats.hypothesis import Direction
from ashdeck.studies.decisions.counts import judge
from ashdeck.studies.decisions.decision import Decision
from ashdeck.studies.decisions.totals import ArmTotals, Split, Totals
from ashdeck.studies.flags import CONFIDENCE, DELTA, DIRECTION
from ashdeck.tables.cell_words import folded
from ashdeck.tables.playtest import ArmCounts, Playtest, count_playtest
from ashdeck.tables.playtest_arms import find_control
from ashdeck.tables.playtest_columns import counted_unit
from ashdeck.tables.playtest_names import is_rate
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
    source: "str | Path | Table | DataFrame",
    *,
    arm: str | None = None,
    outcome: str | None = None,
    success: str | None = None,
    successes: str | None = None,
    trials: str | None = None,
    losses: str | None = None,
    draws: str | None = None,
    blank: str | None = None,
    player: str | None = None,
    control: str | None = None,
    target: float | None = None,
    together: bool = False,
    delta: float = DELTA.default,
    direction: Direction = DIRECTION.default,
    confidence: float = CONFIDENCE.default,
    split: Split = None,
) -> Decision:
    """Judge a playtest's arms against a control, or against a target rate.

    A column that is not named is guessed, and "" means that there is none: `arm=""` pools all rows.
    The result's `reading` says what was read. A choice left open raises an `InputError` that asks.

    Args:
        source: A file, a `Table` or a DataFrame.
        arm: The column of each row's arm.
        outcome: The column of each row's result, such as win or loss.
        success: The outcome that counts as a success.
        successes: The column of each row's number of successes.
        trials: The column of each row's number of tries.
        losses: The column of losses, in place of `trials`.
        draws: The column of draws, beside `losses`.
        blank: What an empty result means: "loss", "win" or "skip".
        player: The column of who played.
        control: The arm that the others are compared with.
        target: Judge each arm against this rate instead.
        together: With `target`, share the error rate among the arms.
        delta: The smallest change that matters: 0.05 is 5 points.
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
        player=player,
        blank=blank,
    )
    return judge(
        playtest_totals(_as_table(source), named, control=control),
        delta=delta,
        direction=direction,
        confidence=confidence,
        split=split,
        target=target,
        together=together,
    )


def playtest_totals(
    table: Table, named: PlaytestColumns | None = None, *, control: str | None = None
) -> Totals:
    """Add up the rows. The control defaults to the arm that the names point to, or the first."""
    playtest = count_playtest(table, named)
    columns, played = playtest.columns, [arm.name for arm in playtest.arms if arm.trials]
    evident = find_control(played, columns.arm or "") if control is None else str(control)
    control = find_name(evident or played[0], played, kind="arm with games called")
    players = {arm.name: _by_player(arm) for arm in playtest.arms}
    arms = []
    for arm in playtest.arms:
        if (own := players[arm.name]) and (base := players[control]):
            pair = Clustered.of(base, own)
            arms.append(ArmTotals(arm.name, own.counts, pair.covariance, pair.shared_players))
        else:
            counts = Wins(arm.successes, arm.trials) if arm.trials else None
            arms.append(ArmTotals(arm.name, counts))
    left_out = [note for note in table.notes if _LEFT_OUT_BY_THE_READER.search(note)]
    return Totals(
        title=table.name or "Playtest",
        metric=_metric(table, columns),
        arms=tuple(arms),
        control=control,
        control_assumed=not evident,
        reading=_reading(table, playtest),
        warnings=(*left_out, *playtest.warnings),
        notes=(*(note for note in table.notes if note not in left_out), *playtest.notes),
        unit=counted_unit(table, columns),
    )


def _reading(table: Table, playtest: Playtest) -> tuple[str, ...]:
    rows, columns = counted(len(table), "row"), playtest.columns
    if playtest.rows < len(table):
        rows = f"{playtest.rows:,} of {rows}"
    if table.sheet and len(table.sheets) > 1:
        rows += f" in {table.sheet}"
    arm = f"arm {table.column(columns.arm).name}" if columns.arm else "no arm column"
    player = [f"player {table.column(columns.player).name}"] if columns.player else []
    return f"{rows}; {arm}", playtest.rule, *player


def _as_table(source: "str | Path | Table | DataFrame") -> Table:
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
