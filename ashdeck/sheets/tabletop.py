"""Draws any sheet's position: variables, boards, piles and seats. What just changed is outlined."""

from typing import Any

from ashdeck.core.captions import shortened, text_width
from ashdeck.core.scene import Box, Colour, Disc, Scene, Text
from ashdeck.machine.driver import PLAYING
from ashdeck.sheets import canvas
from ashdeck.sheets.boards import Board, board_of
from ashdeck.sheets.canvas import GAP, MARGIN, ROOM, Block, Words, flowed, stacked, tile, titled
from ashdeck.sheets.compiler.buffers import PLAYED, RESULT
from ashdeck.sheets.happenings import Happenings
from ashdeck.sheets.language.kinds import NO_TABLE
from ashdeck.sheets.language.rulebook import Reading
from ashdeck.sheets.positions import Position
from ashdeck.sheets.story import short_label, value_words
from ashdeck.sheets.thing_tiles import ThingTiles, changed_words, the_rest

_MOST_VARIABLES, _MOST_PLACES = 60, 400
_LABEL_LETTERS = 22
_TALLEST_NARROW_SEAT = 240
_PIECES: tuple[Colour, ...] = ("sky", "orange", "green", "purple", "yellow", "red", "brown", "blue")


def draw(happenings: Happenings) -> Scene:
    return canvas.scene_of(_Tabletop(happenings).whole())


class _Tabletop:
    def __init__(self, happenings: Happenings) -> None:
        self.position: Position = happenings.position
        self.book, self.program = self.position.book, self.position.program
        self.viewer, self.changes = happenings.seat, happenings.changes
        self.values, self.lists = (
            self.position.readings(self.viewer),
            self.position.lists(self.viewer),
        )
        self.happenings, self.things = happenings, ThingTiles(happenings)

    def whole(self) -> Block:
        order = sorted(range(self.program.seats), key=lambda seat: seat != self.viewer)
        seats = [self._seat(seat, (ROOM - GAP) // 2) for seat in order if order[1:]]
        if any(seat.height > _TALLEST_NARROW_SEAT or seat.width > ROOM / 2 for seat in seats):
            seats = [self._seat(seat, ROOM) for seat in order]
        turn = int(self.position.state[PLAYED])
        table = stacked([self._belongings(None, ROOM), flowed(seats)])
        return titled(f"Turn {turn:,}" if turn else "The start", "", table)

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
        tiles += the_rest(len(readings) - len(tiles))
        owner = NO_TABLE if seat is None else self.program.seat_table
        groups = [
            self._list(index, seat, room)
            for index, variable in enumerate(self.program.variables)
            if variable.length and variable.owner == owner
        ]
        piles = [pile for pile in self.position.piles.values() if pile.seat == seat]
        if seat is None and self.program.seats > 1:
            piles.pop()  # the seats have their own frames
        groups += self.things.tables(room) if seat is None else []
        groups += [self.things.pile(pile, room) for pile in piles]
        return stacked([flowed(tiles, room), flowed(groups, room, 3 * GAP)])

    def _record(self, seat: int | None) -> int:
        return 0 if seat is None else self.position.layout.first_seat + seat

    def _variable(self, reading: Reading) -> Block:
        text, now = self.book.variables[reading.variable], self.values[reading.metric.name]
        value, has_changed = changed_words(
            self.happenings, reading.variable, self._record(reading.seat), now
        )
        if text_width(value) > _LABEL_LETTERS:
            value = value_words(now)
        lines = Words(short_label(text), 12, "muted"), Words(value, 17, bold=True)
        return tile(*lines, is_marked=has_changed, least=76)

    def _list(self, index: int, seat: int | None, room: float) -> Block:
        name, label = self.book.variables[index].name, short_label(self.book.variables[index])
        values = self.lists[name if seat is None else f"{name}_{seat + 1}"]
        shown = values[:_MOST_PLACES]
        changed = {p for v, owner, p in self.changes if (v, owner) == (index, self._record(seat))}
        remark = f"the first {len(shown)} of {len(values):,}" if shown != values else ""
        if board := board_of(self.book, index):
            return titled(label, remark, _board(shown, changed, board))
        tiles = [
            tile(
                Words(str(place), 10, "muted"),
                Words(value_words(value), 13, "text" if value else "muted", bool(value)),
                is_marked=place in changed,
                least=28,
            )
            for place, value in enumerate(shown)
        ]
        return titled(label, remark, flowed(tiles, room, GAP / 2))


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
