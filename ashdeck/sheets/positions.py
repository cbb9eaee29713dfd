"""Reads a kernel's state in the designer's own names: variables, piles, moves and the log."""

import struct
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from ashdeck.core.seats import PLAYERS
from ashdeck.core.spec import Spec
from ashdeck.machine.buffers import Array
from ashdeck.sheets.compiler import buffers as slots
from ashdeck.sheets.compiler.buffers import Entry, Layout
from ashdeck.sheets.compiler.packing import thing_rows
from ashdeck.sheets.language.kinds import NO_TABLE, NONE, ROUNDED, TEXT, Kind, text_id
from ashdeck.sheets.language.names import PLAYER
from ashdeck.sheets.language.program import Node
from ashdeck.sheets.language.rulebook import Rulebook

NEXT_TURN = "next"
"""The one action of a sheet that has no others."""
HIDDEN = "hidden"


class Pile(NamedTuple):
    name: str
    """Without `player.`"""
    seat: int | None
    """Its owner, from 0, if each seat has one."""
    table: int
    seen: str
    record: int

    @property
    def key(self) -> str:
        return self.name if self.seat is None else f"{self.name}_{self.seat + 1}"

    def is_seen_by(self, seat: int | None) -> bool:
        """None sees everything."""
        is_theirs = self.seen == "owner" and self.seat not in (None, seat)
        return seat is None or not (self.seen == "none" or is_theirs)


class Logged(NamedTuple):
    entry: Entry
    depth: int
    numbers: tuple[int, ...]


def number_from(kind: Kind, bits: int) -> int | float:
    """A rounded number is an int wherever a double holds every whole number."""
    if not kind.is_real:
        return int(bits)
    number: float = struct.unpack("d", struct.pack("q", bits))[0] + 0.0
    return int(number) if kind == ROUNDED and abs(number) <= 2**53 and number % 1 == 0 else number


def move_name(words: tuple[str, ...]) -> str:
    """As `play(Cut #2, Rat)`."""
    return f"{words[0]}({', '.join(words[1:])})" if words[1:] else words[0]


def texts_by_id(book: Rulebook, spec: Spec) -> dict[int, str]:
    columns = (column for column in book.columns if column.kind == TEXT)
    cells = (row.get(column.name, "") for column in columns for row in spec.rows(column.table))
    return {text_id(text): text for text in {*book.texts, *cells, ""}}


