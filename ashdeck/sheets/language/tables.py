"""Reads a sheet's tables: numbers to look up, or the rows that things are copies of.

A column that no formula can read is the designer's notes, and is left out.
"""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from ashdeck.core.errors import shown
from ashdeck.core.params import Choice, Param, TableSchema, real_param
from ashdeck.core.seats import PLAYERS
from ashdeck.core.validation import MAX_NAME_LENGTH
from ashdeck.sheets import limits
from ashdeck.sheets.findings import BadCell, Cell
from ashdeck.sheets.language.names import TURN_WORDS, signature
from ashdeck.sheets.language.numbers import any_whole, default_slider, is_percentage
from ashdeck.sheets.language.table_slips import (
    second_spellings,
    section_titles,
    total_row,
    unreadable_numbers,
)
from ashdeck.sheets.language.tokens import NAME, is_name
from ashdeck.sheets.language.values import SheetValues
from ashdeck.sheets.workbook.layout import Tab
from ashdeck.sheets.workbook.lookalikes import normalised
from ashdeck.sheets.workbook.sheet import RuleSheet

ROW_NAMES = ("name", "名称", "名字")
LOOK_UP = re.compile(r"(?<!\w)(\w+)\s*\.\s*(\w+)\s*\[")
_BESIDE_TEXT = re.compile(r"""(?<!\w)(\w+)\s*(?:\[[^\[\]]*\]\s*)?(?:==?|<>|!=)\s*["“”'‘「]""")
_AS_SOURCE = re.compile(r"(?:\(|\b(?:in|for)\s)\s*(\w+)\b(?!\s*[.(])|(?<![\w.])(\w+)\s*\[")


@dataclass
class ReadTable:
    schema: TableSchema
    rows: tuple[dict[str, Any], ...]
    has_things: bool
    cells: list[dict[str, Cell]] = field(repr=False)


def read_tables(sheet: RuleSheet, values: SheetValues) -> list[ReadTable]:
    formulas, of_things = _reach(sheet, values)
    looked_up, words = set(LOOK_UP.findall(formulas)), set(NAME.findall(formulas))
    found, textual = [], set(_BESIDE_TEXT.findall(formulas))
    for name, tab in sheet.tables.items():
        used = words if name in of_things else {c for table, c in looked_up if table == name}
        if table := _read_table(name, tab, used, textual, name in of_things, values):
            values.declared[f"{name}."] = tab.heading()
            found.append(table)
        else:
            remedy = "A table has a one-word name, a row of headings, and numbers below them."
            message = f"Sheet {shown(name)} is ignored."
            values.findings.append(tab.heading().warning(message, remedy))
    return found


def _reach(sheet: RuleSheet, values: SheetValues) -> tuple[str, set[str]]:
    """All the formulas as one text, and the tables whose rows they take as things."""
    rows = sheet.rows()
    state = [normalised(row["name"]) for row in rows["state"]]
    triggers = [normalised(row["trigger"]).partition("(")[2] for row in rows["rules"]]
    named = {name.partition(".")[0].strip() for name in state if "." in name}
    for row in sheet.tabs["piles"].cells():
        named.add(normalised(row["of"].text or row["name"].text))
    named |= {PLAYERS} if values.seats > 1 else set()
    not_tables = {*state, *values.numbers, *TURN_WORDS}
    formulas, of_things = list(values.formulas), set[str]()
    unread = formulas + [text for text in triggers if re.match(r"\s*\w+\s+in\s", text)]
    formulas += unread[len(formulas) :]
    while unread or named:
        words = {a or b for a, b in _AS_SOURCE.findall(" ; ".join(unread))} - not_tables
        fresh, named, unread = (words | named) & set(sheet.tables) - of_things, set(), []
        for name in fresh:
            tab = sheet.tables[name]
            code = [at for at, heading in enumerate(tab.columns) if signature(heading, bare=False)]
            unread += (normalised(texts[at]) for _, texts in tab.rows for at in code)
        of_things |= fresh
        formulas += unread
    return " ; ".join(formulas), of_things


