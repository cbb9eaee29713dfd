"""Each row of a playtest as successes and trials."""

import re
from dataclasses import dataclass, field
from decimal import Decimal

import numpy as np

from ashdeck.core.errors import InputError, shown, unknown_name
from ashdeck.core.wording import counted, listed
from ashdeck.tables import playtest_names as names
from ashdeck.tables.cell_words import ENDINGS, MISSING, OUTCOMES, folded
from ashdeck.tables.cells import PROBED_CELLS, Mask, is_filled
from ashdeck.tables.column import Column
from ashdeck.tables.numerals import Floats
from ashdeck.tables.playtest_roles import PlaytestColumns, Question
from ashdeck.tables.spreadsheet_formulas import UNSAVED
from ashdeck.tables.table import Table

BLANKS = {"loss": "Blanks are losses", "win": "Blanks are wins", "skip": "Skip them"}
MAX_SPELLINGS = 20
_LISTED = 4
_PREFIX = re.compile("^(level|game|match|stage)[ _]")


@dataclass(eq=False)
class RowResults:
    successes: Floats
    trials: Floats
    """NaN in either means that the row has no result."""
    rule: str
    """How they were read, such as "a win is Won = 1"."""
    set_aside: dict[str, Mask] = field(default_factory=dict)
    """Rows that are not meant to have a result, by what they are instead."""
    warnings: list[str] = field(default_factory=list)
    spans_rows: bool = False
    """Whether a trial and its success are in different rows."""


def endings(column: Column) -> dict[str, str | None]:
    """Each distinct text as win, loss, draw, start, open or missing; None if it is unknown."""
    words = {text: _PREFIX.sub("", folded(text)) for text in column.distinct[0].to_pylist()}
    known = ENDINGS | dict.fromkeys(MISSING, "missing")
    if {"w", "l"} & set(words.values()):
        known |= {"t": "draw", "d": "draw"}
    if set(words.values()) == {"x", ""}:
        known["x"] = "win"
    return {text: known.get(word) for text, word in words.items()}


def has_few_values(column: Column, limit: int = MAX_SPELLINGS) -> bool:
    return len(column.cells[: 10 * limit].unique()) <= limit and len(column.distinct[0]) <= limit


def holds_outcomes(column: Column) -> bool:
    found = set(endings(column).values()) if has_few_values(column) else set()
    return None not in found and bool(found & {"win", "loss"})


def row_results(table: Table, columns: PlaytestColumns) -> RowResults:
    if columns.blank and columns.blank not in BLANKS:
        raise unknown_name("meaning of a blank called", columns.blank, BLANKS)
    trials, losses = columns.trials, columns.losses
    if columns.outcome and not (columns.successes or losses or columns.draws):
        results = _outcomes(table.column(columns.outcome), columns)
        if trials:
            weights = _counts(table.column(trials))
            results.successes *= weights
            results.trials *= weights
            results.rule += f"; a row counts {table.column(trials).name} times"
        return results
    if columns.successes and not columns.outcome:
        wins = table.column(columns.successes)
        if trials and not (losses or columns.draws):
            return _out_of_trials(wins, table.column(trials), columns.blank)
        if losses and not trials:
            return _added_up(table, wins, columns)
        if names.is_rate(wins):
            raise rates_only(wins)
    raise InputError(
        "Choose either an outcome column, or a column of successes with one of trials or of "
        f"losses. The table has {shown(', '.join(table.columns), 200)}."
    )


def rates_only(column: Column) -> InputError:
    """The refusal of a table in which `column` would have to stand for counts."""
    return InputError(
        f"Column {shown(column.name)} holds rates, but the table gives no sample sizes for them: "
        "50% of 10 games and 50% of 10,000 are very different evidence. "
        "Add a column of games, or give one row a game."
    )


