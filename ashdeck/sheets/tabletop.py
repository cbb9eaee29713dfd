"""Draws any sheet's position: variables, boards, piles and seats. What just changed is outlined."""

from collections import Counter
from typing import Any

from ashdeck.core.captions import shortened, text_width
from ashdeck.core.scene import Box, Colour, Disc, Scene, Text
from ashdeck.core.wording import counted
from ashdeck.machine.driver import PLAYING
from ashdeck.sheets import canvas
from ashdeck.sheets.boards import Board, board_of
from ashdeck.sheets.canvas import GAP, MARGIN, ROOM, Block, Words, flowed, stacked, tile, titled
from ashdeck.sheets.compiler.buffers import RESULT, TURN_COUNT
from ashdeck.sheets.happenings import Happenings
from ashdeck.sheets.language.kinds import NO_TABLE
from ashdeck.sheets.language.rulebook import Reading, Rulebook
from ashdeck.sheets.positions import Pile, Position
from ashdeck.sheets.story import change_words, value_words

_MOST_VARIABLES, _MOST_PLACES = 60, 400
_ONE_BY_ONE, _MOST_KINDS = 12, 24
"""A longer pile is drawn as a count of each kind of thing."""
_MOST_FIELDS, _MOST_FACTS = 6, 3
_LABEL_LETTERS = 22
_PIECES: tuple[Colour, ...] = ("sky", "orange", "green", "purple", "yellow", "red", "brown", "blue")


def draw(happenings: Happenings) -> Scene:
    return canvas.scene_of(_Tabletop(happenings).whole())


def _facts(book: Rulebook) -> dict[str, list[str]]:
    """By table, the columns that things' rules read, apart from those that only set them up."""
    program = book.program
    roots = [part for rule in program.all_rules() for part in (rule.condition, rule.effect)]
    roots += [source for action in program.actions for source in action.sources]
    read = {n.value for n in program.reached(root.node for root in roots) if n.op == "column"}
    found: dict[str, list[str]] = {}
    for column in (book.columns[index] for index in sorted(read)):
        if not column.code and column.name != "name":
            found.setdefault(column.table, []).append(column.name)
    return found


