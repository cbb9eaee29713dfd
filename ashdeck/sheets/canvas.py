"""Lays tiles out in rows that wrap, in a picture that grows downward."""

from dataclasses import replace
from typing import NamedTuple

from ashdeck.core.captions import shortened, text_width
from ashdeck.core.scene import Box, Colour, Disc, Scene, Text

Placed = Box | Disc | Text
WIDTH, MARGIN, GAP = 520, 8, 6
ROOM = WIDTH - 2 * MARGIN
_LETTER = 0.6
"""A letter's width, as a share of the font's size."""
_PADDING, _LEADING = 6, 4
_TITLE_HEIGHT = 20


class Words(NamedTuple):
    text: str
    size: float = 13
    colour: Colour = "text"
    bold: bool = False

    @property
    def width(self) -> float:
        return text_width(self.text) * self.size * (_LETTER + 0.06 * self.bold)


class Block(NamedTuple):
    """Shapes, from their own top left corner."""

    shapes: tuple[Placed, ...]
    width: float
    height: float

    def at(self, x: float, y: float) -> list[Placed]:
        return [replace(shape, x=shape.x + x, y=shape.y + y) for shape in self.shapes]


def tile(
    *lines: Words, is_marked: bool = False, fill: Colour | None = "panel", least: float = 44
) -> Block:
    """A box that fits its lines. A marked one has just changed."""
    fitted = [line._replace(text=shortened(line.text, int(380 / line.size))) for line in lines]
    width = max(least, *(line.width + 2 * _PADDING for line in fitted))
    shapes: list[Placed] = []
    y = _PADDING - _LEADING / 2
    for text, size, colour, bold in fitted:
        shapes.append(Text(width / 2, y + (size + _LEADING) / 2, text, size, colour, bold=bold))
        y += size + _LEADING
    height = y + _PADDING - _LEADING / 2
    box = Box(0, 0, width, height, fill=fill, stroke="blue" if is_marked else None)
    return Block((box, *shapes), width, height)


def flowed(blocks: list[Block], room: float = ROOM, gap: float = GAP) -> Block:
    shapes: list[Placed] = []
    x = y = width = row_height = 0.0
    for block in blocks:
        if x and x + block.width > room:
            x, y, row_height = 0, y + row_height + gap, 0
        shapes += block.at(x, y)
        width, row_height = max(width, x + block.width), max(row_height, block.height)
        x += block.width + gap
    return Block(tuple(shapes), width, y + row_height)


def stacked(blocks: list[Block], gap: float = 2 * GAP) -> Block:
    return flowed([block for block in blocks if block.shapes], 0, gap)


def titled(title: str, remark: str, body: Block) -> Block:
    words = Words(" · ".join(filter(None, (shortened(title, 30), remark))), bold=True)
    heading = Text(0, 8, words.text, words.size, anchor="start", bold=True)
    shapes = heading, *body.at(0, _TITLE_HEIGHT)
    return Block(shapes, max(body.width, words.width), _TITLE_HEIGHT + body.height)


def framed(body: Block, width: float, stroke: Colour) -> Block:
    height = body.height + 2 * MARGIN
    frame = Box(0, 0, width, height, fill=None, stroke=stroke, radius=8)
    return Block((frame, *body.at(MARGIN, MARGIN)), width, height)


def scene_of(body: Block) -> Scene:
    return Scene(tuple(body.at(MARGIN, MARGIN)), WIDTH, body.height + 2 * MARGIN)
