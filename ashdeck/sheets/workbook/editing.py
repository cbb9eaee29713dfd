"""Changes to a rule sheet's cells and worksheets. Each touches only what it is asked to."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ashdeck.core.errors import InputError, shown
from ashdeck.sheets import limits
from ashdeck.sheets.findings import Finding
from ashdeck.sheets.workbook.comments import following_rows
from ashdeck.sheets.workbook.headings import COLUMNS, optional_tab, standard_tab, usual_columns
from ashdeck.sheets.workbook.layout import TABLE_MARK, Rows, Tab, content_lines, position, tab_key
from ashdeck.sheets.workbook.sheet import RuleSheet, worksheet

_MAX_WORKSHEETS = 200
_UNFIT_FOR_EXCEL = re.compile(r"[\[\]:*?/\\\x00-\x1f]|^'|'$|^history$", re.IGNORECASE)


def titles(sheet: RuleSheet) -> dict[str, str]:
    """Every worksheet's title, by an id for links. Standard ones are offered even if absent."""
    found = {key.replace(TABLE_MARK, "+"): tab.title for key, tab in sheet.tabs.items()}
    for title in sheet.worksheets:
        key = title if standard_tab(title) else tab_key(title)
        while title not in found.values():
            found.setdefault(key, title)
            key += "+"
    return found


def tab_titled(sheet: RuleSheet, title: str) -> Tab | None:
    """What is read of a worksheet, if anything is."""
    return next((tab for tab in sheet.tabs.values() if tab.title == title), None)


def cells_of(sheet: RuleSheet, title: str) -> Rows:
    """A standard worksheet that is absent or empty begins with its headings."""
    if rows := sheet.worksheets.get(title):
        return rows
    kind = _kind(title, ())
    return (usual_columns(kind),) if kind else ()


def with_worksheet(sheet: RuleSheet, title: str, cells: Iterable[Iterable[object]]) -> RuleSheet:
    """New cells for one worksheet, from A1. An offered column that is typed in gets its heading."""
    rows = worksheet(title, cells)
    own = [comment for comment in sheet.comments if comment.sheet == title]
    comments = (*removed(sheet, title).comments, *following_rows(own, cells_of(sheet, title), rows))
    worksheets = {**sheet.worksheets, title: _with_offered_headings(sheet, title, rows)}
    return RuleSheet(sheet.name, worksheets, tuple(sorted(comments)))


def with_cell(sheet: RuleSheet, title: str, address: str, text: str) -> RuleSheet:
    try:
        row, column = position(address)
    except ValueError:
        row = column = -1
    if not (0 <= row < limits.MAX_TABLE_ROWS * 10 and 0 <= column < limits.MAX_COLUMNS):
        raise InputError(f"There is no cell {shown(address)}. Choose one in the grid, such as B2.")
    rows = [list(cells) for cells in cells_of(sheet, title)]
    rows += [[] for _ in range(row + 1 - len(rows))]
    rows[row] += [""] * (column + 1 - len(rows[row]))
    rows[row][column] = text
    return with_worksheet(sheet, title, rows)


def with_headings(sheet: RuleSheet, title: str) -> RuleSheet:
    """Put a row of headings over a standard worksheet that has none, as it is read now."""
    tab, rows = tab_titled(sheet, title), cells_of(sheet, title)
    if tab is None or tab.header_row is not None:
        return sheet
    columns = dict(zip(tab.positions, tab.columns, strict=True))
    headings = [columns.get(at) for at in range(max(map(len, rows)))]
    first = next((number - 1 for number, _ in content_lines(rows)), len(rows))
    return with_worksheet(sheet, title, [*rows[:first], headings, *rows[first:]])


def added(sheet: RuleSheet, title: str, headings: Sequence[str] = ()) -> RuleSheet:
    title = _free_title(sheet, title)
    if len(sheet.worksheets) >= _MAX_WORKSHEETS:
        raise InputError(f"There are {_MAX_WORKSHEETS} sheets already. Remove one first.")
    return with_worksheet(sheet, title, [headings])


def renamed(sheet: RuleSheet, old: str, new: str) -> RuleSheet:
    """The worksheet keeps its place, and takes that of a standard one with only its headings."""
    if new.strip() == old:
        return sheet
    worksheets = {
        title: rows
        for title, rows in {**sheet.worksheets, old: cells_of(sheet, old)}.items()
        if title == old or tab_key(title) != tab_key(new) or not _is_untouched(sheet, title)
    }
    new = _free_title(removed(replace(sheet, worksheets=worksheets), old), new)
    comments = (c._replace(sheet=new) if c.sheet == old else c for c in sheet.comments)
    retitled = {new if title == old else title: rows for title, rows in worksheets.items()}
    return RuleSheet(sheet.name, retitled, tuple(sorted(comments)))


def removed(sheet: RuleSheet, title: str) -> RuleSheet:
    worksheets = {other: rows for other, rows in sheet.worksheets.items() if other != title}
    return RuleSheet(sheet.name, worksheets, tuple(c for c in sheet.comments if c.sheet != title))


def typed_in(sheet: RuleSheet, finding: Finding) -> str:
    """The text of the cell that a finding points at."""
    (row, column), rows = position(finding.cell), sheet.worksheets.get(finding.sheet, ())
    return rows[row][column] if row < len(rows) and column < len(rows[row]) else ""


def _with_offered_headings(sheet: RuleSheet, title: str, rows: Rows) -> Rows:
    """The grid labels the standard columns that a worksheet lacks, after its last one."""
    old = cells_of(sheet, title)
    kind = _kind(title, old)
    tab = tab_titled(replace(sheet, worksheets={**sheet.worksheets, title: old}), title)
    if not (kind and tab and tab.header_row and old[tab.header_row - 1] in rows):
        return rows
    header = rows.index(old[tab.header_row - 1])
    headings = dict(enumerate(rows[header]))
    for at, column in zip(tab.positions, tab.columns, strict=True):
        is_typed_in = any(at < len(row) and row[at] for row in rows[header + 1 :])
        if is_typed_in and at >= max(map(len, old)):
            headings[at] = column
    filled = tuple(headings.get(at, "") for at in range(max(headings) + 1))
    return (*rows[:header], filled, *rows[header + 1 :])


def _kind(title: str, rows: Rows) -> str | None:
    return standard_tab(title) or optional_tab(title, [row for _, row in content_lines(rows)])


def _is_untouched(sheet: RuleSheet, title: str) -> bool:
    rows = cells_of(sheet, title)
    kind = _kind(title, rows)
    has_comments = any(comment.sheet == title for comment in sheet.comments)
    is_bare = kind is not None and rows in ((COLUMNS[kind],), (usual_columns(kind),))
    return is_bare and not has_comments


def _free_title(sheet: RuleSheet, typed: str) -> str:
    title = typed.strip()
    if not title:
        raise InputError("The sheet's name is empty. Type one, such as loot.")
    if len(title) > limits.MAX_TITLE_LENGTH or _UNFIT_FOR_EXCEL.search(title):
        raise InputError(
            f"Excel cannot have a sheet called {shown(title)}. Use a name other than History, of "
            f"at most {limits.MAX_TITLE_LENGTH} characters, without [ ] : * ? / \\ or quotes."
        )
    for other in sheet.worksheets:
        if other.lower() == title.lower() or tab_key(other) == tab_key(title):
            raise InputError(
                f"{shown(title)} is taken by the sheet {shown(other)}. Choose another name, or "
                "rename or remove that sheet first."
            )
    return title