class _Tabletop:
    def __init__(self, happenings: Happenings) -> None:
        self.position: Position = happenings.position
        self.book, self.program = self.position.book, self.position.program
        self.viewer, self.changes = happenings.seat, happenings.changes
        self.arrivals = happenings.arrivals if self.position.state[TURN_COUNT] else set()
        self.values, self.lists = (
            self.position.readings(self.viewer),
            self.position.lists(self.viewer),
        )
        self.facts = _facts(self.book)

    def whole(self) -> Block:
        count = self.program.seats
        seats = [self._seat(seat, (ROOM - GAP) // 2) for seat in range(count) if count > 1]
        if any(seat.height > 260 or seat.width > ROOM / 2 for seat in seats):
            seats = [self._seat(seat, ROOM) for seat in range(count)]
        return stacked([self._belongings(None, ROOM), flowed(seats)])

    def _seat(self, seat: int, width: float) -> Block:
        position, record = self.position, self.position.layout.first_seat + seat
        is_acting = seat == position.seat and position.state[RESULT] == PLAYING
        remarks = {
            "you": seat == self.viewer,
            "to act": is_acting,
            "out": position.pile_of(record) is None,
        }
        title = " · ".join(filter(None, [f"Seat {seat + 1}", position.row(record).get("name")]))
        remark = ", ".join(words for words, holds in remarks.items() if holds)
        body = titled(title, remark, self._belongings(seat, width - 2 * MARGIN))
        width = min(max(width, body.width + 2 * MARGIN), ROOM)
        return canvas.framed(body, width, "orange" if is_acting else "panel")

    def _belongings(self, seat: int | None, room: float) -> Block:
        readings = [each for each in self.book.readings if each.seat == seat]
        tiles = [self._variable(each) for each in readings[:_MOST_VARIABLES]]
        tiles += _the_rest(len(readings) - len(tiles))
        owner = NO_TABLE if seat is None else self.program.seat_table
        groups = [
            self._list(index, seat, room)
            for index, variable in enumerate(self.program.variables)
            if variable.length and variable.owner == owner
        ]
        piles = [pile for pile in self.position.piles.values() if pile.seat == seat]
        if seat is None and self.program.seats > 1:
            piles.pop()  # the seats have their own frames
        groups += [self._pile(pile, room) for pile in piles]
        return stacked([flowed(tiles, room), flowed(groups, room, 2 * GAP)])

    def _record(self, seat: int | None) -> int:
        return 0 if seat is None else self.position.layout.first_seat + seat

    def _told(self, variable: int, owner: int, now: Any) -> tuple[str, bool]:
        """A value, with what it was if it has just changed."""
        if (change := self.changes.get((variable, owner, 0))) is None:
            return value_words(now), False
        kind = self.program.variables[variable].kind
        if kind.is_thing:
            return value_words(now), True
        return change_words(self.position.told(kind, change.numbers[2]), now), True

    def _variable(self, reading: Reading) -> Block:
        text, now = self.book.variables[reading.variable], self.values[reading.metric.name]
        value, has_changed = self._told(reading.variable, self._record(reading.seat), now)
        if text_width(value) > _LABEL_LETTERS:
            value = value_words(now)
        label = text.label if text_width(text.label) <= _LABEL_LETTERS else text.name
        lines = Words(label, 12, "muted"), Words(value, 17, bold=True)
        return tile(*lines, is_marked=has_changed, least=max(92, lines[0].width + 12))

    def _list(self, index: int, seat: int | None, room: float) -> Block:
        name = self.book.variables[index].name
        values = self.lists[name if seat is None else f"{name}_{seat + 1}"]
        shown = values[:_MOST_PLACES]
        changed = {p for v, owner, p in self.changes if (v, owner) == (index, self._record(seat))}
        remark = f"the first {len(shown)} of {len(values):,}" if shown != values else ""
        if board := board_of(self.book, index):
            return titled(name, remark, _board(shown, changed, board))
        tiles = [
            tile(
                Words(str(place), 10, "muted"),
                Words(value_words(value), 13, "text" if value else "muted", bool(value)),
                is_marked=place in changed,
                least=28,
            )
            for place, value in enumerate(shown)
        ]
        return titled(name, remark, flowed(tiles, room, GAP / 2))

    def _pile(self, pile: Pile, room: float) -> Block:
        things = self.position.things(pile)
        remark = f"{len(things):,}" if things else "empty"
        if not things:
            tiles = []
        elif not pile.is_seen_by(self.viewer):
            tiles = [tile(Words(f"{len(things):,} hidden", colour="muted"))]
        elif len(things) <= _ONE_BY_ONE:
            labels = self.position.labels(pile, self.viewer)
            tiles = [self._thing(thing, labels[thing]) for thing in things]
        else:
            names = Counter(map(self.position.name, things))
            arrived = {self.position.name(thing) for thing in things if thing in self.arrivals}
            tiles = [
                tile(
                    Words(name if copies == 1 else f"{name} ×{copies:,}"), is_marked=name in arrived
                )
                for name, copies in list(names.items())[:_MOST_KINDS]
            ]
            tiles += _the_rest(len(things) - sum(list(names.values())[:_MOST_KINDS]))
            remark += f", in {counted(len(names), 'kind')}"
        return titled(pile.name, remark, flowed(tiles, room, GAP - 2))

    def _thing(self, thing: int, label: str) -> Block:
        position, table = self.position, self.position.table_of(thing)
        fields, row = position.fields(thing, self.viewer), position.row(thing)
        own = []
        for index, variable in enumerate(self.program.variables):
            if variable.owner == table and (name := self.book.variables[index].name) in fields:
                value, has_changed = self._told(index, thing, fields[name])
                if has_changed or fields[name]:
                    own.append(Words(f"{name} {value}", 12, bold=has_changed))
        is_marked = thing in self.arrivals or any(line.bold for line in own)
        if len(own) > _MOST_FIELDS:
            own = sorted(own, key=lambda line: not line.bold)
            own[_MOST_FIELDS - 1 :] = [
                Words(f"and {len(own) - _MOST_FIELDS + 1} more", 12, "muted")
            ]
        columns = self.facts.get(self.book.table_names[table], ())
        facts = [
            Words(shortened(f"{name} {value_words(row[name])}", _LABEL_LETTERS), 11, "muted")
            for name in columns
            if row.get(name) and name not in fields
        ]
        return tile(Words(label, bold=True), *own, *facts[:_MOST_FACTS], is_marked=is_marked)


def _the_rest(count: int) -> list[Block]:
    return [tile(Words(f"and {count:,} more", colour="muted"), fill=None)] if count else []


def _board(values: list[Any], changed: set[int], board: Board) -> Block:
    """An empty place shows its number. A seat, or a small number, is a piece of its own colour."""
    rows = -(-len(values) // board.width)
    side = min(56 if rows <= 4 else 40, (ROOM - 2 * MARGIN) / board.width)
    shapes: list[canvas.Placed] = []
    for place, value in enumerate(values):
        row, column = divmod(place, board.width)
        left, top = column * side, (rows - 1 - row if board.is_from_the_bottom else row) * side
        x, y, words = left + side / 2, top + side / 2, value_words(value).removeprefix("seat ")
        outline: Colour | None = "blue" if place in changed else None
        shapes.append(Box(left + 1.5, top + 1.5, side - 3, side - 3, stroke=outline))
        if not value:
            shapes.append(Text(x, y, str(place), side / 4.5, "muted"))
            continue
        if words in "12345678" and len(words) == 1:
            shapes.append(Disc(x, y, side * 0.38, _PIECES[int(words) - 1], opacity=0.65))
        words = shortened(words, 7)
        shapes.append(Text(x, y, words, min(side / 2.6, 1.4 * side / text_width(words)), bold=True))
    return Block(tuple(shapes), side * board.width, side * rows)
