"""A rule sheet: a workbook's cells as they were typed, and the tabs that are read from them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePath

from ashdeck.core.errors import InputError, shown
from ashdeck.sheets import limits
from ashdeck.sheets.findings import Finding
from ashdeck.sheets.workbook.comments import Comment, read_comments
from ashdeck.sheets.workbook.headings import (
    COLUMNS,
    OPTIONAL_COLUMNS,
    OPTIONAL_TABS,
    usual_columns,
)
from ashdeck.sheets.workbook.layout import TABLE_MARK, Rows, Tab, lay_out


@dataclass(frozen=True)
class RuleSheet:
    """Only the cells are kept, so nothing is lost by being misread, or not read at all."""

    name: str
    worksheets: Mapping[str, Rows]
    """By title, from A1, without the empty cells that end a row or the empty rows at the end."""
    comments: tuple[Comment, ...] = ()
    taken_as: Mapping[str, str] = field(default_factory=dict)
    """Titles to read as standard tabs, which lint uses to try out a renaming."""

    @cached_property
    def _layout(self) -> tuple[dict[str, Tab], list[Finding]]:
        return lay_out(self.worksheets, self.taken_as)

    @property
    def tabs(self) -> Mapping[str, Tab]:
        """Those of `headings.COLUMNS`, always present and in that order, then the tables."""
        return self._layout[0]

    @property
    def notes(self) -> tuple[Finding, ...]:
        """What was found in laying the tabs out."""
        return tuple(self._layout[1])

    @property
    def tables(self) -> dict[str, Tab]:
        tabs = self.tabs.items()
        return {name.removesuffix(TABLE_MARK): tab for name, tab in tabs if name not in COLUMNS}

    @property
    def title(self) -> str:
        """What the sheet calls its game."""
        about = {row["name"]: row["value"] for row in self.rows()["about"]}
        return about.get("title") or about.get("id") or self.name

    def rows(self) -> dict[str, list[dict[str, str]]]:
        """What is read, as plain rows of text by tab, which `sheet_from_rows` reads back."""
        standard = {
            tab.title if kind in self.tables else kind: _plain_rows(tab, OPTIONAL_COLUMNS)
            for kind, tab in self.tabs.items()
            if kind in COLUMNS and (tab.rows or kind not in OPTIONAL_TABS)
        }
        return standard | {name: _plain_rows(tab, ()) for name, tab in self.tables.items()}


def sheet_from_rows(
    tabs: Mapping[str, Iterable[Mapping[str, object]]], *, name: str = "rules"
) -> RuleSheet:
    """Rows may hold text, numbers, and None or NaN for an empty cell."""
    return RuleSheet(name, {title: _headed(title, rows) for title, rows in tabs.items()})


def sheet_from_workbook(content: bytes, *, name: str) -> RuleSheet:
    """Read an xlsx file. Only a file that is unreadable or too large raises; lint has the rest."""
    from ashdeck.tables.xlsx import Workbook

    if len(content) > limits.MAX_WORKBOOK_BYTES:
        raise InputError(
            f"{shown(name)} is larger than a rule sheet's limit of "
            f"{limits.MAX_WORKBOOK_BYTES / 1e6:g} MB. Remove what the rules do not use."
        )
    if not content.startswith(b"PK"):
        raise InputError(f"{shown(name)} is not an xlsx workbook. Save it as xlsx.")
    workbook = Workbook(content)
    worksheets = {}
    for title in workbook.names:
        grid = workbook.grid(title)
        _check_size(title, len(grid.row_numbers), len(grid.columns))
        columns = [column.to_pylist() for column in grid.columns]
        worksheets[title] = worksheet(title, zip(*columns, strict=True))
    comments = read_comments(content)
    for comment in comments:
        worksheets.setdefault(comment.sheet, ())
    return RuleSheet(PurePath(name).stem, worksheets, comments)


def worksheet(title: str, cells: Iterable[Iterable[object]]) -> Rows:
    """Cells in the form that a `RuleSheet` keeps them in. Raises if there are too many."""
    rows = [[_text(cell) for cell in row] for row in cells]
    for row in rows:
        while row and not row[-1]:
            row.pop()
    while rows and not rows[-1]:
        rows.pop()
    _check_size(title, len(rows), max(map(len, rows), default=0))
    return tuple(map(tuple, rows))


def _plain_rows(tab: Tab, optional: tuple[str, ...]) -> list[dict[str, str]]:
    rows = [dict(zip(tab.columns, texts, strict=True)) for _, texts in tab.rows]
    unused = [column for column in optional if not any(row.get(column) for row in rows)]
    return [{k: text for k, text in row.items() if k not in unused} for row in rows]


def _headed(title: str, given: Iterable[Mapping[str, object]]) -> Rows:
    rows = list(given)
    keys = dict.fromkeys(key for row in rows for key in row)
    if title in COLUMNS and not (rows and title in OPTIONAL_TABS):  # which may be a table
        keys = dict.fromkeys([*usual_columns(title), *keys])
    _check_size(title, len(rows), len(keys))
    return worksheet(title, [keys, *([row.get(key) for key in keys] for row in rows)])


def _check_size(title: str, rows: int, columns: int) -> None:
    """A first, loose limit. Lint applies the exact ones, to the rows that hold something."""
    if columns > limits.MAX_COLUMNS:
        raise InputError(
            f"Sheet {shown(title)} has {columns:,} columns. Keep it to {limits.MAX_COLUMNS} "
            "columns, and clear any stray cell to the right of them."
        )
    if rows > 5 * limits.MAX_TABLE_ROWS:
        raise InputError(
            f"Sheet {shown(title)} has {rows:,} rows. Keep it to {limits.MAX_RULES:,} rules, "
            f"{limits.MAX_TABLE_ROWS:,} rows of a table, {limits.MAX_PILES} piles, or "
            f"{limits.MAX_ROWS} rows of anything else."
        )


def _text(value: object) -> str:
    text = f"{value:.15g}" if isinstance(value, float) else str(value)
    is_missing = not isinstance(value, str) and text in ("None", "nan", "<NA>")
    # Half of a surrogate pair can be neither printed nor saved.
    return "" if is_missing else text.encode(errors="replace").decode().strip()
