"""Draws a sheet's piles, and the tables whose rows keep a count of their own, as a market does."""

from collections import Counter
from typing import Any

from ashdeck.core.captions import shortened
from ashdeck.core.wording import counted
from ashdeck.sheets.canvas import GAP, Block, Words, flowed, tile, titled
from ashdeck.sheets.happenings import Happenings
from ashdeck.sheets.language.rulebook import Column, Rulebook
from ashdeck.sheets.positions import Pile
from ashdeck.sheets.story import change_words, value_words

_ONE_BY_ONE, _MOST_KINDS = 12, 24
"""A longer pile is drawn as a count of each kind of thing."""
_MOST_FIELDS, _MOST_FACTS, _FACT_LETTERS = 6, 3, 20


def changed_words(happenings: Happenings, variable: int, owner: int, now: Any) -> tuple[str, bool]:
    """A value, with what it was if the step changed it; and whether it did."""
    change, position = happenings.changes.get((variable, owner, 0)), happenings.position
    if change is None or (kind := position.program.variables[variable].kind).is_thing:
        return value_words(now), change is not None
    return change_words(position.told(kind, change.numbers[2]), now), True


def fact_columns(book: Rulebook) -> list[Column]:
    """The columns that rules read, which leaves out those that only set a game up."""
    program = book.program
    roots = [part for rule in program.all_rules() for part in (rule.condition, rule.effect)]
    roots += [source for action in program.actions for source in action.sources]
    read = {n.value for n in program.reached(root.node for root in roots) if n.op == "column"}
    columns = (book.columns[index] for index in sorted(read))
    return [column for column in columns if not column.code and column.name != "name"]


def chosen_fields(book: Rulebook, table: int) -> set[str]:
    """The fields that a choice among the table's rows reads."""
    roots = [
        formula.node
        for action in book.program.actions
        if any(source.node.args[0][::2] == ("rows", table) for source in action.sources)
        for formula in (*action.sources, action.legality)
    ]
    return {book.variables[n.value].name for n in book.program.reached(roots) if n.op == "field"}


def the_rest(count: int) -> list[Block]:
    return [tile(Words(f"and {count:,} more", colour="muted"), fill=None)] if count else []


def _copies(name: str, count: int) -> str:
    return f"{shortened(name, _FACT_LETTERS)} ×{count:,}" if count > 1 else name


class ThingTiles:
    def __init__(self, happenings: Happenings) -> None:
        self.happenings, self.position = happenings, happenings.position
        self.book, self.viewer = self.position.book, happenings.seat
        self._facts = fact_columns(self.book)
        self._stocks = {table: self._stock(table) for table in self.position.rows_with_fields}

    def _stock(self, table: int) -> set[str]:
        """The fields that belong to the rows: a choice among rows reads them, or rules set them."""
        found = chosen_fields(self.book, table)
        is_in_piles = any(pile.table == table for pile in self.book.program.piles)
        for thing in self.position.rows_with_fields[table]:
            row, fields = self.position.row(thing), self.position.fields(thing, self.viewer)
            found |= {n for n, v in fields.items() if not is_in_piles or v != row.get(n, v)}
        return found

    def tables(self, room: float) -> list[Block]:
        blocks = []
        for table, rows in self.position.rows_with_fields.items():
            if stock := self._stocks[table]:
                shown = rows[: 2 * _MOST_KINDS]
                tiles = [self._thing(row, self.position.name(row), stock) for row in shown]
                tiles += the_rest(len(rows) - len(shown))
                blocks.append(
                    titled(self.book.table_names[table], "", flowed(tiles, room, GAP - 2))
                )
        return blocks

    def pile(self, pile: Pile, room: float) -> Block:
        things = self.position.things(pile)
        remark = f"{len(things):,}" if things else ""
        if not things:
            tiles = [tile(Words("empty", 12, "muted"), fill=None)]
        elif not pile.is_seen_by(self.viewer):
            tiles = [tile(Words("hidden", colour="muted"))]
        elif len(things) <= _ONE_BY_ONE and pile.seen == "none":
            arrivals, name_of = self.happenings.arrivals, self.position.name
            tiles = [tile(Words(name_of(thing)), is_marked=thing in arrivals) for thing in things]
        elif len(things) <= _ONE_BY_ONE or self._are_individuals(things):
            labels = self.position.labels(pile, self.viewer)
            tiles = [self._thing(thing, labels[thing]) for thing in things[:_MOST_KINDS]]
            tiles += the_rest(len(things) - len(tiles))
        else:
            names = Counter(map(self.position.name, things))
            arrived = {self.position.name(t) for t in things if t in self.happenings.arrivals}
            kinds = sorted(names.items(), key=lambda kind: -kind[1])[:_MOST_KINDS]
            tiles = [tile(Words(_copies(name, n)), is_marked=name in arrived) for name, n in kinds]
            tiles += the_rest(len(things) - sum(n for _, n in kinds))
            remark += f", of {counted(len(names), 'kind')}"
        return titled(pile.name, remark, flowed(tiles, room, GAP - 2))

    def _are_individuals(self, things: list[int]) -> bool:
        """True if a count of each name would hide that most of them differ in their fields."""
        names = {self.position.name(thing) for thing in things}
        kinds = {
            (self.position.name(t), *self.position.fields(t, self.viewer).values()) for t in things
        }
        return len(kinds) > 2 * len(names)

    def _thing(self, thing: int, label: str, stock: set[str] | None = None) -> Block:
        """A field that is 0 is left out. A row shows its `stock`, and a copy its other fields."""
        position, table = self.position, self.position.table_of(thing)
        fields, row = position.fields(thing, self.viewer), position.row(thing)
        names = set(fields) - self._stocks.get(table, set()) if stock is None else stock
        own = []
        for index, variable in enumerate(self.book.program.variables):
            if variable.owner == table and (name := self.book.variables[index].name) in fields:
                value, has_changed = changed_words(self.happenings, index, thing, fields[name])
                if has_changed or (name in names and (fields[name] or stock)):
                    own.append(Words(f"{name} {value}", 12, bold=has_changed))
        is_marked = thing in self.happenings.arrivals or any(line.bold for line in own)
        if len(own) > _MOST_FIELDS:
            own.sort(key=lambda line: not line.bold)
            own[_MOST_FIELDS - 1 :] = [
                Words(f"and {len(own) - _MOST_FIELDS + 1} more", 12, "muted")
            ]
        facts = [
            Words(shortened(f"{name} {value_words(row[name])}", _FACT_LETTERS), 11, "muted")
            for owner, name, *_ in self._facts
            if owner == self.book.table_names[table] and row.get(name) and name not in fields
        ]
        most = 1 if stock else _MOST_FACTS
        return tile(Words(label, bold=True), *own, *facts[:most], is_marked=is_marked)
