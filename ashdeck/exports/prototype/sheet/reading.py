"""Where a sheet's state keeps each thing, and its name: what `position.js` reads a game by."""

from typing import Any

import numpy as np

from ashdeck.core.errors import shown
from ashdeck.core.game import Game
from ashdeck.sheets.compiler import buffers as slots
from ashdeck.sheets.compiler.buffers import Entry, Fault
from ashdeck.sheets.compiler.moves import idle_move
from ashdeck.sheets.faults import FAULT_WORDS
from ashdeck.sheets.language.kinds import NO_TABLE, TEXT, Kind
from ashdeck.sheets.language.names import PLAYER
from ashdeck.sheets.language.rulebook import Rulebook, RuleText
from ashdeck.sheets.positions import HIDDEN, NEXT_TURN, Position, texts_by_id
from ashdeck.sheets.sights import HIDDEN_MOVE
from ashdeck.sheets.simulator import rule_simulator
from ashdeck.sheets.steps import row_number
from ashdeck.sheets.story import rule_words, short_label

_SLOTS = (
    "VARIABLES", "FAULT", "FAULT_SITE", "FAULT_VALUE", "FAULT_THING", "TURN_COUNT", "PLAYED",
    "ENDING", "WINNERS", "PLAYER", "OFFERED", "LOGGED", "NEXT", "PILE", "ROW", "TABLE", "COUNT",
    "REMOVED", "LOG_ENTRIES", "LOG_WORDS",
)  # fmt: skip


def blank_position(game: Game) -> Position:
    simulator = rule_simulator(game)
    return simulator.position(np.zeros(simulator.layout.size, np.int64), game.spec)


def reading_of(position: Position) -> dict[str, Any]:
    book, program, layout = position.book, position.program, position.layout
    rows = position.rows_with_fields
    return {
        "slots": {name: getattr(slots, name) for name in _SLOTS},
        "entries": {entry.name: entry.value for entry in Entry},
        "words": {
            "hidden": HIDDEN,
            "hiddenMove": HIDDEN_MOVE,
            "next": NEXT_TURN,
            "player": PLAYER,
            "turns": book.turns_name,
        },
        "layout": {
            "arena": layout.arena,
            "recordWords": layout.record_words,
            "firstSeat": layout.first_seat,
            "firstRow": layout.first_row,
            "log": layout.log,
            "actionBits": layout.action_bits,
        },
        "seats": program.seats,
        "variables": [_variable(position, index) for index in range(len(book.variables))],
        "readings": [[each.metric.name, each.variable, each.seat] for each in book.readings],
        "piles": [pile._asdict() | {"key": pile.key} for pile in position.piles.values()],
        "tables": [
            {
                "name": name,
                "names": position.spec.names(name) if at in program.tables_of_things else [],
                "records": list(rows.get(at, ())),
            }
            for at, name in enumerate(book.table_names)
        ],
        "texts": _texts(position),
        "actions": [_action(position, index) for index in range(len(book.actions))],
        "rules": [[f"Row {row_number(r)}", rule_words(r), _is_news(r)] for r in book.rules],
        "routines": [
            [name, [_kind(kind) for kind in routine.arguments], routine.column is not None]
            for name, routine in zip(book.routines, program.routines, strict=True)
        ],
        "isIdle": idle_move(program) is not None,
        "asks": program.asks,
        "endings": book.endings,
        "digest": _digest_keys(book),
        "faults": {fault.value: words for fault, words in FAULT_WORDS.items()},
        "botFault": Fault.NO_CHOICE.value,
        "sites": _sites(book),
    }


def _kind(kind: Kind) -> str:
    return "whole" if kind.is_number and not kind.is_real else kind.name


def _variable(position: Position, index: int) -> dict[str, Any]:
    """`table` is that of the things which each have it, if any do."""
    variable, text = position.program.variables[index], position.book.variables[index]
    is_of_seats = variable.owner == position.program.seat_table
    return {
        "name": text.name,
        "label": short_label(text),
        "kind": _kind(variable.kind),
        "at": position.layout.variables[index],
        "length": variable.length,
        "isOfSeats": is_of_seats,
        "table": None if is_of_seats or variable.owner == NO_TABLE else variable.owner,
    }


def _texts(position: Position) -> list[tuple[str, str]]:
    """An id is too long for a number in JSON."""
    program = position.program
    kinds = [v.kind for v in program.variables] + [k for r in program.routines for k in r.arguments]
    found = texts_by_id(position.book, position.spec) if TEXT in kinds else {}
    return sorted((str(number), text) for number, text in found.items())


def _action(position: Position, index: int) -> dict[str, Any]:
    sources = position.program.actions[index].sources
    return {
        "name": position.book.actions[index],
        "parts": position.layout.move_parts(index),
        "namesPile": [source.node.args[0].op == "list" for source in sources],
        "rules": [rule.number for rule in position.program.triggered(index)],
    }


def _is_news(rule: RuleText) -> bool:
    """A note is worth telling a player if its row does not always fire, and is no move's own."""
    return bool(rule.note and rule.condition) and ":" not in rule.trigger


def _digest_keys(book: Rulebook) -> list[tuple[str, str]]:
    """Each key in order, with the field of the state or the fact that it holds."""
    kept = (r for r in book.readings if r.is_metric or (r.is_shown and r.kind == TEXT))
    keys = {each.metric.name: each.metric.name for each in kept}
    keys |= {f"game {key}" if key in keys else key: f"={key}" for key in ("result", "ending")}
    return sorted((keys | {book.turns_name: book.turns_name}).items())


def _sites(book: Rulebook) -> list[list[Any]]:
    """Each formula's cell, owner and text. Rows with the same code share one, and are listed."""
    found: list[list[Any]] = [
        [f"{cell.sheet}!{cell.address}", owner, cell.text and shown(cell.text, 120), {}]
        for owner, cell in book.sites
    ]
    for routine, name in zip(book.program.routines, book.routines, strict=True):
        sites = {book.sites[each.site].cell.text: each.site for each in routine.formulas}
        for (column, row), cell in book.code_cells.items():
            if column == routine.column and cell.text in sites:
                place = f"{cell.sheet}!{cell.address}"
                found[sites[cell.text]][3][f"row {row}"] = place, f"the {name} of {row}"
    return found
