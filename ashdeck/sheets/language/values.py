"""Reads the tabs that hold values: about, params and the look-up tables."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from ashdeck.core.errors import InputError, shown
from ashdeck.core.params import Param, TableSchema
from ashdeck.core.validation import MAX_NAME_LENGTH, SEED
from ashdeck.sheets import limits
from ashdeck.sheets.findings import BadCell, Cell, Finding, no_such
from ashdeck.sheets.language.rulebook import TURN_LIMIT
from ashdeck.sheets.language.tokens import is_name
from ashdeck.sheets.workbook.layout import Tab
from ashdeck.sheets.workbook.lookalikes import normalised
from ashdeck.sheets.workbook.sheet import RuleSheet
from ashdeck.sheets.workbook.spreadsheet_cells import as_multiple, names_beside_100

SETTINGS = ("id", "title", "summary", "seed", "strategy", "score", TURN_LIMIT)
ROW_NAMES = ("name", "名称", "名字")
LOOK_UP = re.compile(r"(?<!\w)(\w+)\s*\.\s*(\w+)\s*\[")


@dataclass
class SheetValues:
    """Filled in by `read_values`. A bad cell becomes a finding, and reading goes on."""

    findings: list[Finding]
    settings: dict[str, Cell] = field(default_factory=dict)
    params: list[Param] = field(default_factory=list)
    numbers: dict[str, int] = field(default_factory=dict)
    schemas: list[TableSchema] = field(default_factory=list)
    tables: dict[str, tuple[dict[str, Any], ...]] = field(default_factory=dict)
    declared: dict[str, Cell] = field(default_factory=dict)
    defaulted: set[str] = field(default_factory=set)
    seed: int = 1
    out_of_100: set[str] = field(default_factory=set)

    def report(self, cell: Cell, fault: BadCell) -> None:
        self.findings.append(cell.error(fault.message, fault.remedy))

    def declare(self, cell: Cell) -> str | None:
        """The name of a new parameter or state variable, if it can be one."""
        name = normalised(cell.text)
        if not name:
            fault = BadCell("This row has no name.", "Give it one, or remove the row.")
        elif not is_name(name) or name == "turn" or len(name) > MAX_NAME_LENGTH:
            fault = BadCell(
                f"{shown(name)} cannot be a variable's name.",
                "Use letters, digits and _, begin with a letter, and avoid turn, and, or, not, "
                "if and else.",
            )
        elif first := self.declared.get(name):
            fault = BadCell(
                f"{shown(name)} is already named at {first.sheet}!{first.address}.", "Rename one."
            )
        else:
            self.declared[name] = cell
            return name
        self.report(cell, fault)
        return None

    def without_percent(self, cell: Cell, name: str) -> Cell:
        cell, doubts = as_multiple(cell, is_out_of_100=name in self.out_of_100)
        self.findings += doubts
        return cell

    def number(self, cell: Cell, param: Param) -> int:
        try:
            return whole_number(self.without_percent(cell, param.name).text, param)
        except BadCell as fault:
            self.report(cell, fault)
            return max(1, param.low)


def whole_number(text: str, param: Param) -> int:
    plain = normalised(text[:100])
    remedy = f"Use a whole number from {param.low:,} to {param.high:,}."
    if param.high == limits.MAX_VALUE:
        is_fraction = "%" in plain or "." in plain
        hint = ": write 15% as 15, with chance(x, 100)" if is_fraction else ""
        remedy = f"Use a whole number of at most 15 digits{hint}."
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}\.\d{3}", plain) and plain.endswith("0"):
        raise BadCell(f"{param.name} is {shown(text)}, which reads two ways.", remedy)
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}([, ']\d{3})+", plain):
        plain = re.sub("[, ']", "", plain)
    plain = {"true": "1", "false": "0"}.get(plain.lower(), plain)
    try:
        # As a float, a spreadsheet's 7.000000000000001 is taken to 15 digits.
        return param.to_stored(float(plain) if "." in plain else plain)
    except (InputError, ValueError):
        raise BadCell(f"{param.name} is {shown(text) if text else 'empty'}.", remedy) from None


def default_slider(low: int, high: int) -> tuple[int, int]:
    """Up to twice the value. It starts at 1 where it can, since 0 breaks dice and divisions."""
    top = min(max(2 * high, 10), limits.MAX_VALUE)
    return 1 if low > 0 else max(2 * low, -limits.MAX_VALUE), top


def read_values(sheet: RuleSheet, findings: list[Finding]) -> SheetValues:
    formulas = [
        normalised(text)
        for name in ("state", "rules", "invariant", "bots")
        for _, texts in sheet.tabs[name].rows
        for text in texts
    ]
    values = SheetValues(findings, out_of_100=names_beside_100(formulas))
    by_key = {name.lower(): name for name in SETTINGS}
    for row in sheet.tabs["about"].cells():
        if name := by_key.get(re.sub(r"[\s_]", "", row["name"].text).lower()):
            values.settings |= {name: row["value"]} if row["value"].text else {}
        else:
            fault = no_such("setting", row["name"].text, SETTINGS, "Remove the row.")
            findings.append(row["name"].warning(fault.message, fault.remedy))
    _read_params(sheet.tabs["params"], values)
    if "seed" in values.settings:
        values.seed = values.number(values.settings["seed"], SEED)
    values.defaulted |= {"seed", "strategy"} - set(values.settings)
    looked_up = set(LOOK_UP.findall(" ".join(formulas)))
    for name, tab in sheet.tables.items():
        _read_table(name, tab, {column for table, column in looked_up if table == name}, values)
    return values


def _read_params(tab: Tab, values: SheetValues) -> None:
    limit_row = None
    for row in tab.cells():
        if row["name"].text == "seed" and "seed" not in values.settings:
            values.settings["seed"] = row["value"]
        elif (name := values.declare(row["name"])) == TURN_LIMIT:
            limit_row = row
        elif name:
            _add_param(Param(name, name, -limits.MAX_VALUE, limits.MAX_VALUE), row, values)
    if limit_row is None:
        blank = tab.heading()._replace(text="")
        default = blank._replace(text=str(limits.DEFAULT_TURNS))
        limit_row = dict.fromkeys(tab.columns, blank)
        limit_row["value"] = values.settings.get(TURN_LIMIT, default)
        values.defaulted |= {TURN_LIMIT} - set(values.settings)
        values.declared[TURN_LIMIT] = limit_row["value"]
    explanation = "A game that is still going after this many turns is a timeout."
    limit = Param(TURN_LIMIT, "Turn limit", 1, limits.MAX_TURNS, help=explanation)
    _add_param(limit, limit_row, values)


def _add_param(plain: Param, row: dict[str, Cell], values: SheetValues) -> None:
    value = values.numbers[plain.name] = values.number(row["value"], plain)
    low, high = default_slider(value, value)
    high = min(high, plain.high)
    if row["low"].text:
        low = values.number(row["low"], plain)
        high = max(high, min(low + 10, plain.high))
    if row["high"].text:
        high = values.number(row["high"], plain)
        low = low if row["low"].text else max(min(low, high), plain.low)
    if not (row["low"].text and row["high"].text):
        values.defaulted.add(f"ranges.{plain.name}")
    if low > high:
        message = f"The slider of {plain.name} runs from {low:,} to {high:,}."
        values.report(row["high"], BadCell(message, "Put the smaller number under low."))
    steps = Param(f"The step of {plain.name}", "", 1, limits.MAX_VALUE - 1)
    step = values.number(row["step"], steps) if row["step"].text else 1
    label, told = row["label"].text or plain.label, row["help"].text or plain.help
    values.params.append(replace(plain, label=label, help=told, slider=(low, high), step=step))


def _read_table(name: str, tab: Tab, looked_up: set[str], values: SheetValues) -> None:
    """Columns that are not numbers are the designer's notes, unless a formula looks them up."""
    rows = tab.cells()
    columns: dict[str, list[int]] = {}
    for column in tab.columns if is_name(name) and rows else ():
        if column in ROW_NAMES or not is_name(column):
            continue
        param = Param(f"{name}.{column}", column, -limits.MAX_VALUE, limits.MAX_VALUE)
        trial = values if column in looked_up else SheetValues([])
        numbers = [trial.number(row[column], param) for row in rows]
        if column in looked_up or all(found.severity != "error" for found in trial.findings):
            columns[column] = numbers
    if not columns:
        remedy = "A look-up table has a one-word name, a row of headings and whole numbers."
        values.findings.append(tab.heading().warning(f"Sheet {shown(name)} is ignored.", remedy))
        return
    values.declared[f"{name}."] = tab.heading()
    bounds = -limits.MAX_VALUE, limits.MAX_VALUE
    declared = tuple(
        Param(column, column, *bounds, slider=default_slider(min(numbers), max(numbers)))
        for column, numbers in columns.items()
    )
    explanation = f"Looked up as {name}.column[row], where the first row is 0."
    values.schemas.append(
        TableSchema(name, name, declared, max_rows=limits.MAX_TABLE_ROWS, help=explanation)
    )
    values.tables[name] = tuple(
        {"name": row_name} | {column: numbers[index] for column, numbers in columns.items()}
        for index, row_name in enumerate(row_names(rows))
    )


def row_names(rows: list[dict[str, Cell]]) -> list[str]:
    """The name column if it tells the rows apart, and otherwise the numbers that look them up."""
    for column in ROW_NAMES:
        names = [row[column].text for row in rows if column in row]
        is_usable = all(0 < len(name) <= MAX_NAME_LENGTH and name.isprintable() for name in names)
        if is_usable and len(set(names)) == len(rows):
            return names
    return [str(index) for index in range(len(rows))]
