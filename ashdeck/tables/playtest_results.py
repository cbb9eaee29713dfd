"""Which columns of a playtest hold its results. Names suggest, and the values must agree."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from ashdeck.core.errors import shown
from ashdeck.tables import playtest_names as names
from ashdeck.tables.cell_words import folded
from ashdeck.tables.cells import PROBED_CELLS
from ashdeck.tables.column import Column
from ashdeck.tables.playtest_names import is_rate, plainest, says, says_only
from ashdeck.tables.playtest_outcomes import (
    endings,
    has_few_values,
    holds_outcomes,
    rates_only,
    says_wins,
)
from ashdeck.tables.playtest_roles import PlaytestColumns, Question, the_one, which
from ashdeck.tables.table import Table

_ROWS_THAT_WOULD_SHOW_A_2 = 10
_COUNTED_WINS = "successes wins victories clears conversions completions passes num n count k"
_WHICH_WINS = "Which column counts the successes?"
_WHICH_OUTCOME = "Which column says whether a row was a success?"


def guess_result(named: PlaytestColumns, free: Sequence[Column]) -> PlaytestColumns:
    """`named` with its outcome or its successes, if any of the `free` columns suggests one."""
    if named.outcome or named.successes:
        return named
    if named.outcome == named.successes == "" and named.metric is None:  # so it is a number
        raise which(
            [*filter(_could_be_amounts, free)] or free,
            "metric",
            "Which column holds the number to compare?",
        )
    counts = [column for column in free if _could_count(column)]
    wins = [c for c in counts if not says(c, names.LOSSES) and not _counts_rows(c, counts)]
    wins = plainest(wins, names.SUCCESSES)
    rates = plainest(filter(is_rate, free), names.SUCCESSES)
    rates = rates or [c for c in free if is_rate(c) and says_only(c, names.RATE)]
    wants_counts = named.outcome == "" or named.trials or named.losses or named.draws
    if named.successes == "" or (named.success and not named.losses):
        wins = rates = []
    elif not wants_counts:
        wins = [column for column in wins if _is_tally(column, counts)]
    outcomes = [] if wants_counts and (wins or rates) else _named_outcomes(free, named.success)
    outcomes = [column for column in outcomes if column not in wins and named.outcome != ""]
    if outcomes and wins and (sizes := _sizes(wins[0], counts)):
        raise _one_game_or_many(outcomes[0], wins[0], sizes[0])
    if not (outcomes or wins or rates or named.outcome == ""):
        outcomes = _unnamed_outcomes(free)
    if outcome := the_one(_unlike(outcomes), "outcome", _WHICH_OUTCOME):
        return replace(named, outcome=outcome.name)
    if rates and not wins and not counts and not named.trials:
        raise rates_only(rates[0])
    if found := the_one(wins or rates, "successes", _WHICH_WINS):
        return replace(named, successes=found.name)
    if (rates := list(filter(is_rate, free))) and not counts and not named.trials:
        raise rates_only(rates[0])
    answers, has_pair = {}, len(counts) + len(rates) > 1 or named.trials
    for column in free:
        if says(column, f"{names.ARMS} {names.TRIALS} {names.PLAYER} seed"):
            continue
        if column.kind == "text" and has_few_values(column, 3) and named.outcome != "":
            answers[column.name] = {"outcome": column.name}
        elif column in (*counts, *rates) and named.successes != "" and has_pair:
            answers[column.name] = {"successes": column.name}
    if named.metric is None and not wants_counts and named.successes != "":
        answers |= {f"Mean {c.name}": {"metric": c.name} for c in free if _could_be_amounts(c)}
    if answers:
        raise Question("Which column holds the results?", answers)
    return named


def _could_be_amounts(column: Column) -> bool:
    if says_only(column, f"{names.ARMS} {names.PLAYER} id seed day week month year date"):
        return False
    cells = list(filter(None, column.cells[:PROBED_CELLS].to_pylist()))
    amounts = sum(bool(re.fullmatch(r"[-(]?\W{0,2}[\d.,: ]+[^\d-]{0,4}", cell)) for cell in cells)
    return column.kind in ("whole", "number") or 2 * amounts > len(cells)


def guess_sizes(table: Table, named: PlaytestColumns, free: Sequence[Column]) -> PlaytestColumns:
    """`named` with the columns that say how many games its results come from."""
    if named.outcome:
        return _with_weights(table, named, table.column(named.outcome), free)
    return _with_counts(named, table.column(named.successes), free) if named.successes else named


def _could_count(column: Column) -> bool:
    if is_rate(column) or says(column, names.MEASURE):
        return False
    # A column of numbers with a slip in it still counts, so that the slip gets its message.
    return column.kind == "whole" or (column.kind == "text" and _is_mostly_digits(column))


def _is_mostly_digits(column: Column) -> bool:
    cells = list(filter(None, column.cells[:PROBED_CELLS].to_pylist()))
    return 2 * sum(bool(re.fullmatch(r"[\d.,' ]+", cell)) for cell in cells) >= len(cells)


def _sizes(wins: Column, counts: Sequence[Column]) -> list[Column]:
    """The columns that are named as games, and hold enough of them."""
    if pivoted := [column for column in counts if _counts_rows(column, [wins])]:
        return pivoted
    others = [
        column
        for column in counts
        if not says(column, f"{names.LOSSES} {names.DRAWS}")
        and not (says(column, names.SUCCESSES) and not is_rate(wins))
        and column is not wins
    ]
    named = [c for c in others if says(c, names.TRIALS) or says_only(c, names.AMOUNT)]
    if is_rate(wins):  # of `# OH` and `# GP`, the second goes with `GP WR`
        own = set(names.name_words(wins.name)) - set(names.RATE.split())
        named = [c for c in others if own & set(names.name_words(c.name))] or named
        return [column for column in named if not says(column, names.SUCCESSES)]
    return [column for column in named if _total(column) >= _total(wins)] or named


def _counts_rows(column: Column, beside: Sequence[Column]) -> bool:
    """A pivot table's "Count of Won", beside its "Sum of Won"."""
    name = folded(column.name)
    sums = {folded(other.name) for other in beside}
    return name.startswith("count of ") and name.replace("count", "sum", 1) in sums


