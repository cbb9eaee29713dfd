"""The last step of a rule sheet's game, read from a traced state."""

from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any

from ashdeck.sheets.compiler.buffers import MOVE, PLAYED, Entry
from ashdeck.sheets.language.rulebook import RuleText
from ashdeck.sheets.positions import Position


@dataclass(frozen=True)
class Step:
    """One decision. Turn 0 is the start, and a turn with choices has several steps."""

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


def row_number(rule: RuleText) -> str:
    """The rule's row as the sheet numbers it."""
    return rule.cell.address.lstrip(ascii_uppercase)
