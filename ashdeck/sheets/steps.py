"""The last turn of a rule sheet's game, read from a traced state, and its picture."""

import textwrap
from dataclasses import dataclass
from typing import Any

from ashdeck.core.captions import shortened
from ashdeck.core.scene import Box, Scene, Shape, Text
from ashdeck.sheets.compiler.buffers import MOVE, PLAYED, Entry
from ashdeck.sheets.language.rulebook import Rulebook, RuleText
from ashdeck.sheets.positions import Position

_SCENE_TILES = 20


@dataclass(frozen=True)
class Step:
    """Turn 0 is the start."""

    turn: int
    action: str | None
    fired: tuple[RuleText, ...]
    """In the order in which they ran."""
    state: dict[str, Any]
    changes: dict[str, tuple[Any, Any]]
    """(before, after) for each variable that moved."""


def last_step(position: Position, action: str | None = None) -> Step:
    """`action` is the move's name as it was offered. Without it, the action's own is given."""
    book, state = position.book, position.state
    turn, now = int(state[PLAYED]), position.readings()
    before = position.readings(before=True) if turn or action else now
    if action is None and turn and (index := position.action_of(int(state[MOVE]))) is not None:
        action = book.actions[index]
    fired = (each.numbers[0] for each in position.log() if each.entry == Entry.FIRED)
    return Step(
        turn=turn,
        action=action if book.actions else None,
        fired=tuple(book.rules[number] for number in fired),
        state=now,
        changes={name: (old, now[name]) for name, old in before.items() if old != now[name]},
    )


def draw(book: Rulebook, step: Step) -> Scene:
    """A tile for each of the first state variables; those that just moved say from what."""
    variables = book.state[:_SCENE_TILES]
    heading = f"Turn {step.turn:,}" + (f": {shortened(step.action, 30)}" if step.action else "")
    shapes: list[Shape] = [Text(12, 20, heading, size=16, anchor="start", bold=True)]
    if len(variables) < len(book.state):
        count = f"The first {len(variables)} of {len(book.state)} variables"
        shapes.append(Text(628, 20, count, size=12, colour="muted", anchor="end"))
    columns = 2 if len(variables) <= 4 else 3 if len(variables) <= 12 else 4
    width, y = 624 / columns - 8, 40
    for index, variable in enumerate(variables):
        row, column = divmod(index, columns)
        x, y = 12 + (width + 8) * column, 40 + 84 * row
        middle, moved = x + width / 2, step.changes.get(variable.name)
        lines = textwrap.wrap(variable.label, int(width / 7)) or [""]
        lines = [lines[0], *[" ".join(lines[1:])] * (len(lines) > 1)]
        shapes.append(Box(x, y, width, 76, stroke="blue" if moved else None))
        for place, line in enumerate(lines):
            top = y + 22 - 5 * len(lines) + 14 * place
            shapes.append(Text(middle, top, shortened(line, int(width / 7)), 13, "muted"))
        value = f"{step.state[variable.name]:,}"
        if moved and len(change := f"{moved[0]:,} → {value}") <= width / 9:
            value = change
        size = min(22, 1.5 * width / len(value))
        shapes.append(Text(middle, y + 53, value, size=size, bold=True))
    return Scene(tuple(shapes), height=y + 88)
