"""Finds the headings and rows among a workbook's cells. It changes none of them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from ashdeck.core.errors import nearest_name, shown
from ashdeck.sheets.findings import Cell, Finding
from ashdeck.sheets.workbook.headings import (
    COLUMNS,
    Columns,
    find_columns,
    holds_formulas,
    is_heading,
    misspelt_heading,
    optional_tab,
    standard_tab,
    unused_title,
)
from ashdeck.sheets.workbook.lookalikes import normalised
from ashdeck.sheets.workbook.mentions import declared_names, is_looked_up, words_in
from ashdeck.tables.addresses import column_letter, column_number

Rows = tuple[tuple[str, ...], ...]
Line = tuple[int, tuple[str, ...]]
"""A row's number and its cells."""

TABLE_MARK = "\0"
"""Ends the key of a table that is called piles or formulas, beside the standard tab."""

_COMPARISON = re.compile("[<>=]")


@dataclass(frozen=True)
class Tab:
    """What is read of one worksheet."""

    title: str
    """The name that the workbook gives it."""
    columns: tuple[str, ...]
    positions: tuple[int, ...]
    """Of each column, from 0. Those that the worksheet lacks follow its last."""
    header_row: int | None
    rows: tuple[Line, ...]
    above: tuple[Line, ...] = ()
    """The rows over the headings, which are taken for titles."""
    notes: tuple[Finding, ...] = ()

    def cell(self, text: str, index: int, number: int) -> Cell:
        return Cell(text, self.title, f"{column_letter(self.positions[index])}{number}")

    def heading(self) -> Cell:
        return self.cell(self.columns[0], 0, self.header_row or 1)

    def texts(self, column: str) -> list[str]:
        at = self.columns.index(column)
        return [texts[at] for _, texts in self.rows]

    def cells(self) -> list[dict[str, Cell]]:
        return [
            {self.columns[i]: self.cell(text, i, number) for i, text in enumerate(texts)}
            for number, texts in self.rows
        ]


def position(address: str) -> tuple[int, int]:
    """A cell's row and column, from 0. Raises ValueError for what is not an address."""
    if not (found := re.fullmatch("([A-Za-z]{1,3})([0-9]+)", address)):
        raise ValueError(address)
    return int(found[2]) - 1, column_number(found[1].encode()) - 1


def tab_key(title: str) -> str:
    return standard_tab(title) or normalised(title)


def content_lines(rows: Rows) -> list[Line]:
    """The rows that are neither empty nor comments, all as wide as the worksheet."""
    width = max(map(len, rows), default=0)
    return [
        (number, row + ("",) * (width - len(row)))
        for number, row in enumerate(rows, 1)
        if _is_content(row)
    ]


def lay_out(
    worksheets: Mapping[str, Rows], taken_as: Mapping[str, str]
) -> tuple[dict[str, Tab], list[Finding]]:
    """The standard tabs, present or not, then the tables; and what was found on the way."""
    lines = {title: content_lines(rows) for title, rows in worksheets.items()}
    rivals: dict[str, list[str]] = {kind: [] for kind in COLUMNS}
    for title in worksheets:
        key = taken_as.get(title) or standard_tab(title) or _other_key(title, lines)
        rivals.setdefault(key, []).append(title)
    tabs, notes = {}, []
    for key, titles in rivals.items():
        # Of two sheets with one meaning, the shorter is more likely the leftover.
        title = max(titles, key=lambda title: (title in taken_as, len(lines[title])), default="")
        title = title if titles else unused_title(key, worksheets)
        if key in COLUMNS:
            tabs[key] = _standard(key, title, lines.get(title, []))
        elif lines[title]:
            tabs[key] = _table(title, lines[title])
        for other in titles:
            if other != title and lines[other] and other not in taken_as and title not in taken_as:
                name = key.removesuffix(TABLE_MARK)
                message = f"{shown(other)} and {shown(title)} are both the {name} sheet."
                notes.append(Cell("", other, "A1").error(message, "Rename or remove one."))
    if (formulas := tabs["formulas"]).rows and _are_only_notes(tabs):
        message = f"Sheet {shown(formulas.title)} is ignored, since no rule uses a name from it."
        unused = formulas.heading().warning(message, "Use one, or keep the sheet as your notes.")
        tabs["formulas"] = replace(formulas, rows=(), notes=(unused,))
    return tabs, [*notes, *(note for tab in tabs.values() for note in tab.notes)]


def _other_key(title: str, lines: Mapping[str, list[Line]]) -> str:
    name = normalised(title)
    kind = optional_tab(title, [row for _, row in lines[title]])
    texts = (text for own in lines.values() for _, row in own for text in row)
    if kind and not is_looked_up(name, texts):
        return kind
    return name + TABLE_MARK if name in COLUMNS else name