def _outcomes(column: Column, columns: PlaytestColumns) -> RowResults:
    if column.kind == "number" and names.is_rate(column):
        raise rates_only(column)
    if UNSAVED in column.distinct[0].to_pylist():
        column.outcome_array()  # names the cell
    meant = _as_chosen(column, columns.success) if columns.success else _as_usual(column)
    warnings = []
    if "" in meant and (blank := columns.blank or _blank(column, meant)) != "skip":
        meant[""] = blank
        if not columns.blank:
            warnings.append(
                f"Column {shown(column.name)} marks only successes, so a blank counts as a loss "
                f"({counted(int((~is_filled(column.cells)).sum()), 'blank cell')}). If blanks are "
                "missing results, set blank results to skip."
            )

    def texts(*kinds: str) -> str:
        found = [text or "blank" for text, kind in meant.items() if kind in kinds]
        return " or ".join(found) if len(found) <= _LISTED else listed(found, most=_LISTED)

    def rows(*kinds: str) -> Mask:
        return np.isin(list(meant.values()), kinds).take(column.distinct[1])

    noun = "win" if says_wins(column) else "success"
    wins, starts, ended = rows("win"), rows("start"), rows("win", "loss", "draw")
    rule = f"a {noun} is {column.name} = {texts('win')}" if wins.any() else f"no row is a {noun}"
    results = RowResults(wins.astype(float), np.where(ended, 1.0, np.nan), rule, warnings=warnings)
    if starts.any() and not texts("loss", "draw"):  # a funnel: whoever did not finish, failed
        results.trials = np.where(wins | starts, starts, np.nan)
        results.rule += f", out of those with {texts('start')}"
        results.spans_rows, starts = True, np.zeros_like(starts)
    elif meant.get("") == "loss" or texts("draw") or list(meant.values()).count("loss") > 1:
        results.rule += f", not {texts('loss', 'draw')}"
    if (unfinished := starts | rows("open")).any():
        marks = texts("open") if results.spans_rows else texts("start", "open")
        results.set_aside[f"with {column.name} = {marks}, which is no result"] = unfinished
    return results


def says_wins(column: Column) -> bool:
    """Whether a column of results speaks of wins, in its name or in its cells."""
    cells = {folded(text) for text in column.cells[:PROBED_CELLS].unique().to_pylist()}
    return names.says(column, names.WINS) or bool(cells & {*names.WINS.split(), "w", "胜利"})


def _as_usual(column: Column) -> dict[str, str]:
    meant = endings(column)
    known = {text: kind for text, kind in meant.items() if kind}
    if len(known) == len(meant):
        return known
    at = list(meant.values()).index(None)
    complaint = column.complaint(
        int(np.argmax(column.distinct[1] == at)),
        "which is not an outcome such as true/false, 1/0, yes/no or win/loss.",
    )
    if len(meant) > MAX_SPELLINGS or list(meant)[at].startswith("#"):  # as in #DIV/0!
        raise InputError(f"{complaint} Correct it, or choose another column.")
    values = sorted(text for text, kind in meant.items() if kind in ("win", None))
    raise Question(
        f"{complaint} Which value counts as a success? All others will be losses, slips included.",
        {value: {"success": value} for value in values},
    )


def _as_chosen(column: Column, success: str) -> dict[str, str]:
    usual, wanted = endings(column), folded(success)
    words = {text: folded(text) for text in usual}
    # Where "win" stands beside "pass" and "draw", they are categories and not synonyms.
    side = OUTCOMES.get(wanted)
    are_synonyms = side is not None and all(
        kind == "missing" or (words[text] in OUTCOMES and kind != "draw")
        for text, kind in usual.items()
    )
    if not are_synonyms and wanted not in words.values():
        raise unknown_name(f"{shown(column.name)} value", success, filter(None, usual))

    def meaning(text: str, kind: str | None) -> str:
        if words[text] == wanted or (are_synonyms and OUTCOMES.get(words[text]) == side):
            return "win"
        return kind if kind in ("missing", "start", "open", "draw") else "loss"

    return {text: meaning(text, kind) for text, kind in usual.items()}