def _is_large(column: Column) -> bool:
    return bool((column.parsed.values > 1).any())


def _is_slipped_flag(column: Column) -> bool:
    return column.kind == "text" and not _is_large(column)


def _total(column: Column) -> float:
    return float(np.nansum(column.parsed.values))


def _is_tally(wins: Column, counts: Sequence[Column]) -> bool:
    """A 0/1 column `won` beside a player's lifetime `games` is an outcome, not a count."""
    if not holds_outcomes(wins):  # among 0s and 1s, a slip is one in an outcome
        return _is_large(wins)
    beside = [*_sizes(wins, counts), *plainest(counts, names.LOSSES)]
    beside = [column for column in beside if _is_large(column)]
    if not beside:
        return False
    is_plural, are_tries = says(wins, _COUNTED_WINS), says(beside[0], f"trials {names.ATTEMPTS}")
    if is_plural and (are_tries or len(wins.cells) < _ROWS_THAT_WOULD_SHOW_A_2):
        return True
    if is_plural or are_tries:
        raise _one_game_or_many(wins, wins, beside[0])
    return False


def _one_game_or_many(outcome: Column, wins: Column, size: Column) -> Question:
    role = "losses" if says(size, names.LOSSES) else "trials"
    many = f"{wins.name} {'against' if role == 'losses' else 'out of'} {size.name}"
    return Question(
        "Is a row one result, or a count of several?",
        {
            f"One result: {outcome.name}": {"outcome": outcome.name},
            f"A count: {many}": {"successes": wins.name, role: size.name},
        },
    )


def _with_counts(named: PlaytestColumns, wins: Column, free: Sequence[Column]) -> PlaytestColumns:
    counts = [column for column in free if _could_count(column)]
    if named.trials:
        return named
    draws = plainest(counts, names.DRAWS) if named.draws is None else []
    losses = plainest(counts, names.LOSSES) if named.losses is None and not is_rate(wins) else []
    if not named.losses and named.trials is None and not named.draws:
        sizes = _unlike(_sizes(wins, counts))
        if losses:  # `players` may stand beside wins and losses without being their sum
            parts = _total(wins) + _total(losses[0])
            exact = [c for c in sizes if _total(c) in (parts, parts + sum(map(_total, draws)))]
            games = [c for c in sizes if _total(c) > parts and not says(c, names.PEOPLE)]
            sizes = games or exact[:1]
        question = f"Which column counts the games that {shown(wins.name)} is out of?"
        if size := the_one(sizes, "trials", question):
            return replace(named, trials=size.name)
        large = [c for c in counts if _total(c) >= _total(wins) and not says(c, names.ARMS)]
        if large and not losses:
            raise which(large, "trials", question)
    if lost := the_one(losses, "losses", "Which column counts the losses?"):
        named = replace(named, losses=lost.name)
    if named.losses and (drawn := the_one(draws, "draws", "Which column counts the draws?")):
        named = replace(named, draws=drawn.name)
    return named