def _are_only_notes(tabs: Mapping[str, Tab]) -> bool:
    """Designers also keep a sheet of formulas in prose, which must not stop the game."""
    settings = [(name.lower(), value) for _, (name, value) in tabs["about"].rows]
    if tabs["piles"].rows or {("spec_version", "2"), ("spec_version", "3")} & {*settings}:
        return False
    names = declared_names(tabs["formulas"].texts("name"))
    names -= declared_names([*tabs["params"].texts("name"), *tabs["state"].texts("name")])
    return not names & words_in(
        text
        for tab in tabs.values()
        for column in tab.columns
        if holds_formulas(column) and column != "formula"
        for text in tab.texts(column)
    )


def _is_content(row: Sequence[str]) -> bool:
    """A row that begins with "# " is a comment; #REF! is not."""
    first = next(filter(None, row), "")
    is_comment = first.startswith("# ") and sum(map(bool, row)) == 1
    return bool(first) and not is_comment


def _picked(lines: Iterable[Line], positions: Sequence[int]) -> tuple[Line, ...]:
    rows = ((n, tuple(row[at] if at < len(row) else "" for at in positions)) for n, row in lines)
    return tuple(line for line in rows if any(line[1]))


def _standard(kind: str, title: str, lines: list[Line]) -> Tab:
    columns = find_columns(kind, [row for _, row in lines])
    header, found = columns.header, columns.positions
    width = len(lines[0][1]) if lines else 0
    spare = iter(range(width, width + len(COLUMNS[kind])))
    positions = tuple(found[role] if role in found else next(spare) for role in COLUMNS[kind])
    body = lines if header is None else lines[header + 1 :]
    header_row, headings = (None, ("",) * width) if header is None else lines[header]
    notes = [
        note
        for index, heading in enumerate(headings)
        for note in _column_notes(
            kind,
            Cell(heading, title, f"{column_letter(index)}{header_row or 1}"),
            [row[index] for _, row in body if row[index]],
            index,
            columns,
        )
    ]
    rows, above = _picked(body, positions), _picked(lines[: header or 0], positions)
    return Tab(title, COLUMNS[kind], positions, header_row, rows, above, tuple(notes))


def _column_notes(
    kind: str, heading: Cell, texts: list[str], index: int, columns: Columns
) -> Iterator[Finding]:
    """Says where a column is read by a guess, or not at all."""
    found = columns.positions
    role = next((role for role, at in found.items() if at == index), None)
    unknown = f"There is no column {shown(heading.text)}."
    if not texts or (role and (not heading.text or is_heading(kind, role, heading.text))):
        return
    if role and role not in columns.misplaced:
        message = f"Column {column_letter(index)}, headed {shown(heading.text)}, is read as {role}."
        yield heading.warning(message, f"Head it {role}.")
    elif role:
        yield heading.error(unknown, f"Did you mean {role}?")
    elif "condition" in COLUMNS[kind] and "condition" not in found and _are_tests(heading, texts):
        # Ignoring this one would run every row unconditionally.
        if heading.text:
            yield heading.error(unknown, "Did you mean condition?")
        else:
            yield heading.error(
                f"Column {column_letter(index)} has no heading.", "Head it condition."
            )
    else:
        unused = [role for role in COLUMNS[kind] if role not in found]
        remedy = f"To have it read, head it {' or '.join(unused or COLUMNS[kind])}."
        if meant := next((r for r in unused if misspelt_heading(kind, r, heading.text)), None):
            remedy = f"Did you mean {meant}?"
        yield heading.warning(f"Column {column_letter(index)} is ignored.", remedy)


def _are_tests(heading: Cell, texts: list[str]) -> bool:
    if nearest_name(heading.text, ["condition"]):
        return True
    return all(_COMPARISON.search(normalised(text)) for text in texts)


def _table(title: str, lines: list[Line]) -> Tab:
    widths = [sum(map(bool, row)) for _, row in lines]
    header = next(index for index, width in enumerate(widths) if width >= min(2, max(widths)))
    header_row, headings = lines[header]
    positions = tuple(index for index, heading in enumerate(headings) if heading)
    columns = tuple(normalised(headings[index]) for index in positions)
    notes = tuple(
        Cell(column, title, f"{column_letter(positions[index])}{header_row}").error(
            f"Two columns are headed {shown(column)}.", "Rename one."
        )
        for index, column in enumerate(columns)
        if column in columns[:index]
    )
    rows = _picked(lines[header + 1 :], positions)
    return Tab(title, columns, positions, header_row, rows, notes=notes)