def _read_table(
    name: str, tab: Tab, used: set[str], textual: set[str], has_things: bool, values: SheetValues
) -> ReadTable | None:
    """`textual` are the words that a formula compares with text, such as a rank of 2 to 10 or J."""
    rows = tab.cells()
    if not is_name(name) or not rows:
        return None
    naming = name_column(rows, any_case=has_things)
    columns: dict[Param | Choice, list[Any]] = {}
    for heading in dict.fromkeys(tab.columns):
        if heading in (*ROW_NAMES, naming) or not (has_things or is_name(heading)):
            continue
        cells = [row[heading] for row in rows]
        is_needed = has_things or heading in used
        numbers = None
        if is_name(heading):
            numbers = _numbers(
                f"{name}.{heading}", cells, heading in used, heading in textual, has_things, values
            )
        elif not signature(heading):
            values.findings += unreadable_numbers(heading, cells)
        if numbers and all(isinstance(number, int) for number in numbers):
            slider = default_slider(min(numbers), max(numbers))
            columns[replace(any_whole(heading), slider=slider)] = numbers
        elif numbers and is_needed:
            percent = all(is_percentage(cell.text) for cell in cells if cell.text)
            decimals = [float(number) for number in numbers]
            columns[real_param(heading, heading, decimals, percent=percent)] = decimals
        elif is_needed:
            if heading in used:
                values.findings += second_spellings(f"{name}.{heading}", cells)
            texts = [cell.text for cell in cells]
            options = tuple(dict.fromkeys(["", *texts]))
            columns[Choice(heading, heading, options=options, default="")] = texts
    if not (columns or has_things or (naming and naming in used)):
        return None
    if has_things:
        _check_names(name, rows, naming, values)
    if has_things and naming:
        values.findings += [*total_row(name, rows[-1][naming]), *section_titles(name, rows, naming)]
    values.has_new_forms |= has_things or any(isinstance(c, Choice) or c.is_real for c in columns)
    explanation = f"Looked up as {name}.column[row], where the first row is 0."
    schema = TableSchema(
        name,
        name,
        tuple(columns),
        max_rows=limits.MAX_TABLE_ROWS,
        help="Each row is one kind of thing." if has_things else explanation,
    )
    content = tuple(
        {"name": row_name} | {column.name: cells[index] for column, cells in columns.items()}
        for index, row_name in enumerate(row_names(rows, any_case=has_things))
    )
    return ReadTable(schema, content, has_things, rows)


def _numbers(
    path: str,
    cells: list[Cell],
    is_used: bool,
    is_textual: bool,
    has_things: bool,
    values: SheetValues,
) -> list[Any] | None:
    """None for a column of text. In one that is used and half numbers, any text is a slip."""
    trial, numbers, faults = replace(values, findings=[]), [], []
    for cell in cells:
        try:
            numbers.append(0 if has_things and not cell.text else trial.number(cell, path))
        except BadCell as fault:
            numbers.append(0)
            faults.append((cell, fault))
    texts = sum(bool(cell.text) for cell, _ in faults)
    if faults and (
        not is_used or (is_textual and texts) or 2 * texts > sum(bool(cell.text) for cell in cells)
    ):
        return None
    values.findings += trial.findings if is_used else []
    for slip in faults:
        values.report(*slip)
    return numbers


def _check_names(
    table: str, rows: list[dict[str, Cell]], naming: str | None, values: SheetValues
) -> None:
    """Rules name things by their rows, so a fault here must not turn the names into numbers."""
    heading = next((h for h in rows[0] if h.lower() in ROW_NAMES), None)
    seen: set[str] = set()
    for cell in (row[heading] for row in rows if heading and not naming):
        if cell.text in seen:
            message = f"Two rows of {table} are named {shown(cell.text)}."
            values.findings.append(cell.error(message, "Rename one."))
        elif not _is_usable(cell.text):
            remedy = f"Give it a name of 1 to {MAX_NAME_LENGTH} characters on one line."
            message = f"A row of {table} is named {shown(cell.text)}."
            values.findings.append(cell.error(message, remedy))
        seen.add(cell.text)


def _is_usable(name: str) -> bool:
    return 0 < len(name) <= MAX_NAME_LENGTH and name.isprintable()


def name_column(rows: list[dict[str, Cell]], *, any_case: bool = False) -> str | None:
    """The one that names the rows, if it tells them apart."""
    others = [h for h in rows[0] if h.lower() in ROW_NAMES] if any_case and rows else []
    for column in *ROW_NAMES, *others:
        names = [row[column].text for row in rows if column in row]
        if all(map(_is_usable, names)) and len(set(names)) == len(rows):
            return column
    return None


def row_names(rows: list[dict[str, Cell]], *, any_case: bool = False) -> list[str]:
    """Without a column of names, they are the numbers that look the rows up."""
    column = name_column(rows, any_case=any_case)
    return [row[column].text if column else str(index) for index, row in enumerate(rows)]
