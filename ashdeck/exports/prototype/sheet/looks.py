"""What a sheet's table shows of each row, pile, list and move."""

from typing import Any

from ashdeck.core.captions import clipped
from ashdeck.core.game import Game
from ashdeck.core.spec import Row
from ashdeck.core.wording import number
from ashdeck.exports.prototype.sheet.cells import cells_of
from ashdeck.sheets.boards import board_of
from ashdeck.sheets.language.kinds import TEXT
from ashdeck.sheets.language.rulebook import TURN_LIMIT, Column, Rulebook
from ashdeck.sheets.positions import Position
from ashdeck.sheets.story import short_label, value_words
from ashdeck.sheets.thing_tiles import chosen_fields, fact_columns

_FEW_PILES = 4
"""With no more, every pile lies open."""
_KIND_LETTERS, _TEXT_LETTERS = 16, 400


def looks_of(game: Game, position: Position) -> dict[str, Any]:
    book, program = position.book, position.program
    facts = fact_columns(book)
    return {
        "tables": [_table(game, position, at, facts) for at in range(len(book.table_names))],
        "openPiles": _open_piles(position),
        "boards": [
            board._asdict() if variable.length and (board := board_of(book, at)) else None
            for at, variable in enumerate(program.variables)
        ],
        "actions": [
            {
                "note": book.rules[program.triggered(at)[0].number].note,
                "arguments": book.arguments[at],
                "cells": cells_of(book, game.spec, at),
            }
            for at in range(len(book.actions))
        ],
        "score": _score(game, book),
        "hasOnlyScore": book.has_only_score,
    }


def glossary_of(game: Game, book: Rulebook) -> dict[str, str]:
    """The moves, the numbers of this tuning, and whatever a tile has no room to say."""
    found = {}
    for at, name in enumerate(book.actions):
        rule = book.rules[book.program.triggered(at)[0].number]
        if told := rule.note or rule.effect:
            found[name] = told
    for text in book.variables:
        if told := text.help or (text.label if text.label != short_label(text) else ""):
            found.setdefault(short_label(text), told)
    params = [p for p in book.params if p.name not in (TURN_LIMIT, *book.seat_params)]
    values = "; ".join(f"{param.label}: {number(game.value(param.name))}" for param in params)
    return found | ({"This game's numbers": values} if values else {})


def _table(game: Game, position: Position, at: int, facts: list[Column]) -> dict[str, Any]:
    book, program = position.book, position.program
    name = book.table_names[at]
    own = zip(program.variables, book.variables, strict=True)
    fields = [text.name for variable, text in own if variable.owner == at]
    columns = [
        column
        for column in book.columns
        if column.table == name and column.name not in ("name", *fields)
        if column in facts or column.code or column.kind == TEXT
    ]
    is_in_piles = any(pile.table == at for pile in program.piles)
    rows = game.spec.rows(name) if at in program.tables_of_things else ()
    return {
        "rows": [_row(game, row, columns, fields) for row in rows],
        "stock": sorted(chosen_fields(book, at)) if is_in_piles else fields,
    }


def _row(game: Game, row: Row, columns: list[Column], fields: list[str]) -> dict[str, Any]:
    """A 0 or a blank is left out, and so is the code of a row that has words of its own."""
    filled = [column for column in columns if row.get(column.name)]

    def words(column: Column) -> str:
        if column.kind.is_number and not column.code:
            value = game.schema(column.table).numbers[column.name].to_shown(row[column.name])
            return number(value) if type(value) is not float else value_words(value)
        return clipped(" ".join(str(row[column.name]).split()), _TEXT_LETTERS)

    texts = [words(column) for column in filled if column.kind == TEXT and not column.code]
    prose = [text for text in texts if len(text) > _KIND_LETTERS]
    main = next((column for column in columns if column.code), None)
    code = [
        words(column) if column == main else f"{column.name.partition('(')[0]}: {words(column)}"
        for column in filled
        if column.code
    ]
    return {
        "facts": [[c.name, words(c)] for c in filled if c.kind.is_number and not c.code],
        "kinds": [text for text in texts if text not in prose],
        "prose": prose,
        "code": [] if prose else code,
        "starts": [[name, value_words(row[name])] for name in fields if name in row],
    }


def _open_piles(position: Position) -> list[int]:
    """The records of those that moves are made from. The others open on a tap."""
    program = position.program
    roots = [s.node for action in program.actions if not action.is_choice for s in action.sources]
    used = {node.value for node in program.reached(roots) if node.op == "pile"}
    if len(position.book.piles) <= _FEW_PILES or not used:
        used = set(range(len(program.piles)))
    return [
        position.layout.piles[at] + seat
        for at in sorted(used)
        for seat in range(program.seats if program.piles[at].is_for_each_seat else 1)
    ]


def _score(game: Game, book: Rulebook) -> int | None:
    """Its variable."""
    return next((r.variable for r in book.readings if r.metric.name == game.info.score), None)
