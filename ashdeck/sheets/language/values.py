"""Reads the about and params tabs, and keeps what every other tab's reader shares."""

import contextlib
import re
from dataclasses import dataclass, field, replace
from typing import Any

from ashdeck.core.errors import shown
from ashdeck.core.lineup import bot_options
from ashdeck.core.params import Param, real_param
from ashdeck.core.validation import MAX_NAME_LENGTH, SEED
from ashdeck.sheets import limits
from ashdeck.sheets.findings import BadCell, Cell, Finding, no_such
from ashdeck.sheets.language.numbers import (
    any_whole,
    default_slider,
    is_percentage,
    whole_number,
    whole_or_decimal,
)
from ashdeck.sheets.language.rulebook import TURN_LIMIT
from ashdeck.sheets.language.tokens import is_name
from ashdeck.sheets.workbook.layout import Tab
from ashdeck.sheets.workbook.lookalikes import normalised
from ashdeck.sheets.workbook.sheet import RuleSheet
from ashdeck.sheets.workbook.spreadsheet_cells import as_multiple, names_beside_100

SEATS = tuple(f"seat {number}" for number in range(1, limits.MAX_PLAYERS + 1))
BOT_SETTINGS = tuple(bot_options(limits.MAX_PLAYERS))
SETTINGS = (
    *("id", "title", "summary", "kind", "seed", "strategy", "score", TURN_LIMIT),
    *("players", "clock", "length", "spec_version", *SEATS, *BOT_SETTINGS),
)
_FORMULA_COLUMNS = {
    "state": ("start",),
    "piles": ("start", "size"),
    "formulas": ("formula",),
    "rules": ("condition", "effect"),
    "invariant": ("condition",),
    "bots": ("condition", "prefer"),
}


@dataclass
class SheetValues:
    """Filled in by `read_values`. A bad cell becomes a finding, and reading goes on."""

    findings: list[Finding]
    is_classic: bool
    """True to read 2.0 and 200% as whole numbers, as the first version of the language does."""
    has_new_forms: bool = False
    """Set by whoever reads what the first version lacks."""
    has_unread_seats: bool = False
    """In a classic sheet, `players` is a note."""
    formulas: list[str] = field(default_factory=list)
    """The text of every cell outside the tables that holds one."""
    settings: dict[str, Cell] = field(default_factory=dict)
    params: list[Param] = field(default_factory=list)
    numbers: dict[str, Any] = field(default_factory=dict)
    declared: dict[str, Cell] = field(default_factory=dict)
    defaulted: set[str] = field(default_factory=set)
    seed: int = 1
    seats: int = 1
    out_of_100: set[str] = field(default_factory=set)

    def report(self, cell: Cell, fault: BadCell) -> None:
        self.findings.append(cell.error(fault.message, fault.remedy))

    def declare(self, cell: Cell, name: str | None = None, *, owner: str = "") -> str | None:
        """The name of a new parameter, variable, pile or formula, if it can be one."""
        name = normalised(cell.text) if name is None else name
        key = f"{owner}.{name}" if owner else name
        if not name:
            fault = BadCell("This row has no name.", "Give it one, or remove the row.")
        elif not is_name(name) or key == "turn" or len(name) > MAX_NAME_LENGTH:
            fault = BadCell(
                f"{shown(name)} cannot be a variable's name.",
                "Use letters, digits and _, begin with a letter, and avoid turn, and, or, not, "
                "if and else.",
            )
        elif first := self.declared.get(key):
            fault = BadCell(
                f"{shown(key)} is already named at {first.sheet}!{first.address}.", "Rename one."
            )
        else:
            self.declared[key] = cell
            return name
        self.report(cell, fault)
        return None

    def without_percent(self, cell: Cell, name: str) -> Cell:
        cell, doubts = as_multiple(cell, is_out_of_100=name in self.out_of_100)
        self.findings += doubts
        return cell

    def whole(self, cell: Cell, param: Param) -> int:
        try:
            return whole_number(self.without_percent(cell, param.name).text, param)
        except BadCell as fault:
            self.report(cell, fault)
            return max(1, param.low)

    def number(self, cell: Cell, name: str) -> Any:
        """Whole or decimal. Raises `BadCell`."""
        if self.is_classic:
            with contextlib.suppress(BadCell):
                return whole_number(self.without_percent(cell, name).text, any_whole(name))
        value = whole_or_decimal(cell.text, name)
        if is_percentage(cell.text) and value and name in self.out_of_100:
            message = f"{name} is {shown(cell.text)}, which counts as {value:g}, beside a 100."
            remedy = f"If it is a number out of 100, write {100 * value:g}."
            self.findings.append(cell.warning(message, remedy))
            self.out_of_100 = self.out_of_100 - {name}  # once is enough
        return value

    def number_or_one(self, cell: Cell, name: str) -> Any:
        try:
            return self.number(cell, name)
        except BadCell as fault:
            self.report(cell, fault)
            return 1


