"""Turns a rule sheet, in any of its forms, into a game. Nothing in a sheet is run as code."""

from pathlib import Path
from typing import Any

from ashdeck.core.documents import parse_json, read_file
from ashdeck.core.game import Game
from ashdeck.sheets.documents import sheet_from_document
from ashdeck.sheets.limits import MAX_WORKBOOK_BYTES
from ashdeck.sheets.lint.whole_sheet import checked_sheet
from ashdeck.sheets.simulator import RuleSimulator, rule_simulator
from ashdeck.sheets.workbook.sheet import RuleSheet, sheet_from_workbook


def game_from_sheet(sheet: RuleSheet, *, source: str) -> Game:
    """Raises the first error that lint would report without playing."""
    book, found = checked_sheet(sheet)
    found.raise_first_error()
    assert book is not None
    return Game.create(RuleSimulator(book, found.warnings), book.spec, source=source)


def game_from_rule_document(document: dict[str, Any], *, source: str) -> Game:
    return game_from_sheet(sheet_from_document(document), source=source)


def sheet_from_upload(content: bytes, *, name: str) -> RuleSheet:
    """A workbook or a JSON spec."""
    if content.startswith(b"PK") or name.lower().endswith((".xlsx", ".xlsm", ".xls", ".csv")):
        return sheet_from_workbook(content, name=name)
    return sheet_from_document(parse_json(content, name))


def sheet_from_file(path: str | Path) -> RuleSheet:
    return sheet_from_upload(read_file(path, max_bytes=MAX_WORKBOOK_BYTES), name=Path(path).name)


def sheet_from_game(game: Game) -> RuleSheet:
    """The sheet of a rule-sheet game, with its tuned values."""
    rule_simulator(game)  # it refuses any other game
    return sheet_from_document(game.to_document())
