"""Changes to a rule sheet's cells and worksheets. Each touches only what it is asked to."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ashdeck.core.errors import InputError, shown
from ashdeck.plugins.rules import limits
from ashdeck.plugins.rules.findings import Finding
from ashdeck.plugins.rules.headings import COLUMNS, standard_tab
from ashdeck.plugins.rules.layout import Rows, Tab, content_lines, letter, tab_key
from ashdeck.plugins.rules.sheet import RuleSheet, worksheet

_MAX_WORKSHEETS = 200
_UNFIT_FOR_EXCEL = re.compile(r"[\[\]:*?/\\\x00-\x1f]|^'|'$|^history$", re.IGNORECASE)


def titles(sheet: RuleSheet) -> dict[str, str]:
    """Every worksheet's title, by an id for links. Standard ones are offered even if absent."""
    found = {key: tab.title for key, tab in sheet.tabs.items()}
    for title in sheet.worksheets:
        key = title
        while title not in found.values():
            found.setdefault(key, title)
            key += "+"
    return found


def tab_titled(sheet: RuleSheet, title: str) -> Tab | None:
    """What is read of a worksheet, if anything is."""
    return next((tab for tab in sheet.tabs.values() if tab.title == title), None)


def cells_of(sheet: RuleSheet, title: str) -> Rows:
    """A standard worksheet that is absent or empty begins with its headings."""
    kind = standard_tab(title)
    return sheet.worksheets.get(title) or ((COLUMNS[kind],) if kind else ())


def offered_columns(sheet: RuleSheet, title: str) -> dict[int, str]:
    """By position, the standard columns that a worksheet with headings lacks."""
    tab, width = tab_titled(sheet, title), max(map(len, cells_of(sheet, title)), default=0)
    if tab is None or tab.header_row is None:
        return {}
    placed = zip(tab.positions, tab.columns, strict=True)
    return {at: column for at, column in placed if width <= at < limits.MAX_COLUMNS}


def with_worksheet(sheet: RuleSheet, title: str, cells: Iterable[Iterable[object]]) -> RuleSheet:
    """New cells for one worksheet, from A1. An offered column that is typed in gets its heading."""
    rows = worksheet(title, cells)
    changed = replace(sheet, worksheets={**sheet.worksheets, title: rows})
    tab = tab_titled(changed, title)
    if tab is None or tab.header_row is None:
        return changed
    headings = dict(enumerate(rows[tab.header_row - 1]))
    for at, column in offered_columns(sheet, title).items():
        if not headings.get(at) and any(at < len(row) and row[at] for row in rows):
            headings[at] = column
    headed = [*rows]
    headed[tab.header_row - 1] = tuple(headings.get(at, "") for at in range(max(headings) + 1))
    return replace(sheet, worksheets={**sheet.worksheets, title: tuple(headed)})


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
    return replace(sheet, worksheets={new if t == old else t: r for t, r in worksheets.items()})


def removed(sheet: RuleSheet, title: str) -> RuleSheet:
    return replace(sheet, worksheets={t: r for t, r in sheet.worksheets.items() if t != title})


def typed_in(sheet: RuleSheet, finding: Finding) -> str:
    """The text of the cell that a finding points at."""
    column, number = re.sub(r"\d", "", finding.cell), int(re.sub(r"\D", "", finding.cell))
    rows = sheet.worksheets.get(finding.sheet, ())[number - 1 : number]
    return next((text for row in rows for at, text in enumerate(row) if letter(at) == column), "")


def _is_untouched(sheet: RuleSheet, title: str) -> bool:
    kind = standard_tab(title)
    return kind is not None and cells_of(sheet, title) == (COLUMNS[kind],)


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