def read_values(sheet: RuleSheet, findings: list[Finding], *, is_classic: bool) -> SheetValues:
    formulas = [
        normalised(texts[sheet.tabs[name].columns.index(column)])
        for name, columns in _FORMULA_COLUMNS.items()
        for _, texts in sheet.tabs[name].rows
        for column in columns
    ]
    values = SheetValues(findings, is_classic, formulas=formulas)
    values.out_of_100 = names_beside_100(formulas)
    _read_about(sheet.tabs["about"], values)
    _read_params(sheet.tabs["params"], values)
    if "seed" in values.settings:
        values.seed = values.whole(values.settings["seed"], SEED)
    values.defaulted |= {"seed", "strategy"} - set(values.settings)
    return values


def _read_about(tab: Tab, values: SheetValues) -> None:
    by_key = {re.sub("[ _]", "", name).lower(): name for name in SETTINGS}
    for row in tab.cells():
        if name := by_key.get(re.sub(r"[\s_]", "", row["name"].text).lower()):
            values.settings |= {name: row["value"]} if row["value"].text else {}
        else:
            fault = no_such("setting", row["name"].text, SETTINGS, "Remove the row.")
            values.findings.append(row["name"].warning(fault.message, fault.remedy))
    if cell := values.settings.get("players"):
        try:
            seats = whole_number(cell.text, Param("players", "", 1, limits.MAX_PLAYERS))
            values.seats, values.has_unread_seats = (
                (1, seats > 1) if values.is_classic else (seats, False)
            )
        except BadCell as fault:  # it may be a note, such as 2-4
            values.findings.append(cell.warning(f"{fault.message} It is ignored.", fault.remedy))
    version = values.settings.get("spec_version")
    is_seated = values.has_unread_seats and any(seat in values.settings for seat in SEATS)
    values.has_new_forms = is_seated or bool(version and version.text in ("2", "3"))


def _read_params(tab: Tab, values: SheetValues) -> None:
    limit_row = None
    for row in tab.cells():
        if row["name"].text == "seed" and "seed" not in values.settings:
            values.settings["seed"] = row["value"]
        elif (name := values.declare(row["name"])) == TURN_LIMIT:
            limit_row = row
        elif name:
            _add_param(name, row, values)
    if limit_row is None:
        blank = tab.heading()._replace(text="")
        default = blank._replace(text=str(limits.DEFAULT_TURNS))
        limit_row = dict.fromkeys(tab.columns, blank)
        limit_row["value"] = values.settings.get(TURN_LIMIT, default)
        values.defaulted |= {TURN_LIMIT} - set(values.settings)
        values.declared[TURN_LIMIT] = limit_row["value"]
    explanation = "A game that is still going after this many turns is a timeout."
    limit = Param(TURN_LIMIT, "Turn limit", 1, limits.MAX_TURNS, help=explanation)
    given = {key: values.whole(cell, limit) for key, cell in _numbers_of(limit_row).items()}
    _keep(_whole_param(limit, given), given["value"], limit_row, values)


def _numbers_of(row: dict[str, Cell]) -> dict[str, Cell]:
    return {"value": row["value"]} | {k: row[k] for k in ("low", "high", "step") if row[k].text}


def _add_param(name: str, row: dict[str, Cell], values: SheetValues) -> None:
    """It is a decimal if its value, or any part of its slider, is one."""
    given = {
        key: values.number_or_one(cell, f"The step of {name}" if key == "step" else name)
        for key, cell in _numbers_of(row).items()
    }
    if given.get("step", 1) <= 0:
        message = f"The step of {name} is {shown(row['step'].text)}."
        values.report(row["step"], BadCell(message, "Use a number above 0."))
        del given["step"]
    if not any(isinstance(number, float) for number in given.values()):
        _keep(_whole_param(any_whole(name), given), given["value"], row, values)
        return
    values.has_new_forms = True
    value = float(given.pop("value"))
    param = real_param(name, name, [value], percent=is_percentage(row["value"].text), **given)
    _keep(param, value, row, values)


def _whole_param(plain: Param, given: dict[str, int]) -> Param:
    low, high = default_slider(given["value"], given["value"])
    high = min(high, plain.high)
    if "low" in given:
        low = given["low"]
        high = max(high, min(low + 10, plain.high))
    if "high" in given:
        high = given["high"]
        low = low if "low" in given else max(min(low, high), plain.low)
    return replace(plain, slider=(low, high), step=given.get("step", 1))


def _keep(param: Param, value: float, row: dict[str, Cell], values: SheetValues) -> None:
    low, high = param.slider or (0, 0)
    if not (row["low"].text and row["high"].text):
        values.defaulted.add(f"ranges.{param.name}")
    if low > high:
        message = f"The slider of {param.name} runs from {low:,} to {high:,}."
        values.report(row["high"], BadCell(message, "Put the smaller number under low."))
    label, told = row["label"].text or param.label, row["help"].text or param.help
    values.params.append(replace(param, label=label, help=told))
    values.numbers[param.name] = value
