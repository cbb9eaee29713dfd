"""Keeps a game's sheet and its tuning one thing: each shows what was changed in the other."""

import re
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from ashdeck.core.errors import InputError, shown
from ashdeck.core.game import Game
from ashdeck.core.wording import counted
from ashdeck.sheets.language.values import ROW_NAMES, row_names
from ashdeck.sheets.loading import game_from_sheet, sheet_from_game
from ashdeck.sheets.simulator import rulebook_of
from ashdeck.sheets.workbook import editing
from ashdeck.sheets.workbook.layout import Rows, Tab
from ashdeck.sheets.workbook.lookalikes import normalised
from ashdeck.sheets.workbook.sheet import RuleSheet
from ashdeck.tables.addresses import column_letter
from ashdeck.workspace import catalog
from ashdeck.workspace.my_games.work import Work
from ashdeck.workspace.rule_drafts import open_sheet

_NAMED_CELLS, _QUOTED = 3, 40


def sheet_of(work: Work) -> RuleSheet | None:
    """The sheet with the tuned values in their cells. None if the rules are not a sheet."""
    game, sheet = work.game, work.sheet
    if game is None or not rulebook_of(game):
        return sheet
    if sheet is None:
        return sheet_from_game(game)
    for name, value in game.spec.params.items():
        if value != game.origin.params.get(name):
            sheet = _with_value(sheet, name, value, usual_tab="params")
    for name in "seed", "strategy":
        if (setting := getattr(game.spec, name)) != getattr(game.origin, name):
            sheet = _with_value(sheet, name, setting, usual_tab="about")
    for name, tab in sheet.tables.items():
        if game.spec.rows(name) != game.origin.rows(name):
            sheet = _with_table(sheet, tab, game, name)
    return sheet


def with_sheet(work: Work, sheet: RuleSheet) -> Work:
    """`sheet` holds the tuned values. If it does not run, the last rules that did stay in play."""
    try:
        game, runs = game_from_sheet(sheet, source=sheet.name), True
    except InputError:
        if work.game is None:
            return replace(work, sheet=sheet, sheet_runs=False)
        game, runs = work.game, False
    # As written, so that nothing tuned earlier is put over a cell that is typed later.
    game = catalog.adopt(game.to_document())
    if work.game and work.game.bot in game.bots and work.game.bot != work.game.info.default_bot:
        game = game.with_bot(work.game.bot)
    tables = {schema.name for schema in game.info.tables}
    drafts = {table: rows for table, rows in work.drafts.items() if table in tables}
    return replace(work, game=game, sheet=sheet, sheet_runs=runs, drafts=drafts)


def with_linked_sheet(work: Work, name: str) -> Work:
    """A saved sheet, with the link's tuning if that is of the same game."""
    linked = with_sheet(Work(None), open_sheet(name))
    if not work.game or not rulebook_of(work.game):
        return linked
    if linked.game and linked.game.source == work.game.source:
        return replace(work, sheet=linked.sheet)
    tuned = sheet_of(replace(work, sheet=linked.sheet))
    return with_sheet(work, tuned) if tuned and linked.title == work.title else linked


def sheet_changes(before: Work, after: Work) -> list[str]:
    old, new = sheet_of(before), sheet_of(after)
    if old is None or new is None:
        return [f"Rules: {before.title} → {after.title}"]
    was, now = ({t: editing.cells_of(s, t) for t in editing.titles(s).values()} for s in (old, new))
    gone, come = [t for t in was if t not in now], [t for t in now if t not in was]
    found = [f"Sheet {t} removed" for t in gone] + [f"Sheet {t} added" for t in come]
    if len(gone) == len(come) == 1 and was[gone[0]] == now[come[0]]:
        found = [f"Sheet {gone[0]} renamed {come[0]}"]
    for title in now:
        if title in was and was[title] != now[title]:
            found += _cell_changes(title, was[title], now[title])
    return found