class Position:
    """It reads the state as it is now. A thing is its record's number, and 0 is none."""

    def __init__(self, book: Rulebook, spec: Spec, state: Array, layout: Layout) -> None:
        self.book, self.program, self.spec, self.state = book, book.program, spec, state
        self.layout = layout
        arena = state[layout.arena : layout.scratch].reshape(-1, layout.record_words)
        self._words, self._links = arena, arena.view(np.uint16)

    @cached_property
    def piles(self) -> dict[int, Pile]:
        """By record, in the sheet's order."""
        names = [typed.rpartition(".")[2].strip() for typed in self.book.piles] + [PLAYERS]
        found = (
            Pile(name, seat if pile.is_for_each_seat else None, pile.table, pile.seen, first + seat)
            for name, pile, first in zip(names, self.program.piles, self.layout.piles, strict=False)
            for seat in range(self.program.seats if pile.is_for_each_seat else 1)
        )
        return {pile.record: pile for pile in found}

    @cached_property
    def _texts(self) -> dict[int, str]:
        return texts_by_id(self.book, self.spec)

    @property
    def seat(self) -> int:
        """Who acts, from 0."""
        return max(int(self.state[slots.PLAYER]) - self.layout.first_seat, 0)

    def things(self, pile: Pile) -> list[int]:
        """From the top."""
        found, at = [], pile.record
        for _ in range(self._links[at, slots.COUNT]):
            found.append(at := int(self._links[at, slots.NEXT]))
        return found

    @cached_property
    def rows_with_fields(self) -> dict[int, range]:
        """By table: its rows as things, where formulas use them so and they have fields."""
        counts = thing_rows(self.book, self.spec)
        starts = list(accumulate(counts, initial=self.layout.first_row))
        owners = {variable.owner for variable in self.program.variables} - {self.program.seat_table}
        tables = sorted(self.program.tables_read_as_rows & owners)
        return {table: range(starts[table], starts[table + 1]) for table in tables}

    def pile_of(self, thing: int) -> Pile | None:
        return self.piles.get(int(self._links[thing, slots.PILE]))

    def is_seen(self, thing: int, seat: int | None) -> bool:
        """A removed thing may have come from a hidden pile."""
        if self._links[thing, slots.PILE] == slots.REMOVED:
            return not self.hides_from(seat)
        return (pile := self.pile_of(thing)) is None or pile.is_seen_by(seat)

    def hides_from(self, seat: int | None) -> bool:
        return not all(pile.is_seen_by(seat) for pile in self.piles.values())

    def is_seat(self, thing: int) -> bool:
        return self.layout.first_seat <= thing < self.layout.first_row

    def table_of(self, thing: int) -> int:
        return int(self._links[thing, slots.TABLE])

    def row(self, thing: int) -> dict[str, Any]:
        """Its row of the spec's table, which is empty for a seat without one."""
        rows = self.spec.rows(self.book.table_names[self.table_of(thing)])
        return dict(rows[self._links[thing, slots.ROW]]) if rows else {}

    def name(self, thing: int) -> str:
        if self.is_seat(thing):
            return f"seat {thing - self.layout.first_seat + 1}"
        return str(self.row(thing)["name"]) if thing else "none"

    def fields(self, thing: int, seat: int | None = None) -> dict[str, Any]:
        """Those of its own. A seat's are among the variables."""
        table, texts = self.table_of(thing), self.book.variables
        return {
            texts[index].name: self.told(variable.kind, self._words[thing, word], seat)
            for index, word in self.layout.variables.items()
            if (variable := self.program.variables[index]).owner == table != self.program.seat_table
        }

    def told(self, kind: Kind, bits: int, seat: int | None = None) -> Any:
        """A value as JSON holds it, and as that seat sees it."""
        if kind == TEXT:
            return self._texts.get(int(bits), "")
        if kind.is_pile:
            return self.piles[int(bits)].key if bits else None
        if kind.is_thing and bits:
            return self.name(int(bits)) if self.is_seen(int(bits), seat) else HIDDEN
        return None if kind.is_thing or kind == NONE else number_from(kind, bits)

    def readings(self, seat: int | None = None, *, before: bool = False) -> dict[str, Any]:
        """The single variables: now, or in a traced state `before` the last step."""
        shift = self.layout.before - slots.VARIABLES if before else 0
        return {
            each.metric.name: self.told(each.kind, self.state[at + shift], seat)
            for each in self.book.readings
            for at in [self.layout.variables[each.variable] + (each.seat or 0)]
        }

    def lists(self, seat: int | None = None) -> dict[str, list[Any]]:
        found = {}
        for index, variable in enumerate(self.program.variables):
            owners = [None] if variable.owner == NO_TABLE else range(self.program.seats)
            for owner in owners if variable.length else ():
                start = self.layout.variables[index] + (owner or 0) * variable.length
                name = self.book.variables[index].name + ("" if owner is None else f"_{owner + 1}")
                cells = self.state[start : start + variable.length].tolist()
                found[name] = [self.told(variable.kind, bits, seat) for bits in cells]
        return found

    def view(self, seat: int | None = None) -> dict[str, Any]:
        """The whole state as JSON values. A pile that the seat cannot see is its count."""
        found = self.readings(seat) | {self.book.turns_name: int(self.state[slots.PLAYED])}
        found |= self.lists(seat)
        for pile in self.piles.values():
            things = self.things(pile)
            if pile.is_seen_by(seat):
                found[pile.key] = [self._with_fields(thing, seat) for thing in things]
            else:
                found[pile.key] = len(things)
        for table, rows in self.rows_with_fields.items():
            told = [self._with_fields(row, seat) for row in rows]
            found.setdefault(self.book.table_names[table], told)
        return found | ({PLAYER: f"seat {self.seat + 1}"} if self.program.seats > 1 else {})

    def _with_fields(self, thing: int, seat: int | None) -> Any:
        fields = self.fields(thing, seat)
        return {"name": self.name(thing), **fields} if fields else self.name(thing)

    def action_of(self, move: int) -> int | None:
        """None for the move of a sheet without actions."""
        action = move & 2**self.layout.action_bits - 1
        return action if action < len(self.program.actions) else None

    def move_arguments(self, move: int) -> list[int]:
        found, action = [], self.action_of(move)
        for shift, width, is_signed in () if action is None else self.layout.move_parts(action):
            part = move >> shift & 2**width - 1
            found.append(part - 2**width if is_signed and part >> width - 1 else part)
        return found

    def move_words(self, moves: list[int]) -> list[tuple[str, ...]]:
        """The action, then each argument. What the acting seat cannot see is known by its place."""
        labels: dict[int, str] = {}

        def label(thing: int, source: Node) -> str:
            pile = self.pile_of(thing) if thing else None
            if thing not in labels:
                labels.update(self.labels(pile, self.seat) if pile else {thing: self.name(thing)})
            is_from_any_pile = source.args[0].op == "list"
            return f"{labels[thing]} in {pile.key}" if pile and is_from_any_pile else labels[thing]

        found: list[tuple[str, ...]] = []
        for move in moves:
            if (action := self.action_of(move)) is None:
                found.append((NEXT_TURN,))
                continue
            sources = (source.node for source in self.program.actions[action].sources)
            parts = zip(self.move_arguments(move), sources, strict=True)
            told = (label(n, source) if source.kind.is_thing else str(n) for n, source in parts)
            found.append((self.book.actions[action], *told))
        return found

    def move_names(self, moves: list[int]) -> list[str]:
        return [move_name(words) for words in self.move_words(moves)]

    def labels(self, pile: Pile, seat: int | None) -> dict[int, str]:
        """A different one for each thing in it."""
        things = self.things(pile)
        if not pile.is_seen_by(seat):
            return {thing: f"#{place}" for place, thing in enumerate(things, 1)}
        names = [self.name(thing) for thing in things]
        copies, so_far, found = Counter(names), Counter[str](), {}
        for thing, name in zip(things, names, strict=True):
            so_far[name] += 1
            found[thing] = f"{name} #{so_far[name]}" if copies[name] > 1 else name
        return found

    def log(self) -> Iterator[Logged]:
        """What the last step of a traced kernel did, up to `LOG_ENTRIES` of it."""
        count = min(int(self.state[slots.LOGGED]), slots.LOG_ENTRIES)
        words = self.state[self.layout.log :][: count * slots.LOG_WORDS]
        for entry, depth, *numbers in words.reshape(-1, slots.LOG_WORDS).tolist():
            yield Logged(Entry(entry), depth, tuple(numbers))
