"""Rows of a playtest that add other rows up, and so must not be counted again."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ashdeck.core.errors import shown
from ashdeck.tables import playtest_names as names
from ashdeck.tables.cell_words import folded
from ashdeck.tables.cells import Indices, Mask, as_numpy, is_filled, raw_bytes
from ashdeck.tables.column import Column
from ashdeck.tables.numerals import Floats
from ashdeck.tables.playtest_outcomes import has_few_values
from ashdeck.tables.table import Table

_TOTAL = "(?:(?:grand |sub[ -]?)?totals?|sum|gesamt|summe|合计|总计|小计|汇总|合計|小計)"
_LABEL = re.compile(rf"(.*?)[\s:-]*{_TOTAL}(?:[\s:-]+(?:for |of )?(.*))?")
_ALL = re.compile(r"\(?(all|overall|both|combined|全部|整体)\b.*|.*total.*")
_MEANS = ("average", "mean", "avg", "平均")
_MAX_LABELS = 1_000
_STEPS_OF_A_TREND = 8
_TOO_MANY_FOR_CHANCE = 20


def without_totals(table: Table) -> Table:
    """Without the rows labelled "Total" or "A Total", unless they are all that an arm has,
    and without a last row of averages or the header's repeats."""
    labels = {column: rows for column in table.data if (rows := _labelled(column)).any()}
    totals = np.logical_or.reduce([np.zeros(len(table), dtype=bool), *labels.values()])
    for column in table.data:
        if len(table) > 2 and _is_lone_mean(column) and _ends_in_mean(table):
            labels[column] = labels.get(column, False) | (np.arange(len(table)) == len(table) - 1)
            totals[-1] = True
    headings = repeated_headings(table)
    if not labels and not headings.any():
        return table
    alone = np.zeros_like(totals)
    for column in table.data:
        if names.says(column, names.ARMS):
            is_new = ~as_numpy(pc.is_in(column.cells, column.cells.filter(~totals)))
            alone |= is_new & is_filled(column.cells) & ~labels.get(column, np.zeros_like(totals))
    kept = (~totals | alone) & ~headings
    if kept.all() or not kept.any():
        return table
    return replace(table, data=tuple(_part(column, kept) for column in table.data))


def repeated_headings(table: Table) -> Mask:
    """The rows that repeat the header, as they do where exports were pasted together."""
    rows = np.full(len(table), len(table.data) > 1)
    for column in table.data:
        if rows.any():
            rows &= as_numpy(pc.equal(column.cells, column.name))
    return rows


def sums_of_others(
    labels: Sequence[Column], arm: Column | None, arms: Indices, counts: Floats
) -> tuple[Mask, list[str]]:
    """The rows that their numbers show to be totals, and doubts about the rest.

    `counts` has each row's successes and trials, both 0 if it is not counted.
    """
    found, doubts = np.zeros(len(arms), dtype=bool), []
    for column in labels:
        if not has_few_values(column, _MAX_LABELS):
            continue
        for text, rows in _suspects(column):
            counted = np.where(found, 0, counts)
            if not counted[1, rows].any():
                continue
            says_all = bool(_ALL.fullmatch(folded(text)))
            if says_all:
                is_sum = _adds_up(counted, rows, np.zeros_like(arms))
            else:  # a blank says less, so every arm must bear it out
                is_sum = column is not arm and len(column.distinct[0]) > 2 and arms.max() > 0
                is_sum = is_sum and _adds_up(counted, rows, arms)
            if is_sum:
                found |= rows
            elif says_all and column is not arm and not rows.all():
                doubts.append(
                    f"Rows with {column.name} = {shown(text)} are counted, since they are not the "
                    "sum of the others. If they repeat those games, remove them."
                )
    return found, doubts


def arm_sums(arms: Indices, counts: Floats) -> Mask:
    """The rows that equal the sum of two or more others of their arm, whatever their label."""
    groups = arms.clip(0)
    whole = np.stack([np.bincount(groups, part) for part in (*counts, counts[1] > 0)])[:, groups]
    is_large = (whole[2] > 2) & (counts[1] >= _TOO_MANY_FOR_CHANCE)
    return is_large & (2 * counts == whole[:2]).all(axis=0)


def running_totals(wins: Column, arms: Indices, counts: Floats) -> list[str]:
    """A doubt about counts that are named as running totals, or only ever grow."""
    order = np.argsort(arms, kind="stable")
    steps = np.diff(counts[:, order])[:, np.diff(arms[order]) == 0]
    grows = steps.shape[1] >= _STEPS_OF_A_TREND and (steps[1] > 0).all() and (steps[0] >= 0).all()
    if grows or (steps.size and names.says(wins, names.RUNNING)):
        return [
            "The counts look like running totals, yet every row is added up. If they are, keep "
            "only each arm's last row."
        ]
    return []


def _labelled(column: Column) -> Mask:
    nowhere = np.zeros(len(column.cells), dtype=bool)
    if raw_bytes(column.cells).max(initial=0) < ord("A"):
        return nowhere
    hits = column.cells.filter(pc.match_substring_regex(column.cells, _TOTAL, ignore_case=True))
    texts = hits.unique()[:_MAX_LABELS].to_pylist()
    if not texts:
        return nowhere
    values = {folded(text) for text in column.distinct[0][:_MAX_LABELS].to_pylist()} | {""}
    parts = {text: _LABEL.fullmatch(folded(text)) for text in texts}
    # "A Total" sums arm A, but "Total War" is a name.
    chosen = [text for text, found in parts.items() if found and {*found.groups("")} <= values]
    rows = as_numpy(pc.is_in(column.cells, pa.array(chosen, pa.string())))
    return nowhere if rows.all() else rows


def _part(column: Column, rows: Mask) -> Column:
    stored = column.stored_numbers
    return replace(
        column,
        cells=column.cells.filter(rows),
        row_numbers=column.row_numbers[rows],
        stored_numbers=None if stored is None else stored[rows],
    )


def _suspects(column: Column) -> Iterator[tuple[str, Mask]]:
    """Each value that could label totals: a word for all, or a blank."""
    texts, codes = column.distinct[0].to_pylist(), column.distinct[1]
    for at, text in enumerate(texts):
        if not text or _ALL.fullmatch(folded(text)):
            yield text, codes == at


def _adds_up(counts: Floats, rows: Mask, groups: Indices) -> bool:
    signed = np.where(rows, counts, -counts)
    return not any(np.bincount(groups.clip(0), part).any() for part in signed)


def _is_lone_mean(column: Column) -> bool:
    last = column.cells[-1]
    return folded(last.as_py()) in _MEANS and pc.equal(column.cells, last).true_count == 1


def _ends_in_mean(table: Table) -> bool:
    """The numbers must agree, since "average" may as well be a level of skill."""
    numbers = [column.parsed.values for column in table.data if column.kind in ("whole", "number")]
    gaps = [
        abs(np.nanmean(values[:-1]) - values[-1])
        for values in numbers
        if not np.isnan(values[-1]) and not np.isnan(values[:-1]).all()
    ]
    return len(gaps) > 1 and max(gaps) <= 0.5