def _blank(column: Column, meant: dict[str, str]) -> str:
    """Blanks beside both wins and losses are missing. Beside wins alone, they are the losses."""
    kinds = set(meant.values()) - {"missing"}
    if kinds == {"loss"}:
        text = f"Column {shown(column.name)} holds only losses and blanks. What is a blank?"
        raise Question(text, {BLANKS[blank]: {"blank": blank} for blank in ("win", "skip")})
    return "loss" if kinds == {"win"} else "skip"


def _out_of_trials(wins: Column, games: Column, blank: str | None) -> RowResults:
    trials = _counts(games)
    if names.is_rate(wins):
        results = _from_rates(wins, games, trials)
    else:
        results = RowResults(_counts(wins), trials, f"{wins.name} out of {games.name}")
    empty = ~is_filled(wins.cells) & (trials > 0)
    if empty.any() and not blank and not (results.successes == 0).any():
        text = f"Column {shown(wins.name)} has blanks and never a 0. Does a blank mean 0?"
        raise Question(text, {"It means 0": {"blank": "loss"}, BLANKS["skip"]: {"blank": "skip"}})
    if empty.any() and blank in ("loss", "win"):
        results.successes = np.where(empty, trials if blank == "win" else 0, results.successes)
        results.rule += f"; a blank is a {blank}"
    return results


def _from_rates(rates: Column, games: Column, trials: Floats) -> RowResults:
    values = rates.number_array()
    scale = 100 if not rates.parsed.percent and (values > 1).any() else 1
    if (wrong := (values < 0) | (values > scale)).any():
        raise InputError(rates.complaint(int(wrong.argmax()), "but a rate is from 0% to 100%."))
    shares = values / scale
    written = np.unique(shares[~np.isnan(shares)])[:PROBED_CELLS]
    places = max((-int(Decimal(f"{s:.10g}").as_tuple().exponent) for s in written), default=2)
    doubt = int(np.nan_to_num(trials).max() * 10.0 ** -max(2, places) / 2)
    warning = f"The successes are worked out from the rates in {shown(rates.name)}."
    if not rates.parsed.percent:
        first = int(np.argmax(shares > 0))
        warning += f" {rates.cells[first].as_py()} is read as {100 * shares[first]:.6g}%."
    if re.fullmatch(r"[0-9]{1,3}[.,]000", size := games.cells[0].as_py()) and trials[0] < 1000:
        warning += f" {size} in {shown(games.name)} is read as {trials[0]:.0f}, not as thousands."
    if doubt:
        warning += f" As the rates are rounded, a row's count may be off by up to {doubt:,}."
    rule = f"{rates.name} of {games.name}"
    return RowResults(np.rint(shares * trials), trials, rule, warnings=[warning])


def _added_up(table: Table, wins: Column, columns: PlaytestColumns) -> RowResults:
    parts = [wins, *(table.column(name) for name in (columns.draws, columns.losses) if name)]
    counts = np.stack([_counts(part) for part in parts])
    rule = f"{wins.name} out of {' + '.join(part.name for part in parts)}"
    blanks = np.stack([~is_filled(part.cells) for part in parts])
    blanks &= ~blanks.all(axis=0)
    if not columns.blank:  # a column that spells its zeros out means something else by a blank
        blanks &= ~(counts == 0).any(axis=1, keepdims=True)
    if blanks.any() and columns.blank != "skip":
        counts[blanks] = 0
        rule += "; a blank is 0"
    results = RowResults(counts[0], counts.sum(axis=0), rule)
    for other in table.data:
        if other not in parts and other.kind == "whole" and names.says(other, names.UNFINISHED):
            results.warnings.append(
                f"Column {shown(other.name)} is not counted. If it holds games that are not among "
                "the losses, give it as the draws."
            )
    return results


def _counts(column: Column) -> Floats:
    if column.kind == "number" and names.is_rate(column):
        raise InputError(
            f"Column {shown(column.name)} holds rates, not counts, and a rate says nothing of its "
            "sample size. Choose columns that count wins and games."
        )
    values = column.number_array(whole=True)
    if (negative := values < 0).any():
        problem = "but a count cannot be negative. Correct it or leave it empty."
        raise InputError(column.complaint(int(negative.argmax()), problem))
    return values
