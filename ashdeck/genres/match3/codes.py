"""The short codes of a layout's cells, such as `J2 L red`, and the number that each packs into."""

import functools
import re
from typing import NamedTuple

from ashdeck.core.errors import InputError, shown
from ashdeck.core.scene import Colour

MAX_SIDE = 10
COLUMNS = tuple("ABCDEFGHIJ")
COLOURS: tuple[Colour, ...] = (
    "red", "blue", "yellow", "green", "purple", "orange", "sky", "brown",
)  # fmt: skip
GOAL_KINDS = (*COLOURS, "jelly", "crates", "locks", "spreaders", "blockers", "items", "score")
MAX_GOALS, MAX_JELLY, MAX_HITS = 4, 3, 5
USUAL_WEIGHT = 100
GEM, ROW_STRIPE, COLUMN_STRIPE, WRAPPED, BOMB, ITEM, CRATE, SPREADER, HOLE, EMPTY = range(10)
"""No code gives EMPTY, which is a cell that falling gems cannot reach."""
PIECE_BITS, JELLY_BITS, HITS_BITS, LOCK_BITS, COLOUR_BITS = 0, 4, 8, 12, 16
"""Where each field of a `Cell` starts in its number. Each has four bits."""

_LETTERS = ("", *"HVWBICSX")
_PIECE_NAMES = (
    "gem", "row-striped gem", "column-striped gem", "wrapped gem", "colour bomb", "item", "crate",
    "spreader", "hole", "empty cell",
)  # fmt: skip
_PART = re.compile(rf"[\s,+]*({'|'.join(COLOURS).upper()}|[JC][0-9]{{0,2}}|[HVWBISXL])[\s,+]*")
_LONGEST = 40
LEGEND = (
    f"X hole, J to J{MAX_JELLY} jelly, C to C{MAX_HITS} crate, L lock, S spreader, I item, H or V "
    "striped gem, W wrapped gem, B colour bomb, or a colour such as red"
)


class Cell(NamedTuple):
    piece: int = GEM
    jelly: int = 0
    """Layers, which lie under the piece."""
    hits: int = 0
    """A crate's."""
    is_locked: bool = False
    colour: int = 0
    """From 1, or 0 for one that is dealt."""

    @property
    def has_colour(self) -> bool:
        return self.piece <= WRAPPED

    def __str__(self) -> str:
        """Its code, in the one form that a spec stores."""
        parts = (
            _repeated("J", self.jelly),
            "L" if self.is_locked else "",
            _repeated("C", self.hits) or _LETTERS[self.piece],
            COLOURS[self.colour - 1] if self.colour else "",
        )
        return " ".join(filter(None, parts))

    @property
    def words(self) -> str:
        """Such as "locked red gem on 2 layers of jelly"."""
        parts = (
            "locked" if self.is_locked else "",
            COLOURS[self.colour - 1] if self.colour else "",
            _PIECE_NAMES[self.piece],
            f"of {self.hits} hits" if self.hits > 1 else "",
            f"on {self.jelly} layers of jelly" if self.jelly > 1 else "",
            "on jelly" if self.jelly == 1 else "",
        )
        return " ".join(filter(None, parts))


def _repeated(letter: str, times: int) -> str:
    return f"{letter}{times if times > 1 else ''}" if times else ""


@functools.lru_cache(maxsize=4096)
def parse(code: str) -> Cell:
    """Parts may come in any order and case. A digit alone is the colour of that number."""
    text = code.strip().upper()
    if text in ("", "."):
        return Cell()
    if re.fullmatch("[1-8]", text):
        return Cell(colour=int(text))
    if len(text) > _LONGEST or _PART.sub("", text):
        raise InputError(f"{shown(code)} is not a code. Leave it empty, or use {LEGEND}.")
    fields: dict[str, int] = {}
    for part in _PART.findall(text):
        meant = _meaning(code, part)
        if meant.keys() & fields.keys():
            raise InputError(f"{shown(code)} puts two things in one place. Keep one of them.")
        fields |= meant
    cell = Cell(**fields)  # type: ignore[arg-type]
    if cell.piece == HOLE and cell != Cell(HOLE):
        raise InputError(f"{shown(code)} puts something in a hole. Write X alone, or remove the X.")
    if not cell.has_colour and (cell.colour or cell.is_locked):
        extra = "lock" if cell.is_locked else "colour"
        raise InputError(
            f"{shown(code)} gives the {_PIECE_NAMES[cell.piece]} a {extra}, which only a gem can "
            f"have. Remove the {extra}."
        )
    return cell


def _meaning(code: str, part: str) -> dict[str, int]:
    if part.lower() in COLOURS:
        return {"colour": COLOURS.index(part.lower()) + 1}
    if part == "L":
        return {"is_locked": True}
    if part[0] not in "JC":
        return {"piece": _LETTERS.index(part)}
    times, is_jelly = int(part[1:] or 1), part[0] == "J"
    most, unit = (MAX_JELLY, "layers of jelly") if is_jelly else (MAX_HITS, "hits")
    if not 1 <= times <= most:
        raise InputError(f"{shown(code)} has {times} {unit}. Use {part[0]} to {part[0]}{most}.")
    return {"jelly": times} if is_jelly else {"piece": CRATE, "hits": times}


def packed(code: str) -> int:
    starts = PIECE_BITS, JELLY_BITS, HITS_BITS, LOCK_BITS, COLOUR_BITS
    return sum(field << start for field, start in zip(parse(code), starts, strict=True))


def tidied(code: str) -> str:
    return str(parse(code))


def goal_label(kind: str) -> str:
    return f"{kind} gems".capitalize() if kind in COLOURS else kind.capitalize()


class Brush(NamedTuple):
    code: str
    label: str


BRUSHES = (
    Brush("", "Any gem"),
    Brush("X", "Hole"),
    *(Brush(_repeated("J", n), f"Jelly ×{n}") for n in range(1, MAX_JELLY + 1)),
    *(Brush(_repeated("C", n), f"Crate ×{n}") for n in range(1, MAX_HITS + 1)),
    Brush("L", "Lock"),
    Brush("S", "Spreader"),
    Brush("I", "Item"),
    Brush("H", "Row stripe"),
    Brush("V", "Column stripe"),
    Brush("W", "Wrapped"),
    Brush("B", "Colour bomb"),
    *(Brush(colour, colour.capitalize()) for colour in COLOURS),
)


def painted(code: str, brush: str) -> str:
    """A cell after one stroke. It keeps what can share it, such as jelly under a crate."""
    old, new = parse(code), parse(brush)
    if new in (Cell(), Cell(HOLE)) or old.piece == HOLE:
        return str(new)
    if new.jelly:
        return str(old._replace(jelly=new.jelly))
    if old.has_colour and new.has_colour:
        piece, colour = new.piece or old.piece, new.colour or old.colour
        new = Cell(piece, is_locked=old.is_locked or new.is_locked, colour=colour)
    return str(new._replace(jelly=old.jelly))
