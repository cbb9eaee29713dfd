"""Keeps a game's sheet and its tuning one thing: each shows what was changed in the other."""

from dataclasses import replace
from itertools import zip_longest

from ashdeck.core.bot_section import typed_bot_values
from ashdeck.core.errors import InputError, shown
from ashdeck.core.round_numbers import written
from ashdeck.core.seats import PLAYERS
from ashdeck.core.wording import counted
from ashdeck.sheets.loading import game_from_sheet, sheet_from_game
from ashdeck.sheets.simulator import rulebook_of
from ashdeck.sheets.workbook import editing
from ashdeck.sheets.workbook.layout import Rows
from ashdeck.sheets.workbook.sheet import RuleSheet
from ashdeck.tables.addresses import column_letter
from ashdeck.workspace import catalog
from ashdeck.workspace.content.edited import Edited
from ashdeck.workspace.content.rows import table_rows
from ashdeck.workspace.content.sheet_cells import with_rows, with_value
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
    spec, origin, seats = game.spec, game.origin, game.info.seat_params
    for name, value in spec.params.items():
        if value != origin.params.get(name) and name not in seats:
            sheet = with_value(sheet, name, value, usual_tab="params")
    for number, name in enumerate(seats, 1):
        was, now = (side.names(PLAYERS)[side.params[name]] for side in (origin, spec))
        if was != now:
            sheet = with_value(sheet, f"seat {number}", now, usual_tab="about")
    for name in "seed", "strategy":
        if (setting := getattr(spec, name)) != getattr(origin, name):
            sheet = with_value(sheet, name, setting, usual_tab="about")
    before, after = (typed_bot_values(side, game.info.seats) for side in (origin, spec))
    for path in before | after:
        if before.get(path) != after.get(path):
            sheet = with_value(sheet, path, written(after.get(path, "")), usual_tab="about")
    for name in sheet.tables:
        if spec.rows(name) != origin.rows(name):
            sheet = with_rows(sheet, name, table_rows(game.reset(), name), table_rows(game, name))
    return sheet


def with_reread_tables(work: Work, edited: Edited) -> Work:
    """With rows that change the rules, such as a card's new effect, in the work's own sheet."""
    sheet, before = sheet_of(work), edited.before
    assert sheet
    for name, rows in edited.reread.items():
        if name in sheet.tables:
            sheet = with_rows(sheet, name, table_rows(before, name), rows)
    game = catalog.adopt(edited.game.to_document())  # it plays if the sheet has an error elsewhere
    return with_sheet(replace(work, game=game.with_bot(before.bot)), sheet)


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
    if work.game and work.game.bot in game.all_bots and work.game.bot != work.game.info.default_bot:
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