def _named_outcomes(free: Sequence[Column], success: str | None) -> list[Column]:
    few = [column for column in free if column.kind != "empty" and has_few_values(column)]
    if success:
        wanted = folded(success)
        if holding := [c for c in few if wanted in map(folded, c.distinct[0].to_pylist())]:
            return plainest(holding, f"{names.OUTCOME} {names.STATUS}") or holding
    known = list(filter(holds_outcomes, few))
    varied = list(filter(_varies, known))
    labels = [c for c in few if c.kind == "text" and not _is_mostly_digits(c)]
    labels += [c for c in few if says_only(c, "outcome result")]
    labels += [c for c in few if says_only(c, names.SUCCESSES) and _is_slipped_flag(c)]
    spelt_out = [column for column in varied if column.kind == "text" and says_wins(column)]
    return (
        plainest(varied, names.OUTCOME)
        or spelt_out
        or [column for column in known if says_only(column, names.OUTCOME)]
        or plainest(dict.fromkeys(c for c in labels if c not in known), names.OUTCOME)
        or plainest(varied, names.STATUS)
    )


def _unnamed_outcomes(free: Sequence[Column]) -> list[Column]:
    rest = [column for column in free if not says_only(column, f"{names.ARMS} {names.PLAYER} id")]
    labels = [column for column in rest if column.kind == "text" and has_few_values(column)]
    varied = [column for column in rest if holds_outcomes(column) and _varies(column)]
    return [*varied, *(c for c in plainest(labels, names.STATUS) if len(c.distinct[0]) > 1)]


def _varies(column: Column) -> bool:
    return len(set(endings(column).values())) > 1


def _unlike(columns: Sequence[Column]) -> list[Column]:
    """Without the columns that only repeat an earlier one, as `won` may repeat `result`."""

    def content(column: Column) -> bytes | str:
        if holds_outcomes(column):
            wins = [ending == "win" for ending in endings(column).values()]
            return np.take(wins, column.distinct[1]).tobytes()
        return column.name if column.kind == "text" else column.parsed.values.tobytes()

    first: dict[bytes | str, Column] = {}
    for column in columns:
        first.setdefault(content(column) if len(columns) > 1 else "", column)
    return list(first.values())


def _with_weights(
    table: Table, named: PlaytestColumns, outcome: Column, free: Sequence[Column]
) -> PlaytestColumns:
    """A pivot table has one row for each arm and outcome, and a column that counts them."""
    amounts = [
        column
        for column in free
        if _could_count(column)
        and says_only(column, f"{names.AMOUNT} {names.GAMES} {names.PEOPLE}")
        and _is_large(column)
    ]
    if named.trials is not None or not amounts:
        return named
    keys = [c for c in table.data if c not in (outcome, *amounts) and c.kind != "number"]
    question = "Which column says how many games a row stands for?"
    if _combinations(keys) < _combinations([*keys, outcome]) == len(table):
        # Among many columns, a player's lifetime games could fall into this pattern by chance.
        if len(amounts) == 1 and (len(keys) < 2 or not says(amounts[0], names.GAMES)):
            return replace(named, trials=amounts[0].name)
    elif not any(folded(c.name) in ("n", "count", "freq", "frequency") for c in amounts):
        return named
    answers = {column.name: {"trials": column.name} for column in amounts}
    raise Question(question, answers | {"None: a row is one game": {"trials": ""}})


def _combinations(columns: Sequence[Column]) -> int:
    if not columns:
        return 1
    rows = pa.table({str(at): column.cells for at, column in enumerate(columns)})
    return rows.group_by(rows.column_names).aggregate([]).num_rows