def _cell_changes(title: str, was: Rows, now: Rows) -> list[str]:
    cells = [
        f"{title}!{column_letter(at)}{number}: {_quoted(before)} → {_quoted(after)}"
        for number, rows in enumerate(zip_longest(was, now, fillvalue=()), 1)
        for at, (before, after) in enumerate(zip_longest(*rows, fillvalue=""))
        if before != after
    ]
    more = sum(map(any, now)) - sum(map(any, was))
    if more < 0 or (more and len(cells) > _NAMED_CELLS):
        return [f"{title}: {counted(abs(more), 'row')} {'added' if more > 0 else 'removed'}"]
    if sorted(was) == sorted(now):
        return [f"{title}: rows reordered"]
    return cells if len(cells) <= _NAMED_CELLS else [f"{title}: {len(cells):,} cells changed"]


def _quoted(text: str) -> str:
    return shown(text, _QUOTED).strip("'\"") if text else "empty"


def _with_value(sheet: RuleSheet, name: str, value: Any, *, usual_tab: str) -> RuleSheet:
    """In the row that names it, under params or about, or else in a new row."""

    def names_it(kind: str, text: str) -> bool:
        plain = re.sub(r"[\s_]", "", text).lower()
        return normalised(text) == name if kind == "params" else plain == name.lower()

    for kind in "params", "about":
        tab = sheet.tabs[kind]
        for number, texts in tab.rows:
            if names_it(kind, texts[tab.columns.index("name")]):
                rows = list(editing.cells_of(sheet, tab.title))
                rows[number - 1] = _filled(rows[number - 1], tab, {"value": value})
                return editing.with_worksheet(sheet, tab.title, rows)
    tab = sheet.tabs[usual_tab]
    added = _filled((), tab, {"name": name, "value": value})
    return editing.with_worksheet(sheet, tab.title, [*editing.cells_of(sheet, tab.title), added])


def _with_table(sheet: RuleSheet, tab: Tab, game: Game, table: str) -> RuleSheet:
    """A row takes its notes along, and the lines between the rows stay where they are."""
    rows = list(sheet.worksheets[tab.title])
    places = dict(zip(row_names(tab.cells()), (number - 1 for number, _ in tab.rows), strict=True))
    written = {row["name"]: row for row in game.origin.rows(table)}
    names = game.spec.names(table)
    name_column = next((column for column in ROW_NAMES if column in tab.columns), None)
    if name_column is None and not all(map(str.isdecimal, names)) and tab.header_row:
        headings = tab.header_row - 1
        name_column, width = "name", max(map(len, rows))
        tab = replace(tab, columns=(*tab.columns, "name"), positions=(*tab.positions, width))
        rows[headings] = _filled(rows[headings], tab, {"name": "name"})
        written = {name: {**row, "name": None} for name, row in written.items()}
    tuned = []
    for row in game.spec.rows(table):
        place, before = places.get(row["name"]), written.get(row["name"], {})
        cells = {
            name_column if column == "name" else column: value
            for column, value in row.items()
            if place is None or value != before.get(column)
        }
        tuned.append(_filled(() if place is None else rows[place], tab, cells))
    slots = [place for name, place in places.items() if name in written or name in names]
    for place, cells_of_row in zip(slots, tuned, strict=False):
        rows[place] = cells_of_row
    for place in reversed(slots[len(tuned) :]):
        del rows[place]
    end = slots[-1] + 1 if slots else len(rows)
    rows[end:end] = tuned[len(slots) :]
    return editing.with_worksheet(sheet, tab.title, rows)


def _filled(row: tuple[str, ...], tab: Tab, values: dict[Any, Any]) -> tuple[str, ...]:
    cells = dict(enumerate(row))
    for column, at in zip(tab.columns, tab.positions, strict=True):
        if column in values:
            cells[at] = "" if values[column] is None else str(values[column])
    return tuple(cells.get(at, "") for at in range(max(cells, default=-1) + 1))
